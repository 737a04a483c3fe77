//! What the controller's diagnoses add to a live `diagnose`, and the commands that it prints beside its table.

use anyhow::{Context, Result, ensure};
use e2e::controller::ALL_ACTIONS;
use e2e::played::Attacher;
use e2e::process::Output;
use e2e::proxy::{Proxy, Seen, Verdict};
use e2e::{Cluster, Controller, Object, Scene, Suite, binary, manifests, merged, standalone};
use serde_json::{Value, json};

use crate::support::{Watched, installed};

const DIAGNOSES: &str = "volumediagnoses";
const HELD: &str = "VolumeHeldByUnreachableNode";
const CORRUPT: &str = "rpc error: code = Internal desc = UNEXPECTED INCONSISTENCY; RUN fsck MANUALLY.";

pub fn register(suite: &mut Suite) {
    suite.add_each(standalone![
        a_tenant_gets_the_controllers_cause,
        a_kept_cause_outlives_its_event_but_not_its_fault,
        the_printed_commands_show_and_approve
    ]);
}

async fn diagnose(cluster: &Cluster, arguments: &[&str]) -> Result<Output> {
    cluster.doctor(&[&["diagnose", "--stuck-after=1s"], arguments].concat(), "").await
}

/// The first diagnosis's cause, and whether it is marked as the controller's.
async fn answer(cluster: &Cluster, arguments: &[&str]) -> Result<(String, bool)> {
    let list: Value =
        serde_json::from_str(&diagnose(cluster, &[arguments, &["-o=json"]].concat()).await?.expect_code(1)?)?;
    let is_borrowed = list["items"][0]["metadata"]["annotations"]["volumedoctor.dev/source"] == "controller";
    Ok((list.text("/items/0/status/cause").into(), is_borrowed))
}

/// Lets the scene's service account `default` read these in its namespace.
async fn grant(scene: &Scene<'_>, group: &str, resources: &[&str]) -> Result<()> {
    let metadata = json!({"name": resources[0], "namespace": scene.name});
    let rules = json!([{"apiGroups": [group], "resources": resources, "verbs": ["get", "list"]}]);
    scene.api.create(json!({"kind": "Role", "metadata": metadata, "rules": rules})).await?;
    let binding = json!({
        "kind": "RoleBinding", "metadata": metadata,
        "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": resources[0]},
        "subjects": [{"kind": "ServiceAccount", "name": "default", "namespace": scene.name}],
    });
    scene.api.create(binding).await?;
    let right = json!({"verb": "get", "group": group, "resource": resources[0], "namespace": scene.name});
    scene.cluster.until_allowed(&scene.name, "default", right).await
}

fn reads(proxy: &Proxy) -> Vec<Seen> {
    proxy.requests().into_iter().filter(|request| request.resource == DIAGNOSES).collect()
}

