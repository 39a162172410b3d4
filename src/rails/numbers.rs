//! Numbers written for people: grouped, or as money, a percentage, a quantity or a size.
//!
//! Every helper that rounds refuses a precision above 100. The result repeats the delimiter for
//! each three digits, and the number and the unit for each `%n` and `%u`, so it can dwarf the
//! options.

use super::{ArgumentError, Decimal, RoundMode};

const MAX_PRECISION: usize = 100;
const QUANTITY_UNITS: [&str; 6] = [
    "",
    "Thousand",
    "Million",
    "Billion",
    "Trillion",
    "Quadrillion",
];
const SIZE_UNITS: [&str; 8] = ["Bytes", "KB", "MB", "GB", "TB", "PB", "EB", "ZB"];

/// Rails' number options. Start from the helper's own constant; each helper ignores what Rails'
/// does.
#[derive(Clone, Copy, Debug)]
pub struct NumberOptions<'a> {
    /// How many decimals, or how many digits if `significant`. `None` does not round.
    pub precision: Option<usize>,
    /// Whether `precision` counts all digits, and not only decimals.
    pub significant: bool,
    pub round_mode: RoundMode,
    pub strip_insignificant_zeros: bool,
    /// The decimal point.
    pub separator: &'a str,
    /// Stands between thousands.
    pub delimiter: &'a str,
    /// `%n` stands for the number, and `%u` for the unit.
    pub format: &'a str,
    /// For a negative amount of money. `None` is `format` after a `-`.
    pub negative_format: Option<&'a str>,
    /// The currency.
    pub unit: &'a str,
}

impl NumberOptions<'_> {
    /// The defaults of [`number_with_delimiter`].
    pub const DELIMITED: Self = Self {
        precision: None,
        significant: false,
        round_mode: RoundMode::HalfUp,
        strip_insignificant_zeros: false,
        separator: ".",
        delimiter: ",",
        format: "%n",
        negative_format: None,
        unit: "",
    };
    /// The defaults of [`number_to_currency`].
    pub const CURRENCY: Self = Self {
        precision: Some(2),
        format: "%u%n",
        unit: "$",
        ..Self::DELIMITED
    };
    /// The defaults of [`number_to_percentage`].
    pub const PERCENTAGE: Self = Self {
        precision: Some(3),
        delimiter: "",
        format: "%n%",
        ..Self::DELIMITED
    };
    /// The defaults of [`number_to_human`] and [`number_to_human_size`].
    pub const HUMAN: Self = Self {
        significant: true,
        strip_insignificant_zeros: true,
        format: "%n %u",
        ..Self::PERCENTAGE
    };
}

/// `1,234,567.891`, without rounding. Reads only `delimiter` and `separator`.
pub fn number_with_delimiter(number: &Decimal, options: &NumberOptions) -> String {
    let options = NumberOptions {
        strip_insignificant_zeros: false,
        ..*options
    };
    write(number, &options)
}

/// `$1,234.50`.
pub fn number_to_currency(
    number: &Decimal,
    options: &NumberOptions,
) -> Result<String, ArgumentError> {
    let amount = round(&number.abs(), options)?;
    // Rails asks whether half-up rounding leaves anything, whatever the mode. That alone would lose
    // the sign of -0.001 rounded up.
    let half_up = NumberOptions {
        round_mode: RoundMode::HalfUp,
        ..*options
    };
    let is_debt = number.is_negative() && !(amount.is_zero() && round(number, &half_up)?.is_zero());
    let format = match options.negative_format {
        _ if !is_debt => options.format,
        Some(format) => format,
        None => &["-", options.format].concat(),
    };
    Ok(fill(format, &write(&amount, options), options.unit))
}

/// `12.500%` for 12.5.
pub fn number_to_percentage(
    number: &Decimal,
    options: &NumberOptions,
) -> Result<String, ArgumentError> {
    Ok(options
        .format
        .replace("%n", &write(&round(number, options)?, options)))
}

/// `1.23 Million`. Refuses a number beyond the range of `f64`.
pub fn number_to_human(number: &Decimal, options: &NumberOptions) -> Result<String, ArgumentError> {
    // Rounding comes first too, so that 999,999 is a million and not a thousand thousand.
    let (quantity, unit) = scale(&round(number, options)?, 1000.0, &QUANTITY_UNITS)?;
    let quantity = write(&round(&quantity, options)?, options);
    Ok(fill(options.format, &quantity, unit)
        .trim_ascii()
        .to_owned())
}

