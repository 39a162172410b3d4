//! Which of two values comes first.

use std::cmp::Ordering;

use minijinja::Value;
use minijinja::value::ValueKind;

use super::{Foreign, Shape, describe, is_list};
use crate::boundary::boundary;
use crate::error::{Result, bail};

/// MiniJinja orders values of different types by their type, so that `"5" > 10`. That is never what was meant.
/// Only null is let through, before everything else, since an optional input is null when it is omitted.
pub fn compare(left: &Value, right: &Value) -> Result<Ordering> {
    let family = |value: &Value| match value.kind() {
        ValueKind::Bool => ValueKind::Number,
        _ if is_list(value) => ValueKind::Seq,
        kind => kind,
    };
    // Their text would put a Decimal 10 before 9.
    if [left, right].into_iter().filter_map(Foreign::of).any(|foreign| foreign.shape == Shape::Instance) {
        bail!("a class instance has no order; compare one of its fields");
    }
    let ordered =
        matches!(family(left), ValueKind::Number | ValueKind::String | ValueKind::Seq | ValueKind::Map);
    let has_null =
        || (left.is_none() || right.is_none()) && !boundary(|boundary| boundary.dialect.is_jinja2());
    if (ordered && family(left) == family(right)) || has_null() {
        return Ok(left.cmp(right));
    }
    bail!("cannot compare {} with {}", describe(left), describe(right))
}

/// A stable sort of `(key, value)` pairs.
pub fn sort_by_key(pairs: &mut [(Value, Value)], reverse: bool) -> Result<()> {
    boundary(|boundary| boundary.spend(pairs.len() * (pairs.len() + 1).ilog2() as usize / 2))?;
    let mut keys = pairs.iter().map(|(key, _)| key);
    if let Some(first) =
        pairs.iter().map(|(key, _)| key).find(|key| !key.is_none()).filter(|_| pairs.len() > 1)
    {
        keys.try_for_each(|key| if key == first { Ok(()) } else { compare(first, key).map(drop) })?;
    }
    pairs.sort_by(|(left, _), (right, _)| if reverse { right.cmp(left) } else { left.cmp(right) });
    Ok(())
}
