//! Deciding whether to repair. All of it is pure; `controller::remediator` carries the plans out.

pub mod actions;
mod decide;
mod follow_up;
mod halt;
mod ledger;
mod orphan;
mod outage;
mod policy;
mod situation;
mod stall;

#[cfg(test)]
mod tests;

pub use {
    decide::{Context, Decision, Plan, decide},
    follow_up::{CONFIRM_WITHIN, FollowUp, Spells, follow_up},
    ledger::{Policies, Unstored},
    outage::{NodeWatch, Outage},
    policy::Policy,
    situation::{Situation, WaitsFrom},
    stall::left_down,
};

/// The reason of the first guard that refuses. Each is worded to follow "Refused:".
fn first_of<const N: usize>(guards: [(bool, String); N]) -> Option<String> {
    guards.into_iter().find(|(refuses, _)| *refuses).map(|(_, reason)| reason)
}

/// Follows the name of whatever has opted out.
const OPTED_OUT: &str = "has the annotation volumedoctor.dev/remediation: disabled";
