//! Writing a date by the directives of `strftime`, with GNU's flags and English names.
//!
//! minijinja-contrib's date filters have another syntax, and need large time zone tables.

use crate::context::budget::charge;
use crate::error::{Result, bail};
use crate::value::{Civil, Instant};

const WEEKDAYS: &str = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday";
const MONTHS: &str =
    "January February March April May June July August September October November December";

/// Writing a directive takes about as long as this many steps.
const STEPS_PER_DIRECTIVE: usize = 4;

/// An instant as a time zone sees it.
pub struct Zoned<'a> {
    pub instant: Instant,
    /// The fraction of its second.
    pub microsecond: i64,
    /// What the zone's calendars and clocks show.
    pub civil: Civil,
    /// The zone's seconds ahead of UTC at that instant.
    pub offset: i64,
    /// As the template wrote it, since runtimes disagree on abbreviations.
    pub zone: &'a str,
}

/// What a directive stands for.
enum Field<'a> {
    /// With the width that it is padded to, and what it is padded with.
    Number(i64, usize, char),
    Text(&'a str),
    /// Other directives.
    Format(&'static str),
    /// The zone's offset, with this between its hours and its minutes.
    Offset(&'static str),
}

impl Zoned<'_> {
    /// Appends `format` to `output`, with each directive replaced.
    pub fn write(&self, format: &str, output: &mut String) -> Result<()> {
        let mut characters = format.chars();
        while let Some(character) = characters.next() {
            if character != '%' {
                output.push(character);
                continue;
            }
            charge(STEPS_PER_DIRECTIVE)?;
            let (mut padding, mut is_upper, mut has_colon) = (None, false, false);
            let field = loop {
                match characters.next() {
                    flag @ Some('-' | '_' | '0') => padding = flag,
                    Some('^') => is_upper = true,
                    Some(':') if characters.as_str().starts_with('z') => has_colon = true,
                    letter => break self.field(letter.unwrap_or_default(), has_colon)?,
                }
            };
            let start = output.len();
            self.write_field(field, padding, output)?;
            if is_upper && let Some(written) = output.get_mut(start..) {
                written.make_ascii_uppercase();
            }
        }
        Ok(())
    }

    fn write_field(&self, field: Field, flag: Option<char>, output: &mut String) -> Result<()> {
        match field {
            Field::Number(number, width, padding) => match flag {
                None => write_number(number, width, padding, output),
                Some('-') => write_number(number, 0, padding, output),
                Some('_') => write_number(number, width, ' ', output),
                Some(_) => write_number(number, width, '0', output),
            },
            Field::Text(text) => output.push_str(text),
            Field::Format(format) => self.write(format, output)?,
            Field::Offset(separator) => {
                let minutes = self.offset.abs() / 60;
                output.push(if self.offset < 0 { '-' } else { '+' });
                write_number(minutes / 60, 2, '0', output);
                output.push_str(separator);
                write_number(minutes % 60, 2, '0', output);
            }
        }
        Ok(())
    }

    fn field(&self, letter: char, has_colon: bool) -> Result<Field<'_>> {
        use Field::{Format, Number, Offset, Text};
        let (local, civil) = (self.instant.plus(self.offset), &self.civil);
        let since_monday = (civil.weekday + 6) % 7;
        let hour_of_twelve = (civil.hour + 11) % 12 + 1;
        // An ISO week belongs to the year of its Thursday.
        let thursday = || local.plus((3 - since_monday) * 86_400).civil();
        Ok(match letter {
            'Y' => Number(civil.year, 4, '0'),
            'y' => Number(civil.year.abs() % 100, 2, '0'),
            'm' => Number(civil.month, 2, '0'),
            'd' => Number(civil.day, 2, '0'),
            'e' => Number(civil.day, 2, ' '),
            'j' => Number(civil.day_of_year + 1, 3, '0'),
            'H' => Number(civil.hour, 2, '0'),
            'k' => Number(civil.hour, 2, ' '),
            'I' => Number(hour_of_twelve, 2, '0'),
            'l' => Number(hour_of_twelve, 2, ' '),
            'M' => Number(civil.minute, 2, '0'),
            'S' => Number(civil.second, 2, '0'),
            'L' => Number(self.microsecond / 1000, 3, '0'),
            'f' => Number(self.microsecond, 6, '0'),
            's' => Number(self.instant.0.div_euclid(1000), 1, '0'),
            'u' => Number(since_monday + 1, 1, '0'),
            'w' => Number(civil.weekday, 1, '0'),
            'U' => Number((civil.day_of_year + 7 - civil.weekday) / 7, 2, '0'),
            'W' => Number((civil.day_of_year + 7 - since_monday) / 7, 2, '0'),
            'V' => Number(thursday().day_of_year / 7 + 1, 2, '0'),
            'G' => Number(thursday().year, 4, '0'),
            'A' | 'a' => Text(name(WEEKDAYS, civil.weekday, letter != 'A')),
            'B' | 'b' | 'h' => Text(name(MONTHS, civil.month - 1, letter != 'B')),
            'p' => Text(if civil.hour < 12 { "AM" } else { "PM" }),
            'P' => Text(if civil.hour < 12 { "am" } else { "pm" }),
            'Z' => Text(self.zone),
            'z' => Offset(if has_colon { ":" } else { "" }),
            'F' => Format("%Y-%m-%d"),
            'D' | 'x' => Format("%m/%d/%y"),
            'T' | 'X' => Format("%H:%M:%S"),
            'R' => Format("%H:%M"),
            'r' => Format("%I:%M:%S %p"),
            'c' => Format("%a %b %e %T %Y"),
            'n' => Text("\n"),
            't' => Text("\t"),
            '%' => Text("%"),
            _ => {
                bail!(
                    "the format has an unknown directive";
                    "write it like \"%A %-d %B %Y, %H:%M\", with %% for a percent sign"
                )
            }
        })
    }
}

/// One of the words of `names`, or its first three letters.
fn name(names: &str, index: i64, is_short: bool) -> &str {
    let name = names.split(' ').nth(index as usize).unwrap_or_default();
    if is_short { &name[..3] } else { name }
}

/// Appends a number that is padded to `width`, which includes any minus sign.
fn write_number(number: i64, width: usize, padding: char, output: &mut String) {
    if number < 0 {
        output.push('-');
    }
    let width = width.saturating_sub(usize::from(number < 0));
    let number = number.unsigned_abs();
    let (mut place, mut digits) = (1, 1);
    while place <= number / 10 {
        (place, digits) = (place * 10, digits + 1);
    }
    for _ in digits..width {
        output.push(padding);
    }
    while place > 0 {
        output.push(char::from(b'0' + (number / place % 10) as u8));
        place /= 10;
    }
}
