//! A stand-in for `Intl`, with three zones in 2027. `tests/package/dates.test.js` has the rest.

use super::data::Data;

/// The answer to `HostQuery::ZoneOffset`.
pub fn offset(query: &Data) -> Data {
    let Data::Array(query) = query else {
        panic!("the query is no array")
    };
    let [zone, Data::Number(milliseconds)] = &query[..] else {
        panic!("the query is no zone and instant")
    };
    let is_between = |start, end| (start..end).contains(&(milliseconds / 1000.0));
    Data::text(match zone.to_text().as_deref() {
        // From 28 March at 01:00 to 31 October at 01:00, in UTC.
        Some("Europe/Berlin") if is_between(1_806_195_600.0, 1_824_944_400.0) => "GMT+02:00",
        Some("Europe/Berlin") => "GMT+01:00",
        // From 14 March at 07:00 to 7 November at 06:00.
        Some("America/New_York") if is_between(1_805_007_600.0, 1_825_567_200.0) => "GMT-04:00",
        Some("America/New_York") => "GMT-05:00",
        Some("Asia/Kolkata") => "GMT+05:30",
        _ => return Data::Missing,
    })
}
