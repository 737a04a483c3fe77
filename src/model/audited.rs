//! The workloads that only `audit` reads. None is kept unless it will run a Pod that can hold a volume.

use super::{
    Declared, Key, Manager, Name, Owner,
    workload::{count, fenceposts, keep_managers},
};
use crate::{kind::Kind, wire};
use serde_json::Value;

#[derive(Debug, PartialEq)]
pub struct Job {
    pub manager: Option<Manager>,
    pub declared: Declared,
    pub cron_job: Option<Name>,
}

impl Job {
    pub fn new(_: &Key, wire::Job { metadata, spec, status }: &wire::Job) -> Option<Self> {
        let is_end = |it: &wire::JobCondition| matches!(&*it.r#type, "Complete" | "Failed") && it.status == "True";
        let declared = run(metadata, spec).filter(|_| !spec.suspend && !status.conditions.iter().any(is_end))?;
        let cron_job = Owner::of(metadata).filter(|owner| owner.kind == "CronJob").map(|owner| owner.name);
        Some(Self { manager: Manager::of(Kind::Job, metadata), declared, cron_job })
    }
}

#[derive(Debug, PartialEq)]
pub struct CronJob {
    pub manager: Option<Manager>,
    pub declared: Declared,
    /// A run may start while the last is still going.
    pub may_overlap: bool,
}

impl CronJob {
    pub fn new(_: &Key, wire::CronJob { metadata, spec }: &wire::CronJob) -> Option<Self> {
        let declared = run(metadata, &spec.job_template.spec).filter(|_| !spec.suspend)?;
        let may_overlap = !matches!(&*spec.concurrency_policy, "Forbid" | "Replace");
        Some(Self { manager: Manager::of(Kind::CronJob, metadata), declared, may_overlap })
    }
}

fn run(meta: &wire::Meta, spec: &wire::JobSpec) -> Option<Declared> {
    let at_once = spec.parallelism.unwrap_or(1).min(spec.completions.unwrap_or(i64::MAX));
    Some(Declared::new(meta, count(at_once), &spec.template)).filter(|it| it.count > 0 && it.has_volumes())
}

#[derive(Debug, PartialEq)]
pub struct ArgoRollout {
    pub manager: Option<Manager>,
    pub declared: Declared,
    /// Its `workloadRef`, whose template it takes in place of its own.
    pub source: Option<Owner>,
    /// Why an update of one replica starts the new Pod beside the old, if it does.
    pub surge: Option<Surge>,
    /// Its strategy keeps a new Pod off the nodes of the stable ones.
    pub shuns_stable: bool,
    /// It has more Pods than replicas.
    pub is_surging: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surge {
    BlueGreen,
    /// A traffic router or an experiment, neither of which heeds maxSurge.
    CanaryFeature(&'static str),
    Canary,
}

impl ArgoRollout {
    pub fn new(_: &Key, wire::ArgoRollout { metadata, spec, status }: &wire::ArgoRollout) -> Option<Self> {
        let replicas = spec.replicas.unwrap_or(1);
        let declared = Declared::new(metadata, count(replicas), &spec.template);
        let source = spec.workload_ref.as_ref().map(|it| Owner { kind: it.kind.name(), name: it.name.name() });
        let wire::ArgoStrategies { canary, blue_green } = &spec.strategy;
        (declared.count > 0 && (declared.has_volumes() || source.is_some())).then(|| Self {
            manager: Manager::of(Kind::Rollout, metadata),
            declared,
            source,
            surge: match blue_green {
                Some(_) => Some(Surge::BlueGreen),
                None => canary.as_ref().map_or(Some(Surge::Canary), canary_surge),
            },
            shuns_stable: canary.iter().chain(blue_green).any(|it| it.anti_affinity.required.is_some()),
            is_surging: status.replicas > replicas,
        })
    }
}

fn canary_surge(canary: &wire::ArgoStrategy) -> Option<Surge> {
    if canary.traffic_routing.is_some() {
        return Some(Surge::CanaryFeature("trafficRouting"));
    }
    if canary.steps.iter().any(|step| step.experiment.is_some()) {
        return Some(Surge::CanaryFeature("experiment steps"));
    }
    let (surge, unavailable) = fenceposts(&canary.max_surge, &canary.max_unavailable, 1);
    // Where it may surge, Argo splits the traffic with one Pod of each revision, whatever maxUnavailable says.
    let splits = canary.steps.iter().any(|step| step.set_weight.is_some_and(|weight| (1..100).contains(&weight)));
    (unavailable == 0 || surge > 0 && splits).then_some(Surge::Canary)
}

impl wire::Job<'_> {
    pub fn complete(&self, redacted: &mut Value) {
        keep_managers(&self.metadata, redacted);
    }
}

impl wire::CronJob<'_> {
    pub fn complete(&self, redacted: &mut Value) {
        keep_managers(&self.metadata, redacted);
    }
}

impl wire::ArgoRollout<'_> {
    pub fn complete(&self, redacted: &mut Value) {
        keep_managers(&self.metadata, redacted);
    }
}