/// `1.18 MB`, in powers of 1024. Ignores `format`, and refuses a number beyond the range of `f64`.
pub fn number_to_human_size(
    number: &Decimal,
    options: &NumberOptions,
) -> Result<String, ArgumentError> {
    let (size, unit) = scale(number, 1024.0, &SIZE_UNITS)?;
    let rounded = round(&size, options)?;
    if unit != SIZE_UNITS[0] {
        return Ok([&write(&rounded, options), " ", unit].concat());
    }
    let bytes = size.round(0, RoundMode::Down);
    let unit = if (bytes.sign(), bytes.whole()) == ("", "1") {
        "Byte"
    } else {
        unit
    };
    Ok([bytes.sign(), bytes.whole(), " ", unit].concat())
}

/// The number in the largest unit that it reaches. The division is in floating point, as in Rails.
fn scale<'a>(
    number: &Decimal,
    step: f64,
    units: &[&'a str],
) -> Result<(Decimal, &'a str), ArgumentError> {
    let number = number.to_f64();
    let (mut divisor, mut index) = (1.0, 0);
    while index + 1 < units.len() && number.abs() >= divisor * step {
        divisor *= step;
        index += 1;
    }
    Ok((Decimal::from_f64(number / divisor)?, units[index]))
}

fn round(number: &Decimal, options: &NumberOptions) -> Result<Decimal, ArgumentError> {
    let precision = match options.precision {
        None => return Ok(number.clone()),
        Some(precision @ 0..=MAX_PRECISION) => precision as isize,
        Some(_) => return Err(ArgumentError::Precision),
    };
    if !options.significant || precision == 0 {
        return Ok(number.round(precision, options.round_mode));
    }
    let rounded = number.round(precision - number.magnitude(), options.round_mode);
    // A carry, as from 9.99 to 10.0, leaves one digit too many.
    Ok(rounded.round(precision - rounded.magnitude(), RoundMode::Down))
}

fn write(number: &Decimal, options: &NumberOptions) -> String {
    let mut text = number.sign().to_owned();
    let whole = number.whole();
    for (index, digit) in whole.char_indices() {
        if index > 0 && (whole.len() - index).is_multiple_of(3) {
            text.push_str(options.delimiter);
        }
        text.push(digit);
    }
    let mut fraction = number.fraction();
    if options.strip_insignificant_zeros {
        fraction = fraction.trim_end_matches('0');
    }
    if !fraction.is_empty() {
        text.push_str(options.separator);
        text.push_str(fraction);
    }
    text
}

/// Fills in `%n` and `%u` in one pass, so that neither is looked for in the number or the unit.
fn fill(format: &str, number: &str, unit: &str) -> String {
    let pieces: Vec<String> = format
        .split("%n")
        .map(|piece| piece.replace("%u", unit))
        .collect();
    pieces.join(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(text: &str) -> Decimal {
        Decimal::parse(text).unwrap()
    }

    #[test]
    fn groups_digits_alone() {
        let delimited = |text| number_with_delimiter(&number(text), &NumberOptions::DELIMITED);
        assert_eq!(delimited("-123456"), "-123,456");
        assert_eq!(delimited("1e+21"), "1,000,000,000,000,000,000,000");
        assert_eq!(delimited("1e-7"), "0.0000001");
    }

    #[test]
    fn money_has_a_sign_if_any_is_left() {
        let rounded_up = NumberOptions {
            round_mode: RoundMode::Up,
            ..NumberOptions::CURRENCY
        };
        assert_eq!(
            number_to_currency(&number("-0.001"), &NumberOptions::CURRENCY).unwrap(),
            "$0.00"
        );
        assert_eq!(
            number_to_currency(&number("-0.001"), &rounded_up).unwrap(),
            "-$0.01"
        );
    }

    #[test]
    fn stripping_zeros_spares_the_whole_part() {
        let options = NumberOptions {
            precision: Some(0),
            delimiter: ".",
            ..NumberOptions::HUMAN
        };
        assert_eq!(
            number_to_human_size(&number("1024000"), &options).unwrap(),
            "1.000 KB"
        );
    }

    #[test]
    fn refuses_absurd_arguments() {
        let options = NumberOptions {
            precision: Some(MAX_PRECISION + 1),
            ..NumberOptions::HUMAN
        };
        for helper in [
            number_to_currency,
            number_to_percentage,
            number_to_human,
            number_to_human_size,
        ] {
            assert_eq!(
                helper(&number("1"), &options),
                Err(ArgumentError::Precision)
            );
        }
        for helper in [number_to_human, number_to_human_size] {
            assert_eq!(
                helper(&number("1e399"), &NumberOptions::HUMAN),
                Err(ArgumentError::NumberOutOfRange)
            );
        }
    }
}
