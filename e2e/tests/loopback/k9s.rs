//! The plugins of `examples/k9s-plugins.yaml`, run as k9s runs them: variables replaced in each argument, no shell.

use anyhow::{Context, Result, ensure};
use e2e::process::run;
use e2e::{Cluster, Object, Suite, binary, standalone};
use serde_json::{Value, json};

const CONTEXT: &str = "José's $(touch pwned) \"lab\"";

pub fn register(suite: &mut Suite) {
    suite.add_each(standalone![each_plugin_diagnoses_what_is_selected]);
}

async fn each_plugin_diagnoses_what_is_selected() -> Result<()> {
    let cluster = Cluster::start().await?;
    let scene = cluster.scene("shop").await?;
    let pod = scene.deadlock("web", "ReadWriteOnce").await?.new_pod;
    let file: Value =
        serde_saphyr::from_str(&std::fs::read_to_string(binary::repository().join("examples/k9s-plugins.yaml"))?)?;

    // With no current context, only a plugin that passes k9s's on finds the cluster.
    let mut config: Value = serde_json::from_slice(&std::fs::read(cluster.kubeconfig())?)?;
    (config["current-context"], config["contexts"][0]["name"]) = (json!(""), json!(CONTEXT));
    let home = cluster.folder().join("k9s home");
    std::fs::create_dir_all(home.join(".kube"))?;
    let kubeconfig = home.join(".kube/config").display().to_string();
    std::fs::write(&kubeconfig, config.to_string())?;
    std::os::unix::fs::symlink(binary::path().await?, home.join("kubectl-volume_doctor"))?;
    let path = format!("{}:{}", home.display(), cluster.shell("printf %s \"$PATH\"").await?);

    // `given` is what k9s has for $KUBECONFIG: its flag, or else the variable, which is `inherited` too.
    let press = async |scope: &str, namespace: &str, name: &str, given: &str, inherited: &str| {
        let mut plugins = file["plugins"].as_object().into_iter().flat_map(|plugins| plugins.values());
        let plugin = plugins.find(|it| it["scopes"] == json!([scope])).context("no plugin has this scope")?;
        let variables = [("$KUBECONFIG", given), ("$CONTEXT", CONTEXT), ("$NAMESPACE", namespace), ("$NAME", name)];
        let fill = |word: &Value| {
            variables.iter().fold(word.text("").to_owned(), |word, (key, value)| word.replace(key, value))
        };
        let mut command = cluster.command(plugin.text("/command"))?;
        command.args(plugin.items("/args").iter().map(fill)).current_dir(&home);
        command.env("PATH", &path).env("KUBECONFIG", inherited).env("HOME", &home);
        let output = run(command, "\n").await?;
        ensure!(output.code == Some(0) && output.stdout.ends_with("go back to k9s. "), "{output:?}");
        Ok(output.stdout + &output.stderr)
    };
    let (list, elsewhere) = (format!("{}/absent:{kubeconfig}", home.display()), format!("{}/absent", home.display()));
    for (scope, namespace, name) in [
        ("pods", "shop", pod.name()),
        ("persistentvolumeclaims", "shop", "web"),
        ("nodes", "", pod.text("/spec/nodeName")),
    ] {
        for (given, inherited) in [(&*kubeconfig, &*elsewhere), (&list, &list), ("", "")] {
            let screen = press(scope, namespace, name, given, inherited).await?;
            ensure!(screen.contains(&format!("RollingUpdateDeadlock  Pod shop/{}", pod.name())), "{scope}: {screen}");
        }
    }
    let screen = press("pods", "shop", "x\"; touch pwned; \"$(touch pwned)", &kubeconfig, "").await?;
    ensure!(screen.contains("touch pwned") && !home.join("pwned").exists(), "{screen}");
    Ok(())
}
