//! JSON as JavaScript holds it: UTF-16 strings, floats, and objects that are shared.

use std::rc::Rc;

use promptree::host::{Description, Tag};
use serde_json::Value;

/// A stand-in for a JavaScript value.
#[derive(Clone, Default)]
pub enum Data {
    #[default]
    Missing,
    Null,
    Bool(bool),
    Number(f64),
    Text(Rc<[u16]>),
    Array(Rc<[Data]>),
    Object(Rc<[(String, Data)]>),
}

impl Data {
    /// A string, held as UTF-16 like JavaScript's.
    pub fn text(text: &str) -> Self {
        Self::Text(text.encode_utf16().collect())
    }

    /// What JavaScript would make of it as a property's name.
    pub fn to_text(&self) -> Option<String> {
        match self {
            Self::Text(units) => Some(String::from_utf16_lossy(units)),
            Self::Number(number) => Some(number.to_string()),
            _ => None,
        }
    }

    /// An object's entries. Anything else has none.
    pub fn fields(&self) -> &[(String, Self)] {
        if let Self::Object(fields) = self {
            fields
        } else {
            &[]
        }
    }

    /// The value under `name`, or `Missing`.
    pub fn field(&self, name: &str) -> Self {
        self.fields()
            .iter()
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.clone())
            .unwrap_or_default()
    }

    /// Whether the two are one array or object, as by `===`.
    pub fn is_same_object(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Array(left), Self::Array(right)) => Rc::ptr_eq(left, right),
            (Self::Object(left), Self::Object(right)) => Rc::ptr_eq(left, right),
            _ => false,
        }
    }

    /// The tag and payload that the renderer is told.
    pub fn describe(&self) -> Description {
        let (tag, payload) = match self {
            Self::Missing => (Tag::Missing, 0),
            Self::Null => (Tag::Null, 0),
            Self::Bool(truth) => (Tag::Bool, i32::from(*truth)),
            Self::Number(number) if f64::from(*number as i16) == *number => {
                (Tag::Integer, *number as i32)
            }
            Self::Number(_) => (Tag::Number, 0),
            Self::Text(units) => (Tag::Text, units.len() as i32),
            Self::Array(items) => (Tag::Array, items.len() as i32),
            Self::Object(_) => (Tag::Mapping, 0),
        };
        Description::new(tag, payload)
    }
}

impl From<&Value> for Data {
    fn from(json: &Value) -> Self {
        match json {
            Value::Null => Self::Null,
            Value::Bool(truth) => Self::Bool(*truth),
            Value::Number(number) => number.as_f64().map_or(Self::Null, Self::Number),
            Value::String(text) => Self::text(text),
            Value::Array(items) => Self::Array(items.iter().map(Self::from).collect()),
            Value::Object(fields) => Self::Object(
                fields
                    .iter()
                    .map(|(name, value)| (name.clone(), value.into()))
                    .collect(),
            ),
        }
    }
}

impl From<&Data> for Value {
    fn from(data: &Data) -> Self {
        match *data {
            Data::Missing | Data::Null => Self::Null,
            Data::Bool(truth) => truth.into(),
            // To serde_json, `1` is not `1.0`.
            Data::Number(number) if number as i64 as f64 == number => (number as i64).into(),
            Data::Number(number) => number.into(),
            Data::Text(_) => data.to_text().into(),
            Data::Array(ref items) => items.iter().map(Self::from).collect(),
            Data::Object(ref fields) => fields
                .iter()
                .map(|(name, value)| (name, Self::from(value)))
                .collect(),
        }
    }
}
