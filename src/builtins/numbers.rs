//! Filters that make numbers.

use minijinja::value::ValueKind;
use minijinja::{Value, filters};

use super::args::Args;
use super::builtin::{Builtin, in_place, on_number};
use super::python_numbers::parse_integer;
use crate::error::{Result, bail};
use crate::rails::{self, Decimal, NumberOptions, RoundMode};
use crate::value::{self, Operand};

/// The rows for promptree's own dialect. `jinja2` mode replaces `int`, `float` and `round`.
pub const FILTERS: &[Builtin] = &[
    on_number("abs", &["value"], |args| {
        Ok(filters::abs(args.subject_scalar()?)?)
    }),
    // MiniJinja's needs a text copied in, only to see whether it is empty.
    in_place("bool", &["value"], |args| {
        args.first()?.truth().map(Operand::from)
    }),
    on_number("int", &["value", "default", "base"], int).weighing(5),
    on_number("float", &["value", "default"], float),
    // MiniJinja's rounds the binary value, halves to even, so that 2.5 gives 2.
    on_number("round", &["value", "precision", "method"], round).weighing(24),
];

/// The subject as a float, if it is a number, a boolean or a numeral.
fn to_float(subject: &Value) -> Option<f64> {
    match subject.as_str() {
        Some(text) => text.trim().parse().ok(),
        None if subject.kind() == ValueKind::Bool => Some(u8::from(subject.is_true()).into()),
        None => value::as_float(subject),
    }
}

/// The result for a subject that is no number. Jinja2's zero would be a wrong figure in a prompt.
fn fallback(subject: &Value, default: Option<Value>, zero: Value) -> Result<Value> {
    match default {
        Some(default) => Ok(default),
        None if subject.is_none() || subject.is_undefined() => Ok(zero),
        None => bail!("the value is not a number"; "give a default, as in int(0)"),
    }
}

fn int(args: &Args) -> Result<Value> {
    let (subject, default) = (args.subject_scalar()?, args.value("default")?);
    let base = args.count("base")?.unwrap_or(10);
    if subject.is_integer() {
        return Ok(subject);
    }
    let exact = subject
        .as_str()
        .filter(|_| base != 0)
        .and_then(|text| parse_integer(&text.trim().to_ascii_lowercase(), base));
    let finite = || to_float(&subject).filter(|float| float.is_finite());
    match exact.or_else(|| finite().map(|float| float as i128)) {
        Some(integer) => Ok(value::from_integer(integer)),
        None => fallback(&subject, default, 0.into()),
    }
}

fn float(args: &Args) -> Result<Value> {
    let (subject, default) = (args.subject_scalar()?, args.value("default")?);
    match to_float(&subject) {
        Some(float) => Ok(float.into()),
        None => fallback(&subject, default, 0.0.into()),
    }
}

/// Rounds the digits that the number prints as, halves away from zero, like the number helpers.
fn round(args: &Args) -> Result<Value> {
    let subject = &args.subject_scalar()?;
    let Some(number) = value::as_float(subject) else {
        bail!("expected a number, got {}", value::describe(subject))
    };
    let round_mode = match args.text("method")?.as_deref() {
        None | Some("common") => "half_up",
        Some("ceil") => "ceiling",
        Some("floor") => "floor",
        _ => bail!("`method` must be \"common\", \"ceil\" or \"floor\""),
    };
    let precision = args.integer("precision")?.unwrap_or(0).clamp(-308, 100);
    if !number.is_finite() || (subject.is_integer() && precision >= 0) {
        return Ok(subject.clone());
    }
    let scale: f64 = format!("1e{}", -precision.min(0)).parse().unwrap_or(1.0);
    let options = NumberOptions {
        precision: Some(precision.max(0) as usize),
        round_mode: RoundMode::parse(round_mode)?,
        format: "%n",
        ..NumberOptions::PERCENTAGE
    };
    let rounded =
        rails::number_to_percentage(&Decimal::parse(&(number / scale).to_string())?, &options)?;
    Ok(value::from_javascript(
        rounded.parse::<f64>().unwrap_or(number) * scale,
    ))
}
