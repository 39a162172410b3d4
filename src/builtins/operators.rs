//! What prepared source uses in place of some of MiniJinja's operators and literals.

use minijinja::value::{ValueKind, ValueOrKwargs, from_args};
use minijinja::{Value, functions};

use super::jinja2::{format, markup, strings};
use super::{Args, Builtin, builtin, text};
use crate::boundary::boundary;
use crate::error::{Result, bail};
use crate::inputs;
use crate::value::{self, describe, is_list, items};

pub const OPERATORS: &[Builtin] = &[
    builtin("~", &["*"], |args| text::concatenate(args.positional, "")),
    builtin("+", &["*"], |args| add(args.positional)),
    builtin("%", &["left", "right"], remainder),
    builtin(".", &["value", "name"], method_or_field),
    builtin("[]", &["value", "key"], subscript),
    builtin("[:]", &["value", "start", "stop", "step"], slice),
    builtin("list", &["items"], |args| value::list(items(args.subject()?)?)),
    builtin("tuple", &["items"], |args| value::tuple(items(args.subject()?)?)),
    builtin("dict", &["keys_and_values"], dict),
    builtin("namespace", &["value"], |args| namespace(args.subject()?.clone())),
    builtin("exports", &["value"], exports),
    builtin("macro", &["value", "positional"], only_macro),
];

/// MiniJinja's sum of lists is a view, which would change when one of them is appended to.
pub fn add(operands: &[Value]) -> Result<Value> {
    let Some((first, others)) = operands.split_first() else { return Ok(Value::UNDEFINED) };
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
        ValueKind::String => {
            markup::join(operands.iter().find(|operand| operand.is_safe()).unwrap_or(first), operands, "")
        }
        ValueKind::Number | ValueKind::Bool => others.iter().try_fold(number(first), |sum, other| {
            arithmetic(&sum, &number(other), i128::checked_add, |a, b| a + b)
        }),
        _ => {
            let all = operands.iter().map(items).collect::<Result<Vec<_>>>()?.concat();
            if first.is_tuple() { value::tuple(all) } else { value::list(all) }
        }
    }
}

/// A boolean counts as 0 or 1.
fn number(value: &Value) -> Value {
    if value.kind() == ValueKind::Bool { u8::from(value.is_true()).into() } else { value.clone() }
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
    if left.as_str().is_some() { format::percent(left, &right) } else { modulo(left, &right) }
}

pub fn modulo(left: &Value, right: &Value) -> Result<Value> {
    if value::as_float(right) == Some(0.0) {
        bail!("the calculation divides by zero or overflows");
    }
    let whole = |a: i128, b: i128| a.checked_rem(b)?.checked_add(b)?.checked_rem(b);
    let fractional = |a: f64, b: f64| if (a % b) * b < 0.0 { a % b + b } else { (a % b).copysign(b) };
    arithmetic(&number(left), &number(right), whole, fractional)
}

/// Jinja2's `value.name`, where a mapping's method comes before its key.
fn method_or_field(args: &Args) -> Result<Value> {
    let (subject, name) = (args.subject()?, args.required_text("name")?);
    if subject.is_undefined() {
        bail!("the value before `.{name}` is missing");
    }
    value::own_attribute(subject, &name)
}

/// In Jinja2, a key that is not there gives the method of that name.
fn subscript(args: &Args) -> Result<Value> {
    let (subject, key) = (args.subject()?, args.required("key")?);
    if subject.is_undefined() {
        bail!("the value before `[` is missing");
    }
    let found = value::item(subject, &key)?;
    Ok(match (key.as_str(), found.as_str()) {
        (Some(name), _) if found.is_undefined() && args.dialect().is_jinja2() => value::method(subject, name),
        (_, Some(text)) if subject.is_safe() => markup::like(subject, text),
        _ => found,
    })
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
            let rest = &text[strings::offset(text, start as usize)..];
            return Ok(markup::like(subject, &rest[..strings::offset(rest, count as usize)]));
        }
        let chars: Vec<_> = text.chars().collect();
        return Ok(markup::like(subject, &indexes.map(|index| chars[index]).collect::<String>()));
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

/// An imported module or name, without what MiniJinja finds around the file and not in it.
fn exports(args: &Args) -> Result<Value> {
    match args.subject()? {
        name if inputs::is_unbound(name) => Ok(Value::UNDEFINED),
        module if module.as_object().is_some_and(|object| object.type_name().ends_with("::Module")) => {
            let mut fields = value::pairs(module)?;
            fields.retain(|(name, value)| {
                !inputs::is_unbound(value) && name.as_str().is_some_and(|name| !name.starts_with('_'))
            });
            namespace(value::dict(fields)?)
        }
        other => Ok(other.clone()),
    }
}

/// What a `call` block calls. MiniJinja would put surplus arguments into the hidden parameter for `varargs`.
fn only_macro(args: &Args) -> Result<Value> {
    let callee = args.subject()?;
    if !value::is_macro(callee) {
        bail!("a `call` block needs a macro, not {}", describe(callee));
    }
    let parameters = items(&value::attribute(callee, "arguments")?)?;
    let first_hidden =
        parameters.iter().position(|name| matches!(name.as_str(), Some("__varargs" | "__kwargs")));
    if first_hidden.is_some() && args.count("positional")? > first_hidden {
        bail!("a `call` block cannot pass more arguments than the macro has parameters");
    }
    Ok(callee.clone())
}
