//! The caller's Dates, which templates see as ISO strings, and other values that give a time.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::Operand;
use super::instant::{Instant, Timestamp};
use crate::context;
use crate::error::Result;
use crate::host::{Handle, HostQuery, HostValue};

impl Operand {
    /// Whether it came as a Date, which is otherwise a string like any other.
    pub fn is_date(&self) -> bool {
        self.date().is_some()
    }

    /// The row of the Date that it came as.
    pub(super) fn date(&self) -> Option<Handle> {
        match *self {
            Self::Host(HostValue::Date(row, units)) => Some(HostValue::date_parts(row, units).1),
            Self::Own(ref value) => context::with(|context| context.date_behind(value.as_str()?)),
            _ => None,
        }
    }

    /// The host's answer about the Date that it came as, or a missing value.
    fn ask_date(&self, query: HostQuery) -> Result<HostValue> {
        match self.date() {
            Some(date) => context::with(|context| context.table.ask(date, query)),
            None => Ok(HostValue::Missing),
        }
    }

    /// The time that a Date or ISO text gives, or an object whose `toJSON` is ISO text.
    pub fn timestamp(&self) -> Result<Option<Timestamp>> {
        match self.ask_date(HostQuery::Time)? {
            HostValue::Integer(time) => return Ok(Some(Instant(time.into()).into())),
            HostValue::Number(time) => return Ok(Some(Instant(time as i64).into())),
            _ => {}
        }
        Ok(match self.kind() {
            ValueKind::String => self.to_value()?.as_str().and_then(Timestamp::parse),
            ValueKind::Map => timestamp_in(&self.ask(HostQuery::OwnJson)?.to_value()?),
            _ => None,
        })
    }

    /// A Date for anything else that has a [`Self::timestamp`].
    pub fn to_date(&self) -> Result<Option<Self>> {
        if self.is_date() {
            return Ok(None);
        }
        let make = |time: Timestamp| {
            let milliseconds = Self::Host(HostValue::Number(time.instant.0 as f64));
            Self::ask_about(HostQuery::NewDate, &[milliseconds, (!time.has_time).into()])
        };
        self.timestamp()?.map(make).transpose()
    }

    /// Whether [`Self::to_date`] made it from a day with no time, which no zone shifts.
    pub fn is_whole_day(&self) -> Result<bool> {
        Ok(self.ask_date(HostQuery::IsDay)? == HostValue::Bool(true))
    }
}

/// The time in what an instance's `toJSON` gave. A year alone is more likely a number.
pub(super) fn timestamp_in(json: &Value) -> Option<Timestamp> {
    json.as_str()
        .filter(|text| text.len() >= "0000-00-00".len())
        .and_then(Timestamp::parse)
}
