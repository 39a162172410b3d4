//! Lists and mappings as text: `JSON.stringify`, Python's `json.dumps` and Python's `repr`.

use std::fmt::Write;

use minijinja::Value;
use minijinja::value::ValueKind;

use super::number::{HugeInteger, as_float, javascript_number, python_float};
use super::tuple::Group;
use super::{Iterable, Operand, Role, host_json, print, sort_by_name};
use crate::context::budget::{charge, charge_growth};
use crate::error::{Limit, Result, bail};
use crate::host::{HostQuery, HostValue};
use crate::limits::VALUE_DEPTH;

/// The host is offered the values down to this depth, so that one Map does not slow down all the
/// rows around it. Each offer that it declines costs a walk of the value.
const DEEPEST_OFFER: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Language {
    JavaScript,
    PythonJson,
    PythonRepr,
}

/// A way to write values.
#[derive(Debug)]
pub struct Notation {
    language: Language,
    /// Puts each item on a line of its own, with this much more in front of it.
    indent: Option<String>,
    comma: String,
    colon: String,
    has_own_separators: bool,
    /// Whether characters beyond ASCII are written as escapes.
    pub ascii_only: bool,
    pub sort_keys: bool,
}

impl Notation {
    /// `JSON.stringify`, extended to Map, Set and BigInt.
    pub fn javascript() -> Self {
        Self::new(Language::JavaScript, ",", ":")
    }

    /// `json.dumps`.
    pub fn python_json() -> Self {
        Self::new(Language::PythonJson, ", ", ": ")
    }

    /// `repr`.
    pub fn python_repr() -> Self {
        Self::new(Language::PythonRepr, ", ", ": ")
    }

    fn new(language: Language, comma: &str, colon: &str) -> Self {
        Self {
            language,
            indent: None,
            comma: comma.into(),
            colon: colon.into(),
            has_own_separators: false,
            ascii_only: false,
            sort_keys: false,
        }
    }

    /// This notation with other text between items, and after keys.
    pub fn separated(self, comma: String, colon: String) -> Self {
        Self {
            comma,
            colon,
            has_own_separators: true,
            ..self
        }
    }

    /// This notation with each item on a line of its own.
    pub fn indented(self, indent: String) -> Self {
        Self {
            indent: Some(indent),
            comma: ",".into(),
            colon: ": ".into(),
            ..self
        }
    }

    /// Appends the text of a value.
    pub fn write(&self, out: &mut String, value: &Value) -> Result<()> {
        if let Some(super::Internal::Loop(_)) = value.downcast_object_ref() {
            bail!("only the fields of a loop can be printed");
        }
        if (super::is_host_function(value) && !Operand::from(value).is_schema())
            || value.downcast_object_ref::<super::Internal>().is_some()
        {
            bail!("got a function"; "call it with ()");
        }
        self.value(out, &value.into(), 0)
    }

    fn value(&self, out: &mut String, value: &Operand, depth: usize) -> Result<()> {
        if depth > VALUE_DEPTH {
            return Err(Limit::Nesting.exceeded());
        }
        let start = out.len();
        if (1..=DEEPEST_OFFER).contains(&depth) && self.write_by_host(out, value, depth)? {
            return charge_since(out, start);
        }
        value.refuse_opaque()?;
        let replaced = value.ask(HostQuery::OwnJson)?;
        let value = if replaced.is_missing() {
            value
        } else {
            &replaced
        };
        let is_repr = self.language == Language::PythonRepr;
        match value.kind() {
            ValueKind::Iterable if is_repr && let Some(iterable) = value.downcast() => {
                self.iterable(out, value, iterable, depth)?
            }
            ValueKind::Map if is_repr && value.role() != Role::Data => {
                bail!("only the fields of a namespace or a module can be printed")
            }
            ValueKind::Map if matches!(value.role(), Role::Module(_)) => {
                bail!(
                    "a module cannot be printed";
                    "call one of its macros, or use `include` for its text"
                )
            }
            ValueKind::Seq | ValueKind::Iterable => return self.list(out, value, depth),
            ValueKind::Map => return self.mapping(out, value, depth),
            _ => self.scalar(out, &value.to_value()?)?,
        }
        charge_since(out, start)
    }

    /// The indentation to ask `JSON.stringify` for, if that writes this notation.
    pub fn host_indent(&self) -> Option<u32> {
        let indent = self.indent.as_deref().unwrap_or_default();
        let is_plain = self.language == Language::JavaScript && !self.ascii_only && !self.sort_keys;
        (is_plain && !self.has_own_separators && indent.bytes().all(|byte| byte == b' '))
            .then_some(indent.len() as u32)
    }

