//! Filters that make text.

use minijinja::Value;

use super::jinja2::{case, format, markup, strings, whitespace};
use super::{Args, Builtin, builtin};
use crate::boundary::boundary;
use crate::error::{Result, bail};
use crate::value::{self, Notation};

pub const FILTERS: &[Builtin] = &[
    builtin("upper", &["value"], |args| strings::convert(args, case::upper)),
    builtin("lower", &["value"], |args| strings::convert(args, case::lower)),
    builtin("title", &["value"], |args| Ok(case::title_filter(&args.subject_text()?).into())),
    builtin("capitalize", &["value"], |args| strings::convert(args, case::capitalize)),
    builtin("string", &["value"], as_string),
    builtin("safe", &["value"], |args| Ok(Value::from_safe_string(args.subject_text()?.into()))),
    builtin("escape", &["value"], escape),
    builtin("e", &["value"], escape),
    builtin("trim", &["value", "chars"], |args| strings::strip(args, true, true)),
    builtin("replace", &["value", "old", "new", "count"], |args| {
        Ok(replace(args, &args.required_text("new")?)?.into())
    }),
    builtin("indent", &["value", "width", "first", "blank"], indent),
    builtin("split", &["value", "sep", "maxsplit"], |args| strings::split(args, false)),
    builtin("lines", &["value"], |args| strings(args, &mut args.subject_text()?.lines())),
    builtin("join", &["value", "d", "attribute"], join),
    builtin("format", &["value", "*"], printf_filter),
    builtin("tojson", &["value", "indent", "ensure_ascii", "separators", "sort_keys"], tojson),
    builtin("default", &["value", "default_value", "boolean"], default).taking_missing(),
    builtin("d", &["value", "default_value", "boolean"], default).taking_missing(),
];

fn as_string(args: &Args) -> Result<Value> {
    let subject = args.subject()?;
    Ok(if subject.as_str().is_some() { subject.clone() } else { value::text(subject)?.into() })
}

fn escape(args: &Args) -> Result<Value> {
    markup::escape(args.subject()?)
}

pub fn replace(args: &Args, new: &str) -> Result<String> {
    let (text, old) = (args.subject_text()?, args.required_text("old")?);
    let count = args.integer("count")?.and_then(|count| usize::try_from(count).ok()).unwrap_or(usize::MAX);
    let (mut replaced, mut copied) = (String::with_capacity(text.len()), 0);
    for (at, _) in text.match_indices(&old).take(count) {
        boundary(|boundary| boundary.afford_growth(replaced.len() + new.len(), new.len()))?;
        replaced.extend([&text[copied..at], new]);
        copied = at + old.len();
    }
    Ok(replaced + &text[copied..])
}

fn indent(args: &Args) -> Result<Value> {
    if args.dialect().is_jinja2() {
        strings::string(args.subject()?)?;
    }
    let text = args.subject_text()?;
    let indent = indentation(args, "width", usize::MAX)?.unwrap_or_else(|| "    ".to_owned());
    let (first, blank) = (args.flag("first")? == Some(true), args.flag("blank")? == Some(true));
    let (text, mut indented) = (text + "\n", String::new());
    // Jinja2 breaks at every sort of line ending, and writes each as a newline.
    let lines: &mut dyn Iterator<Item = &str> = match args.dialect().is_jinja2() {
        true => &mut whitespace::lines(&text, false),
        false => &mut text.split_terminator('\n'),
    };
    for (index, line) in lines.enumerate() {
        indented.push_str(if index > 0 { "\n" } else { "" });
        if if index == 0 { first } else { blank || !matches!(line, "" | "\r") } {
            format::append(&mut indented, &indent)?;
        }
        indented.push_str(line);
    }
    Ok(markup::like(args.subject()?, &indented))
}

/// An argument that is a number of spaces, or the very text to indent with.
fn indentation(args: &Args, name: &str, longest: usize) -> Result<Option<String>> {
    if let Some(text) = args.optional(name).as_ref().and_then(Value::as_str) {
        return Ok(Some(text.chars().take(longest).collect()));
    }
    let Some(width) = args.integer(name)? else { return Ok(None) };
    let width = usize::try_from(width.clamp(0, u32::MAX.into())).unwrap_or(0).min(longest);
    args.afford(width, 1)?;
    Ok(Some(" ".repeat(width)))
}

/// A list of the pieces of the subject.
pub fn strings(args: &Args, pieces: &mut dyn Iterator<Item = &str>) -> Result<Value> {
    let subject = args.subject()?;
    let counted = |piece| boundary(|boundary| boundary.spend(1)).map(|()| markup::like(subject, piece));
    value::list(pieces.map(counted).collect::<Result<_>>()?)
}

fn join(args: &Args) -> Result<Value> {
    concatenate(&super::lists::picked(args)?, &value::text(&args.given("d").unwrap_or_else(|| "".into()))?)
}

/// The text of each value, with `separator` between them.
pub fn concatenate(values: &[Value], separator: &str) -> Result<Value> {
    let mut joined = String::new();
    for (index, value) in values.iter().enumerate() {
        let (text, separator) = (value::text(value)?, if index > 0 { separator } else { "" });
        let added = separator.len() + text.len();
        boundary(|boundary| boundary.afford_growth(joined.len() + added, added))?;
        joined.extend([separator, &text]);
    }
    Ok(joined.into())
}

fn printf_filter(args: &Args) -> Result<Value> {
    let values = match (args.rest(), args.rest_keywords()?) {
        (positional, named) if named.is_empty() => value::tuple(positional.to_vec())?,
        ([], named) => value::dict(named)?,
        _ => bail!("it takes values by position or by name, not both"),
    };
    format::percent(args.subject()?, &values)
}

fn tojson(args: &Args) -> Result<Value> {
    let python = args.dialect().is_jinja2();
    let mut notation = if python { Notation::python_json() } else { Notation::javascript() };
    // `JSON.stringify` indents by ten at most, and takes an empty indent for none.
    let indent = match args.optional("indent").map(bool::try_from) {
        Some(Ok(pretty)) => {
            if python {
                Some(" ".repeat(pretty.into()))
            } else {
                pretty.then(|| "  ".to_owned())
            }
        }
        _ => indentation(args, "indent", if python { usize::MAX } else { 10 })?,
    };
    if let Some(indent) = indent.filter(|indent| python || !indent.is_empty()) {
        notation = notation.indented(indent);
    }
    if let Some(separators) = args.optional("separators") {
        let [comma, colon] = &value::items(&separators)?[..] else {
            bail!("`separators` must be two strings")
        };
        (notation.comma, notation.colon) = (value::text(comma)?.into(), value::text(colon)?.into());
    }
    notation.ascii_only = args.flag("ensure_ascii")? == Some(true);
    notation.sort_keys = args.flag("sort_keys")? == Some(true);
    let mut json = String::new();
    notation.write(&mut json, value::present(args.subject()?)?)?;
    Ok(json.into())
}

fn default(args: &Args) -> Result<Value> {
    let subject = args.subject()?;
    let absent = subject.is_undefined() || (subject.is_none() && !args.dialect().is_jinja2());
    if absent || (args.flag("boolean")? == Some(true) && !value::truth(subject)?) {
        return Ok(args.given("default_value").unwrap_or_else(|| "".into()));
    }
    Ok(subject.clone())
}
