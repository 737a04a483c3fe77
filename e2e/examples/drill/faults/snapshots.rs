//! A snapshot does not become ready.

use anyhow::{Result, ensure};
use e2e::merged;
use serde_json::json;

use super::{Blocks, Fault, Part, Stops};
use crate::drivers::{Cut, SNAPSHOT_CONTROLLER, Sidecar, snapshot_name};
use crate::plan::Draft;
use crate::stage::{Stage, crash, until};

const SNAPSHOT: Fault = Fault {
    blocks: Blocks::Snapshot,
    stage: Some("Claim"),
    suits: |driver| driver.has(Sidecar::Snapshotter),
    shape: |mut draft| prepare(&mut draft, &[]),
    ..Fault::new(Part::Life, Stops::AtClaim)
};
const SILENT: Fault = Fault { causes: &["SnapshotterNotResponding"], spreads: true, ..SNAPSHOT };

const FAILURE: &str = "rpc error: code = Internal desc = the snapshot ended in the state ERROR";

pub const ALL: &[Fault] = &[
    Fault {
        name: "snapshot-class-missing",
        causes: &["SnapshotClassNotFound"],
        shape: |mut draft| prepare(&mut draft, &["hourly"]),
        strike: |stage| {
            let message = "Failed to get snapshot class with error \
                           volumesnapshotclass.snapshot.storage.k8s.io \"hourly\" not found";
            let cut = Cut::NoClass("GetSnapshotClassFailed", message);
            Box::pin(stage.sidecars.snapshotter.take(stage.volume(), Some("hourly"), cut))
        },
        ..SNAPSHOT
    },
    Fault {
        name: "snapshot-two-default-classes",
        causes: &["SnapshotClassNotFound"],
        shape: add_default_classes,
        strike: |stage| {
            let message = "Failed to set default snapshot class with error 2 default snapshot classes were found";
            let cut = Cut::NoClass("SetDefaultSnapshotClassFailed", message);
            Box::pin(stage.sidecars.snapshotter.take(stage.volume(), None, cut))
        },
        ..SNAPSHOT
    },
    Fault {
        name: "no-snapshot-controller",
        shape: |mut draft| {
            prepare(&mut draft, &[SNAPSHOT_CONTROLLER]);
            draft.layout.has_snapshot_controller = false;
        },
        strike: |stage| Box::pin(take(stage, Cut::Unseen)),
        ..SILENT
    },
    Fault {
        name: "snapshot-controller-crashes",
        shape: |mut draft| prepare(&mut draft, &[SNAPSHOT_CONTROLLER]),
        strike: |stage| Box::pin(take_after_controller_crashed(stage)),
        ..SILENT
    },
    Fault {
        name: "snapshotter-crashes",
        shape: |mut draft| {
            let mentions = [Sidecar::Snapshotter.container(), draft.hit.volume.driver.controller];
            prepare(&mut draft, &mentions);
        },
        strike: |stage| {
            Box::pin(async {
                stage.crash_controller(&[Sidecar::Snapshotter.container()], Sidecar::Snapshotter).await?;
                take(stage, Cut::Unanswered).await
            })
        },
        ..SILENT
    },
    Fault {
        name: "snapshot-over-quota",
        causes: &["QuotaExceeded"],
        strike: |stage| {
            let error = "rpc error: code = ResourceExhausted desc = Quota 'SNAPSHOTS' exceeded. Limit: 1000.0 globally";
            Box::pin(take(stage, Cut::Refused(error)))
        },
        ..SNAPSHOT
    },
    Fault {
        name: "snapshot-fails",
        causes: &["SnapshotFailed"],
        shape: |mut draft| prepare(&mut draft, &["state ERROR"]),
        strike: |stage| Box::pin(take(stage, Cut::Refused(FAILURE))),
        ..SNAPSHOT
    },
    Fault {
        name: "restore-of-failed-snapshot",
        causes: &["DataSourceNotReady", "SnapshotFailed"],
        blocks: Blocks::Restore,
        shape: |mut draft| {
            let source = draft.hit.volume.source();
            prepare(&mut draft, &[&snapshot_name(&source), "state ERROR"]);
            draft.layout.volumes.push(source);
            draft.hit.starts_bound = false;
            if draft.rng.bool() {
                draft.hit.volume.class = draft.hit.volume.driver.immediate_class();
            }
        },
        strike: |stage| Box::pin(restore(stage)),
        settle: |stage| Box::pin(stage.until_claim("is refused", |it| stage.sidecars.provisioner.has_answered(it))),
        ..SNAPSHOT
    },
];

fn prepare(draft: &mut Draft, mentions: &[&str]) {
    draft.need(Sidecar::Snapshotter);
    draft.layout.install_snapshots(draft.rng);
    draft.hit.mentions.extend(mentions.iter().map(|&it| it.into()));
}

fn add_default_classes(mut draft: Draft) {
    let names = ["daily", "backup-tool"];
    prepare(&mut draft, &names);
    let default = json!({"metadata": {"annotations": {"snapshot.storage.kubernetes.io/is-default-class": "true"}}});
    let classes: Vec<_> = (draft.layout.installation_mut(draft.hit.volume.driver))
        .flat_map(|installation| names.map(|name| merged(installation.snapshot_class(name), default.clone())))
        .collect();
    draft.layout.objects.extend(classes);
}

async fn take(stage: &Stage<'_>, cut: Cut) -> Result<()> {
    stage.sidecars.snapshotter.take(stage.volume(), Some(stage.volume().driver.class), cut).await
}

async fn take_after_controller_crashed(stage: &Stage<'_>) -> Result<()> {
    crash(stage.cluster, SNAPSHOT_CONTROLLER, &[SNAPSHOT_CONTROLLER], |_| true).await?;
    until(stage.cluster, "the snapshot-controller to stop", |_| {
        ensure!(!stage.sidecars.snapshotter.has_controller(), "it still leads");
        Ok(())
    })
    .await?;
    take(stage, Cut::Unseen).await
}

async fn restore(stage: &Stage<'_>) -> Result<()> {
    let (volume, source) = (stage.volume(), stage.volume().source());
    let name = snapshot_name(&source);
    stage.sidecars.snapshotter.take(&source, Some(volume.driver.class), Cut::Refused(FAILURE)).await?;
    let error = format!(
        "failed to provision volume with StorageClass \"{}\": \
         error getting handle for DataSource Type VolumeSnapshot by Name {name}: snapshot {name} is not Ready",
        volume.class
    );
    stage.sidecars.provisioner.refuse(&volume.claim, &error);
    let source = json!({"apiGroup": "snapshot.storage.k8s.io", "kind": "VolumeSnapshot", "name": name});
    stage.create_claim(json!({"dataSource": source})).await
}
