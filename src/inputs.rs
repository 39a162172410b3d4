//! Where a name leads when no variable of the template has it.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Object, ObjectRepr};

use crate::boundary::{Boundary, boundary};
use crate::error::Result;
use crate::host::{Handle, Kept, Slot};
use crate::value;

/// What MiniJinja finds under such a name. Reading the input is left to the site that uses it, so that a macro's
/// closure, which looks up every name in its body, reads nothing.
#[derive(Debug)]
pub struct Unbound;

impl Object for Unbound {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }
}

#[inline]
pub fn is_unbound(value: &Value) -> bool {
    value.downcast_object_ref::<Unbound>().is_some()
}

/// The outermost scope of a render: defaults and the arguments of `render()`, and otherwise [`Unbound`].
#[derive(Debug)]
pub struct Scope {
    bound: Vec<(Value, Value)>,
    unbound: Value,
}

impl Scope {
    /// Where a name is bound twice, the first wins.
    pub fn with(bound: Vec<(Value, Value)>) -> Value {
        Value::from_object(Self { bound, unbound: Value::from_object(Unbound) })
    }
}

impl Object for Scope {
    fn get_value_by_str(self: &Arc<Self>, name: &str) -> Option<Value> {
        let bound = self.bound.iter().find(|(key, _)| key.as_str() == Some(name));
        Some(bound.map_or(&self.unbound, |(_, value)| value).clone())
    }
}

/// The input of this name, from the first object that has it.
#[inline(always)]
pub fn read(boundary: &Boundary, name: Kept) -> Result<Slot> {
    for &object in boundary.inputs.get() {
        match boundary.field(object, name)? {
            Slot::Missing => {}
            found => return Ok(found),
        }
    }
    Ok(Slot::Missing)
}

/// Like [`read`], for a name that no template mentions.
pub fn read_named(name: &str) -> Result<Value> {
    boundary(|boundary| {
        let mut found = boundary.inputs.get().iter().map(|&object| boundary.field_named(object, name));
        let slot = found.find(|slot| !matches!(slot, Ok(Slot::Missing))).transpose()?;
        value::from_slot(boundary, slot.unwrap_or(Slot::Missing))
    })
}

/// One of the caller's `filters` or `globals`.
pub fn configured(boundary: &Boundary, option: &str, name: &str) -> Result<Slot> {
    match boundary.field_named(Handle::OPTIONS, option)? {
        Slot::Mapping(object) | Slot::Instance(object) => boundary.field_named(object, name),
        _ => Ok(Slot::Missing),
    }
}
