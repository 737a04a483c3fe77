//! `history`, on incidents that are written by hand. No controller runs.

use anyhow::{Context, Result, ensure};
use e2e::cluster::Options;
use e2e::process::Output;
use e2e::proxy::{Proxy, Verdict};
use e2e::{Cluster, Group, Object, Suite, merged, scenarios};
use futures::{StreamExt, TryStreamExt};
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

const KIND: &str = "VolumeIncident";
const HOME: &str = "volume-doctor";

pub fn register(suite: &mut Suite) {
    let bare = async || Cluster::start_with(Options { bare: true, ..Options::default() }).await;
    suite.add(Group::on(bare).in_turn(scenarios![without_the_crd_it_says_what_to_install]));
    let reading = scenarios![
        filters_choose_the_incidents,
        another_namespace_does_not_read_as_no_incidents,
        one_incident_is_a_timeline,
        a_list_holds_the_stored_objects,
        a_reader_needs_the_permission_only_where_they_are_stored,
    ];
    let writing = scenarios![two_controllers_may_use_one_name, two_thousand_are_read_in_pages];
    suite.add(Group::on(bare).set_up(async |cluster| stage(cluster).await).together(reading).in_turn(writing));
}

fn ago(minutes: i64) -> String {
    format!("{:.0}", Timestamp::now() - SignedDuration::from_mins(minutes))
}

fn web() -> Value {
    json!({"kind": "Deployment", "namespace": "shop", "name": "web"})
}

/// A deadlock that began so many minutes ago, and lasted for twelve.
fn resolved(minutes: i64) -> Value {
    let (start, end) = (ago(minutes), ago(minutes - 12));
    json!({
        "state": "Resolved", "cause": "RollingUpdateDeadlock", "summary": "The old Pod keeps claim web.",
        "startedAt": start, "resolvedAt": end, "resolution": "Repaired",
        "affected": {"subjects": 1, "workloads": [web()], "namespaces": ["shop"]},
        "timeline": [
            {"time": start, "message": "Pod shop/web-1 became stuck: \u{1b}[2Jno\nroom"},
            {"time": end, "message": "Resolved after 12m: Repaired."},
        ],
    })
}

async fn store(cluster: &Cluster, namespace: &str, name: &str, root: Value, status: Value) -> Result<()> {
    let metadata = json!({"name": name, "namespace": namespace});
    cluster.api.create(json!({"kind": KIND, "metadata": metadata, "spec": {"root": root}})).await?;
    if !status.is_null() {
        cluster.api.patch(KIND, namespace, &format!("{name}/status"), json!({"status": status})).await?;
    }
    Ok(())
}

async fn stage(cluster: &Cluster) -> Result<()> {
    let crds: Vec<Value> = serde_saphyr::from_multiple(&cluster.doctor(&["crds"], "").await?.expect_code(0)?)?;
    cluster.add_crd(crds.into_iter().find(|it| it.text("/spec/names/kind") == KIND).context("no CRD")?).await?;
    for namespace in [HOME, "ops"] {
        cluster.add_namespace(namespace).await?;
    }
    let workloads = [web(), json!({"kind": "CronJob", "namespace": "bank", "name": "report"})];
    let open = json!({
        "state": "Open", "cause": "VolumeHeldByUnreachableNode", "startedAt": ago(30),
        "affected": {"subjects": 5, "workloads": workloads, "namespaces": ["bank", "shop"]},
    });
    store(cluster, HOME, "node-2", json!({"kind": "Node", "name": "node-2"}), open).await?;
    store(cluster, HOME, "web-today", web(), resolved(120)).await?;
    store(cluster, HOME, "web-old", web(), resolved(5 * 24 * 60 + 60)).await?;
    store(cluster, HOME, "unwritten", json!({"kind": "StorageClass", "name": "fast"}), Value::Null).await
}

async fn history(cluster: &Cluster, arguments: &str) -> Result<Output> {
    cluster.doctor(&["history"].into_iter().chain(arguments.split_whitespace()).collect::<Vec<_>>(), "").await
}

