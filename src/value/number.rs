//! Numbers, as JavaScript and Python hold and print them.

use std::fmt;
use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Object, ObjectRepr};

use crate::error::{Result, bail};

const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

/// JavaScript has one type of number, so a whole one counts as an integer.
pub fn from_javascript(number: f64) -> Value {
    let whole = number as i64;
    if whole as f64 == number && number.abs() <= MAX_SAFE_INTEGER {
        Value::from(whole)
    } else {
        Value::from(number)
    }
}

/// An integer, in as few bits as it fits.
pub fn from_integer(number: i128) -> Value {
    i64::try_from(number).map_or_else(|_| Value::from(number), Value::from)
}

/// A BigInt's value. Even a small one is held in 128 bits, so that it goes back as a BigInt.
pub fn from_digits(digits: Value) -> Value {
    match digits.as_str().unwrap_or_default().parse::<i128>() {
        Ok(number) => Value::from(number),
        Err(_) => Value::from_object(HugeInteger(digits)),
    }
}

/// The number that a decimal numeral writes.
pub fn parse(numeral: &str) -> Option<Value> {
    match numeral.parse() {
        Ok(integer) => Some(from_integer(integer)),
        Err(_) => numeral
            .parse()
            .ok()
            .filter(|float: &f64| float.is_finite())
            .map(from_javascript),
    }
}

/// A BigInt beyond MiniJinja's 128 bits. It prints and tests for equality, and nothing else.
#[derive(Debug)]
pub struct HugeInteger(pub Value);

impl Object for HugeInteger {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.as_str().unwrap_or_default())
    }
}

impl HugeInteger {
    /// The digits of `value`, if it is a `HugeInteger`.
    pub(super) fn digits(value: &Value) -> Option<&str> {
        value.downcast_object_ref::<Self>()?.0.as_str()
    }
}

/// An integer without its sign. A template can write one that is beyond `i128`.
pub(super) fn magnitude(value: &Value) -> Option<u128> {
    match as_integer(value) {
        Some(integer) => Some(integer.unsigned_abs()),
        None if value.is_integer() => u128::try_from(value.clone()).ok(),
        None => None,
    }
}

/// The value, if it is an integer.
pub fn as_integer(value: &Value) -> Option<i128> {
    if !value.is_integer() {
        return None;
    }
    i128::try_from(value.clone()).ok()
}

/// A value that must be a whole number. `name` is what a message calls it.
pub fn whole_number(value: &Value, name: &str) -> Result<i64> {
    match as_float(value) {
        Some(number) if number.fract() == 0.0 => Ok(value.as_i64().unwrap_or(number as i64)),
        Some(_) => bail!("`{name}` must be a whole number, not a fraction"),
        None => bail!(
            "`{name}` must be a whole number, not {}",
            super::describe(value)
        ),
    }
}

/// The value, if it is a number of any sort.
pub fn as_float(value: &Value) -> Option<f64> {
    match as_integer(value) {
        Some(integer) => Some(integer as f64),
        None if value.is_number() => f64::try_from(value.clone()).ok(),
        None => None,
    }
}

/// JavaScript's `String(number)`.
pub fn javascript_number(number: f64) -> String {
    match number.abs() {
        0.0 => "0".to_owned(),
        f64::INFINITY if number > 0.0 => "Infinity".to_owned(),
        f64::INFINITY => "-Infinity".to_owned(),
        size if size >= 1e21 => format!("{number:e}").replace('e', "e+"),
        size if size < 1e-6 => format!("{number:e}"),
        _ => number.to_string(),
    }
}

/// Python's `repr(number)`.
pub fn python_float(number: f64) -> String {
    // Rust's `Debug` changes to exponents at the same sizes as Python, and writes them shorter.
    let text = format!("{number:?}").to_ascii_lowercase();
    if let Some((digits, exponent)) = text.split_once('e')
        && let Ok(exponent) = exponent.parse::<i128>()
    {
        return format!("{digits}e{exponent:+03}");
    }
    text
}
