//! Wherever kubectl works, the plugin works. Where it can, a scenario gives the real kubectl the same set-up.

mod credentials;
mod following;
mod kubeconfigs;
mod printed;
mod requests;
mod targets;

use std::ops::Deref;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use e2e::cluster::Options;
use e2e::process::{Output, Scratch, run};
use e2e::{Cluster, Group, Object, Suite, binary, merged};
use serde_json::{Value, json};

pub fn register(suite: &mut Suite) {
    let topics =
        [kubeconfigs::all(), credentials::all(), requests::all(), targets::all(), printed::all(), following::all()];
    suite.add(Group::on(Shop::open).together(topics.into_iter().flatten().collect()));
}

/// A cluster with no controller, whose Pod `shop/web` waits for a claim that does not exist.
pub struct Shop {
    cluster: Cluster,
    /// The administrator's.
    token: String,
    /// Holds `client.crt` and `client.key`, with which the API server lets an administrator in.
    keys: Scratch,
}

impl Deref for Shop {
    type Target = Cluster;

    fn deref(&self) -> &Cluster {
        &self.cluster
    }
}

/// Variables of the environment.
type Variables<'v> = &'v [(&'v str, &'v str)];

impl Shop {
    async fn open() -> Result<Self> {
        let keys = Scratch::new()?;
        let mut openssl = std::process::Command::new("openssl");
        let arguments = "req -x509 -newkey rsa:2048 -nodes -subj /O=system:masters/CN=certified \
                         -addext extendedKeyUsage=clientAuth -keyout client.key -out client.crt";
        openssl.args(arguments.split_whitespace()).current_dir(keys.path());
        run(openssl, "").await?.expect_code(0)?;
        let api_server_flags = vec![format!("--client-ca-file={}", keys.path().join("client.crt").display())];
        let cluster = Cluster::start_with(Options { api_server_flags, ..Options::default() }).await?;
        let scene = cluster.scene("shop").await?;
        scene.api.create(scene.pod("web", "missing")).await?;
        let admin: Value = serde_json::from_slice(&std::fs::read(cluster.kubeconfig())?)?;
        Ok(Self { token: admin.text("/users/0/user/token").into(), cluster, keys })
    }

    /// A kubeconfig whose context is in `shop`, with these fields laid over its cluster's.
    fn config(&self, cluster: Value, user: Value) -> Value {
        let cluster = merged(json!({"server": self.url(), "certificate-authority": self.certificate()}), cluster);
        json!({
            "apiVersion": "v1", "kind": "Config", "current-context": "lab",
            "contexts": [{"name": "lab", "context": {"cluster": "lab", "user": "lab", "namespace": "shop"}}],
            "clusters": [{"name": "lab", "cluster": cluster}],
            "users": [{"name": "lab", "user": user}],
        })
    }

    fn admin_config(&self, cluster: Value) -> Value {
        self.config(cluster, json!({"token": self.token}))
    }

    /// Writes a new file into the cluster's folder, and returns its path.
    fn file(&self, content: impl ToString) -> Result<String> {
        let path = self.folder().join(format!("file-{:016x}", fastrand::u64(..)));
        std::fs::write(&path, content.to_string())?;
        Ok(path.display().to_string())
    }

    /// Runs `kubectl` or `volume-doctor`.
    async fn run(&self, line: &[&str], variables: Variables<'_>) -> Result<Output> {
        let (program, arguments) = line.split_first().context("the line is empty")?;
        let program = if *program == "kubectl" { PathBuf::from(program) } else { binary::path().await? };
        let mut command = self.command(program)?;
        command.args(arguments).envs(variables.iter().copied());
        run(command, "").await
    }

    /// Checks that kubectl gets the stuck Pod, and that we diagnose it.
    async fn both_work(&self, variables: Variables<'_>, flags: &[&str]) -> Result<()> {
        let theirs = self.run(&[&["kubectl", "get", "pod", "web"], flags].concat(), variables).await?;
        theirs.expect_code(0).context("kubectl fails")?;
        self.diagnoses(variables, flags).await
    }

    async fn diagnoses(&self, variables: Variables<'_>, flags: &[&str]) -> Result<()> {
        let text = self.run(&[&["volume-doctor", "diagnose"], flags].concat(), variables).await?.expect_code(1)?;
        ensure!(text.contains("ClaimNotFound  Pod shop/web"), "{text}");
        Ok(())
    }

    /// Checks that kubectl fails, and that we do with this phrase.
    async fn both_fail(&self, variables: Variables<'_>, flags: &[&str], phrase: &str) -> Result<()> {
        let theirs = self.run(&[&["kubectl", "get", "pod", "web"], flags].concat(), variables).await?;
        ensure!(theirs.code != Some(0), "kubectl works with {variables:?} {flags:?}");
        fails_with(self.run(&[&["volume-doctor", "diagnose"], flags].concat(), variables).await?, phrase)
    }
}

fn fails_with(output: Output, phrase: &str) -> Result<()> {
    ensure!(output.code == Some(2) && output.stderr.contains(phrase), "no error with {phrase:?}: {output:?}");
    Ok(())
}

fn make_executable(path: impl AsRef<Path>) -> Result<()> {
    Ok(std::fs::set_permissions(path, std::fs::Permissions::from_mode(0o755))?)
}

/// The names of the subjects in a List of diagnoses.
fn subjects(list: &Value) -> Vec<String> {
    list.items("/items").iter().map(|it| it.text("/spec/subject/name").to_owned()).collect()
}
