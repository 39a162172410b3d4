//! Numbers as their decimal digits, so that 1.005 rounds as it reads.

use super::ArgumentError;

/// On either side of the point. Every `f64` fits: the smallest has 324 decimals.
const MAX_DIGITS: usize = 400;

/// Ruby's `BigDecimal` rounding modes. `Up` is away from zero, and `Down` toward it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundMode {
    Up,
    Down,
    HalfUp,
    HalfDown,
    HalfEven,
    Ceiling,
    Floor,
}

impl RoundMode {
    /// The mode that Ruby calls `name`.
    pub fn parse(name: &str) -> Result<Self, ArgumentError> {
        Ok(match name {
            "up" => Self::Up,
            "down" | "truncate" => Self::Down,
            "half_up" | "default" => Self::HalfUp,
            "half_down" => Self::HalfDown,
            "half_even" | "banker" => Self::HalfEven,
            "ceiling" | "ceil" => Self::Ceiling,
            "floor" => Self::Floor,
            _ => return Err(ArgumentError::RoundMode),
        })
    }
}

/// A finite number, with the sign and the zeros it was written with.
#[derive(Clone, Debug)]
pub struct Decimal {
    sign: &'static str,
    digits: String,
    /// How many of the digits stand before the point.
    point: usize,
}

impl Decimal {
    /// Reads `-12`, `+.5`, `1.50` or `1e+21`, with or without whitespace around it.
    ///
    /// Refuses any other text, and a number with over 400 digits on either side of its point.
    pub fn parse(text: &str) -> Result<Self, ArgumentError> {
        let (sign, text) = split_sign(text.trim_ascii());
        let (mantissa, exponent) = text
            .split_once(['e', 'E'])
            .map_or((text, None), |(m, e)| (m, Some(e)));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let mut number = Self {
            sign,
            digits: [whole, fraction].concat(),
            point: whole.len(),
        };
        if !is_digits(&number.digits) {
            return Err(ArgumentError::NotANumber);
        }
        if let Some(exponent) = exponent {
            number.move_point(parse_exponent(exponent)?);
        }
        if number.whole().len().max(number.fraction().len()) > MAX_DIGITS {
            return Err(ArgumentError::NumberOutOfRange);
        }
        Ok(number)
    }

    /// The shortest decimal that reads back as `float`. Infinity is out of range.
    pub(super) fn from_f64(float: f64) -> Result<Self, ArgumentError> {
        Self::parse(&float.to_string()).map_err(|_| ArgumentError::NumberOutOfRange)
    }

    /// The nearest float.
    pub(super) fn to_f64(&self) -> f64 {
        [self.sign, self.whole(), ".", self.fraction()]
            .concat()
            .parse()
            .unwrap_or(f64::NAN)
    }

    /// What is written before the digits.
    pub(super) fn sign(&self) -> &str {
        self.sign
    }

    /// The digits before the point.
    pub(super) fn whole(&self) -> &str {
        &self.digits[..self.point]
    }

    /// The digits after the point.
    pub(super) fn fraction(&self) -> &str {
        &self.digits[self.point..]
    }

    /// Whether every digit is 0, whatever the sign.
    pub(super) fn is_zero(&self) -> bool {
        self.leading_zeros() == self.digits.len()
    }

    /// Whether it has a minus sign.
    pub(super) fn is_negative(&self) -> bool {
        self.sign == "-"
    }

    /// The same digits with no sign.
    pub(super) fn abs(&self) -> Self {
        Self {
            sign: "",
            ..self.clone()
        }
    }

    /// The place of the first significant digit: 3 for 123, 1 for 1 and for 0, -1 for 0.05.
    pub(super) fn magnitude(&self) -> isize {
        if self.is_zero() {
            1
        } else {
            self.point as isize - self.leading_zeros() as isize
        }
    }

    /// Rounds to exactly `places` decimals, or for a negative count to tens, hundreds and so on.
    /// The result has no `+`, no spare zeros in front and no sign on zero.
    pub(super) fn round(&self, places: isize, mode: RoundMode) -> Self {
        // Zeros in front leave room for a carry, and zeros behind supply missing decimals.
        let room = places.min(0).unsigned_abs() + 1;
        let padded = [
            &*"0".repeat(room),
            &self.digits,
            &"0".repeat(places.max(0).unsigned_abs()),
        ]
        .concat();
        let point = room + self.point;
        let (kept, dropped) = padded.split_at(point.saturating_add_signed(places));

        let mut digits = if self.rounds_away(kept, dropped, mode) {
            increment(kept)
        } else {
            kept.to_owned()
        };
        digits.push_str(&"0".repeat(point.saturating_sub(digits.len())));
        let mut rounded = Self {
            sign: "",
            digits,
            point,
        };
        if self.is_negative() && !rounded.is_zero() {
            rounded.sign = "-";
        }
        rounded.trim_leading_zeros();
        rounded
    }

