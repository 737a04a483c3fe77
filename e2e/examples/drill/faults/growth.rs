//! A claim in use asks for more room, and does not get it.

use std::time::Duration;

use anyhow::Result;
use e2e::Object;
use futures::FutureExt;

use super::{Blocks, Fault, Heals, Part, Stops};
use crate::drivers::{GROWN, Growth, Sidecar};
use crate::plan::{Draft, Kind, pick};
use crate::stage::{Stage, grow, until_event};

/// A real kubelet may take this long to grow a mounted filesystem, so no fault shows sooner. A Pod's age cannot be set.
const KUBELET_SYNC: Duration = Duration::from_secs(120);

const GROWTH: Fault = Fault {
    blocks: Blocks::Growth,
    stage: Some("Claim"),
    suits: |driver| driver.attaches && driver.has(Sidecar::Resizer),
    shape: |mut draft| need_resizer(&mut draft),
    ..Fault::new(Part::Life, Stops::OnNode)
};

const SILENT: Fault = Fault {
    settle: |stage| {
        Box::pin(until_event(stage.cluster, &stage.volume().namespace, "ExternalExpanding", &stage.volume().claim))
    },
    ..GROWTH
};

pub const ALL: &[Fault] = &[
    Fault {
        name: "no-resizer",
        causes: &["ResizerNotResponding", "DriverMisconfigured"],
        shape: |mut draft| {
            need_resizer(&mut draft);
            for installation in draft.layout.installation_mut(draft.hit.volume.driver) {
                installation.containers.retain(|name| *name != Sidecar::Resizer.container());
            }
        },
        strike: |stage| Box::pin(grow(stage.cluster, stage.volume())),
        ..SILENT
    },
    Fault {
        name: "resizer-crashes",
        causes: &["ResizerNotResponding"],
        shape: |mut draft| {
            need_resizer(&mut draft);
            draft.hit.mentions.push(draft.hit.volume.driver.controller.into());
        },
        strike: |stage| {
            Box::pin(async {
                stage.crash_controller(&[Sidecar::Resizer.container()], Sidecar::Resizer).await?;
                grow(stage.cluster, stage.volume()).await
            })
        },
        ..SILENT
    },
    Fault {
        name: "growth-too-large",
        causes: &["ResizeFailed", "InvalidVolumeConfig"],
        strike: |stage| {
            let error =
                "rpc error: code = OutOfRange desc = requested size exceeds the maximum of this disk type, 32 GiB";
            Box::pin(fail(stage, Growth::Infeasible(error), "ControllerResizeError"))
        },
        ..GROWTH
    },
    Fault {
        name: "growth-over-quota",
        causes: &["QuotaExceeded"],
        strike: |stage| {
            let error = "rpc error: code = Internal desc = failed to resize the disk: \
                         Quota 'SSD_TOTAL_GB' exceeded. Limit: 500.0 in region eu-west-1";
            Box::pin(fail(stage, Growth::Refused(error), "ControllerResizeError"))
        },
        ..GROWTH
    },
    Fault {
        name: "growth-fails-on-node",
        causes: &["ResizeFailed"],
        stage: Some("Mount"),
        shape: |mut draft| {
            need_resizer(&mut draft);
            draft.hit.mentions.push(draft.victim.away.clone());
        },
        strike: |stage| {
            let error = "rpc error: code = Internal desc = could not resize the volume: resize of device /dev/sdc \
                         failed: exit status 1. resize2fs output: resize2fs: Permission denied to resize filesystem";
            Box::pin(fail(stage, Growth::FailsOnNode(error), "NodeResizeError"))
        },
        ..GROWTH
    },
    Fault {
        name: "growth-needs-restart",
        causes: &["ResizeNeedsRestart"],
        stage: Some("Mount"),
        heals: Heals::BySteps,
        shape: |mut draft| {
            need_resizer(&mut draft);
            // To restart a Job's Pod is to throw its work away.
            let kinds = [Kind::RollingDeployment, Kind::RecreateDeployment, Kind::StatefulSet];
            draft.victim.app.kind = *pick(draft.rng, &kinds);
        },
        strike: |stage| Box::pin(fail(stage, Growth::Offline, "FileSystemResizePending")),
        settle: |_| Box::pin(tokio::time::sleep(KUBELET_SYNC).map(Ok)),
        ..GROWTH
    },
];

fn need_resizer(draft: &mut Draft) {
    draft.need(Sidecar::Resizer);
    draft.hit.mentions.push(GROWN.into());
}

async fn fail(stage: &Stage<'_>, how: Growth, condition: &str) -> Result<()> {
    stage.sidecars.resizer.fail(&stage.volume().claim, how);
    grow(stage.cluster, stage.volume()).await?;
    stage.until_claim(&format!("has {condition}"), |claim| claim.condition(condition).is_some()).await
}
