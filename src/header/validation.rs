//! Checking a value against its declaration, and filling in its defaults.
//!
//! The value stays the caller's own unless a default, a date or a schema changes a part of it. Even
//! then only the lists and objects on the way to that part are replaced.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::schema;
use super::{Declaration, Type};
use crate::context;
use crate::context::budget::charge;
use crate::error::{Error, Kind, Result};
use crate::host::{HostQuery, HostValue};
use crate::value::{self, Constant, HugeInteger, Notation, Operand};

/// Where a value is. It becomes text only for an error.
#[derive(Clone, Copy)]
enum Path<'a> {
    Input(&'a str),
    /// A value that the header itself holds, by what messages call it.
    Written(&'a str),
    Field(&'a Path<'a>, &'a str),
    Item(&'a Path<'a>, usize),
}

impl Path<'_> {
    /// What messages call the whole value, if the header holds it.
    fn written(&self) -> Option<&str> {
        match *self {
            Self::Input(_) => None,
            Self::Written(subject) => Some(subject),
            Self::Field(outer, _) | Self::Item(outer, _) => outer.written(),
        }
    }

    fn text(&self) -> String {
        match *self {
            Self::Input(name) => name.to_owned(),
            Self::Written(_) => String::new(),
            Self::Field(outer, name) => format!("{}.{name}", outer.text()),
            Self::Item(outer, index) => format!("{}[{index}]", outer.text()),
        }
    }

    #[cold]
    fn refuse(&self, problem: &str) -> Error {
        let path = self.text();
        match self.written() {
            None => Error::of_kind(Kind::Input, format!("the input `{path}` {problem}")),
            Some(subject) if path.is_empty() => Error::new(format!("{subject} {problem}")),
            Some(subject) => Error::new(format!("in {subject}, `{path}` {problem}")),
        }
    }

    /// The error for a part that could not be read.
    #[cold]
    fn unreadable(&self, error: Error) -> Error {
        error.about_input(&self.text())
    }
}

/// The result of a check that has passed: what takes the value's place, if anything does.
type Change = Option<Operand>;

impl Declaration {
    /// What the template sees of the input `name`.
    ///
    /// # Errors
    /// If the given value breaks the declaration.
    pub fn validate(&self, name: &str, given: Operand) -> Result<Operand> {
        Ok(match self.check(&given, &Path::Input(name))? {
            Some(changed) => changed,
            None if given.is_missing() => Operand::NULL,
            None => given,
        })
    }

    /// Checks a value that the header itself holds, as far as that runs none of the caller's code.
    pub(super) fn validate_written(&self, subject: &str, written: &Value) -> Result<()> {
        if written.is_none() {
            return Ok(());
        }
        self.check_present(&written.into(), &Path::Written(subject))
            .map(drop)
    }

    fn check(&self, given: &Operand, path: &Path) -> Result<Change> {
        let is_absent = given.is_missing() || given.is_null();
        match &self.default {
            _ if !is_absent => self.check_present(given, path),
            Some(default) if default.is_none() => Ok(given.is_missing().then_some(Operand::NULL)),
            Some(default) => {
                let default = Operand::from(default);
                Ok(self.check_present(&default, path)?.or(Some(default)))
            }
            None if self.optional => Ok(None),
            None if given.is_null() && self.choices.iter().flatten().any(Value::is_none) => {
                Ok(None)
            }
            // The schema may have a default of its own, or take null.
            None if self.schema.is_some() => self.check_present(given, path),
            None if given.is_null() => Err(path.refuse("is required, but it is null")),
            None => Err(path.refuse("is required, but it is missing")),
        }
    }

    fn check_present(&self, given: &Operand, path: &Path) -> Result<Change> {
        if let Some(problem) = self.problem(given)? {
            return Err(path.refuse(&problem));
        }
        match (&self.schema, &self.items) {
            (Some(_), _) if path.written().is_some() => Ok(None),
            (Some(name), _) => schema::run(name, given, &|| path.text()).map(Some),
            (_, Some(each)) => each.check_items(given, path),
            _ if self.of_type == Some(Type::Date) => given.to_date(),
            _ => self.check_properties(given, path),
        }
    }

    /// Checks each item of a list against this declaration.
    fn check_items(&self, list: &Operand, path: &Path) -> Result<Change> {
        let mut cursor = list.cursor().map_err(|error| path.unreadable(error))?;
        // Reading an iterator has used it up, which a filter that is given it would notice.
        let mut has_changed = !matches!(list, Operand::Host(HostValue::Array(..)))
            && list.ask(HostQuery::IsIterator)?.is_true();
        let mut items = Vec::new();
        loop {
            let path = Path::Item(path, items.len());
            let next = context::with(|context| cursor.next(&context.table));
            let Some(item) = next.map_err(|error| path.unreadable(error))? else {
                return has_changed.then(|| value::list(items)).transpose();
            };
            charge(2)?;
            let change = self.check(&item, &path)?;
            has_changed |= change.is_some();
            items.push(change.unwrap_or(item));
        }
    }

    fn check_properties(&self, object: &Operand, path: &Path) -> Result<Change> {
        let mut changes = Vec::new();
        for (name, declaration) in &self.properties {
            charge(2)?;
            let path = Path::Field(path, name);
            let field = declaration
                .read_property(object, name)
                .map_err(|error| path.unreadable(error))?;
            if let Some(changed) = declaration.check(&field, &path)? {
                changes.push((name.as_str().into(), changed));
            }
        }
        if changes.is_empty() {
            return Ok(None);
        }
        if object.handle().is_some() {
            let operands = [object.clone(), value::dict(changes)?];
            return Operand::ask_about(HostQuery::Amended, &operands).map(Some);
        }
        let mut pairs = object.pairs()?;
        pairs.append(&mut changes);
        value::dict(pairs).map(Some)
    }

    #[inline(always)]
    fn read_property(&self, object: &Operand, name: &str) -> Result<Operand> {
        match (object, self.kept_name) {
            (&Operand::Host(HostValue::Mapping(row) | HostValue::Instance(row)), Some(kept)) => {
                context::with(|context| context.table.field(row, kept)).map(Operand::Host)
            }
            _ => object.attribute(&name.into()),
        }
    }

    /// How a value misses its `type` or `enum`, if it does.
    fn problem(&self, value: &Operand) -> Result<Option<String>> {
        if let Some(expected) = self.of_type
            && !expected.matches(value)?
        {
            let found = match (expected, value.kind()) {
                (Type::Integer, ValueKind::Number) => "a fraction",
                (Type::Date, ValueKind::String) => "text not in ISO 8601 form (such as 2027-03-04)",
                _ => value.describe(),
            };
            return Ok(Some(format!(
                "must be of type {}, but it is {found}",
                expected.name()
            )));
        }
        // The kinds are compared too, since to Jinja `true == 1`.
        let is_it = |choice: &Value| {
            choice.kind() == value.kind() && value::equal(&choice.into(), value).unwrap_or(false)
        };
        match &self.choices {
            Some(choices) if !choices.iter().any(is_it) => {
                let mut problem = "must be one of ".to_owned();
                Notation::javascript().write(
                    &mut problem,
                    &Value::from_object(Constant::List(choices.clone())),
                )?;
                Ok(Some(problem))
            }
            _ => Ok(None),
        }
    }
}

impl Type {
    fn matches(self, value: &Operand) -> Result<bool> {
        Ok(match self {
            Self::String => value.kind() == ValueKind::String,
            Self::Number | Self::Integer if value.downcast::<HugeInteger>().is_some() => true,
            Self::Number => value.kind() == ValueKind::Number,
            Self::Integer => {
                value.kind() == ValueKind::Number
                    && value::as_float(&value.to_value()?)
                        .is_none_or(|number| number.fract() == 0.0)
            }
            Self::Boolean => value.kind() == ValueKind::Bool,
            Self::Array => value.is_list(),
            Self::Object => value.kind() == ValueKind::Map,
            Self::Date => value.is_date() || value.timestamp()?.is_some(),
        })
    }
}
