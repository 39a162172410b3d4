//! The bounds that stop a runaway render. `docs/errors.md` states them for users.

/// How deep the evaluator may recurse. An expression or a body counts 1, and a call or a file
/// [`CALL_DEPTH`] more.
pub const EVALUATION_DEPTH: usize = 1000;
/// What entering a macro, a block or a file adds to the depth.
pub const CALL_DEPTH: usize = 6;
/// Lists and mappings inside each other, in values and in front matter.
pub const VALUE_DEPTH: usize = 256;
/// Operators in one expression, and `elif`s in one `if`. MiniJinja's parser recurses once for each.
pub const CHAIN_LENGTH: usize = 1000;
/// Calls from a getter or filter back into promptree.
pub const NESTED_RENDERS: usize = 24;
/// Copying or changing this much text counts as one step.
pub const BYTES_PER_STEP: usize = 32;

/// The limits that the `limits` option can set.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// How much work one call may do.
    pub steps: u64,
    /// How much it may print.
    pub output_bytes: usize,
}

impl Limits {
    /// What applies unless the option says otherwise.
    pub const DEFAULT: Self = Self {
        steps: 10_000_000,
        output_bytes: 64 << 20,
    };

    /// The longest text on its way to the output. A low `outputBytes` does not apply to those, so
    /// that a long input can still be truncated.
    #[inline(always)]
    pub fn longest_text(&self) -> usize {
        if self.output_bytes > Self::DEFAULT.output_bytes {
            self.output_bytes
        } else {
            Self::DEFAULT.output_bytes
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}
