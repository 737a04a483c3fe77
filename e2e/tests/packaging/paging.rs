//! One incident is one page, on the incident's clock: with the real control plane and a real Prometheus.

use std::cell::OnceCell;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use e2e::api::path;
use e2e::controller::NAMESPACE;
use e2e::process::free_port;
use e2e::scene::POOL;
use e2e::wait::{PATIENCE, within};
use e2e::{Cluster, Controller, Group, Object, Scene, Suite, eventually, merged, scenarios};
use http::Method;
use serde_json::{Value, json};

use crate::helm::object;
use crate::prometheus::Prometheus;

/// Longer than the window, so that a page on its Pods' clocks would lapse when they are replaced.
const NODE_THRESHOLD: u64 = 30;
/// Longer than the minute for which the CronJob keeps a Pod.
const CRON_THRESHOLD: u64 = 75;
const WINDOW: &str = "15s";

const NODE: &str = "rack-1";
const APPS: [(&str, &str); 5] = [("rack", "web"), ("rack", "db"), ("till", "pay"), ("till", "queue"), ("wiki", "wiki")];

pub fn register(suite: &mut Suite) {
    suite.add(Group::on(async || start(NODE_THRESHOLD).await).steps(scenarios![
        a_dead_node_is_one_page_and_an_unrelated_fault_a_second,
        evicting_its_stuck_pods_neither_resolves_nor_restarts_the_page,
        nor_does_a_crash_of_the_controller,
        the_page_ends_when_the_node_is_back
    ]));
    suite.add(
        Group::on(async || start(CRON_THRESHOLD).await)
            .steps(scenarios![a_cron_job_pages_though_none_of_its_pods_lasts_long_enough]),
    );
}

struct Paged {
    prometheus: Prometheus,
    controller: Controller,
    restarted: OnceCell<Controller>,
    cluster: Cluster,
}

async fn start(threshold: u64) -> Result<Paged> {
    let cluster = Cluster::start().await?;
    cluster.install(&[]).await?;
    let address = format!("127.0.0.1:{}", free_port()?);
    let controller = controller_at(&cluster, &address).await?;
    let values = format!(
        "prometheusRule.enabled=true,prometheusRule.needsActionAfterSeconds={threshold},\
         prometheusRule.failoverWindow={WINDOW}"
    );
    let rules = object("PrometheusRule", &[&values]).await?;
    let prometheus = Prometheus::start(cluster.folder(), &[address], &rules["spec"]).await?;
    prometheus.until("volume_doctor_leader == 1", 1).await?;
    Ok(Paged { prometheus, controller, restarted: OnceCell::new(), cluster })
}

/// With a shorter `--stuck-after`, a healthy Pod that starts slowly would be an incident too.
async fn controller_at(cluster: &Cluster, address: &str) -> Result<Controller> {
    Controller::start(cluster, &["--listen", address, "--stuck-after", "10s", "--resolve-after", "12s"]).await
}

async fn a_dead_node_is_one_page_and_an_unrelated_fault_a_second(paged: &Paged) -> Result<()> {
    let Paged { cluster, prometheus, .. } = paged;
    let (rack, shop) = tokio::try_join!(cluster.scene("rack"), cluster.scene("shop"))?;
    let holders = fill_node(&rack).await?;
    shop.deadlock("web", "ReadWriteOnce").await?;
    cluster.played.stop_node(NODE).await?;
    for pod in &holders {
        cluster.api.delete("Pod", pod.namespace(), pod.name()).await?;
    }

    let [workload, node] = paged.pages().await?;
    let labels = json!({"alertname": "VolumesStuckOnNode", "severity": "critical", "node": NODE, "cause": "VolumeHeldByUnreachableNode"});
    assert_eq!(node["labels"], labels);
    let labels = json!({"alertname": "VolumeStuck", "severity": "critical", "namespace": "shop", "workload": "Deployment/web", "cause": "RollingUpdateDeadlock"});
    assert_eq!(workload["labels"], labels);

    let incidents = cluster.api.list("VolumeIncident", NAMESPACE).await?;
    assert_eq!(incidents.len(), 2, "{:?}", incidents.iter().map(|it| it.text("/status/summary")).collect::<Vec<_>>());
    let incident = incidents.iter().find(|it| it["spec"]["root"]["name"] == NODE).context("none is the node's")?;
    assert_eq!(incident.items("/status/affected/workloads").len(), APPS.len(), "{incident:#}");
    let info = prometheus.until(&format!("volume_doctor_incident_info{{incident={:?}}}", incident.name()), 1).await?;
    let (summary, step) = (info[0].text("/metric/summary"), info[0].text("/metric/step"));
    ensure!(summary.contains(NODE) && !step.is_empty(), "{info:?}");
    let description = node.text("/annotations/description");
    let opening = format!("{summary}\nFirst step: {step}\nIncident {}: ", incident.name());
    ensure!(description.starts_with(&opening), "{description}\ndoes not start with\n{opening}");
    paged.nothing_else_has_fired(2).await
}

/// Runs [`APPS`] on [`NODE`], and leaves only the scene's other node for their next Pods.
async fn fill_node(rack: &Scene<'_>) -> Result<Vec<Value>> {
    rack.cordon(&rack.node(2), true).await?;
    let mut pods = Vec::new();
    for (namespace, app) in APPS {
        rack.cluster.add_namespace(namespace).await?;
        let tenant = Scene { name: namespace.into(), driver: rack.driver.clone(), ..*rack };
        tenant.add_volume(app, "ReadWriteOnce").await?;
        let on_rack = json!({"spec": {"template": {"spec": {"nodeSelector": {POOL: rack.name}}}}});
        pods.push(tenant.run(merged(tenant.deployment(app, app), on_rack)).await?);
    }
    rack.cordon(&rack.node(2), false).await?;
    rack.cordon(NODE, true).await?;
    Ok(pods)
}

