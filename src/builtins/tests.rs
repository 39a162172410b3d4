//! What follows `is`, and what `select` and its kin can name.

use std::cmp::Ordering;

use minijinja::value::ValueKind;
use minijinja::{Value, tests};

use super::jinja2::{case, strings};
use super::{Args, Builtin, builtin, operators};
use crate::boundary::boundary;
use crate::error::{Result, bail};
use crate::rails;
use crate::value::{self, Foreign, HugeInteger, Iterable, Sort, is_list};

const ONE: &[&str] = &["value"];
const TWO: &[&str] = &["value", "other"];

pub const TESTS: &[Builtin] = &[
    builtin("defined", ONE, |args| ask(args, tests::is_defined)).taking_missing(),
    builtin("undefined", ONE, |args| ask(args, tests::is_undefined)).taking_missing(),
    builtin("blank", ONE, |args| is_blank(args.subject()?).map(Value::from)).taking_missing(),
    builtin("present", ONE, |args| is_blank(args.subject()?).map(|blank| (!blank).into())).taking_missing(),
    builtin("none", ONE, |args| ask(args, tests::is_none)),
    builtin("boolean", ONE, |args| ask(args, tests::is_boolean)),
    builtin("true", ONE, |args| ask(args, tests::is_true)),
    builtin("false", ONE, |args| ask(args, tests::is_false)),
    builtin("number", ONE, |args| of_kind(args, &[ValueKind::Number], &[ValueKind::Bool])),
    builtin("integer", ONE, |args| ask(args, tests::is_integer)),
    builtin("int", ONE, |args| ask(args, tests::is_integer)),
    builtin("float", ONE, |args| ask(args, tests::is_float)),
    builtin("string", ONE, |args| ask(args, tests::is_string)),
    builtin("mapping", ONE, |args| ask(args, is_mapping)),
    builtin("sequence", ONE, is_sequence),
    builtin("iterable", ONE, |args| {
        value::present(args.subject()?)?;
        of_kind(args, ITERABLES, &[ValueKind::Undefined])
    }),
    builtin("callable", ONE, |args| ask(args, is_callable)),
    builtin("escaped", ONE, |args| ask(args, tests::is_safe)),
    builtin("safe", ONE, |args| ask(args, tests::is_safe)),
    builtin("lower", ONE, |args| strings::ask(args, case::is_lower)),
    builtin("upper", ONE, |args| strings::ask(args, case::is_upper)),
    builtin("odd", ONE, |args| leaves(args, 2.into(), 1)),
    builtin("even", ONE, |args| leaves(args, 2.into(), 0)),
    builtin("divisibleby", &["value", "num"], |args| leaves(args, args.required("num")?, 0)),
    builtin("startingwith", TWO, |args| {
        Ok(args.subject_text()?.starts_with(&args.required_text("other")?).into())
    }),
    builtin("endingwith", TWO, |args| {
        Ok(args.subject_text()?.ends_with(&args.required_text("other")?).into())
    }),
    builtin("sameas", TWO, is_same),
    builtin("in", &["value", "seq"], is_in),
    builtin("filter", ONE, is_filter),
    builtin("test", ONE, |args| Ok(super::test(&args.subject_text()?).is_ok().into())),
    builtin("==", TWO, equal),
    builtin("eq", TWO, equal),
    builtin("equalto", TWO, equal),
    builtin("!=", TWO, unequal),
    builtin("ne", TWO, unequal),
    builtin("<", TWO, less),
    builtin("lt", TWO, less),
    builtin("lessthan", TWO, less),
    builtin("<=", TWO, |args| ordered(args, Ordering::is_le)),
    builtin("le", TWO, |args| ordered(args, Ordering::is_le)),
    builtin(">", TWO, greater),
    builtin("gt", TWO, greater),
    builtin("greaterthan", TWO, greater),
    builtin(">=", TWO, |args| ordered(args, Ordering::is_ge)),
    builtin("ge", TWO, |args| ordered(args, Ordering::is_ge)),
];

