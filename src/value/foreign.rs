//! An array, object or function of the host's, as one of MiniJinja's objects.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr};

use super::Operand;
use crate::context::budget::defer;
use crate::host::HostValue;

/// A value that stays with the host, and is read as it is used. MiniJinja gives a read no way to
/// fail, so failures are deferred.
#[derive(Debug)]
pub(super) struct Foreign(pub HostValue);

/// Whether a value is one of the caller's functions.
pub fn is_host_function(value: &Value) -> bool {
    matches!(
        value.downcast_object_ref(),
        Some(Foreign(HostValue::Function(_)))
    )
}

impl Object for Foreign {
    super::no_render!();

    fn repr(self: &Arc<Self>) -> ObjectRepr {
        match self.0 {
            HostValue::Array(..) | HostValue::Iterable(_) => ObjectRepr::Seq,
            HostValue::Function(_) => ObjectRepr::Plain,
            _ => ObjectRepr::Map,
        }
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let item = Operand::Host(self.0).item(&key.into());
        defer(item.and_then(|item| item.to_value()))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        match self.0 {
            HostValue::Function(_) => Enumerator::NonEnumerable,
            value => {
                Enumerator::Values(defer(Operand::Host(value).loaded_items()).unwrap_or_default())
            }
        }
    }
}
