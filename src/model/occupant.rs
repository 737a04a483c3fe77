//! A Pod on its node, as a drain sees it. Only commands ask for these, so the controller keeps none.

use super::{Extra, Key, Labels, Meta, Name, Owner, Placement, Pod, PodVolume, Record, Source, pool::Pool};
use crate::{kind::Kind, wire};
use std::{collections::BTreeMap, sync::Arc};

/// What a Pod mounts from under these belongs to the node, and is no data of its own.
const SYSTEM_PATHS: [&str; 12] = [
    "/boot",
    "/dev",
    "/etc",
    "/lib",
    "/proc",
    "/run",
    "/sys",
    "/usr",
    "/var/lib/containerd",
    "/var/lib/kubelet",
    "/var/log",
    "/var/run",
];

#[derive(Debug)]
pub struct Occupant {
    /// With all of its labels, and those of its volumes that are storage. Its state is the index's to tell.
    pub pod: Pod,
    pub placement: Arc<Placement>,
    /// A DaemonSet's Pod or a mirror Pod, which a drain passes over.
    pub belongs_to_node: bool,
    /// Its emptyDir volumes that are on disk.
    pub scratch: Box<[Name]>,
    pub host_paths: Box<[Name]>,
}

impl Occupant {
    fn new(key: &Key, pod: &wire::Pod) -> Option<Self> {
        static PLACEMENTS: Pool<Arc<Placement>> = Pool::new();
        let wire::Pod { metadata, spec, status } = pod;
        (!spec.node_name.is_empty() && status.phase != "Succeeded" && status.phase != "Failed").then_some(())?;
        let storage = spec.volumes.iter().filter(|it| is_storage(it)).map(|it| PodVolume::new(pod, it));
        let named = Pod::only_named(Meta::new(key, metadata), spec.node_name.name(), storage.collect());
        let owner = Owner::of(metadata);
        Some(Self {
            belongs_to_node: !metadata.annotations.mirror.is_empty()
                || owner.as_ref().is_some_and(|it| it.kind == "DaemonSet" || it.kind == "Node"),
            pod: Pod { owner, labels: Labels::new(&metadata.labels), ..named },
            placement: PLACEMENTS.share(Placement::new(spec)),
            scratch: spec.volumes.iter().filter(|it| is_scratch(it)).map(|it| it.name.name()).collect(),
            host_paths: spec.volumes.iter().filter_map(own_host_path).map(Name::new).collect(),
        })
    }
}

fn is_storage(volume: &wire::Volume) -> bool {
    let wire::Volume { csi, nfs, iscsi, azure_file, .. } = volume;
    Source::can_be_held(volume) || csi.is_some() || nfs.is_some() || iscsi.is_some() || azure_file.is_some()
}

fn is_scratch(volume: &wire::Volume) -> bool {
    volume.empty_dir.as_ref().is_some_and(|it| it.medium.is_empty())
}

fn own_host_path<'v>(volume: &'v wire::Volume) -> Option<&'v str> {
    let path = &*volume.host_path.as_ref()?.path;
    let is_under = |top: &&str| path.strip_prefix(top).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
    (path != "/" && !SYSTEM_PATHS.iter().any(is_under)).then_some(path)
}

impl wire::Pod<'_> {
    pub(super) fn with_occupant(self, mut record: Record, extra: Extra) -> Record {
        if matches!(extra, Extra::Occupant | Extra::Redacted) {
            record.occupant = Occupant::new(&record.key, &self).map(Box::new);
        }
        if extra == Extra::Redacted && record.object.is_none() && record.occupant.is_some() {
            record.redacted = serde_json::to_value(self.into_occupant()).ok();
        }
        record
    }

    /// Only what makes an `Occupant` of a Pod that the index does not keep.
    fn into_occupant(self) -> Self {
        let wire::Meta { name, namespace, uid, labels, annotations, owner_references, .. } = self.metadata;
        let mut spec = wire::PodSpec { containers: Vec::new(), init_containers: Vec::new(), ..self.spec };
        spec.volumes.retain(|it| is_storage(it) || is_scratch(it) || own_host_path(it).is_some());
        let metadata = wire::Meta { name, namespace, uid, labels, annotations, owner_references, ..Default::default() };
        Self { metadata, spec, status: wire::PodStatus::default() }
    }
}

#[derive(Default)]
pub struct Occupants(BTreeMap<Key, Box<Occupant>>);

impl Occupants {
    /// As in the index, a later record of a Pod replaces an earlier one.
    pub fn take_from(&mut self, record: &mut Record) {
        match record.occupant.take() {
            Some(occupant) => _ = self.0.insert(record.key.clone(), occupant),
            None if record.kind == Kind::Pod => _ = self.0.remove(&record.key),
            None => {}
        }
    }

    /// In the order of their keys.
    pub fn iter(&self) -> impl Iterator<Item = &Occupant> {
        self.0.values().map(|occupant| &**occupant)
    }
}
