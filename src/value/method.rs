//! The attributes of Python's types. In `jinja2` mode `a.items` is a method, whatever `a`'s keys.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Object, ObjectRepr, ValueKind};

use super::{Iterable, Operand, Role};
use crate::error::{Result, bail};
use crate::words;

const OF_DICT: &str = "clear copy fromkeys get items keys pop popitem setdefault update values";
const OF_LIST: &str = "append clear copy count extend index insert pop remove reverse sort";
const OF_TUPLE: &str = "count index";
const OF_STRING: &str = "capitalize casefold center count encode endswith expandtabs find format \
    format_map index isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric \
    isprintable isspace istitle isupper join ljust lower lstrip maketrans partition removeprefix \
    removesuffix replace rfind rindex rjust rpartition rsplit rstrip split splitlines startswith \
    strip swapcase title translate upper zfill";
/// The attributes of numbers and of iterables, which are not supported.
const OF_NUMBER: &str = "as_integer_ratio bit_count bit_length conjugate denominator from_bytes \
    fromhex hex imag is_integer numerator real to_bytes";
const OF_ITERABLE: &str = "close isdisjoint mapping send start step stop throw";

/// A method that is named and not called. It is true, has no fields, and cannot be printed.
#[derive(Debug)]
pub struct Method;

impl Object for Method {
    super::no_render!();

    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }
}

/// Whether Python's `dict` has a method of this name.
pub fn is_dict_method(name: &str) -> bool {
    words::contains(OF_DICT, name)
}

impl Operand {
    /// Whether Python would hold this as a `dict`, and not as an object with attributes.
    pub fn is_dict(&self) -> bool {
        self.kind() == ValueKind::Map && self.role() == Role::Data && !self.is_instance()
    }

    /// What the value's type in Python has under this name: a method, or a missing value.
    pub fn python_attribute(&self, name: &str) -> Result<Self> {
        let (methods, unsupported) = match self.kind() {
            ValueKind::String => (OF_STRING, ""),
            ValueKind::Seq if self.is_tuple() => (OF_TUPLE, ""),
            ValueKind::Seq => (OF_LIST, ""),
            ValueKind::Iterable => match self.downcast() {
                Some(Iterable::Range(_)) => (OF_TUPLE, OF_ITERABLE),
                _ => ("", OF_ITERABLE),
            },
            ValueKind::Number | ValueKind::Bool => ("", OF_NUMBER),
            ValueKind::Map if self.is_dict() => (OF_DICT, ""),
            _ => ("", ""),
        };
        let is_special = matches!(
            name,
            "__class__" | "__doc__" | "__len__" | "__iter__" | "__contains__"
        );
        if is_special || words::contains(unsupported, name) {
            bail!(
                "Python's own attributes of {} are not supported",
                self.describe()
            );
        }
        if words::contains(methods, name) {
            return Ok(Self::Own(Value::from_object(Method)));
        }
        Ok(Self::MISSING)
    }
}
