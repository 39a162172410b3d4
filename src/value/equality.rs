//! Whether two values are equal.
//!
//! The walk of a collection counts steps, and has a depth limit.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::instance::Meaning;
use super::instant::Instant;
use super::loaded::{alike, family_of, is_same_object};
use super::{Dict, HugeInteger, Iterable, Operand, Role, dict};
use crate::context::budget::charge;
use crate::context::{self, dialect};
use crate::error::{Limit, Result, bail};
use crate::host::{HostQuery, HostValue};
use crate::limits::{BYTES_PER_STEP, VALUE_DEPTH};

/// A search compares this many scalars of our own list in the time of one step.
const ITEMS_PER_STEP: usize = 3;

/// `left == right`. Lists and mappings compare by content, and an instance as what it stands for.
pub fn equal(left: &Operand, right: &Operand) -> Result<bool> {
    equal_at(left, right, 0)
}

/// Whether the two are the very same value.
pub fn same(left: &Operand, right: &Operand) -> Result<bool> {
    Ok(match (left, right, left.handle().zip(right.handle())) {
        (_, _, Some((left, right))) => {
            context::with(|context| context.table.host.same(left, right))
        }
        (Operand::Internal(left), Operand::Internal(right), _) => left == right,
        _ if left.kind() != right.kind() => false,
        _ => match (&charged(left)?, &charged(right)?) {
            (left, right) if left.as_object().is_some() => is_same_object(left, right),
            (left, right) => left.is_integer() == right.is_integer() && alike(left, right),
        },
    })
}

pub(super) fn charged(scalar: &Operand) -> Result<Value> {
    charge(scalar.own().and_then(Value::as_str).map_or(0, str::len) / BYTES_PER_STEP)?;
    scalar.to_value()
}

pub(super) fn family(operand: &Operand) -> ValueKind {
    family_of(operand.kind())
}

pub(super) fn descend(depth: usize) -> Result<usize> {
    charge(2)?;
    if depth < VALUE_DEPTH {
        Ok(depth + 1)
    } else {
        Err(Limit::Nesting.exceeded())
    }
}

fn equal_at(left: &Operand, right: &Operand, depth: usize) -> Result<bool> {
    if let (&Operand::Host(left), &Operand::Host(right)) = (left, right) {
        use HostValue::{Bool, Integer, Text};
        match (left, right) {
            (Text(left), Text(right)) => {
                return context::with(|context| context.equals(left, right));
            }
            (Integer(left), Integer(right)) => return Ok(left == right),
            (Bool(left), Bool(right)) => return Ok(left == right),
            _ => {}
        }
    }
    if left.is_instance() || left.is_date() {
        return equal_in_meaning(left, right);
    }
    if right.is_instance() || right.is_date() {
        return equal_in_meaning(right, left);
    }
    // Only loading a BigInt shows whether MiniJinja can hold it as a number.
    for (side, other) in [(left, right), (right, left)] {
        if let Operand::Host(HostValue::BigInt(_)) = side {
            return equal_at(&Operand::Own(side.to_value()?), other, depth);
        }
    }
    match family(left) {
        kind if kind != family(right) => Ok(false),
        ValueKind::Seq | ValueKind::Map | ValueKind::Plain if same(left, right)? => Ok(true),
        ValueKind::Seq => equal_lists(left, right, descend(depth)?),
        ValueKind::Map => equal_mappings(left, right, descend(depth)?),
        ValueKind::Plain => {
            Ok(huge_digits(left).is_some() && huge_digits(left) == huge_digits(right))
        }
        _ if differ_in_size(left, right) || differ_in_size(right, left) => Ok(false),
        _ => Ok(!left.is_nan() && alike(&charged(left)?, &charged(right)?)),
    }
}

/// `special` is an instance or a Date. Instances can hide their state, so their fields are never compared.
fn equal_in_meaning(special: &Operand, other: &Operand) -> Result<bool> {
    if !other.is_instance() && !matches!(other.kind(), ValueKind::String | ValueKind::Number) {
        return Ok(false);
    }
    if other.is_instance() && same(special, other)? {
        return Ok(true);
    }
    let value = charged(other)?;
    Ok(
        match (special.meaning()?, other.meaning()?, value.as_str()) {
            (Some(ours), Some(theirs), _) => alike(&ours.into_value(), &theirs.into_value()),
            (Some(Meaning::Instant(instant)), _, Some(text)) => {
                Instant::parse(text) == Some(instant)
            }
            (Some(Meaning::Number(number)), _, Some(text)) => {
                super::number::parse(text).is_some_and(|parsed| alike(&parsed, &number))
            }
            (Some(ours), None, _) => !other.is_instance() && alike(&ours.into_value(), &value),
            // A year beyond 9999.
            (None, ..) if special.is_date() => alike(&charged(special)?, &value),
            (None, ..) if other.is_instance() => special.own_text()?.is_some_and(
                |text| matches!(other.own_text(), Ok(Some(other)) if alike(&text, &other)),
            ),
            (None, _, Some(_))
                if special.ask(HostQuery::OwnJson)?.is_missing()
                    && let Some(text) = special.own_text()? =>
            {
                alike(&text, &value)
            }
            (None, ..) if dialect().is_jinja2() => false,
            (None, ..) => {
                bail!("the class instance does not stand for {}", other.describe(); "compare one of its fields, or add `| string`")
            }
        },
    )
}

