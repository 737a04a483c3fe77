//! Deciding whether to repair. All of it is pure; `controller::remediator` carries the plans out.

pub mod actions;
mod decide;
mod follow_up;
mod guard;
mod halt;
mod ledger;
mod orphan;
mod outage;
mod policy;
mod situation;
mod stall;
mod standing;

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
