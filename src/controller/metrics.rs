//! Counters are kept here. Gauges are read off the state at each scrape, so none can outlive what it describes.

use super::{Controller, feeds::Stream, state::State};
use crate::{
    api::{Action, Outcome},
    cluster::{ApiError, Request},
    kind::Kind,
    model::Workload,
    remediation::left_down,
    rules::{View, audit},
};
use prometheus::{
    Histogram, HistogramOpts, HistogramVec, IntCounter, IntCounterVec, IntGaugeVec, Opts, Registry, Result,
    TextEncoder, core::Collector,
};
use std::{collections::HashSet, time::Duration};

const PREFIX: &str = "volume_doctor";

pub struct Metrics {
    registry: Registry,
    reconciles: IntCounter,
    reconcile_seconds: Histogram,
    writes: IntCounterVec,
    requests: IntCounterVec,
    request_seconds: HistogramVec,
    remediations: IntCounterVec,
}

fn opts(name: &str, help: &str) -> Opts {
    Opts::new(name, help).namespace(PREFIX)
}

fn register<C: Collector + Clone + 'static>(registry: &Registry, collector: Result<C>) -> Result<C> {
    let collector = collector?;
    registry.register(Box::new(collector.clone()))?;
    Ok(collector)
}

impl Metrics {
    pub fn new() -> Result<Self> {
        let registry = Registry::new();
        #[cfg(target_os = "linux")]
        registry.register(Box::new(prometheus::process_collector::ProcessCollector::for_self()))?;
        let counter = |name, help, labels: &[&str]| register(&registry, IntCounterVec::new(opts(name, help), labels));
        let reconcile = HistogramOpts::from(opts("reconcile_duration_seconds", "Time to examine one subject."));
        let request =
            HistogramOpts::from(opts("api_request_duration_seconds", "Time to the API server's first answer."));
        let metrics = Self {
            reconciles: register(
                &registry,
                IntCounter::with_opts(opts("reconciles_total", "Examinations of a subject.")),
            )?,
            reconcile_seconds: register(
                &registry,
                Histogram::with_opts(reconcile.buckets(prometheus::exponential_buckets(1e-5, 4.0, 9)?)),
            )?,
            writes: counter("writes_total", "Writes of diagnoses.", &["result"])?,
            requests: counter("api_requests_total", "Requests to the API server.", &["verb", "resource", "code"])?,
            request_seconds: register(&registry, HistogramVec::new(request, &["verb"]))?,
            remediations: counter(
                "remediations_total",
                "Actions, by each state that they reached.",
                &["action", "result"],
            )?,
            registry: registry.clone(),
        };
        // A series that starts at zero lets increase() see the first one.
        for action in Action::ALL {
            Outcome::ALL[1..]
                .iter()
                .for_each(|result| _ = metrics.remediations.with_label_values(&[action.code(), result.code()]));
        }
        ["ok", "conflict", "error"].iter().for_each(|result| _ = metrics.writes.with_label_values(&[result]));
        Ok(metrics)
    }

    pub fn reconciled(&self, took: Duration) {
        self.reconciles.inc();
        self.reconcile_seconds.observe(took.as_secs_f64());
    }

    pub fn wrote<T>(&self, outcome: &std::result::Result<T, ApiError>) {
        let result = match outcome {
            Ok(_) => "ok",
            Err(error) if error.code() == Some(409) || error.is_not_found() => "conflict",
            Err(_) => "error",
        };
        self.writes.with_label_values(&[result]).inc();
    }

    pub fn request(&self, request: &Request, code: Option<u16>, took: Duration) {
        let code = code.map_or("error".into(), |code| code.to_string());
        self.requests.with_label_values(&[request.verb, request.resource.plural, &code]).inc();
        self.request_seconds.with_label_values(&[request.verb]).observe(took.as_secs_f64());
    }

    pub fn remediated(&self, action: Action, result: Outcome) {
        self.remediations.with_label_values(&[action.code(), result.code()]).inc();
    }

    pub fn render(&self, controller: &Controller) -> Result<String> {
        let (gauges, state) = (Gauges(Registry::new()), controller.state.borrow());
        gauges.of_process(controller, &state)?;
        if controller.leadership.is_held() && state.sight.was_ever_synced {
            gauges.of_diagnoses(controller, &state)?;
            gauges.of_policies(controller, &state)?;
            gauges.of_audit(controller, &state)?;
        }
        TextEncoder::new().encode_to_string(&[gauges.0.gather(), self.registry.gather()].concat())
    }
}

struct Gauges(Registry);

impl Gauges {
    fn add(&self, name: &str, help: &str, labels: &[&str]) -> Result<IntGaugeVec> {
        register(&self.0, IntGaugeVec::new(opts(name, help), labels))
    }

