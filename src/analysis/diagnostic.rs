//! What `check` reports.

use serde::Serialize;

use crate::error::Error;
use crate::prepare::Mistake;
use crate::source::{Location, Span};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    Syntax,
    Header,
    MissingPartial,
    UnknownName,
    NameClash,
    IncludeCycle,
    MisplacedTag,
    Unsupported,
    FailingExample,
    UnusedPartial,
    UnusedInput,
    UndeclaredInput,
}

impl Code {
    /// For a reason that brings no suggestion of its own.
    fn suggestion(self) -> &'static str {
        match self {
            Self::Syntax => "check the tag here; to print it as text, wrap it in {% raw %} and {% endraw %}",
            Self::Header => "fix the YAML between the `---` lines",
            Self::MissingPartial => "add the file, or correct its name",
            Self::UnknownName => "check the spelling, or add it to `filters` or `globals` in the options",
            Self::MisplacedTag => "move the tag, or remove it",
            Self::FailingExample => "change the example's inputs, or the template",
            _ => "change or remove it",
        }
    }
}

impl From<Mistake> for Code {
    fn from(mistake: Mistake) -> Self {
        match mistake {
            Mistake::UnknownName => Self::UnknownName,
            Mistake::MissingPartial => Self::MissingPartial,
            Mistake::MisplacedTag => Self::MisplacedTag,
            Mistake::Unsupported => Self::Unsupported,
        }
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Diagnostic {
    #[serde(flatten)]
    pub span: Span,
    pub severity: &'static str,
    pub code: Code,
    pub message: String,
    pub suggestion: String,
    pub excerpt: String,
}

impl Diagnostic {
    /// From an error that has a place. A reason ends in its advice, after a semicolon.
    pub(super) fn error(code: Code, error: &Error) -> Option<Self> {
        let Location { span, excerpt } = error.location.clone()?;
        let (message, suggestion) =
            error.reason.split_once("; ").unwrap_or((&error.reason, code.suggestion()));
        Some(Self {
            span,
            severity: "error",
            code,
            message: message.into(),
            suggestion: suggestion.into(),
            excerpt,
        })
    }

    pub(super) fn warning(code: Code, error: &Error) -> Option<Self> {
        Some(Self { severity: "warning", ..Self::error(code, error)? })
    }
}
