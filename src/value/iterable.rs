//! Python's iterables that are not lists. They print, index and count as true in ways of their own.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr};

#[derive(Debug)]
pub struct Iterable {
    pub sort: Sort,
    /// A list, or nothing for a range.
    pub(super) items: Value,
    length: usize,
    /// How many items a generator has given.
    taken: AtomicUsize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sort {
    /// What `map`, `select` and their like return. It is true even if empty, and gives each item once.
    Generator,
    /// What a mapping's `keys()`, `values()` or `items()` returns, by the name of its class.
    View(&'static str),
    Range {
        start: i64,
        stop: i64,
        step: i64,
    },
}

impl Iterable {
    pub fn make(sort: Sort, items: Value, length: usize) -> Value {
        Value::from_object(Self { sort, items, length, taken: 0.into() })
    }

    pub fn sort_of(value: &Value) -> Option<Sort> {
        value.downcast_object_ref::<Self>().map(|iterable| iterable.sort)
    }
}

impl Object for Iterable {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Iterable
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Iter(Box::new(Cursor { of: self.clone(), next: 0 }))
    }

    fn is_true(self: &Arc<Self>) -> bool {
        self.sort == Sort::Generator || self.length > 0
    }
}

struct Cursor {
    of: Arc<Iterable>,
    next: usize,
}

impl Cursor {
    fn index(&self) -> usize {
        self.next.max(self.of.taken.load(Relaxed))
    }
}

impl Iterator for Cursor {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        let index = Some(self.index()).filter(|&index| index < self.of.length)?;
        self.next = index + 1;
        match self.of.sort {
            Sort::Range { start, step, .. } => {
                return Some(start.wrapping_add(step.wrapping_mul(index as i64)).into());
            }
            Sort::Generator => self.of.taken.store(self.next, Relaxed),
            Sort::View(_) => {}
        }
        self.of.items.get_item_by_index(index).ok()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.of.length - self.index();
        (left, Some(left))
    }
}
