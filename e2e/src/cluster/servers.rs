//! How each server of the control plane is started.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use serde_json::json;

use super::audit;
use crate::process::{Process, free_port};
use crate::tools::Tool;

/// The API server makes this certificate itself, before it reads any key. So its key can also sign tokens.
pub(super) const CERTIFICATE: &str = "certs/apiserver.crt";
const KEY: &str = "certs/apiserver.key";
pub(super) const ETCD_DATA: &str = "etcd";
pub(super) const ADMIN_KUBECONFIG: &str = "admin.kubeconfig";

/// The folder and ports of one control plane.
pub(super) struct Layout {
    folder: PathBuf,
    etcd_port: u16,
    etcd_peer_port: u16,
    api_port: u16,
    pub admin_token: String,
}

impl Layout {
    pub fn create(folder: &Path) -> Result<Self> {
        let admin_token: String = std::iter::repeat_with(fastrand::alphanumeric).take(32).collect();
        fs::write(folder.join("tokens.csv"), format!("{admin_token},admin,admin,system:masters\n"))?;
        fs::write(folder.join("audit-policy.json"), audit::policy().to_string())?;
        let (etcd_port, etcd_peer_port, api_port) = (free_port()?, free_port()?, free_port()?);
        Ok(Self { folder: folder.into(), etcd_port, etcd_peer_port, api_port, admin_token })
    }

    pub fn etcd_url(&self) -> String {
        format!("http://127.0.0.1:{}", self.etcd_port)
    }

    pub fn etcd_peer_url(&self) -> String {
        format!("http://127.0.0.1:{}", self.etcd_peer_port)
    }

    pub fn api_url(&self) -> String {
        format!("https://127.0.0.1:{}", self.api_port)
    }

    pub fn write_kubeconfig(&self, file: &str, server: &str, token: &str, namespace: &str) -> Result<PathBuf> {
        let path = self.folder.join(file);
        let config = json!({
            "apiVersion": "v1", "kind": "Config", "current-context": "e2e",
            "contexts": [{"name": "e2e", "context": {"cluster": "e2e", "user": "e2e", "namespace": namespace}}],
            "clusters": [{"name": "e2e", "cluster": {
                "server": server, "certificate-authority": self.folder.join(CERTIFICATE),
            }}],
            "users": [{"name": "e2e", "user": {"token": token}}],
        });
        fs::write(&path, config.to_string())?;
        Ok(path)
    }

    pub fn etcd(&self) -> Result<Process> {
        let (url, peer) = (self.etcd_url(), self.etcd_peer_url());
        let flags = format!(
            "--data-dir={ETCD_DATA} --unsafe-no-fsync --quota-backend-bytes=8589934592 --heartbeat-interval=20 \
             --election-timeout=200 --listen-client-urls={url} --advertise-client-urls={url} \
             --listen-peer-urls={peer} --initial-advertise-peer-urls={peer} --initial-cluster=default={peer}"
        );
        let mut command = self.command(Tool::Etcd, &flags)?;
        if cfg!(target_arch = "aarch64") {
            command.env("ETCD_UNSUPPORTED_ARCH", "arm64");
        }
        self.spawn(Tool::Etcd, &mut command)
    }

    pub fn api_server(&self, extra_flags: &[String]) -> Result<Process> {
        let flags = format!(
            "--etcd-servers={} --secure-port={} --bind-address=127.0.0.1 --advertise-address=127.0.0.1 \
             --endpoint-reconciler-type=none --service-cluster-ip-range=10.96.0.0/24 --cert-dir=certs \
             --token-auth-file=tokens.csv --authorization-mode=RBAC --allow-privileged \
             --service-account-issuer=https://kubernetes.default.svc \
             --service-account-key-file={KEY} --service-account-signing-key-file={KEY} \
             --audit-policy-file=audit-policy.json --audit-log-path={} --audit-log-maxsize=0",
            self.etcd_url(),
            self.api_port,
            audit::LOG,
        );
        self.spawn(Tool::ApiServer, self.command(Tool::ApiServer, &flags)?.args(extra_flags))
    }

    /// The two short periods save a quarter of a minute on each binding, and a minute on each removed attachment.
    pub fn controller_manager(&self, extra_flags: &[&str]) -> Result<Process> {
        let flags = format!(
            "{} --flex-volume-plugin-dir=flex --pvclaimbinder-sync-period=1s --attach-detach-reconcile-sync-period=2s",
            client_flags()
        );
        self.spawn(Tool::ControllerManager, self.command(Tool::ControllerManager, &flags)?.args(extra_flags))
    }

    pub fn scheduler(&self) -> Result<Process> {
        self.spawn(Tool::Scheduler, &mut self.command(Tool::Scheduler, &client_flags())?)
    }

    fn command(&self, tool: Tool, flags: &str) -> Result<Command> {
        let mut command = Process::command(tool.path()?);
        command.args(flags.split_whitespace()).current_dir(&self.folder).env_clear();
        command.envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        Ok(command)
    }

    fn spawn(&self, tool: Tool, command: &mut Command) -> Result<Process> {
        Process::spawn(command, &self.folder.join(format!("{}.log", tool.program())))
    }
}

fn client_flags() -> String {
    format!(
        "--kubeconfig={ADMIN_KUBECONFIG} --leader-elect=false --secure-port=0 --kube-api-qps=200 --kube-api-burst=400"
    )
}
