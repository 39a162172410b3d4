//! Whether two values are equal.
//!
//! The walk of a collection counts steps, and has a depth limit.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::instance::Meaning;
use super::instant::Instant;
use super::loaded::{alike, family_of, is_same_object};
use super::{HugeInteger, Iterable, Operand, Role};
use crate::context::budget::charge;
use crate::context::{self, dialect};
use crate::error::{Limit, Result, bail};
use crate::host::{HostQuery, HostValue};
use crate::limits::{BYTES_PER_STEP, VALUE_DEPTH};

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

/// Loads a scalar, and counts the steps of comparing it.
pub(super) fn charged(scalar: &Operand) -> Result<Value> {
    charge(scalar.own_str().map_or(0, str::len) / BYTES_PER_STEP)?;
    scalar.to_value()
}

pub(super) fn family(operand: &Operand) -> ValueKind {
    family_of(operand.kind())
}

/// The depth inside a collection at `depth`. Going in counts steps, and has a limit.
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
    // A BigInt is loaded first, since one beyond 128 bits is not of the kind `Number` then.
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

/// `special` is an instance or a Date. Fields are not compared, since they may be private.
fn equal_in_meaning(special: &Operand, other: &Operand) -> Result<bool> {
    if !other.is_instance() && !matches!(other.kind(), ValueKind::String | ValueKind::Number) {
        return Ok(false);
    }
    if other.is_instance() && same(special, other)? {
        return Ok(true);
    }
    let value = charged(other)?;
    let is_equal = match (special.meaning()?, other.meaning()?, value.as_str()) {
        (Some(ours), Some(theirs), _) => alike(&ours.into_value(), &theirs.into_value()),
        (Some(Meaning::Instant(instant)), _, Some(text)) => Instant::parse(text) == Some(instant),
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
            bail!(
                "the class instance does not stand for {}", other.describe();
                "compare one of its fields, or add `| string`"
            )
        }
    };
    Ok(is_equal)
}

fn huge_digits(operand: &Operand) -> Option<&str> {
    HugeInteger::digits(operand.own()?)
}

/// Whether the sizes rule out equality: a code unit of `text` takes one to three bytes.
fn differ_in_size(text: &Operand, string: &Operand) -> bool {
    let (Operand::Host(HostValue::Text(text)), Some(string)) = (text, string.own_str()) else {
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
