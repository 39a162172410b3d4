//! Tuples, and the pairs that `groupby` gives. They cannot be changed, and their items are loaded.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr};

use super::collections::depth_around;
use super::{Operand, list};
use crate::collect::TryVec;
use crate::error::Result;

/// A new tuple.
pub fn tuple(items: &[Operand]) -> Result<Operand> {
    depth_around(items)?;
    let items = items.iter().map(Operand::to_value).try_vec()?;
    Ok(Operand::Own(Value::from_object(Tuple(items))))
}

/// Whether a value is a tuple.
pub fn is_tuple(value: &Value) -> bool {
    value.downcast_object_ref::<Tuple>().is_some()
}

impl Operand {
    /// A new tuple of `items` if this is a tuple, and otherwise a new list.
    pub fn list_like(&self, items: Vec<Self>) -> Result<Self> {
        if self.is_tuple() {
            tuple(&items)
        } else {
            list(items)
        }
    }
}

/// A list that cannot be changed.
#[derive(Debug)]
pub(super) struct Tuple(pub Vec<Value>);

impl Object for Tuple {
    super::no_render!();

    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.0.get(key.as_usize()?).cloned()
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.0.len())
    }
}

/// One result of `groupby`: a pair whose halves also have names.
#[derive(Debug)]
pub(super) struct Group([Value; 2]);

/// The items of a list that have the same `grouper`.
pub fn group(grouper: &Operand, members: &Operand) -> Result<Operand> {
    let pair = [grouper.to_value()?, members.to_value()?];
    Ok(Operand::Own(Value::from_object(Group(pair))))
}

impl Object for Group {
    super::no_render!();

    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let named = ["grouper", "list"]
            .iter()
            .position(|&name| key.as_str() == Some(name));
        self.0.get(named.or_else(|| key.as_usize())?).cloned()
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(2)
    }
}
