//! Workloads. Only those whose Pods can hold a volume are kept in any detail.

use super::{ClaimTemplate, Declared, Demand, Key, Labels, Name, Owner, Selector, Shortfall, Source, Uid};
use crate::{FIELD_MANAGER, kind::Kind, wire};

/// The tool whose declaration of a workload would undo a change made by hand.
#[derive(Clone, Debug, PartialEq)]
pub enum Manager {
    /// With the kind of its resource.
    Operator(Name),
    ArgoCd(Name),
    Flux(Name),
    Helm(Name),
}

impl Manager {
    pub(super) fn of(kind: Kind, meta: &wire::Meta) -> Option<Self> {
        // Copies inherit the annotation, so it counts only where it names this very object.
        let argo = meta
            .annotations
            .argo_tracking_id
            .split_once(':')
            .filter(|(_, object)| object.ends_with(&format!("/{kind}:{}/{}", &*meta.namespace, &*meta.name)));
        let flux = ["kustomize.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/name"].map(|key| meta.labels.get(key));
        let helm = &meta.annotations.helm_release;
        (meta.controller().map(|owner| Self::Operator(owner.kind.name())))
            .or_else(|| argo.map(|(application, _)| Self::ArgoCd(Name::new(application))))
            .or_else(|| argo_label(meta).map(|application| Self::ArgoCd(Name::new(application))))
            .or_else(|| flux.into_iter().flatten().next().map(|name| Self::Flux(Name::new(name))))
            .or_else(|| (!helm.is_empty()).then(|| Self::Helm(helm.name())))
    }

    pub fn code(&self) -> &'static str {
        match self {
            Self::Operator(_) => "Operator",
            Self::ArgoCd(_) => "ArgoCD",
            Self::Flux(_) => "Flux",
            Self::Helm(_) => "Helm",
        }
    }
}

/// Argo CD can track by a label instead. Charts set its default one too, so that counts only where Argo CD has written.
fn argo_label<'m>(meta: &'m wire::Meta) -> Option<&'m str> {
    let is_argo =
        |entry: &wire::ManagedFields| matches!(&*entry.manager, "argocd-controller" | "argocd-application-controller");
    let has_written = |_: &&str| meta.managed_fields.mentions("argocd-") && meta.managers().iter().any(is_argo);
    let shared = || meta.labels.get("app.kubernetes.io/instance").filter(has_written);
    meta.labels.get("argocd.argoproj.io/instance").or_else(shared)
}

impl wire::Workload<'_> {
    pub fn complete(&self, redacted: &mut serde_json::Value) {
        keep_managers(&self.metadata, redacted);
    }
}

/// A snapshot keeps who writes a workload, and of its fields only who owns the strategy.
pub(super) fn keep_managers(meta: &wire::Meta, redacted: &mut serde_json::Value) {
    let managers = meta.managers();
    if !managers.is_empty() {
        redacted["metadata"]["managedFields"] = serde_json::json!(managers);
    }
}

/// A Deployment, StatefulSet or DaemonSet.
#[derive(Debug, PartialEq)]
pub struct Workload {
    pub name: Name,
    pub manager: Option<Manager>,
    /// On itself or on its Pod template.
    pub opted_out: bool,
    /// The claims that its template names, unless it is scaled to zero.
    pub claims: Box<[Name]>,
    /// Set for a Deployment whose Pods share a volume that one of them can hold.
    pub rollout: Option<Box<Rollout>>,
    /// Set where its Pods can hold a volume.
    pub declared: Option<Box<Declared>>,
    pub shortfall: Option<Box<Shortfall>>,
}

#[derive(Debug, PartialEq)]
pub struct Rollout {
    pub key: Key,
    pub uid: Uid,
    pub labels: Labels,
    pub generation: i64,
    pub observed_generation: i64,
    pub revision: u64,
    pub replicas: u32,
    /// It has more Pods than that.
    pub is_surging: bool,
    pub paused: bool,
    pub recreates: bool,
    pub max_surge: Name,
    pub max_unavailable: Name,
    pub volumes: Box<[Source]>,
    /// Nothing in its template keeps two of its Pods from running side by side.
    pub can_share_node: bool,
    /// What selects the Pods of all its revisions.
    pub selector: Option<Selector>,
    /// The server-side applier that declares its strategy.
    pub strategy_applier: Name,
    /// We own fields of it that a server-side applier could come to want.
    pub shares_with_applier: bool,
    /// It carries our note of an earlier switch to Recreate.
    pub was_switched: bool,
}

