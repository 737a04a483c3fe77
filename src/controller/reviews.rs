//! Asks the API server what a driver may do, and what we may. Rights cannot be watched, so an answer that stands in
//! the way of something is asked for again.

use super::Controller;
use crate::{
    api::Action,
    cluster::{ask_about_account, may_i},
    kind::Kind,
    model::{Decoder, Key, Name, Record},
    remediation::Policies,
};
use serde_json::{Value, json};
use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    time::{Duration, Instant},
};

const ASK_AGAIN: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Answers {
    /// Those that we have asked about. The answers, where we got one, are in the index.
    accounts: HashSet<Key>,
    /// By action and namespace, which is empty for all of them. `None` where the question itself failed.
    rights: BTreeMap<(Action, Name), Option<bool>>,
    /// The policies, by UID and generation, for which `rights` was filled.
    checked: BTreeSet<(String, i64)>,
}

fn editions(policies: &Policies) -> BTreeSet<(String, i64)> {
    policies.0.values().map(|policy| (policy.uid.clone(), policy.generation)).collect()
}

impl Answers {
    pub fn has_account(&self, account: &Key) -> bool {
        self.accounts.contains(account)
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

/// The verb, group, resource and subresource that an action needs.
pub fn right_for(action: Action) -> [&'static str; 4] {
    match action {
        Action::SwitchToRecreate => ["patch", "apps", "deployments", ""],
        Action::ScaleDownOldReplicaSet => ["patch", "apps", "replicasets", "scale"],
        Action::DetachOrphanedAttachment => ["delete", "storage.k8s.io", "volumeattachments", ""],
        Action::RemoveOrphanFinalizer => ["patch", "storage.k8s.io", "volumeattachments", ""],
    }
}

fn attributes(action: Action, namespace: &Name) -> Value {
    let [verb, group, resource, subresource] = right_for(action);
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
            review_accounts(controller, again).await;
            review_rights(controller, again).await;
            controller.judge.notify_one();
        }
    }
}

async fn review_accounts(controller: &Controller, again: bool) {
    const KIND: Kind = Kind::SubjectAccessReview;
    let accounts: Vec<Key> = {
        let mut state = controller.state.borrow_mut();
        let wanted: HashSet<Key> = state.engine.reviews_wanted().cloned().collect();
        let unwanted: Vec<Key> = state.answers.accounts.extract_if(|account| !wanted.contains(account)).collect();
        unwanted.into_iter().for_each(|account| _ = state.engine.apply(Record::gone(KIND, account)));
        wanted.into_iter().filter(|account| again || !state.answers.has_account(account)).collect()
    };
    for account in accounts {
        let answer = ask_about_account(&controller.client, &account).await;
        let mut state = controller.state.borrow_mut();
        match answer.map(|json| Decoder::new(KIND).object(&json)) {
            Ok(Ok(record)) => _ = state.engine.apply(record),
            Err(error) if error.is_denial() => _ = state.engine.apply(Record::gone(KIND, account.clone())),
            _ => tracing::debug!(%account, "no answer to an access review; the last one stands"),
        }
        state.answers.accounts.insert(account);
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
