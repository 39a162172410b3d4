//! How one value is laid out by `%` or `str.format`: Python's format specification.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::letters::offset;
use crate::context::budget::charge_text;
use crate::error::{Result, bail};
use crate::value;

/// A float has no digits beyond this many.
const MOST_DECIMALS: usize = 1100;

/// How to write one field, as in `{:>8,.2f}` or `%08.2f`.
#[derive(Default)]
pub struct Spec {
    pub fill: Option<char>,
    /// One of `<`, `>`, `=` and `^`.
    pub align: Option<char>,
    /// One of `+`, `-` and a space.
    pub sign: Option<char>,
    /// The `#` flag.
    pub alternate: bool,
    /// The `0` flag.
    pub zeros: bool,
    pub width: usize,
    /// What separates groups of digits: `,` or `_`.
    pub grouping: Option<char>,
    pub precision: Option<usize>,
    /// The final letter, such as `d` or `f`.
    pub kind: Option<char>,
}

/// Takes the first character of `text`, if it is one of `choices`.
pub fn take(text: &mut &str, choices: &str) -> Option<char> {
    let first = text
        .chars()
        .next()
        .filter(|&first| choices.contains(first))?;
    *text = &text[first.len_utf8()..];
    Some(first)
}

/// Takes the digits at the start of `text`. With none, the number is zero.
pub fn take_number(text: &mut &str) -> usize {
    let digits = std::iter::from_fn(|| take(text, "0123456789")?.to_digit(10));
    digits.fold(0, |number: usize, digit| {
        number.saturating_mul(10).saturating_add(digit as usize)
    })
}

/// A run of `fill`, charged before it is made.
pub fn repeat(fill: char, count: usize) -> Result<String> {
    charge_text(count.saturating_mul(fill.len_utf8()))?;
    Ok(fill.to_string().repeat(count))
}

impl Spec {
    /// Reads what follows the colon in `{:>8,.2f}`.
    pub fn parse(mut text: &str) -> Result<Self> {
        // The first character is a fill only if an alignment follows it.
        let (mut chars, mut fill) = (text.chars(), None);
        let first = chars.next();
        if chars.as_str().starts_with(['<', '>', '=', '^']) {
            (fill, text) = (first, chars.as_str());
        }
        let text = &mut text;
        let spec = Self {
            fill,
            align: take(text, "<>=^"),
            sign: take(text, "+- "),
            alternate: take(text, "#").is_some(),
            zeros: take(text, "0").is_some(),
            width: take_number(text),
            grouping: take(text, ",_"),
            precision: take(text, ".").map(|_| take_number(text)),
            kind: take(text, "sdbcoxXeEfFgG%"),
        };
        if !text.is_empty() {
            bail!("a field's format is not valid");
        }
        Ok(spec)
    }

    /// Writes a value in this format.
    pub fn apply(&self, value: &Value) -> Result<String> {
        let value = &match (value.kind(), self.kind) {
            (ValueKind::Bool, _) => u8::from(value.is_true()).into(),
            (ValueKind::Map, Some(kind)) if kind != 's' => {
                value::Operand::from(value).to_scalar()?
            }
            _ => value.clone(),
        };
        match (self.kind, value::as_integer(value), value::as_float(value)) {
            (None | Some('s'), _, None) => self.text(&value::text(value)?),
            (Some('c'), Some(code), _)
                if let Some(c) = u32::try_from(code).ok().and_then(char::from_u32) =>
            {
                self.pad("", &c.to_string(), '>')
            }
            (None | Some('d' | 'b' | 'o' | 'x' | 'X'), Some(integer), _)
                if self.precision.is_none() =>
            {
                self.integer(integer)
            }
            (None, Some(_), _) => bail!("a whole number takes no precision"; "add `f`"),
            (None | Some('e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%'), _, Some(float)) => {
                self.float(float)
            }
            _ => bail!("the format does not suit {}", value::describe(value)),
        }
    }

    fn text(&self, text: &str) -> Result<String> {
        let end = self.precision.map_or(text.len(), |most| offset(text, most));
        self.pad("", &text[..end], '<')
    }

    /// Writes an integer. With a precision, which only `%` allows, it has at least that many
    /// digits.
    pub fn integer(&self, integer: i128) -> Result<String> {
        let (radix, prefix) = match self.kind {
            Some('b') => (2, "0b"),
            Some('o') => (8, "0o"),
            Some('x' | 'X') => (16, "0x"),
            _ => (10, ""),
        };
        let (mut digits, mut rest) = (String::new(), integer.unsigned_abs());
        while rest > 0 || digits.is_empty() {
            digits.insert(0, b"0123456789abcdef"[(rest % radix) as usize].into());
            rest /= radix;
        }
        let missing = self.precision.unwrap_or(0).saturating_sub(digits.len());
        digits.insert_str(0, &repeat('0', missing)?);
        let prefix = if self.alternate { prefix } else { "" };
        let group = if radix == 10 { 3 } else { 4 };
        self.number(integer < 0, prefix, &digits, "", group)
    }

