//! What a YAML scalar stands for, by the core schema of YAML 1.2.

use minijinja::Value;
use saphyr_parser::{ScalarStyle, Tag};

/// Whether the tag is a lone `!`, which says that a scalar is a string.
pub fn is_non_specific(tag: &Tag) -> bool {
    tag.handle.is_empty() && tag.suffix == "!"
}

/// The value of a scalar. One in quotes is a string, unless a tag says otherwise.
pub fn scalar(text: &str, style: ScalarStyle, tag: Option<&Tag>) -> Value {
    match tag {
        Some(tag) if tag.suffix == "str" || is_non_specific(tag) => return text.into(),
        None if style != ScalarStyle::Plain => return text.into(),
        _ => {}
    }
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::from(()),
        "true" | "True" | "TRUE" => true.into(),
        "false" | "False" | "FALSE" => false.into(),
        ".nan" | ".NaN" | ".NAN" => f64::NAN.into(),
        _ => number(text).unwrap_or_else(|| text.into()),
    }
}

fn number(text: &str) -> Option<Value> {
    for (prefix, radix) in [("0x", 16), ("0o", 8)] {
        if let Some(digits) = text
            .strip_prefix(prefix)
            .filter(|digits| !digits.starts_with(['+', '-']))
        {
            return integer(digits, radix);
        }
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let number = match unsigned {
        ".inf" | ".Inf" | ".INF" if text.starts_with('-') => f64::NEG_INFINITY,
        ".inf" | ".Inf" | ".INF" => f64::INFINITY,
        // Rust would also read `inf` and `nan`, which are words in YAML.
        _ if unsigned.starts_with(|c: char| c == '.' || c.is_ascii_digit()) => text.parse().ok()?,
        _ => return None,
    };
    Some(integer(text, 10).unwrap_or(number.into()))
}

/// An integer of up to 128 bits. It has the narrow type where that holds it, since the wide one
/// always reaches JavaScript as a BigInt.
fn integer(digits: &str, radix: u32) -> Option<Value> {
    let wide = i128::from_str_radix(digits, radix).ok()?;
    Some(i64::try_from(wide).map_or(wide.into(), Value::from))
}
