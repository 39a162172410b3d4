//! Filters that make text.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::args::Args;
use super::builtin::{Builtin, Effect, Gives, builtin, in_place, on_text};
use super::{lists, shortcuts, strings};
use crate::context::budget::{charge, charge_text};
use crate::context::{self, dialect};
use crate::error::{Result, bail};
use crate::host::Text;
use crate::operators::concatenate;
use crate::python::{case, format, markup, whitespace};
use crate::value::{self, Notation, Operand};

const VALUE: &[&str] = &["value"];
const DEFAULT: &[&str] = &["value", "default_value", "boolean"];

/// The rows for both dialects.
pub const FILTERS: &[Builtin] = &[
    // These two and `capitalize` are hot, and MiniJinja's are slower.
    on_text("upper", VALUE, |args| strings::convert(args, case::upper)).weighing(4),
    on_text("lower", VALUE, |args| strings::convert(args, case::lower)),
    // MiniJinja's makes `Ας` of `ΑΣ`, where Jinja2's makes `Ασ`, and starts no word after U+001C to
    // U+001F.
    on_text("title", VALUE, |args| {
        Ok(case::title_filter(&args.subject_text()?).into())
    })
    .weighing(16),
    on_text("capitalize", VALUE, |args| {
        strings::convert(args, case::capitalize)
    })
    .weighing(3),
    // MiniJinja's prints null, booleans and lists one way, and here that depends on the dialect.
    in_place("string", VALUE, as_string).effect(Effect::Shows(0)),
    on_text("safe", VALUE, |args| {
        Ok(minijinja::filters::safe(args.subject_text()?.into()))
    }),
    // MiniJinja's writes `'` as `&#x27;` and escapes `/` too, unlike Jinja2's.
    on_text("escape", VALUE, escape).weighing(7),
    on_text("e", VALUE, escape).weighing(7),
    // These two are hot, and can leave the text with the host. MiniJinja's need it copied in.
    on_text("trim", &["value", "chars"], |args| {
        strings::strip(args, [true, true])
    })
    .shortcut(|args| shortcuts::strip(args, [true, true])),
    on_text("replace", &["value", "old", "new", "count"], |args| {
        Ok(strings::replace(args, &args.required_text("new")?)?.into())
    })
    .shortcut(shortcuts::replace),
    // MiniJinja's drops a final newline, and takes no string for `width`.
    on_text("indent", &["value", "width", "first", "blank"], indent).shortcut(shortcuts::indent),
    // MiniJinja's count no steps, and make a list that `append` cannot change.
    on_text("split", &["value", "sep", "maxsplit"], |args| {
        strings::split(args, false)
    }),
    on_text("lines", VALUE, |args| {
        strings::list_of(args, &mut args.subject_text()?.lines())
    }),
    // It is hot, and leaves the texts with the host. MiniJinja's needs each copied in.
    in_place("join", &["value", "d", "attribute"], join).effect(Effect::Iterates(Gives::Text)),
    // MiniJinja's prints a `%s` its own way, and pads to any width without counting steps.
    builtin("format", &["value", "*"], printf_filter),
    // MiniJinja's escapes HTML, and takes no option but `indent`.
    in_place(
        "tojson",
        &["value", "indent", "ensure_ascii", "separators", "sort_keys"],
        tojson,
    ),
    // MiniJinja's keeps a null, which promptree's dialect replaces, and needs a text copied in.
    in_place("default", DEFAULT, default)
        .taking_missing()
        .effect(Effect::FallsBack),
    in_place("d", DEFAULT, default)
        .taking_missing()
        .effect(Effect::FallsBack),
];

fn as_string(args: &Args) -> Result<Operand> {
    match args.first()? {
        string if string.kind() == ValueKind::String && !string.is_date() => Ok(string.clone()),
        other => context::with(|context| other.to_text(context)).map(Operand::from),
    }
}

fn escape(args: &Args) -> Result<Value> {
    markup::escape(args.subject()?)
}

