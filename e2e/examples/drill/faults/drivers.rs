//! A driver's own Pods or permissions fail.

use anyhow::Result;
use e2e::Object;
use e2e::played::{Attacher, BrokenPlugin};
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::{Fault, Part, Stops, disks};
use crate::drivers::Sidecar;
use crate::plan::{Draft, Place};
use crate::stage::{Stage, crash};

const DRIVER: Fault = Fault { spreads: true, ..Fault::new(Part::Driver, Stops::OnNode) };

const SILENT_ATTACHER: Fault = Fault {
    causes: &["AttacherNotResponding"],
    settle: |stage| Box::pin(stage.until_attach("is asked for", |_| true)),
    ..DRIVER
};

const NO_PLUGIN: Fault = Fault { causes: &["DriverNotOnNode"], suits: |_| true, ..DRIVER };

pub const ALL: &[Fault] = &[
    Fault {
        name: "controller-on-dead-node",
        takes_a_node: true,
        shape: put_controller_on_doomed_node,
        strike: |stage| {
            Box::pin(async {
                stage.cluster.played.stop_node(&stage.hit.extra_node).await?;
                stage.until_stopped(Sidecar::Attacher).await
            })
        },
        ..SILENT_ATTACHER
    },
    Fault {
        name: "attacher-crashes",
        shape: |draft| draft.hit.mentions.push(draft.hit.volume.driver.controller.into()),
        strike: |stage| Box::pin(stage.crash_controller(&["csi-attacher"], Sidecar::Attacher)),
        ..SILENT_ATTACHER
    },
    Fault {
        name: "driver-takes-sidecars-down",
        shape: |draft| draft.hit.mentions.push(format!("-c {}", draft.hit.volume.driver.container)),
        strike: |stage| Box::pin(crash_whole_controller(stage)),
        ..SILENT_ATTACHER
    },
    Fault {
        name: "dead-attacher-behind-old-error",
        part: Part::Disk,
        shape: |draft| draft.hit.mentions.push(draft.hit.volume.driver.controller.into()),
        strike: |stage| Box::pin(stage.fail_attach(disks::THROTTLED)),
        settle: |stage| Box::pin(die_after_error(stage)),
        ..SILENT_ATTACHER
    },
    Fault {
        name: "forbidden-attacher",
        causes: &["DriverForbidden"],
        strike: |stage| Box::pin(forbid_status(stage)),
        settle: |stage| Box::pin(stage.until_attach("is taken", |it| !it.items("/metadata/finalizers").is_empty())),
        ..DRIVER
    },
    Fault {
        name: "driver-not-on-node",
        shape: |draft| draft.keep_plugin_off_away(),
        settle: |stage| match stage.volume().driver.attaches {
            true => Box::pin(stage.until_attach_fails()),
            false => Box::pin(stage.until_mount_fails()),
        },
        ..NO_PLUGIN
    },
    Fault {
        name: "node-plugin-crashes",
        strike: |stage| Box::pin(crash_node_plugin(stage)),
        settle: |stage| Box::pin(stage.until_mount_fails()),
        ..NO_PLUGIN
    },
];

/// It is the victim's own node, if that dies anyway.
fn put_controller_on_doomed_node(draft: Draft) {
    let node = match draft.victim.home_dies {
        true => draft.victim.home.clone(),
        false => draft.layout.add_machine(&draft.victim.zone, "spare"),
    };
    for installation in draft.layout.installation_mut(draft.hit.volume.driver) {
        installation.replicas = 1;
        installation.place = Place::Visiting(node.clone());
        installation.tolerates_everything = draft.rng.bool();
    }
    draft.hit.mentions.push(node.clone());
    draft.hit.extra_node = node;
}

/// The sidecars cannot run without the driver's socket.
async fn crash_whole_controller(stage: &Stage<'_>) -> Result<()> {
    let containers = &stage.layout.installation(stage.volume().driver)?.containers;
    stage.crash_controller(containers, Sidecar::Attacher).await
}

/// A live attacher would have rewritten the error's time long ago.
async fn die_after_error(stage: &Stage<'_>) -> Result<()> {
    stage.until_attach_fails().await?;
    crash_whole_controller(stage).await?;
    let long_ago = json!(format!("{:.0}", Timestamp::now() - SignedDuration::from_mins(42)));
    let attachment = stage.until_attachment(&stage.victim.away, "exists", |_| true).await?;
    let patch = json!({"status": {"attachError": {"time": long_ago}}});
    stage.cluster.api.patch("VolumeAttachment", "", &format!("{}/status", attachment.name()), patch).await?;
    stage.until_attach("has an old error", |it| it["status"]["attachError"]["time"] == long_ago).await
}

/// The attacher can still take an attachment, but cannot say what became of it.
async fn forbid_status(stage: &Stage<'_>) -> Result<()> {
    let driver = stage.volume().driver;
    stage.cluster.api.apply(stage.layout.installation(driver)?.role("volumeattachments/status")).await?;
    stage.cluster.played.set_attacher(driver.name, Attacher::Silent);
    Ok(())
}

async fn crash_node_plugin(stage: &Stage<'_>) -> Result<()> {
    let driver = stage.volume().driver;
    stage.cluster.played.break_plugin(&stage.victim.away, driver.name, BrokenPlugin::DeadSocket);
    let is_there = |pod: &Value| pod["spec"]["nodeName"] == stage.victim.away;
    crash(stage.cluster, driver.node_plugin, &[driver.container], is_there).await
}
