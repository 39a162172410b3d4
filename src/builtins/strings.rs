//! The methods of Python's `str`. Positions count code points.
//!
//! minijinja-contrib has about half of them, with no `start`, `end` or keywords, and mostly without
//! keeping markup. They are all behind one function, so calling the few that agree with Python
//! would link in the rest: 20 KB gzipped.

use minijinja::Value;

use super::args::Args;
use super::builtin::{Builtin, builtin};
use super::shortcuts;
use crate::collect::TryVec;
use crate::context::budget::{charge, charge_growth};
use crate::context::dialect;
use crate::error::{Result, bail};
use crate::python::letters::{is_letter, is_letter_or_number, offset};
use crate::python::whitespace::{self, is_space};
use crate::python::{case, format, format_spec, markup};
use crate::value::{self, Operand};

const SELF: &[&str] = &["self"];
const STRIP: &[&str] = &["self", "chars"];
const SPLIT: &[&str] = &["self", "sep", "maxsplit"];
const SEARCH: &[&str] = &["self", "sub", "start", "end"];
const PAD: &[&str] = &["self", "width", "fillchar"];

/// The rows for both dialects.
pub const METHODS: &[Builtin] = &[
    builtin("startswith", SEARCH, |args| {
        has_affix(args, |text, affix| text.starts_with(affix))
    })
    .shortcut(|args| shortcuts::has_affix(args, false)),
    builtin("endswith", SEARCH, |args| {
        has_affix(args, |text, affix| text.ends_with(affix))
    })
    .shortcut(|args| shortcuts::has_affix(args, true)),
    builtin("strip", STRIP, |args| strip(args, [true, true]))
        .shortcut(|args| shortcuts::strip(args, [true, true])),
    builtin("lstrip", STRIP, |args| strip(args, [true, false]))
        .shortcut(|args| shortcuts::strip(args, [true, false])),
    builtin("rstrip", STRIP, |args| strip(args, [false, true]))
        .shortcut(|args| shortcuts::strip(args, [false, true])),
    builtin("split", SPLIT, |args| split(args, false)),
    builtin("rsplit", SPLIT, |args| split(args, true)),
    builtin("splitlines", &["self", "keepends"], |args| {
        let (text, keeps_ends) = (args.subject_text()?, args.is_set("keepends")?);
        list_of(args, &mut whitespace::lines(&text, keeps_ends))
    })
    .weighing(8),
    builtin("partition", &["self", "sep"], |args| partition(args, false)),
    builtin("rpartition", &["self", "sep"], |args| partition(args, true)),
    builtin("removeprefix", &["self", "affix"], |args| {
        remove(args, |text, affix| text.strip_prefix(affix))
    }),
    builtin("removesuffix", &["self", "affix"], |args| {
        remove(args, |text, affix| text.strip_suffix(affix))
    }),
    builtin("replace", &["self", "old", "new", "count"], |args| {
        let new = markup::within(args.subject()?, &args.required_value("new")?)?;
        let replaced = replace(args, &value::text(&new)?)?;
        Ok(markup::like(args.subject()?, &replaced))
    })
    .shortcut(shortcuts::replace),
    builtin("join", &["self", "items"], |args| {
        let (separator, items) = (args.subject()?, args.required("items")?.loaded_items()?);
        markup::join(separator, &items, &args.subject_text()?)
    })
    .shortcut(shortcuts::join),
    builtin("format", &["self", "*"], |args| {
        let positional = args.rest().iter().map(Operand::to_value).try_vec()?;
        let named = value::dict(args.rest_keywords())?.to_value()?;
        format::braces(args.subject()?, &positional, &named)
    }),
    builtin("format_map", &["self", "mapping"], |args| {
        format::braces(args.subject()?, &[], &args.required_value("mapping")?)
    }),
    builtin("upper", SELF, |args| convert(args, case::upper)).weighing(4),
    builtin("lower", SELF, |args| convert(args, case::lower)),
    builtin("casefold", SELF, |args| convert(args, case::fold)).weighing(18),
    builtin("capitalize", SELF, |args| convert(args, case::capitalize)).weighing(3),
    builtin("title", SELF, |args| convert(args, case::title_method)).weighing(18),
    builtin("swapcase", SELF, |args| convert(args, case::swapcase)).weighing(20),
    builtin("find", SEARCH, |args| {
        Ok(find(args, false)?.unwrap_or((-1).into()))
    }),
    builtin("rfind", SEARCH, |args| {
        Ok(find(args, true)?.unwrap_or((-1).into()))
    }),
    builtin("index", SEARCH, |args| index(args, false)),
    builtin("rindex", SEARCH, |args| index(args, true)),
    builtin("count", SEARCH, |args| {
        let sub = args.required_text("sub")?;
        let count = window(args)?.map_or(0, |(_, text)| text.matches(&sub).count());
        Ok(count.into())
    }),
    builtin("ljust", PAD, |args| pad(args, '<', width(args)?)),
    builtin("rjust", PAD, |args| pad(args, '>', width(args)?)),
    builtin("center", PAD, |args| pad(args, '^', width(args)?)),
    builtin("zfill", &["self", "width"], |args| {
        pad(args, '=', width(args)?)
    }),
    builtin("islower", SELF, |args| ask(args, case::is_lower)),
    builtin("isupper", SELF, |args| ask(args, case::is_upper)),
    builtin("istitle", SELF, |args| ask(args, case::is_title)),
    builtin("isascii", SELF, |args| ask(args, str::is_ascii)),
    builtin("isspace", SELF, |args| consists_of(args, is_space)),
    builtin("isalpha", SELF, |args| consists_of(args, is_letter)),
    builtin("isalnum", SELF, |args| {
        consists_of(args, is_letter_or_number)
    }),
    builtin("isdigit", SELF, is_digits),
    builtin("isdecimal", SELF, is_digits),
    builtin("isnumeric", SELF, |args| {
        consists_of(args, char::is_numeric)
    }),
];

