//! Gauges are read off the state at each scrape, so none can outlive what it describes.

use super::{
    feeds::Watched,
    incident_gauges,
    metrics::{PREFIX, opts, register},
    state::State,
};
use crate::{api::Scope, audit, facts::View, kind::Kind, model::Name, remediation::left_down, time::Time};
use prometheus::{Gauge, IntCounterVec, IntGaugeVec, Registry, Result};
use std::{collections::HashSet, fmt::Write, rc::Rc, time::Duration};

const STUCK: &str = "stuck_since_timestamp_seconds";
const USUAL_SERIES_BYTES: usize = 400;

pub fn read(state: &State, is_leader: bool, now: Time) -> Result<Gauges> {
    let mut gauges = Gauges::default();
    gauges.of_process(state, is_leader)?;
    if is_leader && state.health.was_ever_synced() {
        gauges.of_diagnoses(state, now)?;
        incident_gauges::add(&gauges.registry, &state.journal)?;
        gauges.of_policies(state, now)?;
        gauges.of_audit(state, now)?;
    }
    Ok(gauges)
}

#[derive(Default)]
pub struct Gauges {
    pub registry: Registry,
    /// The series of each diagnosis. A registry would take ten times their text to hold and copy them.
    pub text: String,
}

impl Gauges {
    fn add(&self, name: &str, help: &str, labels: &[&str]) -> Result<IntGaugeVec> {
        register(&self.registry, IntGaugeVec::new(opts(name, help), labels))
    }

    fn of_process(&self, state: &State, is_leader: bool) -> Result<()> {
        let size = |count: usize| i64::try_from(count).unwrap_or(i64::MAX);
        let single =
            |name, help, value| self.add(name, help, &[]).map(|gauge| gauge.with_label_values::<&str>(&[]).set(value));
        single("leader", "1 on the replica that writes.", is_leader.into())?;
        single(
            "publish_queue_depth",
            "Diagnoses that wait to be compared or written.",
            size(state.backlog.queue.len()),
        )?;
        let help = "How long the oldest change has waited to be examined or written.";
        let oldest = state.verdicts.engine().oldest_pending().into_iter().chain(state.backlog.queue.oldest()).min();
        register(&self.registry, Gauge::with_opts(opts("oldest_pending_seconds", help)))?
            .set(oldest.map_or(0.0, |since| since.elapsed().as_secs_f64()));
        let help = "Events that there was no room for, by whether they were about something that may be stuck.";
        let dropped = register(&self.registry, IntCounterVec::new(opts("events_dropped_total", help), &["about"]))?;
        dropped.with_label_values(&["stuck"]).inc_by(state.index().dropped_events.of_stuck);
        dropped.with_label_values(&["other"]).inc_by(state.index().dropped_events.of_others);
        self.add("build_info", "Always 1.", &["version"])?.with_label_values(&[env!("CARGO_PKG_VERSION")]).set(1);
        let required = self.add("watch_synced", "1 while the watch of a required kind is current.", &["kind"])?;
        let optional =
            self.add("optional_watch_synced", "1 while the watch of an optional kind is current.", &["kind"])?;
        let cached = self.add("cached_objects", "Objects that are kept in memory.", &["kind"])?;
        for watched in state.health.watched() {
            let gauge = if watched.is_required() { &required } else { &optional };
            gauge.with_label_values(&[watched.name()]).set(state.health.is_up(watched).into());
            if state.health.does_without(watched) {
                optional.with_label_values(&[watched.name()]).set(0);
            }
            cached.with_label_values(&[watched.name()]).set(size(match watched {
                Watched::Of(kind) => state.index().keys(kind).len(),
                Watched::Diagnoses => state.diagnoses.stored().len(),
                Watched::Incidents => state.archive.stored().len(),
                Watched::Policies => state.policies.all().0.len(),
            }));
        }
        Ok(())
    }