async fn a_tenant_gets_the_controllers_cause() -> Result<()> {
    let cluster = Watched::start().await?;
    let scene = cluster.scene("shop").await?;
    scene.add_volume("web", "ReadWriteOnce").await?;
    let old = scene.run(scene.deployment("web", "web")).await?;
    scene.cordon(old.text("/spec/nodeName"), true).await?;
    cluster.played.stop_node(old.text("/spec/nodeName")).await?;
    scene.api.delete("Pod", "shop", old.name()).await?;
    let pod = scene.successor(&old).await?;
    cluster.diagnosis(&pod, HELD).await?;
    grant(&scene, "", &["pods", "persistentvolumeclaims", "events"]).await?;
    grant(&scene, "apps", &["deployments", "replicasets"]).await?;
    let proxy = Proxy::start(&cluster).await?;
    let kubeconfig = cluster.kubeconfig_for("shop", "default", proxy.url()).await?.display().to_string();
    let tenant = [pod.name(), "--kubeconfig", &kubeconfig];

    let alone = async || {
        let output = diagnose(&cluster, &tenant).await?;
        let is_own = output.stdout.starts_with("VolumeHeldByOtherPod") && !output.stdout.contains("controller");
        ensure!(output.code == Some(1) && is_own, "{output:?}");
        Ok(output)
    };
    let forbidden = scene.eventually("the Event that misleads a tenant", alone).await?;
    ensure!(!forbidden.stderr.contains(DIAGNOSES), "{forbidden:?}");

    grant(&scene, "volumedoctor.dev", &[DIAGNOSES]).await?;
    let before = reads(&proxy).len();
    assert_eq!(answer(&cluster, &tenant).await?, (HELD.into(), true));
    let asked: Vec<_> = reads(&proxy).into_iter().skip(before).map(|it| (it.verb, it.name)).collect();
    assert_eq!(asked, [("get", pod.name().to_owned())]);
    // kubectl sends no token to a proxy without TLS.
    let direct = cluster.kubeconfig_for("shop", "default", &cluster.url()).await?.display().to_string();
    let text = diagnose(&cluster, &[pod.name(), "--kubeconfig", &direct]).await?.expect_code(1)?;
    ensure!(text.starts_with(HELD) && text.contains("From the controller's diagnosis"), "{text}");
    let way = text.lines().find(|line| line.contains("get volumediagnosis ")).context("no way to the steps")?;
    ensure!(cluster.shell(way).await?.contains("out-of-service"));
    assert_eq!(answer(&cluster, &[pod.name(), "-n", "shop"]).await?, (HELD.into(), false));

    let garbled = Verdict::Answer(200, json!({"status": 7}));
    for fault in [Verdict::Status(404), Verdict::Status(500), Verdict::Throttle { seconds: 1 }, Verdict::Hang, garbled]
    {
        proxy.set_rule(move |request| if request.resource == DIAGNOSES { fault.clone() } else { Verdict::Pass });
        assert_eq!(alone().await?.stderr, forbidden.stderr);
    }

    // Following, one failed read changes no answer. The second look fails, and after the third the Pod goes.
    let mut looks = 0;
    proxy.set_rule(move |request| {
        looks += usize::from(request.resource == DIAGNOSES);
        if request.resource == DIAGNOSES && looks == 2 { Verdict::Status(500) } else { Verdict::Pass }
    });
    let before = reads(&proxy).len();
    let mend = async {
        let has_looked = async || (reads(&proxy).len() > before + 2).then_some(()).context("it has not");
        scene.eventually("a third look", has_looked).await?;
        scene.api.force_delete(&pod).await
    };
    let following = [&tenant[..], &["-w"]].concat();
    let (followed, ()) = tokio::try_join!(diagnose(&cluster, &following), mend)?;
    let text = followed.expect_code(0)?;
    ensure!(text.matches("What to do").count() == 1 && text.contains("Cleared:"), "{text}");
    Ok(())
}

async fn a_kept_cause_outlives_its_event_but_not_its_fault() -> Result<()> {
    let cluster = installed(&[]).await?;
    let (controller, scene) = tokio::try_join!(Controller::start(&cluster, &[]), cluster.scene("shop"))?;
    let volume = scene.add_volume("data", "ReadWriteOnce").await?;
    cluster.played.set_mount_error(&volume, Some(CORRUPT));
    let pod = scene.api.create(scene.pod("web", "data")).await?;
    cluster.diagnosis(&pod, "FilesystemCorrupt").await?;
    let target = ["web", "-n", "shop"];
    assert_eq!(answer(&cluster, &target).await?, ("FilesystemCorrupt".into(), false));

    let kept = async || {
        cluster.kubectl(&["delete", "events", "--all", "-n", "shop"]).await?;
        let answer = answer(&cluster, &target).await?;
        ensure!(answer == ("FilesystemCorrupt".into(), true), "it says {answer:?}");
        Ok(())
    };
    scene.eventually("the kept cause", kept).await?;

    controller.stop("KILL").await?;
    cluster.played.set_mount_error(&volume, None);
    scene.ready_pod("web").await?;
    ensure!(cluster.find_diagnosis(&pod).await?.is_some(), "no stale diagnosis is left");
    diagnose(&cluster, &target).await?.expect_code(0)?;
    diagnose(&cluster, &["-A"]).await?.expect_code(0).map(drop)
}

/// Runs a printed line, and gives its output and exit code.
async fn paste(cluster: &Cluster, line: &str) -> Result<String> {
    let program = binary::path().await?;
    cluster
        .shell(&format!("'{}'{} || echo exit $?", program.display(), line.trim().trim_start_matches("volume-doctor")))
        .await
}

