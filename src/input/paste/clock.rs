//! Times as kubectl prints them.

use jiff::{SignedDuration, Timestamp};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    SecondsAgo(i64),
    At(Timestamp),
    /// kubectl's `<unknown>`.
    Unknown,
}

impl Moment {
    pub fn parse(word: &str) -> Option<Self> {
        match word {
            "<unknown>" => Some(Self::Unknown),
            // The event is ahead of the reader's clock.
            "<invalid>" => Some(Self::SecondsAgo(0)),
            _ if !word.starts_with(|c: char| c.is_ascii_digit()) => None,
            _ => seconds(word).map(Self::SecondsAgo).or_else(|| word.parse().ok().map(Self::At)),
        }
    }

    pub fn time(self, now: Timestamp) -> Option<Timestamp> {
        match self {
            Self::SecondsAgo(seconds) => Some(before(now, seconds)),
            Self::At(time) => Some(time),
            Self::Unknown => None,
        }
    }
}

/// An age such as `2d3h` or `104s`.
fn seconds(age: &str) -> Option<i64> {
    age.split_inclusive(|c: char| !c.is_ascii_digit()).try_fold(0_i64, |total, part| {
        let (number, unit) = part.split_at_checked(part.len() - 1)?;
        let (_, length) = [("s", 1), ("m", 60), ("h", 3600), ("d", 86_400), ("y", 365 * 86_400)]
            .into_iter()
            .find(|(name, _)| *name == unit)?;
        total.checked_add(i64::from(number.parse::<u32>().ok()?) * length)
    })
}

pub fn before(time: Timestamp, seconds: i64) -> Timestamp {
    time.checked_sub(SignedDuration::from_secs(seconds)).unwrap_or(Timestamp::UNIX_EPOCH).max(Timestamp::UNIX_EPOCH)
}

/// Whole seconds, as the API gives them.
pub fn written(time: Timestamp) -> String {
    format!("{time:.0}")
}

/// A date in `kubectl describe`.
pub fn described(text: &str) -> Option<Timestamp> {
    text.parse().ok().or_else(|| jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(text).ok())
}
