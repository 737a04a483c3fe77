//! Gets a real control plane stuck, and shows volume-doctor say why, heal it, keep the record and foresee a drain.

mod capture;
mod drain;
mod stopwatch;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use e2e::controller::ALL_ACTIONS;
use e2e::incidents::Rollout;
use e2e::played::Attacher;
use e2e::tools::{Tool, kubernetes_version};
use e2e::{Cluster, Controller, Object, Scene, binary, manifests};
use serde_json::{Value, json};

/// Gets a real Kubernetes control plane on loopback stuck, and shows volume-doctor say why and heal it.
#[derive(Parser)]
#[command(bin_name = "cargo demo")]
struct Arguments {
    /// Stay up afterwards for your own kubectl, until Ctrl-C
    #[arg(long)]
    keep: bool,
    /// Write a dump of each incident into this folder instead
    #[arg(long, value_name = "DIR", conflicts_with = "keep")]
    capture: Option<PathBuf>,
}

#[tokio::main]
async fn main() -> Result<()> {
    let arguments = Arguments::parse();
    match arguments.capture {
        Some(folder) => capture::all(&folder).await,
        None => demo(arguments.keep).await,
    }
}

async fn demo(keep: bool) -> Result<()> {
    binary::path().await?;
    say(&format!(
        "Starting etcd and Kubernetes {} on loopback. Only kubelets and attachers are played.",
        kubernetes_version()
    ));
    let cluster = Cluster::start().await?;
    cluster.install(ALL_ACTIONS).await?;
    let _controller = Controller::start(&cluster, &["--stuck-after=3s", "--resolve-after=5s"]).await?;
    let (shop, bank, mail) = tokio::try_join!(cluster.scene("shop"), cluster.scene("bank"), cluster.scene("mail"))?;

    say("In bank, a node vanishes and its disk will not detach. In mail, the attacher falls silent.");
    let ((attachment, waiter), unattached) =
        tokio::try_join!(lose_a_node(&bank), mail.unattached("inbox", Attacher::Silent))?;
    cluster.diagnosis(&attachment, "OrphanedAttachment").await?;
    cluster.diagnosis(&waiter, "OrphanedAttachment").await?;
    cluster.diagnosis(&unattached, "AttacherNotResponding").await?;

    say("In shop, a Deployment with a ReadWriteOnce volume gets a new image.");
    let (rollout, delay) = stopwatch::time_deadlock(&shop).await?;

    say("Kubernetes shows only this.");
    show(&cluster, "kubectl get pods -A").await?;
    say("volume-doctor says why.");
    show(&cluster, "kubectl get volumediagnoses -A").await?;
    say("Each thing to fix is one incident, however much it blocks.");
    for subject in [&waiter, &unattached] {
        cluster.incident_of(subject, "is open", |_| true).await?;
    }
    let incident = cluster.incident_of(&rollout.new_pod, "is open", |_| true).await?;
    show(&cluster, "kubectl get volumeincidents -A").await?;
    show(&cluster, "volume-doctor diagnose -A --stuck-after 3s").await?;
    say(&format!("From the stuck Pod's scheduling to its deadlock diagnosis: {} ms.", delay.as_millis()));

    heal(&shop, &rollout).await?;
    remember(&cluster, incident.name()).await?;
    drain::foresee(&cluster).await?;
    if keep {
        stay_up(&cluster).await?;
    }
    Ok(())
}

/// Returns the orphaned attachment and the Pod that waits for its volume.
async fn lose_a_node(scene: &Scene<'_>) -> Result<(Value, Value)> {
    let (orphan, pod) = scene.orphan_with_pod("ledger").await?;
    let error = format!("rpc error: code = NotFound desc = instance {} does not exist", orphan.node);
    scene.cluster.played.set_attacher(&orphan.volume, Attacher::DetachError(error));
    // The controller manager would ask for this detach itself, after six minutes.
    scene.api.delete("VolumeAttachment", "", orphan.attachment.name()).await?;
    let failed = |attachment: &Value| attachment["status"]["detachError"].is_object();
    Ok((scene.until("VolumeAttachment", orphan.attachment.name(), "fail to detach", failed).await?, pod))
}

async fn heal(scene: &Scene<'_>, rollout: &Rollout) -> Result<()> {
    let (cluster, pod) = (scene.cluster, &rollout.new_pod);
    let policy = manifests::policy("deadlocks", "DryRun", &scene.name, &["SwitchToRecreate"]);
    say("A policy in DryRun says what it would do, and touches nothing.");
    println!("{}", serde_saphyr::to_string(&policy)?);
    cluster.api.create(policy).await?;
    let planned =
        cluster.diagnosis_that(pod, "has a dry run", |it| it["status"]["remediation"]["state"] == "DryRun").await?;
    show(cluster, "kubectl get volumediagnoses -n shop").await?;
    println!("{}", planned.text("/status/remediation/message"));

    say("In Auto, it acts.");
    show(cluster, &format!("kubectl patch vrp deadlocks --type merge -p '{}'", json!({"spec": {"mode": "Auto"}})))
        .await?;
    scene.until("Pod", pod.name(), "be ready", Object::is_ready).await?;
    cluster.cleared(pod).await?;
    show(cluster, "kubectl get pods -n shop").await?;
    show(cluster, "kubectl get volumediagnoses -A").await?;
    say("The deadlock is healed. No policy covers the other two faults, so they stay.");
    Ok(())
}

async fn remember(cluster: &Cluster, incident: &str) -> Result<()> {
    say("Its diagnosis has gone, and its incident stays for the next morning.");
    cluster.incident_that(incident, "is resolved", |it| it["status"]["state"] == "Resolved").await?;
    show(cluster, "volume-doctor history -A").await?;
    show(cluster, &format!("volume-doctor history {incident}")).await?;
    show(cluster, "kubectl events -n shop --for deployment/web | grep Volume").await
}

async fn stay_up(cluster: &Cluster) -> Result<()> {
    say("The cluster stays up until Ctrl-C. In another terminal:");
    println!("export KUBECONFIG='{}' PATH='{}':\"$PATH\"", cluster.kubeconfig().display(), programs().await?);
    println!("kubectl get volumediagnoses -A -o wide\nkubectl volume-doctor diagnose -n mail");
    Ok(tokio::signal::ctrl_c().await?)
}

/// The folders of volume-doctor and kubectl, for PATH.
async fn programs() -> Result<String> {
    let paths = [binary::path().await?, Tool::Kubectl.path()?];
    Ok(std::env::join_paths(paths.iter().filter_map(|path| path.parent()))?.display().to_string())
}

fn say(text: &str) {
    println!("\n# {text}");
}

/// Prints a command and runs it on this terminal, so that it has its colours.
async fn show(cluster: &Cluster, line: &str) -> Result<()> {
    println!("\n$ {line}");
    let mut command = cluster.command("sh")?;
    command.args(["-c", &format!("PATH=$0:$PATH; {line}"), &programs().await?]);
    command.envs(std::env::vars_os().filter(|(name, _)| ["TERM", "NO_COLOR", "LANG"].iter().any(|kept| name == kept)));
    let status = tokio::process::Command::from(command).status().await?;
    let expected =
        i32::from(["volume-doctor diagnose", "volume-doctor preflight"].iter().any(|it| line.starts_with(it)));
    anyhow::ensure!(status.code() == Some(expected), "`{line}` ended with {status}");
    Ok(())
}
