//! Command-line programs, run against this cluster and kept away from the user's own files and clusters.

use std::ffi::OsStr;
use std::process::Command;

use anyhow::{Context, Result};

use super::Cluster;
use crate::binary;
use crate::process::{Output, run};
use crate::tools::Tool;

impl Cluster {
    /// A command with a clean environment: the administrator's KUBECONFIG, a HOME of its own, kubectl on PATH.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Result<Command> {
        let mut command = Command::new(program);
        self.isolate(&mut command)?;
        Ok(command)
    }

    pub(crate) fn isolate(&self, command: &mut Command) -> Result<()> {
        let kubectl = Tool::Kubectl.path()?;
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let folders = kubectl.parent().map(Into::into).into_iter().chain(std::env::split_paths(&inherited));
        command.env_clear().env("PATH", std::env::join_paths(folders)?);
        command.env("KUBECONFIG", self.kubeconfig()).env("HOME", self.folder().join("home"));
        Ok(())
    }

    /// kubectl's standard output; an error if it fails.
    pub async fn kubectl(&self, arguments: &[&str]) -> Result<String> {
        self.tool(Tool::Kubectl, arguments).await
    }

    /// Helm's standard output; an error if it fails.
    pub async fn helm(&self, arguments: &[&str]) -> Result<String> {
        self.tool(Tool::Helm, arguments).await
    }

    /// Runs a line as a user would paste it; an error if it fails.
    pub async fn shell(&self, line: &str) -> Result<String> {
        let mut command = self.command("sh")?;
        command.args(["-ec", line]);
        run(command, "").await?.expect_code(0).with_context(|| line.to_owned())
    }

    /// Runs `volume-doctor` as the administrator, with `input` as its standard input.
    pub async fn doctor(&self, arguments: &[&str], input: &str) -> Result<Output> {
        let mut command = self.command(binary::path().await?)?;
        command.args(arguments);
        run(command, input).await
    }

    async fn tool(&self, tool: Tool, arguments: &[&str]) -> Result<String> {
        let mut command = self.command(tokio::task::spawn_blocking(move || tool.path()).await??)?;
        command.args(arguments);
        run(command, "").await?.expect_code(0).with_context(|| format!("{} {}", tool.program(), arguments.join(" ")))
    }
}
