//! The part that runs on the host: checks, downloads and builds, then the sandbox.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use e2e::process::Scratch;
use e2e::tools::Tool;
use tokio::process::Command;
use tokio::signal::unix::{SignalKind, signal};

use crate::cgroups::Cgroups;
use crate::{SANDBOX_ROLE, images, sh};

const PROGRAMS: &[&str] = &["buildah", "busybox", "containerd", "ctr", "ip", "nsenter", "runc", "setpriv", "unshare"];
const REMEDY: &str =
    "apt-get install buildah busybox-static containerd containernetworking-plugins iproute2 runc util-linux";

/// `filters` is the command line that selects the scenarios.
pub async fn run_sandbox(filters: &[String]) -> Result<()> {
    check_prerequisites().await?;
    let scratch = Scratch::new()?;
    images::build(scratch.path()).await?;

    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let cgroups = Cgroups::create()?;
    let mut sandbox = Command::new("setpriv");
    sandbox.args("--pdeathsig KILL unshare --net --mount --pid --fork --kill-child --mount-proc".split(' '));
    sandbox.arg(env::current_exe()?).arg(SANDBOX_ROLE).arg(scratch.path()).arg(cgroups.name()).args(filters);
    let mut sandbox = sandbox.env("TMPDIR", scratch.path()).spawn()?;
    tokio::select! {
        status = sandbox.wait() => {
            ensure!(status?.success(), "the tests with real kubelets failed");
            return Ok(());
        }
        _ = interrupt.recv() => {}
        _ = terminate.recv() => {}
    }
    sandbox.kill().await?;
    bail!("interrupted")
}

async fn check_prerequisites() -> Result<()> {
    ensure!(
        sh("id -u", &[]).await?.trim() == "0",
        "real kubelets need root: sudo -E env \"PATH=$PATH\" cargo test-kubelets"
    );
    for program in PROGRAMS {
        find(program)?;
    }
    cni_plugins()?;
    sh("unshare --net --mount --pid --fork --mount-proc true", &[])
        .await
        .context("cannot make namespaces: use a virtual machine, or a privileged container")?;
    // The sandbox has no network to install them through.
    use Tool::*;
    for tool in [Etcd, ApiServer, ControllerManager, Scheduler, Kubectl, Kubelet, Helm] {
        tool.path()?;
    }
    Ok(())
}

pub fn find(program: &str) -> Result<PathBuf> {
    let folders = env::var_os("PATH").unwrap_or_default();
    let found = env::split_paths(&folders).map(|folder| folder.join(program)).find(|path| path.is_file());
    found.with_context(|| format!("{program} is not on PATH; on Debian: {REMEDY}"))
}

pub fn cni_plugins() -> Result<&'static str> {
    let mut folders = ["/usr/lib/cni", "/usr/libexec/cni", "/opt/cni/bin"].into_iter();
    let found = folders.find(|folder| Path::new(folder).join("ptp").is_file());
    found.with_context(|| format!("the CNI plugins are missing; on Debian: {REMEDY}"))
}
