//! Which pieces and marks each `priority` block holds.

use std::ops::Range;

use super::{Output, TagPlace};

/// One run of a `priority` tag's body.
pub(crate) struct Block {
    /// Never NaN.
    pub priority: f64,
    pub pieces: Range<usize>,
    pub marks: Range<usize>,
    /// The block that it is in.
    pub parent: Option<usize>,
    pub tag: TagPlace,
}

impl Output {
    /// Starts a block at the current position, and gives its index.
    pub(crate) fn open_block(&mut self, priority: f64, tag: TagPlace) -> usize {
        let (index, pieces, marks) = (self.blocks.len(), self.pieces.len(), self.marks.len());
        self.blocks.push(Block {
            priority,
            pieces: pieces..pieces,
            marks: marks..marks,
            parent: self.open_block.replace(index),
            tag,
        });
        index
    }

    /// Ends it at the current position.
    pub(crate) fn close_block(&mut self, index: usize) {
        let block = &mut self.blocks[index];
        (block.pieces.end, block.marks.end) = (self.pieces.len(), self.marks.len());
        self.open_block = block.parent;
    }
}