    fn float(&self, float: f64) -> Result<String> {
        let (size, precision) = (float.abs(), self.precision.unwrap_or(6));
        charge_text(precision)?;
        if precision > MOST_DECIMALS {
            bail!("the precision is too great");
        }
        let mut text = match self.kind {
            None if self.precision.is_none() => value::text(&size.into())?.into_owned(),
            _ if !size.is_finite() => size.to_string().to_ascii_lowercase(),
            Some('f' | 'F') => format!("{size:.precision$}"),
            Some('%') => format!("{:.precision$}", size * 100.0),
            Some('e' | 'E') => {
                let (digits, exponent) = scientific(size, precision);
                format!("{digits}e{exponent:+03}")
            }
            _ => self.general(size, precision.max(1) - 1),
        };
        text.extend(self.kind.filter(|&kind| kind == '%'));
        let (whole, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let point = if self.alternate && size.is_finite() && !rest.starts_with('.') {
            "."
        } else {
            ""
        };
        let is_negative = float.is_sign_negative() && !float.is_nan();
        self.number(is_negative, "", whole, &[point, rest].concat(), 3)
    }

    /// The kind `g`, or a precision with no kind, which always shows a decimal or an exponent.
    fn general(&self, size: f64, decimals: usize) -> String {
        let (digits, exponent) = scientific(size, decimals);
        let plain = (-4..decimals as i32 + i32::from(self.kind.is_some())).contains(&exponent);
        let digits = if plain {
            format!("{size:.*}", (decimals as i32 - exponent) as usize)
        } else {
            digits
        };
        let trims = digits.contains('.') && !self.alternate;
        let digits = if trims {
            digits.trim_end_matches('0').trim_end_matches('.')
        } else {
            &digits
        };
        match plain {
            true if self.kind.is_none() && !digits.contains('.') => format!("{digits}.0"),
            true => digits.to_owned(),
            false => format!("{digits}e{exponent:+03}"),
        }
    }

    /// Lays out a number. `prefix` is the likes of `0x`, `rest` follows the `whole` digits, and
    /// `group` is how many of those a separator sets apart.
    fn number(
        &self,
        negative: bool,
        prefix: &str,
        whole: &str,
        rest: &str,
        group: usize,
    ) -> Result<String> {
        let sign = if negative {
            Some('-')
        } else {
            self.sign.filter(|&sign| sign != '-')
        };
        let front = sign.map(String::from).unwrap_or_default() + prefix;
        let mut body = whole.to_owned();
        if let Some(separator) = self.grouping.filter(|_| !whole.is_empty()) {
            // Zeros that pad the number are grouped with its digits.
            if self.fill() == '0' && self.align.map_or(self.zeros, |align| align == '=') {
                let room = self.width.saturating_sub(front.len() + rest.len());
                let digits = room - room.saturating_sub(1) / (group + 1);
                body.insert_str(0, &repeat('0', digits.saturating_sub(whole.len()))?);
            }
            let digits = std::mem::take(&mut body);
            for (index, digit) in digits.char_indices() {
                if index > 0 && (digits.len() - index).is_multiple_of(group) {
                    body.push(separator);
                }
                body.push(digit);
            }
        }
        let (mut front, mut body) = (front, body + rest);
        if self.kind.is_some_and(|kind| kind.is_ascii_uppercase()) {
            front.make_ascii_uppercase();
            body.make_ascii_uppercase();
        }
        self.pad(&front, &body, if self.zeros { '=' } else { '>' })
    }

    fn fill(&self) -> char {
        self.fill.unwrap_or(if self.zeros { '0' } else { ' ' })
    }

    /// Fills up to the width. The alignment `=` puts the fill between `front` and `body`.
    fn pad(&self, front: &str, body: &str, default_align: char) -> Result<String> {
        let room = self
            .width
            .saturating_sub(front.len() + body.chars().count());
        let (before, between) = match self.align.unwrap_or(default_align) {
            '<' => (0, 0),
            '^' => (room / 2, 0),
            '=' => (0, room),
            _ => (room, 0),
        };
        let fill = |count| repeat(self.fill(), count);
        Ok([
            &fill(before)?,
            front,
            &fill(between)?,
            body,
            &fill(room - before - between)?,
        ]
        .concat())
    }
}

/// The digits and the exponent of a number in scientific notation. The exponent is parsed as an
/// `i128`, whose parser the wasm has already.
fn scientific(size: f64, decimals: usize) -> (String, i32) {
    let text = format!("{size:.decimals$e}");
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    (
        digits.to_owned(),
        exponent.parse::<i128>().unwrap_or(0) as i32,
    )
}
