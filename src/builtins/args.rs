//! A builtin's arguments. As in Python, each can be given by position or by name.

use std::borrow::Cow;

use minijinja::{State, Value};

use crate::boundary::boundary;
use crate::error::{Error, Result, bail};
use crate::options::Dialect;
use crate::suggest;
use crate::value::{self, describe};

pub struct Args<'a> {
    pub state: &'a State<'a, 'a>,
    pub positional: &'a [Value],
    pub keywords: Option<&'a Value>,
    parameters: &'static [&'static str],
}

impl<'a> Args<'a> {
    #[inline]
    pub(super) fn bind(
        state: &'a State,
        parameters: &'static [&'static str],
        positional: &'a [Value],
        keywords: Option<&'a Value>,
    ) -> Result<Self> {
        let args = Self { state, positional, keywords, parameters };
        if keywords.is_some() || positional.len() > parameters.len() {
            args.check()?;
        }
        Ok(args)
    }

    fn check(&self) -> Result<()> {
        let open_ended = self.parameters.last() == Some(&"*");
        if self.positional.len() > self.parameters.len() && !open_ended {
            bail!("too many arguments; it takes ({})", self.parameters.join(", "));
        }
        for key in self.keywords.into_iter().flat_map(Value::try_iter).flatten() {
            let name = key.as_str().unwrap_or_default();
            if self.index_of(name).is_some_and(|index| index < self.positional.len()) {
                bail!("`{name}` is given twice");
            }
            unknown_option(name, self.parameters).map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.parameters.iter().position(|&parameter| parameter == name)
    }

    pub fn dialect(&self) -> Dialect {
        boundary(|boundary| boundary.dialect)
    }

    /// The first argument: the value before the `|` of a filter, or the `is` of a test.
    pub fn subject(&self) -> Result<&'a Value> {
        match self.positional.first() {
            Some(subject) => Ok(subject),
            None => bail!("its first argument must be given, and without a name"),
        }
    }

    pub fn subject_text(&self) -> Result<Cow<'a, str>> {
        value::text(self.subject()?)
    }

    /// An argument, if it was given. It may be null.
    pub fn given(&self, name: &str) -> Option<Value> {
        let by_position = self.index_of(name).and_then(|index| self.positional.get(index)).cloned();
        by_position.or_else(|| self.keywords?.as_object()?.get_value_by_str(name))
    }

    /// An argument, unless it was left out or is null.
    pub fn optional(&self, name: &str) -> Option<Value> {
        self.given(name).filter(|value| !value.is_none() && !value.is_undefined())
    }

    pub fn required(&self, name: &str) -> Result<Value> {
        match self.given(name) {
            Some(value) => Ok(value),
            None => bail!("it needs the argument `{name}`"),
        }
    }

    pub fn required_text(&self, name: &str) -> Result<String> {
        Ok(value::text(&self.required(name)?)?.into_owned())
    }

    pub fn text(&self, name: &str) -> Result<Option<String>> {
        self.optional(name).map(|value| Ok(value::text(&value)?.into_owned())).transpose()
    }

    pub fn integer(&self, name: &str) -> Result<Option<i64>> {
        let Some(value) = self.optional(name) else { return Ok(None) };
        match value::as_float(&value).filter(|number| number.fract() == 0.0) {
            Some(number) => Ok(Some(value.as_i64().unwrap_or(number as i64))),
            None => bail!(
                "`{name}` must be a whole number, not {}",
                describe(&value).replace("number", "fraction")
            ),
        }
    }

    /// A size or count.
    pub fn count(&self, name: &str) -> Result<Option<usize>> {
        match self.integer(name)? {
            Some(..0) => bail!("`{name}` cannot be negative"),
            count => Ok(count.map(|count| count.min(u32::MAX.into()) as usize)),
        }
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.optional(name).as_ref().map(value::truth).transpose()
    }

    /// The positional arguments that the `*` took.
    pub fn rest(&self) -> &'a [Value] {
        self.positional.get(self.parameters.len() - 1..).unwrap_or_default()
    }

    /// The keyword arguments that the `*` took.
    pub fn rest_keywords(&self) -> Result<Vec<(Value, Value)>> {
        let mut pairs = self.keywords.map(value::pairs).transpose()?.unwrap_or_default();
        pairs.retain(|(name, _)| name.as_str().and_then(|name| self.index_of(name)).is_none());
        Ok(pairs)
    }

    /// Refuses to build a text of `count` times `each` bytes, if that is past the limits.
    pub fn afford(&self, count: usize, each: usize) -> Result<()> {
        boundary(|boundary| boundary.afford_text(count.saturating_mul(each)))
    }
}

/// The error for a keyword argument that none of `parameters` takes.
pub fn unknown_option(name: &str, parameters: &[&str]) -> Option<Error> {
    let hint = || suggest::hint(name, &mut parameters.iter().copied());
    let is_taken = parameters.last() == Some(&"*") || parameters.contains(&name);
    (!is_taken).then(|| Error::new(format!("it has no option `{name}`{}", hint())))
}