fn indent(args: &Args) -> Result<Value> {
    if dialect().is_jinja2() {
        strings::string(args.subject()?)?;
    }
    let text = args.subject_text()?;
    let indent = indentation(args, "width", usize::MAX)?.unwrap_or_else(|| "    ".to_owned());
    let (first, blank) = (args.is_set("first")?, args.is_set("blank")?);
    let (text, mut indented) = (text + "\n", String::new());
    // Jinja2 breaks at every sort of line ending, and writes each as a newline.
    let lines: &mut dyn Iterator<Item = &str> = if dialect().is_jinja2() {
        &mut whitespace::lines(&text, false)
    } else {
        &mut text.split_terminator('\n')
    };
    for (index, line) in lines.enumerate() {
        indented.push_str(if index > 0 { "\n" } else { "" });
        let is_indented = match index {
            0 => first,
            _ => blank || !matches!(line, "" | "\r"),
        };
        if is_indented {
            format::append(&mut indented, &indent)?;
        }
        indented.push_str(line);
    }
    Ok(markup::like(args.subject()?, &indented))
}

/// An argument that is a number of spaces, or the very text to indent with.
fn indentation(args: &Args, name: &str, longest: usize) -> Result<Option<String>> {
    if let Some(text) = args.value(name)?.as_ref().and_then(Value::as_str) {
        return Ok(Some(text.chars().take(longest).collect()));
    }
    let Some(width) = args.integer(name)? else {
        return Ok(None);
    };
    let width = (width.clamp(0, u32::MAX.into()) as usize).min(longest);
    charge_text(width)?;
    Ok(Some(" ".repeat(width)))
}

fn join(args: &Args) -> Result<Operand> {
    let separator = match args.given("d") {
        Some(separator) => context::with(|context| separator.to_text(context))?,
        None => Text::EMPTY,
    };
    concatenate(&lists::picked(args)?, separator)
}

fn printf_filter(args: &Args) -> Result<Value> {
    let values = match (args.rest(), args.rest_keywords()) {
        (positional, named) if named.is_empty() => value::tuple(positional)?,
        ([], named) => value::dict(named)?,
        _ => bail!("it takes values by position or by name, not both"),
    };
    format::percent(args.subject()?, &values.to_value()?)
}

fn tojson(args: &Args) -> Result<Operand> {
    charge(8)?;
    let (notation, subject) = (notation(args)?, args.first()?.present()?);
    if let Some(indent) = notation.host_indent()
        && let Some(json) = value::host_json(subject, indent)?
    {
        return Ok(json.into());
    }
    let mut json = String::new();
    notation.write(&mut json, args.subject()?)?;
    Ok(Operand::Own(json.into()))
}

fn notation(args: &Args) -> Result<Notation> {
    let python = dialect().is_jinja2();
    let mut notation = if python {
        Notation::python_json()
    } else {
        Notation::javascript()
    };
    // `JSON.stringify` indents by ten at most, and takes an empty indent for none.
    let is_flag = |indent: &&Operand| indent.kind() == ValueKind::Bool;
    let indent = match args.optional("indent").filter(is_flag) {
        Some(pretty) if python => Some(" ".repeat(pretty.truth()?.into())),
        Some(pretty) => pretty.truth()?.then(|| "  ".to_owned()),
        None => indentation(args, "indent", if python { usize::MAX } else { 10 })?,
    };
    if let Some(indent) = indent.filter(|indent| python || !indent.is_empty()) {
        notation = notation.indented(indent);
    }
    if let Some(separators) = args.optional("separators") {
        let [comma, colon] = &separators.loaded_items()?[..] else {
            bail!("`separators` must be two strings")
        };
        notation = notation.separated(value::text(comma)?.into(), value::text(colon)?.into());
    }
    notation.ascii_only = args.is_set("ensure_ascii")?;
    notation.sort_keys = args.is_set("sort_keys")?;
    Ok(notation)
}

fn default(args: &Args) -> Result<Operand> {
    let subject = args.first()?;
    let is_absent = subject.is_missing() || (subject.is_null() && !dialect().is_jinja2());
    if is_absent || (args.is_set("boolean")? && !subject.truth()?) {
        let default = args.given("default_value").cloned();
        return Ok(default.unwrap_or(Text::EMPTY.into()));
    }
    Ok(subject.clone())
}
