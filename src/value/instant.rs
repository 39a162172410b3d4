//! Moments in time, read from ISO 8601 text.

const MILLISECONDS_PER_DAY: i64 = 86_400_000;

/// Milliseconds since 1970 began in UTC.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Instant(i64);

/// What is left of a text to read.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn skip(&mut self, any_of: &[u8]) -> bool {
        let is_there = self.0.first().is_some_and(|byte| any_of.contains(byte));
        self.0 = &self.0[usize::from(is_there)..];
        is_there
    }

    fn number(&mut self, digits: usize, largest: i64) -> Option<i64> {
        let (number, rest) = self.0.split_at_checked(digits)?;
        let mut value = 0;
        for byte in number {
            value = 10 * value + i64::from(char::from(*byte).to_digit(10)?);
        }
        self.0 = rest;
        (value <= largest).then_some(value)
    }

    /// Two digits after a separator, or `absent` if the separator is not there.
    fn part(&mut self, separator: &[u8], largest: i64, absent: i64) -> Option<i64> {
        if self.skip(separator) {
            self.number(2, largest)
        } else {
            Some(absent)
        }
    }

    /// The milliseconds from midnight in UTC to a time with its offset.
    fn time(&mut self) -> Option<i64> {
        let mut minutes = 60 * self.number(2, 24)? + self.part(b":", 59, 0)?;
        let mut milliseconds = 1000 * self.part(b":", 59, 0)?;
        if self.skip(b".,") {
            let mut place = 100;
            while let Some(digit) = self.number(1, 9) {
                (milliseconds, place) = (milliseconds + place * digit, place / 10);
            }
        }
        let is_ahead = self.skip(b"+");
        if is_ahead || self.skip(b"-") {
            let hours = self.number(2, 23)?;
            self.skip(b":");
            let offset = 60 * hours + self.number(2, 59).unwrap_or(0);
            minutes += if is_ahead { -offset } else { offset };
        } else {
            self.skip(b"Zz");
        }
        Some(60_000 * minutes + milliseconds)
    }
}

impl Instant {
    /// Reads a year, a month, a day or a time of day. With no offset it is in UTC, and never in the machine's zone.
    pub fn parse(text: &str) -> Option<Self> {
        let mut reader = Reader(text.as_bytes());
        let (year, month, day) = (
            reader.number(4, 9999)?,
            reader.part(b"-", 12, 1)?,
            reader.part(b"-", 31, 1)?,
        );
        let days = first_of(year, month) + day - 1;
        let is_a_day = month > 0 && day > 0 && days < first_of(year, month + 1);
        let has_time = text.len() - reader.0.len() == "0000-00-00".len() && reader.skip(b"Tt ");
        let time = if has_time { reader.time()? } else { 0 };
        // Temporal adds the name of the zone.
        let has_ended = matches!(reader.0, [] | [b'[', .., b']']);
        (is_a_day && has_ended).then_some(Self(days * MILLISECONDS_PER_DAY + time))
    }

    /// What a Date of this instant prints as. These sort as their instants do.
    pub fn to_iso(self) -> String {
        let (days, time) = (
            self.0.div_euclid(MILLISECONDS_PER_DAY),
            self.0.rem_euclid(MILLISECONDS_PER_DAY),
        );
        let mut year = 1971 + days * 400 / 146_097;
        while first_of(year, 1) > days {
            year -= 1;
        }
        let month = (1..=12)
            .rfind(|&month| first_of(year, month) <= days)
            .unwrap_or(1);
        let (day, seconds) = (days - first_of(year, month) + 1, time / 1000);
        let (hour, minute, second) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
        format!(
            "{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{:03}Z",
            time % 1000
        )
    }
}

/// The days from 1970 to the first of a month, where the 13th is the next January.
fn first_of(year: i64, month: i64) -> i64 {
    // Counted from March, a year ends with its leap day. The 400 keep it above zero.
    let (year, month) = if month > 2 {
        (year + 400, month - 3)
    } else {
        (year + 399, month + 9)
    };
    365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 - 865_565
}
