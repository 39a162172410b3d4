//! The one error type, and how it reads.

use std::fmt;
use std::ops::{Deref, Range};

use crate::host::Handle;
use crate::source::{Location, Source};
use crate::suggest;

/// The result of anything that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// How much of an include chain a message lists. Files that include each other make a long one.
const FILES_IN_A_MESSAGE: usize = 10;

/// Returns early with an [`Error`]. The arguments format its reason, and after a `;` its help.
macro_rules! bail {
    ($reason:literal $(, $argument:expr)* $(,)?) => {
        return Err($crate::error::Error::formatted(format_args!($reason $(, $argument)*)))
    };
    ($reason:literal $(, $argument:expr)*; $($help:tt)+) => {
        return Err($crate::error::Error::formatted_with_help(
            format_args!($reason $(, $argument)*),
            format_args!($($help)+),
        ))
    };
}
pub(crate) use bail;

/// Why a call failed. Messages end up in logs, so none quotes an input's value.
#[derive(Debug, Clone)]
pub struct Error(Box<Details>);

/// The fields of an [`Error`], which is only a pointer so that a `Result` stays small.
#[derive(Debug, Clone)]
pub struct Details {
    /// Which class carries it, and that class's fields.
    pub kind: Kind,
    /// What is wrong.
    pub reason: String,
    /// The name that a typo was probably meant to be.
    pub suggestion: Option<String>,
    /// What to do about it.
    pub help: Option<String>,
    /// Where it is, if that is in a template.
    pub location: Option<Location>,
    /// The files from the rendered one to the one at fault.
    pub include_chain: Vec<String>,
    /// What the caller's own code threw.
    pub cause: Option<Handle>,
}

/// The sorts of failure that callers can tell apart.
#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    /// A bad argument, or a mistake in a template.
    General,
    /// A template does not parse.
    Syntax,
    /// The template called `raise_exception`.
    Raised,
    /// Nothing answers to a name.
    NotFound {
        /// The name as it was asked for.
        name: String,
        /// The paths that would have answered.
        tried: Vec<String>,
    },
    /// An input breaks its declaration.
    Input,
    /// A render went past a limit.
    Limit(Limit),
}

/// The limits that a render can go past.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Limit {
    /// Too much work.
    Steps,
    /// Too much text.
    OutputBytes,
    /// Calls, files or values too deep inside each other.
    Nesting,
    /// Too much memory.
    Memory,
    /// More tokens than the call allows, in what cannot be dropped.
    MaxTokens,
}

impl Limit {
    /// Its name in the option and in the error's `limit`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Steps => "steps",
            Self::OutputBytes => "outputBytes",
            Self::Nesting => "nesting",
            Self::Memory => "memory",
            Self::MaxTokens => "maxTokens",
        }
    }

    /// The error for going past it.
    #[cold]
    #[inline(never)]
    pub(crate) fn exceeded(self) -> Error {
        let remedy = match self {
            Self::Steps => "look for a runaway loop, or raise `limits.steps`",
            Self::OutputBytes => "shorten the text, or raise `limits.outputBytes`",
            Self::Nesting => "something is nested too deeply, or includes, calls or holds itself",
            Self::Memory => "look for a value that keeps growing",
            Self::MaxTokens => "raise it, or put more of the text in `priority` blocks",
        };
        let reason = format!("the `{}` limit was exceeded: {remedy}", self.name());
        Error::of_kind(Kind::Limit(self), reason)
    }
}

impl Error {
    /// An error with no help and no place yet.
    #[cold]
    pub fn new(reason: impl Into<String>) -> Self {
        Self::of_kind(Kind::General, reason.into())
    }

    /// [`Self::new`], from `format_args!`.
    #[cold]
    #[inline(never)]
    pub(crate) fn formatted(reason: fmt::Arguments) -> Self {
        Self::new(fmt::format(reason))
    }

    /// [`Self::formatted`], with what to do about it.
    #[cold]
    #[inline(never)]
    pub(crate) fn formatted_with_help(reason: fmt::Arguments, help: fmt::Arguments) -> Self {
        Self::formatted(reason).help(&fmt::format(help))
    }

    /// An error with no place, help or suggestion yet.
    #[cold]
    pub(crate) fn of_kind(kind: Kind, reason: String) -> Self {
        Self(Box::new(Details {
            kind,
            reason,
            suggestion: None,
            help: None,
            location: None,
            include_chain: Vec::new(),
            cause: None,
        }))
    }

