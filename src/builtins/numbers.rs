//! Filters that make numbers.

use minijinja::value::Kwargs;
use minijinja::{Value, filters};

use super::{Args, Builtin, builtin};
use crate::error::{Result, bail};
use crate::rails::{self, Decimal, NumberOptions, RoundMode};
use crate::value;

pub const FILTERS: &[Builtin] = &[
    builtin("abs", &["value"], |args| Ok(filters::abs(args.subject()?.clone())?)),
    builtin("bool", &["value"], |args| value::truth(args.subject()?).map(Value::from)),
    builtin("int", &["value", "default", "base"], int),
    builtin("float", &["value", "default"], float),
    builtin("round", &["value", "precision", "method"], round),
];

fn no_keywords() -> Kwargs {
    std::iter::empty::<(&str, Value)>().collect()
}

/// The subject and its default. Jinja2 makes a zero of what is not a number, which in a prompt is a wrong figure.
fn convertible(args: &Args, zero: Value) -> Result<(Value, Option<Value>)> {
    let subject = args.subject()?;
    let trimmed = subject.as_str().map_or_else(|| subject.clone(), |text| text.trim().into());
    Ok((trimmed, args.given("default").or(args.dialect().is_jinja2().then_some(zero))))
}

fn converted(result: Result<Value, minijinja::Error>) -> Result<Value> {
    result.or_else(|_| bail!("the value is not a number; give a default, as in int(0)"))
}

fn int(args: &Args) -> Result<Value> {
    let (subject, default) = convertible(args, 0.into())?;
    let base = args.count("base")?.map(|base| base as u32);
    converted(filters::int(args.state, &subject, default, base, no_keywords()))
}

fn float(args: &Args) -> Result<Value> {
    let (subject, default) = convertible(args, 0.0.into())?;
    converted(filters::float(args.state, &subject, default, no_keywords()))
}

/// Rounds the decimal digits that the number prints as, halves away from zero, like the number helpers.
fn round(args: &Args) -> Result<Value> {
    let subject = args.subject()?;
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
    let rounded = rails::number_to_percentage(&Decimal::parse(&(number / scale).to_string())?, &options)?;
    Ok(value::from_javascript(rounded.parse::<f64>().unwrap_or(number) * scale))
}
