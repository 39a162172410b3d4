//! Declared inputs, and what they admit.

use std::ops::Range;

use minijinja::Value;
use minijinja::value::ValueKind;

use crate::error::{Error, Kind, Result, bail};
use crate::suggest;
use crate::value::{self, HugeInteger, Notation, describe};

#[derive(Debug, Clone, Default)]
pub struct Input {
    pub name: String,
    pub span: Range<usize>,
    pub of_type: Option<Type>,
    /// The values of `enum`.
    pub choices: Option<Vec<Value>>,
    pub default: Option<Value>,
    pub optional: bool,
    pub description: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Type {
    String,
    Number,
    Integer,
    Boolean,
    Array,
    Object,
}

impl Type {
    const ALL: [Self; 6] =
        [Self::String, Self::Number, Self::Integer, Self::Boolean, Self::Array, Self::Object];

    pub fn name(self) -> &'static str {
        ["string", "number", "integer", "boolean", "array", "object"][self as usize]
    }

    fn named(name: &Value) -> Result<Self> {
        match Self::ALL.into_iter().find(|known| name.as_str() == Some(known.name())) {
            Some(known) => Ok(known),
            None => bail!("`type` must be one of {}", Self::ALL.map(Self::name).join(", ")),
        }
    }

    fn admits(self, value: &Value) -> bool {
        match self {
            Self::String => value.kind() == ValueKind::String,
            Self::Number | Self::Integer if value.downcast_object_ref::<HugeInteger>().is_some() => true,
            Self::Number => value.is_number(),
            Self::Integer => value::as_float(value).is_some_and(|number| number.fract() == 0.0),
            Self::Boolean => value.kind() == ValueKind::Bool,
            Self::Array => value::is_list(value),
            Self::Object => value.kind() == ValueKind::Map,
        }
    }
}

impl Input {
    /// A declaration is a mapping, just a type, or nothing.
    pub(super) fn declare(name: &str, span: Range<usize>, declaration: &Value) -> Result<Self> {
        let mut input = Self { name: name.to_owned(), span, ..Self::default() };
        match declaration.kind() {
            ValueKind::None => {}
            ValueKind::String => input.of_type = Some(Type::named(declaration)?),
            ValueKind::Map => {
                for (key, setting) in value::pairs(declaration)? {
                    input.set(&key.to_string(), setting)?;
                }
            }
            _ => bail!("a declaration looks like {{ type: string }}"),
        }
        if let Some(problem) =
            input.choices.iter().flatten().filter(|c| !c.is_none()).find_map(|c| input.problem(c))
        {
            bail!("each value of `enum` {problem}");
        }
        if let Some(problem) = input.default.as_ref().filter(|d| !d.is_none()).and_then(|d| input.problem(d))
        {
            bail!("the default {problem}");
        }
        Ok(input)
    }

    fn set(&mut self, key: &str, setting: Value) -> Result<()> {
        match (key, setting.kind()) {
            ("type", _) => self.of_type = Some(Type::named(&setting)?),
            ("enum", ValueKind::Seq) if setting.is_true() => self.choices = Some(value::items(&setting)?),
            ("enum", _) => bail!("`enum` must be a list of values"),
            ("default", _) => self.default = Some(setting),
            ("optional", ValueKind::Bool) => self.optional = setting.is_true(),
            ("optional", _) => bail!("`optional` must be true or false"),
            ("description", _) => self.description = Some(value::text(&setting)?.into_owned()),
            _ => {
                let known = ["type", "enum", "default", "optional", "description"];
                let hint = suggest::hint(key, &mut known.into_iter());
                bail!("a declaration has no `{key}`, only {}{hint}", known.join(", "))
            }
        }
        Ok(())
    }

    pub fn is_required(&self) -> bool {
        !self.optional && self.default.is_none()
    }

    /// Checks a given value, and returns what replaces it if it is missing or null.
    pub fn admit(&self, given: &Value) -> Result<Option<Value>> {
        let problem = if !given.is_undefined() && !given.is_none() {
            self.problem(given)
        } else if !self.is_required() {
            return Ok(Some(self.default.clone().unwrap_or(Value::from(()))));
        } else if given.is_none() && self.choices.iter().flatten().any(Value::is_none) {
            None
        } else {
            Some(format!("is required, but it is {}", if given.is_none() { "null" } else { "missing" }))
        };
        problem.map_or(Ok(None), |problem| {
            Err(Error::of_kind(Kind::Input, format!("the input `{}` {problem}", self.name)))
        })
    }

    fn problem(&self, value: &Value) -> Option<String> {
        if let Some(expected) = self.of_type.filter(|expected| !expected.admits(value)) {
            let found =
                if expected == Type::Integer && value.is_number() { "a fraction" } else { describe(value) };
            return Some(format!("must be of type {}, but it is {found}", expected.name()));
        }
        // To MiniJinja `true == 1`.
        let is_it = |choice: &Value| choice.kind() == value.kind() && choice == value;
        let choices = self.choices.as_ref().filter(|choices| !choices.iter().any(is_it))?;
        let mut listed = String::new();
        Notation::javascript().write(&mut listed, &Value::from(choices.clone())).ok();
        Some(format!("must be one of {listed}"))
    }
}
