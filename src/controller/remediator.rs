//! The leader's loop over policies: keep their conditions true, follow up on what was done, and do what is due.

use super::{
    act::{self, ActionError},
    notify, policy_status,
    shared::Controller,
    state::State,
};
use crate::{
    api::{ActionRecord, Outcome},
    cluster::{ApiError, Backoff},
    facts::View,
    model::Key,
    remediation::{FollowUp, Plan, Policy, Spells, actions, follow_up},
    time::Time,
};
use std::{collections::HashMap, time::Duration};

/// While an action awaits its outcome. It costs no request.
const WATCH_OUTCOME: Duration = Duration::from_millis(250);
const IDLE: Duration = Duration::from_secs(60);
/// Before a chore is done again: the watch has to show its result, or another writer keeps undoing it.
const BETWEEN_CHORES: Duration = Duration::from_secs(1);

enum Task {
    Conclude(Box<ActionRecord>),
    Chore(Chore),
    Act(Key, Box<Plan>),
    Rest(Duration),
}

/// Upkeep, which is repeated until it holds, and never stands in the way of other work.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Chore {
    /// A policy's conditions, its copies of other policies' records, and its resumes.
    Status(String),
    ReleaseFields(Key),
}

pub async fn run(controller: &Controller) {
    let mut backoff = None;
    let mut not_before: HashMap<Chore, Time> = HashMap::new();
    let mut spells = Spells::new();
    loop {
        let now = controller.client.now();
        not_before.retain(|_, due| *due > now);
        let task = next(controller, &mut controller.state.borrow_mut(), &not_before, &mut spells, now);
        let outcome = match task {
            Task::Conclude(record) => conclude(controller, *record).await,
            Task::Act(key, plan) => carry_out(controller, &key, *plan).await,
            Task::Chore(chore) => {
                let pause = do_chore(controller, &chore).await;
                not_before.insert(chore, controller.client.now() + pause);
                continue;
            }
            Task::Rest(pause) => {
                let pause = not_before.values().map(|due| due.since(now)).fold(pause, Duration::min);
                let _ = tokio::time::timeout(pause, controller.remediate.notified()).await;
                continue;
            }
        };
        match outcome {
            Ok(()) => backoff = None,
            Err(error) => {
                if backoff.is_none() && error.code() != Some(409) {
                    tracing::warn!("cannot keep a policy's record, so nothing is done for now: {error}");
                }
                tokio::time::sleep(backoff.get_or_insert(Backoff::up_to(Duration::from_secs(30))).next(&error)).await;
            }
        }
    }
}

fn next(
    controller: &Controller,
    state: &mut State,
    not_before: &HashMap<Chore, Time>,
    spells: &mut Spells,
    now: Time,
) -> Task {
    if state.policies.all().0.is_empty() || !controller.leadership.is_held() {
        return Task::Rest(IDLE);
    }
    if !state.is_settled() || !state.answers.covers(state.policies.all()) {
        return Task::Rest(Duration::from_millis(50));
    }
    let mut rest = IDLE;
    let view = View::new(state.index(), now, Duration::ZERO);
    for entry in state.policies.all().records() {
        match follow_up(&view, state.policies.all(), entry, spells, now) {
            FollowUp::Becomes(record) => return Task::Conclude(record),
            FollowUp::Pending => rest = WATCH_OUTCOME,
            FollowUp::Done => {}
        }
    }
    if rest == IDLE {
        spells.clear();
    }
    if let Some(chore) = chores(state, &view, now).find(|chore| !not_before.contains_key(chore)) {
        return Task::Chore(chore);
    }
    for (key, decision) in state.verdicts.repairable().iter().filter_map(|key| Some((key, state.decision(key, now)?))) {
        if let Some(plan) = decision.plan {
            return Task::Act(key.clone(), plan);
        }
        rest = decision.wake.map_or(rest, |wake| wake.since(now).min(rest));
    }
    Task::Rest(rest)
}

fn chores(state: &State, view: &View, now: Time) -> impl Iterator<Item = Chore> {
    let owed_release = move |(_, record): (&Policy, &ActionRecord)| {
        let is_allowed = |key: &Key| state.may_remediate() && state.answers.may(record.action, &key.namespace);
        actions::owes_fields(view, record).filter(is_allowed).map(Chore::ReleaseFields)
    };
    let is_outdated = move |policy: &&Policy| {
        state.policies.all().is_untidy(policy, now)
            || policy_status::conditions(state, policy, now) != policy.status.conditions
    };
    let statuses = state.policies.all().0.values().filter(is_outdated).map(|policy| Chore::Status(policy.name.clone()));
    state.policies.all().records().filter_map(owed_release).chain(statuses)
}

