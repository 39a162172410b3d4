//! Numbers that come as strings, as database drivers return decimals and counts.

use minijinja::Value;

use super::{Operand, number};
use crate::context::{self, dialect};
use crate::error::Result;
use crate::host::{HostValue, StringPlace};

/// A numeral of more digits may be an id, such as an ObjectId that happens to have no letter.
const DIGITS_OF_A_NUMBER: usize = 19;

/// No longer text is loaded to see whether it is a numeral.
const LONGEST_NUMERAL: u32 = 64;

/// The number that `text` spells, unless it is more likely an id or a padded code.
pub(super) fn parse(text: &str) -> Option<Value> {
    let digits = text.trim_start_matches('-');
    let is_padded =
        digits.starts_with('0') && digits.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
    let is_short = digits.len() <= DIGITS_OF_A_NUMBER && !digits.contains(['e', 'E']);
    number::parse(text).filter(|_| !is_padded && (digits.contains('.') || is_short))
}

impl Operand {
    /// Whether it is a string that is written in a template.
    pub fn is_literal_text(&self) -> bool {
        matches!(self, Self::Host(HostValue::Text(text)) if text.is_written())
    }

    /// Whether it is a number that the caller gave as a string. Never so in `jinja2` mode.
    pub fn is_given_numeral(&self) -> Result<bool> {
        let Self::Host(HostValue::Text(text)) = *self else {
            return Ok(false);
        };
        let may_be_one = matches!(text.string.place(), StringPlace::Given(_))
            && !dialect().is_jinja2()
            && (1..=LONGEST_NUMERAL).contains(&text.units())
            && context::with(|context| context.code_unit(text.string, text.start)) <= b'9'.into();
        Ok(may_be_one && self.to_value()?.as_str().and_then(parse).is_some())
    }
}
