//! Values in templates: how they are read, tested and printed.

mod access;
mod collections;
mod foreign;
mod iterable;
mod json;
mod method;
mod number;
mod order;
mod outgoing;
mod print;

pub use access::{attribute, describe, item, items, length, pairs, path, present, truth};
pub use collections::{Dict, List, dict, group, list, tuple};
pub use foreign::{Foreign, Shape, from_slot, is_host_function};
pub use iterable::{Iterable, Sort};
pub use json::Notation;
pub use method::{Method, is_dict_method, method, own_attribute};
pub use number::{HugeInteger, as_float, as_integer, from_integer, from_javascript};
pub use order::{compare, sort_by_key};
pub use outgoing::{Outgoing, outgoing};
pub use print::{is_engine_object, is_macro, printed, text};

use minijinja::Value;
use minijinja::value::ValueKind;

/// Whether a value is a list of any sort. MiniJinja's slices and sums of lists are of its kind `Iterable`.
pub fn is_list(value: &Value) -> bool {
    matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable)
}
