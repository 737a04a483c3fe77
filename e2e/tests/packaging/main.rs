//! The chart, `deploy/`, the alerts and the dashboard, checked with the tools that will consume them.

mod alerts;
mod chart;
mod generated;
mod helm;
mod permissions;
mod prometheus;
