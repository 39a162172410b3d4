//! What follows `is`, and what `select` and its kin can name.

use minijinja::value::ValueKind;
use minijinja::{Value, tests};

use super::args::Args;
use super::builtin::{Builtin, Effect, Presence, builtin, in_place};
use super::{shortcuts, strings};
use crate::context::{self, Registry, dialect};
use crate::error::{Result, bail};
use crate::host::HostValue;
use crate::operators::{Arithmetic, Comparison, calculate};
use crate::python::case;
use crate::value::{self, HugeInteger, Internal, Iterable, Operand, Role};
use crate::{rails, words};

const ONE: &[&str] = &["value"];
const TWO: &[&str] = &["value", "other"];

/// The rows for both dialects.
pub const TESTS: &[Builtin] = &[
    // These need only the operand's kind. MiniJinja's would copy a text in.
    in_place("defined", ONE, |args| {
        Ok((!args.first()?.is_missing()).into())
    })
    .taking_missing()
    .effect(Effect::Finds(Presence::Defined)),
    in_place("undefined", ONE, |args| {
        Ok(args.first()?.is_missing().into())
    })
    .taking_missing()
    .effect(Effect::Misses(Presence::Defined)),
    in_place("none", ONE, |args| Ok(args.first()?.is_null().into()))
        .effect(Effect::Misses(Presence::Filled)),
    in_place("string", ONE, |args| {
        of_kind(args, &[ValueKind::String], &[])
    })
    .effect(Effect::ReadsText),
    in_place("number", ONE, |args| {
        of_kind(args, &[ValueKind::Number], &[ValueKind::Bool])
    })
    .effect(Effect::ReadsInteger),
    in_place("mapping", ONE, |args| of_kind(args, &[ValueKind::Map], &[])),
    // MiniJinja's know no dialects: its `sequence` is false for a string, which in Jinja2 is one.
    in_place("sequence", ONE, is_sequence),
    in_place("iterable", ONE, is_iterable),
    // MiniJinja lacks these three.
    in_place(
        "callable",
        ONE,
        |args| Ok(is_callable(args.first()?).into()),
    ),
    in_place("blank", ONE, |args| is_blank(args).map(Operand::from))
        .taking_missing()
        .effect(Effect::Misses(Presence::Filled)),
    in_place("present", ONE, |args| {
        is_blank(args).map(|blank| (!blank).into())
    })
    .taking_missing()
    .effect(Effect::Finds(Presence::Filled)),
    // From here to `safe`, they are MiniJinja's.
    in_place("boolean", ONE, |args| ask(args, tests::is_boolean)),
    in_place("true", ONE, |args| ask(args, tests::is_true)),
    in_place("false", ONE, |args| ask(args, tests::is_false)),
    in_place("integer", ONE, |args| ask(args, tests::is_integer)).effect(Effect::ReadsInteger),
    in_place("int", ONE, |args| ask(args, tests::is_integer)),
    in_place("float", ONE, |args| ask(args, tests::is_float)),
    in_place("escaped", ONE, |args| ask(args, tests::is_safe)),
    in_place("safe", ONE, |args| ask(args, tests::is_safe)),
    // MiniJinja's convert each caseless character both ways, which is too slow for its steps.
    builtin("lower", ONE, |args| strings::ask(args, case::is_lower)),
    builtin("upper", ONE, |args| strings::ask(args, case::is_upper)),
    // MiniJinja's are false for what is not a number, which hides a mistake.
    in_place("odd", ONE, |args| has_remainder(args, &2.into(), 1)).effect(Effect::ReadsInteger),
    in_place("even", ONE, |args| has_remainder(args, &2.into(), 0)).effect(Effect::ReadsInteger),
    in_place("divisibleby", &["value", "num"], |args| {
        has_remainder(args, args.required("num")?, 0)
    }),
    builtin("startingwith", TWO, |args| {
        let (text, start) = (args.subject_text()?, args.required_text("other")?);
        Ok(tests::is_startingwith(text, start.into()).into())
    })
    .shortcut(|args| shortcuts::has_affix(args, false)),
    builtin("endingwith", TWO, |args| {
        let (text, end) = (args.subject_text()?, args.required_text("other")?);
        Ok(tests::is_endingwith(text, end.into()).into())
    })
    .shortcut(|args| shortcuts::has_affix(args, true)),
    // MiniJinja's compares wrappers, and a host's object gets a new one at each load.
    in_place("sameas", TWO, |args| {
        value::same(args.first()?, args.required("other")?).map(Operand::from)
    }),
    // MiniJinja's ask its own environment.
    builtin("filter", ONE, is_filter),
    builtin("test", ONE, is_test),
    // These are the operators. MiniJinja's count no steps, and order a string against a number.
    in_place("in", &["value", "seq"], |args| {
        compare(args, Comparison::In)
    }),
    in_place("==", TWO, equal),
    in_place("eq", TWO, equal),
    in_place("equalto", TWO, equal),
    in_place("!=", TWO, unequal),
    in_place("ne", TWO, unequal),
    in_place("<", TWO, less),
    in_place("lt", TWO, less),
    in_place("lessthan", TWO, less),
    in_place("<=", TWO, |args| compare(args, Comparison::LessOrEqual)),
    in_place("le", TWO, |args| compare(args, Comparison::LessOrEqual)),
    in_place(">", TWO, greater),
    in_place("gt", TWO, greater),
    in_place("greaterthan", TWO, greater),
    in_place(">=", TWO, |args| compare(args, Comparison::GreaterOrEqual)),
    in_place("ge", TWO, |args| compare(args, Comparison::GreaterOrEqual)),
];

