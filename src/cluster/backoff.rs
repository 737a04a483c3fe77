//! How long to wait before trying again.

use super::ApiError;
use std::time::Duration;

/// Doubles with jitter, up to a ceiling.
pub struct Backoff {
    failures: u32,
    ceiling: Duration,
}

impl Backoff {
    pub fn up_to(ceiling: Duration) -> Self {
        Self { failures: 0, ceiling }
    }

    pub fn step(&mut self) -> Duration {
        let wait = (Duration::from_millis(500) * (1 << self.failures.min(16))).min(self.ceiling);
        self.failures = self.failures.saturating_add(1);
        wait.mul_f64(0.75 + fastrand::f64() / 4.0)
    }

    /// A step, or longer if the server asked for that.
    pub fn next(&mut self, error: &ApiError) -> Duration {
        self.step().max(error.retry_after())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn back_off_grows_to_its_ceiling_and_honours_retry_after() {
        let mut backoff = Backoff::up_to(Duration::from_secs(15));
        let waits: Vec<_> = (0..100).map(|_| backoff.next(&ApiError::Garbled)).collect();
        assert!(waits[..5].is_sorted() && waits[0] >= Duration::from_millis(375));
        assert!(waits[5..].iter().all(|wait| (11..=15).contains(&wait.as_secs())));
        let busy = ApiError::refused(429, "Too many requests", Some(Duration::from_secs(40)));
        assert_eq!(backoff.next(&busy), Duration::from_secs(40));
    }
}
