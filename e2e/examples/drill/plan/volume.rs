//! A claim and its PV.

use e2e::merged;
use serde_json::{Value, json};

use super::ZONE;
use crate::drivers::Driver;

#[derive(Clone)]
pub struct Volume {
    pub namespace: String,
    pub claim: String,
    /// The PV's.
    pub name: String,
    pub driver: &'static Driver,
    pub class: String,
    pub zone: String,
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
            zone: zone.into(),
            access_mode: driver.access_mode(),
            reclaim_policy: "Delete",
        }
    }

    /// A disk stays in its zone; a share can be reached from all.
    pub fn persistent_volume(&self) -> Value {
        let in_zone = json!({"key": ZONE, "operator": "In", "values": [self.zone]});
        let affinity = json!({"required": {"nodeSelectorTerms": [{"matchExpressions": [in_zone]}]}});
        json!({
            "kind": "PersistentVolume",
            "metadata": {"name": self.name, "annotations": {"pv.kubernetes.io/provisioned-by": self.driver.name}},
            "spec": {
                "capacity": {"storage": "10Gi"},
                "accessModes": [self.access_mode],
                "storageClassName": self.class,
                "persistentVolumeReclaimPolicy": self.reclaim_policy,
                "claimRef": {"namespace": self.namespace, "name": self.claim},
                "csi": {"driver": self.driver.name, "volumeHandle": format!("disk-{}", self.name)},
                "nodeAffinity": self.driver.attaches.then_some(affinity),
            },
        })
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
