//! A list or a mapping from front matter. It outlives a render, and so cannot be changed.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr};

use super::Fields;

/// A plain `Vec` or `IndexMap` would link MiniJinja's iterators and a second hasher.
#[derive(Debug)]
pub enum Constant {
    /// A sequence.
    List(Vec<Value>),
    /// A mapping, each of whose values is [`Own`](super::Operand::Own).
    Mapping(Fields),
}

impl Object for Constant {
    super::no_render!();

    fn repr(self: &Arc<Self>) -> ObjectRepr {
        match **self {
            Self::List(_) => ObjectRepr::Seq,
            Self::Mapping(_) => ObjectRepr::Map,
        }
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        match &**self {
            Self::List(items) => items.get(key.as_usize()?).cloned(),
            Self::Mapping(fields) => fields.get(key)?.own().cloned(),
        }
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        match &**self {
            Self::List(items) => Enumerator::Seq(items.len()),
            Self::Mapping(fields) => Enumerator::Values(fields.keys()),
        }
    }

    fn enumerator_len(self: &Arc<Self>) -> Option<usize> {
        Some(match &**self {
            Self::List(items) => items.len(),
            Self::Mapping(fields) => fields.len(),
        })
    }
}
