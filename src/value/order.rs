//! Which of two values comes first, and the copies that values are sorted and hashed by.

use std::cmp::Ordering;

use minijinja::Value;
use minijinja::value::ValueKind;

use super::equality::{charged, descend, equal, family};
use super::instance::Meaning;
use super::instant::Instant;
use super::tuple::Tuple;
use super::{Operand, is_tuple, loaded, numeral};
use crate::collect::TryVec;
use crate::context::budget::charge;
use crate::context::dialect;
use crate::error::{Result, bail};
use crate::host::HostQuery;

/// Makes loaded copies that can be hashed and ordered on their own.
#[derive(Default)]
struct Copier {
    /// Whether the copies are for ordering, so that an instance must stand for a scalar.
    orders: bool,
    /// Whether ISO strings are taken for instants, as they are beside one.
    reads_dates: bool,
    /// Whether numerals are taken for numbers, so that "9" comes before "10".
    reads_numerals: bool,
    has_seen_instant: bool,
    has_seen_string: bool,
}

impl Copier {
    fn copy(&mut self, operand: &Operand, depth: usize) -> Result<Value> {
        match operand.meaning()? {
            Some(Meaning::Instant(instant)) => return Ok(self.instant(instant)),
            Some(meaning) => return Ok(meaning.into_value()),
            None => {}
        }
        let (sort, parts) = match family(operand) {
            ValueKind::Seq if operand.is_tuple() => ("tuple", operand.items()?),
            ValueKind::Seq => ("list", operand.items()?),
            ValueKind::Map if !operand.is_instance() => {
                let mut pairs = operand.pairs()?;
                for (key, _) in &mut pairs {
                    *key = Operand::Own(super::text(&key.to_value()?)?.into());
                }
                let mut parts = Vec::with_capacity(2 * pairs.len());
                for (key, value) in sort_by_name(pairs)? {
                    parts.push(key);
                    parts.push(value);
                }
                ("mapping", parts)
            }
            // Ordering an instance by its text would put 10 before 9.
            ValueKind::Map if self.orders && depth < 2 => {
                bail!("a class instance has no order"; "compare one of its fields")
            }
            _ if operand.handle().is_some() => match operand.own_text()? {
                Some(text) => ("instance", vec![text.into()]),
                None => ("identity", vec![operand.ask(HostQuery::Identity)?]),
            },
            _ => return self.scalar(charged(operand)?, depth),
        };
        let depth = descend(depth)?;
        let mut copy = vec![Value::from(sort)];
        for part in parts {
            copy.push(self.copy(&part, depth)?);
        }
        Ok(Value::from_object(Tuple(copy)))
    }

    /// ISO text is out of order before year 0 and after 9999, so an ordered copy has digits of one
    /// width.
    fn instant(&mut self, instant: Instant) -> Value {
        const SEVENTEEN_DIGITS: i64 = 2 * 10_i64.pow(16);
        self.has_seen_instant = true;
        match self.orders {
            true => (instant.0 + SEVENTEEN_DIGITS).to_string().into(),
            false => instant.to_iso().into(),
        }
    }

    fn scalar(&mut self, value: Value, depth: usize) -> Result<Value> {
        charge(1)?;
        self.has_seen_string |= value.kind() == ValueKind::String;
        let date_text = value.as_str().filter(|_| self.reads_dates);
        match date_text.map(Instant::parse) {
            Some(Some(instant)) => Ok(self.instant(instant)),
            Some(None) if depth == 0 => {
                bail!(
                    "a date can be compared only with ISO text";
                    "write it like \"2024-03-01T09:30:00Z\""
                )
            }
            _ if self.reads_numerals => Ok(as_number(&value).unwrap_or(value)),
            _ => Ok(value),
        }
    }
}

impl Operand {
    /// A loaded copy that can be hashed. Equal values have equal copies.
    pub fn fingerprint(&self) -> Result<Value> {
        Copier::default().copy(self, 0)
    }

    /// Whether it is neither less nor greater than anything: NaN, or null outside `jinja2` mode.
    pub fn is_unordered(&self) -> bool {
        self.is_nan() || (self.is_null() && !dialect().is_jinja2())
    }
}

