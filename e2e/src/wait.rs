//! Waiting on conditions, and running scenarios side by side.

use std::panic::AssertUnwindSafe;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use futures::FutureExt;
use futures::future::{LocalBoxFuture, join_all};

/// How long anything may take before it counts as failed. Generous, for loaded machines.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// Repeats `check` until it succeeds. After [`PATIENCE`], fails with its last error, which should say what it saw.
pub async fn eventually<T>(what: &str, mut check: impl AsyncFnMut() -> Result<T>) -> Result<T> {
    let start = Instant::now();
    loop {
        let attempt = tokio::time::timeout(PATIENCE, check()).await.unwrap_or_else(|_| Err(anyhow!("the check hung")));
        match attempt {
            Ok(value) => return Ok(value),
            Err(error) if start.elapsed() > PATIENCE => {
                return Err(error.context(format!("gave up waiting for {what}")));
            }
            Err(_) => tokio::time::sleep((start.elapsed() / 10).clamp(FIRST_PAUSE, LONGEST_PAUSE)).await,
        }
    }
}

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);

/// Runs futures of `Result<()>` concurrently, each to its end, and reports every one that failed or panicked.
#[macro_export]
macro_rules! together {
    ($($scenario:expr),+ $(,)?) => {
        $crate::wait::all(vec![$((stringify!($scenario), Box::pin($scenario) as _)),+])
    };
}

/// What [`together!`] expands to.
pub async fn all(scenarios: Vec<(&str, LocalBoxFuture<'_, Result<()>>)>) -> Result<()> {
    let outcomes =
        scenarios.into_iter().map(async |(name, scenario)| match AssertUnwindSafe(scenario).catch_unwind().await {
            Ok(Ok(())) => None,
            Ok(Err(error)) => Some(format!("FAILED {name}: {error:#}")),
            Err(_) => Some(format!("FAILED {name}: it panicked, as printed above")),
        });
    let failures: Vec<_> = join_all(outcomes).await.into_iter().flatten().collect();
    ensure!(failures.is_empty(), "\n{}", failures.join("\n\n"));
    Ok(())
}
