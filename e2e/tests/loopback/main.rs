//! End-to-end tests against a real control plane on loopback. Scenarios of one topic share a cluster.

mod harness;
mod proxy;
