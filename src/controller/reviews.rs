//! Asks the API server what cannot be watched: what a driver may do, what we may, and how full a node is. An answer
//! that stands in the way of something is asked for again.

use super::{shared::Controller, state::editions};
use crate::{
    api::Action,
    cluster::{ask, may_i},
    kind::Kind,
    model::{Decoder, Key, Name, Record},
    remediation::actions,
};
use serde_json::{Value, json};
use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    time::{Duration, Instant},
};

const ASK_AGAIN: Duration = Duration::from_secs(30);

fn attributes(action: Action, namespace: &Name) -> Value {
    let [verb, group, resource, subresource] = actions::of(action).right();
    json!({"verb": verb, "group": group, "resource": resource, "subresource": subresource, "namespace": &**namespace})
}

pub async fn run(controller: &Controller) {
    let mut next_round = Instant::now() + ASK_AGAIN;
    loop {
        let _ = tokio::time::timeout_at(next_round.into(), controller.review.notified()).await;
        let again = Instant::now() >= next_round;
        if again {
            next_round = Instant::now() + ASK_AGAIN;
        }
        if controller.state.borrow_mut().health.blind_for().is_none() {
            answer_rules(controller, again).await;
            review_rights(controller, again).await;
            controller.judge.notify_one();
        }
    }
}

async fn answer_rules(controller: &Controller, again: bool) {
    let questions: Vec<(Kind, Key)> = {
        let state = &mut *controller.state.borrow_mut();
        let wanted: HashSet<_> = state.verdicts.engine().questions().map(|(kind, key)| (kind, key.clone())).collect();
        for (kind, key) in state.answers.forget_all_but(&wanted) {
            state.verdicts.apply(Record::gone(kind, key), controller.client.now());
        }
        wanted.into_iter().filter(|(kind, key)| again || state.answers.is_awaited((*kind, key))).collect()
    };
    for (kind, key) in questions {
        let answer = ask(&controller.client, kind, &key).await;
        let (mut state, now) = (controller.state.borrow_mut(), controller.client.now());
        match answer.map(|json| Decoder::new(kind).object(&json)) {
            Ok(Ok(record)) => state.verdicts.apply(record, now),
            Err(error) if error.is_denial() => state.verdicts.apply(Record::gone(kind, key.clone()), now),
            _ => tracing::debug!(%kind, %key, "no answer; the last one stands"),
        }
        state.answers.note_asked(kind, key);
    }
}

async fn review_rights(controller: &Controller, again: bool) {
    let (checked, actions): (_, BTreeSet<_>) = {
        let state = controller.state.borrow();
        let is_blocked = Action::ALL.iter().any(|action| state.answers.lacks(*action));
        if state.answers.covers(state.policies.all()) && !(again && is_blocked) {
            return;
        }
        let terms = state.policies.all().0.values().filter_map(|policy| policy.terms.as_ref().ok());
        (editions(state.policies.all()), terms.flat_map(|terms| &terms.actions).map(|(action, _)| *action).collect())
    };
    let (mut rights, everywhere) = (BTreeMap::new(), [Name::default()]);
    for action in actions {
        for namespace in if action.is_for_deadlock() { &controller.scope[..] } else { &everywhere } {
            let answer = may_i(&controller.client, attributes(action, namespace)).await;
            rights.insert((action, namespace.clone()), answer.unwrap_or(false));
        }
    }
    let mut state = controller.state.borrow_mut();
    state.answers.set_rights(rights, checked);
    state.terms_changed();
}
