//! PodDisruptionBudgets, whose status the controller sees late.

use std::sync::Arc;

use anyhow::{Result, ensure};
use e2e::played::BAD_IMAGE;
use e2e::proxy::Verdict;
use e2e::{Cluster, Group, Object, Scene, Suite, merged, scenarios};
use http::Method;
use serde_json::{Value, json};

use super::proxied::Proxied;
use super::*;

const BUDGET: &str = "PodDisruptionBudget";

pub fn register(suite: &mut Suite) {
    suite.add(Group::on(start).together(scenarios![
        two_deployments_under_one_budget_go_one_at_a_time,
        an_unready_pod_is_stopped_only_where_it_could_be_evicted
    ]));
}

async fn start() -> Result<Proxied> {
    // The real disruption controller catches up at once, so the budgets named `lagging` never show it.
    let lag = |line: &str| match line.contains(r#""name":"lagging""#) {
        true => Some(line.replace(r#""disruptionsAllowed":0"#, r#""disruptionsAllowed":1"#)),
        false => Some(line.into()),
    };
    let lagging = Verdict::Rewrite(Arc::new(lag));
    Proxied::start(move |it| if it.resource == "poddisruptionbudgets" { lagging.clone() } else { Verdict::Pass }).await
}

async fn add_budget(scene: &Scene<'_>, name: &str, spec: Value, healthy: u32) -> Result<()> {
    let every_app = json!({"matchExpressions": [{"key": "app", "operator": "Exists"}]});
    let spec = merged(json!({"minAvailable": 1, "selector": every_app}), spec);
    scene
        .api
        .create(json!({"kind": BUDGET, "metadata": {"name": name, "namespace": scene.name}, "spec": spec}))
        .await?;
    let has_counted = |it: &Value| it["status"]["observedGeneration"] == 1 && it["status"]["currentHealthy"] == healthy;
    scene.until(BUDGET, name, "count its Pods", has_counted).await.map(drop)
}

async fn two_deployments_under_one_budget_go_one_at_a_time(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("shared").await?;
    let first = scene.deadlock_on("api", BAD_IMAGE).await?.new_pod;
    let second = scene.deadlock("web", "ReadWriteOnce").await?.new_pod;
    add_budget(&scene, "lagging", json!({}), 2).await?;
    cluster.caught_up(&scene.name).await?;
    allow(&scene, &[SWITCH], json!({"verifyWithin": "3s"})).await?;
    let failure = recorded(&scene, &["Ineffective"]).await?;
    ensure!(failure["subject"]["name"] == first.name() && failure["disruptionBudget"] == "lagging", "{failure}");
    cluster.caught_up(&scene.name).await?;
    reaches(&scene, &second, "Refused", "beyond those of our own actions").await?;
    wrote(&scene, &second, &["patch deployments 200"])?;

    amend(&scene, json!({"verifyWithin": "5m"})).await?;
    cluster.shell(failure.text("/wayBack")).await?;
    heals(&scene, &second).await?;
    ensure!(scene.pods("api").await?.iter().any(Object::is_ready), "both were down");
    Ok(())
}

async fn an_unready_pod_is_stopped_only_where_it_could_be_evicted(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("unready").await?;
    let rollout = scene.deadlock("web", "ReadWriteOnce").await?;
    let (old, pod) = (rollout.old_pod.name(), &rollout.new_pod);
    cluster.played.set_crashing(old, true);
    add_budget(&scene, "web", json!({}), 0).await?;
    let could_evict = async || {
        let path = e2e::api::path("Pod", &scene.name, &format!("{old}/eviction?dryRun=All"))?;
        let eviction = json!({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": old}});
        scene.api.call(Method::POST, &path, &eviction).await
    };
    allow(&scene, &[SWITCH], json!({})).await?;
    stays(&scene, pod, "Refused", "allows no disruption").await?;
    ensure!(could_evict().await.is_err_and(|error| error.to_string().contains("disruption budget")));

    amend(&scene, json!({"paused": true})).await?;
    cluster.caught_up(&scene.name).await?;
    scene.api.patch(BUDGET, &scene.name, "web", json!({"spec": {"unhealthyPodEvictionPolicy": "AlwaysAllow"}})).await?;
    could_evict().await?;
    amend(&scene, json!({"paused": false})).await?;
    heals(&scene, pod).await?;
    wrote(&scene, pod, &["patch deployments 200"])
}
