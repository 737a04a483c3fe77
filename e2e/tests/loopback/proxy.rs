//! The fault-injecting proxy, with a plain client behind it.

use std::sync::Arc;

use anyhow::{Context, Result};
use e2e::api::Api;
use e2e::cluster::Options;
use e2e::proxy::{Gate, Proxy, Verdict};
use e2e::{Cluster, Group, Object, Suite, eventually, scenarios};
use futures::{AsyncBufReadExt, TryStreamExt};
use serde_json::{Value, json};

pub fn register(suite: &mut Suite) {
    suite.add(Group::on(start).in_turn(scenarios![
        passes_the_clients_own_identity,
        answers_by_itself,
        holds_and_loses,
        meddles_with_a_watch
    ]));
}

struct Proxied {
    cluster: Cluster,
    proxy: Proxy,
    client: Api,
}

async fn start() -> Result<Proxied> {
    let cluster = Cluster::start_with(Options { bare: true, ..Options::default() }).await?;
    cluster.add_namespace("lab").await?;
    cluster.kubectl(&["-n", "lab", "create", "role", "maps", "--verb=*", "--resource=configmaps"]).await?;
    cluster
        .kubectl(&["-n", "lab", "create", "rolebinding", "maps", "--role=maps", "--serviceaccount=lab:default"])
        .await?;
    cluster
        .until_allowed("lab", "default", json!({"verb": "list", "resource": "configmaps", "namespace": "lab"}))
        .await?;
    let proxy = Proxy::start(&cluster).await?;
    let client = Api::from_kubeconfig(&cluster.kubeconfig_for("lab", "default", proxy.url()).await?).await?;
    Ok(Proxied { cluster, proxy, client })
}

fn map(name: &str) -> Value {
    json!({"kind": "ConfigMap", "metadata": {"name": name, "namespace": "lab"}})
}

async fn exists(cluster: &Cluster, name: &str) -> Result<bool> {
    Ok(cluster.api.find("ConfigMap", "lab", name).await?.is_some())
}

async fn passes_the_clients_own_identity(Proxied { cluster, proxy, client }: &Proxied) -> Result<()> {
    client.create(map("passed")).await?;
    assert!(client.list("Node", "").await.unwrap_err().to_string().contains("403"));

    let seen = proxy.requests();
    assert!(seen[0].is("create", "configmaps") && seen[0].namespace == "lab" && seen[0].body.name() == "passed");
    assert!(seen[1].is("list", "nodes") && !seen[1].is_write());
    let write = eventually("the audit log", async || cluster.writes()?.pop().context("it has no write")).await?;
    assert_eq!((&*write.user, &*write.name, write.code), ("system:serviceaccount:lab:default", "passed", 201));
    Ok(())
}

async fn answers_by_itself(Proxied { cluster, proxy, client }: &Proxied) -> Result<()> {
    for (verdict, error) in [
        (Verdict::Status(503), "503"),
        (Verdict::Throttle { seconds: 1 }, "429"),
        (Verdict::Answer(409, json!({"message": "taken"})), "taken"),
        (Verdict::Disconnect, "POST"),
    ] {
        proxy.set_rule(move |_| verdict.clone());
        assert!(client.create(map("refused")).await.unwrap_err().to_string().contains(error));
    }
    proxy.set_rule(|_| Verdict::Hang);
    let cut =
        eventually("a hanging request", async || (proxy.cut(|it| it.is_write()) == 1).then_some(()).context("none"));
    let (hung, cut) = tokio::join!(client.create(map("refused")), cut);
    assert!(hung.is_err());
    assert!(!exists(cluster, "refused").await?);
    cut
}

async fn holds_and_loses(Proxied { cluster, proxy, client }: &Proxied) -> Result<()> {
    for (name, is_stored_while_held) in [("before", false), ("after", true)] {
        let gate = Gate::default();
        let verdict = if is_stored_while_held { Verdict::HoldAnswer } else { Verdict::HoldRequest }(gate.clone());
        proxy.set_rule(move |_| verdict.clone());
        tokio::try_join!(client.create(map(name)), async {
            gate.reached().await?;
            assert_eq!(exists(cluster, name).await?, is_stored_while_held);
            gate.release();
            Ok(())
        })?;
        assert!(exists(cluster, name).await?);
    }
    proxy.set_rule(|_| Verdict::LoseAnswer);
    assert!(client.create(map("lost")).await.is_err());
    assert!(exists(cluster, "lost").await?);
    Ok(())
}

async fn meddles_with_a_watch(Proxied { cluster, proxy, client }: &Proxied) -> Result<()> {
    proxy.set_rule(|_| Verdict::Rewrite(Arc::new(|line| Some(line.replace("watched", "rewritten")))));
    // With no version, the API server first waits for its cache to be fresh, and on an idle kind may give up.
    let query = "watch=true&resourceVersion=0&timeoutSeconds=90&fieldSelector=metadata.name%3Dwatched";
    let path = format!("/api/v1/namespaces/lab/configmaps?{query}");
    let mut lines = Box::pin(client.client().request_stream(http::Request::get(path).body(Vec::new())?).await?.lines());

    cluster.api.create(map("watched")).await?;
    let event: Value = serde_json::from_str(&lines.try_next().await?.context("the watch ended")?)?;
    assert_eq!(event["object"].name(), "rewritten", "{event}");
    assert_eq!(client.get("ConfigMap", "lab", "watched").await?.name(), "rewritten");

    assert_eq!(proxy.inject(|it| it.resource == "configmaps", "an extra line"), 1);
    assert_eq!(lines.try_next().await?.as_deref(), Some("an extra line"));
    assert_eq!(proxy.cut(|it| it.verb == "watch"), 1);
    assert!(!matches!(lines.try_next().await, Ok(Some(_))));
    Ok(())
}
