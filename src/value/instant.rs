//! Moments in time: reading them from ISO 8601 text, and finding them on the calendar.

const MILLISECONDS_PER_DAY: i64 = 86_400_000;
/// A Date holds no later year.
const LAST_YEAR: i64 = 275_760;

/// Milliseconds since 1970 began in UTC.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Instant(pub i64);

/// All that an ISO text says.
#[derive(Clone, Copy)]
pub struct Timestamp {
    /// With no offset in the text it is in UTC, and never in the machine's zone.
    pub instant: Instant,
    /// The fraction of its second, which may be finer than the instant's.
    pub microsecond: i64,
    /// Without a time, the text names a day, which is the same day in every zone.
    pub has_time: bool,
}

/// What a calendar and a clock show.
pub struct Civil {
    pub year: i64,
    /// January is 1.
    pub month: i64,
    pub day: i64,
    /// 1 January is 0.
    pub day_of_year: i64,
    /// Sunday is 0.
    pub weekday: i64,
    pub hour: i64,
    pub minute: i64,
    pub second: i64,
}

/// What is left of a text to read.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn skip(&mut self, any_of: &[u8]) -> bool {
        let is_there = self.0.first().is_some_and(|byte| any_of.contains(byte));
        self.0 = &self.0[usize::from(is_there)..];
        is_there
    }

    /// Reads nothing unless it reads the whole number.
    fn number(&mut self, digits: usize, largest: i64) -> Option<i64> {
        let (number, rest) = self.0.split_at_checked(digits)?;
        let mut value = 0;
        for byte in number {
            value = 10 * value + i64::from(char::from(*byte).to_digit(10)?);
        }
        if value > largest {
            return None;
        }
        self.0 = rest;
        Some(value)
    }

    /// Two digits after a separator, or `absent` if the separator is not there.
    fn part(&mut self, separator: &[u8], largest: i64, absent: i64) -> Option<i64> {
        if self.skip(separator) {
            self.number(2, largest)
        } else {
            Some(absent)
        }
    }

    /// 1 for a plus, and -1 for a minus.
    fn sign(&mut self) -> Option<i64> {
        if self.skip(b"+") {
            Some(1)
        } else {
            self.skip(b"-").then_some(-1)
        }
    }

    /// A year before 0 or after 9999 has a sign and six digits.
    fn year(&mut self) -> Option<i64> {
        match self.sign() {
            Some(sign) => Some(sign * self.number(6, LAST_YEAR)?),
            None => self.number(4, 9999),
        }
    }

    /// The seconds ahead of UTC, which are 0 if no offset is there.
    fn offset(&mut self) -> Option<i64> {
        let Some(sign) = self.sign() else {
            self.skip(b"Zz");
            return Some(0);
        };
        let hours = self.number(2, 23)?;
        self.skip(b":");
        let minutes = 60 * hours + self.number(2, 59).unwrap_or(0);
        Some(sign * (60 * minutes + self.part(b":", 59, 0)?))
    }

    /// A time with its offset, as seconds from midnight in UTC and microseconds beyond them.
    fn time(&mut self) -> Option<(i64, i64)> {
        let minutes = 60 * self.number(2, 24)? + self.part(b":", 59, 0)?;
        let seconds = 60 * minutes + self.part(b":", 59, 0)?;
        let mut microsecond = 0;
        if self.skip(b".,") {
            let mut place = 100_000;
            while let Some(digit) = self.number(1, 9) {
                (microsecond, place) = (microsecond + place * digit, place / 10);
            }
        }
        Some((seconds - self.offset()?, microsecond))
    }
}

/// The seconds ahead of UTC in an offset such as `+05:30`, which may follow `UTC` or `GMT`.
pub fn parse_offset(text: &str) -> Option<i64> {
    let mut reader = Reader(match text.as_bytes() {
        [] => return None,
        [b'U', b'T', b'C', rest @ ..] | [b'G', b'M', b'T', rest @ ..] | rest => rest,
    });
    reader.offset().filter(|_| reader.0.is_empty())
}

impl Timestamp {
    /// Reads a year, a month, a day or a time of day.
    pub fn parse(text: &str) -> Option<Self> {
        let mut reader = Reader(text.as_bytes());
        let year = reader.year()?;
        let after_year = reader.0.len();
        let (month, day) = (reader.part(b"-", 12, 1)?, reader.part(b"-", 31, 1)?);
        let days = first_of(year, month) + day - 1;
        let is_a_day = month > 0 && day > 0 && days < first_of(year, month + 1);
        let has_time = after_year - reader.0.len() == "-00-00".len() && reader.skip(b"Tt ");
        let (seconds, microsecond) = if has_time { reader.time()? } else { (0, 0) };
        // Temporal adds the name of the zone.
        let has_ended = matches!(reader.0, [] | [b'[', .., b']']);
        (is_a_day && has_ended).then_some(Self {
            instant: Instant(days * MILLISECONDS_PER_DAY + 1000 * seconds + microsecond / 1000),
            microsecond,
            has_time,
        })
    }
}

impl From<Instant> for Timestamp {
    fn from(instant: Instant) -> Self {
        Self {
            instant,
            microsecond: 1000 * instant.0.rem_euclid(1000),
            has_time: true,
        }
    }
}

impl Instant {
    /// The instant of a [`Timestamp`].
    pub fn parse(text: &str) -> Option<Self> {
        Timestamp::parse(text).map(|timestamp| timestamp.instant)
    }

    /// The instant that is this many seconds later.
    pub fn plus(self, seconds: i64) -> Self {
        Self(self.0 + 1000 * seconds)
    }

    /// Its date and time in UTC.
    pub fn civil(self) -> Civil {
        let days = self.0.div_euclid(MILLISECONDS_PER_DAY);
        let seconds = self.0.rem_euclid(MILLISECONDS_PER_DAY) / 1000;
        let mut year = 1971 + days * 400 / 146_097;
        while first_of(year, 1) > days {
            year -= 1;
        }
        let day_of_year = days - first_of(year, 1);
        // No month has more than 31 days, so this is the month or the one before.
        let mut month = day_of_year / 31 + 1;
        month += i64::from(first_of(year, month + 1) <= days);
        Civil {
            year,
            month,
            day: days - first_of(year, month) + 1,
            day_of_year,
            // 1970 began on a Thursday.
            weekday: (days + 4).rem_euclid(7),
            hour: seconds / 3600,
            minute: seconds / 60 % 60,
            second: seconds % 60,
        }
    }

    /// What a Date of this instant prints as.
    pub fn to_iso(self) -> String {
        let Civil {
            year,
            month,
            day,
            hour,
            minute,
            second,
            ..
        } = self.civil();
        let (sign, digits) = match year {
            ..0 => ("-", 6),
            0..=9999 => ("", 4),
            _ => ("+", 6),
        };
        format!(
            "{sign}{:0digits$}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{:03}Z",
            year.abs(),
            self.0.rem_euclid(1000)
        )
    }
}

/// The days from 1970 to the first of a month, where the 13th is the next January.
fn first_of(year: i64, month: i64) -> i64 {
    // The calendar repeats every 400 years. Adding this many cycles makes every year positive.
    const CYCLES: i64 = LAST_YEAR / 400 + 1;
    // Counted from March, a year ends with its leap day.
    let (year, month) = if month > 2 {
        (year + 400 * CYCLES, month - 3)
    } else {
        (year + 400 * CYCLES - 1, month + 9)
    };
    let days = 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5;
    days - 146_097 * CYCLES - 719_468
}
