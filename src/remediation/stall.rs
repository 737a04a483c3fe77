//! What both deadlock actions share: the guards on stopping the old Pod, and how the workload fares afterwards.

use super::{
    guard::{OPTED_OUT, first_of},
    standing::{Standing, spell_of},
};
use crate::{
    api::{ActionRecord, RecordDetails},
    cause::Confidence,
    facts::{
        Seen, View,
        workload::{autoscaler_of, workload_of},
    },
    handover::Obstacle,
    index::Lookup,
    kind::Kind,
    model::{Budget, Key, Name, Pod, ReplicaSet, Rollout, Source, Workload},
    step::command,
    walk::Verdict,
    wording::{Finding, rollout_steps::way_back},
};

/// A Deployment's deadlock.
pub struct Stall<'i> {
    pub workload: &'i Workload,
    pub rollout: &'i Rollout,
    pub old_set: &'i ReplicaSet,
    pub old: &'i Pod,
    pub new: &'i Pod,
    /// The disruption budgets that have a say in stopping the old Pod.
    budgets: Vec<&'i Budget>,
    obstacle: Option<Obstacle>,
    is_confirmed: bool,
}

impl<'i> Stall<'i> {
    pub fn of(view: &View<'i>, verdict: &Verdict) -> Option<Self> {
        let deadlock = verdict.findings().find_map(|finding| finding.deadlock.as_ref())?;
        let old_set: &ReplicaSet = view.get(Kind::ReplicaSet, deadlock.old_set.as_ref()?).present()?;
        let workload: &Workload =
            view.get(Kind::Deployment, &old_set.key.beside(&old_set.owner.as_ref()?.name)).present()?;
        let old: &Pod = view.get(Kind::Pod, &deadlock.holder).present()?;
        let budgets = view
            .list::<Budget>(Lookup::InNamespace(Kind::PodDisruptionBudget, old_set.key.namespace.clone()))
            .present();
        let is_sure = |it: &Finding| it.deadlock.is_none() || it.published.confidence == Confidence::Confirmed;
        Some(Self {
            workload,
            rollout: workload.rollout.as_deref()?,
            old_set,
            old,
            new: view.get(Kind::Pod, &verdict.subject.key).present()?,
            // The Eviction API asks no budget about a Pending Pod.
            budgets: budgets.filter(|budget| !old.pending && budget.selector.matches(&old.labels)).collect(),
            obstacle: deadlock.obstacle.clone(),
            is_confirmed: verdict.findings().all(is_sure),
        })
    }

    pub fn refusal(&self, view: &View) -> Option<String> {
        let Self { rollout, budgets, .. } = self;
        let namespace = &rollout.key.namespace;
        let autoscaler = match autoscaler_of(view, rollout) {
            Seen::Present(scaler) => Some(format!("autoscaler {} could add a replica", scaler.name)),
            Seen::Absent(_) => None,
            Seen::Unknown => Some("autoscalers cannot be read, and one could add a replica".into()),
        };
        let own = first_of([
            (!self.is_confirmed, "the deadlock is not confirmed".into()),
            (self.workload.opted_out, format!("the Deployment {OPTED_OUT}, on itself or its Pod template")),
            (self.old.opted_out || self.new.opted_out, format!("one of its Pods {OPTED_OUT}")),
            (rollout.replicas != 1, "the Deployment has more than one replica, and no strategy cures that".into()),
            (autoscaler.is_some(), autoscaler.unwrap_or_default()),
            (rollout.paused, "the Deployment is paused".into()),
            (rollout.observed_generation < rollout.generation, "the Deployment's status lags its generation".into()),
            (
                !view.knows(Kind::PodDisruptionBudget, namespace),
                "PodDisruptionBudgets cannot be read, and one could cover the old Pod".into(),
            ),
            (budgets.len() > 1, "several PodDisruptionBudgets cover the old Pod, which no eviction would pass".into()),
        ]);
        own.or_else(|| {
            self.obstacle.as_ref().map(|obstacle| match obstacle {
                Obstacle::Unseen(_) => format!("nothing shows that the new Pod would start: {obstacle}"),
                _ => format!("the stall would not end: {obstacle}"),
            })
        })
    }

