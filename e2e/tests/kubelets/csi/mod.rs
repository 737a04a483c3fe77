//! A small CSI driver whose disks are folders that every node can reach, and that one node at a time may mount.

mod grpc;
mod messages;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use e2e::Object;
use e2e::api::Api;
use prost::Message;
use serde_json::json;
use tokio::net::UnixListener;

use crate::sh;
use messages::{NodeInfo, PluginInfo, Publish, Unpublish};

pub const DRIVER: &str = "shop.csi.example.com";

/// A kubelet looks for plugins in this folder. The one socket serves both registration and the node service.
const REGISTRY: &str = "/var/lib/kubelet/plugins_registry";

/// The controller's half. Every node can reach a folder already, so attaching is only reporting.
pub async fn attach_forever(api: Api) {
    loop {
        for attachment in api.list("VolumeAttachment", "").await.unwrap_or_default() {
            if attachment["status"]["attached"] != true {
                // If this fails, the next round tries again.
                let status = format!("{}/status", attachment.name());
                let _ = api.patch("VolumeAttachment", "", &status, json!({"status": {"attached": true}})).await;
            }
        }
        tokio::time::sleep(Duration::from_millis(250)).await;
    }
}

/// The node's half.
pub async fn serve_node(node: &str, disks: &Path) -> Result<()> {
    fs::create_dir_all(REGISTRY)?;
    let plugin = Plugin { node: node.into(), disks: disks.into(), socket: format!("{REGISTRY}/{DRIVER}.sock") };
    grpc::serve(UnixListener::bind(&plugin.socket)?, async |method, request| plugin.call(method, request).await).await
}

struct Plugin {
    node: String,
    disks: PathBuf,
    socket: String,
}

impl Plugin {
    async fn call(&self, method: &str, request: &[u8]) -> Result<Vec<u8>> {
        let empty = |()| Vec::new();
        match method {
            "/pluginregistration.Registration/GetInfo" => Ok(self.info().encode_to_vec()),
            "/pluginregistration.Registration/NotifyRegistrationStatus" => Ok(Vec::new()),
            "/csi.v1.Node/NodeGetInfo" => Ok(NodeInfo { node_id: self.node.clone() }.encode_to_vec()),
            "/csi.v1.Node/NodeGetCapabilities" => Ok(Vec::new()),
            "/csi.v1.Node/NodePublishVolume" => self.publish(Publish::decode(request)?).await.map(empty),
            "/csi.v1.Node/NodeUnpublishVolume" => self.unpublish(Unpublish::decode(request)?).await.map(empty),
            _ => bail!("{method} is not implemented"),
        }
    }

    fn info(&self) -> PluginInfo {
        PluginInfo {
            kind: "CSIPlugin".into(),
            name: DRIVER.into(),
            endpoint: self.socket.clone(),
            supported_versions: vec!["1.0.0".into()],
        }
    }

    async fn publish(&self, request: Publish) -> Result<()> {
        let disk = self.disks.join(&request.volume_id);
        fs::create_dir_all(&disk)?;
        let holder = self.holder_file(&request.volume_id);
        match fs::read_to_string(&holder) {
            Ok(node) if node != self.node => bail!("disk {} is mounted on {node}", request.volume_id),
            _ => fs::write(holder, &self.node)?,
        }
        let mount = r#"mkdir -p "$2"; mountpoint -q "$2" || mount --bind "$1" "$2""#;
        sh(mount, &[disk.to_str().context("the path is not UTF-8")?, &request.target_path]).await?;
        Ok(())
    }

    async fn unpublish(&self, request: Unpublish) -> Result<()> {
        if Path::new(&request.target_path).exists() {
            sh(r#"umount "$1"; rmdir "$1""#, &[&request.target_path]).await?;
            fs::remove_file(self.holder_file(&request.volume_id))?;
        }
        Ok(())
    }

    fn holder_file(&self, volume: &str) -> PathBuf {
        self.disks.join(format!("{volume}.holder"))
    }
}
