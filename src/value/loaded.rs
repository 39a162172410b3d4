//! Comparing, hashing and listing values that are loaded, and whose walk has been paid for.
//!
//! These stand in for the `==`, `Ord`, `Hash` and iterators of MiniJinja's `Value`. Any one use of
//! those, or of its `Display`, links its debug printer and its error reports into the wasm.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use minijinja::value::{Enumerator, ValueKind};
use minijinja::{Value, tests};

use super::tuple::Tuple;
use super::{HugeInteger, equal, is_list, is_tuple};
use crate::context::budget::defer;

/// The kinds that can be compared with each other count as one.
pub(super) fn family_of(kind: ValueKind) -> ValueKind {
    match kind {
        ValueKind::Bool => ValueKind::Number,
        ValueKind::Iterable => ValueKind::Seq,
        kind => kind,
    }
}

/// Whether two scalars are equal, or two keys are one.
pub(super) fn alike(left: &Value, right: &Value) -> bool {
    if let Some(text) = left.as_str() {
        return right.as_str() == Some(text);
    }
    match family_of(left.kind()) {
        family if family != family_of(right.kind()) => false,
        ValueKind::Undefined | ValueKind::None => true,
        ValueKind::Number => by_number(left, right).is_eq() && !float(left).is_nan(),
        _ if is_same_object(left, right) => true,
        ValueKind::Seq if is_tuple(left) != is_tuple(right) => false,
        ValueKind::Seq => {
            let (left, right) = (parts(left), parts(right));
            left.len() == right.len() && left.iter().zip(&right).all(|(a, b)| alike(a, b))
        }
        _ => defer(equal(&left.into(), &right.into())) == Some(true),
    }
}

/// Whether both are one object. Ruling out scalars keeps `is_sameas` from linking `==`.
pub(super) fn is_same_object(left: &Value, right: &Value) -> bool {
    left.as_object().is_some() && right.as_object().is_some() && tests::is_sameas(left, right)
}

/// Orders scalars and tuples of them. Those of different families are in the order of the families.
pub(super) fn order(left: &Value, right: &Value) -> Ordering {
    if let (Some(left), Some(right)) = (left.as_str(), right.as_str()) {
        return left.cmp(right);
    }
    match (family_of(left.kind()), family_of(right.kind())) {
        (ValueKind::Number, ValueKind::Number) => by_number(left, right),
        (ours, theirs) if ours != theirs => ours.cmp(&theirs),
        _ => match (left.downcast_object_ref(), right.downcast_object_ref()) {
            (Some(Tuple(left)), Some(Tuple(right))) => {
                let mut orders = left.iter().zip(right).map(|(a, b)| order(a, b));
                let first_difference = orders.find(|order| order.is_ne());
                first_difference.unwrap_or(left.len().cmp(&right.len()))
            }
            _ => HugeInteger::digits(left).cmp(&HugeInteger::digits(right)),
        },
    }
}

/// Exact, even between an integer and the float that it would be rounded to.
fn by_number(left: &Value, right: &Value) -> Ordering {
    const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    let (ours, theirs) = (float(left), float(right));
    if ours != theirs {
        return ours.total_cmp(&theirs);
    }
    if ours.abs() < EXACT_BELOW {
        return Ordering::Equal;
    }
    let size = |number| super::number::magnitude(number).unwrap_or(ours.abs() as u128);
    let by_size = size(left).cmp(&size(right));
    if ours < 0.0 {
        by_size.reverse()
    } else {
        by_size
    }
}

/// The nearest float to a number or a boolean.
fn float(number: &Value) -> f64 {
    if number.is_number() {
        f64::try_from(number.clone()).unwrap_or(f64::NAN)
    } else {
        u8::from(number.is_true()).into()
    }
}

/// Values that are [`alike`] hash alike.
pub(super) fn hash(value: &Value, hasher: &mut impl Hasher) {
    if let Some(text) = value.as_str() {
        text.hash(hasher);
    } else if let Some(object) = value.as_object() {
        for part in &parts(value) {
            hash(part, hasher);
            if !is_list(value) {
                hash(&object.get_value(part).unwrap_or_default(), hasher);
            }
        }
    } else if family_of(value.kind()) == ValueKind::Number {
        let whole = value.as_i64();
        hasher.write_i64(whole.unwrap_or_else(|| float(value).to_bits().cast_signed()));
    }
}

/// A list's items, or a mapping's keys.
pub(super) fn parts(value: &Value) -> Vec<Value> {
    let Some(object) = value.as_object() else {
        return Vec::new();
    };
    match object.enumerate() {
        Enumerator::Values(parts) => parts,
        Enumerator::Seq(length) => {
            let mut items = Vec::with_capacity(length);
            for index in 0..length {
                items.push(object.get_value(&index.into()).unwrap_or_default());
            }
            items
        }
        _ => Vec::new(),
    }
}

/// Goes in each `impl Object`, whose default `render` would link MiniJinja's debug printer.
macro_rules! no_render {
    () => {
        #[cfg(not(feature = "tools"))]
        fn render(self: &std::sync::Arc<Self>, _: &mut std::fmt::Formatter) -> std::fmt::Result {
            Ok(())
        }
    };
}
pub(crate) use no_render;
