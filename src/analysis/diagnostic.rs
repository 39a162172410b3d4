//! What `check` reports: a finding with its place, its code and what to do about it.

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
    /// The advice for an error that brings none of its own.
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

/// How grave a finding is. Errors sort first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

impl Severity {
    /// An error if the finding is certain, and otherwise a warning.
    pub fn error_if(is_certain: bool) -> Self {
        if is_certain {
            Self::Error
        } else {
            Self::Warning
        }
    }
}

/// One finding of `check`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Diagnostic {
    #[serde(flatten)]
    pub(super) span: Span,
    pub(super) severity: Severity,
    pub(super) code: Code,
    pub(super) message: String,
    /// The message without its label, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reason: Option<String>,
    /// What to do about it.
    pub(super) suggestion: String,
    pub(super) excerpt: String,
}

impl Diagnostic {
    /// The finding for an error, unless that has no place.
    pub(super) fn new(severity: Severity, code: Code, error: &Error) -> Option<Self> {
        let Location { span, excerpt } = error.location.clone()?;
        Some(Self {
            span,
            severity,
            code,
            message: [error.label(), &error.reason].concat(),
            reason: (!error.label().is_empty()).then(|| error.reason.clone()),
            suggestion: error
                .advice()
                .unwrap_or_else(|| code.suggestion().to_owned()),
            excerpt,
        })
    }

    /// Adds to the end of what it says.
    pub(super) fn append(&mut self, text: &str) {
        self.message.push_str(text);
        if let Some(reason) = &mut self.reason {
            reason.push_str(text);
        }
    }
}
