//! The owner's next upgrade, with the real Helm, after each deadlock action.

use anyhow::{Result, ensure};
use e2e::incidents::NEXT_IMAGE;
use e2e::manifests::container;
use e2e::{Cluster, Group, Object, Scene, Suite, merged, scenarios};
use serde_json::{Value, json};

use super::*;

/// Helm 4's way, and that of Helm 3 and Argo CD.
const SERVER_SIDE: &str = "--server-side=true";
const CLIENT_SIDE: &str = "--server-side=false";

pub fn register(suite: &mut Suite) {
    suite.add(Group::on(Watched::armed).together(scenarios![
        upgrade("undeclared", SERVER_SIDE, DEADLOCK_ACTIONS, [undeclared(), undeclared()], (SWITCH, "Recreate")),
        upgrade("newly-declared", SERVER_SIDE, DEADLOCK_ACTIONS, [undeclared(), no_surge()], (SWITCH, "RollingUpdate")),
        upgrade("newly-recreate", SERVER_SIDE, DEADLOCK_ACTIONS, [undeclared(), recreate()], (SWITCH, "Recreate")),
        upgrade("declared", SERVER_SIDE, DEADLOCK_ACTIONS, [rolling(), rolling()], (SCALE_DOWN, "RollingUpdate")),
        upgrade(
            "half-declared",
            SERVER_SIDE,
            DEADLOCK_ACTIONS,
            [fenceposts(), fenceposts()],
            (SCALE_DOWN, "RollingUpdate")
        ),
        upgrade("scaled", SERVER_SIDE, &[SCALE_DOWN], [undeclared(), no_surge()], (SCALE_DOWN, "RollingUpdate")),
        upgrade("client-undeclared", CLIENT_SIDE, DEADLOCK_ACTIONS, [undeclared(), undeclared()], (SWITCH, "Recreate")),
        upgrade("client-declared", CLIENT_SIDE, DEADLOCK_ACTIONS, [rolling(), rolling()], (SWITCH, "RollingUpdate")),
        upgrade(
            "client-half-declared",
            CLIENT_SIDE,
            DEADLOCK_ACTIONS,
            [fenceposts(), fenceposts()],
            (SWITCH, "RollingUpdate")
        ),
        the_fix_that_audit_prints_applies,
    ]));
}

fn undeclared() -> Value {
    Value::Null
}

fn rolling() -> Value {
    json!({"type": "RollingUpdate"})
}

fn recreate() -> Value {
    json!({"type": "Recreate"})
}

fn fenceposts() -> Value {
    json!({"rollingUpdate": {"maxSurge": 1}})
}

fn no_surge() -> Value {
    json!({"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 0, "maxUnavailable": 1}})
}

/// To a release that declared no strategy, which Helm 4 does not take straight to Recreate.
async fn the_fix_that_audit_prints_applies(cluster: &Cluster) -> Result<()> {
    let (no_surge, recreate) = (&no_surge(), &recreate());
    let scene = cluster.scene("advised").await?;
    scene.add_volume("web", "ReadWriteOnce").await?;
    release(&scene, SERVER_SIDE, "app:1", &Value::Null).await?;
    let rendered = cluster.helm(&["template", "web", &cluster.folder().join(&scene.name).to_string_lossy()]).await?;
    let manifests = format!("{rendered}\n---\n{}", serde_saphyr::to_string(&scene.claim("web", "ReadWriteOnce"))?);
    let advice = cluster.doctor(&["audit", "-f", "-", "-o", "json"], &manifests).await?.expect_code(1)?;
    ensure!(advice.contains("type: RollingUpdate with maxSurge: 0 and maxUnavailable: 1"), "{advice}");

    ensure!(release(&scene, SERVER_SIDE, "app:1", recreate).await.is_err(), "Helm now takes Recreate at once");
    let old = scene.ready_pod("web").await?;
    let new = scene.roll_away(old, release(&scene, SERVER_SIDE, NEXT_IMAGE, no_surge)).await?.new_pod;
    scene.until("Pod", new.name(), "be ready", Object::is_ready).await?;
    release(&scene, SERVER_SIDE, NEXT_IMAGE, recreate).await
}

/// The chart has the strategy `before` up to the deadlock and `after` in the upgrade that follows the action.
async fn upgrade(
    cluster: &Cluster,
    name: &str,
    how: &str,
    actions: &[&str],
    [before, after]: [Value; 2],
    (action, strategy): (&str, &str),
) -> Result<()> {
    let scene = cluster.scene(name).await?;
    scene.add_volume("web", "ReadWriteOnce").await?;
    release(&scene, how, "app:1", &before).await?;
    let old = scene.ready_pod("web").await?;
    let pod = scene.roll_away(old, release(&scene, how, NEXT_IMAGE, &before)).await?.new_pod;
    allow(&scene, actions, json!({})).await?;
    heals(&scene, &pod).await?;
    let record = recorded(&scene, &["Effective"]).await?;
    ensure!(record["action"] == action, "it chose {}", record["action"]);
    if how == SERVER_SIDE {
        let is_ours = |entry: &Value| entry["manager"] == "volume-doctor";
        let is_released = |deployment: &Value| !deployment.items("/metadata/managedFields").iter().any(is_ours);
        scene.until("Deployment", "web", "have no field of ours", is_released).await?;
    }

    release(&scene, how, "app:3", &after).await?;
    let spec = &scene.api.get("Deployment", name, "web").await?["spec"];
    ensure!(spec["strategy"]["type"] == strategy && spec["template"]["spec"]["containers"][0]["image"] == "app:3");
    Ok(())
}

async fn release(scene: &Scene<'_>, how: &str, image: &str, strategy: &Value) -> Result<()> {
    let chart = scene.cluster.folder().join(&scene.name);
    let spec = json!({"strategy": strategy, "template": {"spec": {"containers": [container(image)]}}});
    let deployment = merged(scene.deployment("web", "web"), json!({"spec": spec}));
    std::fs::create_dir_all(chart.join("templates"))?;
    std::fs::write(chart.join("Chart.yaml"), "{apiVersion: v2, name: web, version: 1.0.0}")?;
    std::fs::write(chart.join("templates/web.yaml"), serde_saphyr::to_string(&deployment)?)?;
    // The check needs the cluster's whole OpenAPI document, which is slow.
    let flags = ["--install", "--disable-openapi-validation", how, "-n", &scene.name];
    scene.cluster.helm(&[&["upgrade", "web", &chart.to_string_lossy()], &flags[..]].concat()).await.map(drop)
}