    fn of_process(&self, controller: &Controller, state: &State) -> Result<()> {
        let size = |count: usize| i64::try_from(count).unwrap_or(i64::MAX);
        let single =
            |name, help, value| self.add(name, help, &[]).map(|gauge| gauge.with_label_values::<&str>(&[]).set(value));
        single("leader", "1 on the replica that writes.", controller.leadership.is_held().into())?;
        single("publish_queue_depth", "Diagnoses that wait to be compared or written.", size(state.queued.len()))?;
        self.add("build_info", "Always 1.", &["version"])?.with_label_values(&[env!("CARGO_PKG_VERSION")]).set(1);
        let required = self.add("watch_synced", "1 while the watch of a required kind is current.", &["kind"])?;
        let optional =
            self.add("optional_watch_synced", "1 while the watch of an optional kind is current.", &["kind"])?;
        let cached = self.add("cached_objects", "Objects that are kept in memory.", &["kind"])?;
        for stream in state.sight.streams() {
            let gauge = if stream.is_required() { &required } else { &optional };
            gauge.with_label_values(&[stream.name()]).set(state.sight.is_up(stream).into());
            cached.with_label_values(&[stream.name()]).set(size(match stream {
                Stream::Of(kind) => state.engine.index().keys(kind).len(),
                Stream::Diagnoses => state.stored.len(),
                Stream::Policies => state.policies.0.len(),
            }));
        }
        Ok(())
    }

    fn of_diagnoses(&self, controller: &Controller, state: &State) -> Result<()> {
        let labels = ["namespace", "kind", "name", "workload", "cause", "stage", "outlook", "driver", "node", "scope"];
        let stuck =
            self.add("stuck_since_timestamp_seconds", "When the subject of a diagnosis became stuck.", &labels)?;
        let diagnoses = self.add("diagnoses", "Diagnoses.", &["cause", "stage"])?;
        let states =
            self.add("remediation_states", "Diagnoses, by the state of their remediation.", &["action", "state"])?;
        // Also those that cannot be written, as in a namespace that rejects them: they are stuck all the same.
        for (key, tracked) in &state.tracked {
            let Some((since, verdict)) = tracked.stuck_since.zip(state.engine.verdict(&tracked.subject)) else {
                continue;
            };
            let (subject, main) = (&tracked.subject, &verdict.main.published);
            let workload = verdict.workload.as_ref().map(|w| format!("{}/{}", w.kind, w.name)).unwrap_or_default();
            let scope = state.engine.fate(subject).map(|fate| fate.scope.code().to_lowercase()).unwrap_or_default();
            let (cause, stage, driver) = (main.cause.code(), main.stage.code(), main.driver.as_deref().unwrap_or(""));
            // A shared fault is grouped under the node that causes it, which need not be the Pod's own.
            let node = verdict.main.at_node.as_ref().filter(|_| scope == "node").unwrap_or(&verdict.node);
            let (namespace, name, outlook) = (&*key.namespace, &*subject.key.name, verdict.main.outlook.code());
            stuck
                .with_label_values(&[
                    namespace,
                    subject.kind.name(),
                    name,
                    &workload,
                    cause,
                    stage,
                    outlook,
                    driver,
                    node,
                    &scope,
                ])
                .set(since.seconds());
            diagnoses.with_label_values(&[cause, stage]).inc();
            if let Some(decision) = state.decision(key, !controller.options.no_remediation, controller.client.now()) {
                states
                    .with_label_values(&[decision.remediation.action.code(), decision.remediation.state.code()])
                    .inc();
            }
        }
        Ok(())
    }

    fn of_policies(&self, controller: &Controller, state: &State) -> Result<()> {
        let halted = self.add("remediation_halted", "1 while a policy has stopped itself.", &["policy"])?;
        for policy in state.policies.0.values() {
            let is_halted = state.nodes.outage.halts() || state.policies.halts(policy).of_policy().is_some();
            halted.with_label_values(&[&policy.name]).set(is_halted.into());
        }
        let labels = ["namespace", "workload", "action", "policy", "way_back"];
        let down =
            self.add("remediation_left_down", "1 while an action has left a workload with no ready Pod.", &labels)?;
        let view = View::new(state.engine.index(), controller.client.now(), Duration::ZERO);
        let mut records: Vec<_> = state.policies.records().collect();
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

    fn of_audit(&self, controller: &Controller, state: &State) -> Result<()> {
        let at_risk = self.add(
            "at_risk_workloads",
            "Deployments that will stall at their next rollout or scale-up.",
            &["namespace", "risk"],
        )?;
        let (index, now) = (state.engine.index(), controller.client.now());
        for workload in index.all::<Workload>(Kind::Deployment) {
            if let Some(exposure) = audit::examine(&View::new(index, now, Duration::ZERO), workload) {
                at_risk.with_label_values(&[&*exposure.rollout.key.namespace, exposure.cause.code()]).inc();
            }
        }
        Ok(())
    }
}
