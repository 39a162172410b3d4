//! Lists and mappings as text: `JSON.stringify`, Python's `json.dumps` and Python's `repr`.

use std::fmt::Write;

use minijinja::Value;
use minijinja::value::ValueKind;

use super::collections::Group;
use super::number::{HugeInteger, as_float, javascript_number, python_float};
use super::{Foreign, Iterable, Sort, is_host_function, items, pairs, print};
use crate::boundary::boundary;
use crate::error::{Result, bail};
use crate::host::Question;
use crate::limits::{Limit, VALUE_DEPTH};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Language {
    JavaScript,
    PythonJson,
    PythonRepr,
}

#[derive(Debug)]
pub struct Notation {
    language: Language,
    /// Puts each item on a line of its own, with this much more in front of it.
    pub indent: Option<String>,
    pub comma: String,
    pub colon: String,
    pub ascii_only: bool,
    pub sort_keys: bool,
}

impl Notation {
    pub fn javascript() -> Self {
        Self::new(Language::JavaScript, ",", ":")
    }

    pub fn python_json() -> Self {
        Self::new(Language::PythonJson, ", ", ": ")
    }

    pub fn python_repr() -> Self {
        Self::new(Language::PythonRepr, ", ", ": ")
    }

    fn new(language: Language, comma: &str, colon: &str) -> Self {
        Self {
            language,
            indent: None,
            comma: comma.into(),
            colon: colon.into(),
            ascii_only: false,
            sort_keys: false,
        }
    }

    pub fn indented(self, indent: String) -> Self {
        Self { indent: Some(indent), comma: ",".into(), colon: ": ".into(), ..self }
    }

    pub fn write(&self, out: &mut String, value: &Value) -> Result<()> {
        if is_host_function(value) || print::is_macro(value) {
            bail!("got a function; call it with ()");
        }
        self.value(out, value, 0)
    }

    fn value(&self, out: &mut String, value: &Value, depth: usize) -> Result<()> {
        if depth > VALUE_DEPTH {
            return Err(Limit::Nesting.exceeded());
        }
        let replaced =
            Foreign::of(value).map(|foreign| foreign.own(Question::OwnJson)).transpose()?.flatten();
        let value = replaced.as_ref().unwrap_or(value);
        let start = out.len();
        match value.kind() {
            ValueKind::Iterable
                if self.language == Language::PythonRepr
                    && let Some(sort) = Iterable::sort_of(value) =>
            {
                self.iterable(out, value, sort, depth)?
            }
            ValueKind::Map if self.language == Language::PythonRepr && print::is_engine_object(value) => {
                bail!("only the fields of a namespace, loop or module can be printed")
            }
            ValueKind::Seq | ValueKind::Iterable => return self.list(out, value, depth),
            ValueKind::Map => return self.mapping(out, value, depth),
            _ => self.scalar(out, value)?,
        }
        afford(out, start)
    }

    fn scalar(&self, out: &mut String, value: &Value) -> Result<()> {
        use Language::{JavaScript, PythonJson, PythonRepr};
        match (value.kind(), self.language) {
            (ValueKind::String, PythonRepr) if value.is_safe() => {
                out.extend(["Markup(", &python_string(&print::text(value)?), ")"])
            }
            (ValueKind::String, PythonRepr) => out.push_str(&python_string(&print::text(value)?)),
            (ValueKind::String, _) => self.string(out, &print::text(value)?),
            (ValueKind::Number, language) if !value.is_integer() => {
                let number = as_float(value).unwrap_or(f64::NAN);
                out.push_str(&match (language, number.is_finite()) {
                    (JavaScript, false) => "null".to_owned(),
                    (JavaScript, true) | (PythonJson, false) => javascript_number(number),
                    _ => python_float(number),
                });
            }
            (ValueKind::Bool, JavaScript | PythonJson) => {
                out.push_str(if value.is_true() { "true" } else { "false" })
            }
            (ValueKind::Number | ValueKind::Bool, _) | (ValueKind::None, PythonRepr) => {
                _ = write!(out, "{value}")
            }
            _ if value.downcast_object_ref::<HugeInteger>().is_some() => _ = write!(out, "{value}"),
            (ValueKind::None, _) | (_, JavaScript) => out.push_str("null"),
            (ValueKind::Undefined, PythonRepr) => out.push_str("Undefined"),
            _ => bail!("{} cannot be written as JSON", super::describe(value)),
        }
        Ok(())
    }