    fn write_by_host(&self, out: &mut String, value: &Operand, depth: usize) -> Result<bool> {
        let Some(indent) = self.host_indent() else {
            return Ok(false);
        };
        let Some(json) = host_json(value, indent)? else {
            return Ok(false);
        };
        let json = Operand::from(json).to_value()?;
        let margin = ["\n", &" ".repeat(depth * indent as usize)].concat();
        out.push_str(&json.as_str().unwrap_or_default().replace('\n', &margin));
        Ok(true)
    }

    fn scalar(&self, out: &mut String, value: &Value) -> Result<()> {
        use Language::{JavaScript, PythonJson, PythonRepr};
        match (value.kind(), self.language) {
            (ValueKind::String, PythonRepr) if value.is_safe() => {
                out.extend(["Markup(", &python_string(&print::text(value)?)?, ")"])
            }
            (ValueKind::String, PythonRepr) => out.push_str(&python_string(&print::text(value)?)?),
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
                out.push_str(&print::spelling(value))
            }
            _ if value.downcast_object_ref::<HugeInteger>().is_some() => {
                out.push_str(&print::spelling(value))
            }
            (ValueKind::None, _) | (_, JavaScript) => out.push_str("null"),
            (ValueKind::Undefined, PythonRepr) => out.push_str("Undefined"),
            _ => bail!("{} cannot be written as JSON", super::describe(value)),
        }
        Ok(())
    }

    fn iterable(
        &self,
        out: &mut String,
        value: &Operand,
        iterable: &Iterable,
        depth: usize,
    ) -> Result<()> {
        match *iterable {
            Iterable::Generator(_) => {
                bail!("a generator cannot be printed"; "add `| list` or `| join`")
            }
            Iterable::Range(range) => {
                let (start, stop) = (range.start, range.stop);
                _ = match range.step {
                    1 => write!(out, "range({start}, {stop})"),
                    step => write!(out, "range({start}, {stop}, {step})"),
                };
            }
            Iterable::View(view, _) => {
                out.extend([view.class(), "("]);
                self.list(out, value, depth)?;
                out.push(')');
            }
        }
        Ok(())
    }

    fn list(&self, out: &mut String, list: &Operand, depth: usize) -> Result<()> {
        let items = list.items()?;
        let as_tuple = (list.is_tuple() || list.downcast::<Group>().is_some())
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

    fn mapping(&self, out: &mut String, mapping: &Operand, depth: usize) -> Result<()> {
        let mut pairs = mapping.pairs()?;
        // As in `JSON.stringify`, a field that is undefined or a function is no data.
        if self.language == Language::JavaScript || mapping.handle().is_some() {
            pairs.retain(|(_, value)| match value {
                Operand::Host(HostValue::Function(_)) => value.is_schema(),
                _ => !value.is_missing(),
            });
        }
        if self.sort_keys {
            pairs = sort_by_name(pairs)?;
        }
        out.push('{');
        for (index, (key, value)) in pairs.iter().enumerate() {
            self.separate(out, index, depth + 1)?;
            if self.language == Language::PythonRepr || key.kind() == ValueKind::String {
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
        charge_since(out, start)
    }

    fn close(&self, out: &mut String, count: usize, depth: usize, bracket: char) -> Result<()> {
        if count > 0 {
            self.separate(out, 0, depth)?;
        }
        out.push(bracket);
        Ok(())
    }

    fn string(&self, out: &mut String, text: &str) {
        let needs_escape =
            |c: char| c < ' ' || c == '"' || c == '\\' || (self.ascii_only && c > '~');
        out.push('"');
        let mut plain_from = 0;
        for (at, c) in text.char_indices().filter(|&(_, c)| needs_escape(c)) {
            out.push_str(&text[plain_from..at]);
            plain_from = at + c.len_utf8();
            match "\"\\\n\r\t\u{8}\u{c}".find(c) {
                Some(index) => out.extend(['\\', b"\"\\nrtbf"[index].into()]),
                None => {
                    for unit in c.encode_utf16(&mut [0; 2]) {
                        _ = write!(out, "\\u{unit:04x}");
                    }
                }
            }
        }
        out.push_str(&text[plain_from..]);
        out.push('"');
    }
}

/// Counts what was written after `start`, and checks the whole against the limit.
fn charge_since(out: &str, start: usize) -> Result<()> {
    charge_growth(out.len(), out.len() - start)
}

/// Whether Python prints `c` as it is. Rust agrees, except on a combining mark at the start.
fn is_printable(c: char) -> bool {
    let mut pair = [b' '; 5];
    let length = 1 + c.encode_utf8(&mut pair[1..]).len();
    str::from_utf8(&pair[..length]).is_ok_and(|pair| pair.escape_debug().nth(1) == Some(c))
}

fn python_string(text: &str) -> Result<String> {
    // Finding out whether a character beyond ASCII is printable takes about a step.
    charge(text.bytes().filter(|&byte| byte >= 0xc0).count())?;
    let quote = if text.contains('\'') && !text.contains('"') {
        '"'
    } else {
        '\''
    };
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
    Ok(out)
}
