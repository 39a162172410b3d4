//! What a render has printed: pieces of strings that the host holds, and the marks between them.

mod blocks;
mod marks;
mod messages;
mod trim;

pub(crate) use marks::{Mark, Speaker, TagPlace};
pub use marks::{Media, Role, Turn};
#[cfg(feature = "tools")]
pub use messages::PartIndex;
pub use messages::{Content, Conversation, Message, Part};
pub(crate) use trim::trim_ends;

use crate::context::Context;
use crate::error::{Limit, Result};
use crate::host::{HostQuery, HostValue, Piece, Text};
use blocks::Block;
use marks::PlacedMark;

/// The output of one template, with all that it includes.
pub struct Output {
    /// The text, in order. Some may be empty.
    pub pieces: Vec<Piece>,
    pub(crate) marks: Vec<PlacedMark>,
    /// The `priority` blocks, in the order that they opened.
    pub(crate) blocks: Vec<Block>,
    /// The innermost of those that are open.
    open_block: Option<usize>,
    /// Whether a `{{ }}` has run since the last mark. One that prints nothing leaves no piece to
    /// show it.
    pub(crate) printed_value: bool,
    /// How many more code units the limit allows.
    room: usize,
    /// How many captures and macros are under way, whose output becomes a string.
    pub(crate) captures: usize,
}

/// Where the output stood when a capture began.
#[derive(Clone, Copy)]
#[must_use]
pub(crate) struct Capture {
    start: usize,
    room: usize,
    printed_value: bool,
}

impl Output {
    /// An empty one, with as much room as the call's limit allows.
    #[inline(always)]
    pub(crate) fn new(context: &Context) -> Self {
        Self {
            pieces: Vec::with_capacity(64),
            marks: Vec::new(),
            blocks: Vec::new(),
            open_block: None,
            printed_value: false,
            room: context.limits.output_bytes,
            captures: 0,
        }
    }

    /// A copy with no marks or blocks.
    pub(crate) fn text_alone(&self) -> Self {
        Self {
            pieces: self.pieces.clone(),
            marks: Vec::new(),
            blocks: Vec::new(),
            ..*self
        }
    }

    /// Appends a piece, unless that would pass the limit.
    #[inline(always)]
    pub(crate) fn push(&mut self, piece: Piece) -> Result<()> {
        let units = piece.text.units() as usize;
        if units > self.room {
            return Err(Limit::OutputBytes.exceeded());
        }
        self.room -= units;
        if units > 0 {
            self.pieces.push(piece);
        }
        Ok(())
    }

    /// Sets aside what is printed from now on.
    #[inline(always)]
    pub(crate) fn begin_capture(&mut self, context: &Context) -> Capture {
        self.captures += 1;
        Capture {
            start: self.pieces.len(),
            room: std::mem::replace(&mut self.room, context.limits.longest_text()),
            printed_value: self.printed_value,
        }
    }

    /// Takes back what was printed since the capture began, as one text.
    pub(crate) fn end_capture(&mut self, context: &Context, capture: Capture) -> Result<Text> {
        let text = self.take_back(context, capture.start);
        self.discard(capture);
        text
    }

    /// Takes back the pieces from `start` on, as one text.
    pub(crate) fn take_back(&mut self, context: &Context, start: usize) -> Result<Text> {
        let text = context.join(&self.pieces[start..])?;
        self.pieces.truncate(start);
        self.room += text.units() as usize;
        Ok(text)
    }

    /// Drops what was printed since the capture began.
    #[inline(always)]
    pub(crate) fn discard(&mut self, capture: Capture) {
        self.pieces.truncate(capture.start);
        self.room = capture.room;
        self.printed_value = capture.printed_value;
        self.captures -= 1;
    }

    /// Whether it holds no mark, and nothing but whitespace.
    pub(crate) fn is_blank(&self, context: &Context) -> bool {
        context.flush();
        self.marks.is_empty() && trim::is_blank(context, &self.pieces)
    }

    /// Gives the host the rest of the text, so that it can read every piece, and checks the limit.
    #[inline(always)]
    pub(crate) fn finish(&self, context: &Context) -> Result<()> {
        context.flush();
        // A code unit is one to three bytes, so the bytes need counting only near the limit.
        let limit = context.limits.output_bytes;
        if limit - self.room > limit / 3 {
            self.count_bytes(context)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn count_bytes(&self, context: &Context) -> Result<()> {
        let whole = context.row_of(&self.pieces);
        let bytes = match context.table.ask(whole, HostQuery::Bytes)? {
            HostValue::Integer(bytes) => bytes as usize,
            HostValue::Number(bytes) => bytes as usize,
            _ => usize::MAX,
        };
        if bytes <= context.limits.output_bytes {
            Ok(())
        } else {
            Err(Limit::OutputBytes.exceeded())
        }
    }

    /// Trims a prompt, by emptying pieces.
    #[inline(always)]
    pub(crate) fn trim(&mut self, context: &Context) {
        if !context.dialect.is_jinja2() {
            trim_ends(context, &mut self.pieces);
        }
    }
}
