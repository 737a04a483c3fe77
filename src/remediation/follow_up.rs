//! What became of a recorded action, judged from the cluster as it is now.

use super::{Policies, Policy, actions, policy::READY_FOR, stall, standing::Standing};
use crate::{
    api::{ActionRecord, Outcome, RecordDetails},
    facts::View,
    time::{Time, brief},
};
use std::{collections::HashMap, time::Duration};

/// A plan that has not been confirmed this soon after its record is dropped.
pub const CONFIRM_WITHIN: Duration = Duration::from_secs(15);
/// That, and a write's deadline. By then a write whose sender died has landed or never will.
const WRITE_LANDS_WITHIN: Duration = Duration::from_secs(30);

#[derive(Debug, PartialEq)]
pub enum FollowUp {
    Done,
    Pending,
    Becomes(Box<ActionRecord>),
}

/// For each plan, the spell in which things are well and since when we have seen it. A kubelet's clock is not asked,
/// so a new leader begins the wait again.
pub type Spells = HashMap<String, (u64, Time)>;

pub fn follow_up(
    view: &View,
    policies: &Policies,
    (policy, record): (&Policy, &ActionRecord),
    spells: &mut Spells,
    now: Time,
) -> FollowUp {
    if !matches!(record.state, Outcome::Intended | Outcome::Applied) && !record.awaits_recovery() {
        return FollowUp::Done;
    }
    let (within, ready_for) =
        policy.terms.as_ref().map_or((Duration::MAX, READY_FOR), |terms| (terms.verify_within, terms.ready_for));
    let (repair, age) = (actions::of(record.action), now.since(record.time));
    let standing = repair.standing(view, record, policies);
    let earlier = spells.remove(&record.plan_id);
    let (mut has_held, mut has_lapsed) = (false, false);
    if let Standing::Well { spell, .. } = standing {
        let since = earlier.filter(|(old, _)| *old == spell).map(|(_, since)| since);
        has_held = since.is_some_and(|since| now.since(since) >= ready_for);
        has_lapsed = earlier.is_some() && since.is_none();
        spells.insert(record.plan_id.clone(), (spell, since.unwrap_or(now)));
    }
    let becomes = |state, message| ActionRecord { state, message, ..record.clone() };
    let ineffective = |what: &str| {
        let back = stall::way_back_of(record).map(|back| format!(" To roll back: {back}")).unwrap_or_default();
        becomes(Outcome::Ineffective, format!("It did not help within {}: {what}.{back}", brief(within)))
    };
    let next = match (record.state, standing) {
        (_, Standing::OutOfSight) => return FollowUp::Done,
        (Outcome::Intended, _) if repair.has_landed(view, record) => {
            becomes(Outcome::Applied, "Applied, as the target shows.".into())
        }
        (Outcome::Intended, _) if age >= WRITE_LANDS_WITHIN => becomes(Outcome::Failed, INTERRUPTED.into()),
        (Outcome::Applied, Standing::Well { claim, .. }) if has_held => {
            becomes(Outcome::Effective, format!("It worked: {claim} for {}.", brief(ready_for)))
        }
        (Outcome::Applied, Standing::GivenUp(reason)) => becomes(Outcome::Ineffective, reason),
        (Outcome::Applied, _) if age < within => return FollowUp::Pending,
        (Outcome::Applied, Standing::Well { .. }) if has_lapsed => ineffective("its Pods do not stay ready"),
        (Outcome::Applied, Standing::Unwell(what)) => ineffective(&what),
        (Outcome::Applied, Standing::Moot) => ActionRecord {
            details: RecordDetails { resumed: true, recovered: true, ..record.details.clone() },
            ..becomes(Outcome::Ineffective, MOOT.into())
        },
        (Outcome::Ineffective, standing) if has_held || standing == Standing::Moot => {
            ActionRecord { details: RecordDetails { recovered: true, ..record.details.clone() }, ..record.clone() }
        }
        _ => return FollowUp::Pending,
    };
    FollowUp::Becomes(Box::new(next))
}

const INTERRUPTED: &str = "The action was interrupted, and the target does not show it. It is not retried unless the \
    policy or the target is edited.";
const MOOT: &str = "Whether it helped is not known: the Deployment was deleted, scaled to zero or left with no claim \
    before it had stayed ready. That halts nothing.";
