//! An external-provisioner: it makes PVs for claims, and deletes those that are released and not to be retained.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use e2e::api::Api;
use e2e::played::World;
use e2e::{Object, manifests, merged};
use serde_json::{Value, json};

use super::Driver;
use crate::plan::{Volume, ZONE};

pub struct Provisioner<'a> {
    api: &'a Api,
    default_zone: &'a str,
    /// By the claim's name.
    errors: RefCell<BTreeMap<String, String>>,
    /// The UIDs of claims.
    answered: RefCell<BTreeSet<String>>,
}

impl<'a> Provisioner<'a> {
    pub(super) fn new(api: &'a Api, default_zone: &'a str) -> Self {
        Self { api, default_zone, errors: RefCell::default(), answered: RefCell::default() }
    }

    /// Makes the driver refuse a claim that is yet to be created.
    pub fn refuse(&self, claim: &str, error: &str) {
        self.errors.borrow_mut().insert(claim.into(), error.into());
    }

    pub fn has_answered(&self, claim: &Value) -> bool {
        self.answered.borrow().contains(claim.text("/metadata/uid"))
    }

    pub(super) async fn round(&self, world: &World, driver: &'static Driver, host: &str) -> Result<()> {
        for claim in world.all("PersistentVolumeClaim") {
            let provisioner = &claim["metadata"]["annotations"]["volume.kubernetes.io/storage-provisioner"];
            if provisioner == driver.name && claim["spec"]["volumeName"].is_null() && !self.has_answered(claim) {
                self.answer(world, driver, host, claim).await?;
                self.answered.borrow_mut().insert(claim.text("/metadata/uid").into());
            }
        }
        for volume in world.all("PersistentVolume").filter(|it| it["spec"]["csi"]["driver"] == driver.name) {
            let is_unwanted = volume["spec"]["persistentVolumeReclaimPolicy"] == "Delete";
            if is_unwanted && volume["status"]["phase"] == "Released" && !volume.is_deleting() {
                self.api.delete("PersistentVolume", "", volume.name()).await?;
            }
        }
        Ok(())
    }

    async fn answer(&self, world: &World, driver: &'static Driver, host: &str, claim: &Value) -> Result<()> {
        let (namespace, name, uid) = (claim.namespace(), claim.name(), claim.text("/metadata/uid"));
        let source = format!("{}_{host}_6f1c2d9e-3b7a-4c55-9d10-8e2f4a6b7c01", driver.name);
        let begun = format!("External provisioner is provisioning volume for claim \"{namespace}/{name}\"");
        let begun = manifests::warning(claim, &source, "Provisioning", &begun);
        self.api.create(merged(begun, json!({"type": "Normal"}))).await?;

        let error = self.errors.borrow().get(name).cloned();
        if let Some(error) = error {
            return self.api.create(manifests::warning(claim, &source, "ProvisioningFailed", &error)).await.map(drop);
        }
        let node = claim["metadata"]["annotations"]["volume.kubernetes.io/selected-node"].text("");
        let zone = world.get("Node", "", node).map_or(self.default_zone, |it| it["metadata"]["labels"][ZONE].text(""));
        let volume = Volume {
            name: format!("pvc-{uid}"),
            class: claim.text("/spec/storageClassName").into(),
            ..Volume::new(namespace, name, driver, zone)
        };
        let for_claim = json!({"spec": {"claimRef": {"uid": uid}}});
        self.api.apply(merged(volume.persistent_volume(), for_claim)).await.map(drop)
    }
}
