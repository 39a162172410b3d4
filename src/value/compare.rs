//! Whether two values are equal, and which comes first.
//!
//! MiniJinja compares the scalars. Collections are walked here, because its walk counts no steps and has no depth limit.

use std::cmp::Ordering;

use minijinja::value::{Tuple, ValueKind};
use minijinja::{Value, tests};

use super::{Dict, Iterable, Operand, Role, dict};
use crate::context::budget::charge;
use crate::context::{self, dialect};
use crate::error::{Limit, Result, bail};
use crate::host::{HostQuery, HostValue};
use crate::limits::{BYTES_PER_STEP, VALUE_DEPTH};

/// A search compares this many scalars of our own list in the time of one step.
const ITEMS_PER_STEP: usize = 3;

/// `left == right`. Lists and mappings compare by content, and instances by identity or by their own `toString`.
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
        _ => left.kind() == right.kind() && tests::is_sameas(&charged(left)?, &charged(right)?),
    })
}

fn charged(scalar: &Operand) -> Result<Value> {
    charge(scalar.own().and_then(Value::as_str).map_or(0, str::len) / BYTES_PER_STEP)?;
    scalar.to_value()
}

/// The kinds that can be compared with each other count as one.
fn family(operand: &Operand) -> ValueKind {
    match operand.kind() {
        ValueKind::Bool => ValueKind::Number,
        ValueKind::Iterable => ValueKind::Seq,
        kind => kind,
    }
}

fn is_instance(operand: &Operand) -> bool {
    matches!(operand, Operand::Host(HostValue::Instance(_)))
}

fn descend(depth: usize) -> Result<usize> {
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
    let [left, right] = [left, right].map(|side| match side {
        // Only loading one shows whether MiniJinja can hold it as a number.
        Operand::Host(HostValue::BigInt(_)) => side.to_value().map(Operand::Own),
        _ => Ok(side.clone()),
    });
    let (left, right) = (&left?, &right?);
    match family(left) {
        kind if kind != family(right) => Ok(false),
        ValueKind::Seq | ValueKind::Map | ValueKind::Plain if same(left, right)? => Ok(true),
        ValueKind::Seq => equal_lists(left, right, descend(depth)?),
        ValueKind::Map => equal_mappings(left, right, descend(depth)?),
        ValueKind::Plain => {
            Ok(huge_digits(left).is_some() && huge_digits(left) == huge_digits(right))
        }
        _ if differ_in_size(left, right) || differ_in_size(right, left) => Ok(false),
        _ => Ok(charged(left)? == charged(right)?),
    }
}

