//! Gauges are read off the state at each scrape, so none can outlive what it describes.

use super::{
    feeds::Watched,
    metrics::{opts, register},
    state::State,
};
use crate::{api::Scope, audit, facts::View, kind::Kind, model::Workload, remediation::left_down, time::Time};
use prometheus::{IntGaugeVec, Registry, Result};
use std::{collections::HashSet, time::Duration};

pub fn read(state: &State, is_leader: bool, now: Time) -> Result<Registry> {
    let gauges = Gauges(Registry::new());
    gauges.of_process(state, is_leader)?;
    if is_leader && state.health.was_ever_synced() {
        gauges.of_diagnoses(state, now)?;
        gauges.of_policies(state, now)?;
        gauges.of_audit(state, now)?;
    }
    Ok(gauges.0)
}

struct Gauges(Registry);

impl Gauges {
    fn add(&self, name: &str, help: &str, labels: &[&str]) -> Result<IntGaugeVec> {
        register(&self.0, IntGaugeVec::new(opts(name, help), labels))
    }

    fn of_process(&self, state: &State, is_leader: bool) -> Result<()> {
        let size = |count: usize| i64::try_from(count).unwrap_or(i64::MAX);
        let single =
            |name, help, value| self.add(name, help, &[]).map(|gauge| gauge.with_label_values::<&str>(&[]).set(value));
        single("leader", "1 on the replica that writes.", is_leader.into())?;
        single(
            "publish_queue_depth",
            "Diagnoses that wait to be compared or written.",
            size(state.backlog.queue_depth()),
        )?;
        self.add("build_info", "Always 1.", &["version"])?.with_label_values(&[env!("CARGO_PKG_VERSION")]).set(1);
        let required = self.add("watch_synced", "1 while the watch of a required kind is current.", &["kind"])?;
        let optional =
            self.add("optional_watch_synced", "1 while the watch of an optional kind is current.", &["kind"])?;
        let cached = self.add("cached_objects", "Objects that are kept in memory.", &["kind"])?;
        for watched in state.health.watched() {
            let gauge = if watched.is_required() { &required } else { &optional };
            gauge.with_label_values(&[watched.name()]).set(state.health.is_up(watched).into());
            cached.with_label_values(&[watched.name()]).set(size(match watched {
                Watched::Of(kind) => state.index().keys(kind).len(),
                Watched::Diagnoses => state.diagnoses.stored().len(),
                Watched::Policies => state.policies.all().0.len(),
            }));
        }
        Ok(())
    }

    fn of_diagnoses(&self, state: &State, now: Time) -> Result<()> {
        let labels = ["namespace", "kind", "name", "workload", "cause", "stage", "outlook", "driver", "node", "scope"];
        let stuck =
            self.add("stuck_since_timestamp_seconds", "When the subject of a diagnosis became stuck.", &labels)?;
        let diagnoses = self.add("diagnoses", "Diagnoses.", &["cause", "stage"])?;
        let states =
            self.add("remediation_states", "Diagnoses, by the state of their remediation.", &["action", "state"])?;
        // Also those that cannot be written, as in a namespace that rejects them: they are stuck all the same.
        for (key, tracked) in state.verdicts.tracked() {
            let Some((since, verdict)) = tracked.stuck_since.zip(state.verdicts.engine().verdict(&tracked.subject))
            else {
                continue;
            };
            let (subject, main) = (&tracked.subject, &verdict.main.published);
            let workload = verdict.workload.as_ref().map(|w| format!("{}/{}", w.kind, w.name)).unwrap_or_default();
            let fate = state.verdicts.engine().fate(subject);
            // A shared fault is grouped under the node that causes it, which need not be the Pod's own.
            let node = fate.filter(|fate| fate.scope == Scope::Node).map_or(&*verdict.node, |fate| &fate.name);
            let scope = fate.map(|fate| fate.scope.code().to_lowercase()).unwrap_or_default();
            let (cause, outlook) = state.earlier_cause(key).unwrap_or((main.cause, verdict.main.outlook));
            let (cause, stage, driver) = (cause.code(), main.stage.code(), main.driver.as_deref().unwrap_or(""));
            let (kind, name, outlook) = (subject.kind.name(), &*subject.key.name, outlook.code());
            let values = [&*key.namespace, kind, name, &workload, cause, stage, outlook, driver, node, &scope];
            stuck.with_label_values(&values).set(since.seconds());
            diagnoses.with_label_values(&[cause, stage]).inc();
            if let Some(remediation) = state.decision(key, now).map(|decision| decision.remediation) {
                states.with_label_values(&[remediation.action.code(), remediation.state.code()]).inc();
            }
        }
        Ok(())
    }

    fn of_policies(&self, state: &State, now: Time) -> Result<()> {
        let halted = self.add("remediation_halted", "1 while a policy has stopped itself.", &["policy"])?;
        for policy in state.policies.all().0.values() {
            let is_halted =
                state.verdicts.nodes().outage.halts() || state.policies.all().halts(policy).of_policy().is_some();
            halted.with_label_values(&[&policy.name]).set(is_halted.into());
        }
        let labels = ["namespace", "workload", "action", "policy", "way_back"];
        let down =
            self.add("remediation_left_down", "1 while an action has left a workload with no ready Pod.", &labels)?;
        let view = View::new(state.index(), now, Duration::ZERO);
        let mut records: Vec<_> = state.policies.all().records().collect();
        // One page for a workload. The first action's way back leads to the revision that last served.
        records.sort_by_key(|(_, record)| record.time);
        let mut seen = HashSet::new();
        for (policy, record) in records {
            if let Some((key, way_back)) = left_down(&view, record).filter(|(key, _)| seen.insert(key.clone())) {
                let workload = format!("{}/{}", Kind::Deployment, key.name);
                down.with_label_values(&[&*key.namespace, &workload, record.action.code(), &policy.name, &way_back])
                    .set(1);
            }
        }
        Ok(())
    }

    fn of_audit(&self, state: &State, now: Time) -> Result<()> {
        let help = "Deployments that will stall at their next rollout or scale-up.";
        let at_risk = self.add("at_risk_workloads", help, &["namespace", "risk"])?;
        let index = state.index();
        for workload in index.all::<Workload>(Kind::Deployment) {
            if let Some(exposure) = audit::examine(&View::new(index, now, Duration::ZERO), workload) {
                at_risk.with_label_values(&[&*exposure.rollout.key.namespace, exposure.cause.code()]).inc();
            }
        }
        Ok(())
    }
}