/// A numeral's number. An empty string is a number that was left out, and so is null.
fn as_number(value: &Value) -> Option<Value> {
    match value.as_str()? {
        "" => Some(().into()),
        text => numeral::parse(text),
    }
}

/// Whether the numerals in `keys` are ordered as numbers. They are where no key is any other text,
/// unless the template wrote them all as strings.
fn reads_numerals(keys: &[&Operand]) -> Result<bool> {
    if dialect().is_jinja2() || keys.iter().all(|key| key.is_literal_text()) {
        return Ok(false);
    }
    for key in keys.iter().filter(|key| !key.is_null() && !key.is_list()) {
        if key.kind() != ValueKind::String || as_number(&key.to_value()?).is_none() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Copies of `keys` whose order is theirs, with null first.
fn in_comparable_form(keys: &[&Operand], reads_numerals: bool) -> Result<Vec<Value>> {
    let mut copier = Copier {
        orders: keys.len() > 1,
        reads_numerals,
        ..Copier::default()
    };
    let copy_all = |copier: &mut Copier| keys.iter().map(|key| copier.copy(key, 0)).try_vec();
    let mut copies = copy_all(&mut copier)?;
    if copier.has_seen_instant && copier.has_seen_string {
        copier.reads_dates = true;
        copies = copy_all(&mut copier)?;
    }
    // The copy of a collection is always a tuple, so its type is taken from the key itself.
    let sort_of = |(key, copy): (&&Operand, &Value)| {
        if is_tuple(copy) {
            (*key).clone()
        } else {
            Operand::from(copy)
        }
    };
    let sorts = || keys.iter().zip(&copies).map(sort_of);
    if keys.len() > 1
        && let Some(first) = sorts().find(|key| !key.is_null())
    {
        for key in sorts() {
            if let Err(error) = check_order(&first, &key)
                && !equal(&first, &key)?
            {
                return Err(error);
            }
        }
    }
    Ok(copies)
}

/// Refuses two values of different types, which would be ordered by type, so that `"5" > 10`.
/// Only null is let through, since an optional input is null when it is omitted.
fn check_order(left: &Operand, right: &Operand) -> Result<()> {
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

/// Which of two values comes first, if either does.
pub fn compare(left: &Operand, right: &Operand) -> Result<Option<Ordering>> {
    if (left.is_null() || right.is_null()) && !dialect().is_jinja2() {
        return Ok(None);
    }
    let copies = in_comparable_form(&[left, right], reads_numerals(&[left, right])?)?;
    let (left, right) = (Operand::from(&copies[0]), Operand::from(&copies[1]));
    check_order(&left, &right)?;
    Ok((!left.is_nan() && !right.is_nan()).then(|| loaded::order(&copies[0], &copies[1])))
}

type Pairs = Vec<(Operand, Operand)>;

/// A stable sort of `(key, value)` pairs.
pub fn sort_by_key(pairs: Pairs, reverse: bool) -> Result<Pairs> {
    sort(pairs, reverse, reads_numerals)
}

/// A mapping's pairs in the order of their keys, which as names are text even if they are numerals.
pub fn sort_by_name(pairs: Pairs) -> Result<Pairs> {
    sort(pairs, false, |_| Ok(false))
}

fn sort(
    mut pairs: Pairs,
    reverse: bool,
    reads_numerals: fn(&[&Operand]) -> Result<bool>,
) -> Result<Pairs> {
    charge(pairs.len() * (pairs.len() + 1).ilog2() as usize / 2)?;
    let keys: Vec<_> = pairs.iter().map(|(key, _)| key).collect();
    let copies = in_comparable_form(&keys, reads_numerals(&keys)?)?;
    let mut order: Vec<usize> = (0..pairs.len()).collect();
    order.sort_unstable_by(|&left, &right| {
        let by_key = loaded::order(&copies[left], &copies[right]);
        if reverse { by_key.reverse() } else { by_key }.then(left.cmp(&right))
    });
    let take = |index: usize| std::mem::take(&mut pairs[index]);
    Ok(order.into_iter().map(take).collect())
}
