//! The watched objects that the played parts react to.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use futures::StreamExt;
use futures::stream::{BoxStream, SelectAll, select_all};
use kube::core::DynamicObject;
use kube::runtime::watcher::{self, Event, watcher};
use serde_json::Value;

use crate::api::{Api, resource};
use crate::json::Object;

const KINDS: [&str; 6] = ["Pod", "Node", "PersistentVolume", "PersistentVolumeClaim", "VolumeAttachment", "CSIDriver"];
const CINDER: &str = "cinder.csi.openstack.org";

type Change = (&'static str, Event<DynamicObject>);
pub(super) type Changes = SelectAll<BoxStream<'static, Change>>;
type Objects = BTreeMap<(String, String), Arc<Value>>;

pub(super) fn changes(api: &Api) -> Result<Changes> {
    let mut streams = Vec::new();
    for kind in KINDS {
        let api = kube::Api::<DynamicObject>::all_with(api.client().clone(), &resource(kind)?);
        let events = watcher(api, watcher::Config::default()).filter_map(move |event| async move {
            if event.is_err() {
                tokio::time::sleep(Duration::from_millis(500)).await;
            }
            Some((kind, event.ok()?))
        });
        streams.push(events.boxed());
    }
    Ok(select_all(streams))
}

/// Pods, Nodes, PVs, claims, VolumeAttachments and CSIDrivers, as last watched. Cheap to clone.
#[derive(Clone, Default)]
pub struct World {
    objects: BTreeMap<&'static str, Objects>,
    listing: BTreeMap<&'static str, Objects>,
}

/// A volume as a kubelet sees it.
pub(super) struct Volume {
    /// The PV's name, or an inline volume's handle.
    pub name: String,
    pub driver: String,
    /// Its entry in a Node's `volumesInUse` and `volumesAttached`, if it needs attaching.
    pub attachable: Option<String>,
}

impl World {
    pub(super) fn apply(&mut self, (kind, event): Change) {
        let entry = |object: DynamicObject| {
            let mut value = serde_json::to_value(object).unwrap_or_default();
            value["kind"] = kind.into();
            ((value.namespace().to_owned(), value.name().to_owned()), Arc::new(value))
        };
        match event {
            Event::Init => drop(self.listing.remove(kind)),
            Event::InitApply(object) => self.listing.entry(kind).or_default().extend([entry(object)]),
            Event::InitDone => drop(self.objects.insert(kind, self.listing.remove(kind).unwrap_or_default())),
            Event::Apply(object) => self.objects.entry(kind).or_default().extend([entry(object)]),
            Event::Delete(object) => drop(self.objects.entry(kind).or_default().remove(&entry(object).0)),
        }
    }

    pub(super) fn is_synced(&self) -> bool {
        self.objects.len() == KINDS.len()
    }

    pub fn all(&self, kind: &str) -> impl Iterator<Item = &Value> + use<'_> {
        self.objects.get(kind).into_iter().flat_map(BTreeMap::values).map(Arc::as_ref)
    }

    pub fn get(&self, kind: &str, namespace: &str, name: &str) -> Option<&Value> {
        self.objects.get(kind)?.get(&(namespace.into(), name.into())).map(Arc::as_ref)
    }

    /// A Pod's persistent and inline Cinder volumes; `None` while a claim is not bound.
    pub(super) fn volumes(&self, pod: &Value) -> Option<Vec<Volume>> {
        let mut volumes = Vec::new();
        for source in pod.items("/spec/volumes") {
            let claim = match source.get("ephemeral") {
                Some(_) => format!("{}-{}", pod.name(), source.text("/name")),
                None => source.text("/persistentVolumeClaim/claimName").into(),
            };
            let inline = source.text("/cinder/volumeID");
            if !inline.is_empty() {
                volumes.push(self.volume(inline, CINDER, inline));
            } else if !claim.is_empty() {
                let claim = self.get("PersistentVolumeClaim", pod.namespace(), &claim)?;
                let volume = self.get("PersistentVolume", "", claim.text("/spec/volumeName"))?;
                let (driver, handle) = (volume.text("/spec/csi/driver"), volume.text("/spec/csi/volumeHandle"));
                volumes.push(self.volume(volume.name(), driver, handle));
            }
        }
        Some(volumes)
    }

    fn volume(&self, name: &str, driver: &str, handle: &str) -> Volume {
        let skips = self.get("CSIDriver", "", driver).is_some_and(|driver| driver["spec"]["attachRequired"] == false);
        let attachable = (!driver.is_empty() && !skips).then(|| format!("kubernetes.io/csi/{driver}^{handle}"));
        Volume { name: name.into(), driver: driver.into(), attachable }
    }
}
