//! The second tier of tests: the image and the chart, in a cluster with real kubelets and containerd.
//!
//! It needs root, so it runs only by name: `cargo test-kubelets`. It builds a static release binary, unless
//! `$VOLUME_DOCTOR_STATIC_BIN` names one.
//!
//! This program plays three roles, by running itself again. On the host it prepares what needs the network. In a
//! sandbox of new network, mount and PID namespaces it runs the cluster, so that no packet can leave and nothing
//! outlives it. On each node it is the CSI plugin.

mod cgroups;
mod csi;
mod host;
mod images;
mod lab;
mod node;
mod scenarios;

use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};
use e2e::process::run;

const SANDBOX_ROLE: &str = "--in-sandbox";
const PLUGIN_ROLE: &str = "--csi-plugin";

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => host::run_sandbox().await,
        [SANDBOX_ROLE, images, cgroup] => scenarios::run(&lab::Lab::start(Path::new(images), cgroup).await?).await,
        [PLUGIN_ROLE, node, disks] => csi::serve_node(node, Path::new(disks)).await,
        _ => bail!("this tier runs as a whole and takes no arguments"),
    }
}

/// Runs a shell script, with `arguments` as `$1` and so on, and stops at its first failure.
async fn sh(script: &str, arguments: &[&str]) -> Result<String> {
    let mut command = Command::new("sh");
    command.args(["-euxc", script, "sh"]).args(arguments);
    run(command, "").await?.expect_code(0)
}
