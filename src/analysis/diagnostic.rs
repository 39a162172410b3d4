//! What `check` reports.

use serde::Serialize;

use crate::error::Error;
use crate::lower::MistakeKind;
use crate::source::{Location, Span};

/// The sorts of finding.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    Syntax,
    Header,
    MissingPartial,
    UnknownName,
    NameClash,
    SystemName,
    IncludeCycle,
    MisplacedTag,
    Unsupported,
    MissingArgument,
    LikelyMistake,
    UnknownField,
    UnknownValue,
    NotAList,
    UnguardedOptional,
    UnpassedInput,
    FailingExample,
    UnusedPartial,
    UnusedInput,
    UndeclaredInput,
}

impl Code {
    /// For a reason that brings no suggestion of its own.
    fn suggestion(self) -> &'static str {
        match self {
            Self::Syntax => {
                "check the tag here; to print it as text, wrap it in {% raw %} and {% endraw %}"
            }
            Self::Header => "fix the YAML between the `---` lines",
            Self::MissingPartial => "add the file, or correct its name",
            Self::UnknownName => {
                "check the spelling, or add it to `filters` or `globals` in the options"
            }
            Self::MisplacedTag => "move the tag, or remove it",
            Self::FailingExample => "change the example's inputs, or the template",
            _ => "change or remove it",
        }
    }
}

impl From<MistakeKind> for Code {
    fn from(mistake: MistakeKind) -> Self {
        match mistake {
            MistakeKind::Syntax => Self::Syntax,
            MistakeKind::UnknownName => Self::UnknownName,
            MistakeKind::MissingPartial => Self::MissingPartial,
            MistakeKind::MisplacedTag => Self::MisplacedTag,
            MistakeKind::Unsupported => Self::Unsupported,
        }
    }
}

/// One finding of `check`.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Diagnostic {
    #[serde(flatten)]
    pub(super) span: Span,
    pub(super) severity: &'static str,
    pub(super) code: Code,
    pub(super) message: String,
    /// What to do about it.
    pub(super) suggestion: String,
    pub(super) excerpt: String,
}

impl Diagnostic {
    /// From an error that has a place.
    pub(super) fn error(code: Code, error: &Error) -> Option<Self> {
        let Location { span, excerpt } = error.location.clone()?;
        Some(Self {
            span,
            severity: "error",
            code,
            message: error.reason.clone(),
            suggestion: error
                .advice()
                .unwrap_or_else(|| code.suggestion().to_owned()),
            excerpt,
        })
    }

    /// Like [`Self::error`], for something that does not stop a render.
    pub(super) fn warning(code: Code, error: &Error) -> Option<Self> {
        Some(Self {
            severity: "warning",
            ..Self::error(code, error)?
        })
    }
}
