//! Python's iterables that are not lists. They print, index and count as true in ways of their own.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr};

use super::{Dict, List, Operand, list, tuple};
use crate::collect::TryVec;
use crate::context::budget::{charge, defer};
use crate::context::dialect;
use crate::error::{Limit, Result, bail};

/// A range, a view or a generator. Outside `jinja2` mode, lists stand in for the last two.
#[derive(Debug)]
pub enum Iterable {
    /// What `range` returns.
    Range(Range),
    /// Part of a mapping, as that is when the view is read.
    View(View, Operand),
    /// What `map`, `select` and their like return. It is always true, and gives each item once.
    Generator(Generator),
}

/// The integers from `start` up to `stop`.
#[derive(Debug, Clone, Copy)]
pub struct Range {
    pub start: i64,
    pub stop: i64,
    pub step: i64,
    length: u32,
}

/// The methods that give a view of a mapping.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum View {
    Keys,
    Values,
    Items,
}

/// The result of a filter that is lazy in Python. Here its items are worked out at once. That would
/// show only if a source changed before they were taken, which is therefore an error.
#[derive(Debug)]
pub struct Generator {
    items: Value,
    taken: AtomicUsize,
    /// The filter's arguments, and how often they had been changed.
    sources: Vec<Operand>,
    changes: usize,
}

impl Range {
    /// A range, whose `step` must not be zero.
    pub fn make(start: i64, stop: i64, step: i64) -> Result<Operand> {
        let span = (i128::from(stop) - i128::from(start)) * i128::from(step.signum());
        let stride = i128::from(step).abs();
        let length = u32::try_from((span + stride - 1).max(0) / stride)
            .map_err(|_| Limit::Steps.exceeded())?;
        Ok(Iterable::Range(Self {
            start,
            stop,
            step,
            length,
        })
        .into_operand())
    }

    /// The number at `index`, unless that is past the end.
    pub(super) fn get(self, index: u32) -> Option<Operand> {
        let number = self
            .start
            .wrapping_add(self.step.wrapping_mul(index.into()));
        (index < self.length).then(|| Operand::integer(number.into()))
    }
}

impl View {
    /// This view of a mapping.
    pub fn of(self, mapping: &Operand) -> Result<Operand> {
        if dialect().is_jinja2() {
            return Ok(Iterable::View(self, mapping.clone()).into_operand());
        }
        list(self.items_of(mapping)?)
    }

    /// What the view holds now.
    pub fn items_of(self, mapping: &Operand) -> Result<Vec<Operand>> {
        if self == Self::Keys {
            return mapping.items();
        }
        let pairs = mapping.pairs()?.into_iter();
        if self == Self::Values {
            return Ok(pairs.map(|(_, value)| value).collect());
        }
        pairs.map(|(key, value)| tuple(&[key, value])).try_vec()
    }

    /// The name of Python's class.
    pub(super) fn class(self) -> &'static str {
        ["dict_keys", "dict_values", "dict_items"][self as usize]
    }
}

/// How often the lists and mappings behind `sources` have been edited.
fn changes_of(sources: &[Operand]) -> usize {
    let of_one = |source: &Operand| match source.downcast() {
        Some(Iterable::Generator(generator)) => changes_of(&generator.sources),
        Some(Iterable::View(_, mapping)) => changes_of(std::slice::from_ref(mapping)),
        _ => source
            .downcast()
            .map(List::changes)
            .or(source.downcast().map(Dict::changes))
            .unwrap_or(0),
    };
    sources.iter().map(of_one).sum()
}

impl Iterable {
    /// The result of a filter that is a generator in Python. `sources` are the filter's arguments.
    pub fn generator(items: Vec<Operand>, sources: &[Operand]) -> Result<Operand> {
        let items = list(items)?;
        if !dialect().is_jinja2() {
            return Ok(items);
        }
        // An earlier generator is used up by now, so only what that was made from matters.
        let mut watched = Vec::new();
        for source in sources.iter().filter(|source| source.own().is_some()) {
            match source.downcast() {
                Some(Self::Generator(earlier)) => watched.extend_from_slice(&earlier.sources),
                _ => watched.push(source.clone()),
            }
        }
        charge(watched.len())?;
        let generator = Generator {
            items: items.to_value()?,
            taken: 0.into(),
            changes: changes_of(&watched),
            sources: watched,
        };
        Ok(Self::Generator(generator).into_operand())
    }

    fn into_operand(self) -> Operand {
        Operand::Own(Value::from_object(self))
    }

    /// The range, if it is one.
    pub fn range(&self) -> Option<Range> {
        match self {
            Self::Range(range) => Some(*range),
            _ => None,
        }
    }

    /// The value that it keeps alive.
    pub(super) fn contents(&self) -> Operand {
        match self {
            Self::Range(_) => Operand::MISSING,
            Self::View(_, mapping) => mapping.clone(),
            Self::Generator(generator) => Operand::Own(generator.items.clone()),
        }
    }

    /// As in Python, a generator is true even if it is empty.
    pub(super) fn truth(&self) -> Result<bool> {
        Ok(matches!(self, Self::Generator(_)) || self.length()? > 0)
    }

    /// How many items are left to yield.
    pub(super) fn length(&self) -> Result<usize> {
        match self {
            Self::View(_, mapping) => mapping.length(),
            _ => Ok(self.remaining(0)),
        }
    }

    /// A view's items.
    pub(super) fn viewed(&self) -> Result<Option<Vec<Operand>>> {
        match self {
            Self::View(view, mapping) => view.items_of(mapping).map(Some),
            _ => Ok(None),
        }
    }

    /// What a range or a generator has left, for a cursor that has taken `index` items.
    pub(super) fn remaining(&self, index: usize) -> usize {
        match self {
            Self::Range(range) => (range.length as usize).saturating_sub(index),
            Self::Generator(generator) => {
                generator.items.len().unwrap_or(0) - generator.taken.load(Relaxed)
            }
            Self::View(..) => 0,
        }
    }

    /// The next item of a range or a generator, for a cursor that has taken `index` items.
    pub(super) fn take(&self, index: usize) -> Result<Option<Operand>> {
        let Self::Generator(generator) = self else {
            return Ok(self.range().and_then(|range| range.get(index as u32)));
        };
        if changes_of(&generator.sources) != generator.changes {
            bail!(
                "a list or mapping was changed while a filter was still going through it";
                "add `| list` after the filter"
            );
        }
        let taken = generator.taken.load(Relaxed);
        let items = generator.items.downcast_object_ref::<List>();
        let item = items.and_then(|items| items.read().get(taken).cloned());
        let taken = taken + usize::from(item.is_some());
        generator.taken.store(taken, Relaxed);
        Ok(item)
    }
}

impl Object for Iterable {
    super::no_render!();

    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Iterable
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        let items = super::items(&Value::from_dyn_object(self.clone()));
        Enumerator::Values(defer(items).unwrap_or_default())
    }
}
