//! A value as the evaluator holds it.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{DynObject, Object, ObjectRepr, ValueKind};

use super::foreign::Foreign;
use super::number;
use crate::context;
use crate::error::Result;
use crate::host::{Handle, HostValue, Text};

/// A value that may not have been loaded from the host yet, and often never has to be.
#[derive(Debug)]
pub enum Operand {
    /// A scalar, or a reference to what the host holds.
    Host(HostValue),
    /// Something that only the evaluator can look into.
    Internal(Internal),
    /// A string, number or collection on this side.
    Own(Value),
}

/// MiniJinja's objects must be `Send + Sync`, so what belongs to a render is an index into it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Internal {
    /// The variable `loop`.
    Loop(usize),
    /// A macro, or the `caller` of one.
    Macro(usize),
    /// A builtin function that is named and not called.
    Function(usize),
}

impl Object for Internal {
    super::no_render!();

    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }
}

impl Operand {
    /// What a name or a field gives that is not there.
    pub const MISSING: Self = Self::Host(HostValue::Missing);
    /// `none`.
    pub const NULL: Self = Self::Host(HostValue::Null);

    /// An integer, which needs no `Value` if it is small.
    pub fn integer(number: i128) -> Self {
        match i32::try_from(number) {
            Ok(small) => Self::Host(HostValue::Integer(small)),
            Err(_) => Self::Own(number::from_integer(number)),
        }
    }

    /// Loads it. A string is copied in, while a list or an object is still read as it is used.
    pub fn to_value(&self) -> Result<Value> {
        let value = match *self {
            Self::Own(ref value) => return Ok(value.clone()),
            Self::Internal(internal) => return Ok(Value::from_object(internal)),
            Self::Host(value) => value,
        };
        let load = |text| context::with(|context| context.load(text));
        Ok(match value {
            HostValue::Missing | HostValue::Refused(_) => Value::UNDEFINED,
            HostValue::Null => Value::from(()),
            HostValue::Bool(truth) => Value::from(truth),
            HostValue::Integer(number) => Value::from(i64::from(number)),
            HostValue::Number(number) => number::from_javascript(number),
            HostValue::Text(text) => load(text)?,
            HostValue::BigInt(digits) => number::from_digits(load(digits)?),
            HostValue::Date(row, units) => {
                context::with(|context| context.load_date(HostValue::date_parts(row, units)))
            }
            _ => Value::from_object(Foreign(value)),
        })
    }

    /// The kind that it has once it is loaded.
    pub fn kind(&self) -> ValueKind {
        match self {
            Self::Own(value) => value.kind(),
            Self::Internal(_) => ValueKind::Plain,
            Self::Host(value) => match value {
                HostValue::Missing | HostValue::Refused(_) => ValueKind::Undefined,
                HostValue::Null => ValueKind::None,
                HostValue::Bool(_) => ValueKind::Bool,
                HostValue::Integer(_) | HostValue::Number(_) | HostValue::BigInt(_) => {
                    ValueKind::Number
                }
                HostValue::Text(_) | HostValue::Date(..) => ValueKind::String,
                HostValue::Array(..) | HostValue::Iterable(_) => ValueKind::Seq,
                HostValue::Mapping(_) | HostValue::Instance(_) => ValueKind::Map,
                HostValue::Function(_) => ValueKind::Plain,
            },
        }
    }

