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
    /// Stands for too many look-ups of one kind to note them all. Any change touches it.
    Any(Kind),
    /// Autoscalers and disruption budgets.
    InNamespace(Kind, Name),
    EventsAbout(Kind, Key),
    PodsOfClaim(Key),
    /// Those on one node.
    PodsOfClaimOn(Key, Name),
    PodsOfInlineDisk(Disk),
    VolumesOfDisk(Disk),
    UnboundVolumes,
    /// The unbound ones whose claimRef names this claim.
    VolumesKeptFor(Key),
    AttachmentsOfVolume(Name),
    /// Those on one node.
    AttachmentsOfVolumeOn(Name, Name),
    AttachmentsOfInlineDisk(Disk),
    AttachmentsOnNode(Name),
    PendingAttachments,
    ReplicaSetsOf(Key),
    WorkloadsOfClaim(Kind, Key),
    /// Unfinished Pods that run a sidecar of a driver's controller.
    DriverControllers,
    /// Pods that register a driver with this node's kubelet.
    PluginsOnNode(Name),
    /// Those, on any node, that have a container down.
    FailingPlugins,
    CsiNodesOfDriver(Name),
    LeasesNamed(Name),
    SnapshotClassesOfDriver(Name),
}

impl Lookup {
    /// The kind of object that answers it.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Object(kind, _)
            | Self::All(kind)
            | Self::Any(kind)
            | Self::InNamespace(kind, _)
            | Self::WorkloadsOfClaim(kind, _) => *kind,
            Self::EventsAbout(..) => Kind::Event,
            Self::PodsOfClaim(_)
            | Self::PodsOfClaimOn(..)
            | Self::PodsOfInlineDisk(_)
            | Self::DriverControllers
            | Self::PluginsOnNode(_)
            | Self::FailingPlugins => Kind::Pod,
            Self::VolumesOfDisk(_) | Self::UnboundVolumes | Self::VolumesKeptFor(_) => Kind::PersistentVolume,
            Self::AttachmentsOfVolume(_)
            | Self::AttachmentsOfVolumeOn(..)
            | Self::AttachmentsOfInlineDisk(_)
            | Self::AttachmentsOnNode(_)
            | Self::PendingAttachments => Kind::VolumeAttachment,
            Self::ReplicaSetsOf(_) => Kind::ReplicaSet,
            Self::CsiNodesOfDriver(_) => Kind::CSINode,
            Self::LeasesNamed(_) => Kind::Lease,
            Self::SnapshotClassesOfDriver(_) => Kind::VolumeSnapshotClass,
        }
    }

    pub fn object(&self) -> Option<(Kind, &Key)> {
        if let Self::Object(kind, key) = self { Some((*kind, key)) } else { None }
    }

    /// Where its answers are. Empty for anywhere.
    pub fn namespace(&self) -> Name {
        match self {
            Self::InNamespace(_, namespace) => namespace.clone(),
            Self::Object(_, key)
            | Self::EventsAbout(_, key)
            | Self::PodsOfClaim(key)
            | Self::PodsOfClaimOn(key, _)
            | Self::ReplicaSetsOf(key)
            | Self::WorkloadsOfClaim(_, key) => key.namespace.clone(),
            _ => Name::default(),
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
                    if let Some(claim) = source.claim().map(|claim| key.beside(claim)) {
                        lookups
                            .extend([Self::PodsOfClaim(claim.clone()), Self::PodsOfClaimOn(claim, pod.node.clone())]);
                    }
                    lookups.extend(source.disk().cloned().map(Self::PodsOfInlineDisk));
                }
                let runs = |role| pod.driver.as_ref().is_some_and(|driver| driver.container(role).is_some());
                lookups.extend(runs(Role::Registrar).then(|| Self::PluginsOnNode(pod.node.clone())));
                let mut containers = pod.driver.iter().flat_map(|driver| &driver.containers);
                let is_down = !pod.has_running_container || containers.any(|it| !it.failure.is_empty());
                lookups.extend((runs(Role::Registrar) && is_down).then_some(Self::FailingPlugins));
                let sidecars = [Role::Attacher, Role::Provisioner, Role::Resizer, Role::Snapshotter];
                let is_controller = sidecars.into_iter().any(runs) || runs(Role::SnapshotController);
                lookups.extend((is_controller && !pod.finished).then_some(Self::DriverControllers));
            }
            Object::PersistentVolume(volume) => {
                lookups.extend(volume.source.disk().cloned().map(Self::VolumesOfDisk));
                lookups.extend(volume.offer.is_some().then_some(Self::UnboundVolumes));
                let is_kept = volume.offer.is_some() && !volume.claim.name.is_empty();
                lookups.extend(is_kept.then(|| Self::VolumesKeptFor(volume.claim.clone())));
            }
            Object::Attachment(attachment) => {
                lookups.push(Self::AttachmentsOnNode(attachment.node.clone()));
                lookups.extend(attachment.is_pending().then_some(Self::PendingAttachments));
                match attachment.inline_disk() {
                    Some(disk) => lookups.push(Self::AttachmentsOfInlineDisk(disk)),
                    None => lookups.extend([
                        Self::AttachmentsOfVolume(attachment.volume.clone()),
                        Self::AttachmentsOfVolumeOn(attachment.volume.clone(), attachment.node.clone()),
                    ]),
                }
            }
            Object::Workload(workload) => {
                lookups.extend(workload.claims.iter().map(|claim| Self::WorkloadsOfClaim(kind, key.beside(claim))));
            }
            Object::ReplicaSet(set) => {
                lookups.extend(set.owner.as_ref().map(|owner| Self::ReplicaSetsOf(key.beside(&owner.name))));
            }
            Object::CsiNode(node) => {
                lookups.extend(node.drivers.iter().map(|(driver, _)| Self::CsiNodesOfDriver(driver.clone())));
            }
            Object::Event(event) => lookups.push(Self::EventsAbout(event.kind, event.about.clone())),
            Object::Lease(_) => lookups.push(Self::LeasesNamed(key.name.clone())),
            Object::SnapshotClass(class) => lookups.push(Self::SnapshotClassesOfDriver(class.driver.clone())),
            Object::Autoscaler(_) | Object::Budget(_) => lookups.push(Self::InNamespace(kind, key.namespace.clone())),
            _ => {}
        }
        lookups
    }
}
