//! Values on their way to the host: arguments for the caller's functions, and `meta`.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::{Foreign, HugeInteger, as_float, as_integer, from_javascript, is_macro, items, pairs};
use crate::boundary::boundary;
use crate::error::{Result, bail};
use crate::host::Handle;
use crate::limits::{Limit, VALUE_DEPTH};

/// A value in the host's terms.
#[derive(Debug)]
pub enum Outgoing {
    Undefined,
    Null,
    Bool(bool),
    Number(f64),
    /// A number, or a BigInt if it came as one. Only serializing it shows which.
    SafeInteger(Value),
    BigInt(String),
    Text(Value),
    /// Something that came from the host, and goes back as the very same object.
    Returning(Handle),
    Array(Vec<Outgoing>),
    Object(Vec<(String, Outgoing)>),
}

pub fn outgoing(value: &Value) -> Result<Outgoing> {
    convert(value, 0)
}

fn convert(value: &Value, depth: usize) -> Result<Outgoing> {
    if depth > VALUE_DEPTH {
        return Err(Limit::Nesting.exceeded());
    }
    boundary(|boundary| boundary.afford_text(value.as_str().map_or(0, str::len) + 64))?;
    let date = value.as_str().and_then(|text| boundary(|boundary| boundary.date_behind(text)));
    if let Some(handle) = date.or(Foreign::of(value).map(|foreign| foreign.handle)) {
        return Ok(Outgoing::Returning(handle));
    }
    Ok(match (value.kind(), as_float(value)) {
        (ValueKind::Undefined, _) => Outgoing::Undefined,
        (ValueKind::None, _) => Outgoing::Null,
        (ValueKind::Bool, _) => Outgoing::Bool(value.is_true()),
        (ValueKind::String, _) => Outgoing::Text(value.clone()),
        (_, Some(number)) if as_integer(value).is_none() => Outgoing::Number(number),
        (_, Some(number)) if from_javascript(number).is_integer() => Outgoing::SafeInteger(value.clone()),
        (ValueKind::Number, _) => Outgoing::BigInt(value.to_string()),
        (ValueKind::Seq | ValueKind::Iterable, _) => {
            Outgoing::Array(items(value)?.iter().map(|item| convert(item, depth + 1)).collect::<Result<_>>()?)
        }
        (ValueKind::Map, _) if !is_macro(value) => {
            let field = |(key, value): &(Value, Value)| {
                Ok((super::text(key)?.into_owned(), convert(value, depth + 1)?))
            };
            Outgoing::Object(pairs(value)?.iter().map(field).collect::<Result<_>>()?)
        }
        _ if value.downcast_object_ref::<HugeInteger>().is_some() => Outgoing::BigInt(value.to_string()),
        _ => bail!("a macro cannot be passed to JavaScript; pass what it returns"),
    })
}
