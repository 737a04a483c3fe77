//! Where a volume lets its Pods go: anywhere, to wait for it there, or only to one node or zone.

use super::user::{Habit, User};
use crate::{
    facts::{ResolvedVolume, View},
    index::Lookup,
    kind::Kind,
    model::{Claim, CsiDriver, HOSTNAME, Name, PersistentVolume, Requirement, StorageClass},
};
use std::fmt;

/// Provisioners whose volumes live on one node, where the scheduler then sends every Pod that uses them.
const NODE_LOCAL: [&str; 10] = [
    "kubernetes.io/no-provisioner",
    "rancher.io/local-path",
    "openebs.io/local",
    "local.csi.openebs.io",
    "zfs.csi.openebs.io",
    "k8s.io/minikube-hostpath",
    "microk8s.io/hostpath",
    "topolvm.io",
    "topolvm.cybozu.com",
    "directpv-min-io",
];

/// Whether one Pod can keep another waiting for it.
pub fn is_contested(view: &View, volume: &ResolvedVolume) -> bool {
    volume.is_single_pod() || can_strand(view, volume)
}

/// Whether a Pod can be sent to a node that must then wait for the volume.
fn can_strand(view: &View, volume: &ResolvedVolume) -> bool {
    let Some(claim) = volume.claim.present() else { return volume.disk.is_some() };
    if !volume.is_exclusive() || is_node_local(view, volume) {
        return false;
    }
    match (volume.pv.present(), class_of(view, claim)) {
        (Some(_), _) => volume.may_need_attaching(view) && !NODE_LOCAL.contains(&&*volume.driver),
        (None, Some(class)) => {
            !view.named::<CsiDriver>(Kind::CSIDriver, &class.provisioner).is_present_and(|it| !it.attach_required)
        }
        (None, None) => true,
    }
}

fn class_of<'i>(view: &View<'i>, claim: &Claim) -> Option<&'i StorageClass> {
    match &claim.class {
        Some(name) => view.named(Kind::StorageClass, name).present(),
        None => {
            view.all::<StorageClass>(Kind::StorageClass).present().filter(|it| it.is_default).min_by_key(|it| &it.name)
        }
    }
}

/// Its PV, or among manifests the one that is reserved for it.
fn pv_of<'i>(view: &View<'i>, volume: &ResolvedVolume<'i>) -> Option<&'i PersistentVolume> {
    volume.pv.present().or_else(|| {
        volume.claim.present()?.request.as_ref().filter(|request| request.is_manifest)?;
        view.list(Lookup::VolumesKeptFor(volume.claim_key.clone())).first().present()
    })
}

/// The labels of which the PV allows one value.
fn fixed_labels(pv: &PersistentVolume) -> impl Iterator<Item = &Requirement> {
    let is_everywhere = |it: &Requirement| pv.affinity.0.iter().all(|term| term.0.contains(it));
    let first = pv.affinity.0.iter().take(1).flat_map(|term| term.0.iter());
    first.filter(move |it| it.operator == "In" && it.values.len() == 1 && is_everywhere(it))
}

fn is_node_local(view: &View, volume: &ResolvedVolume) -> bool {
    match pv_of(view, volume) {
        Some(pv) => fixed_labels(pv).any(Requirement::is_node_local),
        None => (volume.claim.present().and_then(|claim| class_of(view, claim)))
            .is_some_and(|class| NODE_LOCAL.contains(&&*class.provisioner)),
    }
}

/// What keeps a workload's second Pod from the only place where its volume can be used.
pub struct Barrier {
    /// `node`, `zone`, or another label of nodes.
    pub domain: String,
    pub rule: Rule,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    AntiAffinity,
    /// That of a Rollout's strategy.
    StrategyAntiAffinity,
    HostPort(i64),
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AntiAffinity => f.write_str("a required pod anti-affinity"),
            Self::StrategyAntiAffinity => f.write_str("the strategy's required anti-affinity"),
            Self::HostPort(port) => write!(f, "hostPort {port}"),
        }
    }
}

/// The rules that part two of its Pods, each with its topology key.
pub fn partings(user: &User, is_same_revision: bool) -> Vec<(Rule, Name)> {
    let terms = user.template.shuns.iter().filter(|term| user.is_selected_by(term, is_same_revision));
    let shuns_stable = !is_same_revision && matches!(user.habit, Habit::Argo(rollout) if rollout.shuns_stable);
    let by_node = shuns_stable.then_some(Rule::StrategyAntiAffinity).into_iter();
    let by_node = by_node.chain(user.template.host_port.map(Rule::HostPort)).map(|rule| (rule, Name::new(HOSTNAME)));
    terms.map(|term| (Rule::AntiAffinity, term.topology.clone())).chain(by_node).collect()
}

pub fn barrier(view: &View, volume: &ResolvedVolume, partings: &[(Rule, Name)]) -> Option<Barrier> {
    let (rule, _) = partings.first()?;
    // A node lies within one domain of any key.
    if is_node_local(view, volume) {
        return Some(Barrier { domain: "node".into(), rule: *rule });
    }
    let pv = pv_of(view, volume)?;
    let is_zone = |key: &Name| key.ends_with("/zone");
    partings.iter().find_map(|(rule, key)| {
        let lies_within =
            |it: &&Requirement| it.key == *key || is_zone(&it.key) && (is_zone(key) || key.ends_with("/region"));
        let fixed = fixed_labels(pv).find(lies_within)?;
        Some(Barrier { domain: if is_zone(&fixed.key) { "zone".into() } else { fixed.key.to_string() }, rule: *rule })
    })
}
