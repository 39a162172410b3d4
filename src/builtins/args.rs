//! A builtin's arguments. As in Python, each can be given by position or by name.

use std::borrow::Cow;
use std::cell::OnceCell;

use minijinja::Value;

use crate::context::budget::charge_text;
use crate::error::{Error, Result, bail};
use crate::value::{self, Operand};

/// What a call was given.
#[derive(Clone, Copy, Default)]
pub struct Arguments<'a> {
    pub positional: &'a [Operand],
    /// The names of the keyword arguments.
    pub names: &'a [Value],
    /// One value for each of `names`.
    pub named: &'a [Operand],
}

impl<'a> Arguments<'a> {
    /// Arguments with no keywords.
    pub fn by_position(positional: &'a [Operand]) -> Self {
        Self {
            positional,
            ..Self::default()
        }
    }

    /// Each keyword with its value.
    pub fn keywords(&self) -> Vec<(Operand, Operand)> {
        self.names
            .iter()
            .map(Operand::from)
            .zip(self.named.iter().cloned())
            .collect()
    }
}

/// [`Arguments`] beside the parameters that they are for. Each is loaded from the host only if it
/// is asked for as a value.
pub struct Args<'a> {
    /// As they were given.
    pub all: &'a Arguments<'a>,
    parameters: &'static [&'static str],
    subject: OnceCell<Value>,
}

/// Loads an argument, and counts the reading of it.
fn load(operand: &Operand) -> Result<Value> {
    if let Some(text) = operand.own_str() {
        charge_text(text.len())?;
    }
    operand.to_value()
}

impl<'a> Args<'a> {
    /// Pairs arguments with parameters, without loading or checking any.
    #[inline(always)]
    pub(super) fn new(parameters: &'static [&'static str], all: &'a Arguments<'a>) -> Self {
        Self {
            all,
            parameters,
            subject: OnceCell::new(),
        }
    }

    /// Refuses too many arguments, one given twice, or an unknown keyword.
    pub(super) fn validate(&self) -> Result<()> {
        let given = self.all.positional.len();
        if given > self.parameters.len() && self.parameters.last() != Some(&"*") {
            bail!("too many arguments"; "it takes ({})", self.parameters.join(", "));
        }
        for name in self.all.names.iter().filter_map(Value::as_str) {
            if self.index_of(name).is_some_and(|index| index < given) {
                bail!("`{name}` is given twice");
            }
            if let Some(error) = unknown_option(name, self.parameters) {
                return Err(error);
            }
        }
        Ok(())
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.parameters
            .iter()
            .position(|&parameter| parameter == name)
    }

    /// The first argument: the value before the `|` of a filter, or the `is` of a test.
    #[inline]
    pub fn first(&self) -> Result<&'a Operand> {
        match self.all.positional.first() {
            Some(subject) => Ok(subject),
            None => bail!("its first argument must be given, and without a name"),
        }
    }

    /// The first argument, loaded.
    pub fn subject(&self) -> Result<&Value> {
        if let Some(subject) = self.subject.get() {
            return Ok(subject);
        }
        let subject = load(self.first()?)?;
        Ok(self.subject.get_or_init(|| subject))
    }

    /// The first argument, as it prints.
    pub fn subject_text(&self) -> Result<Cow<'_, str>> {
        value::text(self.subject()?)
    }

    /// The first argument for a filter on numbers, where an instance is the scalar it stands for.
    pub fn subject_scalar(&self) -> Result<Value> {
        match self.first()? {
            instance if instance.is_instance() => instance.to_scalar(),
            _ => self.subject().cloned(),
        }
    }

    /// An argument, if it was given. It may be null.
    pub fn given(&self, name: &str) -> Option<&'a Operand> {
        let mut by_position = self.parameters.iter().zip(self.all.positional);
        if let Some((_, argument)) = by_position.find(|&(&parameter, _)| parameter == name) {
            return Some(argument);
        }
        let mut keywords = self.all.names.iter();
        let index = keywords.position(|keyword| keyword.as_str() == Some(name))?;
        self.all.named.get(index)
    }

    /// An argument, unless it was left out or is null.
    pub fn optional(&self, name: &str) -> Option<&'a Operand> {
        self.given(name)
            .filter(|argument| !argument.is_null() && !argument.is_missing())
    }

    /// An argument that must be given.
    pub fn required(&self, name: &str) -> Result<&'a Operand> {
        match self.given(name) {
            Some(argument) => Ok(argument),
            None => bail!("it needs the argument `{name}`"),
        }
    }

    /// A [given](Self::given) argument, loaded.
    pub fn value(&self, name: &str) -> Result<Option<Value>> {
        self.given(name).map(load).transpose()
    }

    /// A [required](Self::required) argument, loaded.
    pub fn required_value(&self, name: &str) -> Result<Value> {
        load(self.required(name)?)
    }

    /// A required argument, as it prints.
    pub fn required_text(&self, name: &str) -> Result<String> {
        self.required(name)?.refuse_regexp()?;
        Ok(value::text(&self.required_value(name)?)?.into_owned())
    }

    /// An optional argument, as it prints.
    pub fn text(&self, name: &str) -> Result<Option<String>> {
        self.optional(name)
            .map(|_| self.required_text(name))
            .transpose()
    }

    /// An optional whole number.
    pub fn integer(&self, name: &str) -> Result<Option<i64>> {
        self.optional(name)
            .map(|argument| value::whole_number(&argument.to_value()?, name))
            .transpose()
    }

    /// An optional size or count.
    pub fn count(&self, name: &str) -> Result<Option<usize>> {
        match self.integer(name)? {
            Some(..0) => bail!("`{name}` cannot be negative"),
            count => Ok(count.map(|count| count.min(u32::MAX.into()) as usize)),
        }
    }

    /// The truth of an optional argument.
    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.optional(name).map(Operand::truth).transpose()
    }

    /// Whether an optional argument was given and is true.
    pub fn is_set(&self, name: &str) -> Result<bool> {
        Ok(self.flag(name)? == Some(true))
    }

    /// The positional arguments that the `*` took.
    pub fn rest(&self) -> &'a [Operand] {
        self.all
            .positional
            .get(self.parameters.len() - 1..)
            .unwrap_or_default()
    }

    /// The keyword arguments that the `*` took.
    pub fn rest_keywords(&self) -> Vec<(Operand, Operand)> {
        let mut pairs = self.all.keywords();
        pairs.retain(|(name, _)| {
            name.own_str()
                .and_then(|name| self.index_of(name))
                .is_none()
        });
        pairs
    }
}

/// The error for a keyword argument that none of `parameters` takes.
pub fn unknown_option(name: &str, parameters: &[&str]) -> Option<Error> {
    let is_taken = parameters.last() == Some(&"*") || parameters.contains(&name);
    (!is_taken).then(|| {
        Error::new(format!("it has no option `{name}`")).suggest(name, parameters.iter().copied())
    })
}
