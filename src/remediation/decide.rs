//! The decision: a pure function of the situation, the policies, their record and the time.

use super::{
    Outage, Policies, Policy, Situation, WaitsFrom,
    actions::{self, Candidate},
    ledger::MOST_RECORDS,
    policy::Terms,
};
use crate::{
    api::{
        Action, ActionRecord, Approval, Mode, ObjectRef, Outcome, RecordDetails, Remediation, RemediationState as State,
    },
    model::Name,
    text,
    time::{Time, brief},
    walk::short_hash,
};
use std::time::Duration;

/// Between a plan that was dropped before its write and the next one for the same target.
const COOL_DOWN: Duration = Duration::from_secs(30);
/// Once is bad luck: early in a rollout, the Deployment's status changes often.
const FIRST_COOL_DOWN: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub struct Context<'c> {
    pub policies: &'c Policies,
    pub now: Time,
    pub enabled: bool,
    pub outage: Outage,
    /// Whether we have the rights for an action in a namespace.
    pub may: &'c dyn Fn(Action, &Name) -> bool,
    /// When the controller saw a Node gone.
    pub gone_since: &'c dyn Fn(&Name) -> Option<Time>,
    pub approval: Option<&'c Approval>,
}

#[derive(Debug)]
pub struct Decision {
    pub remediation: Remediation,
    /// When time alone could change it.
    pub wake: Option<Time>,
    /// Set only if it is to be carried out now.
    pub plan: Option<Box<Plan>>,
}

#[derive(Debug, PartialEq)]
pub struct Plan {
    pub policy: String,
    pub effect: String,
    pub record: ActionRecord,
}

/// `None` where no policy has, or has had, anything to say about the subject.
pub fn decide(subject: &ObjectRef, situation: Option<&Situation>, context: Context) -> Option<Decision> {
    let own = context.policies.records().filter(|(_, record)| record.subject.uid == subject.uid);
    let latest = own.filter(|(_, record)| record.state != Outcome::Abandoned).max_by_key(|(_, record)| record.time);
    // One action for one stall. Only an orphan goes on, from a detach that fails to its finalizer.
    let is_final = |record: &ActionRecord| match record.state {
        Outcome::Intended => true,
        Outcome::Failed => false,
        _ => record.action != Action::DetachOrphanedAttachment,
    };
    let past = latest.map(|(policy, record)| recall(policy, record));
    if latest.is_some_and(|(_, record)| is_final(record)) {
        return past;
    }
    match situation.and_then(|situation| weigh(situation, context)) {
        Some(next) if next.remediation.state != State::Refused || past.is_none() => Some(next),
        Some(next) => past.map(|past| Decision { wake: next.wake, ..past }),
        None => past,
    }
}

fn recall(policy: &Policy, record: &ActionRecord) -> Decision {
    let state = match record.state {
        Outcome::Intended | Outcome::Abandoned => State::Waiting,
        Outcome::Applied | Outcome::Effective => State::Applied,
        Outcome::Ineffective => State::Ineffective,
        Outcome::Failed => State::Failed,
    };
    let (policy, plan_id) = (policy.name.clone(), Some(record.plan_id.clone()));
    let remediation = Remediation { action: record.action, state, policy, plan_id, message: record.message.clone() };
    Decision { remediation, wake: None, plan: None }
}

/// `reason` brings its own full stop, since one that ends in a command has none.
fn refused(policy: &Policy, action: Action, reason: &str) -> Decision {
    let (policy, message) = (policy.name.clone(), format!("Refused: {reason}"));
    let remediation = Remediation { action, state: State::Refused, policy, plan_id: None, message };
    Decision { remediation, wake: None, plan: None }
}

/// The matching policies, most restrictive first. All of them must allow an action.
struct Panel<'p> {
    members: Vec<(&'p Policy, &'p Terms)>,
    lead: (&'p Policy, &'p Terms),
}

