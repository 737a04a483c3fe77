//! What an install may do, as a real API server's authorizer and admission see it.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use e2e::binary::repository;
use e2e::cluster::Options;
use e2e::controller::NAMESPACE;
use e2e::{Cluster, Group, Object, Suite, eventually, scenarios, standalone};
use http::Method;
use serde_json::json;

use crate::generated::COMPONENTS;
use crate::helm::CHART;

const CONTROLLER: &str = "system:serviceaccount:volume-doctor:volume-doctor";
const READS: [&str; 3] = ["get", "list", "watch"];

/// All that a default install may write in a tenant's namespace, or outside any.
const OWN_WRITES: [&str; 11] = [
    "create events.k8s.io/events",
    "patch events.k8s.io/events",
    "create authorization.k8s.io/subjectaccessreviews",
    "create volumedoctor.dev/volumediagnoses",
    "update volumedoctor.dev/volumediagnoses",
    "patch volumedoctor.dev/volumediagnoses",
    "delete volumedoctor.dev/volumediagnoses",
    "update volumedoctor.dev/volumediagnoses/status",
    "patch volumedoctor.dev/volumediagnoses/status",
    "update volumedoctor.dev/volumeremediationpolicies/status",
    "patch volumedoctor.dev/volumeremediationpolicies/status",
];

/// What it may also write in its own namespace.
const HOME_WRITES: [&str; 6] = [
    "create coordination.k8s.io/leases",
    "update coordination.k8s.io/leases volume-doctor",
    "create volumedoctor.dev/volumeincidents",
    "patch volumedoctor.dev/volumeincidents",
    "delete volumedoctor.dev/volumeincidents",
    "update volumedoctor.dev/volumeincidents/status",
];

const ACTIONS: [(&str, &str); 4] = [
    ("switchToRecreate", "patch apps/deployments"),
    ("scaleDownOldReplicaSet", "patch apps/replicasets/scale"),
    ("detachOrphanedAttachment", "delete storage.k8s.io/volumeattachments"),
    ("removeOrphanFinalizer", "patch storage.k8s.io/volumeattachments"),
];

pub fn register(suite: &mut Suite) {
    suite.add(Group::on(start).in_turn(scenarios![
        the_default_changes_only_its_own,
        tenants_read_and_only_approvers_approve,
        each_action_adds_one_right,
        watching_one_namespace_gives_nothing_in_another
    ]));
    suite.add_each(standalone![kustomize_installs_a_restricted_pod_with_the_same_rights]);
}

async fn start() -> Result<Cluster> {
    let cluster = Cluster::start().await?;
    for namespace in ["shop", "other", NAMESPACE] {
        cluster.add_namespace(namespace).await?;
    }
    Ok(cluster)
}

/// Returns its rights in a tenant's namespace.
async fn default_install(cluster: &Cluster) -> Result<BTreeSet<String>> {
    upgrade(cluster, "rbac.create=true").await?;
    let expected = BTreeSet::from(OWN_WRITES.map(String::from));
    until_rights(cluster, "shop", |rights| writes(rights) == expected).await
}

async fn the_default_changes_only_its_own(cluster: &Cluster) -> Result<()> {
    for right in default_install(cluster).await? {
        let is_broad = ["secrets", "configmaps", "*", "pods/", "nodes/"].iter().any(|word| right.contains(word));
        ensure!(!is_broad, "it may {right}");
    }

    let expected = BTreeSet::from_iter(OWN_WRITES.into_iter().chain(HOME_WRITES).map(String::from));
    until_rights(cluster, NAMESPACE, |rights| writes(rights) == expected).await.map(drop)
}

async fn each_action_adds_one_right(cluster: &Cluster) -> Result<()> {
    let default = &default_install(cluster).await?;
    for (action, right) in ACTIONS {
        upgrade(cluster, &format!("remediation.actions.{action}=true")).await?;
        until_rights(cluster, "shop", |rights| rights.symmetric_difference(default).eq([right])).await?;
    }
    upgrade(cluster, &format!("remediation.enabled=false,{}", e2e::controller::ALL_ACTIONS.join(","))).await?;
    until_rights(cluster, "shop", |rights| rights == default).await.map(drop)
}

