//! `+`, `-`, `*`, `/`, `//`, `%` and `**`. Integers have 128 bits, and a boolean counts as 0 or 1.

use minijinja::value::ValueKind;

use super::concatenate;
use crate::context::budget::{charge, charge_growth};
use crate::context::dialect;
use crate::error::{Error, Result, bail};
use crate::host::{HostValue, Text};
use crate::limits::BYTES_PER_STEP;
use crate::python::{format, markup};
use crate::value::{self, Operand};

/// An operator that calculates.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
}

#[derive(Clone, Copy)]
enum Number {
    Whole(i128),
    Float(f64),
}

impl Number {
    fn of(operand: &Operand) -> Result<Option<Self>> {
        if !matches!(operand.kind(), ValueKind::Number | ValueKind::Bool) {
            return Ok(None);
        }
        let value = operand.to_value()?;
        Ok(match (value.kind(), value::as_integer(&value)) {
            (ValueKind::Bool, _) => Some(Self::Whole(value.is_true().into())),
            (_, Some(whole)) => Some(Self::Whole(whole)),
            _ => value::as_float(&value).map(Self::Float),
        })
    }

    fn to_float(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Float(float) => float,
        }
    }
}

/// `left` and `right` with the operator between them.
#[inline(always)]
pub fn calculate(operator: Arithmetic, left: &Operand, right: &Operand) -> Result<Operand> {
    // Nearly all arithmetic in templates is on small counts, and wasm is slow with 128 bits.
    if let (&Operand::Host(HostValue::Integer(left)), &Operand::Host(HostValue::Integer(right))) =
        (left, right)
    {
        let small = match operator {
            Arithmetic::Add => left.checked_add(right),
            Arithmetic::Subtract => left.checked_sub(right),
            Arithmetic::Multiply => left.checked_mul(right),
            Arithmetic::FloorDivide if left >= 0 && right > 0 => Some(left / right),
            Arithmetic::Remainder if left >= 0 && right > 0 => Some(left % right),
            _ => None,
        };
        if let Some(small) = small {
            return Ok(Operand::Host(HostValue::Integer(small)));
        }
    }
    calculate_any(operator, left, right)
}

/// [`calculate`] without its fast path, out of line.
#[inline(never)]
pub fn calculate_any(operator: Arithmetic, left: &Operand, right: &Operand) -> Result<Operand> {
    let is_sequence = |operand: &Operand| operand.is_list() || operand.kind() == ValueKind::String;
    charge(1)?;
    match (Number::of(left)?.zip(Number::of(right)?), operator) {
        (Some((left, right)), _) => calculate_numbers(operator, left, right),
        _ if [left, right].iter().any(|side| side.is_instance())
            && left.kind() != ValueKind::String =>
        {
            bail!(
                "cannot calculate with a class instance";
                "add `| float` to a decimal, or use its own methods"
            )
        }
        (_, Arithmetic::Add) => add(left, right),
        (_, Arithmetic::Multiply) if is_sequence(left) => repeat(left, right),
        (_, Arithmetic::Multiply) if is_sequence(right) => repeat(right, left),
        (_, Arithmetic::Remainder) if left.kind() == ValueKind::String => {
            format::percent(&left.to_value()?, &right.to_value()?).map(Operand::from)
        }
        (_, Arithmetic::Remainder) => bail!(
            "cannot calculate with {} and {}",
            left.describe(),
            right.describe()
        ),
        _ => {
            let symbol = ["+", "-", "*", "/", "//", "%", "**"][operator as usize];
            let (left, right) = (left.to_value()?.kind(), right.to_value()?.kind());
            bail!("tried to use {symbol} operator on unsupported types {left} and {right}")
        }
    }
}

fn impossible() -> Error {
    Error::new("the calculation divides by zero or overflows")
}

fn calculate_numbers(operator: Arithmetic, left: Number, right: Number) -> Result<Operand> {
    use Arithmetic::*;
    use Number::Whole;
    if matches!(operator, Divide | FloorDivide | Remainder) && right.to_float() == 0.0 {
        return Err(impossible());
    }
    let whole = match (left, right, operator) {
        (Whole(a), Whole(b), Add) => a.checked_add(b),
        (Whole(a), Whole(b), Subtract) => a.checked_sub(b),
        (Whole(a), Whole(b), Multiply) => a.checked_mul(b),
        (Whole(a), Whole(b), FloorDivide) => divide_whole(a, b).map(|(quotient, _)| quotient),
        (Whole(a), Whole(b), Remainder) => divide_whole(a, b).map(|(_, remainder)| remainder),
        (Whole(a), Whole(b @ 0..), Power) => u32::try_from(b).ok().and_then(|b| a.checked_pow(b)),
        _ => {
            let float = calculate_floats(operator, left.to_float(), right.to_float())?;
            return Ok(Operand::Own(float.into()));
        }
    };
    whole.map(Operand::integer).ok_or_else(impossible)
}

