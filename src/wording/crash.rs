//! What the findings on a crash loop share. None has a word of the container's output, nor anything that a restart changes.

use super::{Finding, Part};
use crate::{
    cause::{Cause, Confidence, Stage},
    facts::crashes::Blocked,
    kind::Kind,
    step::{Step, command},
};

impl Blocked<'_> {
    /// `fault` goes on from the volume's name, as in "is full".
    pub fn finding(&self, cause: Cause, fault: &str) -> Finding {
        let (Self { pod, volume, .. }, container, path) = (self, &self.crash.container, &self.mount.path);
        let summary = format!("Container {container} keeps crashing because {volume}, mounted at {path}, {fault}.");
        let mut finding = Finding::new(volume, cause, Stage::Container, Confidence::Likely, summary);
        if let Some(link) = finding.chain.first_mut().filter(|_| !pod.node.is_empty()) {
            link.state = format!("crash-looping on {}", pod.node);
        }
        let source = if self.is_logged { "log" } else { "termination message" };
        let fact =
            format!("the {source} of container {container} reads as {}, for a path in {path}", self.error.words());
        finding.broken_at(Part::Claim).fact(Kind::Pod, pod.meta.name(), fact)
    }

    pub fn read_log(&self) -> Step {
        let key = &self.pod.meta.key;
        Step::new("Read the whole error, and which file it is about.").run(command!(
            "kubectl logs {} -n {} -c {} --previous --tail=20",
            key.name,
            key.namespace,
            self.crash.container
        ))
    }
}
