//! Rewriting a template for MiniJinja's parser, and finding the way back to the file's offsets.

use std::borrow::Cow;
use std::ops::Range;

/// What to replace before parsing, in order.
pub type Respellings = Vec<(Range<usize>, Cow<'static, str>)>;

/// From each of these offsets in a respelled text on, adding the second number gives the offset in
/// the file.
pub struct Shifts(Vec<(usize, isize)>);

/// Respells the body of a template, which starts at `body_start` in its file.
pub fn respell(body: &str, body_start: usize, respellings: Respellings) -> (String, Shifts) {
    let (mut text, mut copied) = (String::new(), 0);
    let mut shifts = vec![(0, body_start as isize)];
    for (span, replacement) in respellings {
        text.extend([&body[copied..span.start], &replacement]);
        copied = span.end;
        let shift = (body_start + copied) as isize - text.len() as isize;
        shifts.push((text.len(), shift));
    }
    text.push_str(&body[copied..]);
    (text, Shifts(shifts))
}

impl Shifts {
    /// Where an offset of the respelled text is in the file.
    pub fn in_file(&self, offset: usize) -> usize {
        let (_, shift) = self.0[self.0.partition_point(|&(from, _)| from <= offset) - 1];
        offset.saturating_add_signed(shift)
    }
}
