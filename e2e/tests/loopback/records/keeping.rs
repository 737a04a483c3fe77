//! Incidents across restarts, and where they cannot be stored or are too many.

use anyhow::{Result, ensure};
use e2e::binary::repository;
use e2e::{Controller, Object, eventually};
use futures::{StreamExt, TryStreamExt, stream};
use jiff::{SignedDuration, Timestamp};
use serde_json::json;

use super::*;
use crate::support::{installed, wrote_only_its_own};

pub async fn an_incident_outlives_a_crash_and_a_change_of_leader() -> Result<()> {
    let cluster = installed(&[]).await?;
    let (scene, healed) = tokio::try_join!(cluster.scene("shop"), cluster.scene("healed"))?;
    let flags = ["--leader-elect", "--resolve-after=5s"];
    let first = Controller::start(&cluster, &flags).await?;
    scene.api.create(scene.deployment("web", "missing")).await?;
    let pod = scene.pod_that("web", "exists", |_| true).await?;
    let short = healed.api.create(healed.pod("short", "late")).await?;
    let before = cluster.incident_of(&pod, "is open", |_| true).await?;
    let ending = cluster.incident_of(&short, "is open", |_| true).await?;
    event_on(&scene, "Deployment", "web", "VolumeStuck", "").await?;
    let standby = Controller::start(&cluster, &flags).await?;
    standby.shows("incident_since_timestamp_seconds", &[], None).await?;

    first.stop("KILL").await?;
    // While nobody leads, so that only the stored incident can tell when this one began, and that the other ended.
    scene.api.force_delete(&pod).await?;
    let next = scene.successor(&pod).await?;
    healed.add_volume("late", "ReadWriteOnce").await?;

    let after =
        cluster.incident_of(&next, "speaks of it", |it| it.text("/status/summary").contains(next.name())).await?;
    assert_eq!(after["metadata"]["uid"], before["metadata"]["uid"]);
    for field in ["state", "startedAt", "affected", "timeline"] {
        assert_eq!(after["status"][field], before["status"][field]);
    }
    let started = before.text("/status/startedAt").parse::<Timestamp>()?.as_second() as f64;
    standby.shows("incident_since_timestamp_seconds", &[("incident", before.name())], started).await?;
    let ended = cluster.incident_that(ending.name(), "is resolved", is_resolved).await?;
    assert_eq!(ended["status"]["resolution"], "Recovered");
    assert_eq!(cluster.api.list(INCIDENT, NAMESPACE).await?.len(), 2);
    assert_eq!(logged(&standby, before.name()), [] as [Value; 0]);
    event_on(&scene, "Deployment", "web", "VolumeStuck", "").await.map(drop)
}

pub async fn old_incidents_go_by_age_and_by_number() -> Result<()> {
    let cluster = installed(&[]).await?;
    let now = Timestamp::now();
    let store = async |name: String, minutes_ago: i64| {
        let spec = json!({"root": {"kind": "Node", "name": name}});
        cluster
            .api
            .create(json!({"kind": INCIDENT, "metadata": {"name": name, "namespace": NAMESPACE}, "spec": spec}))
            .await?;
        let time = format!("{:.0}", now - SignedDuration::from_mins(minutes_ago));
        let status = json!({"state": "Resolved", "cause": "OfALaterVersion", "startedAt": time, "resolvedAt": time});
        cluster.api.patch(INCIDENT, NAMESPACE, &format!("{name}/status"), json!({"status": status})).await.map(drop)
    };
    let names_are = async |expected: &dyn Fn(&str) -> bool, count: usize| {
        eventually("the old incidents to go", async || {
            let incidents = cluster.api.list(INCIDENT, NAMESPACE).await?;
            ensure!(incidents.len() == count && incidents.iter().all(|it| expected(it.name())), "{}", incidents.len());
            Ok(())
        })
        .await
    };
    tokio::try_join!(store("six-days".into(), 6 * 24 * 60), store("eight-days".into(), 8 * 24 * 60))?;
    let controller = Controller::start(&cluster, &[]).await?;
    names_are(&|name| name == "six-days", 1).await?;

    let many = stream::iter(0..1005).map(|minutes| store(format!("ago-{minutes:04}"), minutes));
    many.buffer_unordered(8).try_collect::<()>().await?;
    names_are(&|name| name < "ago-1000", 1000).await?;

    // An open one stays, however old, and goes once it is resolved.
    controller.stop("TERM").await?;
    let scene = cluster.scene("shop").await?;
    let _controller = Controller::start(&cluster, &[QUICK, "--keep-incidents=1s"]).await?;
    let pod = scene.api.create(scene.pod("app", "missing")).await?;
    let open = cluster.incident_of(&pod, "is open", |_| true).await?;
    names_are(&|name| name == open.name(), 1).await?;
    scene.api.force_delete(&pod).await?;
    names_are(&|_| false, 0).await
}

