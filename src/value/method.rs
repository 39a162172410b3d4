//! A method that is named and not called. In Python `schema.items` is one, whatever keys the mapping has.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Object, ObjectRepr, ValueKind};

use super::{Dict, Foreign, Shape, attribute};
use crate::error::Result;

/// It is defined and true, has no fields, and cannot be printed.
#[derive(Debug)]
pub struct Method;

impl Object for Method {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }
}

pub fn is_dict_method(name: &str) -> bool {
    ["items", "keys", "values", "get", "pop", "popitem", "update", "setdefault", "copy", "clear"]
        .contains(&name)
}

/// Whether Python would hold this as a `dict`, and not as an object with attributes.
fn is_dict(value: &Value) -> bool {
    value.downcast_object_ref::<Dict>().is_some()
        || Foreign::of(value).is_some_and(|foreign| foreign.shape == Shape::Mapping)
}

/// Python's method of this name, or a missing value. Of a string's, only those that a field might be named after.
pub fn method(value: &Value, name: &str) -> Value {
    let exists = match value.kind() {
        ValueKind::String => {
            ["title", "count", "index", "format", "split", "strip", "lower", "upper", "replace", "startswith"]
                .contains(&name)
        }
        ValueKind::Seq => ["count", "index", "append"].contains(&name),
        _ => is_dict(value) && is_dict_method(name),
    };
    if exists { Value::from_object(Method) } else { Value::UNDEFINED }
}

/// Python's `getattr`, which does not see a mapping's keys.
pub fn own_attribute(value: &Value, name: &str) -> Result<Value> {
    if is_dict(value) { Ok(method(value, name)) } else { attribute(value, name) }
}
