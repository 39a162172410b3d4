//! The `urlencode` filter.

use minijinja::Value;

use super::args::Args;
use super::functions;
use crate::error::Result;
use crate::python::format::append;
use crate::value;

/// A mapping or a list of pairs becomes a query, and anything else a path.
pub fn urlencode(args: &Args) -> Result<Value> {
    let (subject, mut out) = (args.subject()?, String::new());
    if subject.as_object().is_none() {
        return Ok(quote(subject, false)?.into());
    }
    for (index, (key, value)) in functions::entries(args.first()?)?.iter().enumerate() {
        let key = quote(&key.to_value()?, true)?;
        let value = quote(&value.to_value()?, true)?;
        let separator = if index > 0 { "&" } else { "" };
        append(&mut out, &[separator, &key, "=", &value].concat())?;
    }
    Ok(out.into())
}

fn quote(value: &Value, in_query: bool) -> Result<String> {
    let mut quoted = String::new();
    for byte in value::text(value)?.bytes() {
        match byte {
            b' ' if in_query => quoted.push('+'),
            b'/' if !in_query => quoted.push('/'),
            b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_' | b'.' | b'-' | b'~' => {
                quoted.push(byte.into())
            }
            _ => {
                let hex = |digit: u8| char::from(b"0123456789ABCDEF"[usize::from(digit)]);
                quoted.extend(['%', hex(byte >> 4), hex(byte & 15)]);
            }
        }
    }
    Ok(quoted)
}
