//! An external-attacher for every driver, writing what the real one writes in the same order.

use anyhow::Result;
use futures::future::join_all;
use serde_json::{Value, json};

use super::script::{Attacher, BrokenPlugin, Script};
use super::world::World;
use crate::api::Api;
use crate::json::{Object, now};

/// The finalizer that a driver's attacher puts on attachments and PVs.
pub fn finalizer(driver: &str) -> String {
    format!("external-attacher/{}", driver.replace(|c: char| !c.is_ascii_alphanumeric(), "-"))
}

pub(super) async fn round(api: &Api, world: &World, script: &Script) {
    let behaviour = |volume: &str, driver: &str| {
        if script.paused_attachers.contains(driver) {
            return &Attacher::Absent;
        }
        script.attachers.get(volume).or(script.attachers.get(driver)).unwrap_or(&Attacher::Working)
    };
    let mut attachments = Vec::new();
    for attachment in world.all("VolumeAttachment") {
        attachments.push(serve(
            api,
            world,
            script,
            attachment,
            behaviour(volume_of(attachment), attachment.text("/spec/attacher")),
        ));
    }
    join_all(attachments).await;

    for volume in world.all("PersistentVolume") {
        let driver = volume.text("/spec/csi/driver");
        if volume.is_deleting()
            && *behaviour(volume.name(), driver) != Attacher::Absent
            && world.all("VolumeAttachment").all(|attachment| volume_of(attachment) != volume.name())
        {
            let _ = release(api, volume, &finalizer(driver)).await;
        }
    }
}

fn volume_of(attachment: &Value) -> &str {
    match attachment.text("/spec/source/persistentVolumeName") {
        "" => attachment.text("/spec/source/inlineVolumeSpec/csi/volumeHandle"),
        name => name,
    }
}

async fn serve(api: &Api, world: &World, script: &Script, attachment: &Value, behaviour: &Attacher) -> Result<()> {
    let (driver, node) = (attachment.text("/spec/attacher"), attachment.text("/spec/nodeName"));
    let finalizer = finalizer(driver);
    let taken = has(attachment, &finalizer);
    match (behaviour, attachment.is_deleting()) {
        (Attacher::Absent, _) => Ok(()),
        (Attacher::DetachError(message), true) if taken => fail(api, attachment, "detachError", message).await,
        (_, true) => release(api, attachment, &finalizer).await,
        _ if attachment["status"]["attached"] == true => Ok(()),
        _ if script.broken_plugin(node, driver) == Some(BrokenPlugin::Unregistered) => {
            fail(api, attachment, "attachError", &format!("CSINode {node} does not contain driver {driver}")).await
        }
        _ if !taken => take(api, world, attachment, &finalizer).await,
        (Attacher::Silent, _) => Ok(()),
        (Attacher::AttachError(message), _) => fail(api, attachment, "attachError", message).await,
        _ => attach(api, world, attachment).await,
    }
}

async fn take(api: &Api, world: &World, attachment: &Value, finalizer: &str) -> Result<()> {
    let with_ours = |object: &Value| [object.items("/metadata/finalizers"), &[finalizer.into()]].concat();
    if let Some(volume) = world.get("PersistentVolume", "", volume_of(attachment))
        && !has(volume, finalizer)
    {
        api.patch_seen(volume, "", json!({"metadata": {"finalizers": with_ours(volume)}})).await?;
    }
    let annotations = json!({"csi.alpha.kubernetes.io/node-id": attachment["spec"]["nodeName"]});
    let metadata = json!({"finalizers": with_ours(attachment), "annotations": annotations});
    api.patch_seen(attachment, "", json!({"metadata": metadata})).await
}

/// Like a cloud, refuses to attach an exclusive disk to a second machine.
async fn attach(api: &Api, world: &World, attachment: &Value) -> Result<()> {
    let name = volume_of(attachment);
    let is_shared = world
        .get("PersistentVolume", "", name)
        .is_some_and(|volume| volume.items("/spec/accessModes").iter().any(|mode| mode.text("").ends_with("Many")));
    let holder =
        world.all("VolumeAttachment").find(|other| volume_of(other) == name && other["status"]["attached"] == true);
    match holder {
        Some(holder) if !is_shared => {
            let node = holder.text("/spec/nodeName");
            let message =
                format!("rpc error: code = FailedPrecondition desc = disk is already attached to instance {node}");
            fail(api, attachment, "attachError", &message).await
        }
        _ => api.patch_seen(attachment, "status", json!({"status": {"attached": true, "attachError": null}})).await,
    }
}

async fn fail(api: &Api, attachment: &Value, field: &str, message: &str) -> Result<()> {
    let error = json!({"message": message, "time": now()});
    if attachment["status"][field] == error {
        return Ok(());
    }
    api.patch_seen(attachment, "status", json!({"status": {field: error}})).await
}

async fn release(api: &Api, object: &Value, finalizer: &str) -> Result<()> {
    if !has(object, finalizer) {
        return Ok(());
    }
    let others: Vec<_> = object.items("/metadata/finalizers").iter().filter(|other| *other != finalizer).collect();
    api.patch_seen(object, "", json!({"metadata": {"finalizers": others}})).await
}

fn has(object: &Value, finalizer: &str) -> bool {
    object.items("/metadata/finalizers").iter().any(|present| present == finalizer)
}
