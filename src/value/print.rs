//! The one way that a value becomes text, for `{{ }}`, `~`, `join` and every text filter.

use std::borrow::Cow;
use std::fmt::{self, Write};

use minijinja::Value;
use minijinja::value::ValueKind;

use super::json::Notation;
use super::number::{HugeInteger, as_float, javascript_number, python_float};
use super::{Foreign, Shape, present};
use crate::boundary::boundary;
use crate::error::{Result, bail};
use crate::host::Question;

pub fn text(value: &Value) -> Result<Cow<'_, str>> {
    if let Some(text) = value.as_str() {
        return Ok(Cow::Borrowed(text));
    }
    let mut text = String::new();
    write(&mut text, value)?;
    Ok(Cow::Owned(text))
}

/// The same text as a value. A short one, such as an integer's, takes no allocation.
pub fn printed(value: &Value) -> Result<Value> {
    match value.as_i64().filter(|_| value.is_integer()) {
        Some(integer) => Ok(itoa::Buffer::new().format(integer).into()),
        None => text(value).map(Value::from),
    }
}

fn write(out: &mut String, value: &Value) -> Result<()> {
    if let Some(text) = value.as_str() {
        out.push_str(text);
        return Ok(());
    }
    let python = boundary(|boundary| boundary.dialect.is_jinja2());
    match value.kind() {
        ValueKind::Undefined => present(value).map(|_| ())?,
        ValueKind::None => out.push_str(if python { "None" } else { "" }),
        ValueKind::Bool if !python => out.push_str(if value.is_true() { "true" } else { "false" }),
        ValueKind::Number if !value.is_integer() => {
            let number = as_float(value).unwrap_or(f64::NAN);
            out.push_str(&if python { python_float(number) } else { javascript_number(number) });
        }
        ValueKind::Seq | ValueKind::Iterable | ValueKind::Map if !is_macro(value) => {
            let instance = Foreign::of(value).filter(|foreign| foreign.shape == Shape::Instance);
            match instance.map(|instance| instance.own(Question::OwnText)).transpose()?.flatten() {
                Some(own) if own.as_str().is_none() => bail!("its `toString` did not return a string"),
                Some(own) => write(out, &own)?,
                None if python => Notation::python_repr().write(out, value)?,
                None => Notation::javascript().write(out, value)?,
            }
        }
        _ if value.downcast_object_ref::<super::Method>().is_some() => {
            bail!("got a method; call it with (), or write [\"name\"] for a key")
        }
        _ if value.as_object().is_some() && value.downcast_object_ref::<HugeInteger>().is_none() => {
            bail!("got a function; call it with ()")
        }
        _ => _ = write!(out, "{value}"),
    }
    Ok(())
}

/// MiniJinja's macros are mappings of a private type.
pub fn is_macro(value: &Value) -> bool {
    value.as_object().is_some_and(|object| object.type_name().ends_with("::Macro"))
}

/// Whether this is a mapping to MiniJinja only: a macro, a loop, a namespace or a module.
pub fn is_engine_object(value: &Value) -> bool {
    let name = value.as_object().map_or("", |object| object.type_name());
    name.starts_with("minijinja::")
        && ["::Macro", "::Loop", "::Namespace", "::Module"].iter().any(|end| name.ends_with(end))
}

/// Prints one of our objects where MiniJinja formats it, as `format` does.
pub(super) fn render(value: &Value, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(&boundary(|boundary| boundary.defer(text(value))).unwrap_or_default())
}
