//! Token files, credential plugins and impersonation.

use anyhow::{Result, ensure};
use e2e::suite::Scenario;
use e2e::{Controller, Object, scenarios};
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::{Shop, fails_with, make_executable};

pub fn all() -> Vec<Scenario<Shop>> {
    scenarios![
        a_token_file_may_end_in_a_newline,
        a_token_of_several_lines_is_an_error,
        a_plugin_runs_once("for-a-lasting-token", None),
        a_plugin_runs_once("for-a-token-in-its-last-minute", Some(55)),
        a_plugin_runs_once_for_a_certificate,
        a_plugin_that_is_missing_or_fails_says_so,
        the_controller_renews_an_expired_credential,
        it_impersonates
    ]
}

async fn a_token_file_may_end_in_a_newline(shop: &Shop) -> Result<()> {
    for end in ["\n", "\r\n"] {
        let path = shop.file(format!("{}{end}", shop.token))?;
        let relative = path.rsplit('/').next();
        for user in [json!({"tokenFile": relative}), json!({"tokenFile": path, "token": "stale"})] {
            shop.both_work(&[("KUBECONFIG", &shop.file(shop.config(json!({}), user))?)], &[]).await?;
        }
    }
    Ok(())
}

async fn a_token_of_several_lines_is_an_error(shop: &Shop) -> Result<()> {
    let config = shop.file(shop.config(json!({}), json!({"token": "two\nlines"})))?;
    shop.both_fail(&[("KUBECONFIG", &config)], &[], "several lines").await
}

const VERSION: &str = "client.authentication.k8s.io/v1";

/// A script that prints a credential, and logs what it was asked.
struct Plugin {
    kubeconfig: String,
    answer: String,
    log: String,
}

impl Plugin {
    fn new(shop: &Shop, status: Value) -> Result<Self> {
        let (answer, log) = (shop.file("")?, shop.file("")?);
        let script = shop.file(r#"echo "$KUBERNETES_EXEC_INFO" | head -n 1 >> "$LOG"; cat "$1""#)?;
        let exec = json!({
            "apiVersion": VERSION, "command": "sh", "args": [script, answer], "env": [{"name": "LOG", "value": log}],
            "interactiveMode": "IfAvailable", "provideClusterInfo": true,
        });
        let plugin = Self { kubeconfig: shop.file(shop.config(json!({}), json!({"exec": exec})))?, answer, log };
        plugin.issue(status)?;
        Ok(plugin)
    }

    fn issue(&self, status: Value) -> Result<()> {
        let credential = json!({"apiVersion": VERSION, "kind": "ExecCredential", "status": status});
        Ok(std::fs::write(&self.answer, credential.to_string())?)
    }

    fn runs(&self) -> Result<Vec<Value>> {
        Ok(std::fs::read_to_string(&self.log)?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
    }

    async fn runs_once_as_for_kubectl(&self, shop: &Shop) -> Result<()> {
        shop.both_work(&[("KUBECONFIG", &self.kubeconfig)], &[]).await?;
        let runs = self.runs()?;
        ensure!(runs.len() == 2, "it ran {} times for two commands", runs.len());
        for field in ["/apiVersion", "/kind", "/spec/interactive", "/spec/cluster/server"] {
            assert_eq!(runs[0].pointer(field), runs[1].pointer(field), "{field}");
        }
        assert_eq!(runs[1].text("/spec/cluster/server"), shop.url());
        Ok(())
    }
}

async fn a_plugin_runs_once(shop: &Shop, _case: &str, seconds: Option<i64>) -> Result<()> {
    let expiry = seconds.map(|seconds| format!("{:.0}", Timestamp::now() + SignedDuration::from_secs(seconds)));
    Plugin::new(shop, json!({"token": shop.token, "expirationTimestamp": expiry}))?.runs_once_as_for_kubectl(shop).await
}

async fn a_plugin_runs_once_for_a_certificate(shop: &Shop) -> Result<()> {
    let read = |name| std::fs::read_to_string(shop.keys.path().join(name));
    let status = json!({"clientCertificateData": read("client.crt")?, "clientKeyData": read("client.key")?});
    Plugin::new(shop, status)?.runs_once_as_for_kubectl(shop).await
}

async fn a_plugin_that_is_missing_or_fails_says_so(shop: &Shop) -> Result<()> {
    let failing = shop.file("#!/bin/sh\necho your session has ended >&2; exit 3")?;
    make_executable(&failing)?;
    let relative = format!("./{}", failing.rsplit('/').next().unwrap_or_default());
    for (command, phrase) in [("no-such-login-tool", "Ask the platform team"), (&relative, "your session has ended")] {
        let exec = json!({
            "apiVersion": VERSION, "command": command, "interactiveMode": "Never", "installHint": "Ask the platform team",
        });
        let config = shop.file(shop.config(json!({}), json!({"exec": exec})))?;
        shop.both_fail(&[("KUBECONFIG", &config)], &[], phrase).await?;
    }
    let plugin = Plugin::new(shop, json!({"token": ["s3cr3t"]}))?;
    let output = shop.run(&["volume-doctor", "diagnose"], &[("KUBECONFIG", &plugin.kubeconfig)]).await?;
    ensure!(!output.stderr.contains("s3cr3t"), "{output:?}");
    fails_with(output, "printed no ExecCredential")
}

async fn the_controller_renews_an_expired_credential(shop: &Shop) -> Result<()> {
    shop.install_crds().await?;
    shop.add_namespace("renewal").await?;
    let plugin = Plugin::new(shop, json!({"token": shop.token, "expirationTimestamp": Timestamp::now()}))?;
    let flags = ["--leader-elect", "--watch-namespace=renewal", "--controller-namespace=renewal"];
    let controller = Controller::spawn(shop, plugin.kubeconfig.as_ref(), &flags).await?;
    controller.ready().await?;
    shop.eventually("a second run", async || {
        ensure!(plugin.runs()?.len() > 1, "it ran once");
        Ok(())
    })
    .await?;
    controller.shows("leader", &[], 1.0).await
}

async fn it_impersonates(shop: &Shop) -> Result<()> {
    shop.both_fail(&[], &["-n", "shop", "--as", "intern"], r#"User "intern" cannot list"#).await?;
    shop.both_work(&[], &["-n", "shop", "--as=intern", "--as-uid=7", "--as-group=a", "--as-group=system:masters"])
        .await?;
    shop.both_fail(&[], &["-n", "shop", "--as-group=system:masters"], "add --as").await
}