fn calculate_floats(operator: Arithmetic, a: f64, b: f64) -> Result<f64> {
    Ok(match operator {
        Arithmetic::Add => a + b,
        Arithmetic::Subtract => a - b,
        Arithmetic::Multiply => a * b,
        Arithmetic::Divide => a / b,
        Arithmetic::FloorDivide => divide_floats(a, b)?.0,
        Arithmetic::Remainder => divide_floats(a, b)?.1,
        Arithmetic::Power if a == 0.0 && b < 0.0 => return Err(impossible()),
        Arithmetic::Power if a < 0.0 && b.fract().abs() > 0.0 && dialect().is_jinja2() => {
            bail!("the result is a complex number, which is not supported")
        }
        Arithmetic::Power => a.powf(b),
    })
}

/// The quotient, rounded down, and the remainder, which so has the divisor's sign.
fn divide_whole(a: i128, b: i128) -> Option<(i128, i128)> {
    let (quotient, remainder) = (a.checked_div(b)?, a.checked_rem(b)?);
    let rounded_up = remainder != 0 && (remainder < 0) != (b < 0);
    Some(if rounded_up {
        (quotient - 1, remainder + b)
    } else {
        (quotient, remainder)
    })
}

/// [`divide_whole`] for floats. It starts from the exact remainder, so that `1 // 0.1` is 9.
fn divide_floats(a: f64, b: f64) -> Result<(f64, f64)> {
    // Finding it takes a round for each bit by which the exponents differ.
    charge(if (a / b).abs() < 1e20 { 0 } else { 32 })?;
    let remainder = a % b;
    let quotient = ((a - remainder) / b).round();
    if remainder != 0.0 && (remainder < 0.0) != (b < 0.0) {
        return Ok((quotient - 1.0, remainder + b));
    }
    Ok((quotient.copysign(a / b), remainder.copysign(b)))
}

/// `-operand`.
pub fn negate(operand: &Operand) -> Result<Operand> {
    match Number::of(operand)? {
        Some(Number::Whole(whole)) => whole
            .checked_neg()
            .map(Operand::integer)
            .ok_or_else(impossible),
        Some(Number::Float(float)) => Ok(Operand::Own((-float).into())),
        None => bail!("the operator does not work on this kind of value"),
    }
}

fn add(left: &Operand, right: &Operand) -> Result<Operand> {
    let [left_is_text, right_is_text] = [left, right].map(|side| side.kind() == ValueKind::String);
    if left_is_text && right_is_text {
        let mut ours = [left, right].into_iter().filter_map(Operand::own);
        return match ours.find(|side| markup::is_markup(side)) {
            Some(markup) => {
                markup::join(markup, &[left.to_value()?, right.to_value()?], "").map(Operand::from)
            }
            None => concatenate(&[left.clone(), right.clone()], Text::EMPTY),
        };
    }
    if left.is_list() && right.is_list() {
        let mut items = left.items()?;
        items.append(&mut right.items()?);
        return left.list_like(items);
    }
    let error = Error::new(format!(
        "cannot add {} and {}",
        left.describe(),
        right.describe()
    ));
    Err(if left.is_given_numeral()? || right.is_given_numeral()? {
        error.help("add `| float` to a number that came as a string, or join them with `~`")
    } else if left_is_text || right_is_text {
        error.help("`~` joins any values as text")
    } else {
        error
    })
}

/// Whether it is digits with at most a sign, separators and an exponent.
fn is_numeral(text: &str) -> bool {
    let bytes = text.trim().as_bytes();
    let is_part = |byte: &u8| byte.is_ascii_digit() || b"+-.,eE".contains(byte);
    bytes.iter().all(is_part) && bytes.iter().any(u8::is_ascii_digit)
}

fn repeat(sequence: &Operand, count: &Operand) -> Result<Operand> {
    let count = match Number::of(count)?.map(Number::to_float) {
        Some(count) if count.fract() == 0.0 => count as usize,
        _ => bail!(
            "{} can be repeated only a whole number of times",
            sequence.describe()
        ),
    };
    if sequence.is_list() {
        let items = sequence.items()?;
        let length = items.len().saturating_mul(count);
        charge(length)?;
        return sequence.list_like(items.iter().cycle().take(length).cloned().collect());
    }
    let string = sequence.to_value()?;
    let text = string.as_str().unwrap_or_default();
    if !sequence.is_literal_text() && is_numeral(text) && !dialect().is_jinja2() {
        bail!("a number in a string would be repeated, not multiplied"; "add `| float` to it");
    }
    let bytes = text.len().saturating_mul(count);
    charge(bytes / BYTES_PER_STEP)?;
    charge_growth(bytes, 0)?;
    Ok(Operand::Own(markup::like(&string, &text.repeat(count))))
}
