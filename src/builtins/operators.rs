//! What prepared source uses in place of some of MiniJinja's operators and literals.

use minijinja::formatting::FormatStyle;
use minijinja::value::{ValueKind, ValueOrKwargs, from_args};
use minijinja::{Value, functions};

use super::{Args, Builtin, builtin, text};
use crate::boundary::boundary;
use crate::error::{Result, bail};
use crate::value::{self, describe, is_list, items};

pub const OPERATORS: &[Builtin] = &[
    builtin("~", &["*"], |args| text::concatenate(args.positional, "")),
    builtin("+", &["*"], |args| add(args.positional)),
    builtin("%", &["left", "right"], remainder),
    builtin("[]", &["value", "key"], subscript),
    builtin("[:]", &["value", "start", "stop", "step"], slice),
    builtin("list", &["items"], |args| value::list(items(args.subject()?)?)),
    builtin("tuple", &["items"], |args| value::tuple(items(args.subject()?)?)),
    builtin("dict", &["keys_and_values"], dict),
    builtin("namespace", &["value"], |args| namespace(args.subject()?.clone())),
    builtin("macro", &["value"], only_macro),
];

/// MiniJinja's sum of lists is a view, which would change when one of them is appended to.
pub fn add(operands: &[Value]) -> Result<Value> {
    let Some((first, others)) = operands.split_first() else { return Ok(Value::UNDEFINED) };
    let number = |value: &Value| {
        if value.kind() == ValueKind::Bool { u8::from(value.is_true()).into() } else { value.clone() }
    };
    let fits = |other: &Value| match first.kind() {
        ValueKind::String => other.as_str().is_some(),
        ValueKind::Number | ValueKind::Bool => number(other).is_number(),
        _ => is_list(first) && is_list(other),
    };
    if let Some(misfit) = others.iter().find(|other| !fits(other)) {
        let advice = if operands.iter().any(|operand| operand.as_str().is_some()) {
            "; `~` joins any values as text"
        } else {
            ""
        };
        bail!("cannot add {} and {}{advice}", describe(first), describe(misfit));
    }
    match first.kind() {
        ValueKind::String => text::concatenate(operands, ""),
        ValueKind::Number | ValueKind::Bool => others.iter().try_fold(number(first), |sum, other| {
            arithmetic(&sum, &number(other), i128::checked_add, |a, b| a + b)
        }),
        _ => {
            let all = operands.iter().map(items).collect::<Result<Vec<_>>>()?.concat();
            if first.is_tuple() { value::tuple(all) } else { value::list(all) }
        }
    }
}

fn arithmetic(
    left: &Value,
    right: &Value,
    whole: fn(i128, i128) -> Option<i128>,
    fractional: fn(f64, f64) -> f64,
) -> Result<Value> {
    let result = match (value::as_integer(left), value::as_integer(right)) {
        (Some(left), Some(right)) => whole(left, right).map(value::from_integer),
        _ => value::as_float(left)
            .zip(value::as_float(right))
            .map(|(left, right)| fractional(left, right).into()),
    };
    match result {
        Some(result) => Ok(result),
        None if left.is_number() && right.is_number() => {
            bail!("the calculation divides by zero or overflows")
        }
        None => bail!("cannot calculate with {} and {}", describe(left), describe(right)),
    }
}

/// Python's `%`: it formats a string, and a remainder has the divisor's sign.
fn remainder(args: &Args) -> Result<Value> {
    let (left, right) = (args.subject()?, args.required("right")?);
    let Some(pattern) = left.as_str() else {
        let whole = |a: i128, b: i128| a.checked_rem(b)?.checked_add(b)?.checked_rem(b);
        return arithmetic(left, &right, whole, |a, b| if (a % b) * b < 0.0 { a % b + b } else { a % b });
    };
    match right.kind() {
        _ if right.is_tuple() => {
            text::format(args, FormatStyle::Printf, pattern, &items(&right)?, Vec::new())
        }
        ValueKind::Map if pattern.contains("%(") => {
            text::format(args, FormatStyle::Printf, pattern, &[], value::pairs(&right)?)
        }
        _ => text::format(args, FormatStyle::Printf, pattern, &[right], Vec::new()),
    }
}

fn subscript(args: &Args) -> Result<Value> {
    match args.subject()? {
        missing if missing.is_undefined() => bail!("the value before `[` is missing"),
        subject => value::item(subject, &args.required("key")?),
    }
}

/// MiniJinja's slice of a list is a view too, and its slice of null is `[]`.
fn slice(args: &Args) -> Result<Value> {
    let subject = args.subject()?;
    if subject.as_str().is_none() && !is_list(subject) {
        bail!("cannot slice {}", describe(subject));
    }
    let length = value::length(subject)? as i64;
    let step = args.integer("step")?.unwrap_or(1).clamp(-length - 1, length + 1);
    // Going backwards, -1 is the place before the first item.
    let (low, high) = if step > 0 { (0, length) } else { (-1, length - 1) };
    let bound = |name, default| {
        let index = args.integer(name)?.map(|index| if index < 0 { index + length } else { index });
        Ok::<_, crate::Error>(index.map_or(default, |index| index.clamp(low, high)))
    };
    let (start, stop) = match step {
        0 => bail!("a slice's step cannot be zero"),
        1.. => (bound("start", low)?, bound("stop", high)?),
        _ => (bound("start", high)?, bound("stop", low)?),
    };
    let count = ((stop - start) * step.signum() + step.abs() - 1).max(0) / step.abs();
    let indexes = (0..count).map(|nth| (start + nth * step) as usize);

    if let Some(text) = subject.as_str() {
        if step == 1 {
            let offset = |text: &str, chars: i64| {
                text.char_indices().nth(chars as usize).map_or(text.len(), |(at, _)| at)
            };
            let rest = &text[offset(text, start)..];
            return Ok(rest[..offset(rest, count)].into());
        }
        let chars: Vec<_> = text.chars().collect();
        return Ok(indexes.map(|index| chars[index]).collect::<String>().into());
    }
    boundary(|boundary| boundary.spend(count as usize))?;
    let indexable = if subject.kind() == ValueKind::Seq { subject.clone() } else { items(subject)?.into() };
    let sliced = indexes.map(|index| value::item(&indexable, &index.into())).collect::<Result<_>>()?;
    if subject.is_tuple() { value::tuple(sliced) } else { value::list(sliced) }
}

fn dict(args: &Args) -> Result<Value> {
    value::dict(
        items(args.subject()?)?.chunks_exact(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect(),
    )
}

pub fn namespace(fields: Value) -> Result<Value> {
    let (fields,): (ValueOrKwargs,) = from_args(&[fields])?;
    Ok(functions::namespace(Some(fields))?)
}

fn only_macro(args: &Args) -> Result<Value> {
    match args.subject()? {
        callee if value::is_macro(callee) => Ok(callee.clone()),
        other => bail!("a `call` block needs a macro, not {}", describe(other)),
    }
}
