//! Helm does not upgrade CRDs, so the controller must work on the released ones, which prune what they lack.

use anyhow::{Result, ensure};
use e2e::played::BAD_IMAGE;
use e2e::{Controller, Object, Suite, standalone};
use serde_json::{Value, json};

use super::restored::released_cluster;
use super::*;

pub fn register(suite: &mut Suite) {
    suite.add_each(standalone![remediation_works_on_the_released_crds]);
}

async fn remediation_works_on_the_released_crds() -> Result<()> {
    let cluster = released_cluster().await?;
    let controller = Controller::start(&cluster, &[]).await?;
    let scene = cluster.scene("shop").await?;
    let bad = scene.deadlock_on("web", BAD_IMAGE).await?.new_pod;
    allow(&scene, &[SWITCH], json!({"mode": "Approve", "verifyWithin": "2s", "readyFor": null})).await?;
    reaches(&scene, &bad, "AwaitingApproval", "Undo: ").await?;
    let said = cluster.doctor(&["approve", bad.name(), "-n", &scene.name], "").await?;
    ensure!(said.code == Some(0) && said.stderr.contains("the CRD is an older one"), "{said:?}");

    let record = recorded(&scene, &["Ineffective"]).await?;
    ensure!(record["wayBack"].is_null() && record.text("/message").contains("--to-revision=1"), "{record}");
    let is_exported = async || {
        ensure!(controller.metrics().await?.contains("--to-revision=1"), "the metrics lack it");
        Ok(())
    };
    scene.eventually("the alert to have the way back", is_exported).await?;
    let halt = condition(&scene, "Halted", "False", "WorkloadsHalted").await?;
    cluster.shell(command_after(&halt, "To resume: ")?).await?;
    condition(&scene, "Halted", "False", "Running").await?;
    let writes = || Ok::<_, anyhow::Error>(cluster.writes()?.iter().filter(|it| it.name == scene.name).count());
    cluster.caught_up(&scene.name).await?;
    let before = writes()?;
    cluster.caught_up(&scene.name).await?;
    cluster.caught_up(&scene.name).await?;
    ensure!(writes()? == before, "it keeps rewriting the policy");
    ensure!(controller.process.log().matches("To upgrade the CRDs").count() == 1, "{}", controller.process.log());

    // The next write after the upgrade stores what memory has kept.
    cluster.install_crds().await?;
    scene
        .eventually("the new CRD", async || {
            let policy = scene.api.patch(POLICY, "", &scene.name, json!({"spec": {"readyFor": "1s"}})).await?;
            ensure!(policy["spec"]["readyFor"].is_string(), "it prunes readyFor");
            Ok(())
        })
        .await?;
    let is_whole = |it: &Value| it["status"]["recentActions"][0]["resumed"] == true;
    scene.until(POLICY, &scene.name, "store the resume", is_whole).await.map(drop)
}
