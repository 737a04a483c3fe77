//! What a user types against a live cluster: kubectl on our resources, `diagnose`, `snapshot` and `audit`.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use e2e::incidents::Rollout;
use e2e::manifests::{IMAGE, container};
use e2e::played::Attacher;
use e2e::{Cluster, Group, Object, Scene, Suite, binary, merged, scenarios};
use serde_json::{Value, json};

use crate::support::{Watched, known_to_the_node_controller, mentions};

const SECRET: &str = "s3cr3t-of-the-tenant";
const KINDS: &str = "pods,pvc,pv,volumeattachments,nodes,csinodes,csidrivers,storageclasses,\
                     deployments,replicasets,statefulsets,daemonsets,events,leases";

pub fn register(suite: &mut Suite) {
    suite.add(Group::on(stage_incidents).together(scenarios![
        kubectl_shows_and_explains,
        live_diagnosis_agrees_with_the_controller,
        one_subject_is_diagnosed_alone,
        dumps_agree_with_the_controller,
        a_snapshot_agrees_and_holds_no_secret,
        audit_warns_until_the_strategy_is_mended,
        kubectl_runs_it_as_a_plugin
    ]));
}

/// A cluster whose faults have been diagnosed, and stay as they are.
struct Incidents {
    cluster: Watched,
    rollout: Rollout,
    published: Verdicts,
}

async fn stage_incidents() -> Result<Incidents> {
    let cluster = Watched::start().await?;
    let (shop, bank, mail) = tokio::try_join!(cluster.scene("shop"), cluster.scene("bank"), cluster.scene("mail"))?;
    known_to_the_node_controller(&bank).await?;
    let (rollout, (orphan, waiter), unattached, ()) = tokio::try_join!(
        shop.deadlock("web", "ReadWriteOnce"),
        bank.orphan_with_pod("db"),
        mail.unattached("inbox", Attacher::Silent),
        pod_with_secrets(&shop),
    )?;
    cluster.diagnosis(&rollout.new_pod, "RollingUpdateDeadlock").await?;
    cluster.diagnosis(&waiter, "OrphanedAttachment").await?;
    // The node controller's Event dates the deletion, and so the forced detach. After it nothing changes.
    cluster.diagnosis_that(&orphan.attachment, "has a deadline", |it| it["status"]["expectedBy"].is_string()).await?;
    cluster.diagnosis(&unattached, "AttacherNotResponding").await?;
    cluster.caught_up("sentinel").await?;
    let published = verdicts(&cluster.api.list("VolumeDiagnosis", "").await?);
    assert_eq!(published.len(), 5, "{published:#?}");
    Ok(Incidents { cluster, rollout, published })
}

/// A stuck Pod with a secret in each place where users put them.
async fn pod_with_secrets(scene: &Scene<'_>) -> Result<()> {
    let attributes =
        json!({"spec": {"csi": {"volumeAttributes": {"key": SECRET}}, "mountOptions": [format!("password={SECRET}")]}});
    scene.api.create(merged(scene.persistent_volume("spare", "ReadWriteOnce"), attributes)).await?;
    let app = merged(container(IMAGE), json!({"env": [{"name": "KEY", "value": SECRET}], "args": [SECRET]}));
    let annotations = json!({"kubectl.kubernetes.io/last-applied-configuration": SECRET, "note": SECRET});
    let secrets = json!({"metadata": {"annotations": annotations}, "spec": {"containers": [app]}});
    scene.api.create(merged(scene.pod("vault", "missing"), secrets)).await?;
    Ok(())
}

/// What each diagnosis concludes, by its subject's name.
type Verdicts = BTreeMap<String, [String; 5]>;

fn verdicts(diagnoses: &[Value]) -> Verdicts {
    let verdict = |it: &Value| {
        ["cause", "stage", "confidence", "outlook", "summary"].map(|field| it["status"][field].text("").to_owned())
    };
    diagnoses.iter().map(|it| (it.text("/spec/subject/name").to_owned(), verdict(it))).collect()
}

async fn diagnose(cluster: &Cluster, arguments: &[&str], input: &str) -> Result<Verdicts> {
    let arguments = [&["diagnose", "--stuck-after=1s", "-o", "json"], arguments].concat();
    let list: Value = serde_json::from_str(&cluster.doctor(&arguments, input).await?.expect_code(1)?)?;
    Ok(verdicts(list.items("/items")))
}

async fn kubectl_shows_and_explains(Incidents { cluster, rollout, .. }: &Incidents) -> Result<()> {
    let pod = &rollout.new_pod;
    let table = cluster.kubectl(&["get", "vdiag", "-n", "shop", pod.name()]).await?;
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows[0], ["NAME", "CAUSE", "OUTLOOK", "WORKLOAD", "NODE", "SINCE", "REMEDIATION"]);
    assert_eq!(rows[1][..3], [pod.name(), "RollingUpdateDeadlock", "NeedsAction"]);
    assert!(rows[1][3].ends_with("web") && rows[1][4] == pod.text("/spec/nodeName"), "{table}");

    let wide = cluster
        .kubectl(&["get", "vdiag", "-A", "-o", "wide", "-l", "volumedoctor.dev/cause=RollingUpdateDeadlock"])
        .await?;
    assert_eq!(wide.lines().count(), 2, "{wide}");
    for word in ["STAGE", "DRIVER", "SUMMARY", "shop.csi.example.com", rollout.old_pod.name()] {
        assert!(wide.contains(word), "{wide}");
    }
    for field in ["volumediagnosis.status", "volumediagnosis.status.findings.steps", "volumeremediationpolicy.spec"] {
        let page = cluster
            .eventually("the schema to be published", async || cluster.kubectl(&["explain", field]).await)
            .await?;
        ensure!(page.contains("FIELDS:") && !page.contains("<no description>"), "{page}");
    }
    Ok(())
}

