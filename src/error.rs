//! The one error type, and how it reads.

use std::fmt;
use std::ops::{Deref, Range};

use crate::host::Handle;
use crate::limits::Limit;
use crate::source::{Location, Source, Span};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns early with an [`Error`] whose reason is formatted from the arguments.
macro_rules! bail {
    ($($reason:tt)*) => {
        return Err($crate::error::Error::new(format!($($reason)*)))
    };
}
pub(crate) use bail;

pub const CANNOT_UNPACK: &str =
    "the value cannot be unpacked; for an object's keys and values, use `.items()`";

/// Why a call failed. Messages end up in logs, so no reason quotes an input's value.
#[derive(Debug, Clone)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone)]
pub struct Details {
    pub kind: Kind,
    pub reason: String,
    pub location: Option<Location>,
    /// The files from the rendered one to the one at fault.
    pub include_chain: Vec<String>,
    /// What the caller's own code threw.
    pub cause: Option<Handle>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    General,
    NotFound { name: String, tried: Vec<String> },
    Input,
    Limit(Limit),
}

impl Error {
    #[cold]
    pub fn new(reason: impl Into<String>) -> Self {
        Self::of_kind(Kind::General, reason.into())
    }

    #[cold]
    pub(crate) fn of_kind(kind: Kind, reason: String) -> Self {
        Self(Box::new(Details { kind, reason, location: None, include_chain: Vec::new(), cause: None }))
    }

    /// MiniJinja's reason, without its place.
    #[cold]
    pub(crate) fn from_engine(error: &minijinja::Error) -> Self {
        use minijinja::ErrorKind::{CannotUnpack, InvalidOperation, OutOfFuel, SyntaxError};
        match (error.kind(), error.detail()) {
            (OutOfFuel, _) => Limit::Steps.exceeded(),
            (_, Some("recursion limit exceeded" | "template exceeds maximum recursion limits")) => {
                Limit::Nesting.exceeded()
            }
            // MiniJinja quotes both operands here, and they may be inputs.
            (_, Some(detail)) if detail.starts_with("unable to calculate") => {
                Self::new("the calculation divides by zero or overflows")
            }
            (_, Some(detail)) if detail.starts_with("can only assign to namespaces") => {
                Self::new("only a namespace's fields can be set; make one with {% set ns = namespace() %}")
            }
            (CannotUnpack, Some("value is not iterable")) => Self::new(CANNOT_UNPACK),
            (InvalidOperation, None) => Self::new("the operator does not work on this kind of value"),
            (SyntaxError, Some(detail)) => Self::new(format!("syntax error: {detail}")),
            (_, Some(detail)) => Self::new(detail),
            (kind, None) => Self::new(kind.to_string()),
        }
    }

    pub(crate) fn caused_by(mut self, thrown: Handle) -> Self {
        self.0.cause = Some(thrown);
        self
    }

    /// Says where the error happened, unless a more exact place is known already.
    #[cold]
    pub(crate) fn at(mut self, source: &Source, span: Range<usize>) -> Self {
        if self.location.is_none() {
            self.0.location = Some(source.locate(span));
            self = self.reached_from(&source.file.path);
        }
        self
    }

    /// Notes the next file outwards on the way to the error.
    pub(crate) fn reached_from(mut self, path: &str) -> Self {
        if self.include_chain.first().is_none_or(|inner| inner != path) {
            self.0.include_chain.insert(0, path.to_owned());
        }
        self
    }

    /// Starts the reason with what it is about, such as a filter or an expression.
    #[cold]
    pub(crate) fn about(mut self, subject: &str) -> Self {
        if self.location.is_none() && !matches!(self.kind, Kind::Limit(_)) {
            self.0.reason = format!("`{subject}`: {}", self.reason);
        }
        self
    }

    /// Takes a quotation out of the reason.
    pub(crate) fn without(mut self, quoted: &str) -> Self {
        for quote in ['`', '\''] {
            self.0.reason =
                self.reason.replace(&format!("{quote}{quoted}{quote}"), &format!("{quote}…{quote}"));
        }
        self
    }

    /// The name of the JavaScript class that carries this error.
    pub fn class(&self) -> &'static str {
        match self.kind {
            Kind::NotFound { .. } => "PromptNotFoundError",
            Kind::Input => "PromptInputError",
            Kind::Limit(_) => "PromptLimitError",
            Kind::General if self.location.is_some() => "PromptTemplateError",
            Kind::General => "PromptError",
        }
    }
}

impl Deref for Error {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Location { span: Span { path, line, column, .. }, excerpt }) = &self.location else {
            return f.write_str(&self.reason);
        };
        write!(f, "Error rendering prompt template '{path}' at {line}:{column}: {}\n{excerpt}", self.reason)?;
        for outer in self.include_chain.iter().rev().skip(1) {
            write!(f, "\n  from '{outer}'")?;
        }
        Ok(())
    }
}

impl From<minijinja::Error> for Error {
    fn from(error: minijinja::Error) -> Self {
        Self::from_engine(&error)
    }
}

/// Carries an error through MiniJinja, which only passes on its own type.
impl From<Error> for minijinja::Error {
    fn from(error: Error) -> Self {
        Self::from(minijinja::ErrorKind::InvalidOperation).with_source(error)
    }
}
