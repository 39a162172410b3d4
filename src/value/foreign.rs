//! Objects that stay with the host, and are read as a template uses them.

use std::cmp::Ordering;
use std::fmt;
use std::sync::{Arc, OnceLock};

use minijinja::Value;
use minijinja::value::{DynObject, Enumerator, Object, ObjectRepr};

use super::number;
use crate::boundary::{Boundary, boundary};
use crate::error::Result;
use crate::host::{Handle, Question, Slot};

#[derive(Debug)]
pub struct Foreign {
    pub handle: Handle,
    pub shape: Shape,
    /// The array of its items or keys, and that array's length.
    listed: OnceLock<(Handle, u32)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    List,
    Mapping,
    Instance,
    Function,
}

/// The value that the host has described.
pub fn from_slot(boundary: &Boundary, slot: Slot) -> Result<Value> {
    let foreign = |handle, shape, listed| Value::from_object(Foreign { handle, shape, listed });
    Ok(match slot {
        Slot::Null => Value::from(()),
        Slot::Bool(truth) => Value::from(truth),
        Slot::Number(number) => number::from_javascript(number),
        Slot::Text(text) => boundary.text(text)?,
        Slot::Date(iso) => boundary.date(iso),
        Slot::BigInt(digits) => number::from_digits(boundary.text(digits)?),
        Slot::Array { handle, length } => foreign(handle, Shape::List, OnceLock::from((handle, length))),
        Slot::Iterable(handle) => foreign(handle, Shape::List, OnceLock::new()),
        Slot::Mapping(handle) => foreign(handle, Shape::Mapping, OnceLock::new()),
        Slot::Instance(handle) => foreign(handle, Shape::Instance, OnceLock::new()),
        Slot::Function(handle) => foreign(handle, Shape::Function, OnceLock::new()),
        _ => Value::UNDEFINED,
    })
}

pub fn is_host_function(value: &Value) -> bool {
    Foreign::of(value).is_some_and(|foreign| foreign.shape == Shape::Function)
}

impl Foreign {
    #[inline]
    pub fn of(value: &Value) -> Option<&Self> {
        value.downcast_object_ref()
    }

    /// The array of a list's items, or of anything else's keys.
    pub fn listed(&self, boundary: &Boundary) -> Result<(Handle, u32)> {
        if let Some(&listed) = self.listed.get() {
            return Ok(listed);
        }
        let question = if self.shape == Shape::List { Question::Items } else { Question::Keys };
        let listed = boundary.ask_array(self.handle, question)?;
        Ok(*self.listed.get_or_init(|| listed))
    }

    pub fn get(&self, boundary: &Boundary, key: &Value) -> Result<Value> {
        let slot = match key.as_i64().filter(|_| self.shape == Shape::List) {
            Some(index) => {
                let (array, length) = self.listed(boundary)?;
                match u32::try_from(if index < 0 { index + i64::from(length) } else { index }) {
                    Ok(index) if index < length => boundary.item(array, index)?,
                    _ => Slot::Missing,
                }
            }
            None => boundary.entry(self.handle, boundary.store(key)?)?,
        };
        from_slot(boundary, slot)
    }

    pub fn pairs(&self, boundary: &Boundary) -> Result<Vec<(Value, Value)>> {
        let (keys, length) = self.listed(boundary)?;
        let pair = |index| {
            let (row, slot) = boundary.key(keys, index)?;
            let key = from_slot(boundary, slot)?;
            // The row of one of these holds its text, which is not the key.
            let row =
                if matches!(slot, Slot::Date(_) | Slot::BigInt(_)) { boundary.store(&key)? } else { row };
            Ok((key, from_slot(boundary, boundary.entry(self.handle, row)?)?))
        };
        (0..length).map(pair).collect()
    }

    pub fn truth(&self, boundary: &Boundary) -> Result<bool> {
        Ok(match self.shape {
            Shape::List => self.listed(boundary)?.1 > 0,
            Shape::Mapping => boundary.ask(self.handle, Question::HasKeys)? == Slot::Bool(true),
            Shape::Instance | Shape::Function => true,
        })
    }

    /// The answer to a question that only some objects have an answer to.
    pub fn own(&self, question: Question) -> Result<Option<Value>> {
        boundary(|boundary| match boundary.ask(self.handle, question)? {
            Slot::Missing => Ok(None),
            slot => from_slot(boundary, slot).map(Some),
        })
    }

    /// Instances can hide their state, so comparing their fields would call different ones equal.
    fn compare_instances(&self, other: &Self) -> Result<Ordering> {
        Ok(match (self.own(Question::OwnText)?, other.own(Question::OwnText)?) {
            (Some(left), Some(right)) => left.cmp(&right),
            _ => self.handle.cmp(&other.handle),
        })
    }
}

/// Runs a read that MiniJinja gives no way to fail.
fn attempt<T>(read: impl FnOnce(&Boundary) -> Result<T>) -> Option<T> {
    boundary(|boundary| boundary.defer(read(boundary)))
}

impl Object for Foreign {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        match self.shape {
            Shape::List => ObjectRepr::Seq,
            Shape::Mapping | Shape::Instance => ObjectRepr::Map,
            Shape::Function => ObjectRepr::Plain,
        }
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        attempt(|boundary| self.get(boundary, key)).filter(|value| !value.is_undefined())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        if self.shape == Shape::Function {
            return Enumerator::NonEnumerable;
        }
        match attempt(|boundary| self.listed(boundary)) {
            Some((array, length)) => Enumerator::Iter(Box::new(Items { array, next: 0, length })),
            None => Enumerator::Empty,
        }
    }

    fn enumerator_len(self: &Arc<Self>) -> Option<usize> {
        if self.shape == Shape::Function {
            return None;
        }
        attempt(|boundary| self.listed(boundary)).map(|(_, length)| length as usize)
    }

    fn is_true(self: &Arc<Self>) -> bool {
        attempt(|boundary| self.truth(boundary)).unwrap_or(false)
    }

    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<Ordering> {
        let other = other.downcast_ref::<Self>()?;
        if boundary(|boundary| boundary.host.same(self.handle, other.handle)) {
            return Some(Ordering::Equal);
        }
        let by_content = |foreign: &Self| matches!(foreign.shape, Shape::List | Shape::Mapping);
        if by_content(self) && by_content(other) { None } else { attempt(|_| self.compare_instances(other)) }
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::print::render(&Value::from_dyn_object(self.clone()), f)
    }
}

struct Items {
    array: Handle,
    next: u32,
    length: u32,
}

impl Iterator for Items {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        self.nth(0)
    }

    /// Slices skip with this, and must not read what they skip.
    fn nth(&mut self, skipped: usize) -> Option<Value> {
        let index = self.next.checked_add(skipped.try_into().ok()?).filter(|&index| index < self.length)?;
        self.next = index + 1;
        attempt(|boundary| from_slot(boundary, boundary.item(self.array, index)?))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = (self.length - self.next) as usize;
        (left, Some(left))
    }
}
