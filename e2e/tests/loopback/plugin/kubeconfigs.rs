//! Finding the cluster in kubeconfig files.

use anyhow::{Result, ensure};
use e2e::process::{Process, free_port};
use e2e::suite::Scenario;
use e2e::{eventually, merged, scenarios};
use serde_json::json;

use super::Shop;

pub fn all() -> Vec<Scenario<Shop>> {
    scenarios![
        a_missing_file_among_several_is_passed_over,
        the_first_file_that_sets_something_wins,
        blank_fields_and_unused_entries_do_not_matter,
        certificate_data_may_be_wrapped,
        a_server_with_no_scheme_is_plain_http,
        a_general_proxy_is_not_used_for_this_machine,
        an_unusable_kubeconfig_says_why
    ]
}

async fn a_missing_file_among_several_is_passed_over(shop: &Shop) -> Result<()> {
    let (good, empty) = (shop.file(shop.admin_config(json!({})))?, shop.file("")?);
    let missing = format!("{good}.missing");
    for list in [format!("{missing}:{good}"), format!(":{empty}:{good}:{good}:{missing}:")] {
        shop.both_work(&[("KUBECONFIG", &list)], &[]).await?;
    }
    shop.both_work(&[("KUBECONFIG", &good)], &["--kubeconfig=", "--context="]).await?;
    shop.both_fail(&[("KUBECONFIG", &good)], &["--kubeconfig", &missing], &missing).await
}

async fn the_first_file_that_sets_something_wins(shop: &Shop) -> Result<()> {
    let blank = shop.file("apiVersion: v1\nkind: Config\ncurrent-context: \"\"\nclusters: null\npreferences: {}\n")?;
    let good = shop.file(shop.admin_config(json!({})))?;
    let overruled =
        shop.file(merged(shop.config(json!({}), json!({"token": "x"})), json!({"current-context": "x"})))?;
    shop.both_work(&[("KUBECONFIG", &format!("{blank}:{good}:{overruled}"))], &[]).await
}

async fn blank_fields_and_unused_entries_do_not_matter(shop: &Shop) -> Result<()> {
    let cluster = json!({"certificate-authority-data": "", "tls-server-name": "", "proxy-url": ""});
    let user =
        json!({"token": shop.token, "tokenFile": "", "client-key": "", "username": "", "password": "", "as": ""});
    let mut config = shop.config(cluster, user);
    let unused = json!({"name": "half-made", "context": {"namespace": "x"}});
    config["contexts"] = json!([unused, config["contexts"][0]]);
    shop.both_work(&[("KUBECONFIG", &shop.file(&config)?)], &[]).await?;

    // A blank namespace is `default`, and not every namespace.
    config["contexts"][1]["context"]["namespace"] = "".into();
    let text =
        shop.run(&["volume-doctor", "diagnose"], &[("KUBECONFIG", &shop.file(config)?)]).await?.expect_code(0)?;
    ensure!(text.contains("in namespace default"), "{text}");
    Ok(())
}

async fn certificate_data_may_be_wrapped(shop: &Shop) -> Result<()> {
    let data = shop.shell(&format!("base64 < '{}'", shop.certificate().display())).await?;
    let config = shop.admin_config(json!({"certificate-authority": "", "certificate-authority-data": data}));
    shop.both_work(&[("KUBECONFIG", &shop.file(config)?)], &[]).await
}

async fn a_server_with_no_scheme_is_plain_http(shop: &Shop) -> Result<()> {
    let port = free_port()?;
    let mut command = Process::command(e2e::tools::Tool::Kubectl.path()?);
    command.args(["proxy", &format!("--port={port}"), "--kubeconfig"]).arg(shop.kubeconfig());
    let proxy = Process::spawn(&mut command, &shop.folder().join("kubectl-proxy.log"))?;
    eventually("kubectl proxy", async || {
        ensure!(proxy.log().contains("Starting to serve"), proxy.log());
        Ok(())
    })
    .await?;
    // The token would be refused, if it were sent in the clear.
    let config = shop.config(json!({"server": format!("127.0.0.1:{port}")}), json!({"token": "private"}));
    shop.both_work(&[("KUBECONFIG", &shop.file(config)?)], &[]).await?;

    let config = shop.admin_config(json!({"server": shop.url().trim_start_matches("https://")}));
    shop.both_fail(&[("KUBECONFIG", &shop.file(config)?)], &[], "https://").await
}

async fn a_general_proxy_is_not_used_for_this_machine(shop: &Shop) -> Result<()> {
    let dead = format!("http://127.0.0.1:{}", free_port()?);
    shop.both_work(&[("HTTPS_PROXY", &dead)], &["-n", "shop"]).await?;
    let config = shop.file(shop.admin_config(json!({"proxy-url": dead})))?;
    shop.both_fail(&[("KUBECONFIG", &config), ("NO_PROXY", "*")], &[], "cannot reach").await
}

async fn an_unusable_kubeconfig_says_why(shop: &Shop) -> Result<()> {
    let good = shop.file(shop.admin_config(json!({})))?;
    shop.both_fail(&[("KUBECONFIG", &good)], &["--context", "typo"], "no context typo").await?;
    let broken = shop.file("clusters: [")?;
    shop.both_fail(&[("KUBECONFIG", &format!("{good}:{broken}"))], &[], &format!("{broken} is not valid YAML")).await?;
    let nowhere = shop.file(shop.admin_config(json!({"server": "not a url"})))?;
    shop.both_fail(&[("KUBECONFIG", &nowhere)], &[], "not a URL").await
}
