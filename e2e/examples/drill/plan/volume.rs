//! A claim and its PV.

use e2e::merged;
use serde_json::{Value, json};

use super::{HOSTNAME, ZONE};
use crate::drivers::Driver;

#[derive(Clone)]
pub struct Volume {
    pub namespace: String,
    pub claim: String,
    /// The PV's.
    pub name: String,
    pub driver: &'static Driver,
    pub class: String,
    /// A regional disk has two.
    pub zones: Vec<String>,
    /// The node whose own disk it is. Such a volume has no use for its driver.
    pub local_to: Option<String>,
    pub access_mode: &'static str,
    pub reclaim_policy: &'static str,
}

impl Volume {
    pub fn new(namespace: &str, claim: &str, driver: &'static Driver, zone: &str) -> Self {
        Self {
            namespace: namespace.into(),
            claim: claim.into(),
            name: format!("pv-{namespace}-{claim}"),
            driver,
            class: driver.class.into(),
            zones: vec![zone.into()],
            local_to: None,
            access_mode: driver.access_mode(),
            reclaim_policy: "Delete",
        }
    }

    /// A disk stays in its zone; a share can be reached from all.
    pub fn persistent_volume(&self) -> Value {
        let affinity = |key: &str, values: &[String]| {
            let term = json!({"matchExpressions": [{"key": key, "operator": "In", "values": values}]});
            json!({"required": {"nodeSelectorTerms": [term]}})
        };
        let volume = json!({
            "kind": "PersistentVolume",
            "metadata": {"name": self.name, "annotations": {"pv.kubernetes.io/provisioned-by": self.driver.name}},
            "spec": {
                "capacity": {"storage": "10Gi"},
                "accessModes": [self.access_mode],
                "storageClassName": self.class,
                "persistentVolumeReclaimPolicy": self.reclaim_policy,
                "claimRef": {"namespace": self.namespace, "name": self.claim},
                "csi": {"driver": self.driver.name, "volumeHandle": format!("disk-{}", self.name)},
                "nodeAffinity": self.driver.attaches.then(|| affinity(ZONE, &self.zones)),
            },
        });
        let Some(node) = &self.local_to else { return volume };
        let spec = json!({
            "csi": null, "local": {"path": format!("/mnt/disks/{}", self.name)},
            "nodeAffinity": affinity(HOSTNAME, std::slice::from_ref(node)),
        });
        merged(volume, json!({"metadata": {"annotations": null}, "spec": spec}))
    }

    /// The volume from whose snapshot this one is restored.
    pub fn source(&self) -> Self {
        Self::new(&self.namespace, &format!("{}-source", self.claim), self.driver, &self.zones[0])
    }

    /// For a StatefulSet, under the name that [`App`](super::App) mounts.
    pub fn claim_template(&self) -> Value {
        json!({"metadata": {"name": "state"}, "spec": self.open_claim()["spec"]})
    }

    /// The claim, which leaves it to its class to find or make a PV.
    pub fn open_claim(&self) -> Value {
        json!({
            "kind": "PersistentVolumeClaim",
            "metadata": {"name": self.claim, "namespace": self.namespace},
            "spec": {
                "accessModes": [self.access_mode],
                "storageClassName": self.class,
                "resources": {"requests": {"storage": "10Gi"}},
            },
        })
    }

    /// The claim, which asks for the PV by name.
    pub fn bound_claim(&self) -> Value {
        merged(self.open_claim(), json!({"spec": {"volumeName": self.name}}))
    }
}
