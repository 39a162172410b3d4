//! Python's `int`, `float` and `round`, and Jinja2's file sizes.

use minijinja::Value;

use super::args::Args;
use crate::error::{Result, bail};
use crate::python::numbers::{digits, to_float, without_fraction};
use crate::value::{self, Operand};

fn whole(number: &Value) -> Result<Value> {
    without_fraction(number).map(value::from_integer)
}

/// What is not a number gives `default`, or else 0.0.
pub fn float(args: &Args) -> Result<Value> {
    Ok(to_float(&args.subject_scalar()?)?
        .map(Value::from)
        .or(args.value("default")?)
        .unwrap_or(0.0.into()))
}

/// Drops any fraction. What is not a number gives `default`, or else 0.
pub fn int(args: &Args) -> Result<Value> {
    let subject = &args.subject_scalar()?;
    if let Some(text) = subject.as_str()
        && let Some(integer) = parse_integer(
            &digits(text)?.to_ascii_lowercase(),
            args.count("base")?.unwrap_or(10),
        )
    {
        return Ok(value::from_integer(integer));
    }
    match to_float(subject)? {
        _ if subject.is_integer() => Ok(subject.clone()),
        Some(float) if float.is_finite() => whole(&float.into()),
        _ => Ok(args.value("default")?.unwrap_or(0.into())),
    }
}

/// Reads an integer in lower case. With a `base` of zero, a prefix such as `0x` gives the base.
pub fn parse_integer(text: &str, base: usize) -> Option<i128> {
    let (sign, text) = text.split_at(usize::from(text.starts_with(['+', '-'])));
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .find_map(|(prefix, radix)| {
            Some((text.strip_prefix(prefix)?, radix)).filter(|_| base == radix || base == 0)
        });
    let (text, radix) = prefixed.unwrap_or((text, if base == 0 { 10 } else { base }));
    if !(2..=36).contains(&radix) || text.starts_with(['+', '-']) {
        return None;
    }
    i128::from_str_radix(&[sign, text].concat(), radix as u32).ok()
}

/// Rounds the binary value, halves to even: 2.5 gives 2.0, and 2.675 to two places 2.67.
pub fn round(args: &Args) -> Result<Value> {
    let subject = &args.subject_scalar()?;
    let Some(number) = to_float(subject)?.filter(|_| subject.as_str().is_none()) else {
        bail!("expected a number, got {}", value::describe(subject))
    };
    let precision = args.integer("precision")?.unwrap_or(0).clamp(-308, 308);
    let power = |exponent: i64| format!("1e{exponent}").parse().unwrap_or(1.0);
    let is_float = subject.is_number() && !subject.is_integer();
    // Python's `ceil` and `floor` give integers, and adding zero likewise drops the sign of -0.0.
    let directed =
        |step: fn(f64) -> f64| (step(number * power(precision)) + 0.0) / power(precision);
    let rounded = match args.text("method")?.as_deref() {
        Some("ceil") => return Ok(directed(f64::ceil).into()),
        Some("floor") => return Ok(directed(f64::floor).into()),
        Some(method) if method != "common" => {
            bail!("`method` must be \"common\", \"ceil\" or \"floor\"")
        }
        _ if precision < 0 => (number / power(-precision)).round_ties_even() * power(-precision),
        _ if is_float => format!("{number:.*}", precision as usize)
            .parse()
            .unwrap_or(number),
        _ => return whole(subject),
    };
    if !is_float || args.given("precision").is_some_and(Operand::is_null) {
        whole(&rounded.into())
    } else {
        Ok(rounded.into())
    }
}

/// A count of bytes as `1.5 kB`, or with `binary` as `1.5 KiB`.
pub fn filesizeformat(args: &Args) -> Result<Value> {
    let subject = &args.subject_scalar()?;
    let Some(bytes) = to_float(subject)? else {
        bail!("expected a number, got {}", value::describe(subject))
    };
    let (base, prefixes, suffix) = if args.is_set("binary")? {
        (1024.0, "KMGTPEZY", "iB")
    } else {
        (1000.0, "kMGTPEZY", "B")
    };
    if bytes < base {
        let plural = if bytes == 1.0 { "" } else { "s" };
        return Ok(format!("{} Byte{plural}", bytes as i64).into());
    }
    let (mut index, mut next_unit) = (0, base * base);
    while bytes >= next_unit && index + 1 < prefixes.len() {
        (index, next_unit) = (index + 1, next_unit * base);
    }
    let (size, prefix) = (base * bytes / next_unit, &prefixes[index..=index]);
    Ok(format!("{size:.1} {prefix}{suffix}").into())
}
