//! Lists and mappings that a template made itself, and so may change.
//!
//! They hold operands, so a text that is put in one stays with the host.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr};

use super::tuple::Tuple;
use super::{Fields, Iterable, Operand, sort_by_name};
use crate::context;
use crate::context::budget::{charge, defer};
use crate::error::{Limit, Result, bail};
use crate::host::Text;
use crate::limits::VALUE_DEPTH;

/// A list of the template's own.
pub type List = Owned<Vec<Operand>>;
/// A mapping of the template's own, a namespace or a module.
pub type Dict = Owned<Fields>;

/// A collection that can be changed.
#[derive(Debug)]
pub struct Owned<T> {
    role: Role,
    contents: Mutex<T>,
    /// Dropping recurses through nested values, so their depth is bounded as they are built.
    depth: AtomicUsize,
    changes: AtomicUsize,
    will_be_emptied: AtomicBool,
}

/// What a mapping is for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    /// It is an ordinary value.
    Data,
    /// `set` can assign to its fields. Only MiniJinja's machine can change its own namespace.
    Namespace,
    /// It holds what an imported file has set, and the text that the file printed.
    Module(Text),
}

/// A new list.
pub fn list(items: Vec<Operand>) -> Result<Operand> {
    let depth = depth_around(&items)?;
    let list = List::new(Role::Data, items, depth);
    Ok(Operand::Own(Value::from_object(list)))
}

/// A new mapping. Where a key is given twice, the later value wins.
pub fn dict(pairs: Vec<(Operand, Operand)>) -> Result<Operand> {
    with_role(Role::Data, pairs)
}

/// A new namespace.
pub fn namespace(pairs: Vec<(Operand, Operand)>) -> Result<Operand> {
    with_role(Role::Namespace, pairs)
}

/// A new mapping, namespace or module.
pub fn with_role(role: Role, pairs: Vec<(Operand, Operand)>) -> Result<Operand> {
    charge(2 + pairs.len())?;
    let dict = Arc::new(Dict::new(role, Fields::default(), 1));
    for (key, value) in pairs {
        match role {
            Role::Namespace => dict.accept(&value)?,
            _ => dict.deepen(&value)?,
        }
        let key = key.as_key()?;
        dict.read().insert(key, value);
    }
    Ok(Operand::Own(Value::from_dyn_object(dict)))
}

/// The depth of a collection that holds `operands`.
pub(super) fn depth_around(operands: &[Operand]) -> Result<usize> {
    let mut deepest = 0;
    for object in operands.iter().filter_map(Operand::own_object) {
        deepest = deepest.max(if let Some(list) = object.downcast_ref::<List>() {
            list.depth.load(Relaxed)
        } else if let Some(dict) = object.downcast_ref::<Dict>() {
            dict.depth.load(Relaxed)
        } else if let Some(iterable) = object.downcast_ref::<Iterable>() {
            depth_around(&[iterable.contents()])?
        } else if let Some(Tuple(tuple)) = object.downcast_ref() {
            charge(tuple.len())?;
            depth_around(&tuple.iter().map(Operand::from).collect::<Vec<_>>())?
        } else {
            0
        });
    }
    if deepest < VALUE_DEPTH {
        Ok(deepest + 1)
    } else {
        Err(Limit::Nesting.exceeded())
    }
}

impl<T: Default + 'static> Owned<T> {
    fn new(role: Role, contents: T, depth: usize) -> Self {
        Self {
            role,
            contents: Mutex::new(contents),
            depth: depth.into(),
            changes: 0.into(),
            will_be_emptied: false.into(),
        }
    }

    /// The contents. The guard must not be held while anything else could read them.
    pub fn read(&self) -> MutexGuard<'_, T> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The contents, for changing them. What is put in must be [accepted](Self::accept) first.
    pub fn edit(&self) -> MutexGuard<'_, T> {
        self.changes.fetch_add(1, Relaxed);
        self.read()
    }

    /// How often it has been edited.
    pub(super) fn changes(&self) -> usize {
        self.changes.load(Relaxed)
    }

    /// Checks a value that is about to be put in. As that may close a cycle, the collection is
    /// emptied after the call.
    pub fn accept(self: &Arc<Self>, operand: &Operand) -> Result<()> {
        if operand.own_object().is_none() {
            return Ok(());
        }
        if !self.will_be_emptied.swap(true, Relaxed) {
            let this = self.clone();
            let empty = Box::new(move || drop(std::mem::take(&mut *this.read())));
            context::with(|context| context.values().borrow_mut().cleanups.push(empty));
        }
        // Namespaces are emptied one by one, so dropping never recurses through them.
        if self.role == Role::Namespace {
            return Ok(());
        }
        if let Some(other) = operand.downcast::<Self>()
            && std::ptr::eq(&**self, other)
        {
            bail!("a value cannot hold itself");
        }
        self.deepen(operand)
    }

    fn deepen(&self, operand: &Operand) -> Result<()> {
        self.depth
            .fetch_max(depth_around(std::slice::from_ref(operand))?, Relaxed);
        Ok(())
    }
}

impl Dict {
    /// The value under a key, which may be missing.
    pub fn get(&self, key: &Value) -> Operand {
        self.read().get(key).cloned().unwrap_or_default()
    }

    /// In the order that they were added. A namespace's are sorted by name, as MiniJinja's are.
    pub(super) fn pairs(&self) -> Result<Vec<(Operand, Operand)>> {
        let mut pairs = self.read().pairs();
        if self.role == Role::Namespace {
            pairs = sort_by_name(pairs)?;
        }
        Ok(pairs)
    }
}

impl Operand {
    /// What it is for, if it is a mapping. Anything else is data.
    pub fn role(&self) -> Role {
        self.downcast::<Dict>().map_or(Role::Data, |dict| dict.role)
    }

    /// [`Operand::describe`], for a message that tells a namespace or a module from an object.
    pub fn describe_role(&self) -> &'static str {
        match self.role() {
            Role::Data => self.describe(),
            Role::Namespace => "a namespace",
            Role::Module(_) => "a module",
        }
    }
}

impl Object for List {
    super::no_render!();

    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let item = self.read().get(key.as_usize()?)?.clone();
        defer(item.to_value())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.read().len())
    }
}

impl Object for Dict {
    super::no_render!();

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        defer(self.get(key).to_value())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.read().keys())
    }

    fn enumerator_len(self: &Arc<Self>) -> Option<usize> {
        Some(self.read().len())
    }

    fn is_true(self: &Arc<Self>) -> bool {
        self.role != Role::Data || !self.read().is_empty()
    }
}
