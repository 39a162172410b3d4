//! Reading from values. Unlike MiniJinja's own accessors, these report the host's failures and count steps.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::{Foreign, Iterable, Shape, Sort, is_list};
use crate::boundary::boundary;
use crate::error::{Result, bail};
use crate::limits::BYTES_PER_STEP;

/// What sort of value this is, for messages.
pub fn describe(value: &Value) -> &'static str {
    match value.kind() {
        ValueKind::Undefined => "a missing value",
        ValueKind::None => "null",
        ValueKind::Bool => "a boolean",
        ValueKind::Number => "a number",
        ValueKind::String => "a string",
        ValueKind::Seq | ValueKind::Iterable => "a list",
        ValueKind::Map => "an object",
        _ if value.downcast_object_ref::<super::HugeInteger>().is_some() => "a BigInt beyond 128 bits",
        _ => "a function",
    }
}

/// Refuses a missing value, unless the dialect lets it pass for an empty one.
pub fn present(value: &Value) -> Result<&Value> {
    if value.is_undefined() && !boundary(|boundary| boundary.dialect.is_lenient()) {
        bail!("a value is missing");
    }
    Ok(value)
}

pub fn truth(value: &Value) -> Result<bool> {
    match Foreign::of(value) {
        Some(foreign) if foreign.shape == Shape::Function => bail!("got a function; call it with ()"),
        Some(foreign) => boundary(|boundary| foreign.truth(boundary)),
        None if value.is_undefined() && boundary(|boundary| boundary.dialect.is_strict_about_truth()) => {
            bail!("a value is missing")
        }
        None => Ok(value.is_true() || super::is_engine_object(value)),
    }
}

pub fn length(value: &Value) -> Result<usize> {
    if present(value)?.is_undefined() {
        return Ok(0);
    }
    if let Some(text) = value.as_str() {
        // Its code points have to be counted.
        boundary(|boundary| boundary.spend(text.len() / BYTES_PER_STEP))?;
    }
    match value.len() {
        Some(length) => Ok(length),
        None if is_list(value) => Ok(items(value)?.len()),
        None => bail!("{} has no length", describe(value)),
    }
}

/// `value.name`, which may be missing.
pub fn attribute(value: &Value, name: &str) -> Result<Value> {
    boundary(|boundary| {
        if name == "length" && (is_list(value) || value.as_str().is_some()) && !boundary.dialect.is_jinja2() {
            return length(value).map(Value::from);
        }
        if boundary.dialect.is_jinja2()
            && (value.as_str().is_some()
                || Foreign::of(value).is_some_and(|foreign| foreign.shape == Shape::List))
        {
            return Ok(super::method(value, name));
        }
        match Foreign::of(value) {
            Some(foreign) => super::from_slot(boundary, boundary.field_named(foreign.handle, name)?),
            None => {
                Ok(value.as_object().and_then(|object| object.get_value_by_str(name)).unwrap_or_default())
            }
        }
    })
}

/// `value[key]`, which may be missing.
pub fn item(value: &Value, key: &Value) -> Result<Value> {
    let is_date = |text: &str| {
        Foreign::of(value).is_some() && boundary(|boundary| boundary.date_behind(text).is_some())
    };
    if let Some(name) = key.as_str().filter(|text| !is_date(text)) {
        return attribute(value, name);
    }
    boundary(|boundary| match Foreign::of(value) {
        Some(foreign) => foreign.get(boundary, key),
        None if matches!(Iterable::sort_of(value), Some(Sort::Generator | Sort::View(_))) => {
            Ok(Value::UNDEFINED)
        }
        None => {
            if value.kind() == ValueKind::Iterable {
                boundary.spend(key.as_usize().unwrap_or(usize::MAX).min(value.len().unwrap_or(0)))?;
            }
            Ok(value.get_item(key)?)
        }
    })
}

/// Follows the `attribute` argument of a filter: an index, or names and indexes between dots.
/// Only the last step may be missing.
pub fn path(value: &Value, path: &Value) -> Result<Value> {
    let Some(steps) = path.as_str() else { return item(value, path) };
    let mut found = value.clone();
    for step in steps.split('.') {
        if found.is_undefined() {
            bail!("an item is missing the start of `{steps}`");
        }
        found = match step.parse::<u32>() {
            Ok(index) => item(&found, &index.into())?,
            Err(_) => attribute(&found, step)?,
        };
    }
    Ok(found)
}

/// What a loop over `value` would give: a list's items, a mapping's keys, a string's characters.
pub fn items(value: &Value) -> Result<Vec<Value>> {
    boundary(|boundary| {
        let iterator = match present(value)?.try_iter() {
            Ok(iterator) if !(value.is_none() && boundary.dialect.is_jinja2()) => iterator,
            _ => bail!("expected a list, got {}", describe(value)),
        };
        let expected = iterator.size_hint().0;
        boundary.spend(expected)?;
        let mut items = Vec::with_capacity(expected);
        for item in iterator.checked() {
            boundary.spend(usize::from(items.len() >= expected))?;
            items.push(item?);
        }
        // A failure of the host ends the iterator early, and shows here.
        boundary.spend(0).map(|()| items)
    })
}

pub fn pairs(value: &Value) -> Result<Vec<(Value, Value)>> {
    if present(value)?.is_undefined() {
        return Ok(Vec::new());
    }
    if value.kind() != ValueKind::Map {
        bail!("expected an object, got {}", describe(value));
    }
    boundary(|boundary| match Foreign::of(value) {
        Some(foreign) => foreign.pairs(boundary),
        None => {
            let pairs: Vec<_> =
                value.as_object().and_then(|map| map.try_iter_pairs()).into_iter().flatten().collect();
            boundary.spend(2 * pairs.len()).map(|()| pairs)
        }
    })
}