/// Returns how long to leave it alone.
async fn do_chore(controller: &Controller, chore: &Chore) -> Duration {
    let (what, outcome) = match chore {
        Chore::Status(policy) => {
            (format!("write the status of policy {policy}"), policy_status::write(controller, policy, |_| {}).await)
        }
        Chore::ReleaseFields(key) => {
            (format!("give up our fields of Deployment {key}"), act::release_fields(controller, key).await)
        }
    };
    match outcome {
        Ok(()) => BETWEEN_CHORES,
        Err(error) if error.code() == Some(409) => WATCH_OUTCOME,
        Err(error) => {
            tracing::warn!("cannot {what}; will retry: {error}");
            IDLE / 2
        }
    }
}

/// Record the intent, confirm the plan on fresh objects, write once, and record what came of it.
async fn carry_out(controller: &Controller, key: &Key, plan: Plan) -> Result<(), ApiError> {
    // Our own record spends the approval, so note it first for the confirmation.
    let approval = controller.state.borrow().diagnoses.stored().get(key).and_then(|stored| stored.approval.clone());
    policy_status::write(controller, &plan.policy, |records| records.push(plan.record.clone())).await?;
    controller.state.borrow_mut().note_action_on(key, controller.client.now());
    let outcome = match copy_intent(controller, &plan.record).await {
        Ok(()) => act::confirm_and_write(controller, key, &plan, approval.as_ref()).await,
        Err(error) => Err(ActionError::NotWritten(format!("another policy that matches could not record it: {error}"))),
    };
    let (state, message) = match outcome {
        Ok(()) => (Outcome::Applied, format!("Applied the plan to {}.", plan.effect)),
        Err(ActionError::NotWritten(reason)) => (Outcome::Abandoned, format!("Nothing was written: {reason}.")),
        Err(ActionError::Rejected(error)) => {
            let mut state = controller.state.borrow_mut();
            state.answers.doubt_rights();
            state.backlog.review();
            let message = "The write was rejected, and is not retried unless the policy or the target is edited";
            (Outcome::Failed, format!("{message}: {error}"))
        }
        Err(ActionError::Uncertain(error)) => {
            tracing::warn!(
                plan = plan.record.plan_id,
                "the write may or may not have landed; the target will tell: {error}"
            );
            return Ok(());
        }
    };
    let record = ActionRecord { state, message, ..plan.record };
    // A person's edit of the policy is the likely conflict, and the watch brings it in a moment.
    for _ in 0..3 {
        match conclude(controller, record.clone()).await {
            Err(error) if error.code() == Some(409) => tokio::time::sleep(WATCH_OUTCOME).await,
            outcome => return outcome,
        }
    }
    Ok(())
}

/// Before the write, so that the action is on every budget even if the policy that decided is deleted.
async fn copy_intent(controller: &Controller, record: &ActionRecord) -> Result<(), ApiError> {
    for policy in &record.other_policies {
        policy_status::write(controller, policy, |_| {}).await?;
    }
    Ok(())
}

/// Moves a record to its next state, and tells of it.
async fn conclude(controller: &Controller, record: ActionRecord) -> Result<(), ApiError> {
    let held = {
        let state = controller.state.borrow();
        let held = state.policies.all().records().find(|(_, held)| held.plan_id == record.plan_id);
        held.map(|(policy, held)| (policy.name.clone(), held.state))
    };
    let Some((policy, before)) = held else { return Ok(()) };
    let replace = |records: &mut Vec<ActionRecord>| {
        records.iter_mut().filter(|old| old.plan_id == record.plan_id).for_each(|old| *old = record.clone())
    };
    policy_status::write(controller, &policy, replace).await?;
    let ActionRecord { action, target, state, message, undo, plan_id, details, .. } = &record;
    if before == *state {
        tracing::info!(policy, plan = plan_id, "the workload that this action left down is no longer down");
        return Ok(());
    }
    controller.metrics.remediated(*action, *state);
    let approved_by = details.approved_by.as_deref();
    tracing::info!(policy, plan = plan_id, %action, %state, kind = target.kind, namespace = target.namespace, name = target.name, approved_by, "{message}");
    let approved = approved_by.map(|name| format!(" Approved by {name}.")).unwrap_or_default();
    let (severity, note) = match state {
        Outcome::Applied => (notify::NORMAL, format!("Policy {policy}: {message}{approved} Undo: {undo}")),
        Outcome::Failed | Outcome::Ineffective => (notify::WARNING, format!("Policy {policy}: {message}")),
        _ => return Ok(()),
    };
    let reason = format!("Remediation{state}");
    notify::send(controller, notify::event(target, severity, &reason, action.code(), &note, controller.client.now()))
        .await;
    Ok(())
}
