//! A claim cannot be bound or used.

use anyhow::{Result, ensure};
use e2e::{Object, merged};
use serde_json::{Value, json};

use super::{Fault, Heals, Part, Stops};
use crate::drivers::Sidecar;
use crate::plan::{Draft, as_default_class};
use crate::stage::Stage;

const CLAIM: Fault = Fault { suits: |_| true, ..Fault::new(Part::Claim, Stops::AtClaim) };
const UNBOUND: Fault = Fault { shape: |draft| draft.hit.starts_bound = false, ..CLAIM };

pub const ALL: &[Fault] = &[
    Fault { name: "missing-claim", causes: &["ClaimNotFound"], ..UNBOUND },
    Fault {
        name: "missing-claim-of-released-volume",
        causes: &["ClaimNotFound"],
        heals: Heals::BySteps,
        shape: |draft| draft.hit.volume.reclaim_policy = "Retain",
        strike: |stage| {
            Box::pin(async {
                stage.delete_claim().await?;
                stage.until_volume("is Released", |volume| volume["status"]["phase"] == "Released").await
            })
        },
        ..CLAIM
    },
    Fault {
        name: "terminating-claim",
        causes: &["ClaimTerminating"],
        causes_of_objects: &["DeletionBlocked"],
        shape: |draft| draft.layout.apps.push(draft.sharer_at_home("backup")),
        strike: |stage| {
            Box::pin(async {
                stage.delete_claim().await?;
                stage.until_claim("is Terminating", Object::is_deleting).await
            })
        },
        ..CLAIM
    },
    Fault { name: "lost-volume", causes: &["VolumeLost"], strike: |stage| Box::pin(lose_volume(stage)), ..CLAIM },
    Fault {
        name: "missing-class",
        causes: &["StorageClassNotFound"],
        strike: |stage| Box::pin(stage.create_claim(json!({"storageClassName": "premium"}))),
        ..UNBOUND
    },
    Fault {
        name: "volume-too-small",
        causes: &["NoMatchingVolume"],
        strike: |stage| Box::pin(ask_for_volume(stage, json!({"resources": {"requests": {"storage": "50Gi"}}}))),
        ..UNBOUND
    },
    Fault {
        name: "attributes-class-mismatch",
        causes: &["NoMatchingVolume"],
        shape: |draft| {
            draft.hit.starts_bound = false;
            draft.hit.mentions.push("gold".into());
            draft.layout.objects.push(json!({
                "kind": "VolumeAttributesClass", "metadata": {"name": "gold"},
                "driverName": draft.hit.volume.driver.name, "parameters": {"iops": "9000"},
            }));
        },
        strike: |stage| Box::pin(ask_for_volume(stage, json!({"volumeAttributesClassName": "gold"}))),
        ..UNBOUND
    },
    Fault {
        name: "newest-default-class-has-no-provisioner",
        causes: &["ProvisionerNotResponding"],
        shape: |draft| {
            draft.hit.starts_bound = false;
            draft.hit.mentions.extend(["longhorn".into(), "default".into()]);
        },
        strike: |stage| Box::pin(claim_from_newer_default(stage)),
        settle: |stage| Box::pin(stage.until_claim("waits for its provisioner", waits_for_provisioner)),
        ..UNBOUND
    },
    Fault {
        name: "provisioner-crashes",
        causes: &["ProvisionerNotResponding"],
        spreads: true,
        shape: provision,
        strike: |stage| {
            Box::pin(async {
                stage.crash_controller(&[Sidecar::Provisioner.container()], Sidecar::Provisioner).await?;
                stage.create_claim(json!({})).await
            })
        },
        settle: |stage| Box::pin(stage.until_claim("waits for its provisioner", waits_for_provisioner)),
        ..CLAIM
    },
    Fault {
        name: "provisioning-over-quota",
        causes: &["QuotaExceeded"],
        shape: provision,
        strike: |stage| {
            let error = "rpc error: code = ResourceExhausted desc = CreateVolume failed: \
                         Quota 'SSD_TOTAL_GB' exceeded. Limit: 500.0 in region eu-west-1";
            stage.sidecars.provisioner.refuse(&stage.volume().claim, error);
            Box::pin(stage.create_claim(json!({})))
        },
        settle: |stage| Box::pin(stage.until_claim("is refused", |it| stage.sidecars.provisioner.has_answered(it))),
        ..CLAIM
    },
];

/// Beside another fault, the scheduler might never select the node that a WaitForFirstConsumer claim needs.
fn provision(draft: Draft) {
    draft.hit.starts_bound = false;
    if !draft.is_alone || draft.rng.bool() {
        draft.hit.volume.class = draft.hit.volume.driver.immediate_class();
    }
}

fn waits_for_provisioner(claim: &Value) -> bool {
    claim["metadata"]["annotations"]["volume.kubernetes.io/storage-provisioner"].is_string()
}

/// Creates a free PV, and a claim that asks for it by name but differs from it in `spec`.
async fn ask_for_volume(stage: &Stage<'_>, spec: Value) -> Result<()> {
    // Smaller than any other claim, or one that another fault keeps pending would take it.
    let size = json!({"storage": "8Gi"});
    let free = merged(stage.volume().persistent_volume(), json!({"spec": {"claimRef": null, "capacity": size}}));
    stage.cluster.api.create(free).await?;
    stage.until_volume("is Available", |volume| volume["status"]["phase"] == "Available").await?;
    stage.create_claim(merged(json!({"volumeName": stage.volume().name, "resources": {"requests": size}}), spec)).await
}

async fn lose_volume(stage: &Stage<'_>) -> Result<()> {
    let (api, name) = (&stage.cluster.api, &stage.volume().name);
    api.delete("PersistentVolume", "", name).await?;
    api.patch("PersistentVolume", "", name, json!({"metadata": {"finalizers": null}})).await?;
    stage.until_claim("is Lost", |claim| claim["status"]["phase"] == "Lost").await
}

async fn claim_from_newer_default(stage: &Stage<'_>) -> Result<()> {
    let api = &stage.cluster.api;
    let class = json!({"kind": "StorageClass", "metadata": {"name": "longhorn"}, "provisioner": "driver.longhorn.io"});
    api.create(as_default_class(class)).await?;
    // The API server fills in the class from a cache, which may not have the new one yet.
    let claim = merged(stage.volume().open_claim(), json!({"spec": {"storageClassName": null}}));
    let dry_run = e2e::api::path("PersistentVolumeClaim", claim.namespace(), "")? + "?dryRun=All";
    stage
        .cluster
        .eventually("the new default class to count", async || {
            let class = &api.call(http::Method::POST, &dry_run, &claim).await?["spec"]["storageClassName"];
            ensure!(class == "longhorn", "a claim gets {class}");
            Ok(())
        })
        .await?;
    api.create(claim).await.map(drop)
}