    /// The budget that stopping the old Pod draws on, by the Eviction API's rules.
    pub fn budget(&self) -> Option<&'i Budget> {
        self.budgets.first().copied().filter(|budget| self.old.ready || !budget.lets_unready_go)
    }

    pub fn risk(&self) -> &'static str {
        match self.old.ready {
            true => "The app is down until the new Pod is ready, and a bad new image cannot be seen beforehand.",
            false => "The old Pod is not ready now, and once stopped it cannot recover.",
        }
    }

    pub fn details(&self) -> RecordDetails {
        let back = way_back(self.rollout, self.old_set, self.old, self.new);
        RecordDetails {
            way_back: Some(back.unwrap_or_else(|| choose_a_revision(&self.rollout.key))),
            disruption_budget: self.budget().map(|budget| budget.name.to_string()),
            ..RecordDetails::default()
        }
    }
}

fn choose_a_revision(Key { namespace, name }: &Key) -> String {
    let history = command!("kubectl rollout history deployment/{} -n {}", name, namespace).unwrap_or_default();
    format!("choose a revision that worked from `{history}`")
}

pub fn deployment(record: &ActionRecord) -> Option<Key> {
    Some(record.target.key().beside(&Name::new(record.deployment.as_deref()?)))
}

pub fn rollout<'i>(view: &View<'i>, record: &ActionRecord) -> Option<&'i Rollout> {
    view.get::<Workload>(Kind::Deployment, &deployment(record)?).present()?.rollout.as_deref()
}

/// Its Pods that are ready and not on their way out.
fn serving<'i>(view: &View<'i>, rollout: &Rollout) -> Vec<&'i Pod> {
    let users = |source: &Source| {
        let of_claim = source.claim().map(|claim| Lookup::PodsOfClaim(rollout.key.beside(claim)));
        of_claim.or_else(|| source.disk().cloned().map(Lookup::PodsOfInlineDisk))
    };
    let is_own = |pod: &&Pod| {
        let owner = workload_of(view, pod).filter(|owner| owner.kind == Kind::Deployment.name());
        owner.is_some_and(|owner| pod.meta.key.beside(&owner.name) == rollout.key)
    };
    let pods = rollout.volumes.iter().filter_map(users).flat_map(|lookup| view.list::<Pod>(lookup).present());
    pods.filter(|pod| pod.ready && !pod.meta.is_deleting()).filter(is_own).collect()
}

pub fn standing(view: &View, record: &ActionRecord) -> Standing {
    if !view.knows(Kind::Deployment, &record.target.key().namespace) {
        return Standing::OutOfSight;
    }
    let Some(rollout) = rollout(view, record).filter(|rollout| rollout.replicas > 0) else { return Standing::Moot };
    let sets = view.list::<ReplicaSet>(Lookup::ReplicaSetsOf(rollout.key.clone())).present();
    let newest = sets.max_by_key(|set| set.revision).filter(|set| set.revision >= rollout.revision);
    // The old Pod is ready too, until its ReplicaSet gets round to it.
    let (new, old): (Vec<&Pod>, Vec<&Pod>) = serving(view, rollout)
        .into_iter()
        .partition(|pod| pod.owner.as_ref().zip(newest).is_some_and(|(owner, set)| owner.name == set.key.name));
    let name = &rollout.key.name;
    match (new.is_empty(), old.is_empty()) {
        (false, _) => Standing::Well { spell: spell_of(&new), claim: format!("Deployment {name} has been ready") },
        (true, false) => Standing::Unwell(format!("Deployment {name} still serves from an old Pod")),
        (true, true) => Standing::Unwell(format!("Deployment {name} is down")),
    }
}

/// How to roll back the Deployment of a record.
pub fn way_back_of(record: &ActionRecord) -> Option<String> {
    record.details.way_back.clone().or_else(|| Some(choose_a_revision(&deployment(record)?)))
}

/// The Deployment and its way back, while an action has left it with no Pod that serves.
pub fn left_down(view: &View, record: &ActionRecord) -> Option<(Key, String)> {
    let rollout = rollout(view, record).filter(|rollout| record.awaits_recovery() && rollout.replicas > 0)?;
    serving(view, rollout).is_empty().then_some(())?;
    Some((rollout.key.clone(), way_back_of(record)?))
}
