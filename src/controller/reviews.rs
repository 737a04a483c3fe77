//! Asks the API server what cannot be watched: what a driver may do, what we may, and how full a node is. An answer
//! that stands in the way of something is asked for again.

use super::Controller;
use crate::{
    api::Action,
    cluster::{ask, may_i},
    kind::Kind,
    model::{Decoder, Key, Name, Record},
    remediation::{Policies, actions},
};
use serde_json::{Value, json};
use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    time::{Duration, Instant},
};

const ASK_AGAIN: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Answers {
    /// The rules' questions that we have put. The answers, where we got one, are in the index.
    asked: HashSet<(Kind, Key)>,
    /// By action and namespace, which is empty for all of them. `None` where the question itself failed.
    rights: BTreeMap<(Action, Name), Option<bool>>,
    /// The policies, by UID and generation, for which `rights` was filled.
    checked: BTreeSet<(String, i64)>,
}

fn editions(policies: &Policies) -> BTreeSet<(String, i64)> {
    policies.0.values().map(|policy| (policy.uid.clone(), policy.generation)).collect()
}

impl Answers {
    pub fn is_awaited(&self, (kind, key): (Kind, &Key)) -> bool {
        Kind::ASKED.contains(&kind) && !self.asked.contains(&(kind, key.clone()))
    }

    pub fn covers(&self, policies: &Policies) -> bool {
        editions(policies).is_subset(&self.checked)
    }

    pub fn may(&self, action: Action, namespace: &Name) -> bool {
        [Name::default(), namespace.clone()]
            .into_iter()
            .any(|namespace| self.rights.get(&(action, namespace)) == Some(&Some(true)))
    }

    pub fn lacks(&self, action: Action) -> bool {
        self.rights.iter().any(|((asked, _), allowed)| *asked == action && *allowed != Some(true))
    }

    /// After a write was refused that we believed to be allowed.
    pub fn doubt_rights(&mut self) {
        self.checked.clear();
    }
}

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
        if controller.state.borrow_mut().sight.blind_for().is_none() {
            answer_rules(controller, again).await;
            review_rights(controller, again).await;
            controller.judge.notify_one();
        }
    }
}

async fn answer_rules(controller: &Controller, again: bool) {
    let questions: Vec<(Kind, Key)> = {
        let mut state = controller.state.borrow_mut();
        let wanted: HashSet<_> = state.engine.questions().map(|(kind, key)| (kind, key.clone())).collect();
        let unwanted: Vec<_> = state.answers.asked.extract_if(|question| !wanted.contains(question)).collect();
        unwanted.into_iter().for_each(|(kind, key)| _ = state.engine.apply(Record::gone(kind, key)));
        wanted.into_iter().filter(|question| again || !state.answers.asked.contains(question)).collect()
    };
    for (kind, key) in questions {
        let answer = ask(&controller.client, kind, &key).await;
        let mut state = controller.state.borrow_mut();
        match answer.map(|json| Decoder::new(kind).object(&json)) {
            Ok(Ok(record)) => _ = state.engine.apply(record),
            Err(error) if error.is_denial() => _ = state.engine.apply(Record::gone(kind, key.clone())),
            _ => tracing::debug!(%kind, %key, "no answer; the last one stands"),
        }
        state.answers.asked.insert((kind, key));
    }
}

async fn review_rights(controller: &Controller, again: bool) {
    let (checked, actions) = {
        let state = controller.state.borrow();
        let terms = state.policies.0.values().filter_map(|policy| policy.terms.as_ref().ok());
        let is_blocked = state.answers.rights.values().any(|allowed| *allowed != Some(true));
        if state.answers.covers(&state.policies) && !(again && is_blocked) {
            return;
        }
        (
            editions(&state.policies),
            terms.flat_map(|terms| &terms.actions).map(|(action, _)| *action).collect::<BTreeSet<_>>(),
        )
    };
    let mut rights = BTreeMap::new();
    for action in actions {
        let everywhere = [Name::default()];
        for namespace in if action.is_for_deadlock() { &controller.scope[..] } else { &everywhere } {
            rights.insert(
                (action, namespace.clone()),
                may_i(&controller.client, attributes(action, namespace)).await.ok(),
            );
        }
    }
    let mut state = controller.state.borrow_mut();
    (state.answers.rights, state.answers.checked) = (rights, checked);
    state.terms_changed();
}
