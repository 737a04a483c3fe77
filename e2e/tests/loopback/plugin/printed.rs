//! A printed command reaches the cluster that was diagnosed.

use anyhow::{Result, ensure};
use e2e::suite::Scenario;
use e2e::{Controller, Object, binary, scenarios};
use serde_json::{Value, json};

use super::Shop;
use crate::support::commands;

const CONTEXT: &str = "José's {} $(lab) -n shop";

pub fn all() -> Vec<Scenario<Shop>> {
    scenarios![commands_keep_the_flags_and_run, commands_use_the_name_that_was_run, a_status_keeps_no_flag]
}

/// It has no current context, so a command without `--context` finds no cluster.
fn kubeconfig(shop: &Shop) -> Result<String> {
    let mut config = shop.admin_config(json!({}));
    (config["current-context"], config["contexts"][0]["name"]) = ("".into(), CONTEXT.into());
    shop.file(config)
}

async fn commands_keep_the_flags_and_run(shop: &Shop) -> Result<()> {
    let file = kubeconfig(shop)?;
    let flags = ["--kubeconfig", &file, "--context", CONTEXT, "--as", "on call", "--as-group", "system:masters"];
    let output = shop.doctor(&[&["diagnose", "-o", "json"], &flags[..]].concat(), "").await?;
    let list: Value = serde_json::from_str(&output.expect_code(1)?)?;
    let printed: Vec<_> = commands(&list["items"][0]).collect();
    ensure!(printed.len() > 1, "{list:#}");
    for command in printed {
        // The function shows the words that the shell makes of the line.
        let words = shop.shell(&format!("kubectl() {{ printf '%s\\n' \"$@\"; }}; {command}")).await?;
        assert_eq!(words.lines().take(flags.len()).collect::<Vec<_>>(), flags, "{command}");
        shop.shell(command).await?;
    }
    Ok(())
}

async fn commands_use_the_name_that_was_run(shop: &Shop) -> Result<()> {
    // The folder's name must not make the program a plugin.
    let folder = shop.folder().join("kubectl-plugins");
    std::fs::create_dir(&folder)?;
    for name in ["volume-doctor", "kubectl-volume_doctor"] {
        std::os::unix::fs::symlink(binary::path().await?, folder.join(name))?;
    }
    let folder = folder.display();
    for (ran, name) in [
        ("kubectl volume-doctor".into(), "kubectl volume-doctor"),
        (format!("'{folder}/volume-doctor'"), "volume-doctor"),
    ] {
        let line = format!("PATH='{folder}':$PATH; {ran} diagnose -n shop || {ran} explain; {ran} diagnose --help");
        let text = shop.shell(&line).await?;
        for phrase in ["More: NAME explain ClaimNotFound", "page: NAME explain CAUSE", "\n  NAME diagnose -A"] {
            ensure!(text.contains(&phrase.replace("NAME", name)), "{phrase} is not in {text}");
        }
    }
    Ok(())
}

async fn a_status_keeps_no_flag(shop: &Shop) -> Result<()> {
    shop.install_crds().await?;
    let file = kubeconfig(shop)?;
    let flags = ["--kubeconfig", &file, "--context", CONTEXT, "--watch-namespace=shop"];
    let _controller = Controller::spawn(shop, file.as_ref(), &flags).await?;
    let diagnosis = shop.diagnosis(&shop.api.get("Pod", "shop", "web").await?, "ClaimNotFound").await?;
    let printed: Vec<_> = commands(&diagnosis).collect();
    assert_eq!(printed.last(), Some(&"kubectl get pods -n shop -o wide"));
    ensure!(!diagnosis.text("/status/summary").is_empty() && !diagnosis.to_string().contains("--context"));
    Ok(())
}
