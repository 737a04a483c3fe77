//! An upgrade from the release. Helm does not upgrade CRDs, so the controller comes first and they follow.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::process::Command;

use anyhow::{Result, ensure};
use e2e::diagnoses::SENTINEL;
use e2e::{Cluster, Controller, Group, Object, Scene, Suite, binary, merged, process, scenarios, standalone};
use serde_json::{Value, json};

use super::restored::{self, Restored, released_cluster, stored};
use super::*;

const DIAGNOSIS: &str = "VolumeDiagnosis";
const UPGRADE: &str = "volume-doctor crds | kubectl apply --server-side --force-conflicts -f -";
/// What a diagnosis concludes, whatever its words.
const VERDICT: [&str; 6] = ["cause", "stage", "confidence", "outlook", "driver", "workload"];

pub fn register(suite: &mut Suite) {
    suite.add(
        Group::on(Upgraded::start)
            .together(scenarios![records_are_kept, diagnoses_are_adopted, a_budget_stays_spent, a_halt_holds])
            .in_turn(scenarios![nothing_is_rewritten_in_a_loop, a_resume_holds, the_log_says_once_how_to_upgrade])
            .set_up(Upgraded::upgrade_crds)
            .in_turn(scenarios![the_new_crds_lose_nothing, stored_refusals_can_be_lifted]),
    );
    suite.add_each(standalone![a_stored_snapshot_gives_the_same_causes]);
}

struct Upgraded {
    controller: Controller,
    cluster: Cluster,
    before: Restored,
}

impl Upgraded {
    async fn start() -> Result<Self> {
        let cluster = released_cluster().await?;
        let before = Restored::onto(&cluster).await?;
        let controller = Controller::start(&cluster, &[]).await?;
        cluster.caught_up("sentinel").await?;
        Ok(Self { controller, cluster, before })
    }

    /// As the log says to. A new process follows, so that nothing can come from memory.
    async fn upgrade_crds(&mut self) -> Result<()> {
        self.shell(&UPGRADE.replace("volume-doctor", &format!("'{}'", binary::path().await?.display()))).await?;
        let probe =
            merged(manifests::policy("probe", "DryRun", "probe", &[SWITCH]), json!({"spec": {"readyFor": "1s"}}));
        self.eventually("the new CRD to be served", async || self.api.create(probe.clone()).await).await?;
        self.controller.stop("TERM").await?;
        self.controller = Controller::start(self, &[]).await?;
        self.caught_up("sentinel").await
    }

    /// The scene of a stored policy, and the Pod that waits there.
    async fn stalled(&self, name: &str) -> Result<(Scene<'_>, Value)> {
        let pod = self.api.get("Pod", name, self.before.diagnosis(name)?.text("/spec/subject/name")).await?;
        Ok((self.empty_scene(name).await?, pod))
    }
}

impl Deref for Upgraded {
    type Target = Cluster;

    fn deref(&self) -> &Cluster {
        &self.cluster
    }
}

/// Whether `now` has all that `before` had. It may have more fields, and later items.
fn keeps(now: &Value, before: &Value) -> bool {
    match before {
        Value::Object(fields) => fields.iter().all(|(name, field)| keeps(&now[name], field)),
        Value::Array(items) => items.iter().enumerate().all(|(at, item)| keeps(&now[at], item)),
        _ => now == before,
    }
}

async fn records_are_kept(upgraded: &Upgraded) -> Result<()> {
    let mut records = 0;
    for before in &upgraded.before.policies {
        let scene = upgraded.empty_scene(before.name()).await?;
        let is_understood = |it: &Value| {
            let ready = it.condition("Ready").unwrap_or(&Value::Null);
            ready["reason"] == "Valid" && ready["observedGeneration"] == it["metadata"]["generation"]
        };
        let now = scene.until(POLICY, before.name(), "be understood", is_understood).await?;
        let kept = json!({"spec": before["spec"], "status": {"recentActions": before.items("/status/recentActions")}});
        ensure!(keeps(&now, &kept), "it was {before:#}\nand is {now:#}");
        records += before.items("/status/recentActions").len();
    }
    ensure!(records == 3, "{records} records were restored");
    Ok(())
}

/// Each has been stuck since before its restaged subject existed, which only the stored diagnosis can tell.
async fn diagnoses_are_adopted(upgraded: &Upgraded) -> Result<()> {
    for before in &upgraded.before.diagnoses {
        let adopted = async || {
            let now = upgraded.api.get(DIAGNOSIS, before.namespace(), before.name()).await?;
            let status = VERDICT.iter().chain(&["stuckSince"]).map(|field| format!("/status/{field}"));
            let plan = ["state", "policy"].map(|field| format!("/status/remediation/{field}"));
            let rest = ["/metadata/uid", "/metadata/labels", "/metadata/ownerReferences", "/spec"].map(String::from);
            for field in status.chain(plan).chain(rest) {
                ensure!(now.pointer(&field) == before.pointer(&field), "{field} differs: {before:#}\nis now {now:#}");
            }
            Ok(())
        };
        upgraded.eventually(&format!("{} to be adopted", before.name()), adopted).await?;
    }
    // A plan's ID follows from UIDs, so here the stored approval is one of another plan.
    let (scene, pod) = upgraded.stalled("approved").await?;
    let diagnosis = stays(&scene, &pod, "AwaitingApproval", "").await?;
    let approved = diagnosis.text("/spec/approval/planID");
    ensure!(!approved.is_empty() && approved != diagnosis.text("/status/remediation/planID"), "{diagnosis:#}");
    Ok(())
}

