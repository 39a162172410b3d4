//! The `pprint` filter: Python's `repr` with sorted keys, broken into lines where it is too wide.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::args::Args;
use crate::error::Result;
use crate::python::format::append;
use crate::python::format_spec::repeat;
use crate::python::whitespace::{self, is_space};
use crate::value::{self, Notation, Operand};

const WIDTH: usize = 80;

/// The subject as Python's `pformat` lays it out.
pub fn pprint(args: &Args) -> Result<Value> {
    let mut out = String::new();
    write(&mut out, args.subject()?, 0, 0)?;
    Ok(out.into())
}

/// A value on one line, and that line's width.
fn flat(value: &Value) -> Result<(String, usize)> {
    let (mut notation, mut text) = (Notation::python_repr(), String::new());
    notation.sort_keys = true;
    notation.write(&mut text, value)?;
    let width = text.chars().count();
    Ok((text, width))
}

/// Writes a value that starts at column `indent`, with `trailing` characters after its end.
fn write(out: &mut String, value: &Value, indent: usize, trailing: usize) -> Result<()> {
    let (text, width) = flat(value)?;
    if indent + width + trailing <= WIDTH {
        return append(out, &text);
    }
    // A list's entries have no key.
    let (entries, [open, close]) = match value.kind() {
        ValueKind::String if width > 2 && !value.is_safe() => {
            return string(out, &value::text(value)?, indent, trailing);
        }
        ValueKind::Map => (
            value::sort_by_name(Operand::from(value).pairs()?)?,
            ["{", "}"],
        ),
        ValueKind::Seq => {
            let items = Operand::from(value).items()?.into_iter();
            let entries: Vec<_> = items.map(|item| (Operand::MISSING, item)).collect();
            let brackets = match entries.len() {
                _ if !value::is_tuple(value) => ["[", "]"],
                1 => ["(", ",)"],
                _ => ["(", ")"],
            };
            (entries, brackets)
        }
        _ => return append(out, &text),
    };
    out.push_str(open);
    for (index, (key, item)) in entries.iter().enumerate() {
        if index > 0 {
            append(out, &[",\n", &repeat(' ', indent + 1)?].concat())?;
        }
        let mut column = indent + 1;
        if !key.is_missing() {
            let (key, width) = flat(&key.to_value()?)?;
            out.extend([&key, ": "]);
            column += width + 2;
        }
        let is_last = index + 1 == entries.len();
        let after = if is_last { trailing + close.len() } else { 1 };
        write(out, &item.to_value()?, column, after)?;
    }
    append(out, close)
}

/// Adjacent literals, broken at line ends and after spaces. Outside any list, they need brackets.
fn string(out: &mut String, text: &str, indent: usize, trailing: usize) -> Result<()> {
    let bracket = usize::from(indent == 0);
    let (mut literals, mut start, mut end) = (Vec::new(), 0, 0);
    for line in whitespace::lines(text, true) {
        let line_end = end + line.len();
        while end < line_end {
            let word = text[end..line_end].trim_start_matches(|c| !is_space(c));
            let next = line_end - word.trim_start_matches(is_space).len();
            let is_last = next == text.len();
            let after = if is_last { trailing + bracket } else { 0 };
            if start < end && indent + bracket + flat(&text[start..next].into())?.1 + after > WIDTH
            {
                literals.push(flat(&text[start..end].into())?.0);
                start = end;
            }
            end = next;
        }
        literals.push(flat(&text[start..end].into())?.0);
        start = end;
    }
    let bracket = if literals.len() > 1 { bracket } else { 0 };
    let newline = ["\n", &repeat(' ', indent + bracket)?].concat();
    for (index, literal) in literals.iter().enumerate() {
        let before = if index > 0 { &newline } else { &"("[..bracket] };
        append(out, &[before, literal].concat())?;
    }
    append(out, &")"[..bracket])
}
