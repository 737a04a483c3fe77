mod decisions;
mod guards;
mod halts;
mod outage;
mod outcomes;
mod properties;
mod records;
mod writes;

use super::*;
use crate::{
    api::{Action, Action::*, ActionRecord, Approval, Outcome, RemediationState as State},
    facts::View,
    testing::*,
    time::Time,
    walk::Verdict,
};
use serde_json::{Value, json};

/// Auto, for every action in every namespace, unless `spec` says otherwise.
fn policy(name: &str, spec: Value) -> Policy {
    let actions = [SwitchToRecreate, ScaleDownOldReplicaSet, DetachOrphanedAttachment, RemoveOrphanFinalizer];
    let all =
        json!({"mode": "Auto", "namespaceSelector": {}, "actions": actions.map(|action| json!({"type": action}))});
    Policy::new(&json!({"metadata": {"name": name, "uid": name, "generation": 1}, "spec": merged(all, spec)}))
}

fn only(action: Action) -> Value {
    json!({"actions": [{"type": action}]})
}

/// Everything that a decision depends on.
#[derive(Clone)]
struct Case {
    world: World,
    subject: String,
    policies: Policies,
    enabled: bool,
    outage: Outage,
    forbidden: Option<Action>,
    gone_since: Option<Time>,
    approval: Option<String>,
}

impl Case {
    /// Under policy `main`, which allows everything.
    fn new(world: World, subject: &str) -> Self {
        let (subject, policies, outage) = (subject.into(), Policies::default(), Outage::default());
        let gone_since = Some(at(0));
        Self { world, subject, policies, enabled: true, outage, forbidden: None, gone_since, approval: None }
            .under("main", json!({}))
    }

    fn deadlock() -> Self {
        Self::new(World::deadlock(), "new")
    }

    /// Its claim is gone and its disk is to be deleted, so it needs no approval.
    fn orphan() -> Self {
        let world = World::orphan().without("PersistentVolumeClaim", "data");
        Self::new(world.edit("PersistentVolume", "pv-data", released("Delete")), "data-node-1")
    }

    fn under(mut self, name: &str, spec: Value) -> Self {
        self.policies.0.insert(name.into(), policy(name, spec));
        self
    }

    fn change(self, change: impl FnOnce(World) -> World) -> Self {
        Self { world: change(self.world), ..self }
    }

    fn edit(self, kind: &str, name: &str, patch: Value) -> Self {
        self.change(|world| world.edit(kind, name, patch))
    }

    fn records(&mut self, policy: &str) -> &mut Vec<ActionRecord> {
        &mut self.policies.0.get_mut(policy).unwrap().status.recent_actions
    }

    /// With its plan on the record in this state.
    fn after(mut self, state: Outcome) -> Self {
        let Plan { policy, record, .. } = self.plan();
        self.records(&policy).push(ActionRecord { state, ..record });
        self
    }

    fn decision(&self) -> Option<Decision> {
        let (index, verdict) = (self.world.index(), self.world.verdict(&self.subject)?);
        self.decision_on(&verdict, &View::new(&index, self.world.now, STUCK_AFTER))
    }

    fn decision_on(&self, verdict: &Verdict, view: &View) -> Option<Decision> {
        let situation = Situation::of(view, verdict);
        let approval = self.approval.clone().map(|plan_id| Approval { plan_id, approved_by: Some("kim".into()) });
        let context = Context {
            policies: &self.policies,
            now: self.world.now,
            enabled: self.enabled,
            outage: self.outage,
            may: &|action, _| self.forbidden != Some(action),
            gone_since: &|_| self.gone_since,
            approval: approval.as_ref(),
        };
        decide(&verdict.subject.reference(&verdict.uid), situation.as_ref(), context)
    }

    #[track_caller]
    fn plan(&self) -> Plan {
        let Decision { plan, remediation, .. } = self.decision().expect("no policy applies");
        *plan.unwrap_or_else(|| panic!("no plan: {remediation:?}"))
    }

    #[track_caller]
    fn plans(&self, action: Action) {
        assert_eq!(self.plan().record.action, action);
    }

    #[track_caller]
    fn holds_back(&self, state: State, phrase: &str) -> Decision {
        let decision = self.decision().expect("no policy applies");
        let is_expected = decision.remediation.state == state && decision.remediation.message.contains(phrase);
        assert!(decision.plan.is_none() && is_expected, "expected {state} with {phrase:?}: {decision:?}");
        decision
    }

    #[track_caller]
    fn refuses(&self, phrase: &str) {
        self.holds_back(State::Refused, phrase);
    }
}

/// A record of an action on some other workload.
fn elsewhere(number: usize, time: Time, state: Outcome) -> ActionRecord {
    let mut record = Case::deadlock().under("main", only(ScaleDownOldReplicaSet)).plan().record;
    record.subject.uid = Some(format!("pod-{number}"));
    record.target.uid = Some(format!("set-{number}"));
    ActionRecord { plan_id: format!("plan-{number}"), deployment: Some(format!("app-{number}")), time, state, ..record }
}

fn scaling_down() -> Case {
    Case::deadlock().under("main", only(ScaleDownOldReplicaSet))
}

fn failing_orphan() -> Case {
    Case::orphan().edit("VolumeAttachment", "data-node-1", failing_detach())
}

/// As an older CRD stores it.
fn pruned(record: ActionRecord) -> ActionRecord {
    ActionRecord { details: Default::default(), ..record }
}
