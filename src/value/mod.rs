//! Values in templates: how they are read, compared and printed.
//!
//! MiniJinja's [`Value`](minijinja::Value) is the value model. The evaluator holds each value as an
//! [`Operand`], which is either such a value or a reference to one that is still with the host. The
//! free functions here do the same as the operand's methods, for code that works on loaded values.

mod access;
mod collections;
mod constant;
mod cursor;
mod date;
mod equality;
mod fields;
mod foreign;
mod instance;
mod instant;
mod iterable;
mod json;
mod loaded;
mod membership;
mod method;
mod number;
mod numeral;
mod operand;
mod order;
mod outgoing;
mod print;
mod tuple;
#[cfg(target_arch = "wasm32")]
mod width;

pub use access::{attribute, describe, follow, items, pairs};
pub use collections::{Dict, List, Owned, Role, dict, list, namespace, with_role};
pub use constant::Constant;
pub use cursor::Cursor;
pub use equality::{equal, same};
pub use fields::Fields;
pub use foreign::is_host_function;
pub use instant::{Civil, Instant, Timestamp, parse_offset};
pub use iterable::{Iterable, Range, View};
pub use json::Notation;
pub(crate) use loaded::no_render;
pub use method::{Method, is_dict_method};
pub use number::{HugeInteger, as_float, as_integer, from_integer, from_javascript, whole_number};
pub use operand::{Internal, Operand};
pub use order::{compare, sort_by_key, sort_by_name};
pub use outgoing::call_host;
pub use print::{host_json, spelling, text};
pub use tuple::{group, is_tuple, tuple};
#[cfg(target_arch = "wasm32")]
pub use width::is_wide;

use minijinja::Value;
use minijinja::value::ValueKind;

/// Whether a value is a list of any sort.
pub fn is_list(value: &Value) -> bool {
    matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable)
}
