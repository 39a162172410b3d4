//! The `date` filter. It reads no clock and never the machine's zone, so the same inputs give the
//! same text anywhere.

use minijinja::Value;

use super::args::Args;
use super::builtin::{Builtin, Effect, builtin};
use super::strftime::Zoned;
use crate::context::{self, budget::charge};
use crate::error::{Result, bail};
use crate::host::{HostQuery, Outgoing};
use crate::value::{Instant, Operand, Timestamp, parse_offset};

/// It is no function, so that `date` stays free as an input's name.
pub const FILTERS: &[Builtin] =
    &[builtin("date", &["value", "format", "timezone"], date).effect(Effect::ReadsDate)];

/// Asking the host for a zone's offset takes about as long as this many steps.
const STEPS_FOR_AN_OFFSET: usize = 100;

fn date(args: &Args) -> Result<Value> {
    let subject = args.first()?.present()?;
    if subject.is_null() || subject.is_missing() {
        return subject.to_value();
    }
    let Some(mut timestamp) = subject.timestamp()? else {
        bail!(
            "got {}, which is not a Date or ISO text", subject.describe();
            "pass a Date, or text like \"2027-03-04\" or \"2027-03-04T09:30:00Z\""
        );
    };
    let (format, zone) = (args.text("format")?, args.text("timezone")?);
    let (format, zone) = (
        format.as_deref().unwrap_or("%F"),
        zone.as_deref().unwrap_or("UTC"),
    );
    if zone != "UTC" && subject.is_whole_day()? {
        timestamp.has_time = false;
    }
    written(timestamp, format, zone).map(Value::from)
}

/// The error that `date` gives for this `format` or `timezone`, whatever the date.
#[cfg(feature = "tools")]
pub fn wrong_date_option(name: &str, value: &str) -> Option<crate::error::Error> {
    let timestamp = Timestamp::parse("1970")?;
    context::budget::unmetered(|| match name {
        "format" => written(timestamp, value, "UTC").err(),
        "timezone" => written(timestamp, "%F", value).err(),
        _ => None,
    })
}

fn written(timestamp: Timestamp, format: &str, zone: &str) -> Result<String> {
    if !format.bytes().any(|byte| byte == b'%') {
        bail!("the format has no directive"; "write it like \"%Y-%m-%d %H:%M\", and a zone as `timezone=`");
    }
    let mut instant = timestamp.instant;
    let mut offset = offset_at(instant, zone)?;
    if !timestamp.has_time {
        // The day starts at the zone's own midnight, and the clocks may change between that and
        // UTC's.
        offset = offset_at(instant.plus(-offset), zone)?;
        instant = instant.plus(-offset);
    }
    let zoned = Zoned {
        instant,
        microsecond: timestamp.microsecond,
        civil: instant.plus(offset).civil(),
        offset,
        zone,
    };
    let mut text = String::with_capacity(32);
    zoned.write(format, &mut text)?;
    Ok(text)
}

/// A zone's seconds ahead of UTC. Only a named zone needs the host.
fn offset_at(instant: Instant, zone: &str) -> Result<i64> {
    if let Some(fixed) = parse_offset(zone) {
        return Ok(fixed);
    }
    charge(STEPS_FOR_AN_OFFSET)?;
    let question = Outgoing::Array(vec![
        Outgoing::Text(zone.into()),
        Outgoing::Number(instant.0 as f64),
    ]);
    let answer = context::with(|context| {
        let table = &context.table;
        table.ask(table.store(&question), HostQuery::ZoneOffset)
    })?;
    let answer = Operand::Host(answer).to_value()?;
    match answer.as_str().and_then(parse_offset) {
        Some(offset) => Ok(offset),
        None => {
            bail!("the time zone is unknown"; "write it like \"Europe/Berlin\", \"UTC\" or \"+05:30\"")
        }
    }
}
