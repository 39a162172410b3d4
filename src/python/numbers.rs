//! Reading a value as a number, as Python's `float` and `int` do.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::whitespace::is_space;
use crate::error::{Result, bail};
use crate::value;

/// A number's text without the spaces around it and the underscores between its digits.
pub fn digits(text: &str) -> Result<String> {
    let text = text.trim_matches(is_space);
    if !text.is_ascii() && text.chars().all(|c| c.is_numeric() || "+-._".contains(c)) {
        bail!("only the digits 0 to 9 are supported");
    }
    let is_digit = |c: char| c.is_ascii_hexdigit();
    let separates_digits = text
        .match_indices('_')
        .all(|(at, _)| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit));
    Ok(if separates_digits {
        text.replace('_', "")
    } else {
        text.to_owned()
    })
}

/// `float(value)`, unless Python would refuse it.
pub fn to_float(value: &Value) -> Result<Option<f64>> {
    Ok(match value.kind() {
        ValueKind::Undefined => bail!("a value is missing"),
        ValueKind::Plain => bail!("expected a number of up to 128 bits"),
        ValueKind::Bool => Some(u8::from(value.is_true()).into()),
        ValueKind::String => digits(&value::text(value)?)?.parse().ok(),
        ValueKind::Map => value::as_float(&value::Operand::from(value).to_scalar()?),
        _ => value::as_float(value),
    })
}

/// `int(number)`, for a number or a boolean.
pub fn without_fraction(number: &Value) -> Result<i128> {
    match (value::as_integer(number), to_float(number)?) {
        (Some(integer), _) => Ok(integer),
        (_, Some(float)) if number.as_str().is_none() && float.abs() < i128::MAX as f64 => {
            Ok(float as i128)
        }
        _ => bail!(
            "expected a number of up to 128 bits, got {}",
            value::describe(number)
        ),
    }
}