impl Workload {
    pub fn new(kind: Kind, key: &Key, workload: &wire::Workload) -> Option<Self> {
        let manager = Manager::of(kind, &workload.metadata);
        let wire::Workload { metadata, spec, .. } = workload;
        let opted_out =
            opts_out(&metadata.annotations.remediation) || opts_out(&spec.template.metadata.annotations.remediation);
        let rollout = (kind == Kind::Deployment).then(|| Rollout::new(key, workload)).flatten().map(Box::new);
        let claims = shared_volumes(workload).filter_map(|volume| volume.persistent_volume_claim.as_ref());
        let claims: Box<[_]> =
            claims.filter(|_| spec.replicas != Some(0)).map(|claim| claim.claim_name.name()).collect();
        let declared = declared(kind, key, workload).map(Box::new);
        (manager.is_some() || opted_out || declared.is_some()).then(|| Self {
            name: key.name.clone(),
            manager,
            opted_out,
            claims,
            rollout,
            declared,
            shortfall: Shortfall::new(key, workload).map(Box::new),
        })
    }
}

fn declared(kind: Kind, key: &Key, workload: &wire::Workload) -> Option<Declared> {
    let wire::Workload { metadata, spec, status } = workload;
    if shared_volumes(workload).next().is_none() && spec.volume_claim_templates.is_empty() {
        return None;
    }
    let claim_templates = spec.volume_claim_templates.iter().map(|it| ClaimTemplate::new(key, workload, it)).collect();
    let declared = Declared::new(metadata, count(spec.replicas.unwrap_or(1)), &spec.template);
    // A manifest does not show how many nodes a DaemonSet will have, so it is taken to have several.
    let nodes = || status.desired_number_scheduled.map_or(if declared.template.pin.is_some() { 1 } else { 2 }, count);
    Some(Declared {
        count: if kind == Kind::DaemonSet { nodes() } else { declared.count },
        claim_templates,
        ..declared
    })
}

/// Takes the value of the annotation `volumedoctor.dev/remediation`.
pub(super) fn opts_out(annotation: &str) -> bool {
    annotation.trim().eq_ignore_ascii_case("disabled")
}

fn shared_volumes<'w>(workload: &'w wire::Workload) -> impl Iterator<Item = &'w wire::Volume<'w>> {
    let volumes = workload.spec.template.spec.volumes.iter();
    volumes.filter(|volume| volume.ephemeral.is_none() && Source::can_be_held(volume))
}

pub(super) fn count(replicas: i64) -> u32 {
    replicas.clamp(0, i32::MAX.into()).try_into().unwrap_or(0)
}

impl Rollout {
    fn new(key: &Key, workload: &wire::Workload) -> Option<Self> {
        let wire::Workload { metadata, spec, status } = workload;
        shared_volumes(workload).next()?;
        let managers = metadata.managers();
        let appliers = || managers.iter().filter(|entry| entry.operation == "Apply");
        let strategy_applier = appliers().find(|entry| entry.fields_v1.spec.strategy != Default::default());
        let or_default = |value: &wire::Str| Name::new(fence_or_default(value));
        Some(Self {
            key: key.clone(),
            uid: Uid::new(&metadata.uid),
            labels: Labels::new(&metadata.labels),
            generation: metadata.generation,
            observed_generation: status.observed_generation,
            revision: metadata.annotations.revision.parse().unwrap_or(0),
            replicas: count(spec.replicas.unwrap_or(1)),
            is_surging: status.replicas > spec.replicas.unwrap_or(1),
            paused: spec.paused,
            recreates: spec.strategy.r#type == "Recreate",
            max_surge: or_default(&spec.strategy.rolling_update.max_surge),
            max_unavailable: or_default(&spec.strategy.rolling_update.max_unavailable),
            volumes: shared_volumes(workload).map(|volume| Source::of_pod_volume("", volume)).collect(),
            can_share_node: can_share_node(&key.namespace, &spec.template),
            selector: Some(Selector::new(&spec.selector)).filter(|selector| !selector.0.is_empty()),
            strategy_applier: strategy_applier.map(|entry| entry.manager.name()).unwrap_or_default(),
            shares_with_applier: appliers().next().is_some() && managers.iter().any(|e| e.manager == FIELD_MANAGER),
            was_switched: !metadata.annotations.previous_strategy.is_empty(),
        })
    }

    /// It was never in a cluster.
    pub fn is_manifest(&self) -> bool {
        self.uid == Uid::Unknown
    }

    /// maxSurge and maxUnavailable as the deployment controller resolves them for so many replicas.
    pub fn fenceposts(&self, replicas: u32) -> (u64, u64) {
        fenceposts(&self.max_surge, &self.max_unavailable, replicas)
    }

