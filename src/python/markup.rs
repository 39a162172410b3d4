//! MarkupSafe's `Markup`: what `escape` and `safe` return. In `jinja2` mode it escapes whatever is
//! added to it.

use minijinja::Value;

use crate::context::budget::{charge_growth, charge_text};
use crate::context::dialect;
use crate::error::Result;
use crate::value;

/// Whether a value escapes what is added to it, which happens only in `jinja2` mode.
pub fn is_markup(value: &Value) -> bool {
    value.is_safe() && dialect().is_jinja2()
}

/// The value as markup, with the five special characters of HTML escaped unless it is markup
/// already.
pub fn escape(value: &Value) -> Result<Value> {
    if value.is_safe() {
        return Ok(value.clone());
    }
    let text = value::text(value)?;
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match "&<>\"'".find(c) {
            Some(index) => escaped.push_str(["&amp;", "&lt;", "&gt;", "&#34;", "&#39;"][index]),
            None => escaped.push(c),
        }
    }
    charge_text(escaped.len())?;
    Ok(Value::from_safe_string(escaped))
}

/// A text that was made from `source`, and is markup if that is.
pub fn like(source: &Value, text: &str) -> Value {
    if source.is_safe() {
        Value::from_safe_string(text.to_owned())
    } else {
        text.into()
    }
}

/// What `addition` becomes as a part of `whole`.
pub fn within(whole: &Value, addition: &Value) -> Result<Value> {
    if is_markup(whole) {
        escape(addition)
    } else {
        Ok(addition.clone())
    }
}

/// Joins parts with a separator. If `whole` is markup, so is the result.
pub fn join(whole: &Value, parts: &[Value], separator: &str) -> Result<Value> {
    let mut joined = String::new();
    for (index, part) in parts.iter().enumerate() {
        charge_growth(joined.len() + separator.len(), separator.len())?;
        joined.push_str(if index > 0 { separator } else { "" });
        let part = within(whole, part)?;
        let part = value::text(&part)?;
        charge_growth(joined.len() + part.len(), part.len())?;
        joined.push_str(&part);
    }
    Ok(if is_markup(whole) {
        Value::from_safe_string(joined)
    } else {
        joined.into()
    })
}
