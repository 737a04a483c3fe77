//! From a default install to one that acts: no policy, bad policies, missing rights, and then each mode.

use anyhow::{Result, ensure};
use e2e::binary::repository;
use e2e::controller::ALL_ACTIONS;
use e2e::manifests::policy;
use e2e::{Cluster, Controller, Group, Suite, merged, scenarios};
use serde_json::{Value, json};

use super::*;
use crate::support::wrote_only_its_own;

pub fn register(suite: &mut Suite) {
    suite.add(
        Group::on(Watched::start)
            .in_turn(scenarios![
                malformed_policies_are_rejected,
                nothing_acts_without_a_policy,
                the_examples_are_understood,
                missing_rights_are_named
            ])
            .set_up(async |watched| {
                watched.controller.stop("KILL").await?;
                watched.install_permissions(ALL_ACTIONS).await
            })
            .in_turn(scenarios![a_flag_disables_every_policy, a_policy_of_a_later_version_allows_nothing])
            .set_up(async |watched| {
                watched.controller = Controller::start(watched, &[]).await?;
                Ok(())
            })
            .together(scenarios![
                modes::dry_run_is_the_default,
                modes::a_paused_policy,
                modes::selectors_must_all_match,
                modes::the_most_restrictive_policy_wins,
                modes::a_budget_runs_out_and_comes_back,
                modes::an_edited_diagnosis,
                modes::a_forged_event,
            ]),
    );
}

async fn nothing_acts_without_a_policy(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "shop").await?;
    cluster.caught_up(&scene.name).await?;
    ensure!(cluster.diagnosis(&pod, "RollingUpdateDeadlock").await?["status"]["remediation"].is_null());
    wrote_only_its_own(cluster).await
}

async fn a_flag_disables_every_policy(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = &deadlocked(cluster, "disabled").await?;
    allow(scene, DEADLOCK_ACTIONS, json!({})).await?;
    let _controller = Controller::start(cluster, &["--no-remediation"]).await?;
    stays(scene, pod, "Refused", "--no-remediation").await?;
    condition(scene, "Ready", "False", "RemediationDisabled").await.map(drop)
}

async fn malformed_policies_are_rejected(cluster: &Cluster) -> Result<()> {
    let expression = |expression: Value| json!({"namespaceSelector": {"matchExpressions": [expression]}});
    let cases = [
        (json!({"namespaceSelector": null}), "spec.namespaceSelector: Required value"),
        (json!({"namespaceSelector": {"matchLabel": {"tier": "dev"}}}), "unknown field"),
        (expression(json!({"key": "tier", "operator": "In"})), "In and NotIn need values"),
        (expression(json!({"key": "tier", "operator": "Exists", "values": ["dev"]})), "take none"),
        (json!({"mode": "auto"}), r#"supported values: "DryRun", "Approve", "Auto""#),
        (json!({"actions": []}), "at least 1 items"),
        (json!({"actions": [{"type": "DeletePod"}]}), "Unsupported value"),
        (json!({"actions": [{"type": SWITCH}, {"type": SWITCH}]}), "list each action type once"),
        (json!({"actions": [{"type": SWITCH, "after": "soon"}]}), "spec.actions[0].after"),
        (json!({"actions": [{"type": SWITCH, "after": "-1s"}]}), "spec.actions[0].after"),
        (json!({"drivers": []}), "at least 1 items"),
        (json!({"budget": {"maxActions": -1}}), "greater than or equal to 0"),
        (json!({"budget": {"per": "0s"}}), "must be at least 1s"),
        (json!({"budget": {"per": ""}}), "spec.budget.per"),
        (json!({"verifyWithin": "0m"}), "must be at least 1s"),
        (json!({"readyFor": "61s"}), "must be from 1s to 1m"),
    ];
    for (spec, phrase) in cases {
        let outcome = cluster.api.create(merged(policy("bad", "Auto", "shop", &[SWITCH]), json!({"spec": spec}))).await;
        ensure!(outcome.as_ref().is_err_and(|error| error.to_string().contains(phrase)), "{spec} gave {outcome:?}");
    }
    Ok(())
}

async fn the_examples_are_understood(cluster: &Cluster) -> Result<()> {
    let scene = cluster.empty_scene("examples").await?;
    let folder = repository().join("examples/policies");
    cluster.kubectl(&["create", "-f", &folder.to_string_lossy()]).await?;
    let examples = scene.api.list(POLICY, "").await?;
    ensure!(examples.len() == std::fs::read_dir(folder)?.count());
    for example in examples {
        let is_understood = |policy: &Value| policy.condition("Ready").is_some_and(|it| it["reason"] != "Invalid");
        scene.until(POLICY, example.name(), "be understood", is_understood).await?;
        scene.api.delete(POLICY, "", example.name()).await?;
    }
    Ok(())
}

async fn missing_rights_are_named(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = &deadlocked(cluster, "powerless").await?;
    allow(scene, DEADLOCK_ACTIONS, json!({"mode": "DryRun"})).await?;
    reaches(scene, pod, "DryRun", "").await?;
    condition(scene, "Ready", "True", "Valid").await?;
    amend(scene, json!({"mode": "Auto"})).await?;
    let message = condition(scene, "Ready", "False", "MissingPermissions").await?;
    ensure!(message.contains("patch deployments") && message.contains("patch replicasets/scale"), "{message}");
    stays(scene, pod, "Refused", "lacks the permission").await.map(drop)
}

/// A later CRD may admit what this controller does not know.
async fn a_policy_of_a_later_version_allows_nothing(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = &deadlocked(cluster, "future").await?;
    allow(scene, DEADLOCK_ACTIONS, json!({})).await?;
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    let patch = json!([{"op": "replace", "path": "/spec/versions/0/schema", "value": schema}]).to_string();
    cluster
        .kubectl(&["patch", "crd", "volumeremediationpolicies.volumedoctor.dev", "--type=json", "-p", &patch])
        .await?;
    let later =
        merged(policy("later", "Auto", &scene.name, &[SWITCH]), json!({"spec": {"onlyBetween": "02:00-04:00"}}));
    scene.eventually("the laxer CRD", async || scene.api.create(later.clone()).await).await?;

    let _controller = Controller::start(cluster, &[]).await?;
    stays(scene, pod, "Refused", "policy later cannot be understood").await?;
    let says = |phrase: &'static str| {
        move |policy: &Value| {
            policy
                .condition("Ready")
                .is_some_and(|it| it["reason"] == "Invalid" && it.text("/message").contains(phrase))
        }
    };
    scene.until(POLICY, "later", "name the field", says("onlyBetween")).await?;

    let records = json!([{"action": "SomethingNew"}]);
    scene.api.patch(POLICY, "", "later/status", json!({"status": {"recentActions": records}})).await?;
    let settled = scene.until(POLICY, "later", "name the record", says("recentActions")).await?;
    ensure!(settled["status"]["recentActions"] == records, "it overwrote a record that it cannot read");
    let status_writes = || Ok::<_, anyhow::Error>(cluster.writes()?.iter().filter(|it| it.name == "later").count());
    cluster.caught_up(&scene.name).await?;
    let before = status_writes()?;
    untouched(scene, pod).await?;
    ensure!(status_writes()? == before, "it keeps rewriting the status");

    scene.api.delete(POLICY, "", "later").await?;
    heals(scene, pod).await?;
    cluster.install_crds().await
}
