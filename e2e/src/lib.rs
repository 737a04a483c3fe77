//! A real control plane on loopback.

pub mod tools;