const LISTS: &[ValueKind] = &[ValueKind::Seq, ValueKind::Iterable];
const ITERABLES: &[ValueKind] = &[ValueKind::Seq, ValueKind::Iterable, ValueKind::String, ValueKind::Map];

fn ask(args: &Args, test: fn(&Value) -> bool) -> Result<Value> {
    Ok(test(args.subject()?).into())
}

fn of_kind(args: &Args, kinds: &[ValueKind], in_python_also: &[ValueKind]) -> Result<Value> {
    let kind = args.subject()?.kind();
    Ok((kinds.contains(&kind) || (args.dialect().is_jinja2() && in_python_also.contains(&kind))).into())
}

/// Rails' `blank?`, by which zero is present.
fn is_blank(value: &Value) -> Result<bool> {
    match value.as_str() {
        Some(text) => Ok(rails::is_blank(text)),
        None => Ok(!value.is_number() && !value::truth(value)?),
    }
}

fn is_mapping(value: &Value) -> bool {
    value.kind() == ValueKind::Map && !value::is_engine_object(value)
}

/// Whether dividing the subject leaves this remainder.
fn leaves(args: &Args, divisor: Value, wanted: u8) -> Result<Value> {
    Ok((operators::modulo(args.subject()?, &divisor)? == Value::from(wanted)).into())
}

fn is_sequence(args: &Args) -> Result<Value> {
    match Iterable::sort_of(args.subject()?) {
        Some(Sort::Generator | Sort::View(_)) => Ok(false.into()),
        _ if args.subject()?.is_undefined() => Ok(args.dialect().is_lenient().into()),
        _ => of_kind(args, LISTS, &[ValueKind::String, ValueKind::Map]),
    }
}

fn is_in(args: &Args) -> Result<Value> {
    let (item, container) = (value::present(args.subject()?)?, args.required("seq")?);
    match container.kind() {
        ValueKind::String if args.dialect().is_jinja2() => _ = strings::string(item)?,
        ValueKind::None | ValueKind::Bool | ValueKind::Number => {
            bail!("`in` needs a list, a mapping or a string after it, not {}", value::describe(&container))
        }
        _ => {}
    }
    Ok(tests::is_in(args.state, item, &container)?.into())
}

fn is_callable(value: &Value) -> bool {
    value::is_macro(value)
        || (value.kind() == ValueKind::Plain && value.downcast_object_ref::<HugeInteger>().is_none())
}

fn is_same(args: &Args) -> Result<Value> {
    let (left, right) = (args.subject()?, args.required("other")?);
    Ok(Value::from(match Foreign::of(left).zip(Foreign::of(&right)) {
        Some((left, right)) => boundary(|boundary| boundary.host.same(left.handle, right.handle)),
        None => tests::is_sameas(left, &right),
    }))
}

fn is_filter(args: &Args) -> Result<Value> {
    let name = args.subject_text()?;
    let custom = boundary(|boundary| crate::inputs::configured(boundary, "filters", &name))?;
    Ok((custom != crate::host::Slot::Missing
        || super::filters(args.dialect()).any(|filter| filter.name == name))
    .into())
}

fn equal(args: &Args) -> Result<Value> {
    let subject = value::present(args.subject()?)?;
    if is_list(subject) {
        boundary(|boundary| boundary.spend(subject.len().unwrap_or(0)))?;
    }
    Ok((*subject == args.required("other")?).into())
}

fn unequal(args: &Args) -> Result<Value> {
    Ok((!equal(args)?.is_true()).into())
}

fn less(args: &Args) -> Result<Value> {
    ordered(args, Ordering::is_lt)
}

fn greater(args: &Args) -> Result<Value> {
    ordered(args, Ordering::is_gt)
}

fn ordered(args: &Args, wanted: fn(Ordering) -> bool) -> Result<Value> {
    Ok(wanted(value::compare(args.subject()?, &args.required("other")?)?).into())
}
