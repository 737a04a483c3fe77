//! Claims that the API server refuses, as the real StatefulSet and ephemeral volume controllers report them.

use anyhow::{Context, Result, ensure};
use e2e::{Cluster, Group, Object, Scene, Suite, merged, scenarios};
use serde_json::{Value, json};

use crate::support::{Watched, commands, diagnosed, has, wrote_only_its_own};

const CAUSE: &str = "ClaimNotCreated";
const RWO: &str = "ReadWriteOnce";

pub fn register(suite: &mut Suite) {
    suite.add(
        Group::on(Watched::start)
            .together(scenarios![
                a_quota_stops_a_scale_up,
                a_limit_range_refuses_two_templates,
                an_invalid_template,
                a_webhook_that_does_not_answer,
                an_ephemeral_claim_over_quota,
                a_refused_pod_is_no_volume_fault,
            ])
            .check(scenarios![wrote_only_its_own]),
    );
}

/// StatefulSet `db`, with a template of each of these names.
fn set(scene: &Scene<'_>, templates: &[&str], spec: Value) -> Value {
    let template = |name| json!({"metadata": {"name": name}, "spec": scene.claim("", RWO)["spec"]});
    let own = json!({"volumeClaimTemplates": Vec::from_iter(templates.iter().map(template)), "template": {"spec": {"volumes": null}}});
    merged(scene.stateful_set("db", ""), json!({"spec": merged(own, spec)}))
}

/// Sets a ResourceQuota, and waits until admission goes by it.
async fn limit(scene: &Scene<'_>, resource: &str, most: &str) -> Result<()> {
    let quota = json!({"kind": "ResourceQuota", "metadata": {"name": "team", "namespace": scene.name}, "spec": {"hard": {resource: most}}});
    scene.api.apply(quota).await?;
    scene.until("ResourceQuota", "team", "hold", |it| it["status"]["hard"][resource] == most).await.map(drop)
}

async fn a_quota_stops_a_scale_up(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("scale-up").await?;
    limit(&scene, "requests.storage", "1Gi").await?;
    scene.api.create(scene.persistent_volume("data-db-0", RWO)).await?;
    scene.run(set(&scene, &["data"], json!({}))).await?;
    let set = scene.api.patch("StatefulSet", &scene.name, "db", json!({"spec": {"replicas": 2}})).await?;
    let fields = [
        ("stage", "Claim"),
        ("confidence", "Confirmed"),
        ("findings/0/claim", "data-db-1"),
        ("root/kind", "StatefulSet"),
    ];
    let diagnosis =
        diagnosed(cluster, &set, CAUSE, &fields, &["a ResourceQuota refuses", "exceeded quota: team"]).await?;

    let snapshot = cluster.doctor(&["snapshot", "-n", &scene.name], "").await?.expect_code(0)?;
    let described = cluster.kubectl(&["describe", "statefulset", "db", "-n", &scene.name]).await?;
    for (arguments, input) in [(&["sts/db"][..], ""), (&[], ""), (&["-f", "-"], &snapshot), (&["-f", "-"], &described)]
    {
        let output =
            cluster.doctor(&[&["diagnose", "-n", &scene.name, "-o", "json"], arguments].concat(), input).await?;
        let list: Value = serde_json::from_str(&output.expect_code(1)?)?;
        has(&list["items"][0], &[("summary", diagnosis.text("/status/summary"))])?;
    }

    // The Events expire, and the fault lasts.
    cluster.kubectl(&["delete", "events", "--all", "-n", &scene.name]).await?;
    cluster.caught_up(&scene.name).await?;
    diagnosed(cluster, &set, CAUSE, &fields, &["exceeded quota: team"]).await?;

    limit(&scene, "requests.storage", "2Gi").await?;
    scene.api.create(scene.persistent_volume("data-db-1", RWO)).await?;
    cluster.shell(commands(&diagnosis).find(|it| it.contains("annotate")).context("no step retries")?).await?;
    scene.pod_that("db", "is the second", |pod| pod.name() == "db-1").await?;
    cluster.cleared(&set).await
}

