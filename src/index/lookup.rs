//! The questions that can be put to the index. A change reports the ones whose answers it may alter.

use crate::{
    kind::Kind,
    model::{Disk, Key, Name, Object, Role},
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lookup {
    Object(Kind, Key),
    /// For Nodes, only their traits.
    All(Kind),
    /// Autoscalers and disruption budgets.
    InNamespace(Kind, Name),
    EventsAbout(Kind, Key),
    PodsOfClaim(Key),
    PodsOfInlineDisk(Disk),
    VolumesOfDisk(Disk),
    UnboundVolumes,
    AttachmentsOfVolume(Name),
    AttachmentsOfInlineDisk(Disk),
    AttachmentsOnNode(Name),
    ReplicaSetsOf(Key),
    /// Pods that run an attacher or a provisioner.
    DriverControllers,
    /// Pods that register a driver with this node's kubelet.
    PluginsOnNode(Name),
    CsiNodesOfDriver(Name),
    LeasesNamed(Name),
}

impl Lookup {
    /// The kind of object that answers it.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Object(kind, _) | Self::All(kind) | Self::InNamespace(kind, _) => *kind,
            Self::EventsAbout(..) => Kind::Event,
            Self::PodsOfClaim(_) | Self::PodsOfInlineDisk(_) | Self::DriverControllers | Self::PluginsOnNode(_) => {
                Kind::Pod
            }
            Self::VolumesOfDisk(_) | Self::UnboundVolumes => Kind::PersistentVolume,
            Self::AttachmentsOfVolume(_) | Self::AttachmentsOfInlineDisk(_) | Self::AttachmentsOnNode(_) => {
                Kind::VolumeAttachment
            }
            Self::ReplicaSetsOf(_) => Kind::ReplicaSet,
            Self::CsiNodesOfDriver(_) => Kind::CSINode,
            Self::LeasesNamed(_) => Kind::Lease,
        }
    }

    /// Whether its answers grow with the cluster.
    pub fn is_wide(&self) -> bool {
        matches!(self, Self::CsiNodesOfDriver(_) | Self::UnboundVolumes)
    }

    /// The reverse look-ups that lead to an object.
    pub fn leading_to(kind: Kind, key: &Key, object: &Object) -> Vec<Self> {
        let mut lookups = Vec::new();
        match object {
            Object::Pod(pod) => {
                for source in pod.volumes.iter().map(|volume| &volume.source) {
                    lookups.extend(source.claim().map(|claim| Self::PodsOfClaim(key.beside(claim))));
                    lookups.extend(source.disk().cloned().map(Self::PodsOfInlineDisk));
                }
                let runs = |role| pod.driver.as_ref().is_some_and(|driver| driver.container(role).is_some());
                lookups.extend(runs(Role::Registrar).then(|| Self::PluginsOnNode(pod.node.clone())));
                lookups.extend((runs(Role::Attacher) || runs(Role::Provisioner)).then_some(Self::DriverControllers));
            }
            Object::PersistentVolume(volume) => {
                lookups.extend(volume.source.disk().cloned().map(Self::VolumesOfDisk));
                lookups.extend(volume.offer.is_some().then_some(Self::UnboundVolumes));
            }
            Object::Attachment(attachment) => {
                lookups.push(Self::AttachmentsOnNode(attachment.node.clone()));
                lookups.push(match attachment.inline_disk() {
                    Some(disk) => Self::AttachmentsOfInlineDisk(disk),
                    None => Self::AttachmentsOfVolume(attachment.volume.clone()),
                });
            }
            Object::ReplicaSet(set) => {
                lookups.extend(set.owner.as_ref().map(|owner| Self::ReplicaSetsOf(key.beside(&owner.name))));
            }
            Object::CsiNode(node) => {
                lookups.extend(node.drivers.iter().map(|(driver, _)| Self::CsiNodesOfDriver(driver.clone())));
            }
            Object::Event(event) => lookups.push(Self::EventsAbout(event.kind, event.about.clone())),
            Object::Lease(_) => lookups.push(Self::LeasesNamed(key.name.clone())),
            Object::Autoscaler(_) | Object::Budget(_) => lookups.push(Self::InNamespace(kind, key.namespace.clone())),
            _ => {}
        }
        lookups
    }
}
