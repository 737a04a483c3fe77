//! The API server refuses a StatefulSet's claim.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::{Blocks, Fault, Part, Stops};
use crate::plan::{Draft, Kind, pick};
use crate::stage::{Stage, until_event};

/// The victim's own, since a quota binds all in it.
const NAMESPACE: &str = "docs";

const REFUSED: Fault = Fault {
    blocks: Blocks::StatefulSet,
    stage: Some("Claim"),
    suits: |_| true,
    strike: |stage| Box::pin(until_refused(stage)),
    settle: |stage| Box::pin(until_event(stage.cluster, NAMESPACE, "FailedCreate", &stage.volume().claim)),
    ..Fault::new(Part::Life, Stops::AtClaim)
};

pub const ALL: &[Fault] = &[
    Fault {
        name: "claim-over-quota",
        causes: &["ClaimNotCreated", "QuotaExceeded"],
        shape: |draft| {
            let of_class = format!("{}.storageclass.storage.k8s.io/requests.storage", draft.hit.volume.class);
            let limits = [("requests.storage", "5Gi"), ("persistentvolumeclaims", "0"), (&of_class, "5Gi")];
            let (resource, limit) = *pick(draft.rng, &limits);
            draft.hit.mentions.push("team-storage".into());
            restrict(draft, "ResourceQuota", json!({"hard": {resource: limit}}));
        },
        ..REFUSED
    },
    Fault {
        name: "claim-out-of-limit-range",
        causes: &["ClaimNotCreated"],
        shape: |draft| {
            let (bound, size) = *pick(draft.rng, &[("max", "5Gi"), ("min", "20Gi")]);
            draft.hit.mentions.push(size.into());
            restrict(
                draft,
                "LimitRange",
                json!({"limits": [{"type": "PersistentVolumeClaim", bound: {"storage": size}}]}),
            );
        },
        ..REFUSED
    },
];

fn restrict(Draft { layout, victim, hit, .. }: Draft, kind: &str, spec: Value) {
    layout.namespaces.push(NAMESPACE);
    layout
        .objects
        .push(json!({"kind": kind, "metadata": {"name": "team-storage", "namespace": NAMESPACE}, "spec": spec}));
    hit.starts_bound = false;
    hit.volume.namespace = NAMESPACE.into();
    hit.volume.claim = format!("state-{}-0", victim.app.name);
    hit.mentions.push(hit.volume.claim.clone());
    victim.app.namespace = NAMESPACE.into();
    victim.app.kind = Kind::StatefulSet;
    victim.app.claim_template = Some(hit.volume.claim_template());
}

/// Admission reads limits from a cache, and a quota counts only once it has a status.
async fn until_refused(stage: &Stage<'_>) -> Result<()> {
    let dry_run = e2e::api::path("PersistentVolumeClaim", NAMESPACE, "")? + "?dryRun=All";
    let check = async || {
        let answer = stage.cluster.api.call(http::Method::POST, &dry_run, &stage.volume().open_claim()).await;
        let error = answer.err().map(|error| error.to_string()).unwrap_or_default();
        ensure!(error.contains("exceeded quota") || error.contains("storage usage per"), "the error is {error:?}");
        Ok(())
    };
    stage.cluster.eventually("the claim to be refused", check).await
}