async fn watching_one_namespace_gives_nothing_in_another(cluster: &Cluster) -> Result<()> {
    upgrade(cluster, "watchNamespaces={shop},remediation.actions.switchToRecreate=true").await?;
    until_rights(cluster, "shop", |rights| rights.contains("list /pods") && rights.contains(ACTIONS[0].1)).await?;

    let namespaced = cluster.kubectl(&["api-resources", "--namespaced", "-o", "name"]).await?;
    let namespaced: BTreeSet<_> = namespaced.lines().filter_map(|name| name.split('.').next()).collect();
    let is_namespaced = |right: &String| right.split('/').nth(1).is_some_and(|resource| namespaced.contains(resource));
    until_rights(cluster, "other", |rights| rights.contains("list /nodes") && !rights.iter().any(is_namespaced))
        .await?;
    Ok(())
}

async fn tenants_read_and_only_approvers_approve(cluster: &Cluster) -> Result<()> {
    default_install(cluster).await?;
    for role in ["view", "edit", "admin", "volume-doctor-approver"] {
        cluster.shell(&format!("kubectl create rolebinding {role} -n shop --clusterrole={role} --user={role}")).await?;
        let mut expected = READS.to_vec();
        expected.extend(role.ends_with("approver").then_some("patch"));
        let expected: BTreeSet<_> =
            expected.iter().map(|verb| format!("{verb} volumedoctor.dev/volumediagnoses")).collect();
        eventually(&format!("the rights of {role}"), async || {
            let mut ours = rights(cluster, role, "shop").await?;
            ours.retain(|right| right.contains("volumedoctor.dev"));
            ensure!(ours == expected, "they are {ours:#?}");
            Ok(())
        })
        .await?;
        ensure!(rights(cluster, role, "other").await?.is_empty(), "{role} has rights in another namespace");
    }
    let bound = cluster.kubectl(&["get", "clusterrolebindings", "-o", "jsonpath={.items[*].roleRef.name}"]).await?;
    ensure!(!bound.contains("volume-doctor-approver"), "someone may approve by default");

    upgrade(cluster, "rbac.approvers[0].kind=User,rbac.approvers[0].name=on-call").await?;
    eventually("the named approver's rights", async || {
        ensure!(rights(cluster, "on-call", "other").await?.contains("patch volumedoctor.dev/volumediagnoses"));
        Ok(())
    })
    .await
}

async fn kustomize_installs_a_restricted_pod_with_the_same_rights() -> Result<()> {
    let cluster = Cluster::start_with(Options { bare: true, ..Options::default() }).await?;
    cluster.kubectl(&["apply", "-k", &repository().join("deploy").to_string_lossy()]).await?;
    until_rights(&cluster, "default", |rights| writes(rights) == OWN_WRITES.map(String::from).into()).await?;
    for kind in ["VolumeDiagnosis", "VolumeIncident", "VolumeRemediationPolicy"] {
        eventually(kind, async || cluster.api.list(kind, "").await).await?;
    }

    let deployment = cluster.api.get("Deployment", NAMESPACE, NAMESPACE).await?;
    let metadata = json!({"generateName": "controller-", "namespace": NAMESPACE});
    let mut pod = json!({"kind": "Pod", "metadata": metadata, "spec": deployment["spec"]["template"]["spec"]});
    cluster.api.create(pod.clone()).await?;
    assert_eq!(pod["spec"]["containers"][0]["securityContext"]["readOnlyRootFilesystem"], true);
    pod["spec"]["securityContext"]["seccompProfile"].take();
    let refusal = cluster.api.create(pod).await.err().map(|error| error.to_string()).unwrap_or_default();
    ensure!(refusal.contains("restricted"), "the namespace does not enforce the restricted level: {refusal}");

    // The API server lacks the Prometheus Operator's kinds, so `alerts` is built but not applied.
    apply_overlay(&cluster, "kustomize", |_| true).await?;
    apply_overlay(&cluster, "apply -k", |component| component != "alerts").await?;
    until_rights(&cluster, "default", |rights| ACTIONS.iter().all(|(_, right)| rights.contains(*right))).await?;
    let deployment = cluster.api.get("Deployment", NAMESPACE, NAMESPACE).await?;
    assert_eq!(deployment.text("/spec/template/spec/containers/0/image"), "registry.example/volume-doctor:1");
    Ok(())
}

