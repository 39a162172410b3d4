//! Looking into the JSON of schemas and examples, where a part that is not there is no error.

use minijinja::Value;
use minijinja::value::ValueKind;

use crate::value;

/// Whether a value is a JSON object.
pub fn is_mapping(value: &Value) -> bool {
    value.kind() == ValueKind::Map
}

/// A field of an object, if it has that field.
pub fn field(object: &Value, name: &str) -> Option<Value> {
    let field = value::attribute(object, name).ok()?;
    (!field.is_undefined()).then_some(field)
}

/// The keys and values of an object. Any other value has none.
pub fn entries(object: &Value) -> Vec<(Value, Value)> {
    if !is_mapping(object) {
        return Vec::new();
    }
    value::pairs(object).unwrap_or_default()
}