    fn rounds_away(&self, kept: &str, dropped: &str, mode: RoundMode) -> bool {
        // Without their trailing zeros, fractions compare as text does.
        let dropped = dropped.trim_end_matches('0');
        let is_odd = kept.bytes().last().is_some_and(|digit| digit % 2 == 1);
        match mode {
            _ if dropped.is_empty() => false,
            RoundMode::Up => true,
            RoundMode::Down => false,
            RoundMode::HalfUp => dropped >= "5",
            RoundMode::HalfDown => dropped > "5",
            RoundMode::HalfEven => dropped > "5" || (dropped == "5" && is_odd),
            RoundMode::Ceiling => !self.is_negative(),
            RoundMode::Floor => self.is_negative(),
        }
    }

    fn move_point(&mut self, places: isize) {
        let point = self.point as isize + places;
        let before = "0".repeat((1 - point).max(0).unsigned_abs());
        let after = "0".repeat((point - self.digits.len() as isize).max(0).unsigned_abs());
        self.digits = [&*before, &self.digits, &after].concat();
        self.point = point.max(1).unsigned_abs();
        self.trim_leading_zeros();
    }

    fn trim_leading_zeros(&mut self) {
        let spare = self.leading_zeros().min(self.point.saturating_sub(1));
        self.digits = self.digits[spare..].to_owned();
        self.point -= spare;
    }

    fn leading_zeros(&self) -> usize {
        self.digits
            .bytes()
            .take_while(|&digit| digit == b'0')
            .count()
    }
}

fn split_sign(text: &str) -> (&'static str, &str) {
    ["-", "+"]
        .into_iter()
        .find_map(|sign| Some((sign, text.strip_prefix(sign)?)))
        .unwrap_or(("", text))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn parse_exponent(text: &str) -> Result<isize, ArgumentError> {
    if !is_digits(split_sign(text).1) {
        return Err(ArgumentError::NotANumber);
    }
    let exponent = text
        .parse::<i128>()
        .ok()
        .and_then(|exponent| isize::try_from(exponent).ok())
        .filter(|exponent| exponent.unsigned_abs() <= MAX_DIGITS);
    exponent.ok_or(ArgumentError::NumberOutOfRange)
}

/// Adds one to digits that start with a zero.
fn increment(digits: &str) -> String {
    let before_nines = digits.trim_end_matches('9');
    let mut sum = before_nines.to_owned();
    if let Some(last) = sum.pop() {
        sum.push(char::from(last as u8 + 1));
    }
    sum + &"0".repeat(digits.len() - before_nines.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expands_exponents() {
        for (text, whole, fraction) in [
            ("1e+21", "1000000000000000000000", ""),
            ("1.5e-7", "0", "00000015"),
            ("0.0125E2", "1", "25"),
            (" .5e0\n", "0", "5"),
        ] {
            let number = Decimal::parse(text).unwrap();
            assert_eq!((number.whole(), number.fraction()), (whole, fraction));
        }
    }

    #[test]
    fn holds_every_float() {
        for float in [f64::MAX, f64::MIN, f64::MIN_POSITIVE, 5e-324] {
            assert_eq!(
                Decimal::parse(&format!("{float:e}")).unwrap().to_f64(),
                float
            );
        }
    }

    #[test]
    fn refuses_what_is_not_a_finite_number() {
        for text in
            " |.|-|--1|NaN|Infinity|12px|1,000|1_000|0x10|1.2.3|1e|e1|1e1.5|1 2|１".split('|')
        {
            assert_eq!(
                Decimal::parse(text).unwrap_err(),
                ArgumentError::NotANumber,
                "{text}"
            );
        }
    }

    #[test]
    fn refuses_absurd_sizes() {
        for text in [
            "1e400",
            "1e-401",
            "1e99999999999999999999",
            &"9".repeat(401),
        ] {
            assert_eq!(
                Decimal::parse(text).unwrap_err(),
                ArgumentError::NumberOutOfRange
            );
        }
    }
}
