//! MarkupSafe's `Markup`: what `escape` and `safe` return. In `jinja2` mode it escapes whatever is added to it.

use minijinja::Value;

use crate::boundary::boundary;
use crate::error::Result;
use crate::value;

pub fn is_markup(value: &Value) -> bool {
    value.is_safe() && boundary(|boundary| boundary.dialect.is_jinja2())
}

/// Never escapes twice.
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
    boundary(|boundary| boundary.afford_text(escaped.len()))?;
    Ok(Value::from_safe_string(escaped))
}

/// A text that was made from `source`, and is markup if that is.
pub fn like(source: &Value, text: &str) -> Value {
    if source.is_safe() { Value::from_safe_string(text.to_owned()) } else { text.into() }
}

/// What `addition` becomes as a part of `whole`.
pub fn within(whole: &Value, addition: &Value) -> Result<Value> {
    if is_markup(whole) { escape(addition) } else { Ok(addition.clone()) }
}

/// Joins parts with a separator. If `whole` is markup, so is the result.
pub fn join(whole: &Value, parts: &[Value], separator: &str) -> Result<Value> {
    use crate::builtins::text::concatenate;
    if !is_markup(whole) {
        return concatenate(parts, separator);
    }
    let joined = concatenate(&parts.iter().map(escape).collect::<Result<Vec<_>>>()?, separator)?;
    Ok(like(whole, joined.as_str().unwrap_or_default()))
}
