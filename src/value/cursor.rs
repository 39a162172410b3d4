//! Going through a value's items one at a time.

use std::sync::Arc;
use std::vec;

use minijinja::value::ValueKind;

use super::{Iterable, List, Operand, Role, loaded};
use crate::context::budget::charge;
use crate::context::{Table, dialect};
use crate::error::{Result, bail};
use crate::host::{Description, Handle, HostValue};

/// The items of a value that have not been taken yet. Whoever takes them counts the steps.
pub struct Cursor {
    source: Source,
    next: usize,
    end: usize,
}

enum Source {
    Array(Handle),
    /// A list of the template's own, which a loop's body may change between rounds.
    List(Arc<List>),
    /// A range or a generator.
    Iterable(Arc<Iterable>),
    Collected(vec::IntoIter<Operand>),
}

impl Operand {
    /// A cursor over a list's items, a mapping's keys or a string's characters.
    pub fn cursor(&self) -> Result<Cursor> {
        let over = |source, end| {
            Ok(Cursor {
                source,
                next: 0,
                end,
            })
        };
        if let Self::Host(HostValue::Array(array, length)) = *self {
            return over(Source::Array(array), length as usize);
        }
        if let Some((array, length)) = self.listed()? {
            return over(Source::Array(array), length as usize);
        }
        let (value, is_python) = (self.present()?.to_value()?, dialect().is_jinja2());
        if let Some(list) = value.downcast_object::<List>() {
            // In Python, a loop goes on to the items that its body appends.
            let end = if is_python {
                usize::MAX
            } else {
                list.read().len()
            };
            return over(Source::List(list), end);
        }
        let items = match (value.downcast_object::<Iterable>(), self.kind()) {
            (Some(iterable), _) => match iterable.viewed()? {
                Some(items) => items,
                None => return over(Source::Iterable(iterable), usize::MAX),
            },
            (_, ValueKind::Map) if self.role() == Role::Data || !is_python => {
                self.pairs()?.into_iter().map(|(key, _)| key).collect()
            }
            (_, ValueKind::None) if !is_python => Vec::new(),
            (_, ValueKind::Undefined | ValueKind::String | ValueKind::Seq) => {
                charge(value.len().unwrap_or(0) / 2)?;
                match value.as_str() {
                    Some(text) => text.chars().map(|c| Self::Own(c.into())).collect(),
                    None => loaded::parts(&value).iter().map(Self::from).collect(),
                }
            }
            _ => bail!("expected a list, got {}", self.describe_role()),
        };
        over(Source::Collected(items.into_iter()), usize::MAX)
    }
}

impl Cursor {
    /// Takes the next item.
    pub fn next(&mut self, table: &Table) -> Result<Option<Operand>> {
        if let Some(description) = self.describe_next(table) {
            return Ok(Some(Operand::Host(table.receive(description)?)));
        }
        let index = self.next;
        if index >= self.end {
            return Ok(None);
        }
        self.next += 1;
        match &mut self.source {
            Source::List(list) => Ok(list.read().get(index).cloned()),
            Source::Iterable(iterable) => iterable.take(index),
            Source::Collected(items) => Ok(items.next()),
            Source::Array(_) => Ok(None),
        }
    }

    /// Takes the next item of a host's array, and leaves it to be [received](Table::receive).
    #[inline(always)]
    pub fn describe_next(&mut self, table: &Table) -> Option<Description> {
        let Source::Array(array) = self.source else {
            return None;
        };
        if self.next >= self.end {
            return None;
        }
        self.next += 1;
        Some(table.describe_item(array, self.next as u32 - 1))
    }

    /// How many items are left, as things stand.
    pub fn remaining(&self) -> usize {
        match &self.source {
            Source::Array(_) => self.end - self.next,
            Source::List(list) => list.read().len().min(self.end).saturating_sub(self.next),
            Source::Iterable(iterable) => iterable.remaining(self.next),
            Source::Collected(items) => items.len(),
        }
    }
}
