//! Deciding whether to repair. All of it is pure; `controller::remediator` carries the plans out.

mod candidate;
mod decide;
mod follow_up;
mod guards;
mod policy;
mod situation;

#[cfg(test)]
mod tests;

pub use {
    decide::{Context, Decision, Plan, decide},
    follow_up::{CONFIRM_WITHIN, FollowUp, follow_up},
    policy::{Outage, Policies, Policy},
    situation::{Situation, WaitsFrom},
};
