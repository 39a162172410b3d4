//! What stops a runaway render.

use crate::error::{Error, Kind};

/// MiniJinja's measure of nesting: a block or loop counts 1, a macro call 6 and an include 11.
pub const ENGINE_DEPTH: usize = 300;
/// Lists and mappings inside each other, in values and in front matter.
pub const VALUE_DEPTH: usize = 256;
/// Operators in one expression, and `elif`s in one `if`. MiniJinja recurses once for each.
pub const CHAIN_LENGTH: usize = 1000;
/// `render()` inside `render()`, and calls from a getter or filter back into promptree.
pub const NESTED_RENDERS: usize = 24;
/// Handling this much text counts as one step.
pub const BYTES_PER_STEP: usize = 32;

/// The limits that the `limits` option can set.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub steps: u64,
    pub output_bytes: usize,
}

impl Limits {
    pub const DEFAULT: Self = Self { steps: 10_000_000, output_bytes: 64 << 20 };
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Limit {
    Steps,
    OutputBytes,
    Nesting,
    Memory,
}

impl Limit {
    pub fn name(self) -> &'static str {
        match self {
            Self::Steps => "steps",
            Self::OutputBytes => "outputBytes",
            Self::Nesting => "nesting",
            Self::Memory => "memory",
        }
    }

    #[cold]
    pub fn exceeded(self) -> Error {
        let advice = match self {
            Self::Steps => "look for a runaway loop, or raise `limits.steps`",
            Self::OutputBytes => "shorten the text, or raise `limits.outputBytes`",
            Self::Nesting => "something is nested too deeply, or includes, calls or holds itself",
            Self::Memory => "look for a value that keeps growing",
        };
        Error::of_kind(Kind::Limit(self), format!("the `{}` limit was exceeded: {advice}", self.name()))
    }
}
