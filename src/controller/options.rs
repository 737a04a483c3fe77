//! The flags of `run`.

use crate::time::parse_duration;
use std::{net::SocketAddr, num::NonZeroU32, time::Duration};
use tracing::level_filters::LevelFilter;

#[derive(clap::Args)]
pub struct Options {
    /// How long a subject must be stuck before it gets a diagnosis. A rollout deadlock gets one at once
    #[arg(long, value_name = "DURATION", default_value = "60s", value_parser = parse_duration)]
    pub stuck_after: Duration,
    /// How long nothing must be stuck for an incident to be resolved. Keep it above --stuck-after
    #[arg(long, value_name = "DURATION", default_value = "75s", value_parser = parse_duration)]
    pub resolve_after: Duration,
    /// How long a resolved incident is kept. At most 1,000 are
    #[arg(long, value_name = "DURATION", default_value = "168h", value_parser = parse_duration)]
    pub keep_incidents: Duration,
    /// Where to serve /metrics, /healthz and /readyz. [::] is every address, of IPv4 too
    #[arg(long, value_name = "ADDRESS", default_value = "[::]:8080")]
    pub listen: SocketAddr,
    /// Holds the Lease, the incidents and the diagnoses of cluster-scoped objects [default: its Pod's, or the context's]
    #[arg(long, value_name = "NAMESPACE")]
    pub controller_namespace: Option<String>,
    /// Watch only this namespace; can be repeated [default: all]
    #[arg(long, value_name = "NAMESPACE")]
    pub watch_namespace: Vec<String>,
    /// Elect a leader on a Lease, so that several replicas can run
    #[arg(long)]
    pub leader_elect: bool,
    /// Take no action, whatever the policies say
    #[arg(long)]
    pub no_remediation: bool,
    /// The cap on writes of diagnoses, incidents and their Events. A new diagnosis takes three
    #[arg(long, value_name = "N", default_value = "100")]
    pub max_writes_per_second: NonZeroU32,
    /// How to write the log, which goes to stderr
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,
    /// error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    pub log_level: LevelFilter,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

#[cfg(test)]
impl Options {
    pub fn defaults() -> Self {
        use clap::{Args, FromArgMatches};
        Self::from_arg_matches(&Self::augment_args(clap::Command::new("run")).get_matches_from(["run"])).unwrap()
    }
}