    /// The error for a template that does not parse.
    #[cold]
    pub(crate) fn syntax(reason: &str) -> Self {
        Self::of_kind(Kind::Syntax, reason.to_owned())
    }

    /// The error of `raise_exception`, whose message is the template's own.
    pub(crate) fn raised(message: String) -> Self {
        Self::of_kind(Kind::Raised, message)
    }

    /// Says what to do about it.
    #[cold]
    pub(crate) fn help(mut self, help: &str) -> Self {
        self.0.help = Some(help.to_owned());
        self
    }

    /// Suggests the one of `known` that `given` was probably meant to be, if there is one.
    #[cold]
    pub(crate) fn suggest<'a>(self, given: &str, known: impl Iterator<Item = &'a str>) -> Self {
        self.suggesting(suggest::likely(given, known))
    }

    /// Sets the name that was probably meant.
    pub(crate) fn suggesting(mut self, name: Option<&str>) -> Self {
        self.0.suggestion = name.map(str::to_owned);
        self
    }

    /// Attaches what the host threw.
    pub(crate) fn caused_by(mut self, thrown: Handle) -> Self {
        self.0.cause = Some(thrown);
        self
    }

    /// Says where the error happened, unless a more exact place is known already.
    #[cold]
    pub(crate) fn at(mut self, source: &Source, span: Range<usize>) -> Self {
        if self.location.is_none() {
            self.0.location = Some(source.locate(span));
            self = self.reached_from(&source.path);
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
        if self.location.is_none() && !matches!(self.kind, Kind::Limit(_) | Kind::Raised) {
            self.0.reason = format!("`{subject}`: {}", self.reason);
        }
        self
    }

    /// [`Self::about`] for a declared input that could not be read. Unless the caller's code threw,
    /// the input is at fault.
    #[cold]
    pub(crate) fn about_input(mut self, path: &str) -> Self {
        if matches!(self.kind, Kind::General) && self.cause.is_none() {
            self.0.kind = Kind::Input;
        }
        self.about(path)
    }

    /// Takes a quotation out of the reason.
    pub(crate) fn without(mut self, quoted: &str) -> Self {
        for quote in ['`', '\''] {
            let whole = format!("{quote}{quoted}{quote}");
            let elided = format!("{quote}…{quote}");
            self.0.reason = self.reason.replace(&whole, &elided);
        }
        self
    }

    /// What a message puts before the reason.
    pub fn label(&self) -> &'static str {
        match self.kind {
            Kind::Syntax => "syntax error: ",
            _ => "",
        }
    }

    /// The suggestion and the help as one phrase, if there is either.
    pub fn advice(&self) -> Option<String> {
        match (&self.suggestion, &self.help) {
            (Some(name), Some(help)) => Some(format!("did you mean `{name}`? {help}")),
            (Some(name), None) => Some(format!("did you mean `{name}`?")),
            (None, help) => help.clone(),
        }
    }

    /// The name of the JavaScript class that carries this error.
    pub fn class(&self) -> &'static str {
        match self.kind {
            Kind::NotFound { .. } => "PromptNotFoundError",
            Kind::Input => "PromptInputError",
            Kind::Limit(_) => "PromptLimitError",
            _ if self.location.is_some() => "PromptTemplateError",
            _ => "PromptError",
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
        if let Some(Location { span, .. }) = &self.location {
            let (path, line, column) = (&span.path, span.line, span.column);
            write!(
                f,
                "Error rendering prompt template '{path}' at {line}:{column}: "
            )?;
        }
        f.write_str(self.label())?;
        f.write_str(&self.reason)?;
        if let Some(advice) = self.advice() {
            write!(f, "; {advice}")?;
        }
        if let Some(location) = &self.location {
            write!(f, "\n{}", location.excerpt)?;
            let outer_files = self.include_chain.iter().rev().skip(1);
            for outer in outer_files.clone().take(FILES_IN_A_MESSAGE) {
                write!(f, "\n  from '{outer}'")?;
            }
            if let Some(more @ 1..) = outer_files.len().checked_sub(FILES_IN_A_MESSAGE) {
                write!(f, "\n  and from {more} more")?;
            }
        }
        Ok(())
    }
}

/// Takes MiniJinja's reason, without its place.
impl From<minijinja::Error> for Error {
    #[cold]
    fn from(error: minijinja::Error) -> Self {
        match error.detail() {
            Some(detail) => Self::new(detail),
            None => Self::new(error.kind().to_string()),
        }
    }
}
