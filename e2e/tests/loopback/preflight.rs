//! `preflight` on a live cluster, held against what a real drain then does.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use e2e::{Cluster, Group, Object, Scene, Suite, binary, merged, scenarios};
use serde_json::{Value, json};

const ZONE: &str = "topology.kubernetes.io/zone";

pub fn register(suite: &mut Suite) {
    suite.add(Group::on(start).together(scenarios![
        a_drain_goes_as_foreseen,
        too_few_slots_strand_one_of_two,
        being_unable_to_look_is_no_all_clear
    ]));
}

/// The program is built first, so that no wait has to cover that.
async fn start() -> Result<Cluster> {
    binary::path().await?;
    Cluster::start().await
}

/// The cause and confidence for each Pod's app.
async fn foreseen(cluster: &Cluster, arguments: &[&str], input: &str) -> Result<BTreeMap<String, String>> {
    let output = cluster.doctor(&[&["preflight", "-o", "json"], arguments].concat(), input).await?;
    let list: Value = serde_json::from_str(&output.expect_code(1)?)?;
    let entry = |it: &Value| {
        let verdict = format!("{} {}", it.text("/status/cause"), it.text("/status/confidence"));
        (it.text("/status/workload/name").to_owned(), verdict)
    };
    Ok(list.items("/items").iter().map(entry).collect())
}

/// A StatefulSet with a volume of its own name, and these additions to the PV's and the Pod's spec.
async fn app(scene: &Scene<'_>, name: &str, volume: Value, pod: Value) -> Result<Value> {
    let volume = merged(scene.persistent_volume(name, "ReadWriteOnce"), json!({"spec": volume}));
    scene.bind(volume, scene.claim(name, "ReadWriteOnce")).await?;
    scene.run(merged(scene.stateful_set(name, name), json!({"spec": {"template": {"spec": pod}}}))).await
}

async fn a_drain_goes_as_foreseen(cluster: &Cluster) -> Result<()> {
    let scene = cluster.empty_scene("zones").await?;
    cluster.played.add_node(&scene.new_node(1).label(ZONE, "east")).await?;
    let east = json!({"matchExpressions": [{"key": ZONE, "operator": "In", "values": ["east"]}]});
    let term = json!({"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"app": "noisy"}}});
    let shy = json!({"affinity": {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}});
    let (zonal, shy, free) = tokio::try_join!(
        app(&scene, "zonal", json!({"nodeAffinity": {"required": {"nodeSelectorTerms": [east]}}}), json!({})),
        app(&scene, "shy", json!({}), shy),
        app(&scene, "free", json!({}), json!({})),
    )?;
    cluster.played.add_node(&scene.new_node(2).label(ZONE, "west")).await?;
    // It has no volume, so only preflight has a reason to read it.
    let mut noisy = scene.pod_on("noisy", "", &scene.node(2));
    noisy["spec"]["volumes"] = json!([]);
    noisy["spec"]["containers"][0]["volumeMounts"] = json!([]);
    scene.run(noisy).await?;

    let expected =
        BTreeMap::from(["shy", "zonal"].map(|app| (app.to_owned(), "TopologyConflict Confirmed".to_owned())));
    scene
        .eventually("the API server's cache to have it all", async || {
            let found = foreseen(cluster, &["zones-1"], "").await?;
            ensure!(found == expected, "{found:?}");
            Ok(())
        })
        .await?;
    assert_eq!(foreseen(cluster, &["-l", &format!("{ZONE}=east")], "").await?, expected);
    let snapshot = cluster.doctor(&["snapshot", "-A"], "").await?.expect_code(0)?;
    assert_eq!(foreseen(cluster, &["node/zones-1", "-f", "-"], &snapshot).await?, expected);
    cluster.doctor(&["preflight", "zones-2"], "").await?.expect_code(0)?;

    cluster.kubectl(&["drain", "zones-1"]).await?;
    for stuck in [zonal, shy] {
        assert_eq!(scene.successor(&stuck).await?.text("/spec/nodeName"), "");
    }
    assert_eq!(scene.successor(&free).await?.text("/spec/nodeName"), "zones-2");
    scene.ready_pod("free").await.map(drop)
}

async fn too_few_slots_strand_one_of_two(cluster: &Cluster) -> Result<()> {
    let scene = cluster.empty_scene("slots").await?;
    cluster.played.add_node(&scene.new_node(1)).await?;
    let (one, two) =
        tokio::try_join!(app(&scene, "one", json!({}), json!({})), app(&scene, "two", json!({}), json!({})))?;
    cluster.played.add_node(&scene.new_node(2).driver(&scene.driver, Some(1))).await?;
    scene
        .eventually("preflight to count the new node's slots", async || {
            let text = cluster.doctor(&["preflight", "slots-1"], "").await?.expect_code(1)?;
            ensure!(text.contains("at least one of 2 Pods") && text.contains("AttachLimitReached"), "{text}");
            Ok(())
        })
        .await?;

    cluster.kubectl(&["drain", "slots-1"]).await?;
    let mut nodes =
        [scene.successor(&one).await?, scene.successor(&two).await?].map(|it| it.text("/spec/nodeName").to_owned());
    nodes.sort();
    assert_eq!(nodes, ["", "slots-2"]);
    Ok(())
}

async fn being_unable_to_look_is_no_all_clear(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("blind").await?;
    let pod = app(&scene, "db", json!({}), json!({})).await?;
    let ends = async |arguments: &[&str], code, phrase: &str| {
        let arguments = [&["preflight"], arguments].concat();
        let check = async || {
            let output = cluster.doctor(&arguments, "").await?;
            ensure!(output.code == Some(code) && format!("{output:?}").contains(phrase), "{output:?}");
            Ok(())
        };
        scene.eventually(&format!("preflight to say {phrase:?}"), check).await
    };
    let as_intern = [pod.text("/spec/nodeName"), "--as=intern"];
    let allow = async |name: &str, resources: &str| {
        cluster.kubectl(&["create", "clusterrole", name, "--verb=list", &format!("--resource={resources}")]).await?;
        cluster.kubectl(&["create", "clusterrolebinding", name, "--clusterrole", name, "--user=intern"]).await
    };
    ends(&["blind-9"], 2, "no node blind-9").await?;
    ends(&["-l", "pool=none"], 2, "matches pool=none").await?;
    ends(&as_intern, 2, "cannot list all pods").await?;
    allow("intern-core", "pods,nodes,persistentvolumeclaims,persistentvolumes").await?;
    ends(&as_intern, 2, "without the csinodes and the volumeattachments").await?;
    allow("intern-storage", "csinodes,volumeattachments,csidrivers,storageclasses").await?;
    ends(&as_intern, 0, "moves 1 Pod").await
}