/// The text of a string, for where Python refuses any other value.
pub fn string(value: &Value) -> Result<&str> {
    match value.as_str() {
        Some(text) => Ok(text),
        None => bail!("expected a string, got {}", value::describe(value)),
    }
}

/// The subject with `new` in place of `old`.
pub fn replace(args: &Args, new: &str) -> Result<String> {
    let (text, old) = (args.subject_text()?, args.required_text("old")?);
    let count = args
        .integer("count")?
        .and_then(|count| usize::try_from(count).ok())
        .unwrap_or(usize::MAX);
    let (mut replaced, mut copied) = (String::with_capacity(text.len()), 0);
    for (at, _) in text.match_indices(&old).take(count) {
        charge_growth(replaced.len() + new.len(), new.len())?;
        replaced.extend([&text[copied..at], new]);
        copied = at + old.len();
    }
    Ok(replaced + &text[copied..])
}

/// A list of the pieces of the subject.
pub fn list_of(args: &Args, pieces: &mut dyn Iterator<Item = &str>) -> Result<Value> {
    let subject = args.subject()?;
    let counted = |piece| charge(1).map(|()| Operand::Own(markup::like(subject, piece)));
    value::list(pieces.map(counted).try_vec()?)?.to_value()
}

/// Python tells digits and decimals from other numerals, by tables that Rust's library lacks.
fn is_digits(args: &Args) -> Result<Value> {
    let answer = consists_of(args, char::is_numeric)?;
    if answer.is_true() && !args.subject_text()?.is_ascii() && dialect().is_jinja2() {
        bail!("only the digits 0 to 9 are supported");
    }
    Ok(answer)
}

/// The subject's text after `change`. Markup stays markup.
pub fn convert(args: &Args, change: fn(&str) -> String) -> Result<Value> {
    let changed = change(&args.subject_text()?);
    Ok(markup::like(args.subject()?, &changed))
}

/// Whether the subject's text passes `test`.
pub fn ask(args: &Args, test: fn(&str) -> bool) -> Result<Value> {
    charge(args.first()?.text_size() / 2)?;
    Ok(test(&args.subject_text()?).into())
}

fn consists_of(args: &Args, test: fn(char) -> bool) -> Result<Value> {
    charge(args.first()?.text_size() / 4)?;
    let text = args.subject_text()?;
    Ok((!text.is_empty() && text.chars().all(test)).into())
}

/// The subject without `chars`, or else whitespace, at the chosen ends.
pub fn strip(args: &Args, [start, end]: [bool; 2]) -> Result<Value> {
    let (subject, text, chars) = (args.subject()?, args.subject_text()?, args.text("chars")?);
    // Once the steps are spent, this stops early and the next step reports it.
    let is_among = |chars: &str, c| charge(chars.len() / 128).is_ok() && chars.contains(c);
    let unwanted = |c| match &chars {
        Some(chars) => is_among(chars, c),
        None => is_space(c),
    };
    let mut kept = &*text;
    if start {
        kept = kept.trim_start_matches(unwanted);
    }
    if end {
        kept = kept.trim_end_matches(unwanted);
    }
    if subject.as_str().is_some() && kept.len() == text.len() {
        return Ok(subject.clone());
    }
    Ok(markup::like(subject, kept))
}

fn separator(args: &Args) -> Result<Option<String>> {
    match args.text("sep")? {
        Some(separator) if separator.is_empty() => bail!("the separator cannot be empty"),
        separator => Ok(separator),
    }
}

/// The piece at one end of `text`, and what lies beyond the separator or space next to it.
fn cut<'a>(text: &'a str, separator: Option<&str>, from_end: bool) -> Option<(&'a str, &'a str)> {
    let swap = |(rest, piece)| (piece, rest);
    match (separator, from_end) {
        (Some(separator), false) => text.split_once(separator),
        (Some(separator), true) => text.rsplit_once(separator).map(swap),
        (None, false) => text.split_once(is_space),
        (None, true) => text.rsplit_once(is_space).map(swap),
    }
}

