//! When a command asks again, as kubectl does. The controller has its own back-off, and no write is ever repeated.

use super::{ApiError, Request};
use std::time::Duration;

const MOST_RETRIES: u32 = 10;
/// For all the retries of one request, unless --request-timeout says otherwise.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const USUAL_WAIT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct Patience {
    /// For a request and its retries together. Zero is for ever.
    pub timeout: Option<Duration>,
    /// Tells the user why nothing happens.
    pub on_wait: fn(&ApiError),
}

impl Patience {
    /// What is left of --request-timeout.
    pub fn left(self, elapsed: Duration) -> Option<Duration> {
        self.timeout.map(|timeout| if timeout.is_zero() { Duration::MAX } else { timeout.saturating_sub(elapsed) })
    }

    /// How long to wait before another try, if there is to be one.
    pub fn wait(self, request: &Request, error: &ApiError, retries: u32, elapsed: Duration) -> Option<Duration> {
        let wait = match error {
            ApiError::Refused { code: 429 | 500.., retry_after: Some(wait), .. } => *wait,
            ApiError::Refused { code: 429, .. } | ApiError::Interrupted => USUAL_WAIT,
            ApiError::Unreachable { was_dropped: true, .. } => USUAL_WAIT,
            _ => return None,
        };
        let left = self.left(elapsed).unwrap_or(LONGEST_WAIT.saturating_sub(elapsed));
        (request.stores_nothing() && retries < MOST_RETRIES && wait < left).then_some(wait)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{kind::Kind, model::Key};

    #[test]
    fn only_a_read_waits_and_only_so_long() {
        let seconds = Duration::from_secs;
        let usual = Patience { timeout: None, on_wait: |_| {} };
        let (read, busy) = (Request::list(Kind::Pod, ""), ApiError::refused(429, "", Some(seconds(7))));
        assert_eq!(usual.wait(&read, &busy, 0, seconds(0)), Some(seconds(7)));
        assert_eq!(usual.wait(&read, &ApiError::refused(429, "", None), 0, seconds(0)), Some(USUAL_WAIT));
        assert_eq!(usual.wait(&read, &ApiError::refused(503, "", None), 0, seconds(0)), None);
        assert_eq!(usual.wait(&read, &busy, MOST_RETRIES, seconds(0)), None);
        assert_eq!(usual.wait(&read, &busy, 1, seconds(55)), None);
        assert_eq!(Patience { timeout: Some(seconds(5)), ..usual }.wait(&read, &busy, 0, seconds(0)), None);
        assert!(Patience { timeout: Some(seconds(0)), ..usual }.wait(&read, &busy, 1, seconds(999)).is_some());
        assert_eq!(usual.wait(&Request::patch(Kind::Pod, &Key::default(), ().into()), &busy, 0, seconds(0)), None);
    }
}