    /// How many old Pods a rollout keeps while no new one is available.
    pub fn old_pods_kept(&self, replicas: u32) -> u64 {
        if self.recreates { 0 } else { u64::from(replicas) - self.fenceposts(replicas).1 }
    }
}

fn fence_or_default(value: &str) -> &str {
    if value.is_empty() { "25%" } else { value }
}

/// Argo Rollouts resolves them in the same way, and has the same defaults.
pub(super) fn fenceposts(max_surge: &str, max_unavailable: &str, replicas: u32) -> (u64, u64) {
    let resolve = |value: &str, round_up: bool| {
        let value = fence_or_default(value);
        let number = value.trim_end_matches('%').parse::<u32>().map_or(0, u64::from);
        match (value.ends_with('%'), number * u64::from(replicas)) {
            (false, _) => number,
            (true, hundredths) if round_up => hundredths.div_ceil(100),
            (true, hundredths) => hundredths / 100,
        }
    };
    let (surge, unavailable) = (resolve(max_surge, true), resolve(max_unavailable, false));
    (surge, if surge == 0 && unavailable == 0 { 1 } else { unavailable }.min(replicas.into()))
}

fn can_share_node(namespace: &Name, template: &wire::Template) -> bool {
    let (Demand { host_ports, shuns, .. }, labels) =
        (Demand::new(&template.spec), Labels::new(&template.metadata.labels));
    let spreads = template.spec.topology_spread_constraints.iter().any(|it| it.when_unsatisfiable != "ScheduleAnyway");
    host_ports.is_empty() && !spreads && !shuns.iter().any(|term| term.selects(namespace, namespace, &labels))
}

#[derive(Debug, PartialEq)]
pub struct ReplicaSet {
    pub key: Key,
    pub uid: Uid,
    pub generation: i64,
    pub owner: Option<Owner>,
    pub revision: u64,
    pub replicas: u32,
    pub available: u32,
}

impl ReplicaSet {
    /// Old, empty revisions outnumber the live ones, and are dropped.
    pub fn new(key: &Key, set: &wire::Workload) -> Option<Self> {
        let replicas = count(set.spec.replicas.unwrap_or(1));
        ((replicas > 0 || set.status.replicas > 0) && shared_volumes(set).next().is_some()).then(|| Self {
            key: key.clone(),
            uid: Uid::new(&set.metadata.uid),
            generation: set.metadata.generation,
            owner: Owner::of(&set.metadata),
            revision: set.metadata.annotations.revision.parse().unwrap_or(0),
            replicas,
            available: count(set.status.available_replicas),
        })
    }
}

/// An autoscaler of a workload.
#[derive(Debug, PartialEq)]
pub struct Autoscaler {
    pub name: Name,
    pub target: (Kind, Name),
    pub max_replicas: u32,
}

impl Autoscaler {
    pub fn new(key: &Key, autoscaler: &wire::Autoscaler) -> Option<Self> {
        let wire::AutoscalerSpec { scale_target_ref: target, max_replicas } = &autoscaler.spec;
        let kind =
            [Kind::Deployment, Kind::StatefulSet, Kind::Rollout].into_iter().find(|it| target.kind == it.name())?;
        Some(Self { name: key.name.clone(), target: (kind, target.name.name()), max_replicas: count(*max_replicas) })
    }
}

/// A PodDisruptionBudget that selects something.
#[derive(Debug, PartialEq)]
pub struct Budget {
    pub name: Name,
    pub selector: Selector,
    /// How many ready Pods may be stopped: none while its status lags its generation.
    pub allowed: usize,
    /// A running Pod that is not ready may be stopped without counting.
    pub lets_unready_go: bool,
}

impl Budget {
    pub fn new(key: &Key, budget: &wire::Budget) -> Option<Self> {
        let wire::Budget { metadata, spec, status } = budget;
        let is_current = status.observed_generation >= metadata.generation;
        Some(Self {
            name: key.name.clone(),
            selector: Selector::new(spec.selector.as_ref()?),
            allowed: if is_current { status.disruptions_allowed.try_into().unwrap_or(0) } else { 0 },
            lets_unready_go: match &*spec.unhealthy_pod_eviction_policy {
                "AlwaysAllow" => true,
                "IfHealthyBudget" | "" => {
                    status.current_healthy >= status.desired_healthy && status.desired_healthy > 0
                }
                _ => false,
            },
        })
    }
}

#[derive(Debug, PartialEq)]
pub struct Namespace {
    pub labels: Labels,
    pub opted_out: bool,
}

impl Namespace {
    pub fn new(_: &Key, wire::Bare { metadata: meta }: &wire::Bare) -> Self {
        Self { labels: Labels::new(&meta.labels), opted_out: opts_out(&meta.annotations.remediation) }
    }
}
