//! The test cluster itself, with no volume-doctor in it.

use std::fs;

use anyhow::{Context, Result, ensure};
use e2e::played::{Attacher, finalizer};
use e2e::process::{Process, Scratch};
use e2e::{Cluster, Group, Object, Suite, eventually, scenarios, standalone};
use serde_json::json;

pub fn register(suite: &mut Suite) {
    suite.add(
        Group::on(Cluster::start)
            .together(scenarios![deadlock_ends_with_recreate, orphan_holds_its_volume_back])
            .in_turn(scenarios![played_parts_outlast_an_api_server_restart]),
    );
    suite.add_each(standalone![nothing_outlives_a_killed_test]);
}

async fn played_parts_outlast_an_api_server_restart(cluster: &Cluster) -> Result<()> {
    cluster.restart_api_server().await?;
    let scene = cluster.scene("restarted").await?;
    let pod = scene.unattached("web", Attacher::Absent).await?;
    assert!(!pod.is_ready());
    cluster.played.set_attacher(&scene.volume_name("web"), Attacher::Working);
    scene.ready_pod("web").await?;
    Ok(())
}

async fn deadlock_ends_with_recreate(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("deadlock").await?;
    let rollout = scene.deadlock("web", "ReadWriteOnce").await?;
    scene
        .eventually("the attach/detach controller to refuse the new Pod", async || {
            let events = scene.api.list("Event", &scene.name).await?;
            events.into_iter().find(|event| event["reason"] == "FailedAttachVolume").context("no such event")
        })
        .await?;
    let recreate = json!({"spec": {"strategy": {"type": "Recreate", "rollingUpdate": null}}});
    scene.edit_deployment("web", recreate).await?;
    scene.until("Pod", rollout.new_pod.name(), "be ready", Object::is_ready).await?;
    scene.gone("Pod", rollout.old_pod.name()).await
}

async fn orphan_holds_its_volume_back(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("orphan").await?;
    let orphan = scene.orphan_with_deleting_volume("db").await?;
    let volume = scene.api.get("PersistentVolume", "", &orphan.volume).await?;
    assert_eq!(volume["metadata"]["finalizers"], json!([finalizer(&scene.driver)]));
    scene.api.delete("VolumeAttachment", "", orphan.attachment.name()).await?;
    scene.gone("PersistentVolume", &orphan.volume).await
}

/// Runs again as its own child, which starts a cluster and is killed with no chance to tidy up.
async fn nothing_outlives_a_killed_test() -> Result<()> {
    const ROLE: &str = "VOLUME_DOCTOR_E2E_VICTIM";
    if let Some(file) = std::env::var_os(ROLE) {
        let cluster = Cluster::start().await?;
        fs::write(file, json!([cluster.folder(), cluster.url(), cluster.etcd_url()]).to_string())?;
        return std::future::pending().await;
    }

    let scratch = Scratch::new()?;
    let file = scratch.path().join("cluster.json");
    let mut command = Process::command(std::env::current_exe()?);
    command.args(["--exact", "harness::nothing_outlives_a_killed_test"]).env(ROLE, &file);
    let victim = Process::spawn(&mut command, &scratch.path().join("log"))?;
    let [folder, api_url, etcd_url]: [String; 3] = eventually("the child's cluster", async || {
        Ok(serde_json::from_slice(&fs::read(&file).with_context(|| victim.log_tail())?)?)
    })
    .await?;
    let is_open = |url: &str| std::net::TcpStream::connect(url.rsplit('/').next().unwrap_or_default()).is_ok();
    assert!(is_open(&api_url) && is_open(&etcd_url));
    assert!(!cfg!(target_os = "linux") || processes_in(&folder) >= 4);

    victim.signal("KILL")?;
    eventually("the cluster to vanish", async || {
        ensure!(!is_open(&api_url) && !is_open(&etcd_url), "a port is open");
        ensure!(processes_in(&folder) == 0, "a process is left");
        ensure!(!fs::exists(&folder)?, "the folder is left");
        Ok(())
    })
    .await
}

/// Counts processes by their working directory, where there is a /proc.
fn processes_in(folder: &str) -> usize {
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    let directories = processes.filter_map(|process| fs::read_link(process.path().join("cwd")).ok());
    directories.filter(|directory| directory.to_string_lossy().starts_with(folder)).count()
}
