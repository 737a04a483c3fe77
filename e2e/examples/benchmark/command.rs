//! The rows that measure `volume-doctor diagnose` and `preflight`.

use std::fs::{self, File};

use anyhow::{Result, ensure};
use e2e::binary;
use e2e::tools::Tool;

use crate::controller::add_rival;
use crate::gauge::{self, Run};
use crate::lab::Lab;
use crate::population::{is_in_failing_zone, node_name};
use crate::report;

const KINDS: &str = "pods,pvc,pv,volumeattachments,nodes,csinodes,csidrivers,storageclasses,\
                     deployments,replicasets,statefulsets,daemonsets,events";
const STUCK_POD: &str = "rival";

/// Makes sure that there is something to find, and returns its namespace.
async fn stage(lab: &Lab) -> Result<String> {
    let holder = lab.population.pod(lab.population.nodes / 2, 0);
    add_rival(lab, &holder, STUCK_POD).await?;
    Ok(holder.namespace)
}

/// The median of several runs, each of which must find the stuck Pod.
async fn diagnose(lab: &Lab, arguments: &[&str], runs: usize) -> Result<Run> {
    let (output, mut all) = (lab.cluster.folder().join("diagnose.out"), Vec::new());
    for _ in 0..runs {
        let mut command = lab.cluster.command(binary::path().await?)?;
        all.push(gauge::run(command.arg("diagnose").args(arguments).stdout(File::create(&output)?), 1).await?);
        ensure!(fs::read_to_string(&output)?.contains(STUCK_POD), "diagnose did not name the stuck Pod");
    }
    all.sort_by_key(|run| run.took);
    Ok(all.swap_remove(runs / 2))
}

pub async fn pod(lab: &Lab) -> Result<()> {
    let Run { took, peak_memory, .. } = diagnose(lab, &[STUCK_POD, "-n", &stage(lab).await?], 5).await?;
    report("`diagnose POD`", format!("{:.2} s, {peak_memory:.1} MiB", took.as_secs_f64()));
    Ok(())
}

/// Two drains of a third of the Nodes: one across both zones, and one that takes a whole zone and so strands its Pods.
pub async fn preflight(lab: &Lab) -> Result<()> {
    let (nodes, output) = (lab.population.nodes, lab.cluster.folder().join("preflight.out"));
    let across = Vec::from_iter((0..nodes / 3).map(node_name));
    let zone = Vec::from_iter((0..nodes).filter(|node| !is_in_failing_zone(*node)).map(node_name));
    for (which, drained, code, answer) in
        [("in both zones", across, 0, "coming back"), ("a whole zone", zone, 1, "TopologyConflict")]
    {
        let mut all = Vec::new();
        for _ in 0..5 {
            let mut command = lab.cluster.command(binary::path().await?)?;
            all.push(gauge::run(command.arg("preflight").args(&drained).stdout(File::create(&output)?), code).await?);
            let words = Vec::from_iter(fs::read_to_string(&output)?.split_whitespace().map(str::to_owned));
            ensure!(words.join(" ").contains(answer), "preflight did not say {answer:?}");
        }
        all.sort_by_key(|run| run.took);
        let Run { took, peak_memory, .. } = all.swap_remove(all.len() / 2);
        let row = format!("`preflight` of {} Nodes, {which}", drained.len());
        report(&row, format!("{:.2} s, {peak_memory:.1} MiB", took.as_secs_f64()));
    }
    Ok(())
}

pub async fn dump(lab: &Lab, format: &str) -> Result<()> {
    stage(lab).await?;
    let path = lab.cluster.folder().join(format!("dump.{format}"));
    let mut kubectl = lab.cluster.command(Tool::Kubectl.path()?)?;
    gauge::run(kubectl.args(["get", KINDS, "-A", "-o", format]).stdout(File::create(&path)?), 0).await?;
    let Run { took, peak_memory, .. } = diagnose(lab, &["-f", &path.to_string_lossy()], 3).await?;
    let row = format!("`diagnose -f`, {} MB of {}", fs::metadata(&path)?.len() / 1_000_000, format.to_uppercase());
    report(&row, format!("{:.2} s, {peak_memory:.1} MiB", took.as_secs_f64()));
    Ok(())
}
