//! A live node keeps the volume.

use anyhow::Result;
use e2e::Object;
use e2e::played::Attacher;
use serde_json::{Value, json};

use super::{Fault, Heals, Part, Stops};
use crate::drivers::Sidecar;
use crate::plan::{App, Kind, pick};
use crate::stage::Stage;

const HOLDER: Fault = Fault::new(Part::Holder, Stops::OnNode);

const DEADLOCK: Fault = Fault {
    name: "deadlock",
    causes: &["RollingUpdateDeadlock"],
    rolls_out: true,
    heals: Heals::ByStepsOrPolicy,
    strike: |stage| Box::pin(stage.roll_out()),
    ..HOLDER
};

pub const ALL: &[Fault] = &[
    DEADLOCK,
    Fault {
        name: "deadlock-once-pod",
        stops: Stops::AtScheduler,
        suits: |_| true,
        shape: |draft| draft.hit.volume.access_mode = "ReadWriteOncePod",
        ..DEADLOCK
    },
    Fault {
        name: "deadlock-with-worker",
        causes: &["RollingUpdateDeadlock", "VolumeHeldByOtherPod"],
        heals: Heals::NotByKubectl,
        shape: |draft| {
            let worker = draft.sharer_at_home("worker");
            draft.layout.apps.push(App { kind: *pick(draft.rng, &Kind::ALL), ..worker });
        },
        ..DEADLOCK
    },
    Fault {
        name: "deadlock-onto-node-without-driver",
        causes: &["RollingUpdateDeadlock", "DriverNotOnNode"],
        spreads: true,
        heals: Heals::NotByKubectl,
        shape: |draft| draft.keep_plugin_off_away(),
        ..DEADLOCK
    },
    Fault {
        name: "second-replica",
        causes: &["VolumeHeldByOtherPod"],
        strike: |stage| {
            let App { namespace, name, .. } = &stage.victim.app;
            let scale = stage.cluster.api.patch("Deployment", namespace, name, json!({"spec": {"replicas": 2}}));
            Box::pin(stage.with_home_cordoned(async { scale.await.map(drop) }))
        },
        ..HOLDER
    },
    Fault {
        name: "stuck-detach",
        causes: &["DetachStuck"],
        shape: |draft| draft.victim.app.kind = *pick(draft.rng, &[Kind::RollingDeployment, Kind::StatefulSet]),
        strike: |stage| {
            let error = "rpc error: code = Internal desc = the disk could not be detached from its instance";
            stage.cluster.played.set_attacher(&stage.volume().name, Attacher::DetachError(error.into()));
            Box::pin(stage.with_home_cordoned(stage.delete_pods()))
        },
        settle: |stage| Box::pin(detach_has_failed(stage)),
        ..HOLDER
    },
    Fault {
        name: "stuck-unmount",
        causes: &["UnmountStuck"],
        shape: |draft| draft.hit.mentions.push(draft.victim.home.clone()),
        strike: |stage| {
            stage.cluster.played.set_unmount_stuck(&stage.volume().name, true);
            Box::pin(stage.with_home_cordoned(stage.delete_pods()))
        },
        settle: |stage| Box::pin(stage.until_pod("has stopped", |pod| pod["status"]["phase"] == "Failed")),
        ..HOLDER
    },
];

/// An attacher that a second fault has stopped reports no error.
async fn detach_has_failed(stage: &Stage<'_>) -> Result<()> {
    let is_answered = stage.sidecars.leader(stage.volume().driver, Sidecar::Attacher).is_some();
    let has_failed = |it: &Value| it.is_deleting() && (!is_answered || it["status"]["detachError"].is_object());
    stage.until_attachment(&stage.victim.home, "fails to detach", has_failed).await.map(drop)
}