pub async fn all_else_works_without_the_crd() -> Result<()> {
    let cluster = Cluster::start().await?;
    let released = repository().join("e2e/tests/released");
    tokio::try_join!(cluster.install_crds_from(&released), cluster.install_permissions(&[]))?;
    let scene = cluster.scene("shop").await?;
    let controller = Controller::start(&cluster, &[QUICK]).await?;
    controller.logs("volumeincidents.volumedoctor.dev is not installed").await?;
    scene.api.create(scene.deployment("web", "missing")).await?;
    let pod = scene.pod_that("web", "exists", |_| true).await?;
    cluster.diagnosis(&pod, "ClaimNotFound").await?;
    controller.shows("incident_subjects", &[("workload", "Deployment/web")], 1.0).await?;
    event_on(&scene, "Deployment", "web", "VolumeStuck", "").await?;

    controller.stop("KILL").await?;
    let controller = Controller::start(&cluster, &[QUICK]).await?;
    let brief = scene.api.create(scene.pod("brief", "late")).await?;
    cluster.diagnosis(&brief, "ClaimNotFound").await?;
    scene.add_volume("late", "ReadWriteOnce").await?;
    event_on(&scene, "Pod", "brief", "VolumeResolved", "").await?;
    event_on(&scene, "Deployment", "web", "VolumeStuck", "").await?;
    ensure!(cluster.writes()?.iter().all(|it| it.resource != "volumeincidents"), "it tried to write incidents");

    // With the new CRD beside the old one of diagnoses, which drops the incident's name.
    let crd = std::fs::read_to_string(repository().join("crds/volumeincidents.yaml"))?;
    cluster.add_crd(serde_saphyr::from_str(&crd)?).await?;
    let has_both = async || {
        ensure!(incidents_in(&cluster, "shop").await?.len() == 2, "{}", controller.process.log_tail());
        Ok(())
    };
    eventually("what it kept in memory to be stored", has_both).await?;
    let rewrites = || Ok::<_, anyhow::Error>(cluster.writes()?.iter().filter(|it| it.name == pod.name()).count());
    cluster.caught_up("sentinel").await?;
    let before = rewrites()?;
    cluster.caught_up("sentinel").await?;
    assert_eq!(rewrites()?, before);
    controller.shows("writes_total", &[("result", "error")], 0.0).await?;
    ensure!(controller.process.log().matches("WARN").count() == 1, "{}", controller.process.log());
    wrote_only_its_own(&cluster).await
}

pub async fn refused_writes_of_incidents_hold_up_nothing() -> Result<()> {
    let cluster = installed(&[]).await?;
    let (scene, role) = (cluster.scene("shop").await?, "volume-doctor-home");
    let rules = cluster.api.get("Role", NAMESPACE, role).await?["rules"].clone();
    let mut reading = rules.clone();
    for rule in reading.as_array_mut().into_iter().flatten().filter(|it| it["resources"][0] == "volumeincidents") {
        rule["verbs"] = json!(["list", "watch"]);
    }
    cluster.api.patch("Role", NAMESPACE, role, json!({"rules": reading})).await?;
    let controller = Controller::start(&cluster, &[QUICK]).await?;
    let pod = scene.api.create(scene.pod("app", "missing")).await?;
    cluster.diagnosis(&pod, "ClaimNotFound").await?;
    controller.has_counted("incident_writes_total", &[("result", "error")]).await?;
    controller.shows("incident_subjects", &[("workload", "Pod/app")], 1.0).await?;
    cluster.caught_up("sentinel").await?;

    cluster.api.patch("Role", NAMESPACE, role, json!({"rules": rules})).await?;
    cluster.incident_of(&pod, "is stored after all", |_| true).await?;
    assert_eq!(controller.process.log().matches("cannot create the incident").count(), 1);
    Ok(())
}
