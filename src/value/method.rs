//! The attributes that Python's own types have. In `jinja2` mode `schema.items` is a method, whatever the keys are.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Object, ObjectRepr, ValueKind};

use super::{Iterable, Operand, Role};
use crate::error::{Result, bail};
use crate::host::HostValue;

const OF_DICT: &str = "clear copy fromkeys get items keys pop popitem setdefault update values";
const OF_LIST: &str = "append clear copy count extend index insert pop remove reverse sort";
const OF_TUPLE: &str = "count index";
const OF_STRING: &str = "capitalize casefold center count encode endswith expandtabs find format format_map index \
    isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join \
    ljust lower lstrip maketrans partition removeprefix removesuffix replace rfind rindex rjust rpartition rsplit \
    rstrip split splitlines startswith strip swapcase title translate upper zfill";
/// These have values that promptree does not work out.
const OF_NUMBER: &str = "as_integer_ratio bit_count bit_length conjugate denominator from_bytes fromhex hex imag \
    is_integer numerator real to_bytes";
const OF_ITERABLE: &str = "close isdisjoint mapping send start step stop throw";

/// A method that is named and not called. It is defined and true, has no fields, and cannot be printed.
#[derive(Debug)]
pub struct Method;

impl Object for Method {
    super::no_render!();

    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

/// Whether Python's `dict` has a method of this name.
pub fn is_dict_method(name: &str) -> bool {
    is_among(OF_DICT, name)
}

impl Operand {
    /// Whether Python would hold this as a `dict`, and not as an object with attributes.
    pub fn is_dict(&self) -> bool {
        self.kind() == ValueKind::Map
            && self.role() == Role::Data
            && !matches!(self, Self::Host(HostValue::Instance(_)))
    }

    /// What the value's type in Python has under this name: a method, or a missing value.
    pub fn python_attribute(&self, name: &str) -> Result<Self> {
        let (methods, unsupported) = match self.kind() {
            ValueKind::String => (OF_STRING, ""),
            ValueKind::Seq => (if self.is_tuple() { OF_TUPLE } else { OF_LIST }, ""),
            ValueKind::Iterable => (
                self.downcast()
                    .and_then(Iterable::range)
                    .map_or("", |_| OF_TUPLE),
                OF_ITERABLE,
            ),
            ValueKind::Number | ValueKind::Bool => ("", OF_NUMBER),
            ValueKind::Map if self.is_dict() => (OF_DICT, ""),
            _ => ("", ""),
        };
        let is_special = matches!(
            name,
            "__class__" | "__doc__" | "__len__" | "__iter__" | "__contains__"
        );
        if is_special || (!name.is_empty() && is_among(unsupported, name)) {
            bail!(
                "Python's own attributes of {} are not supported",
                self.describe()
            );
        }
        let is_method = !name.is_empty() && is_among(methods, name);
        Ok(if is_method {
            Self::Own(Value::from_object(Method))
        } else {
            Self::MISSING
        })
    }
}