async fn evicting_its_stuck_pods_neither_resolves_nor_restarts_the_page(paged: &Paged) -> Result<()> {
    const OVERDUE_PODS: &str = r#"volume_doctor:overdue_seconds{kind="Pod", scope="node"}"#;
    let Paged { cluster, prometheus, .. } = paged;
    let stuck = prometheus.until(OVERDUE_PODS, APPS.len()).await?;
    let before = paged.identities().await?;
    for pod in &stuck {
        let (namespace, name) = (pod.text("/metric/namespace"), pod.text("/metric/name"));
        let eviction = json!({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name}});
        cluster.api.call(Method::POST, &path("Pod", namespace, &format!("{name}/eviction"))?, &eviction).await?;
    }
    // On the Pods' own clocks, the page would end here and start again.
    prometheus.until(OVERDUE_PODS, 0).await?;
    prometheus.until(OVERDUE_PODS, APPS.len()).await?;
    assert_eq!(paged.identities().await?, before);
    paged.nothing_else_has_fired(2).await
}

async fn nor_does_a_crash_of_the_controller(paged: &Paged) -> Result<()> {
    let Paged { cluster, prometheus, controller, restarted } = paged;
    let (before, started) = (paged.identities().await?, paged.starts().await?);
    controller.stop("KILL").await?;
    prometheus.until("volume_doctor_incident_since_timestamp_seconds", 0).await?;
    let successor = controller_at(cluster, &controller.address()?.to_string()).await?;
    restarted.get_or_init(|| successor);

    // Until then, the window alone could be what holds the pages.
    prometheus.until(&format!("min_over_time(up[{WINDOW}]) == 1"), 1).await?;
    assert_eq!(paged.starts().await?, started);
    assert_eq!(paged.identities().await?, before);
    paged.nothing_else_has_fired(2).await
}

async fn the_page_ends_when_the_node_is_back(paged: &Paged) -> Result<()> {
    paged.cluster.played.start_node(NODE).await?;
    let [left] = paged.pages().await?;
    assert_eq!(left["labels"]["cause"], "RollingUpdateDeadlock");
    paged.nothing_else_has_fired(2).await
}

async fn a_cron_job_pages_though_none_of_its_pods_lasts_long_enough(paged: &Paged) -> Result<()> {
    let Paged { cluster, prometheus, .. } = paged;
    let scene = cluster.scene("nightly").await?;
    scene.add_volume("data", "ReadWriteOnce").await?;
    scene.run(scene.pod_on("db", "data", &scene.node(1))).await?;
    let pod = scene.pod_on("backup", "data", &scene.node(2));
    let template = json!({"spec": merged(pod["spec"].clone(), json!({"restartPolicy": "Never"}))});
    let spec = json!({"schedule": "* * * * *", "concurrencyPolicy": "Replace", "jobTemplate": {"spec": {"template": template}}});
    let metadata = json!({"name": "backup", "namespace": scene.name});
    scene.api.create(json!({"kind": "CronJob", "metadata": metadata, "spec": spec})).await?;

    let patience = PATIENCE + Duration::from_secs(60 + CRON_THRESHOLD);
    let page = within(patience, "a page", async || prometheus.alerts().await?.pop().context("there is none")).await?;
    ensure!(page["labels"]["alertname"] == "VolumeStuck" && page["labels"]["workload"] == "CronJob/backup", "{page}");
    let ages = prometheus.query("max by (name) (max_over_time(volume_doctor:stuck_seconds[1h]))").await?;
    let is_young = |pod: &Value| pod.text("/value/1").parse().is_ok_and(|age: f64| age < CRON_THRESHOLD as f64);
    ensure!(ages.len() > 1 && ages.iter().all(is_young), "its Pods were stuck for {ages:?}");
    assert_eq!(cluster.api.list("VolumeIncident", NAMESPACE).await?.len(), 1);
    paged.nothing_else_has_fired(1).await
}

impl Paged {
    /// Waits until exactly `N` alerts are active.
    async fn pages<const N: usize>(&self) -> Result<[Value; N]> {
        eventually(&format!("{N} alerts"), async || {
            self.prometheus.alerts().await?.try_into().map_err(|alerts| anyhow::anyhow!("there are {alerts:#?}"))
        })
        .await
    }

    /// An alert that lapses for a single evaluation gets a new `activeAt`.
    async fn identities(&self) -> Result<[Value; 2]> {
        Ok(self.pages().await?.map(|alert| json!([alert["labels"], alert["activeAt"]])))
    }

    /// Each open incident's name and start, as it is exported.
    async fn starts(&self) -> Result<Vec<Value>> {
        let series = self.prometheus.until("volume_doctor_incident_since_timestamp_seconds", 2).await?;
        let mut starts: Vec<_> = series.iter().map(|it| json!([it["metric"]["incident"], it["value"][1]])).collect();
        starts.sort_by_key(Value::to_string);
        Ok(starts)
    }

    async fn nothing_else_has_fired(&self, count: usize) -> Result<()> {
        let fired = self.prometheus.query(r#"last_over_time(ALERTS{alertstate="firing"}[1h])"#).await?;
        ensure!(fired.len() == count, "these have fired: {fired:#?}");
        self.prometheus.has_evaluated_every_rule()
    }
}
