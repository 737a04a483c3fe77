//! Pastes the printed commands in order, as someone who reads none of the text around them.

use std::collections::BTreeSet;

use anyhow::Result;
use e2e::process::run;
use e2e::{Cluster, Object};

use super::answer::Answer;
use super::repair::Baseline;

/// kubectl's verbs that need a real kubelet or a terminal.
const UNPLAYABLE: &[&str] = &["logs", "exec", "debug", "attach", "cp", "port-forward", "top", "edit"];
const READING: &[&str] = &["get", "describe", "events", "auth", "wait"];
/// Programs that may feed or filter kubectl.
const FILTERS: &[&str] = &["printf", "echo", "grep", "head", "tail", "sort"];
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
        self.pasted.iter().any(|command| calls(command).iter().any(|call| writes(call)))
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

/// A Pod or rollout gets time to become ready. All else waits for a machine to be mended, which none is.
fn with_short_timeouts(line: &str) -> String {
    let awaits_pod = ["wait pod", "wait deployment", "rollout status"].iter().any(|words| line.contains(words));
    let timeout = if awaits_pod { "--timeout=30s" } else { "--timeout=1s" };
    line.split(' ')
        .map(|word| if word.starts_with("--timeout=") { timeout } else { word })
        .collect::<Vec<_>>()
        .join(" ")
}

fn is_playable(line: &str) -> bool {
    let calls = calls(line);
    let can_run = |call: &Vec<String>| match call.as_slice() {
        [program, verb, ..] if program == "kubectl" => !UNPLAYABLE.contains(&verb.as_str()),
        [program, ..] => FILTERS.contains(&program.as_str()),
        [] => true,
    };
    calls.iter().all(can_run) && calls.iter().any(|call| call.first().is_some_and(|program| program == "kubectl"))
}

fn writes(call: &[String]) -> bool {
    matches!(call, [program, verb, ..] if program == "kubectl" && !READING.contains(&verb.as_str()))
}

/// The words of each simple command in a line, without what is in single quotes.
fn calls(line: &str) -> Vec<Vec<String>> {
    let unquoted: String = line.split('\'').step_by(2).collect();
    let calls = unquoted.split(['|', '&', ';', '(', ')', '{', '}', '`', '\n']);
    calls.map(|call| call.split_whitespace().map(Into::into).collect()).collect()
}
