//! The ways to say what to diagnose, on the cluster and on a dump of it.

use anyhow::{Result, ensure};
use e2e::suite::Scenario;
use e2e::{Scene, merged, scenarios};
use jiff::Timestamp;
use serde_json::json;

use super::{Shop, fails_with, subjects};

pub fn all() -> Vec<Scenario<Shop>> {
    scenarios![a_kind_and_a_name_may_be_two_words, a_cron_job_covers_the_pods_of_its_jobs, labels_select_as_in_kubectl]
}

async fn stuck(shop: &Shop, arguments: &[&str]) -> Result<Vec<String>> {
    let output = shop.doctor(&[&["diagnose", "-o", "json"], arguments].concat(), "").await?;
    ensure!(matches!(output.code, Some(0 | 1)), "{arguments:?}: {output:?}");
    Ok(subjects(&serde_json::from_str(&output.stdout)?))
}

async fn dump(shop: &Shop, scene: &Scene<'_>) -> Result<String> {
    shop.file(shop.doctor(&["snapshot", "-n", &scene.name], "").await?.expect_code(0)?)
}

async fn a_kind_and_a_name_may_be_two_words(shop: &Shop) -> Result<()> {
    for words in ["-n shop pod web", "-n shop pods.v1. web", "namespace/shop", "-n default ns shop", "-A ns/shop"] {
        assert_eq!(stuck(shop, &words.split(' ').collect::<Vec<_>>()).await?, ["web"], "{words}");
    }
    for (words, phrase) in [
        ("namespace/typo", "namespace typo does not exist"),
        ("-n shop pod typo", "Pod typo does not exist"),
        ("-n shop cronjob/typo", "CronJob typo does not exist"),
        ("-n shop job/typo", "Job typo does not exist"),
        ("-n shop daemonset/typo", "DaemonSet typo does not exist"),
        ("pod/web pod/db", "one target"),
        ("secret web", "cannot diagnose secret"),
        ("pod/web -l a=b", "not both"),
        ("-l a=b=c", "expected a selector"),
        ("-w -f -", "cannot be used with"),
    ] {
        fails_with(shop.doctor(&[vec!["diagnose"], words.split(' ').collect()].concat(), "").await?, phrase)?;
    }
    Ok(())
}

async fn a_cron_job_covers_the_pods_of_its_jobs(shop: &Shop) -> Result<()> {
    let scene = shop.scene("nightly").await?;
    let template = json!({"spec": merged(scene.pod("x", "missing")["spec"].take(), json!({"restartPolicy": "Never"}))});
    let scheduled = format!("backup-{}", Timestamp::now().as_second() / 60);
    for (cron_job, jobs) in [("backup", [&scheduled, "by-hand"]), ("backup-more", ["backup-more-1", "backup-2"])] {
        let spec = json!({"schedule": "@daily", "suspend": true, "jobTemplate": {"spec": {"template": template}}});
        let object = json!({"apiVersion": "batch/v1", "kind": "CronJob", "metadata": {"name": cron_job}, "spec": spec});
        shop.kubectl(&["create", "-n", "nightly", "-f", &shop.file(object)?]).await?;
        for job in jobs {
            shop.kubectl(&["create", "job", "-n", "nightly", job, &format!("--from=cronjob/{cron_job}")]).await?;
        }
    }
    let all = async || {
        ensure!(stuck(shop, &["-n", "nightly"]).await?.len() == 4, "some are missing");
        Ok(())
    };
    scene.eventually("four stuck Pods", all).await?;

    let jobs =
        |pods: Vec<String>| pods.iter().filter_map(|it| Some(it.rsplit_once('-')?.0.into())).collect::<Vec<String>>();
    assert_eq!(jobs(stuck(shop, &["-n", "nightly", "cronjob/backup"]).await?), [&scheduled, "by-hand"]);
    assert_eq!(jobs(stuck(shop, &["-f", &dump(shop, &scene).await?, "cj", "backup"]).await?), [scheduled]);
    Ok(())
}

async fn labels_select_as_in_kubectl(shop: &Shop) -> Result<()> {
    let scene = shop.scene("labelled").await?;
    // The index does not keep the last of these labels.
    let own = "statefulset.kubernetes.io/pod-name";
    for (name, labels) in [("a", json!({"team": "red"})), ("b", json!({"team": "blue", own: "b"})), ("c", json!({}))] {
        scene.api.create(merged(scene.pod(name, "missing"), json!({"metadata": {"labels": labels}}))).await?;
    }
    let claim =
        json!({"metadata": {"labels": {"team": "green"}}, "spec": {"storageClassName": "absent", "volumeName": ""}});
    scene.api.create(merged(scene.claim("d", "ReadWriteOnce"), claim)).await?;
    let file = dump(shop, &scene).await?;
    for selector in ["team=red", "team!=red", "team in (red, green)", "!team", "team,team notin (red)", own, "team=x"] {
        let names = ["get", "pods,pvc", "-n", "labelled", "-l", selector, "-o", "jsonpath={.items[*].metadata.name}"];
        let expected = shop.kubectl(&names).await?;
        for source in [["-n", "labelled"], ["-f", &file]] {
            assert_eq!(
                stuck(shop, &[&source[..], &["-l", selector]].concat()).await?.join(" "),
                expected,
                "{selector}"
            );
        }
    }
    assert_eq!(stuck(shop, &["-A", "-l", "team"]).await?, ["a", "b", "d"]);
    assert_eq!(stuck(shop, &["-A", "pods", "-l", "team"]).await?, ["a", "b"]);
    let text = shop.doctor(&["diagnose", "ns/labelled", "-l", "team=x"], "").await?.expect_code(0)?;
    assert_eq!(text, "Nothing in namespace labelled matches team=x, so nothing was checked.\n");
    Ok(())
}
