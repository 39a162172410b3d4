//! What a render has printed: pieces of strings that the host holds, and the marks between them.

use super::tags::{Mark, Role};
use crate::boundary::{Boundary, boundary};
use crate::error::Result;
use crate::host::{Handle, Origin, Piece, Question, Slot, Stored};
use crate::limits::Limit;

pub struct Output {
    pub pieces: Vec<Piece>,
    /// Each mark, after the number of pieces that come before it.
    pub(super) marks: Vec<(usize, Mark)>,
    /// All the text that was made on this side. It crosses once, at the end, into `made_row`.
    made: String,
    made_units: u32,
    made_row: Handle,
    /// How many more code units the limit allows.
    room: usize,
}

impl Output {
    /// Boxed, because it is passed through several calls and wasm copies large values slowly.
    pub fn new(boundary: &Boundary) -> Box<Self> {
        Box::new(Self {
            pieces: Vec::with_capacity(64),
            marks: Vec::new(),
            made: String::new(),
            made_units: 0,
            made_row: boundary.take_row(),
            room: boundary.limits.output_bytes,
        })
    }

    #[inline(always)]
    pub fn push(&mut self, piece: Piece) -> Result<()> {
        let units = (piece.end - piece.start) as usize;
        if units > self.room {
            return Err(Limit::OutputBytes.exceeded());
        }
        self.room -= units;
        if units > 0 {
            self.pieces.push(piece);
        }
        Ok(())
    }

    pub fn push_text(&mut self, text: &str, origin: Origin) -> Result<()> {
        let units = crate::host::units(text);
        let start = self.made_units;
        self.push(Piece { string: self.made_row.into(), start, end: start + units, origin })?;
        self.made_units += units;
        if self.made.is_empty() {
            self.made.reserve(1024);
        }
        self.made.push_str(text);
        Ok(())
    }

    pub(super) fn mark(&mut self, mark: Mark) {
        self.marks.push((self.pieces.len(), mark));
    }

    pub(super) fn is_in_system_role(&self) -> bool {
        let latest = self.marks.iter().rev().find(|(_, mark)| !matches!(mark, Mark::Cache));
        matches!(latest, Some((_, Mark::Role(Role::System))))
    }

    pub(super) fn is_blank(&self) -> bool {
        boundary(|boundary| {
            self.hand_over(boundary);
            trailing_space(boundary, &self.pieces) == (0, None)
        })
    }

    fn hand_over(&self, boundary: &Boundary) {
        if !self.made.is_empty() {
            boundary.host.store_text(&self.made, self.made_row);
        }
    }

    /// Gives the host the rest of the text, so that it can read every piece, and holds the whole to the limit.
    #[inline]
    pub fn finish(&self, boundary: &Boundary) -> Result<()> {
        self.hand_over(boundary);
        // A code unit is one to three bytes, so the bytes need counting only near the limit.
        let limit = boundary.limits.output_bytes;
        if limit - self.room > limit / 3 {
            let whole = boundary.take_row();
            boundary.host.join(&self.pieces, whole);
            if !matches!(boundary.ask(whole, Question::Bytes)?, Slot::Number(bytes) if bytes <= limit as f64)
            {
                return Err(Limit::OutputBytes.exceeded());
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn is_space(unit: u16) -> bool {
    matches!(unit, 0x09..=0x0d | 0x20)
}

/// Where the whitespace at the end of `pieces` starts: after this many whole pieces, and inside the next if it
/// has an offset.
pub(super) fn trailing_space(boundary: &Boundary, pieces: &[Piece]) -> (usize, Option<u32>) {
    for index in (0..pieces.len()).rev() {
        let Piece { string, start, mut end, .. } = pieces[index];
        while start < end {
            if !is_space(boundary.host.code_unit(string, end - 1)) {
                return (index, Some(end));
            }
            end -= 1;
        }
    }
    (0, None)
}

/// Empties the blank lines at the start. The first line with text keeps its indentation.
pub(super) fn trim_start(boundary: &Boundary, pieces: &mut [Piece]) {
    let mut line_start = (0, None);
    let unit = |string: Stored, at| boundary.host.code_unit(string, at);
    'scan: for (index, piece) in pieces.iter().enumerate() {
        for at in piece.start..piece.end {
            match unit(piece.string, at) {
                0x0a => line_start = (index, Some(at + 1)),
                other if is_space(other) => {}
                _ => break 'scan,
            }
        }
    }
    if let (index, Some(at)) = line_start {
        pieces[..index].iter_mut().for_each(|piece| piece.start = piece.end);
        pieces[index].start = at;
    }
}

/// Empties the whitespace at the end.
pub(super) fn trim_end(boundary: &Boundary, pieces: &mut [Piece]) {
    let (index, end) = trailing_space(boundary, pieces);
    for (nth, piece) in pieces[index..].iter_mut().enumerate() {
        piece.end = end.filter(|_| nth == 0).unwrap_or(piece.start);
    }
}

/// Trims a prompt, by emptying pieces.
#[inline]
pub fn trim(boundary: &Boundary, pieces: &mut [Piece]) {
    if !boundary.dialect.is_jinja2() {
        trim_end(boundary, pieces);
        trim_start(boundary, pieces);
    }
}
