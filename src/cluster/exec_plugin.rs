//! Runs a kubeconfig's credential plugin. kube would run it three times for each client, and then for each request in
//! a token's last minute.

use crate::{text, time::Time};
use anyhow::{Context, anyhow, bail, ensure};
use kube::config::{ExecConfig, ExecInteractiveMode};
use serde::Deserialize;
use serde_json::json;
use std::{
    io::{ErrorKind, IsTerminal},
    process::Stdio,
};

/// An ExecCredential's status.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Issued {
    pub token: Option<String>,
    pub client_certificate_data: Option<String>,
    pub client_key_data: Option<String>,
    pub expiration_timestamp: Option<Time>,
}

pub async fn run(plugin: &ExecConfig) -> anyhow::Result<Issued> {
    #[derive(Deserialize)]
    struct Answer {
        status: Issued,
    }

    let program = plugin.command.as_deref().context("the user's exec has no command; mend the kubeconfig")?;
    let name = format!("the credential plugin {}", text::name(program));
    let interactive = plugin.interactive_mode != Some(ExecInteractiveMode::Never) && std::io::stdin().is_terminal();
    ensure!(interactive || plugin.interactive_mode != Some(ExecInteractiveMode::Always), "{name} needs a terminal");
    let mut request =
        json!({"apiVersion": plugin.api_version, "kind": "ExecCredential", "spec": {"interactive": interactive}});
    if let Some(cluster) = &plugin.cluster {
        request["spec"]["cluster"] = serde_json::to_value(cluster)?;
    }
    let variables = plugin.env.iter().flatten().filter_map(|it| Some((it.get("name")?, it.get("value")?)));
    let mut command = tokio::process::Command::new(program);
    command.args(plugin.args.iter().flatten()).envs(variables).env("KUBERNETES_EXEC_INFO", request.to_string());
    // Its prompts and errors go straight to the user.
    command.stdin(if interactive { Stdio::inherit() } else { Stdio::null() }).stdout(Stdio::piped());
    let output = match command.kill_on_drop(true).spawn() {
        Ok(child) => child.wait_with_output().await.with_context(|| format!("cannot read from {name}"))?,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("{name} is not installed. {}", text::message(plugin.install_hint.as_deref().unwrap_or("Install it")))
        }
        Err(error) => bail!("cannot run {name}: {error}"),
    };
    ensure!(output.status.success(), "{name} failed ({}); log in again", output.status);
    // The parser's message would quote the credential.
    let answer = serde_saphyr::from_slice(&output.stdout).map_err(|_| anyhow!("{name} printed no ExecCredential"));
    let Answer { status: mut issued } = answer?;
    for field in [&mut issued.token, &mut issued.client_certificate_data, &mut issued.client_key_data] {
        field.take_if(|value| value.is_empty());
    }
    match (&issued.token, &issued.client_certificate_data, &issued.client_key_data) {
        (_, Some(_), Some(_)) | (Some(_), None, None) => Ok(issued),
        _ => bail!("{name} gave neither a token nor a certificate with its key; log in again"),
    }
}