fn weigh(situation: &Situation, context: Context) -> Option<Decision> {
    let first = situation.candidates.first()?.action;
    let mut members = Vec::new();
    for policy in context.policies.0.values().filter(|policy| situation.is_matched_by(policy)) {
        let Ok(terms) = &policy.terms else {
            let reason = format!("policy {} cannot be understood, and so allows nothing.", policy.name);
            return Some(refused(policy, first, &reason));
        };
        members.push((policy, terms));
    }
    members.sort_by_key(|(_, terms)| (!terms.paused, terms.mode, terms.max_actions));
    let panel = Panel { lead: *members.first()?, members };
    let (policy, terms) = panel.lead;
    let of_action =
        |(action, _): &(Action, Duration)| situation.candidates.iter().find(|candidate| candidate.action == *action);
    let candidates: Vec<&Candidate> = terms.actions.iter().filter_map(of_action).collect();
    let Some(preferred) = candidates.first().map(|candidate| candidate.action) else {
        let reason = format!("only {first} applies now, and policy {} does not list it.", policy.name);
        return Some(refused(policy, first, &reason));
    };
    if let Some(reason) = general_refusal(situation, &panel, context) {
        return Some(refused(policy, preferred, &reason));
    }
    let mut reasons = Vec::new();
    for candidate in candidates {
        match action_refusal(situation, candidate, &panel, context) {
            Some(reason) => reasons.push(format!("{}: {reason}", candidate.action)),
            None => return Some(propose(situation, candidate, &panel, context, &reasons)),
        }
    }
    Some(refused(policy, preferred, &format!("{}.", reasons.join("; "))))
}

fn general_refusal(situation: &Situation, panel: &Panel, context: Context) -> Option<String> {
    let of_policy = |(policy, terms): &(&Policy, &Terms)| {
        let is_full = || context.policies.tidied(policy, context.now).len() >= MOST_RECORDS;
        (terms.paused.then(|| format!("policy {} is paused.", policy.name)))
            .or_else(|| halt(situation, policy, context.policies))
            .or_else(|| is_full().then(|| format!("the record of policy {} is full.", policy.name)))
    };
    let is_covered = |volume| panel.members.iter().any(|(_, terms)| terms.covers(volume));
    ((!context.enabled).then(|| "the controller runs with --no-remediation".to_owned()))
        .or_else(|| situation.refusal.clone())
        .or_else(|| disruption_refusal(situation, context.policies))
        .or_else(|| {
            (!situation.volumes.iter().all(is_covered))
                .then(|| "no policy covers the class and driver of another of its volumes".to_owned())
        })
        .map(|clause| clause + ".")
        .or_else(|| panel.members.iter().find_map(of_policy))
        .or_else(|| context.outage.halts().then(|| format!("{}.", Outage::MESSAGE)))
}

/// A halt protects Pods that serve. Where none does, as when a rollback deadlocks, an action can only help.
fn halt(situation: &Situation, policy: &Policy, policies: &Policies) -> Option<String> {
    let halts = policies.halts(policy);
    match &situation.stop {
        Some(stop) if !stop.is_serving => None,
        Some(stop) => halts.of_policy().or_else(|| halts.of_workload(&stop.deployment)),
        None => halts.of_policy(),
    }
}

fn disruption_refusal(situation: &Situation, policies: &Policies) -> Option<String> {
    let (budget, allowed) = situation.stop.as_ref()?.budget.as_ref()?;
    let ours =
        if *allowed == 0 { "" } else { " beyond those of our own actions, whose workloads have yet to stay ready" };
    (policies.disruptions(&situation.namespace, budget) >= *allowed)
        .then(|| format!("PodDisruptionBudget {budget} covers the old Pod and allows no disruption{ours}"))
}

fn action_refusal(situation: &Situation, candidate: &Candidate, panel: &Panel, context: Context) -> Option<String> {
    let action = candidate.action;
    let unlisted = panel.members.iter().find(|(_, terms)| terms.after(action).is_none());
    let lacks_rights = panel.lead.1.mode != Mode::DryRun && !(context.may)(action, &situation.namespace);
    (unlisted.map(|(policy, _)| format!("policy {} matches too and does not list it", policy.name)))
        .or_else(|| candidate.refusal.clone())
        .or_else(|| actions::of(action).refusal_on_record(candidate, context.policies))
        .or_else(|| lacks_rights.then(|| "the controller lacks the permission for it".to_owned()))
}

/// The plan's ID, and the last record of the same plan. Each abandoned attempt gives the next a new ID, so that an
/// approval is good for one attempt.
fn identify<'p>(
    candidate: &Candidate,
    panel: &Panel,
    policies: &'p Policies,
) -> (String, Option<(&'p Policy, &'p ActionRecord)>) {
    let Candidate { action, target, version, .. } = candidate;
    let by =
        panel.members.iter().map(|(policy, _)| format!("{}/{}", policy.uid, policy.generation)).collect::<Vec<_>>();
    let mut id = short_hash(&format!("{action} {:?} {version} {by:?}", target.uid));
    let mut last = None;
    while let Some(found) = policies.records().find(|(_, record)| record.plan_id == id) {
        last = Some(found);
        if found.1.state != Outcome::Abandoned {
            break;
        }
        id = short_hash(&id);
    }
    (id, last)
}

