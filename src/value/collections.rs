//! Lists and mappings that a template made itself, and so may change.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indexmap::IndexMap;
use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr, Tuple};

use crate::error::{Result, bail};
use crate::limits::{Limit, VALUE_DEPTH};

pub type List = Owned<Vec<Value>>;
pub type Dict = Owned<IndexMap<Value, Value>>;

#[derive(Debug)]
pub struct Owned<T> {
    contents: Mutex<T>,
    /// Comparing and dropping recurse through nested values, so their depth is bounded as they are built.
    depth: AtomicUsize,
}

pub fn list(items: Vec<Value>) -> Result<Value> {
    let depth = depth_around(&mut items.iter())?.into();
    Ok(Value::from_object(List { contents: Mutex::new(items), depth }))
}

pub fn dict(pairs: Vec<(Value, Value)>) -> Result<Value> {
    let depth = depth_around(&mut pairs.iter().map(|(_, value)| value))?.into();
    Ok(Value::from_object(Dict { contents: Mutex::new(pairs.into_iter().collect()), depth }))
}

pub fn tuple(items: Vec<Value>) -> Result<Value> {
    depth_around(&mut items.iter())?;
    Ok(Value::from(Tuple::from(items)))
}

/// The depth of a collection that holds `values`.
fn depth_around(values: &mut dyn Iterator<Item = &Value>) -> Result<usize> {
    let mut deepest = 0;
    for object in values.filter_map(Value::as_object) {
        deepest = deepest.max(if let Some(list) = object.downcast_ref::<List>() {
            list.depth.load(Relaxed)
        } else if let Some(dict) = object.downcast_ref::<Dict>() {
            dict.depth.load(Relaxed)
        } else if let Some(iterable) = object.downcast_ref::<super::Iterable>() {
            depth_around(&mut [&iterable.items].into_iter())?
        } else if let Some(tuple) = object.downcast_ref::<Tuple>() {
            crate::boundary::boundary(|boundary| boundary.spend(tuple.len()))?;
            depth_around(&mut tuple.iter())?
        } else {
            0
        });
    }
    if deepest < VALUE_DEPTH { Ok(deepest + 1) } else { Err(Limit::Nesting.exceeded()) }
}

impl<T: 'static> Owned<T> {
    /// The guard must not be held while anything else could read this value.
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Checks a value that is about to be put in.
    pub fn admit(&self, value: &Value) -> Result<()> {
        if value.downcast_object_ref::<Self>().is_some_and(|other| std::ptr::eq(self, other)) {
            bail!("a value cannot hold itself");
        }
        self.depth.fetch_max(depth_around(&mut [value].into_iter())?, Relaxed);
        Ok(())
    }
}

impl Object for List {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.lock().get(key.as_usize()?).cloned()
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.lock().len())
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::print::render(&Value::from_dyn_object(self.clone()), f)
    }
}

impl Object for Dict {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.lock().get(key).cloned()
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.lock().keys().cloned().collect())
    }

    fn enumerator_len(self: &Arc<Self>) -> Option<usize> {
        Some(self.lock().len())
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::print::render(&Value::from_dyn_object(self.clone()), f)
    }
}

/// One result of `groupby`: a pair whose halves also have names.
#[derive(Debug)]
pub(super) struct Group([Value; 2]);

pub fn group(grouper: Value, members: Value) -> Value {
    Value::from_object(Group([grouper, members]))
}

impl Object for Group {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let named = ["grouper", "list"].iter().position(|&name| key.as_str() == Some(name));
        self.0.get(named.or_else(|| key.as_usize())?).cloned()
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(2)
    }
}
