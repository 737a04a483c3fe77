//! Pastes the printed commands in order, as someone who reads none of the text around them.

use std::collections::BTreeSet;

use anyhow::Result;
use e2e::process::run;
use e2e::{Cluster, Object};

use super::answer::Answer;
use super::baseline::Baseline;
use super::command::{is_playable, with_short_timeouts, writes};

/// What kubectl and the shell say to a command that can work nowhere.
const MALFORMED: &[&str] = &["unknown flag", "unknown shorthand", "unknown command", "for usage", "Syntax error"];

pub struct Steps<'a> {
    cluster: &'a Cluster,
    before: &'a Baseline,
    pasted: BTreeSet<String>,
    pub transcript: Vec<String>,
    pub failures: Vec<String>,
}

impl<'a> Steps<'a> {
    pub fn new(cluster: &'a Cluster, before: &'a Baseline) -> Self {
        Self { cluster, before, pasted: BTreeSet::new(), transcript: Vec::new(), failures: Vec::new() }
    }

    /// Runs each kubectl command that has not been run yet.
    pub async fn follow(&mut self, answer: &Answer) -> Result<()> {
        let findings = answer.0.iter().flat_map(|diagnosis| diagnosis.items("/status/findings"));
        for command in findings.flat_map(|finding| finding.items("/steps")).map(|step| step.text("/command")) {
            if is_playable(command) && self.pasted.insert(command.into()) {
                self.paste(command).await?;
            }
        }
        Ok(())
    }

    pub fn have_written(&self) -> bool {
        self.pasted.iter().any(|command| writes(command))
    }

    async fn paste(&mut self, command: &str) -> Result<()> {
        let Some((wait, way_back)) = command.split_once(" || ").filter(|_| command.starts_with("kubectl wait")) else {
            return self.run(command).await.map(drop);
        };
        // The way back is for a bad image, and no world has one. It must not hide the outage that calls for it.
        if !self.run(wait).await? {
            let losses = self.before.losses(&self.cluster.played.seen());
            self.failures.extend(losses.into_iter().map(|loss| format!("until the way back, {loss}")));
            self.run(way_back).await?;
        }
        Ok(())
    }

    /// Whether it succeeded. Many rightly fail, such as a look at an object that should be gone.
    async fn run(&mut self, line: &str) -> Result<bool> {
        let mut shell = self.cluster.command("sh")?;
        shell.args(["-c", &with_short_timeouts(line)]);
        let output = run(shell, "").await?;
        let succeeded = output.code == Some(0);
        let error = if succeeded { "" } else { output.stderr.lines().last().unwrap_or("failed") };
        self.transcript.push(if succeeded { format!("$ {line}") } else { format!("$ {line}  # {error}") });
        if MALFORMED.iter().any(|sign| output.stderr.contains(sign)) {
            self.failures.push(format!("a printed command is malformed: {line}"));
        }
        Ok(succeeded)
    }
}