/// Until when the subject's last dropped plan holds back the next.
fn cool_down<'p>(situation: &Situation, policies: &'p Policies) -> Option<(Time, &'p ActionRecord)> {
    let records = policies.records().map(|(_, record)| record);
    let dropped: Vec<_> =
        records.filter(|r| r.state == Outcome::Abandoned && r.subject.uid == situation.subject.uid).collect();
    let last = *dropped.iter().max_by_key(|record| record.time)?;
    Some((last.time + if dropped.len() == 1 { FIRST_COOL_DOWN } else { COOL_DOWN }, last))
}

fn over_budget(action: Action, panel: &Panel, context: Context) -> Option<Decision> {
    panel.members.iter().find_map(|(policy, terms)| {
        let until = context.policies.exhausted_until(policy, terms, context.now)?;
        let until_then = until.map(|until| format!(" until {until}")).unwrap_or_default();
        let (name, most, per) = (&policy.name, terms.max_actions, brief(terms.per));
        let reason = format!("the budget of policy {name} ({most} in {per}) is used up{until_then}.");
        Some(Decision { wake: until, ..refused(policy, action, &reason) })
    })
}

/// What a person should know before they approve, a line each.
fn consequences(Candidate { risk, undo, details, .. }: &Candidate) -> String {
    let back = details.way_back.iter().filter(|back| *back != undo).map(|back| format!("\nTo roll back: {back}"));
    format!("\nRisk: {risk}\nUndo: {undo}{}", back.collect::<String>())
}

fn propose(
    situation: &Situation,
    candidate: &Candidate,
    panel: &Panel,
    context: Context,
    passed_over: &[String],
) -> Decision {
    let (policy, terms) = panel.lead;
    let Candidate { action, effect, .. } = candidate;
    let (id, earlier) = identify(candidate, panel, context.policies);
    if let Some((holder, record)) = earlier.filter(|(_, record)| record.state != Outcome::Abandoned) {
        return recall(holder, record);
    }
    let instead = passed_over.iter().map(|reason| format!(" Passed over {reason}.")).collect::<String>();
    let say = |state, message: String, wake| {
        let (policy, plan_id) = (policy.name.clone(), Some(id.clone()));
        Decision {
            remediation: Remediation { action: *action, state, policy, plan_id, message: message + &instead },
            wake,
            plan: None,
        }
    };
    let after = panel.members.iter().filter_map(|(_, terms)| terms.after(*action)).max().unwrap_or_default();
    let (began, when) = match &situation.waits_from {
        WaitsFrom::Stuck(since) => (*since, format!("{} after the Pod became stuck", brief(after))),
        WaitsFrom::NodeGone(node) => (
            (context.gone_since)(node).unwrap_or(context.now),
            format!("{} after the Node was seen gone", brief(after)),
        ),
    };
    if terms.mode == Mode::DryRun {
        let once_approved = if situation.needs_approval { " and once approved" } else { "" };
        return say(State::DryRun, format!("Would {effect}, {when}{once_approved}."), None);
    }
    if context.now < began + after {
        return say(State::Waiting, format!("Plans to {effect}, {when}."), Some(began + after));
    }
    if let Some((until, last)) = cool_down(situation, context.policies).filter(|(until, _)| context.now < *until) {
        return say(State::Waiting, format!("Plans anew shortly. {}", last.message), Some(until));
    }
    if let Some(refusal) = over_budget(*action, panel, context) {
        return refusal;
    }
    let approval = context.approval.filter(|approval| approval.plan_id == id);
    if (terms.mode == Mode::Approve || situation.needs_approval) && approval.is_none() {
        const VERIFY: &str = " First verify that the machine is off: a deleted Node is no proof.";
        let verify = if situation.needs_approval { VERIFY } else { "" };
        let message = format!("Will {effect}, once approved with `volume-doctor approve`.{verify}");
        let mut decision = say(State::AwaitingApproval, message, None);
        decision.remediation.message += &consequences(candidate);
        return decision;
    }
    let approved_by = approval.map(|it| text::name(it.approved_by.as_deref().unwrap_or("(not named)")).into_owned());
    let record = ActionRecord {
        plan_id: id.clone(),
        action: *action,
        target: candidate.target.clone(),
        subject: situation.subject.clone(),
        deployment: candidate.deployment.clone(),
        other_policies: panel.members.iter().skip(1).map(|(policy, _)| policy.name.clone()).collect(),
        time: context.now,
        state: Outcome::Intended,
        message: format!("About to {effect}."),
        undo: candidate.undo.clone(),
        volume_handle: candidate.volume_handle.clone(),
        details: RecordDetails { approved_by, ..candidate.details.clone() },
    };
    let decision = say(State::Waiting, record.message.clone(), None);
    Decision { plan: Some(Box::new(Plan { policy: policy.name.clone(), effect: effect.clone(), record })), ..decision }
}