async fn live_diagnosis_agrees_with_the_controller(Incidents { cluster, published, .. }: &Incidents) -> Result<()> {
    assert_eq!(&diagnose(cluster, &["-A"], "").await?, published);

    let text = cluster.doctor(&["diagnose", "-A", "--stuck-after=1s"], "").await?.expect_code(1)?;
    for cause in ["RollingUpdateDeadlock", "OrphanedAttachment", "AttacherNotResponding", "ClaimNotFound"] {
        ensure!(text.contains(cause) && !text.contains('\u{1b}'), "{text}");
    }
    cluster.doctor(&["diagnose", "-n", "sentinel"], "").await?.expect_code(0)?;
    Ok(())
}

async fn one_subject_is_diagnosed_alone(Incidents { cluster, rollout, .. }: &Incidents) -> Result<()> {
    let stuck = rollout.new_pod.name();
    for subject in [stuck, &format!("pod/{stuck}"), "deployment/web"] {
        assert_eq!(diagnose(cluster, &["-n", "shop", subject], "").await?.into_keys().collect::<Vec<_>>(), [stuck]);
    }
    cluster.doctor(&["diagnose", "-n", "shop", rollout.old_pod.name()], "").await?.expect_code(0)?;
    let missing = cluster.doctor(&["diagnose", "-n", "shop", "no-such-pod"], "").await?;
    ensure!(missing.code == Some(2) && missing.stderr.contains("no-such-pod"), "{missing:?}");
    Ok(())
}

async fn dumps_agree_with_the_controller(Incidents { cluster, published, .. }: &Incidents) -> Result<()> {
    // A dump may have been filtered, so a Node's absence from it is no proof.
    let mut expected = published.clone();
    for [_, _, confidence, ..] in expected.values_mut().filter(|[cause, ..]| cause == "OrphanedAttachment") {
        *confidence = "Likely".into();
    }
    for format in ["yaml", "json"] {
        let dump = cluster.kubectl(&["get", KINDS, "-A", "-o", format]).await?;
        assert_eq!(diagnose(cluster, &["-f", "-"], &dump).await?, expected, "{format}");
    }
    let description = cluster.kubectl(&["describe", "pod", "-n", "shop", "vault"]).await?;
    assert_eq!(diagnose(cluster, &["-f", "-"], &description).await?["vault"][0], "ClaimNotFound");
    Ok(())
}

async fn a_snapshot_agrees_and_holds_no_secret(Incidents { cluster, published, .. }: &Incidents) -> Result<()> {
    let snapshot = cluster.doctor(&["snapshot", "-A"], "").await?.expect_code(0)?;
    ensure!(!snapshot.contains(SECRET), "the snapshot holds the secret");
    assert_eq!(&diagnose(cluster, &["-f", "-"], &snapshot).await?, published);
    let vault = cluster.diagnosis(&cluster.api.get("Pod", "shop", "vault").await?, "ClaimNotFound").await?;
    ensure!(mentions(&vault, &[SECRET]).is_err(), "the diagnosis holds the secret");
    Ok(())
}

async fn audit_warns_until_the_strategy_is_mended(Incidents { cluster, .. }: &Incidents) -> Result<()> {
    let report = cluster.doctor(&["audit", "-n", "mail"], "").await?.expect_code(1)?;
    ensure!(report.contains("inbox") && report.contains("Recreate") && !report.contains("shop"), "{report}");

    // A change of strategy alone starts no rollout, so the other checks see the same Pods.
    let recreate = json!({"spec": {"strategy": {"type": "Recreate", "rollingUpdate": null}}});
    cluster.api.patch("Deployment", "mail", "inbox", recreate).await?;
    cluster.doctor(&["audit", "-n", "mail"], "").await?.expect_code(0)?;
    Ok(())
}

async fn kubectl_runs_it_as_a_plugin(Incidents { cluster, .. }: &Incidents) -> Result<()> {
    let binary = binary::path().await?;
    let mut folder = binary.parent().context("the binary has no folder")?;
    // Cargo builds the plugin beside the program. One that was given comes alone, and is linked as krew would.
    if std::env::var_os("VOLUME_DOCTOR_BIN").is_some() {
        folder = cluster.folder();
        std::os::unix::fs::symlink(&binary, folder.join("kubectl-volume_doctor"))?;
    }
    let folder = folder.display();
    let line =
        format!("PATH='{folder}':$PATH kubectl volume-doctor diagnose -n shop deployment/web 2>&1 || echo exit $?");
    let text = cluster.shell(&line).await?;
    ensure!(text.contains("RollingUpdateDeadlock") && text.ends_with("exit 1\n"), "{text}");
    Ok(())
}
