//! The times in logs. klog and syslog write neither a year nor a zone.

use jiff::{Timestamp, civil::DateTime, tz::TimeZone};
use std::time::Duration;

use crate::time::Time;

const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
/// A machine's zone, or a log that was saved after the dump, can put a line this far ahead.
const AHEAD: Duration = Duration::from_secs(86_400);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stamp {
    pub time: Time,
    /// The line gave its year. If not, it is taken as UTC within the last year.
    pub is_dated: bool,
}

impl Stamp {
    fn dated(time: Timestamp) -> Self {
        Self { time: time.into(), is_dated: true }
    }

    /// RFC 3339 and its like, or a count since 1970.
    pub fn parse(text: &str) -> Option<Self> {
        text.starts_with(|c: char| c.is_ascii_digit()).then_some(())?;
        if let Ok(count) = text.parse::<f64>() {
            // zap counts seconds, klog milliseconds and the journal microseconds.
            let millis = [1e3, 1.0, 1e-3].into_iter().map(|unit| count * unit).find(|it| (1e12..1e13).contains(it))?;
            return Timestamp::from_millisecond(millis as i64).ok().map(Self::dated);
        }
        text.parse().ok().map(Self::dated)
    }

    pub fn of_syslog(month: &str, day: &str, clock: &str, now: Time) -> Option<Self> {
        let month = MONTHS.iter().position(|name| name.eq_ignore_ascii_case(month))?;
        Self::yearless(month as i8 + 1, day.parse().ok()?, clock, now)
    }

    /// `1025` and `00:51:35.671304`.
    pub fn of_klog(date: &str, clock: &str, now: Time) -> Option<Self> {
        Self::yearless(date.get(..2)?.parse().ok()?, date.get(2..)?.parse().ok()?, clock, now)
    }

    fn yearless(month: i8, day: i8, clock: &str, now: Time) -> Option<Self> {
        let time = jiff::civil::Date::new(2000, month, day).ok()?.to_datetime(clock.parse().ok()?);
        Some(Self { time: latest(time, now)?, is_dated: false })
    }
}

/// A time whose year was guessed, guessed again for a better `now`.
pub fn in_year_before(time: Time, now: Time) -> Time {
    latest(TimeZone::UTC.to_datetime(time.timestamp()), now).unwrap_or(time)
}

fn latest(time: DateTime, now: Time) -> Option<Time> {
    let limit = now + AHEAD;
    let year = TimeZone::UTC.to_datetime(limit.timestamp()).year();
    let in_year = |year| TimeZone::UTC.to_timestamp(time.with().year(year).build().ok()?).ok().map(Time::from);
    // The 29th of February may be four years back.
    (year - 4..=year).rev().filter_map(in_year).find(|time| *time <= limit)
}
