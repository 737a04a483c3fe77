//! Saves and restores etcd, as an administrator would.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::PoisonError;

use anyhow::Result;

use super::Cluster;
use super::servers::ETCD_DATA;
use crate::process;
use crate::tools::Tool;
use crate::wait::eventually;

impl Cluster {
    /// Takes a snapshot, and returns its file.
    pub async fn save_etcd(&self) -> Result<PathBuf> {
        let file = self.folder().join(format!("snapshot-{:08x}.db", fastrand::u32(..)));
        self.etcdctl(&["snapshot", "save", &file.to_string_lossy()]).await?;
        Ok(file)
    }

    /// Kills etcd and starts it from a snapshot, at the revision that it had then. The API server is left as it is.
    pub async fn restore_etcd(&self, snapshot: &Path) -> Result<()> {
        let slot = || self.etcd.lock().unwrap_or_else(PoisonError::into_inner);
        *slot() = None;
        fs::remove_dir_all(self.folder().join(ETCD_DATA))?;
        let peer = self.layout.etcd_peer_url();
        let flags =
            format!("--data-dir={ETCD_DATA} --initial-advertise-peer-urls={peer} --initial-cluster=default={peer}");
        let file = snapshot.to_string_lossy();
        self.etcdctl(&["snapshot", "restore", &file].into_iter().chain(flags.split(' ')).collect::<Vec<_>>()).await?;
        *slot() = Some(self.layout.etcd()?);
        eventually("the restored etcd", async || self.etcdctl(&["endpoint", "health"]).await).await
    }

    async fn etcdctl(&self, arguments: &[&str]) -> Result<()> {
        let mut command = Command::new(tokio::task::spawn_blocking(|| Tool::Etcdctl.path()).await??);
        command.env_clear().current_dir(self.folder()).arg(format!("--endpoints={}", self.etcd_url())).args(arguments);
        process::run(command, "").await?.expect_code(0).map(drop)
    }
}
