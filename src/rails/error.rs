//! Why a helper refuses an argument.

use std::fmt;

/// An argument that a helper cannot use. It never holds the value, because messages end up in logs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentError {
    TagName,
    AttributeName,
    LineWidth,
    NotANumber,
    NumberOutOfRange,
    Precision,
    RoundMode,
}

impl fmt::Display for ArgumentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TagName => {
                "a tag name must be a letter or `_`, then letters, digits or any of `_-.:`"
            }
            Self::AttributeName => {
                "an attribute name must be a letter or `_`, then letters, digits or any of `_-.:`"
            }
            Self::LineWidth => "`line_width` must be at least 1",
            Self::NotANumber => "the value is not a finite number",
            Self::NumberOutOfRange => "the number has too many digits",
            Self::Precision => "`precision` must be from 0 to 100",
            Self::RoundMode => {
                "`round_mode` must be up, down, half_up, half_down, half_even, ceiling or floor"
            }
        })
    }
}

impl std::error::Error for ArgumentError {}