async fn a_limit_range_refuses_two_templates(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("ranged").await?;
    let spec = json!({"limits": [{"type": "PersistentVolumeClaim", "max": {"storage": "500Mi"}}]});
    scene
        .api
        .create(json!({"kind": "LimitRange", "metadata": {"name": "small", "namespace": scene.name}, "spec": spec}))
        .await?;
    let spec = json!({"replicas": 2, "podManagementPolicy": "Parallel", "ordinals": {"start": 5}});
    let set = scene.api.create(set(&scene, &["data", "wal"], spec)).await?;
    let claims = [("findings/0/claim", "data-db-5"), ("findings/1/claim", "wal-db-5")];
    diagnosed(cluster, &set, CAUSE, &claims, &["a LimitRange refuses", "is 500Mi"]).await?;

    scene.api.patch("StatefulSet", &scene.name, "db", json!({"spec": {"replicas": 0}})).await?;
    cluster.cleared(&set).await?;
    cluster.doctor(&["diagnose", "-n", &scene.name], "").await?.expect_code(0).map(drop)
}

async fn an_invalid_template(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("invalid").await?;
    let mut manifest = set(&scene, &["data"], json!({}));
    // The API server checks a template's spec when the set is created, but not its labels.
    manifest["spec"]["volumeClaimTemplates"][0]["metadata"]["labels"] = json!({"tier": "not a label"});
    let set = scene.api.create(manifest).await?;
    diagnosed(cluster, &set, CAUSE, &[], &["template of claim data-db-0 is invalid", "by hand"]).await?;

    scene.add_volume("data-db-0", RWO).await?;
    cluster.cleared(&set).await
}

async fn a_webhook_that_does_not_answer(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("hooked").await?;
    // It names a Service that does not exist, so no connection is made.
    let webhook = json!({
        "name": "claims.example.com", "sideEffects": "None", "admissionReviewVersions": ["v1"],
        "clientConfig": {"service": {"namespace": scene.name, "name": "gone"}},
        "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": scene.name}},
        "rules": [{"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["persistentvolumeclaims"]}],
    });
    const KIND: &str = "ValidatingWebhookConfiguration";
    scene.api.create(json!({"kind": KIND, "metadata": {"name": scene.name}, "webhooks": [webhook]})).await?;
    let is_refused = async || {
        let mut probe = scene.claim("", RWO);
        probe["metadata"]["generateName"] = "probe-".into();
        let path = e2e::api::path("PersistentVolumeClaim", &scene.name, "")? + "?dryRun=All";
        probe["apiVersion"] = "v1".into();
        let answer = scene.api.call(http::Method::POST, &path, &probe).await;
        ensure!(answer.is_err_and(|error| format!("{error:#}").contains("webhook")), "a claim is let through");
        Ok(())
    };
    scene.eventually("the webhook to be asked", is_refused).await?;
    let set = scene.api.create(set(&scene, &["data"], json!({}))).await?;
    diagnosed(cluster, &set, CAUSE, &[], &["does not answer", "claims.example.com"]).await?;

    scene.api.delete(KIND, "", &scene.name).await?;
    cluster.cleared(&set).await
}

async fn an_ephemeral_claim_over_quota(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("scratch").await?;
    limit(&scene, "persistentvolumeclaims", "0").await?;
    let template = json!({"volumeClaimTemplate": {"spec": scene.claim("", RWO)["spec"]}});
    let volumes = json!({"spec": {"volumes": [{"name": "data", "ephemeral": template}]}});
    let pod = scene.api.create(merged(scene.pod("web", ""), volumes)).await?;
    diagnosed(cluster, &pod, CAUSE, &[("findings/0/claim", "web-data")], &["exceeded quota: team"]).await?;

    scene.api.create(scene.persistent_volume("web-data", RWO)).await?;
    limit(&scene, "persistentvolumeclaims", "1").await?;
    scene.until("PersistentVolumeClaim", "web-data", "be bound", |claim| claim["status"]["phase"] == "Bound").await?;
    scene.api.patch("Pod", &scene.name, "web", json!({"metadata": {"labels": {"retry": "now"}}})).await?;
    scene.ready_pod("web").await?;
    cluster.cleared(&pod).await
}

async fn a_refused_pod_is_no_volume_fault(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("podless").await?;
    limit(&scene, "pods", "0").await?;
    scene.add_volume("data-db-0", RWO).await?;
    let set = scene.api.create(set(&scene, &["data"], json!({}))).await?;
    let is_told = async || {
        let events = scene.api.list("Event", &scene.name).await?;
        events.iter().find(|event| event["reason"] == "FailedCreate").map(drop).context("there is no such Event")
    };
    scene.eventually("the Pod to be refused", is_told).await?;
    // The quota would refuse the sentinel too.
    cluster.add_namespace("beside-podless").await?;
    cluster.caught_up("beside-podless").await?;
    ensure!(cluster.find_diagnosis(&set).await?.is_none());
    cluster.doctor(&["diagnose", "sts/db", "-n", &scene.name, "--stuck-after=0s"], "").await?.expect_code(0).map(drop)
}
