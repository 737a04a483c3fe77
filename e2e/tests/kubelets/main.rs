//! The second tier of tests: the image and the chart, in a cluster with real kubelets and containerd.
//!
//! It needs root, so it runs only by name: `cargo test-kubelets [NAME]`. It builds a static release binary, unless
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

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::Result;
use e2e::process::run;
use e2e::suite::Selection;

const SANDBOX_ROLE: &str = "--in-sandbox";
const PLUGIN_ROLE: &str = "--csi-plugin";

fn main() -> Result<ExitCode> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build();
    match &arguments[..] {
        [role, node, disks] if role == PLUGIN_ROLE => runtime()?.block_on(csi::serve_node(node, Path::new(disks)))?,
        [role, images, cgroup, filters @ ..] if role == SANDBOX_ROLE => {
            let selection = Selection::parse([role].into_iter().chain(filters));
            return Ok(scenarios::suite(images.into(), cgroup.into()).run(&selection).exit_code());
        }
        _ => {
            // Only the names matter on the host, where nothing of the suite starts.
            let (suite, selection) = (scenarios::suite(PathBuf::new(), String::new()), Selection::from_args());
            if !suite.has_work(&selection) {
                return Ok(suite.run(&selection).exit_code());
            }
            runtime()?.block_on(host::run_sandbox(&arguments))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Runs a shell script, with `arguments` as `$1` and so on, and stops at its first failure.
async fn sh(script: &str, arguments: &[&str]) -> Result<String> {
    let mut command = Command::new("sh");
    command.args(["-euxc", script, "sh"]).args(arguments);
    run(command, "").await?.expect_code(0)
}