async fn a_budget_stays_spent(upgraded: &Upgraded) -> Result<()> {
    let (scene, pod) = upgraded.stalled("spent").await?;
    stays(&scene, &pod, "Refused", "budget").await.map(drop)
}

async fn a_halt_holds(upgraded: &Upgraded) -> Result<()> {
    let (scene, pod) = upgraded.stalled("halted").await?;
    condition(&scene, "Halted", "False", "WorkloadsHalted").await?;
    stays(&scene, &pod, "Refused", "halted").await.map(drop)
}

async fn a_resume_holds(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "resumed").await?;
    heals(&scene, &pod).await?;
    wrote(&scene, &pod, &["patch replicasets/scale 200"])
}

async fn nothing_is_rewritten_in_a_loop(upgraded: &Upgraded) -> Result<()> {
    let writes = || -> Result<Vec<_>> {
        // A new diagnosis's one Event follows it by twenty seconds.
        let writes = upgraded.writes()?.into_iter().filter(|write| write.resource != "events");
        Ok(writes.filter(|write| !write.name.starts_with(SENTINEL)).collect())
    };
    diagnoses_are_adopted(upgraded).await?;
    let settled = writes()?.len();
    // A change to each makes the controller look at it again.
    for object in upgraded.before.policies.iter().chain(&upgraded.before.diagnoses) {
        let note = json!({"metadata": {"annotations": {"ticket": "OPS-1"}}});
        upgraded.api.patch(object.text("/kind"), object.namespace(), object.name(), note).await?;
    }
    for _ in 0..2 {
        upgraded.caught_up("sentinel").await?;
    }
    let later = writes()?.split_off(settled);
    ensure!(later.is_empty(), "it keeps writing: {later:#?}");
    Ok(())
}

async fn the_log_says_once_how_to_upgrade(upgraded: &Upgraded) -> Result<()> {
    upgraded.controller.logs(UPGRADE).await?;
    // By then it has written every status that the API server prunes.
    diagnoses_are_adopted(upgraded).await?;
    let log = upgraded.controller.process.log();
    ensure!(log.matches(UPGRADE).count() == 1, "{log}");
    Ok(())
}

async fn the_new_crds_lose_nothing(upgraded: &Upgraded) -> Result<()> {
    records_are_kept(upgraded).await?;
    diagnoses_are_adopted(upgraded).await?;
    a_budget_stays_spent(upgraded).await?;
    a_halt_holds(upgraded).await?;
    let log = upgraded.controller.process.log();
    ensure!(!log.contains("volume-doctor crds"), "it still asks for an upgrade: {log}");
    Ok(())
}

/// It also shows that the stored records were all that held these back.
async fn stored_refusals_can_be_lifted(upgraded: &Upgraded) -> Result<()> {
    let (spent, pod) = upgraded.stalled("spent").await?;
    amend(&spent, json!({"budget": {"maxActions": 2}})).await?;
    heals(&spent, &pod).await?;
    amend(&spent, json!({"budget": {"maxActions": 1}})).await?;

    let (halted, pod) = upgraded.stalled("halted").await?;
    let as_released = upgraded.before.diagnosis("halted")?.text("/status/remediation/message");
    upgraded.shell(command_after(as_released, "To resume: ")?).await?;
    heals(&halted, &pod).await?;
    records_are_kept(upgraded).await
}

async fn a_stored_snapshot_gives_the_same_causes() -> Result<()> {
    let mut command = Command::new(binary::path().await?);
    command.args(["diagnose", "--stuck-after=1s", "-o", "json", "-f"]).arg(restored::folder().join("snapshot.yaml"));
    command.env("KUBECONFIG", "/dev/null");
    let replayed: Value = serde_json::from_str(&process::run(command, "").await?.expect_code(1)?)?;
    let verdicts = |diagnoses: &[Value]| -> BTreeSet<_> {
        let verdict =
            |it: &Value| json!([it["spec"]["subject"], VERDICT.map(|field| &it["status"][field])]).to_string();
        diagnoses.iter().map(verdict).collect()
    };
    assert_eq!(verdicts(replayed.items("/items")), verdicts(&stored("diagnoses.yaml")?));
    Ok(())
}
