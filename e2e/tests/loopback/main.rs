//! End-to-end tests against a real control plane on loopback. Scenarios of one topic share a cluster.

mod claims;
mod command;
mod drivers;
mod faults;
mod harness;
mod healthy;
mod holders;
mod lifecycle;
mod proxy;
mod remediation;
mod steps;
mod support;
