//! Trimming the ends of a prompt or a message, by emptying its pieces.

use crate::context::Context;
use crate::host::{Piece, Text};

#[inline(always)]
fn is_space(unit: u16) -> bool {
    matches!(unit, 0x09..=0x0d | 0x20)
}

/// Whether `pieces` hold only what Unicode, JavaScript or Python calls whitespace, which APIs
/// refuse as a part. Trimming takes only ASCII, since other spaces beside text are there on
/// purpose.
pub fn is_blank(context: &Context, pieces: &[Piece]) -> bool {
    pieces.iter().all(|Piece { text, .. }| {
        (text.start..text.end).all(|at| {
            let unit = context.code_unit(text.string, at);
            matches!(unit, 0x1c..=0x1f | 0xfeff)
                || char::from_u32(unit.into()).is_some_and(char::is_whitespace)
        })
    })
}

/// The index of the last piece that is not all whitespace, and the offset at which its text ends.
/// If there is no such piece, that is 0 and no offset.
pub fn trailing_space(context: &Context, pieces: &[Piece]) -> (usize, Option<u32>) {
    for index in (0..pieces.len()).rev() {
        let Text {
            string,
            start,
            mut end,
        } = pieces[index].text;
        while start < end {
            if !is_space(context.code_unit(string, end - 1)) {
                return (index, Some(end));
            }
            end -= 1;
        }
    }
    (0, None)
}

/// Empties the blank lines at the start. The first line with text keeps its indentation.
pub fn trim_start(context: &Context, pieces: &mut [Piece]) {
    let mut line_start = None;
    'scan: for (index, Piece { text, .. }) in pieces.iter().enumerate() {
        for at in text.start..text.end {
            match context.code_unit(text.string, at) {
                0x0a => line_start = Some((index, at + 1)),
                other if is_space(other) => {}
                _ => break 'scan,
            }
        }
    }
    if let Some((index, at)) = line_start {
        pieces[..index]
            .iter_mut()
            .for_each(|piece| piece.text.start = piece.text.end);
        pieces[index].text.start = at;
    }
}

/// Empties the whitespace at the end.
pub fn trim_end(context: &Context, pieces: &mut [Piece]) {
    let (index, mut end) = trailing_space(context, pieces);
    for piece in &mut pieces[index..] {
        piece.text.end = end.take().unwrap_or(piece.text.start);
    }
}

/// Empties the blank lines at the start and the whitespace at the end.
#[inline(always)]
pub fn trim_ends(context: &Context, pieces: &mut [Piece]) {
    trim_end(context, pieces);
    trim_start(context, pieces);
}