/// Runs kubectl on an overlay like the one in docs/install.md.
async fn apply_overlay(cluster: &Cluster, verb: &str, wanted: impl Fn(&str) -> bool) -> Result<()> {
    let names = COMPONENTS.iter().map(|(name, _)| name).filter(|name| wanted(name));
    let overlay = json!({
        "resources": ["../deploy"],
        "components": names.map(|name| format!("../deploy/components/{name}")).collect::<Vec<_>>(),
        "images": [{"name": "volume-doctor", "newName": "registry.example/volume-doctor", "newTag": "1"}],
    });
    let folder = cluster.folder().join("overlay");
    if !folder.exists() {
        std::fs::create_dir(&folder)?;
        std::os::unix::fs::symlink(repository().join("deploy"), cluster.folder().join("deploy"))?;
    }
    std::fs::write(folder.join("kustomization.yaml"), overlay.to_string())?;
    cluster.shell(&format!("kubectl {verb} '{}'", folder.display())).await.map(drop)
}

async fn upgrade(cluster: &Cluster, values: &str) -> Result<()> {
    let chart = repository().join(CHART).to_string_lossy().into_owned();
    cluster.helm(&["upgrade", "--install", NAMESPACE, &chart, "-n", NAMESPACE, "--set", values]).await.map(drop)
}

/// Waits until the controller's rights in a namespace pass `test`, since the authorizer lags a little.
async fn until_rights(
    cluster: &Cluster,
    namespace: &str,
    test: impl Fn(&BTreeSet<String>) -> bool,
) -> Result<BTreeSet<String>> {
    eventually(&format!("the controller's rights in {namespace}"), async || {
        let rights = rights(cluster, CONTROLLER, namespace).await?;
        ensure!(test(&rights), "they are {rights:#?}");
        Ok(rights)
    })
    .await
}

/// Each right that a user has and a stranger lacks, as `VERB GROUP/RESOURCE [NAME]`.
async fn rights(cluster: &Cluster, user: &str, namespace: &str) -> Result<BTreeSet<String>> {
    let stranger = review(cluster, "system:serviceaccount:nowhere:stranger", namespace).await?;
    Ok(&review(cluster, user, namespace).await? - &stranger)
}

async fn review(cluster: &Cluster, user: &str, namespace: &str) -> Result<BTreeSet<String>> {
    let request = http::Request::builder().method(Method::POST).header("impersonate-user", user);
    let request = request.uri("/apis/authorization.k8s.io/v1/selfsubjectrulesreviews");
    let body = json!({"spec": {"namespace": namespace}}).to_string().into_bytes();
    let request = request.header("content-type", "application/json").body(body)?;
    let answer: serde_json::Value = cluster.api.client().request(request).await?;

    let mut rights = BTreeSet::new();
    for rule in answer.items("/status/resourceRules") {
        let names: String = rule.items("/resourceNames").iter().map(|name| format!(" {}", name.text(""))).collect();
        for group in rule.items("/apiGroups") {
            for resource in rule.items("/resources") {
                let target = format!("{}/{}{names}", group.text(""), resource.text(""));
                rights.extend(rule.items("/verbs").iter().map(|verb| format!("{} {target}", verb.text(""))));
            }
        }
    }
    Ok(rights)
}

fn writes(rights: &BTreeSet<String>) -> BTreeSet<String> {
    rights.iter().filter(|right| !READS.iter().any(|verb| right.starts_with(verb))).cloned().collect()
}
