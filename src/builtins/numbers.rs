//! Filters that make numbers.

use minijinja::value::Kwargs;
use minijinja::{Environment, State, Value, filters};

use super::args::Args;
use super::builtin::{Builtin, in_place, on_number};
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

fn no_keywords() -> Kwargs {
    std::iter::empty::<(&str, Value)>().collect()
}

/// The subject and its default. Jinja2 makes a zero of what is not a number, which in a prompt is a wrong figure.
fn convertible(args: &Args) -> Result<(Value, Option<Value>)> {
    let subject = args.subject_scalar()?;
    let trimmed = subject
        .as_str()
        .map_or_else(|| subject.clone(), |text| text.trim().into());
    Ok((trimmed, args.value("default")?))
}

/// MiniJinja's conversions take a `State`, only to ask it how strict to be.
fn converted(convert: &dyn Fn(&State) -> Result<Value, minijinja::Error>) -> Result<Value> {
    thread_local!(static ENVIRONMENT: Environment<'static> = Environment::empty());
    ENVIRONMENT
        .with(|environment| convert(&environment.empty_state()))
        .or_else(|_| bail!("the value is not a number"; "give a default, as in int(0)"))
}

fn int(args: &Args) -> Result<Value> {
    let (subject, default) = convertible(args)?;
    let base = args.count("base")?.map(|base| base as u32);
    converted(&|state| filters::int(state, &subject, default.clone(), base, no_keywords()))
}

fn float(args: &Args) -> Result<Value> {
    let (subject, default) = convertible(args)?;
    converted(&|state| filters::float(state, &subject, default.clone(), no_keywords()))
}

/// Rounds the decimal digits that the number prints as, halves away from zero, like the number helpers.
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
