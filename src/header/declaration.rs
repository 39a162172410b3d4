//! What a header says of an input, and reading that from its YAML.

use minijinja::Value;
use minijinja::value::ValueKind;

use crate::error::{Error, Result, bail};
use crate::host::StringId;
use crate::value::{self, spelling};

/// A longer type is not read as a list. That bounds the recursion, which takes one `[]` at a time.
const LONGEST_TYPE: usize = 200;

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
    /// The name of the property that this declares, once the host [keeps](Self::keep_names) it.
    pub kept_name: Option<StringId>,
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

    /// Its name, as a header writes it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The type with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|known| known.name() == name)
    }
}

impl Declaration {
    /// A declaration is a mapping, just a type, or nothing. `schemas` are the names in that option.
    pub(super) fn read(written: &Value, schemas: &[String]) -> Result<Self> {
        let mut declaration = Self::default();
        match written.kind() {
            ValueKind::None => {}
            ValueKind::String => declaration.set_type(&spelling(written), schemas)?,
            ValueKind::Map => {
                for (key, setting) in value::pairs(written)? {
                    declaration.set(&spelling(&key), setting, schemas)?;
                }
                declaration.imply_type()?;
                declaration.require_only(&value::attribute(written, "required")?)?;
            }
            _ => bail!("a declaration looks like {{ type: string }}"),
        }
        for choice in declaration.choices.iter().flatten() {
            declaration.validate_written("each value of `enum`", choice)?;
        }
        if let Some(default) = &declaration.default {
            declaration.validate_written("the default", default)?;
        }
        Ok(declaration)
    }

    /// Hands the name of each property to the host, so that no render has to send it again.
    pub fn keep_names(&mut self, keep: &dyn Fn(&str) -> StringId) {
        if let Some(each) = &mut self.items {
            each.keep_names(keep);
        }
        for (name, property) in &mut self.properties {
            property.kept_name = Some(keep(name));
            property.keep_names(keep);
        }
    }

    fn set(&mut self, key: &str, setting: Value, schemas: &[String]) -> Result<()> {
        match (key, setting.kind()) {
            ("type", _) => self.set_type(&spelling(&setting), schemas)?,
            ("enum", ValueKind::Seq) if setting.is_true() => {
                self.choices = Some(value::items(&setting)?)
            }
            ("enum", _) => bail!("`enum` must be a list of values"),
            ("default", _) => self.default = Some(setting),
            ("optional", ValueKind::Bool) => self.optional = setting.is_true(),
            ("optional", _) => bail!("`optional` must be true or false"),
            ("description", _) => self.description = Some(value::text(&setting)?.into_owned()),
            ("items", _) => {
                self.set_items(Self::read(&setting, schemas).map_err(|error| error.about(key))?)?
            }
            ("properties", ValueKind::Map) => {
                self.of_type.get_or_insert(Type::Object);
                for (name, written) in value::pairs(&setting)? {
                    let name = value::text(&name)?.into_owned();
                    let property =
                        Self::read(&written, schemas).map_err(|error| error.about(&name))?;
                    self.properties.push((name, property));
                }
            }
            ("properties", _) => bail!("`properties` must map each name to its declaration"),
            // `require_only` reads it, once the properties are known.
            ("required", ValueKind::Seq) => {}
            ("required", _) => {
                bail!("`required` must be a list of properties"; "a value is required unless it is `optional` or has a default")
            }
            _ => {
                let known = [
                    "type",
                    "enum",
                    "default",
                    "optional",
                    "description",
                    "items",
                    "properties",
                    "required",
                ];
                let reason = format!("a declaration has no `{key}`, only {}", known.join(", "));
                return Err(Error::new(reason).suggest(key, known.into_iter()));
            }
        }
        Ok(())
    }

    fn set_type(&mut self, name: &str, schemas: &[String]) -> Result<()> {
        if let Some(item) = name
            .strip_suffix("[]")
            .filter(|_| name.len() < LONGEST_TYPE)
        {
            self.of_type = Some(Type::Array);
            return self.set_items(Self::read(&item.into(), schemas)?);
        }
        self.of_type = Type::named(name);
        self.schema = schemas.iter().find(|&schema| schema == name).cloned();
        if self.of_type.is_none() && self.schema.is_none() {
            let reason = format!(
                "`type` must be one of {}, or a name in the option `schemas`",
                Type::NAMES.join(", ")
            );
            let known = Type::NAMES
                .into_iter()
                .chain(schemas.iter().map(String::as_str));
            return Err(Error::new(reason).suggest(name, known));
        }
        Ok(())
    }

    fn set_items(&mut self, each: Self) -> Result<()> {
        match self.items.replace(Box::new(each)) {
            Some(_) => bail!("a type that ends in `[]` has its `items` already"),
            None => Ok(()),
        }
    }

    /// `items` says that it is an array, and `properties` that it is an object.
    fn imply_type(&mut self) -> Result<()> {
        for (is_there, key, implied) in [
            (self.items.is_some(), "items", Type::Array),
            (!self.properties.is_empty(), "properties", Type::Object),
        ] {
            if is_there
                && (self.schema.is_some() || *self.of_type.get_or_insert(implied) != implied)
            {
                bail!("only the type {} can have `{key}`", implied.name());
            }
        }
        Ok(())
    }

    /// As in JSON Schema, a `required` list makes the other properties optional.
    fn require_only(&mut self, required: &Value) -> Result<()> {
        if required.is_undefined() {
            return Ok(());
        }
        let mut required = value::items(required)?;
        for (name, property) in &mut self.properties {
            let count = required.len();
            required.retain(|listed| listed.as_str() != Some(name));
            property.optional |= required.len() == count;
        }
        match required.first() {
            Some(stray) => bail!(
                "`required` lists `{}`, which is not in `properties`",
                spelling(stray)
            ),
            None => Ok(()),
        }
    }

    /// Whether the caller must give it.
    #[cfg(feature = "tools")]
    pub fn is_required(&self) -> bool {
        !self.optional && self.default.is_none()
    }

    /// Whether it or any part of it names a schema.
    pub fn has_schema(&self) -> bool {
        self.schema.is_some()
            || self.items.as_deref().is_some_and(Self::has_schema)
            || self
                .properties
                .iter()
                .any(|(_, property)| property.has_schema())
    }
}