/// The pieces between each `sep`, or else between runs of whitespace.
pub fn split(args: &Args, from_end: bool) -> Result<Value> {
    let (text, separator) = (args.subject_text()?, separator(args)?);
    let mut splits_left = args.integer("maxsplit")?.unwrap_or(-1).max(-1);
    let mut rest = Some(&*text);
    let mut pieces = std::iter::from_fn(|| {
        let text = match (rest.take()?, &separator) {
            (text, Some(_)) => text,
            (text, None) if from_end => text.trim_end_matches(is_space),
            (text, None) => text.trim_start_matches(is_space),
        };
        let parts = if splits_left == 0 {
            None
        } else {
            cut(text, separator.as_deref(), from_end)
        };
        (splits_left, rest) = (splits_left - 1, parts.map(|(_, rest)| rest));
        Some(parts.map_or(text, |(piece, _)| piece))
            .filter(|piece| separator.is_some() || !piece.is_empty())
    });
    let list = list_of(args, &mut pieces)?;
    if from_end && let Some(list) = list.downcast_object_ref::<value::List>() {
        list.read().reverse();
    }
    Ok(list)
}

fn partition(args: &Args, from_end: bool) -> Result<Value> {
    let (subject, text) = (args.subject()?, args.subject_text()?);
    let Some(separator) = separator(args)? else {
        bail!("it needs the argument `sep`")
    };
    let mut parts = cut(&text, Some(&separator), from_end)
        .map_or([&*text, "", ""], |(piece, rest)| [piece, &separator, rest]);
    if from_end {
        parts.reverse();
    }
    value::tuple(&parts.map(|part| Operand::Own(markup::like(subject, part))))?.to_value()
}

fn remove(args: &Args, without: for<'a> fn(&'a str, &str) -> Option<&'a str>) -> Result<Value> {
    let text = args.subject_text()?;
    let kept = without(&text, &args.required_text("affix")?).unwrap_or(&text);
    Ok(markup::like(args.subject()?, kept))
}

/// The position of `start`, and the subject from there to `end`. It is `None` if they cross.
fn window<'a>(args: &'a Args) -> Result<Option<(usize, &'a str)>> {
    let text = string(args.subject()?)?;
    let (start, end) = (args.integer("start")?, args.integer("end")?);
    if start.or(end).is_none() {
        return Ok(Some((0, text)));
    }
    let length = text.chars().count() as i64;
    let position = |index: i64| (index + if index < 0 { length } else { 0 }).max(0);
    let start = start.map_or(0, position);
    let end = end.map_or(length, position).min(length);
    if start > end {
        return Ok(None);
    }
    let (start, end) = (start as usize, end as usize);
    Ok(Some((start, &text[offset(text, start)..offset(text, end)])))
}

fn has_affix(args: &Args, test: fn(&str, &str) -> bool) -> Result<Value> {
    let (given, window) = (args.required_value("sub")?, window(args)?);
    let affixes = if value::is_list(&given) {
        value::items(&given)?
    } else {
        vec![given]
    };
    for affix in affixes {
        let affix = string(&affix)?;
        if window.is_some_and(|(_, text)| test(text, affix)) {
            return Ok(true.into());
        }
    }
    Ok(false.into())
}

fn find(args: &Args, from_end: bool) -> Result<Option<Value>> {
    let sub = args.required_text("sub")?;
    Ok(window(args)?.and_then(|(start, text)| {
        let (piece, rest) = cut(text, Some(&sub), from_end)?;
        let before = if from_end { rest } else { piece };
        Some((start + before.chars().count()).into())
    }))
}

fn index(args: &Args, from_end: bool) -> Result<Value> {
    match find(args, from_end)? {
        Some(position) => Ok(position),
        None => bail!("the text is not in the string"),
    }
}

fn width(args: &Args) -> Result<i64> {
    args.required("width")?;
    Ok(args.integer("width")?.unwrap_or(0))
}

/// The subject, padded to `width`. `align` is `<`, `>`, `^` or `=`, as in a format specification.
pub fn pad(args: &Args, align: char, width: i64) -> Result<Value> {
    let text = args.subject_text()?;
    let width = width.clamp(0, u32::MAX.into()) as usize;
    let usual_fill = if align == '=' { "0" } else { " " };
    let Ok(fill) = args
        .text("fillchar")?
        .as_deref()
        .unwrap_or(usual_fill)
        .parse()
    else {
        bail!("`fillchar` must be one character")
    };
    let room = width.saturating_sub(text.chars().count());
    let (sign, rest) = text.split_at(usize::from(align == '=' && text.starts_with(['+', '-'])));
    let before = match align {
        '<' => 0,
        // An odd space goes in front only if the width is odd too.
        '^' => room / 2 + (room & width & 1),
        _ => room,
    };
    let padded = [
        sign,
        &format_spec::repeat(fill, before)?,
        rest,
        &format_spec::repeat(fill, room - before)?,
    ];
    Ok(markup::like(args.subject()?, &padded.concat()))
}
