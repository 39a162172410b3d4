//! The one way that a value becomes text, for `{{ }}`, `~`, `join` and every text filter.

use std::borrow::Cow;

use minijinja::Value;
use minijinja::value::ValueKind;

use super::json::Notation;
use super::number::{
    HugeInteger, as_float, as_integer, javascript_number, magnitude, python_float,
};
use super::{Internal, Method, Operand, Role};
use crate::context::budget::{charge, charge_growth};
use crate::context::{self, Context, dialect};
use crate::error::{Result, bail};
use crate::host::{HostValue, StringPlace, Text};

impl Operand {
    /// What printing it gives, as a text of the host's.
    #[inline(always)]
    pub fn to_text(&self, context: &Context) -> Result<Text> {
        match *self {
            Self::Host(HostValue::Text(text)) => Ok(text),
            Self::Host(HostValue::Integer(number @ 0..=Text::LARGEST_NUMBER)) => {
                Ok(Text::digits(number as u32))
            }
            _ => self.make_text(context),
        }
    }

    #[inline(never)]
    fn make_text(&self, context: &Context) -> Result<Text> {
        match self {
            Self::Own(string) if string.kind() == ValueKind::String => context.make_from(string),
            Self::Host(HostValue::Date(row, units)) => Ok(HostValue::date_parts(*row, *units).0),
            Self::Host(HostValue::BigInt(digits)) => Ok(*digits),
            Self::Host(HostValue::Mapping(_)) if let Some(own) = self.own_text()? => {
                context.make_from(&own)
            }
            _ if !context.dialect.is_jinja2()
                && let Some(json) = host_json(self, 0)? =>
            {
                Ok(json)
            }
            _ => context.make(&text(&self.to_value()?)?),
        }
    }
}

/// `JSON.stringify` of an array or a plain object, which is many times quicker than reading it. The
/// host declines if the value holds anything that [`Notation`] writes differently.
pub fn host_json(operand: &Operand, indent: u32) -> Result<Option<Text>> {
    let Operand::Host(HostValue::Array(handle, _) | HostValue::Mapping(handle)) = *operand else {
        return Ok(None);
    };
    let HostValue::Text(json) = context::with(|context| context.table.json(handle, indent))? else {
        return Ok(None);
    };
    let StringPlace::Given(row) = json.string.place() else {
        return Ok(None);
    };
    // Writing JSON costs several times what copying it does.
    let size = json.units() as usize;
    charge_growth(size, size.saturating_mul(6))?;
    Ok(Some(Text::whole(StringPlace::Made(row), json.units())))
}

/// What printing a value gives.
pub fn text(value: &Value) -> Result<Cow<'_, str>> {
    if let Some(text) = value.as_str() {
        return Ok(Cow::Borrowed(text));
    }
    let (operand, python) = (Operand::from(value), dialect().is_jinja2());
    Ok(match value.kind() {
        ValueKind::Undefined => operand.present().map(|_| "")?.into(),
        ValueKind::None if !python => "".into(),
        ValueKind::Bool if !python => if value.is_true() { "true" } else { "false" }.into(),
        ValueKind::Number if !value.is_integer() => {
            let number = as_float(value).unwrap_or(f64::NAN);
            charge(2)?;
            let write = if python {
                python_float
            } else {
                javascript_number
            };
            write(number).into()
        }
        ValueKind::Seq | ValueKind::Iterable | ValueKind::Map => {
            collection(&operand, python)?.into()
        }
        ValueKind::Plain if operand.is_schema() => collection(&operand, python)?.into(),
        ValueKind::Plain if value.downcast_object_ref::<HugeInteger>().is_none() => match operand {
            Operand::Internal(Internal::Loop(_)) => {
                bail!("only the fields of a loop can be printed")
            }
            _ if operand.downcast::<Method>().is_some() => {
                bail!("got a method"; "call it with (), or write [\"name\"] for a key")
            }
            _ => bail!("got a function"; "call it with ()"),
        },
        _ => spelling(value),
    })
}

/// A value as a name, a key or in a message. Unlike [`text`], it has no dialect and cannot fail.
pub fn spelling(value: &Value) -> Cow<'_, str> {
    if let Some(text) = value.as_str().or_else(|| HugeInteger::digits(value)) {
        return text.into();
    }
    if let Some(size) = magnitude(value) {
        return match as_integer(value) {
            Some(integer) => integer.to_string(),
            None => size.to_string(),
        }
        .into();
    }
    match (value.kind(), as_float(value)) {
        (ValueKind::Undefined, _) => "".into(),
        (ValueKind::None, _) => "None".into(),
        (ValueKind::Bool, _) => if value.is_true() { "True" } else { "False" }.into(),
        (_, Some(number)) => {
            let point = if number.fract() == 0.0 { ".0" } else { "" };
            format!("{number}{point}").into()
        }
        _ => {
            let mut text = String::new();
            _ = Notation::python_repr().write(&mut text, value);
            text.into()
        }
    }
}

fn collection(operand: &Operand, python: bool) -> Result<String> {
    let own_text = match (operand, operand.role()) {
        (Operand::Host(HostValue::Instance(_) | HostValue::Mapping(_)), _) => operand.own_text()?,
        (_, Role::Module(printed)) if python => Some(Operand::from(printed).to_value()?),
        _ => None,
    };
    let mut text = String::new();
    match own_text {
        Some(own) => text.push_str(own.as_str().unwrap_or_default()),
        None if python => Notation::python_repr().write(&mut text, &operand.to_value()?)?,
        None => Notation::javascript().write(&mut text, &operand.to_value()?)?,
    }
    Ok(text)
}