    fn add_stuck(&mut self, labels: &[(&str, &str)], since: Time) -> std::fmt::Result {
        if self.text.is_empty() {
            writeln!(self.text, "# HELP {PREFIX}_{STUCK} When the subject of a diagnosis became stuck.")?;
            writeln!(self.text, "# TYPE {PREFIX}_{STUCK} gauge")?;
        }
        write!(self.text, "{PREFIX}_{STUCK}")?;
        for (position, (label, value)) in labels.iter().enumerate() {
            // A name has no line break.
            let value = value.replace('\\', r"\\").replace('"', r#"\""#);
            write!(self.text, "{}{label}=\"{value}\"", if position == 0 { '{' } else { ',' })?;
        }
        writeln!(self.text, "}} {}", since.seconds())
    }

    fn of_diagnoses(&mut self, state: &State, now: Time) -> Result<()> {
        let diagnoses = self.add("diagnoses", "Diagnoses.", &["cause", "stage"])?;
        let states =
            self.add("remediation_states", "Diagnoses, by the state of their remediation.", &["action", "state"])?;
        // Growing it by doubling would leave as much again in holes.
        self.text.reserve(state.verdicts.tracked().len() * USUAL_SERIES_BYTES);
        // Also those that wait for their write, or that a namespace rejects: they are stuck all the same.
        for key in state.verdicts.tracked().keys() {
            let since = state.ripeness(key, now).and_then(|ripeness| ripeness.stuck_since);
            let Some((since, (tracked, conclusion))) = since.zip(state.verdicts.concluded(key)) else { continue };
            let workload = conclusion.workload.as_ref().map(|w| format!("{}/{}", w.kind, w.name)).unwrap_or_default();
            let fate = state.verdicts.engine().fate(&tracked.subject);
            // A shared fault is grouped under the node that causes it, which need not be the Pod's own.
            let node = fate.filter(|fate| fate.scope == Scope::Node).map_or(&*conclusion.node, |fate| &fate.name);
            let scope = fate.map(|fate| fate.scope.code().to_lowercase()).unwrap_or_default();
            let (cause, outlook) = state.earlier_cause(key).unwrap_or((conclusion.cause, conclusion.outlook));
            let labels = [
                ("cause", cause.code()),
                ("driver", &conclusion.driver),
                ("kind", tracked.subject.kind.name()),
                ("name", &tracked.subject.key.name),
                ("namespace", &key.namespace),
                ("node", node),
                ("outlook", outlook.code()),
                ("scope", &scope),
                ("stage", conclusion.stage.code()),
                ("workload", &workload),
            ];
            self.add_stuck(&labels, since).map_err(|error| prometheus::Error::Msg(error.to_string()))?;
            diagnoses.with_label_values(&[cause.code(), conclusion.stage.code()]).inc();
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
        let help = "Workloads that will stall at their next rollout or scale-up.";
        let at_risk = self.add("at_risk_workloads", help, &["namespace", "risk"])?;
        let (index, shared) = (state.index(), Rc::default());
        // We watch no Jobs or Rollouts, and a scrape must not walk every Pod.
        let kinds = [Kind::Deployment, Kind::StatefulSet, Kind::DaemonSet];
        for (namespace, workloads) in audit::by_namespace(index, &kinds, &Name::default()) {
            let view = View::sharing(index, now, Duration::ZERO, Rc::clone(&shared));
            for exposure in audit::examine(&view, &workloads, &Default::default()).exposures {
                at_risk.with_label_values(&[&*namespace, exposure.cause().code()]).inc();
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use prometheus::TextEncoder;

    #[test]
    fn a_diagnosis_is_written_as_the_library_would() {
        let (mut gauges, hostile) = (Gauges::default(), r#"a\"} 1,b="ö"#);
        let gauge = gauges.add(STUCK, "When the subject of a diagnosis became stuck.", &["name", "node"]).unwrap();
        gauge.with_label_values(&[hostile, ""]).set(7);
        gauges.add_stuck(&[("name", hostile), ("node", "")], Time::default().shifted(7000)).unwrap();
        assert_eq!(gauges.text, TextEncoder::new().encode_to_string(&gauges.registry.gather()).unwrap());
    }
}
