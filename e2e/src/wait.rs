//! Waiting on conditions.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

/// How long anything may take before it counts as failed. Generous, for loaded machines.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// Repeats `check` until it succeeds. After [`PATIENCE`], fails with its last error, which should say what it saw.
pub async fn eventually<T>(what: &str, check: impl AsyncFnMut() -> Result<T>) -> Result<T> {
    within(PATIENCE, what, check).await
}

/// [`eventually`] with another patience, for a caller that goes on after a failure.
pub async fn within<T>(patience: Duration, what: &str, mut check: impl AsyncFnMut() -> Result<T>) -> Result<T> {
    let start = Instant::now();
    loop {
        let attempt = tokio::time::timeout(PATIENCE, check()).await.unwrap_or_else(|_| Err(anyhow!("the check hung")));
        match attempt {
            Ok(value) => return Ok(value),
            Err(error) if start.elapsed() > patience => {
                return Err(error.context(format!("gave up waiting for {what}")));
            }
            Err(_) => tokio::time::sleep((start.elapsed() / 10).clamp(FIRST_PAUSE, LONGEST_PAUSE)).await,
        }
    }
}

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);
