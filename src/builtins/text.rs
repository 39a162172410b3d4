//! Filters that make text.

use minijinja::formatting::{self, FormatStyle};
use minijinja::value::{Kwargs, StringInput};
use minijinja::{Value, filters};

use super::{Args, Builtin, builtin};
use crate::boundary::boundary;
use crate::error::{Result, bail};
use crate::value::{self, Notation};

pub const FILTERS: &[Builtin] = &[
    builtin("upper", &["value"], |args| Ok(args.subject_text()?.to_uppercase().into())),
    builtin("lower", &["value"], |args| Ok(args.subject_text()?.to_lowercase().into())),
    builtin("title", &["value"], |args| Ok(filters::title(args.subject_text()?).into())),
    builtin("capitalize", &["value"], capitalize),
    builtin("string", &["value"], as_string),
    builtin("safe", &["value"], |args| Ok(Value::from_safe_string(args.subject_text()?.into()))),
    builtin("escape", &["value"], escape),
    builtin("e", &["value"], escape),
    builtin("trim", &["value", "chars"], trim),
    builtin("replace", &["value", "old", "new", "count"], replace),
    builtin("indent", &["value", "width", "first", "blank"], indent),
    builtin("split", &["value", "sep", "maxsplit"], split),
    builtin("lines", &["value"], |args| strings(&mut args.subject_text()?.lines())),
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

fn capitalize(args: &Args) -> Result<Value> {
    Ok(filters::capitalize(StringInput::new(args.state, &as_string(args)?)?))
}

/// Escapes as MarkupSafe does, and like it never twice.
fn escape(args: &Args) -> Result<Value> {
    if args.subject()?.is_safe() {
        return as_string(args);
    }
    Ok(Value::from_safe_string(escape_html(&args.subject_text()?)))
}

pub fn escape_html(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match "&<>\"'".find(c) {
            Some(index) => escaped.push_str(["&amp;", "&lt;", "&gt;", "&#34;", "&#39;"][index]),
            None => escaped.push(c),
        }
    }
    escaped
}

fn trim(args: &Args) -> Result<Value> {
    let text = args.subject_text()?;
    let trimmed = match args.text("chars")? {
        Some(chars) => text.trim_matches(|c| chars.contains(c)),
        None => text.trim(),
    };
    if trimmed.len() == text.len() { as_string(args) } else { Ok(trimmed.into()) }
}

pub fn replace(args: &Args) -> Result<Value> {
    let (text, old, new) = (args.subject_text()?, args.required_text("old")?, args.required_text("new")?);
    let count = args.integer("count")?.and_then(|count| usize::try_from(count).ok()).unwrap_or(usize::MAX);
    let (mut replaced, mut copied) = (String::with_capacity(text.len()), 0);
    for (at, _) in text.match_indices(&old).take(count) {
        boundary(|boundary| boundary.afford_growth(replaced.len() + new.len(), new.len()))?;
        replaced.extend([&text[copied..at], &new]);
        copied = at + old.len();
    }
    Ok((replaced + &text[copied..]).into())
}

fn indent(args: &Args) -> Result<Value> {
    let text = args.subject_text()?;
    let indent = indentation(args, "width", usize::MAX)?.unwrap_or_else(|| "    ".to_owned());
    let (first, blank) = (args.flag("first")? == Some(true), args.flag("blank")? == Some(true));
    args.afford(text.matches('\n').count(), indent.len())?;
    let mut indented = String::with_capacity(text.len());
    for (index, line) in text.split('\n').enumerate() {
        indented.push_str(if index > 0 { "\n" } else { "" });
        if if index == 0 { first } else { blank || !matches!(line, "" | "\r") } {
            indented.push_str(&indent);
        }
        indented.push_str(line);
    }
    Ok(indented.into())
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

/// A list of the pieces of a text.
pub fn strings(pieces: &mut dyn Iterator<Item = &str>) -> Result<Value> {
    let counted = |piece| boundary(|boundary| boundary.spend(1)).map(|()| Value::from(piece));
    value::list(pieces.map(counted).collect::<Result<_>>()?)
}

pub fn split(args: &Args) -> Result<Value> {
    let text = args.subject_text()?;
    let splits = args.integer("maxsplit")?.and_then(|splits| usize::try_from(splits).ok());
    let pieces = splits.map_or(usize::MAX, |splits| splits.saturating_add(1));
    match args.text("sep")?.as_deref() {
        Some("") => bail!("the separator cannot be empty"),
        Some(separator) => strings(&mut text.splitn(pieces, separator)),
        None => {
            let mut words = text.split_whitespace().enumerate().take(pieces);
            let rest_from = |word: &str| &text[word.as_ptr().addr() - text.as_ptr().addr()..];
            strings(
                &mut words
                    .by_ref()
                    .map(|(index, word)| if index + 1 == pieces { rest_from(word) } else { word }),
            )
        }
    }
}

fn join(args: &Args) -> Result<Value> {
    concatenate(&super::lists::picked(args)?, &args.text("d")?.unwrap_or_default())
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
    format(args, FormatStyle::Printf, &args.subject_text()?, args.rest(), args.rest_keywords()?)
}

/// Python's `%` and `str.format`.
pub fn format(
    args: &Args,
    style: FormatStyle,
    pattern: &str,
    positional: &[Value],
    named: Vec<(Value, Value)>,
) -> Result<Value> {
    // MiniJinja would pad to any width, and print booleans, null and floats the way that Python does.
    let opener = if matches!(style, FormatStyle::Printf) { '%' } else { ':' };
    for specification in pattern.split(opener).skip(1) {
        let numbers =
            specification.split(|c: char| c.is_ascii_alphabetic() || c == '}').next().unwrap_or_default();
        let widths = numbers.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
        args.afford(widths.map(|digits| digits.parse().unwrap_or(usize::MAX)).max().unwrap_or(0), 1)?;
    }
    let printable = |value: &Value| match value::as_float(value) {
        Some(number) if !args.dialect().is_jinja2() && !value.is_integer() => {
            Ok(value::from_javascript(number))
        }
        _ if value.is_number() || value.as_object().is_some() && !value::is_host_function(value) => {
            Ok(value.clone())
        }
        _ if args.dialect().is_jinja2() && !value.is_undefined() => Ok(value.clone()),
        _ => value::text(value).map(Value::from),
    };
    let mut arguments = positional.iter().map(printable).collect::<Result<Vec<_>>>()?;
    if !named.is_empty() {
        let named = named.iter().map(|(name, value)| Ok((name.to_string(), printable(value)?)));
        arguments.push(named.collect::<Result<Kwargs>>()?.into());
    }
    Ok(formatting::format(style, pattern, &arguments)?.into())
}

fn tojson(args: &Args) -> Result<Value> {
    let python = args.dialect().is_jinja2();
    let mut notation = if python { Notation::python_json() } else { Notation::javascript() };
    // `JSON.stringify` indents by ten at most, and takes an empty indent for none.
    let indent = match args.optional("indent").map(bool::try_from) {
        Some(Ok(pretty)) => pretty.then(|| "  ".to_owned()),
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
