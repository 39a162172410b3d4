//! The two sets of rules that a tree can be rendered by.

/// promptree's own rules, or Python's.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub enum Dialect {
    /// The rules of `docs/language.md`.
    #[default]
    Promptree,
    /// The rules of `docs/jinja2.md`.
    Jinja2(Jinja2),
}

/// The settings of Python's `jinja2.Environment` that have the same names.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Jinja2 {
    /// Whether the first newline after a block tag is dropped.
    pub trim_blocks: bool,
    /// Whether the indentation before a block tag is dropped.
    pub lstrip_blocks: bool,
    pub keep_trailing_newline: bool,
    /// Whether missing values act as Jinja2's `StrictUndefined`.
    pub strict_undefined: bool,
}

impl Dialect {
    /// Whether Python's rules apply.
    #[inline(always)]
    pub fn is_jinja2(self) -> bool {
        matches!(self, Self::Jinja2(_))
    }

    /// Whether a missing value may stand in for an empty one.
    pub fn is_lenient(self) -> bool {
        matches!(self, Self::Jinja2(settings) if !settings.strict_undefined)
    }

    /// Whether even asking for the truth of a missing value is an error.
    pub fn is_strict_about_truth(self) -> bool {
        matches!(self, Self::Jinja2(settings) if settings.strict_undefined)
    }
}