async fn the_printed_commands_show_and_approve() -> Result<()> {
    let cluster = Watched::with(ALL_ACTIONS, &[]).await?;
    let (shop, bank, mail) = tokio::try_join!(cluster.scene("shop"), cluster.scene("bank"), cluster.scene("mail"))?;
    let (rollout, orphan, unattached) = tokio::try_join!(
        shop.deadlock("web", "ReadWriteOnce"),
        bank.orphan_with_deleting_volume("db"),
        mail.unattached("inbox", Attacher::Silent),
    )?;
    let classless =
        merged(mail.claim("spool", "ReadWriteOnce"), json!({"spec": {"storageClassName": "gone", "volumeName": null}}));
    cluster.diagnosis(&mail.api.create(classless).await?, "StorageClassNotFound").await?;
    cluster.diagnosis(&unattached, "AttacherNotResponding").await?;
    // Wider than the rest, so that each of those gets a command.
    mail.api.create(merged(mail.deployment("wide", "missing"), json!({"spec": {"replicas": 3}}))).await?;
    let are_made = async || (mail.pods("wide").await?.len() == 3).then_some(()).context("they are not");
    mail.eventually("three Pods", are_made).await?;
    let mut plans = Vec::new();
    for (name, action, subject) in
        [("shop", "ScaleDownOldReplicaSet", &rollout.new_pod), ("bank", "DetachOrphanedAttachment", &orphan.attachment)]
    {
        shop.api.create(manifests::policy(name, "Approve", name, &[action])).await?;
        let is_pending = |it: &Value| it["status"]["remediation"]["state"] == "AwaitingApproval";
        let diagnosis = cluster.diagnosis_that(subject, "has a plan", is_pending).await?;
        let (name, id) = (diagnosis.name(), diagnosis.text("/status/remediation/planID"));
        plans.push(format!("volume-doctor approve {name} -n {} --plan {id}", diagnosis.namespace()));
    }

    let text = diagnose(&cluster, &["-A"]).await?.expect_code(1)?;
    ensure!(text.contains("incidents, worst first") && text.contains("\n1. ClaimNotFound"), "{text}");
    let mut shown = 0;
    for entry in text.split("\n\n").filter(|entry| entry.contains("    volume-doctor diagnose ")) {
        let headline = entry.split_once(". ").and_then(|(_, rest)| rest.split("  (").next()).context("no headline")?;
        let command = entry.lines().find(|line| line.contains("volume-doctor diagnose ")).context("no command")?;
        let full = paste(&cluster, command).await?;
        ensure!(
            full.contains(headline) && full.contains("What to do") && full.ends_with("exit 1\n"),
            "{command}: {full}"
        );
        ensure!(plans.iter().all(|plan| !entry.contains(plan) || full.contains(plan)), "{full}");
        shown += 1;
    }
    ensure!(shown >= 4 && text.lines().filter(|line| line.ends_with(" *")).count() >= 2, "{text}");

    // So many subjects are looked up in one paged list.
    for number in 0..7 {
        shop.api
            .create(merged(shop.pod(&format!("gated-{number}"), "web"), json!({"spec": {"schedulerName": "none"}})))
            .await?;
    }
    let proxy = Proxy::start(&cluster).await?;
    let kubeconfig = cluster.folder().join("proxied");
    std::fs::write(&kubeconfig, std::fs::read_to_string(cluster.kubeconfig())?.replace(&cluster.url(), proxy.url()))?;
    let is_listed = async || {
        let before = reads(&proxy).len();
        let output = diagnose(&cluster, &["-A", "-o=json", "--kubeconfig", &kubeconfig.to_string_lossy()]).await?;
        let asked = reads(&proxy).split_off(before);
        ensure!(matches!(&asked[..], [only] if only.verb == "list" && only.uri.contains("limit=")), "{asked:?}");
        output.expect_code(1)
    };
    let listed = shop.eventually("one list", is_listed).await?;
    ensure!(listed.contains("volumedoctor.dev/plan-in"), "{listed}");
    cluster.kubectl(&["delete", "pods", "-n", "shop", "--field-selector=spec.schedulerName=none"]).await?;

    for plan in &plans {
        ensure!(text.contains(&format!("{plan}\n")), "{plan} is not in {text}");
        let said = paste(&cluster, plan).await?;
        ensure!(said.starts_with("Approved plan"), "{said}");
    }
    shop.until("Pod", rollout.new_pod.name(), "be ready", Object::is_ready).await?;
    bank.gone("VolumeAttachment", orphan.attachment.name()).await
}
