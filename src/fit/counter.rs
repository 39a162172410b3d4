//! The caller's tokenizer, which is asked about each stretch of the output once.

use rustc_hash::FxHashMap;

use crate::context::{Context, TokenCounter};
use crate::error::Result;
use crate::host::{Piece, Text};

/// Counts pieces and remembers the counts, since most messages are the same in every cut.
pub struct Counter<'a> {
    pub context: &'a Context,
    tokenizer: TokenCounter<'a>,
    known: FxHashMap<Vec<Text>, usize>,
}

impl<'a> Counter<'a> {
    /// One that has counted nothing yet.
    pub fn new(context: &'a Context) -> Result<Self> {
        Ok(Self {
            context,
            tokenizer: context.token_counter("maxTokens")?,
            known: FxHashMap::default(),
        })
    }

    /// The tokens of the pieces as one text.
    pub fn count(&mut self, pieces: &[Piece]) -> Result<usize> {
        let mut texts = Vec::new();
        for piece in pieces {
            if !piece.text.is_empty() {
                texts.push(piece.text);
            }
        }
        if texts.is_empty() {
            return Ok(0);
        }
        if let Some(&tokens) = self.known.get(&texts) {
            return Ok(tokens);
        }
        let tokens = self.tokenizer.count(pieces)?;
        self.known.insert(texts, tokens);
        Ok(tokens)
    }
}
