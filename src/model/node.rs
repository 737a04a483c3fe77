//! Nodes, without their heartbeats.

use super::{Disk, Key, Labels, Name};
use crate::{time::Time, wire};
use std::fmt;

pub const ZONE_LABELS: [&str; 2] = ["topology.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/zone"];

/// Providers' labels for the machine image, which tell more than the name of its operating system.
const IMAGE_LABELS: [&str; 2] = ["kubernetes.azure.com/node-image-version", "eks.amazonaws.com/nodegroup-image"];

pub const OUT_OF_SERVICE: &str = "node.kubernetes.io/out-of-service";

/// The cluster autoscaler's, Karpenter's now and before 1.0, and a person's.
const REMOVAL_TAINTS: [&str; 4] =
    ["ToBeDeletedByClusterAutoscaler", "karpenter.sh/disrupted", "karpenter.sh/disruption", OUT_OF_SERVICE];

#[derive(Debug, PartialEq)]
pub struct Node {
    pub traits: NodeTraits,
    /// When its Ready condition last changed, by its kubelet's clock.
    pub ready_changed: Option<Time>,
    pub in_use: Box<[Disk]>,
    pub attached: Box<[Disk]>,
}

/// What decides whether a Pod can go to a node. It changes far less often than the node's volumes.
#[derive(Debug, PartialEq)]
pub struct NodeTraits {
    pub name: Name,
    pub labels: Labels,
    /// Its Ready condition is there and is not True.
    pub unready: bool,
    pub cordoned: bool,
    /// It is being deleted, or an autoscaler or a person has marked it for that.
    pub is_leaving: bool,
    pub taints: Box<[Taint]>,
    pub allocatable: Labels,
    pub image: Name,
    pub provider_id: Name,
}

impl Node {
    pub fn new(key: &Key, node: &wire::Node) -> Self {
        let wire::Node { metadata, spec, status } = node;
        let image = IMAGE_LABELS.iter().find_map(|label| metadata.labels.get(label));
        let ready = wire::condition(&status.conditions, "Ready");
        let traits = NodeTraits {
            name: key.name.clone(),
            labels: Labels::new(&metadata.labels),
            unready: ready.is_some_and(|ready| ready.status != "True"),
            cordoned: spec.unschedulable,
            is_leaving: !metadata.deletion_timestamp.is_empty()
                || spec.taints.iter().any(|taint| REMOVAL_TAINTS.contains(&&*taint.key)),
            taints: spec.taints.iter().map(Taint::new).collect(),
            allocatable: Labels::new(&status.allocatable),
            image: Name::new(image.unwrap_or(&status.node_info.os_image)),
            provider_id: spec.provider_id.name(),
        };
        Self {
            traits,
            ready_changed: ready.and_then(|ready| ready.last_transition_time.time()),
            in_use: status.volumes_in_use.iter().filter_map(|name| Disk::from_unique_name(name)).collect(),
            attached: status
                .volumes_attached
                .iter()
                .filter_map(|volume| Disk::from_unique_name(&volume.name))
                .collect(),
        }
    }
}

impl NodeTraits {
    pub fn zone(&self) -> Option<&Name> {
        ZONE_LABELS.iter().find_map(|label| self.labels.get(label))
    }
}

/// A taint, or a toleration.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Taint {
    pub key: Name,
    pub value: Name,
    pub effect: Name,
    any_value: bool,
}

impl Taint {
    pub fn new(taint: &wire::Taint) -> Self {
        let any_value = taint.operator == "Exists";
        Self { key: taint.key.name(), value: taint.value.name(), effect: taint.effect.name(), any_value }
    }

    /// What a cordon amounts to.
    pub fn cordon() -> Self {
        let (key, effect) = (Name::new("node.kubernetes.io/unschedulable"), Name::new("NoSchedule"));
        Self { key, value: Name::default(), effect, any_value: false }
    }

    pub fn repels(&self, tolerations: &[Self]) -> bool {
        let tolerated = tolerations.iter().any(|toleration| {
            (toleration.effect.is_empty() || toleration.effect == self.effect)
                && (toleration.key.is_empty() || toleration.key == self.key)
                && (toleration.any_value || toleration.value == self.value)
        });
        self.effect != "PreferNoSchedule" && !tolerated
    }
}

impl fmt::Display for Taint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}:{}", self.key, if self.value.is_empty() { "" } else { "=" }, self.value, self.effect)
    }
}