async fn items(cluster: &Cluster, arguments: &str) -> Result<Vec<Value>> {
    let list: Value = serde_json::from_str(&history(cluster, &format!("{arguments} -o json")).await?.expect_code(0)?)?;
    Ok(list.items("/items").to_vec())
}

fn says(text: &str, phrases: &[&str]) -> Result<()> {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    phrases.iter().try_for_each(|phrase| line.contains(phrase).then_some(()).context(format!("no {phrase:?}:\n{text}")))
}

fn fails_with(output: Output, phrases: &[&str]) -> Result<()> {
    ensure!(output.code == Some(2) && output.stdout.is_empty(), "{output:?}");
    says(&output.stderr, phrases)
}

async fn without_the_crd_it_says_what_to_install(cluster: &Cluster) -> Result<()> {
    for arguments in ["-A -o json", "web-1", "--controller-namespace ops"] {
        fails_with(history(cluster, arguments).await?, &["lacks the CRD volumeincidents.volumedoctor.dev"])?;
    }
    let error = history(cluster, "").await?.stderr;
    let command = error.lines().find_map(|line| line.strip_prefix("To upgrade the CRDs: volume-doctor"));
    let program = e2e::binary::path().await?;
    cluster.shell(&format!("'{}'{}", program.display(), command.context(error.clone())?)).await?;
    let text =
        cluster.eventually("the CRD to be served", async || history(cluster, "-A").await?.expect_code(0)).await?;
    says(&text, &["No incident is recorded in the last 24h.", "only while the controller runs"])
}

async fn filters_choose_the_incidents(cluster: &Cluster) -> Result<()> {
    for (arguments, expected) in [
        ("-A", "unwritten node-2 web-today"),
        ("-A --since 1h", "unwritten node-2"),
        ("-n shop --since 30d", "node-2 web-today web-old"),
        ("-n bank", "node-2"),
        ("namespace/bank", "node-2"),
        ("-n shop deploy/web", "node-2 web-today"),
        ("-n bank deploy/web", ""),
        ("-A cronjob report", "node-2"),
        ("-n other node/node-2", "node-2"),
        ("sc fast", "unwritten"),
        ("-A --controller-namespace ops", ""),
    ] {
        let items = items(cluster, arguments).await?;
        assert_eq!(items.iter().map(Object::name).collect::<Vec<_>>().join(" "), expected, "{arguments}");
    }
    let text = history(cluster, "-n shop").await?.expect_code(0)?;
    says(&text, &["2 incidents for namespace shop in the last 24h; 1 open.", "RollingUpdateDeadlock 12m 1"])?;
    says(&text, &["Deployment shop/web 2 ", "1 older incident. Use --since 6d."])?;
    fails_with(history(cluster, "--since yesterday").await?, &["30d"])
}

async fn another_namespace_does_not_read_as_no_incidents(cluster: &Cluster) -> Result<()> {
    let hint = ["3 incidents outside namespace default. Add -A."];
    says(&history(cluster, "").await?.expect_code(0)?, &hint)?;
    says(&history(cluster, "-o json").await?.stderr, &hint)
}

async fn one_incident_is_a_timeline(cluster: &Cluster) -> Result<()> {
    let start = cluster.api.get(KIND, HOME, "web-old").await?.text("/status/startedAt").replace(['T', 'Z'], " ");
    for arguments in ["web-old", "vinc/web-old -n other", "vinc web-old --since 1m"] {
        let text = history(cluster, arguments).await?.expect_code(0)?;
        let entry = format!("{start}+0:00:00 Pod shop/web-1 became stuck: [2Jno room");
        says(&text, &["# Volume incident web-old", "Root: Deployment shop/web", "Duration: 12m", &entry])?;
    }
    says(&history(cluster, "unwritten").await?.expect_code(0)?, &["has not yet written its status"])?;
    fails_with(history(cluster, "web").await?, &["there is no incident web;"])?;
    let list = history(cluster, "-n shop").await?.expect_code(0)?;
    let offered = list.lines().find_map(|line| line.strip_prefix("For a timeline: volume-doctor history "));
    says(&history(cluster, offered.context("no command")?).await?.expect_code(0)?, &["State: Open as of"])
}