    fn iterable(&self, out: &mut String, value: &Value, sort: Sort, depth: usize) -> Result<()> {
        match sort {
            Sort::Generator => bail!("a generator cannot be printed; add `| list` or `| join`"),
            Sort::Range { start, stop, step: 1 } => _ = write!(out, "range({start}, {stop})"),
            Sort::Range { start, stop, step } => _ = write!(out, "range({start}, {stop}, {step})"),
            Sort::View(class) => {
                out.extend([class, "("]);
                self.list(out, value, depth)?;
                out.push(')');
            }
        }
        Ok(())
    }

    fn list(&self, out: &mut String, list: &Value, depth: usize) -> Result<()> {
        let items = items(list)?;
        let as_tuple = (list.is_tuple() || list.downcast_object_ref::<Group>().is_some())
            && self.language == Language::PythonRepr;
        out.push(if as_tuple { '(' } else { '[' });
        for (index, item) in items.iter().enumerate() {
            self.separate(out, index, depth + 1)?;
            self.value(out, item, depth + 1)?;
        }
        if as_tuple && items.len() == 1 {
            out.push(',');
        }
        self.close(out, items.len(), depth, if as_tuple { ')' } else { ']' })
    }

    fn mapping(&self, out: &mut String, mapping: &Value, depth: usize) -> Result<()> {
        let mut pairs = pairs(mapping)?;
        // As in `JSON.stringify`, a field that is undefined or a function is no data.
        if self.language == Language::JavaScript || Foreign::of(mapping).is_some() {
            pairs.retain(|(_, value)| !value.is_undefined() && !is_host_function(value));
        }
        if self.sort_keys {
            super::sort_by_key(&mut pairs, false)?;
        }
        out.push('{');
        for (index, (key, value)) in pairs.iter().enumerate() {
            self.separate(out, index, depth + 1)?;
            if self.language == Language::PythonRepr || key.as_str().is_some() {
                self.value(out, key, depth + 1)?;
            } else {
                let mut name = String::new();
                self.value(&mut name, key, depth + 1)?;
                self.string(out, &name);
            }
            out.push_str(&self.colon);
            self.value(out, value, depth + 1)?;
        }
        self.close(out, pairs.len(), depth, '}')
    }

    /// Writes what goes before the item at `index`.
    fn separate(&self, out: &mut String, index: usize, depth: usize) -> Result<()> {
        let start = out.len();
        if index > 0 {
            out.push_str(&self.comma);
        }
        if let Some(indent) = &self.indent {
            out.push('\n');
            (0..depth).for_each(|_| out.push_str(indent));
        }
        afford(out, start)
    }

    fn close(&self, out: &mut String, count: usize, depth: usize, bracket: char) -> Result<()> {
        if count > 0 {
            self.separate(out, 0, depth)?;
        }
        out.push(bracket);
        Ok(())
    }

    fn string(&self, out: &mut String, text: &str) {
        let needs_escape = |c: char| c < ' ' || c == '"' || c == '\\' || (self.ascii_only && c > '~');
        out.push('"');
        let mut plain_from = 0;
        for (at, c) in text.char_indices().filter(|&(_, c)| needs_escape(c)) {
            out.push_str(&text[plain_from..at]);
            plain_from = at + c.len_utf8();
            match "\"\\\n\r\t\u{8}\u{c}".find(c) {
                Some(index) => out.extend(['\\', b"\"\\nrtbf"[index].into()]),
                None => c.encode_utf16(&mut [0; 2]).iter().for_each(|unit| _ = write!(out, "\\u{unit:04x}")),
            }
        }
        out.push_str(&text[plain_from..]);
        out.push('"');
    }
}

/// Counts what was written after `start`, and checks the whole against the limit.
fn afford(out: &str, start: usize) -> Result<()> {
    boundary(|boundary| boundary.afford_growth(out.len(), out.len() - start))
}

/// Rust and Python escape the same categories, except that Rust escapes a combining mark that opens a string.
fn is_printable(c: char) -> bool {
    let mut pair = [b' '; 5];
    let length = 1 + c.encode_utf8(&mut pair[1..]).len();
    str::from_utf8(&pair[..length]).is_ok_and(|pair| pair.escape_debug().nth(1) == Some(c))
}

fn python_string(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let mut out = String::from(quote);
    for c in text.chars() {
        match c {
            '\n' | '\r' | '\t' | '\\' => out.extend(c.escape_default()),
            _ if c == quote => out.extend(['\\', c]),
            _ if matches!(c, ' '..='~') || is_printable(c) => out.push(c),
            '\0'..='\u{ff}' => _ = write!(out, "\\x{:02x}", c as u32),
            '\u{100}'..='\u{ffff}' => _ = write!(out, "\\u{:04x}", c as u32),
            _ => _ = write!(out, "\\U{:08x}", c as u32),
        }
    }
    out.push(quote);
    out
}
