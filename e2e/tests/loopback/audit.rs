//! `audit` on the kinds that only it reads, as they come to be served and to be refused, and beside the scheduler.

use anyhow::{Result, ensure};
use e2e::{Cluster, Group, Object, Suite, merged, scenarios};
use serde_json::{Value, json};

pub fn register(suite: &mut Suite) {
    suite.add(Group::on(Cluster::start).together(scenarios![cron_jobs_and_rollouts_are_read_where_they_can_be]));
    suite.add(Group::on(Cluster::start).together(scenarios![anti_affinity_keeps_a_job_from_a_local_volume]));
}

async fn cron_jobs_and_rollouts_are_read_where_they_can_be(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("shop").await?;
    tokio::try_join!(scene.add_volume("uploads", "ReadWriteOnce"), scene.add_volume("orders", "ReadWriteOnce"))?;
    let web = merged(scene.deployment("web", "uploads"), json!({"spec": {"strategy": {"type": "Recreate"}}}));
    scene.run(web).await?;
    let reads = "deployments,replicasets,statefulsets,daemonsets,pods,pvc,pv,cronjobs,jobs,csidrivers,sc";
    cluster.shell(&format!("kubectl create clusterrole tenant --verb=get,list --resource={reads}")).await?;
    cluster.shell("kubectl create clusterrolebinding tenant --clusterrole=tenant --user=tenant").await?;
    let as_tenant = async || cluster.doctor(&["audit", "-n", "shop", "--as=tenant"], "").await;

    // With no Rollout CRD, the administrator gets a 404 and the tenant a 403.
    cluster.eventually("the tenant's role", async || as_tenant().await?.expect_code(0)).await?;
    for output in [cluster.doctor(&["audit", "-n", "shop"], "").await?, as_tenant().await?] {
        ensure!(output.stderr.is_empty() && output.stdout.contains("in namespace shop will stall"), "{output:?}");
    }

    let mut template = scene.deployment("export", "uploads")["spec"]["template"].take();
    template["spec"]["restartPolicy"] = "Never".into();
    let spec = json!({"schedule": "0 0 29 2 *", "jobTemplate": {"spec": {"template": template}}});
    scene
        .api
        .create(json!({"kind": "CronJob", "metadata": {"name": "export", "namespace": "shop"}, "spec": spec}))
        .await?;
    ensure!(warned(cluster, "shop").await? == ["CronJob export"]);
    let term = json!({"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"app": "web"}}});
    let pod = json!({"affinity": {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}});
    let patch = json!({"spec": {"jobTemplate": {"spec": {"template": {"spec": pod}}}}});
    scene.api.patch("CronJob", "shop", "export", patch).await?;
    cluster.kubectl(&["create", "job", "now", "--from=cronjob/export", "-n", "shop"]).await?;
    ensure!(scene.ready_pod("export").await?["spec"]["nodeName"] == scene.ready_pod("web").await?["spec"]["nodeName"]);
    ensure!(warned(cluster, "shop").await?.is_empty());

    scene.api.create(rollout_crd()).await?;
    scene.api.create(merged(scene.deployment("base", "orders"), json!({"spec": {"replicas": 0}}))).await?;
    let rollout = json!({
        "kind": "Rollout", "metadata": {"name": "checkout", "namespace": "shop"},
        "spec": {"strategy": {"canary": {}}, "workloadRef": {"kind": "Deployment", "name": "base"}},
    });
    scene.eventually("Rollouts to be served", async || scene.api.create(rollout.clone()).await).await?;
    ensure!(warned(cluster, "shop").await? == ["Rollout checkout"]);
    scene
        .eventually("the tenant to be told what was refused", async || {
            let output = as_tenant().await?;
            ensure!(output.stderr.contains("could not be read: rollouts"), "{output:?}");
            ensure!(output.stdout.contains("that could be checked"), "{output:?}");
            Ok(())
        })
        .await
}

/// The rule is the database's, and the backup has copied the label that it selects.
async fn anti_affinity_keeps_a_job_from_a_local_volume(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("store").await?;
    let here = json!({"key": "kubernetes.io/hostname", "operator": "In", "values": [scene.node(1)]});
    let local = json!({"spec": {"nodeAffinity": {"required": {"nodeSelectorTerms": [{"matchExpressions": [here]}]}}}});
    let volume = merged(scene.persistent_volume("data", "ReadWriteOnce"), local);
    scene.bind(volume, scene.claim("data", "ReadWriteOnce")).await?;
    let tier = json!({"tier": "db"});
    let term = json!({"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": tier}});
    let apart = json!({"affinity": {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}});
    let spec = json!({"strategy": {"type": "Recreate"}, "template": {"metadata": {"labels": tier}, "spec": apart}});
    scene.run(merged(scene.deployment("db", "data"), json!({"spec": spec}))).await?;

    let run_with = async |name: &str, tier: &str| {
        let mut template = scene.deployment(name, "data")["spec"]["template"].take();
        template["spec"]["restartPolicy"] = "Never".into();
        template["metadata"]["labels"]["tier"] = tier.into();
        let metadata = json!({"name": name, "namespace": scene.name});
        scene.api.create(json!({"kind": "Job", "metadata": metadata, "spec": {"template": template}})).await
    };
    tokio::try_join!(run_with("backup", "db"), run_with("export", "batch"))?;
    ensure!(warned(cluster, "store").await? == ["Job backup"]);
    let is_kept_out = |pod: &Value| pod.text("/status/conditions/0/message").contains("anti-affinity");
    scene.pod_that("backup", "to be kept from the node", is_kept_out).await?;
    scene.ready_pod("export").await.map(drop)
}

/// The workloads at risk, on which the cluster and a snapshot of it must agree.
async fn warned(cluster: &Cluster, namespace: &str) -> Result<Vec<String>> {
    let snapshot = cluster.doctor(&["snapshot", "-n", namespace], "").await?.expect_code(0)?;
    let live = cluster.doctor(&["audit", "-n", namespace, "-o", "json"], "").await?;
    let offline = cluster.doctor(&["audit", "-f", "-", "-o", "json"], &snapshot).await?;
    ensure!((&live.stdout, &live.stderr) == (&offline.stdout, &offline.stderr), "{live:?} {offline:?}");
    let list: Value = serde_json::from_str(&live.stdout)?;
    let workloads = list["items"].as_array().into_iter().flatten().map(|it| &it["workload"]);
    Ok(workloads.map(|it| format!("{} {}", it["kind"], it["name"]).replace('"', "")).collect())
}

fn rollout_crd() -> Value {
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    json!({
        "kind": "CustomResourceDefinition", "metadata": {"name": "rollouts.argoproj.io"},
        "spec": {
            "group": "argoproj.io", "scope": "Namespaced", "names": {"kind": "Rollout", "plural": "rollouts"},
            "versions": [{"name": "v1alpha1", "served": true, "storage": true, "schema": schema}],
        },
    })
}
