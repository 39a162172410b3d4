//! Values inside the results, such as `meta` and defaults, on their way to JavaScript.

use serde::Serialize;
use serde::ser::{Error, SerializeMap, Serializer};

use crate::host::Outgoing;

impl Serialize for Outgoing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Undefined | Self::Null | Self::Returning(_) => serializer.serialize_unit(),
            Self::Bool(truth) => truth.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::SafeInteger(integer) => integer.as_i64().serialize(serializer),
            // An `i128` is what becomes a BigInt. A longer integer can only be rounded.
            Self::BigInt(digits) => match digits.parse() {
                Ok(integer) => serializer.serialize_i128(integer),
                Err(_) => serializer.serialize_f64(digits.parse().map_err(S::Error::custom)?),
            },
            Self::Text(text) => text.as_str().serialize(serializer),
            Self::Array(items) => items.serialize(serializer),
            Self::Object(fields) => as_object(fields, serializer),
        }
    }
}

/// Writes pairs as an object. Assigning `__proto__` would change its prototype, so that name is
/// left out.
pub fn as_object<S: Serializer>(
    fields: &[(String, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut object = serializer.serialize_map(None)?;
    for (name, value) in fields.iter().filter(|(name, _)| name != "__proto__") {
        object.serialize_entry(name, value)?;
    }
    object.end()
}
