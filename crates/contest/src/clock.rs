//! Times are seconds since 1970 everywhere but in words for people.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use crate::{Refusal, Result};

pub fn now() -> i64 {
    Timestamp::now().as_second()
}

pub fn utc(time: i64) -> String {
    Timestamp::from_second(time).unwrap_or_default().to_string()
}

/// As the organiser wrote it: `2027-03-01 18:00 in Europe/Paris`.
pub fn in_zone(time: i64, name: &str) -> Result<String> {
    let local = zone(name)?.to_datetime(Timestamp::from_second(time).unwrap_or_default());
    Ok(format!("{} in {name}", local.strftime(if local.second() == 0 { "%F %R" } else { "%F %T" })))
}

pub fn local_zone() -> String {
    TimeZone::system().iana_name().unwrap_or("UTC").into()
}

pub fn zone(name: &str) -> Result<TimeZone> {
    let zone = TimeZone::get(name.trim()).ok().filter(|zone| !zone.is_unknown());
    zone.ok_or_else(|| Refusal::bad("that is not a time zone; write one such as Europe/Paris or UTC"))
}

/// A time that the clocks skip or repeat is refused. So is a day with no hour, which people read in two ways.
pub fn moment(local: &str, zone: &TimeZone) -> Result<i64> {
    let local = local.trim();
    let is_plain = local.get(10..).is_some_and(|time| time.contains(':') && !time.contains(['+', '-', '[']));
    let time = local.parse::<DateTime>().ok().filter(|_| is_plain);
    let time = time.ok_or_else(|| {
        Refusal::bad(
            "write a time as \"2027-03-01 18:00\", with no zone: it is read in the contest's time zone",
        )
    })?;
    let moment = zone.to_ambiguous_timestamp(time).unambiguous().map(Timestamp::as_second);
    moment.map_err(|_| {
        Refusal::bad(format!("{time} is skipped or comes twice as the clocks change; choose another time"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_in_its_zone_or_refused() {
        let paris = |local| moment(local, &zone("europe/paris").unwrap()).map(utc).ok();
        assert_eq!(paris("2027-01-15T18:00").unwrap(), "2027-01-15T17:00:00Z");
        assert_eq!(paris(" 2027-07-15 18:00:30").unwrap(), "2027-07-15T16:00:30Z");
        let summer = moment("2027-07-15 16:00", &TimeZone::UTC).unwrap();
        assert_eq!(in_zone(summer, "Europe/Paris").unwrap(), "2027-07-15 18:00 in Europe/Paris");
        for unclear in [
            "2027-03-28T02:30",
            "2027-10-31T02:30",
            "2027-07-15",
            "2027-07-15T18:00-05:00",
            "2027-07-15T18:00Z",
            "7/8/27",
        ] {
            assert_eq!(paris(unclear), None, "{unclear}");
        }
    }
}