/// The filters and tests that work in `jinja2` mode, although Jinja2 does not know them.
const NOT_IN_JINJA2: &str = "blank bool chain content_tag date endingwith humanize lines \
    number_to_currency number_to_human number_to_human_size number_to_percentage \
    number_with_delimiter pluralize present split squish startingwith strip_tags to_sentence \
    truncate_tokens truncate_words word_wrap zip";

/// Asks one of MiniJinja's tests, none of which a text of the host's passes.
fn ask(args: &Args, test: fn(&Value) -> bool) -> Result<Operand> {
    match args.first()? {
        Operand::Host(HostValue::Text(_)) => Ok(false.into()),
        subject => Ok(test(&subject.to_value()?).into()),
    }
}

fn of_kind(args: &Args, kinds: &[ValueKind], in_python_also: &[ValueKind]) -> Result<Operand> {
    let subject = args.first()?;
    let kind = if let Operand::Host(HostValue::BigInt(_)) = subject {
        subject.to_value()?.kind()
    } else {
        subject.kind()
    };
    let is_of_kind =
        kinds.contains(&kind) || (in_python_also.contains(&kind) && dialect().is_jinja2());
    Ok((is_of_kind && subject.role() == Role::Data).into())
}

/// Rails' `blank?`, by which zero is present.
fn is_blank(args: &Args) -> Result<bool> {
    let subject = args.first()?;
    if let Some(text) = subject.host_text()? {
        return context::with(|context| context.trim(text, [true, false], char::is_whitespace))
            .map(|rest| rest.is_empty());
    }
    match subject.kind() {
        ValueKind::String => Ok(rails::is_blank(&args.subject_text()?)),
        ValueKind::Number => Ok(false),
        _ if subject.is_instance() => Ok(false),
        _ => Ok(!subject.truth()?),
    }
}

/// Whether dividing the subject leaves this remainder.
fn has_remainder(args: &Args, divisor: &Operand, wanted: usize) -> Result<Operand> {
    let subject = args.first()?;
    if subject.kind() == ValueKind::String {
        bail!("cannot calculate with a string and {}", divisor.describe());
    }
    let remainder = calculate(Arithmetic::Remainder, subject, divisor)?;
    value::equal(&remainder, &wanted.into()).map(Operand::from)
}

fn is_sequence(args: &Args) -> Result<Operand> {
    use ValueKind::{Map, Seq, String};
    let subject = args.first()?;
    match subject.downcast() {
        Some(Iterable::Generator(_) | Iterable::View(..)) => Ok(false.into()),
        _ if subject.is_missing() => Ok(dialect().is_lenient().into()),
        _ => of_kind(args, &[Seq, ValueKind::Iterable], &[String, Map]),
    }
}

fn is_iterable(args: &Args) -> Result<Operand> {
    use ValueKind::{Iterable, Map, Seq, String, Undefined};
    match args.first()?.present()? {
        Operand::Internal(Internal::Loop(_)) => Ok(true.into()),
        subject if subject.role() != Role::Data => Ok((!dialect().is_jinja2()).into()),
        _ => of_kind(args, &[Seq, Iterable, String, Map], &[Undefined]),
    }
}

fn is_callable(subject: &Operand) -> bool {
    match subject {
        // Python's `Undefined` and `LoopContext` have a `__call__`, if only to fail in.
        Operand::Host(HostValue::Missing) | Operand::Internal(Internal::Loop(_)) => {
            dialect().is_jinja2()
        }
        _ => subject.kind() == ValueKind::Plain && subject.downcast::<HugeInteger>().is_none(),
    }
}

fn is_hidden_in_dialect(name: &str) -> bool {
    dialect().is_jinja2() && words::contains(NOT_IN_JINJA2, name)
}

fn is_filter(args: &Args) -> Result<Value> {
    let name = args.subject_text()?;
    let is_custom = context::with(|context| context.configured(Registry::Filters, &name))?
        != HostValue::Missing;
    let is_builtin =
        super::filters(dialect()).any(|filter| filter.name == name) && !is_hidden_in_dialect(&name);
    Ok((is_custom || is_builtin).into())
}

fn is_test(args: &Args) -> Result<Value> {
    let name = args.subject_text()?;
    // Jinja2 has these two only as filters.
    let is_hidden =
        is_hidden_in_dialect(&name) || (dialect().is_jinja2() && matches!(&*name, "int" | "safe"));
    Ok((super::tests().any(|test| test.name == name) && !is_hidden).into())
}

fn compare(args: &Args, comparison: Comparison) -> Result<Operand> {
    let is_search = comparison.searches();
    let other = args.required(if is_search { "seq" } else { "other" })?;
    comparison
        .holds_for_any(args.first()?.present()?, other)
        .map(Operand::from)
}

fn equal(args: &Args) -> Result<Operand> {
    compare(args, Comparison::Equal)
}

fn unequal(args: &Args) -> Result<Operand> {
    compare(args, Comparison::NotEqual)
}

fn less(args: &Args) -> Result<Operand> {
    compare(args, Comparison::Less)
}

fn greater(args: &Args) -> Result<Operand> {
    compare(args, Comparison::Greater)
}
