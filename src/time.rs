//! Instants whose arithmetic saturates, since any timestamp can come out of a cluster or a file.

use jiff::{SignedDuration, Timestamp};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{borrow::Cow, fmt, ops::Add, str::FromStr, time::Duration};

/// Milliseconds since the Unix epoch. Prints whole seconds, as Kubernetes does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(i64);

impl Time {
    pub fn local_now() -> Self {
        Timestamp::now().into()
    }

    /// `None` for anything but a real instant: Go writes the year 1, and runtimes 1970, for "never".
    pub fn parse(text: &str) -> Option<Self> {
        if text.is_empty() {
            return None;
        }
        text.parse().ok().filter(|time: &Self| time.0 > 0)
    }

    /// Zero if `earlier` is in fact later.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0).try_into().unwrap_or(0))
    }

    pub fn millis_after(self, other: Self) -> i64 {
        self.0.saturating_sub(other.0)
    }

    pub fn shifted(self, millis: i64) -> Self {
        Self(self.0.saturating_add(millis))
    }

    pub fn seconds(self) -> i64 {
        self.0.div_euclid(1000)
    }

    /// As it is stored.
    pub fn whole(self) -> Self {
        Self(self.seconds().saturating_mul(1000))
    }

    pub fn timestamp(self) -> Timestamp {
        Timestamp::from_millisecond(self.0.max(0)).unwrap_or(Timestamp::MAX)
    }

    /// The form that Leases and Events need.
    pub fn with_microseconds(self) -> String {
        format!("{:.6}", self.timestamp())
    }
}

impl From<Timestamp> for Time {
    fn from(timestamp: Timestamp) -> Self {
        Self(timestamp.as_millisecond())
    }
}

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        self.shifted(duration.as_millis().try_into().unwrap_or(i64::MAX))
    }
}

impl FromStr for Time {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse::<Timestamp>().map(Self::from).map_err(|_| "expected a time like 2026-12-01T10:00:00Z".into())
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.0}", self.timestamp())
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl JsonSchema for Time {
    fn schema_name() -> Cow<'static, str> {
        "Time".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "format": "date-time"})
    }
}

pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let expected = || "expected a duration like 90s, 2m or 1h30m".to_owned();
    if text == "0" {
        return Ok(Duration::ZERO);
    }
    text.parse::<SignedDuration>().map_err(|_| expected())?.try_into().map_err(|_| expected())
}

/// At most two units, like kubectl's ages: `45s`, `6m`, `2h5m`, `3d`.
pub fn brief(duration: Duration) -> String {
    let seconds = duration.as_secs();
    let (large, small) = match seconds {
        0..60 => return format!("{seconds}s"),
        60..3600 => ((seconds / 60, 'm'), (seconds % 60, 's')),
        3600..86_400 => ((seconds / 3600, 'h'), (seconds % 3600 / 60, 'm')),
        _ => ((seconds / 86_400, 'd'), (seconds % 86_400 / 3600, 'h')),
    };
    if small.0 == 0 || large.0 >= 10 {
        return format!("{}{}", large.0, large.1);
    }
    format!("{}{}{}{}", large.0, large.1, small.0, small.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extreme_times_saturate_and_still_print() {
        let late = Time::parse("9999-12-01T00:00:00Z").unwrap() + Duration::MAX;
        assert!(late.to_string().starts_with("9999-"));
        assert_eq!(Time::default().since(late), Duration::ZERO);
        assert_eq!(Time::parse("0001-01-01T00:00:00Z"), None);
    }

    #[test]
    fn durations_read_and_print_as_kubectl_does() {
        assert_eq!(parse_duration("1h30m"), Ok(Duration::from_secs(5400)));
        assert_eq!(parse_duration("500ms"), Ok(Duration::from_millis(500)));
        assert!(parse_duration("-1s").is_err() && parse_duration("60").is_err());
        let printed = [45, 360, 7500, 725, 90_000].map(|seconds| brief(Duration::from_secs(seconds)));
        assert_eq!(printed, ["45s", "6m", "2h5m", "12m", "1d1h"]);
    }
}
