//! Python's two ways to fill in a pattern: `%` and `str.format`.
//!
//! MiniJinja's own pad by bytes and to any width, and lack `%r`, `{!r}` and `{:%}`.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::format_spec::{Spec, take, take_number};
use super::markup;
use crate::context::budget::charge_growth;
use crate::error::{Error, Result, bail};
use crate::value::{self, Notation};

/// `pattern % values`.
pub fn percent(pattern: &Value, values: &Value) -> Result<Value> {
    let listed = if value::is_tuple(values) {
        value::items(values)?
    } else {
        vec![values.clone()]
    };
    let mut unused = listed.into_iter();
    let (text, mut out) = (value::text(pattern)?, String::new());
    let mut rest = &*text;
    while let Some((before, after)) = rest.split_once('%') {
        rest = after;
        append(&mut out, before)?;
        if take(&mut rest, "%").is_some() {
            out.push('%');
            continue;
        }
        let mut named = None;
        if let Some((name, after)) = rest.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
            (named, rest) = (Some(keyed(values, name)?), after);
        }
        let spec = conversion(&mut rest)?;
        let value = named.or_else(|| unused.next()).ok_or_else(no_value)?;
        append(&mut out, &convert(pattern, spec, value)?)?;
    }
    // Python does not mind an unused value that could have been looked into.
    let has_keys =
        !value::is_tuple(values) && matches!(values.kind(), ValueKind::Map | ValueKind::Seq);
    if unused.next().is_some() && !has_keys {
        bail!("there are more values than the pattern has places for");
    }
    Ok(markup::like(pattern, &(out + rest)))
}

/// Reads the `-8.2f` of `%-8.2f`.
fn conversion(text: &mut &str) -> Result<Spec> {
    let mut spec = Spec::default();
    while let Some(flag) = take(text, "-+ #0") {
        match flag {
            '-' => spec.align = Some('<'),
            '#' => spec.alternate = true,
            '0' => spec.zeros = true,
            _ => spec.sign = spec.sign.max(Some(flag)),
        }
    }
    spec.zeros &= spec.align.is_none();
    spec.width = take_number(text);
    spec.precision = take(text, ".").map(|_| take_number(text));
    take(text, "hlL");
    spec.kind = take(text, "srdiucoxXeEfFgG");
    if spec.kind.is_none() {
        bail!("a `%` in the pattern is not valid"; "write `%%` for the sign");
    }
    Ok(spec)
}

/// Writes one value for `%`. If the pattern is markup, text is escaped.
fn convert(pattern: &Value, spec: Spec, value: Value) -> Result<String> {
    let text = match spec.kind {
        Some('r') => repr(&value)?,
        Some('s') => value,
        Some('c') if value.as_str().is_some() => value,
        Some(kind)
            if "diu".contains(kind)
                || ("oxX".contains(kind) && (value.is_integer() || !value.is_number())) =>
        {
            return spec.integer(super::numbers::without_fraction(&value)?);
        }
        _ => return spec.apply(&value),
    };
    let text = Value::from(&*value::text(&markup::within(pattern, &text)?)?);
    Spec {
        kind: None,
        zeros: false,
        align: spec.align.or(Some('>')),
        ..spec
    }
    .apply(&text)
}

/// `pattern.format(*positional, **named)`.
pub fn braces(pattern: &Value, positional: &[Value], named: &Value) -> Result<Value> {
    let mut fields = Fields {
        pattern,
        positional,
        named,
        next: 0,
    };
    let text = fields.fill(&value::text(pattern)?, false)?;
    Ok(markup::like(pattern, &text))
}

/// The values that the fields of one pattern are filled from.
struct Fields<'a> {
    pattern: &'a Value,
    positional: &'a [Value],
    named: &'a Value,
    /// The position that `{}` stands for.
    next: usize,
}

impl Fields<'_> {
    /// Fills in each field of a pattern, or with `is_format` of a field's own format, as in
    /// `{:{width}}`. Fields nest no deeper than that.
    fn fill(&mut self, mut rest: &str, is_format: bool) -> Result<String> {
        let mut out = String::new();
        while let Some(at) = rest.find(['{', '}']) {
            let (brace, after) = rest[at..].split_at(1);
            append(&mut out, &rest[..at])?;
            if let Some(after) = after.strip_prefix(brace) {
                out.push_str(brace);
                rest = after;
                continue;
            }
            let mut depth = 1;
            let end = after.bytes().position(|byte| {
                depth += i32::from(byte == b'{') - i32::from(byte == b'}');
                depth == 0
            });
            match end {
                Some(end) if brace == "{" && !(is_format && after[..end].contains('{')) => {
                    append(&mut out, &self.field(&after[..end])?)?;
                    rest = &after[end + 1..];
                }
                _ => bail!("a brace in the pattern has no partner"; "double it to print it"),
            }
        }
        Ok(out + rest)
    }

    /// The text of one field, which is written `name!conversion:format`.
    fn field(&mut self, field: &str) -> Result<String> {
        let (name, format) = field.split_once(':').unwrap_or((field, ""));
        let value = match name.split_once('!') {
            None => self.look_up(name)?,
            Some((name, "r")) => repr(&self.look_up(name)?)?,
            Some((name, "s")) => Value::from(&*value::text(&self.look_up(name)?)?),
            Some(_) => bail!("a field's conversion must be `!r` or `!s`"),
        };
        let text = match &*self.fill(format, true)? {
            "" => value,
            format => Spec::parse(format)?.apply(&value)?.into(),
        };
        Ok(value::text(&markup::within(self.pattern, &text)?)?.into_owned())
    }

    /// The value for a field's name: `0`, `user.name`, `rows[0]`, or nothing for the next value.
    fn look_up(&mut self, name: &str) -> Result<Value> {
        let mut steps = name
            .split(['.', '['])
            .map(|step| step.trim_end_matches(']'));
        let first = steps.next().unwrap_or_default();
        let position = if first.is_empty() {
            self.next += 1;
            Ok(self.next - 1)
        } else {
            first.parse()
        };
        let head = match position {
            Ok(index) => self.positional.get(index).cloned().ok_or_else(no_value)?,
            Err(_) => keyed(self.named, first)?,
        };
        steps.try_fold(head, |value, step| {
            found(value::follow(&found(value)?, step)?)
        })
    }
}

fn repr(value: &Value) -> Result<Value> {
    let mut text = String::new();
    Notation::python_repr().write(&mut text, value)?;
    Ok(text.into())
}

/// The value for a key. A keyword argument that was given counts, even if its value is missing.
fn keyed(mapping: &Value, key: &str) -> Result<Value> {
    match mapping.downcast_object_ref::<value::Dict>() {
        Some(own) => own
            .read()
            .get(&Value::from(key))
            .ok_or_else(no_value)?
            .to_value(),
        None => found(value::attribute(mapping, key)?),
    }
}

fn found(value: Value) -> Result<Value> {
    if value.is_undefined() {
        Err(no_value())
    } else {
        Ok(value)
    }
}

fn no_value() -> Error {
    Error::new("a place in the pattern has no value")
}

/// Adds to a text that is being built, within the limits.
pub fn append(out: &mut String, text: &str) -> Result<()> {
    charge_growth(out.len() + text.len(), text.len())?;
    out.push_str(text);
    Ok(())
}
