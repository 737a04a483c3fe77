//! From an incident's opening to its end.

use anyhow::{Result, ensure};
use e2e::manifests::{container, policy};
use e2e::{Object, merged};
use futures::future::try_join_all;
use serde_json::json;

use super::*;

pub async fn a_dead_node_is_one_incident_and_another_fault_a_second(watched: &Watched) -> Result<()> {
    let home = watched.scene("dead").await?;
    let mut scenes = [watched.empty_scene("dead-b").await?, watched.empty_scene("dead-c").await?];
    scenes.iter_mut().for_each(|scene| scene.driver = home.driver.clone());
    let apps = [(&home, "a"), (&home, "b"), (&scenes[0], "c"), (&scenes[0], "d"), (&scenes[1], "e")];
    let in_pool = json!({"spec": {"template": {"spec": {"nodeSelector": {e2e::scene::POOL: home.name}}}}});
    home.cordon(&home.node(2), true).await?;
    let holders = try_join_all(apps.map(async |(scene, app)| {
        scene.add_volume(app, "ReadWriteOnce").await?;
        scene.run(merged(scene.deployment(app, app), in_pool.clone())).await
    }))
    .await?;
    home.cordon(&home.node(2), false).await?;
    home.cordon(&home.node(1), true).await?;
    let died = e2e::json::now();
    watched.played.stop_node(&home.node(1)).await?;
    try_join_all(holders.iter().map(|pod| home.api.delete("Pod", pod.namespace(), pod.name()))).await?;
    let waiters = try_join_all(apps.iter().zip(&holders).map(|((scene, _), old)| scene.successor(old))).await?;
    let unrelated = home.api.create(home.pod("unrelated", "missing")).await?;

    let is_whole =
        |it: &Value| it.items("/status/affected/workloads").len() == 5 && it["status"]["affected"]["scope"] == "Node";
    let incident = watched.incident_of(&waiters[0], "has five workloads", is_whole).await?;
    assert_eq!(incident["spec"]["root"], json!({"kind": "Node", "name": home.node(1)}));
    assert_eq!(incident["metadata"]["labels"]["volumedoctor.dev/cause"], "VolumeHeldByUnreachableNode");
    assert_eq!(incident.items("/status/affected/namespaces").len(), 3);
    let mut stuck_since = Vec::new();
    for waiter in &waiters {
        let names_it = |it: &Value| it["status"]["incident"] == incident.name();
        stuck_since
            .push(watched.diagnosis_that(waiter, "names it", names_it).await?.text("/status/stuckSince").to_owned());
    }
    ensure!(stuck_since.iter().all(|since| incident.text("/status/startedAt") <= since.as_str()), "{incident:#}");
    watched.incident_of(&unrelated, "is another", |it| it.name() != incident.name()).await?;
    // On a busy machine the set-up alone can take longer than --stuck-after.
    let mut all = incidents_in(watched, &home.name).await?;
    all.retain(|it| it.text("/status/startedAt") >= died.as_str());
    ensure!(all.len() == 2, "{:#}", json!(all.iter().map(|it| &it["status"]["timeline"]).collect::<Vec<_>>()));
    let (name, controller) = (incident.name(), &watched.controller);
    let labels = [("incident", name), ("root", &format!("Node/{}", home.node(1))), ("outlook", "NeedsAction")];
    let started = incident.text("/status/startedAt").parse::<jiff::Timestamp>()?.as_second() as f64;
    controller.shows("incident_since_timestamp_seconds", &labels, started).await?;

    watched.played.start_node(&home.node(1)).await?;
    let resolved = watched.incident_that(name, "is resolved", is_resolved).await?;
    assert_eq!(resolved["status"]["resolution"], "Recovered", "{resolved:#}");
    ensure!(resolved["status"]["affected"]["subjects"].as_u64() >= Some(5), "{resolved:#}");
    for (scene, app) in apps {
        event_on(scene, "Deployment", app, "VolumeStuck", name).await?;
        let event = event_on(scene, "Deployment", app, "VolumeResolved", name).await?;
        ensure!(event.text("/message").contains(&format!("after {}", resolved.text("/status/lasted"))), "{event}");
    }
    let lines = logged(controller, name);
    assert_eq!(messages(&lines), ["incident opened", "incident resolved"]);
    ensure!(lines[1]["duration_seconds"].is_u64() && lines[1]["resolution"] == "Recovered", "{}", lines[1]);
    controller.shows("incident_since_timestamp_seconds", &[("incident", name)], None).await?;
    let cause = [("cause", resolved.text("/status/cause")), ("resolution", "Recovered")];
    controller.has_counted("incident_duration_seconds_count", &cause).await?;
    watched.incident_of(&unrelated, "is still open", |it| !is_resolved(it)).await.map(drop)
}

