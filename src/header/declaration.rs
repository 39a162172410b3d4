//! What a header says of an input, and reading that from its YAML.

use minijinja::Value;
use minijinja::value::ValueKind;

use crate::error::{Error, Kind, Result, bail};
use crate::value::{self, Constant, HugeInteger, Notation, Operand};

/// What an input, or a part of one, must be.
#[derive(Debug, Clone, Default)]
pub struct Declaration {
    pub of_type: Option<Type>,
    /// The name of one of the option `schemas`, which stands in place of a type.
    pub schema: Option<String>,
    /// The values of `enum`.
    pub choices: Option<Vec<Value>>,
    pub default: Option<Value>,
    pub optional: bool,
    pub description: Option<String>,
    /// What each item of an array must be.
    pub items: Option<Box<Declaration>>,
    /// The declared fields of an object, which may have others too.
    pub properties: Vec<(String, Declaration)>,
}

/// What an input can be declared to hold.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Type {
    String,
    Number,
    Integer,
    Boolean,
    Array,
    Object,
    Date,
}

impl Type {
    const ALL: [Self; 7] = [
        Self::String,
        Self::Number,
        Self::Integer,
        Self::Boolean,
        Self::Array,
        Self::Object,
        Self::Date,
    ];
    const NAMES: [&str; 7] = [
        "string", "number", "integer", "boolean", "array", "object", "date",
    ];

    /// As a header writes it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The type that a header writes so.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|known| known.name() == name)
    }

    fn matches(self, value: &Operand) -> bool {
        let number = || {
            value
                .to_value()
                .ok()
                .and_then(|number| value::as_float(&number))
        };
        match self {
            Self::String | Self::Date => value.kind() == ValueKind::String,
            Self::Number | Self::Integer if value.downcast::<HugeInteger>().is_some() => true,
            Self::Number => value.kind() == ValueKind::Number,
            Self::Integer => {
                value.kind() == ValueKind::Number
                    && number().is_none_or(|number| number.fract() == 0.0)
            }
            Self::Boolean => value.kind() == ValueKind::Bool,
            Self::Array => value.is_list(),
            Self::Object => value.kind() == ValueKind::Map,
        }
    }
}

impl Declaration {
    /// A declaration is a mapping, just a type, or nothing. `schemas` are the names in that option.
    pub(super) fn read(written: &Value, schemas: &[String]) -> Result<Self> {
        let mut input = Self::default();
        match written.kind() {
            ValueKind::None => {}
            ValueKind::String => input.set_type(&written.to_string(), schemas)?,
            ValueKind::Map => {
                for (key, setting) in value::pairs(written)? {
                    input.set(&key.to_string(), setting, schemas)?;
                }
            }
            _ => bail!("a declaration looks like {{ type: string }}"),
        }
        if let Some(problem) = input
            .choices
            .iter()
            .flatten()
            .filter(|c| !c.is_none())
            .find_map(|c| input.problem(&c.into()))
        {
            bail!("each value of `enum` {problem}");
        }
        if let Some(problem) = input
            .default
            .as_ref()
            .filter(|d| !d.is_none())
            .and_then(|d| input.problem(&d.into()))
        {
            bail!("the default {problem}");
        }
        Ok(input)
    }

    fn set_type(&mut self, name: &str, schemas: &[String]) -> Result<()> {
        if let Some(item) = name.strip_suffix("[]") {
            self.of_type = Some(Type::Array);
            self.items = Some(Box::new(Self::read(&item.into(), schemas)?));
        } else if schemas.iter().any(|schema| schema == name) {
            self.schema = Some(name.to_owned());
        } else if let Some(known) = Type::named(name) {
            self.of_type = Some(known);
        } else {
            bail!("`type` must be one of {}", Type::NAMES.join(", "));
        }
        Ok(())
    }

    fn set(&mut self, key: &str, setting: Value, schemas: &[String]) -> Result<()> {
        match (key, setting.kind()) {
            ("type", _) => self.set_type(&setting.to_string(), schemas)?,
            ("items", _) => {
                self.of_type = Some(Type::Array);
                self.items = Some(Box::new(Self::read(&setting, schemas)?));
            }
            ("properties", _) => {
                self.of_type = Some(Type::Object);
                for (name, written) in value::pairs(&setting)? {
                    self.properties
                        .push((name.to_string(), Self::read(&written, schemas)?));
                }
            }
            ("enum", ValueKind::Seq) if setting.is_true() => {
                self.choices = Some(value::items(&setting)?)
            }
            ("enum", _) => bail!("`enum` must be a list of values"),
            ("default", _) => self.default = Some(setting),
            ("optional", ValueKind::Bool) => self.optional = setting.is_true(),
            ("optional", _) => bail!("`optional` must be true or false"),
            ("description", _) => self.description = Some(value::text(&setting)?.into_owned()),
            _ => {
                let known = ["type", "enum", "default", "optional", "description"];
                let reason = format!("a declaration has no `{key}`, only {}", known.join(", "));
                return Err(Error::new(reason).suggest(key, known.into_iter()));
            }
        }
        Ok(())
    }

    /// Whether the caller must give it.
    pub fn is_required(&self) -> bool {
        !self.optional && self.default.is_none()
    }

    /// The value that the template sees: the given one or, if that is missing or null, the default.
    ///
    /// # Errors
    /// If the given value breaks the declaration.
    pub fn validate(&self, name: &str, given: Operand) -> Result<Operand> {
        let problem = if !given.is_missing() && !given.is_null() {
            self.problem(&given)
        } else if !self.is_required() {
            return Ok(self.default.as_ref().map_or(Operand::NULL, Operand::from));
        } else if given.is_null() && self.choices.iter().flatten().any(Value::is_none) {
            None
        } else {
            Some(format!(
                "is required, but it is {}",
                if given.is_null() { "null" } else { "missing" }
            ))
        };
        match problem {
            Some(problem) => Err(Error::of_kind(
                Kind::Input,
                format!("the input `{name}` {problem}"),
            )),
            None => Ok(given),
        }
    }

    fn problem(&self, value: &Operand) -> Option<String> {
        if let Some(expected) = self.of_type.filter(|expected| !expected.matches(value)) {
            let is_fraction = expected == Type::Integer && value.kind() == ValueKind::Number;
            let found = if is_fraction {
                "a fraction"
            } else {
                value.describe()
            };
            return Some(format!(
                "must be of type {}, but it is {found}",
                expected.name()
            ));
        }
        // To Jinja `true == 1`.
        let is_it = |choice: &Value| {
            choice.kind() == value.kind() && value::equal(&choice.into(), value).unwrap_or(false)
        };
        let choices = self
            .choices
            .as_ref()
            .filter(|choices| !choices.iter().any(is_it))?;
        let mut listed = String::new();
        Notation::javascript()
            .write(
                &mut listed,
                &Value::from_object(Constant::List(choices.clone())),
            )
            .ok();
        Some(format!("must be one of {listed}"))
    }
}