    /// Whether there is no such value.
    #[inline(always)]
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Host(HostValue::Missing))
    }

    /// Whether it is `none`.
    #[inline(always)]
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Host(HostValue::Null))
    }

    /// Whether it is `true` itself.
    pub fn is_true(&self) -> bool {
        matches!(self, Self::Host(HostValue::Bool(true)))
    }

    /// Whether it is NaN.
    pub fn is_nan(&self) -> bool {
        match self {
            Self::Host(HostValue::Number(number)) => number.is_nan(),
            _ => self
                .own()
                .and_then(number::as_float)
                .is_some_and(f64::is_nan),
        }
    }

    /// Whether it is a list of any sort.
    pub fn is_list(&self) -> bool {
        matches!(self.kind(), ValueKind::Seq | ValueKind::Iterable)
    }

    /// Whether it is a tuple.
    pub fn is_tuple(&self) -> bool {
        self.own().is_some_and(super::is_tuple)
    }

    /// Whether it is a string, and not one that `safe` or `escape` has marked.
    #[inline(always)]
    pub fn is_plain_string(&self) -> bool {
        match self {
            Self::Host(value) => matches!(value, HostValue::Text(_) | HostValue::Date(..)),
            Self::Own(value) => value.kind() == ValueKind::String && !value.is_safe(),
            Self::Internal(_) => false,
        }
    }

    /// About how many bytes it has if it is a string, and otherwise 0.
    pub fn text_size(&self) -> usize {
        match self {
            Self::Host(HostValue::Text(text)) => text.units() as usize,
            _ => self.own_str().map_or(0, str::len),
        }
    }

    /// The value, if it is on this side.
    pub fn own(&self) -> Option<&Value> {
        match self {
            Self::Own(value) => Some(value),
            _ => None,
        }
    }

    /// The text, if it is a string on this side.
    pub fn own_str(&self) -> Option<&str> {
        self.own()?.as_str()
    }

    /// The object, if it is a collection or the like on this side.
    pub(super) fn own_object(&self) -> Option<&DynObject> {
        self.own()?.as_object()
    }

    /// The object, if it is one of ours of this type.
    pub fn downcast<T: 'static>(&self) -> Option<&T> {
        self.own()?.downcast_object_ref()
    }

    /// The row of an array, object or function of the host's.
    pub fn handle(&self) -> Option<Handle> {
        use HostValue::{Array, Function, Instance, Iterable, Mapping};
        match *self {
            Self::Host(
                Array(row, _) | Iterable(row) | Mapping(row) | Instance(row) | Function(row),
            ) => Some(row),
            _ => None,
        }
    }

    /// A string as text of the host's, unless it is so short that it is best handled on this side.
    pub fn host_text(&self) -> Result<Option<Text>> {
        const SHORT_BYTES: usize = 256;
        match self {
            Self::Host(HostValue::Text(text)) => Ok(Some(*text)),
            Self::Own(value)
                if !value.is_safe()
                    && value.as_str().is_some_and(|text| text.len() > SHORT_BYTES) =>
            {
                context::with(|context| context.make_from(value)).map(Some)
            }
            _ => Ok(None),
        }
    }
}

/// Written out so that the common case is inlined, although the wasm is built for size.
impl Clone for Operand {
    #[inline(always)]
    fn clone(&self) -> Self {
        match self {
            Self::Host(value) => Self::Host(*value),
            Self::Internal(internal) => Self::Internal(*internal),
            Self::Own(value) => Self::Own(value.clone()),
        }
    }
}

impl Default for Operand {
    fn default() -> Self {
        Self::MISSING
    }
}

/// Unwraps what [`Operand::to_value`] has wrapped.
impl From<Value> for Operand {
    fn from(value: Value) -> Self {
        match value.kind() {
            ValueKind::Undefined => Self::MISSING,
            ValueKind::None => Self::NULL,
            ValueKind::Bool => value.is_true().into(),
            ValueKind::String | ValueKind::Number => Self::Own(value),
            _ => match (value.downcast_object_ref(), value.downcast_object_ref()) {
                (Some(&Foreign(foreign)), _) => Self::Host(foreign),
                (_, Some(&internal)) => Self::Internal(internal),
                _ => Self::Own(value),
            },
        }
    }
}

impl From<&Value> for Operand {
    fn from(value: &Value) -> Self {
        value.clone().into()
    }
}

impl From<bool> for Operand {
    #[inline(always)]
    fn from(truth: bool) -> Self {
        Self::Host(HostValue::Bool(truth))
    }
}

impl From<usize> for Operand {
    fn from(count: usize) -> Self {
        Self::integer(count as i128)
    }
}

impl From<Text> for Operand {
    #[inline(always)]
    fn from(text: Text) -> Self {
        Self::Host(HostValue::Text(text))
    }
}

impl From<&str> for Operand {
    fn from(text: &str) -> Self {
        Self::Own(text.into())
    }
}
