//! What the findings on a VolumeSnapshot share.

use super::{Blame, Finding, Link, Part, Root};
use crate::{
    api::Evidence,
    cause::{Cause, Confidence, Stage},
    facts::ResolvedSnapshot,
    kind::Kind,
    step::{Step, command},
};
use std::fmt;

/// `snapshot nightly of claim data`.
impl fmt::Display for ResolvedSnapshot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "snapshot {}", self.own.meta.name())?;
        if self.source.has_claim() { write!(f, " of claim {}", self.own.claim) } else { Ok(()) }
    }
}

impl ResolvedSnapshot<'_> {
    /// Its root is the source claim, whose scheduled snapshots fail alike, or without one the snapshot.
    pub fn finding(&self, cause: Cause, confidence: Confidence, summary: String) -> Finding {
        let mut finding = Finding::new(&self.source, cause, Stage::Claim, confidence, summary);
        let state = if self.is_cut() { "cut, not ready" } else { "not ready" }.into();
        let name = self.own.meta.name().to_string();
        finding.chain.insert(0, Link { part: Part::Snapshot, name, state, broken: true });
        finding.published.driver = self.driver().non_empty();
        if !self.source.has_claim() {
            finding.root = Root::new(Kind::VolumeSnapshot.name(), self.own.meta.key.clone()).unwrap_or_default();
        }
        finding
    }

    /// Its error, as evidence.
    pub fn report(&self) -> Option<Evidence> {
        self.error.as_ref().map(|error| error.message().quoted("reports"))
    }

    pub fn describe_class(&self, why: &str) -> Step {
        Step::new(why).run(command!("kubectl describe volumesnapshotclass {}", self.own.class))
    }

    pub fn describe_content(&self, why: &str) -> Step {
        Step::new(why).run(command!("kubectl describe volumesnapshotcontent {}", self.content_name))
    }
}

impl Finding {
    /// Where the fix goes, if that is known and not where its cause usually lies.
    pub fn rooted_at(self, root: Option<Root>) -> Self {
        Self { root: root.unwrap_or(self.root), ..self }.blaming(Blame::Volume)
    }
}

pub fn list_classes() -> Step {
    Step::new("See which snapshot classes there are, and for which drivers.")
        .run(command!("kubectl get volumesnapshotclass"))
}