async fn a_list_holds_the_stored_objects(cluster: &Cluster) -> Result<()> {
    let stored: Value =
        serde_json::from_str(&cluster.kubectl(&["get", "vinc/web-today", "-n", HOME, "-ojson"]).await?)?;
    assert_eq!(items(cluster, "-n shop").await?.last(), Some(&stored));
    let yaml: Value = serde_saphyr::from_str(&history(cluster, "web-today -o yaml").await?.expect_code(0)?)?;
    assert_eq!(yaml, json!({"apiVersion": "v1", "kind": "List", "items": [stored]}));
    Ok(())
}

async fn a_reader_needs_the_permission_only_where_they_are_stored(cluster: &Cluster) -> Result<()> {
    let user = "system:serviceaccount:ops:reader";
    let as_reader = async |arguments: &str| history(cluster, &format!("{arguments} --as {user}")).await;
    for arguments in ["-A", "web-old"] {
        let needed = ["list volumeincidents.volumedoctor.dev", "ClusterRole volume-doctor-history"];
        fails_with(as_reader(arguments).await?, &needed)?;
    }
    cluster.kubectl(&["create", "role", "reader", "-n", HOME, "--verb=list", "--resource=volumeincidents"]).await?;
    cluster.kubectl(&["create", "rolebinding", "reader", "-n", HOME, "--role=reader", "--user", user]).await?;
    let right = json!({"verb": "list", "group": "volumedoctor.dev", "resource": "volumeincidents", "namespace": HOME});
    cluster.until_allowed("ops", "reader", right).await?;

    let guessed = as_reader("-A").await?;
    says(&guessed.stderr, &["only volume-doctor was read"])?;
    says(&guessed.expect_code(0)?, &["web-today"])?;
    let told = as_reader("web-old --controller-namespace volume-doctor").await?;
    ensure!(told.code == Some(0) && told.stderr.is_empty(), "{told:?}");
    fails_with(as_reader("-A --controller-namespace ops").await?, &["may not read the incidents in namespace ops"])
}

async fn two_controllers_may_use_one_name(cluster: &Cluster) -> Result<()> {
    store(cluster, "ops", "web-old", web(), merged(resolved(9000), json!({"cause": "DiskNotFound"}))).await?;
    fails_with(history(cluster, "web-old").await?, &["ops and volume-doctor", "--controller-namespace"])?;
    says(&history(cluster, "web-old --controller-namespace ops").await?.expect_code(0)?, &["DiskNotFound"])
}

async fn two_thousand_are_read_in_pages(cluster: &Cluster) -> Result<()> {
    let root = json!({"kind": "CSIDriver", "name": "busy"});
    let add = async |n: i64| store(cluster, HOME, &format!("busy-{n}"), root.clone(), resolved(20 + n % 1000)).await;
    futures::stream::iter(0..2000).map(add).buffer_unordered(16).try_collect::<()>().await?;
    let text = history(cluster, "csidriver/busy").await?.expect_code(0)?;
    says(&text, &["2000 incidents for CSIDriver busy", "RollingUpdateDeadlock 16d 2000"])?;
    ensure!(text.lines().all(|line| line.chars().count() <= 100), "{text}");

    // A list that is refused halfway must pass neither for whole, nor for a reason to read its first page again.
    let proxy = Proxy::start(cluster).await?;
    proxy.set_rule(|it| {
        if it.namespace.is_empty() && it.uri.contains("continue=") { Verdict::Status(403) } else { Verdict::Pass }
    });
    let mut config: Value = serde_json::from_slice(&std::fs::read(cluster.kubeconfig())?)?;
    config["clusters"][0]["cluster"]["server"] = proxy.url().into();
    let file = cluster.folder().join("proxied.kubeconfig");
    std::fs::write(&file, config.to_string())?;
    fails_with(history(cluster, &format!("-A --kubeconfig {}", file.display())).await?, &["403"])
}