fn huge_digits(operand: &Operand) -> Option<&str> {
    HugeInteger::digits(operand.own()?)
}

/// Whether a text of the host's cannot equal a string of ours, as a code unit takes one to three bytes.
fn differ_in_size(text: &Operand, string: &Operand) -> bool {
    let (Operand::Host(HostValue::Text(text)), Some(string)) =
        (text, string.own().and_then(Value::as_str))
    else {
        return false;
    };
    !(text.units() as usize..=3 * text.units() as usize).contains(&string.len())
}

fn equal_lists(left: &Operand, right: &Operand, depth: usize) -> Result<bool> {
    let is_comparable = match (left.downcast(), right.downcast()) {
        _ if !dialect().is_jinja2() => true,
        (None, None) | (Some(Iterable::Range(_)), Some(Iterable::Range(_))) => true,
        (Some(Iterable::View(..)), Some(Iterable::View(..))) => {
            bail!("two views of mappings cannot be compared"; "add `| sort` to each")
        }
        _ => false,
    };
    if !is_comparable || left.is_tuple() != right.is_tuple() {
        return Ok(false);
    }
    let (mut left, mut right) = (left.cursor()?, right.cursor()?);
    if left.remaining() != right.remaining() {
        return Ok(false);
    }
    context::with(|context| {
        while let (Some(left), Some(right)) =
            (left.next(&context.table)?, right.next(&context.table)?)
        {
            charge(2)?;
            if !equal_at(&left, &right, depth)? {
                return Ok(false);
            }
        }
        Ok(true)
    })
}

fn equal_mappings(left: &Operand, right: &Operand, depth: usize) -> Result<bool> {
    let has_only_identity =
        |mapping: &Operand| mapping.role() != Role::Data && dialect().is_jinja2();
    if has_only_identity(left) || has_only_identity(right) || left.length()? != right.length()? {
        return Ok(false);
    }
    for (key, value) in left.pairs()? {
        if !equal_at(&value, &right.item(&key)?, depth)? {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Operand {
    /// Loads a key for a mapping of ours. All of it will be walked to hash it, so that walk is paid for here.
    pub fn as_key(&self) -> Result<Value> {
        if self.is_instance()
            && let Some(meaning) = self.meaning()?
        {
            return Ok(meaning.into_value());
        }
        let key = charged(self)?;
        if key.as_object().is_some() {
            self.fingerprint()?;
        }
        Ok(key)
    }

    /// Whether a mapping has a key. One of the host's whose value is `undefined` does not count.
    pub fn has_key(&self, key: &Self) -> Result<bool> {
        match self.downcast::<Dict>() {
            Some(dict) => key.as_key().map(|key| dict.read().get(&key).is_some()),
            None => Ok(!self.item(key)?.is_missing()),
        }
    }

    /// Whether a list has an item that equals `wanted`.
    pub fn has_item(&self, wanted: &Self) -> Result<bool> {
        if let Self::Host(HostValue::Iterable(_)) = self {
            return self.index()?.has_key(&wanted.fingerprint()?.into());
        }
        let mut items = self.cursor()?;
        context::with(|context| {
            for index in 0.. {
                let Some(item) = items.next(&context.table)? else {
                    break;
                };
                charge(usize::from(
                    self.handle().is_some() || index % ITEMS_PER_STEP == 0,
                ))?;
                if equal(&item, wanted)? {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    /// The fingerprints of a Set's items, as keys. A Set is read once in a call, so its index is built once too.
    fn index(&self) -> Result<Self> {
        let Self::Host(HostValue::Integer(identity)) = self.ask(HostQuery::Identity)? else {
            bail!("the value cannot be searched")
        };
        if let Some(index) =
            context::with(|context| context.values().borrow().indexes.get(&identity).cloned())
        {
            return Ok(Self::Own(index));
        }
        let mut entries = Vec::new();
        for item in &self.items()? {
            entries.push((item.fingerprint()?.into(), true.into()));
        }
        let index = dict(entries)?;
        let value = index.to_value()?;
        context::with(|context| {
            context
                .values()
                .borrow_mut()
                .indexes
                .insert(identity, value)
        });
        Ok(index)
    }
}