pub async fn an_incident_follows_its_subject_to_another_cause(watched: &Watched) -> Result<()> {
    let scene = watched.scene("follow").await?;
    let pod = scene.api.create(scene.pod("app", "data")).await?;
    let first = watched.incident_of(&pod, "is open", |it| it["status"]["cause"] == "ClaimNotFound").await?;

    let claim = merged(scene.claim("data", "ReadWriteOnce"), json!({"spec": {"storageClassName": "follow-typo"}}));
    scene.api.create(claim).await?;
    let has_moved = |it: &Value| {
        it["status"]["cause"] == "StorageClassNotFound" && it["status"]["summary"] != first["status"]["summary"]
    };
    let second = watched.incident_that(first.name(), "has the new cause", has_moved).await?;
    assert_eq!(second["spec"]["root"], watched.diagnosis(&pod, "StorageClassNotFound").await?["status"]["root"]);
    assert_eq!(second["metadata"]["labels"]["volumedoctor.dev/cause"], "StorageClassNotFound");
    assert_eq!(second["status"]["startedAt"], first["status"]["startedAt"]);
    ensure!(tells(&second, "The cause changed from ClaimNotFound"), "{second:#}");

    // A person's edit or deletion of an open incident does not last.
    scene.api.delete(INCIDENT, NAMESPACE, first.name()).await?;
    let is_back = |it: &Value| it["metadata"]["uid"] != first["metadata"]["uid"] && it["status"] == second["status"];
    watched.incident_that(first.name(), "is back", is_back).await?;

    let volume = scene.persistent_volume("data", "ReadWriteOnce");
    scene.api.create(merged(volume, json!({"spec": {"storageClassName": "follow-typo"}}))).await?;
    let resolved = watched.incident_that(first.name(), "is resolved", is_resolved).await?;
    assert_eq!(resolved["status"]["resolution"], "Recovered");
    assert_eq!(incidents_in(watched, &scene.name).await?.len(), 1);
    Ok(())
}

pub async fn replaced_pods_stay_one_incident_that_ends_as_removed(watched: &Watched) -> Result<()> {
    let scene = watched.scene("replaced").await?;
    let mut deployment = scene.deployment("web", "missing");
    deployment["spec"]["template"]["spec"]["containers"] = json!([container("registry.example/app:1")]);
    scene.api.create(deployment).await?;
    let mut pod = scene.pod_that("web", "exists", |_| true).await?;
    let first = watched.incident_of(&pod, "is open", |_| true).await?;
    for _ in 0..3 {
        scene.api.force_delete(&pod).await?;
        pod = scene.successor(&pod).await?;
        let names_it = |it: &Value| it["status"]["summary"].as_str().is_some_and(|text| text.contains(pod.name()));
        let same = watched.incident_of(&pod, "speaks of the new Pod", names_it).await?;
        assert_eq!((same.name(), &same["status"]["startedAt"]), (first.name(), &first["status"]["startedAt"]));
    }
    scene.edit_deployment("web", json!({"spec": {"replicas": 0}})).await?;
    let resolved = watched.incident_that(first.name(), "is resolved", is_resolved).await?;
    assert_eq!(resolved["status"]["resolution"], "Removed");
    assert_eq!(
        resolved["status"]["affected"]["workloads"],
        json!([{"kind": "Deployment", "namespace": "replaced", "name": "web"}])
    );
    assert_eq!(messages(&logged(&watched.controller, first.name())), ["incident opened", "incident resolved"]);
    event_on(&scene, "Deployment", "web", "VolumeStuck", first.name()).await.map(drop)
}

pub async fn a_repair_is_on_record_with_who_approved_it(watched: &Watched) -> Result<()> {
    let scene = watched.scene("repaired").await?;
    let pod = scene.deadlock("web", "ReadWriteOnce").await?.new_pod;
    scene.api.create(policy(&scene.name, "Approve", &scene.name, &["ScaleDownOldReplicaSet"])).await?;
    watched.diagnosis_that(&pod, "has a plan", |it| it["status"]["remediation"]["state"] == "AwaitingApproval").await?;
    let first = watched.incident_of(&pod, "is open", |_| true).await?;
    watched.doctor(&["approve", pod.name(), "-n", &scene.name, "--yes"], "").await?.expect_code(0)?;

    let resolved = watched.incident_that(first.name(), "is resolved", is_resolved).await?;
    assert_eq!(resolved["status"]["resolution"], "Repaired", "{resolved:#}");
    let policy = scene.api.get("VolumeRemediationPolicy", "", &scene.name).await?;
    let approver = policy.text("/status/recentActions/0/approvedBy");
    ensure!(!approver.is_empty() && tells(&resolved, &format!("approved by {approver}")), "{resolved:#}");
    let page = watched.doctor(&["history", first.name()], "").await?.expect_code(0)?;
    ensure!(page.contains("ScaleDownOldReplicaSet: Applied") && page.contains("Repaired after"), "{page}");
    Ok(())
}