fn huge_digits(operand: &Operand) -> Option<&Value> {
    operand.downcast::<super::HugeInteger>().map(|huge| &huge.0)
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
    // Instances can hide their state, so comparing their fields would call different ones equal.
    if is_instance(left) || is_instance(right) {
        let (left, right) = (
            left.ask(HostQuery::OwnText)?,
            right.ask(HostQuery::OwnText)?,
        );
        return Ok(!left.is_missing() && equal_at(&left, &right, depth)?);
    }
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
    /// A loaded copy that MiniJinja can hash and order on its own. Equal values have equal copies.
    pub fn fingerprint(&self) -> Result<Value> {
        self.fingerprint_at(0)
    }

    fn fingerprint_at(&self, depth: usize) -> Result<Value> {
        let (sort, parts) = match family(self) {
            ValueKind::Seq => (
                if self.is_tuple() { "tuple" } else { "list" },
                self.items()?,
            ),
            ValueKind::Map if !is_instance(self) => {
                let by_text = |(key, value): (Self, Self)| {
                    Ok((Self::Own(super::text(&key.to_value()?)?.into()), value))
                };
                let pairs = sort_by_key(
                    self.pairs()?
                        .into_iter()
                        .map(by_text)
                        .collect::<Result<_>>()?,
                    false,
                )?;
                (
                    "mapping",
                    pairs.into_iter().flat_map(<[_; 2]>::from).collect(),
                )
            }
            _ if self.handle().is_some() => match self.ask(HostQuery::OwnText)? {
                Self::Host(HostValue::Missing) => {
                    ("identity", vec![self.ask(HostQuery::Identity)?])
                }
                text => ("instance", vec![text]),
            },
            _ => return charge(1).and_then(|()| charged(self)),
        };
        let depth = descend(depth)?;
        let mut copy = vec![Value::from(sort)];
        for part in parts {
            copy.push(part.fingerprint_at(depth)?);
        }
        Ok(Tuple::from(copy).into())
    }

    /// Loads a key for a mapping of ours. MiniJinja will walk all of it to hash it, so that walk is paid for here.
    pub fn as_key(&self) -> Result<Value> {
        let key = charged(self)?;
        if key.as_object().is_some() {
            self.fingerprint()?;
        }
        Ok(key)
    }

    /// Whether a mapping has a key. One of the host's whose value is `undefined` does not count.
    pub fn has_key(&self, key: &Self) -> Result<bool> {
        match self.downcast::<Dict>() {
            Some(dict) => key.as_key().map(|key| dict.read().contains_key(&key)),
            None => Ok(!self.item(key)?.is_missing()),
        }
    }

    /// Whether a list has an item that equals `wanted`.
    pub fn has_item(&self, wanted: &Self) -> Result<bool> {
        if let Self::Host(HostValue::Iterable(_)) = self {
            return Ok(!self
                .index()?
                .item(&wanted.fingerprint()?.into())?
                .is_missing());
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
        let entry = |item: &Self| Ok((item.fingerprint()?.into(), true.into()));
        let index = dict(self.items()?.iter().map(entry).collect::<Result<_>>()?)?;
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

/// MiniJinja orders values of different types by their type, so that `"5" > 10`. That is never what was meant.
/// Only null is let through, before everything else, since an optional input is null when it is omitted.
fn check_order(left: &Operand, right: &Operand) -> Result<()> {
    // Their text would put a Decimal 10 before 9.
    if is_instance(left) || is_instance(right) {
        bail!("a class instance has no order"; "compare one of its fields");
    }
    let is_ordered = matches!(
        family(left),
        ValueKind::Number | ValueKind::String | ValueKind::Seq | ValueKind::Map
    );
    let has_null = || (left.is_null() || right.is_null()) && !dialect().is_jinja2();
    if (is_ordered && family(left) == family(right)) || has_null() {
        return Ok(());
    }
    bail!(
        "cannot compare {} with {}",
        left.describe(),
        right.describe()
    )
}

/// Which of two values comes first.
pub fn compare(left: &Operand, right: &Operand) -> Result<Ordering> {
    check_order(left, right)?;
    let (left, right) = (left.fingerprint()?, right.fingerprint()?);
    check_order(&Operand::from(&left), &Operand::from(&right))?;
    Ok(left.cmp(&right))
}

/// A stable sort of `(key, value)` pairs.
pub fn sort_by_key(
    mut pairs: Vec<(Operand, Operand)>,
    reverse: bool,
) -> Result<Vec<(Operand, Operand)>> {
    charge(pairs.len() * (pairs.len() + 1).ilog2() as usize / 2)?;
    let keys = || pairs.iter().map(|(key, _)| key);
    if let Some(first) = keys()
        .find(|key| !key.is_null())
        .filter(|_| pairs.len() > 1)
    {
        for key in keys() {
            if let Err(error) = check_order(first, key)
                && !equal(first, key)?
            {
                return Err(error);
            }
        }
    }
    let fingerprints = keys()
        .map(Operand::fingerprint)
        .collect::<Result<Vec<_>>>()?;
    let mut order: Vec<usize> = (0..pairs.len()).collect();
    order.sort_unstable_by(|&left, &right| {
        let by_key = fingerprints[left].cmp(&fingerprints[right]);
        if reverse { by_key.reverse() } else { by_key }.then(left.cmp(&right))
    });
    Ok(order
        .into_iter()
        .map(|index| std::mem::take(&mut pairs[index]))
        .collect())
}
