//! A finding as the causes build it: what gets published, and what the terminal and remediation need besides.

use super::{Blame, Root};
use crate::{
    api::{self, Evidence, ObjectRef},
    cause::{Cause, Confidence, Outlook, Stage},
    facts::{ResolvedVolume, View},
    handover::Obstacle,
    model::{Claim, Key, Name, Pod, Source},
    step::Step,
    text,
    time::Time,
};
use std::{collections::BTreeSet, fmt::Display};

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub published: api::Finding,
    pub outlook: Outlook,
    pub expected_by: Option<Time>,
    pub chain: Vec<Link>,
    /// The position of the evidence that the chain already shows.
    pub drawn_evidence: Option<usize>,
    /// Where the fault lies, if on another node than the subject's.
    pub at_node: Option<Name>,
    /// Where the fix goes. It is the volume's own object until `walk::root` has followed the blame.
    pub root: Root,
    /// Set where the objects put the fault elsewhere than its cause usually lies.
    pub blame: Option<Blame>,
    /// The cause at its root, where it only follows from another subject's fault. The two then share an incident.
    pub follows_from: Option<Cause>,
    /// The class that made the volume, or is to.
    pub class: Name,
    /// It will block the volume once the fault of another finding is mended.
    pub is_next_in_line: bool,
    /// The claim has its volume, and fails to grow.
    pub is_expanding: bool,
    /// No error tells of the fault, though an Event that has expired may have.
    pub rests_on_silence: bool,
    /// A healthy volume passes through this state too, and the objects do not say when it began.
    pub provisional: bool,
    /// Its Events have stopped while those of another volume go on.
    pub probably_over: bool,
    /// The provider's ID for the failed call. It changes with each retry, so only the terminal shows it.
    pub request_id: Option<String>,
    pub deadlock: Option<Deadlock>,
    /// The other claims that its steps can free, until `data::keep_all_first` has seen to their disks.
    pub freed_claims: BTreeSet<Key>,
}

/// One object on the way from the Pod to whatever holds its volume.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub part: Part,
    pub name: String,
    pub state: String,
    pub broken: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Pod,
    Claim,
    Volume,
    Pv,
    Attachment,
    Node,
    Holder,
    Snapshot,
    Content,
}

/// The parties to a rollout's deadlock.
#[derive(Clone, Debug, PartialEq)]
pub struct Deadlock {
    pub holder: Key,
    /// Set where a Deployment's arithmetic shows that it keeps this ReplicaSet.
    pub old_set: Option<Key>,
    /// Why stopping the old Pod might not end it.
    pub obstacle: Option<Obstacle>,
}

impl Finding {
    /// It needs action, and has the chain as far as the PV.
    pub fn new(volume: &ResolvedVolume, cause: Cause, stage: Stage, confidence: Confidence, summary: String) -> Self {
        let published = api::Finding {
            volume: volume.entry.and_then(|entry| entry.name.non_empty()),
            claim: volume.claim_key.name.non_empty(),
            persistent_volume: volume.pv_name.non_empty(),
            driver: volume.driver.non_empty(),
            cause,
            stage,
            confidence,
            summary: text::capitalized(summary),
            root: None,
            evidence: Vec::new(),
            steps: Vec::new(),
        };
        let mut finding = Self {
            published,
            outlook: Outlook::NeedsAction,
            expected_by: None,
            chain: Vec::new(),
            drawn_evidence: None,
            at_node: None,
            root: Root::of_volume(volume).unwrap_or_default(),
            blame: None,
            follows_from: None,
            // PVs that were made by hand share nothing but a class's name.
            class: if volume.driver.is_empty() && !volume.pv_name.is_empty() {
                Name::default()
            } else {
                volume.class()
            },
            is_next_in_line: false,
            is_expanding: false,
            rests_on_silence: false,
            provisional: false,
            probably_over: false,
            request_id: None,
            deadlock: None,
            freed_claims: BTreeSet::new(),
        };
        if let Some(pod) = volume.pod {
            finding = finding.link(Part::Pod, pod.meta.name(), pod_state(pod));
        }
        let claim = volume.claim.present();
        if volume.has_claim() && (volume.pod.is_some() || claim.is_some()) {
            finding = finding.link(Part::Claim, &volume.claim_key.name, claim.map(claim_state).unwrap_or_default());
        } else if let Some(entry) = volume.entry {
            finding = finding.link(Part::Volume, &entry.name, source_state(&entry.source));
        }
        if !volume.pv_name.is_empty() {
            let state = volume.pv.present().map(|pv| source_state(&pv.source)).unwrap_or_default();
            finding = finding.link(Part::Pv, &volume.pv_name, state);
        }
        finding
    }

    pub fn fact(self, kind: impl Display, name: impl Display, fact: impl Into<String>) -> Self {
        self.facts([evidence(kind, name, fact)])
    }

    pub fn facts(mut self, facts: impl IntoIterator<Item = Evidence>) -> Self {
        self.published.evidence.extend(facts);
        self
    }

    pub fn step(self, step: Step) -> Self {
        self.steps([step])
    }

    pub fn steps(mut self, steps: impl IntoIterator<Item = Step>) -> Self {
        self.published.steps.extend(steps);
        self
    }

    pub fn link(mut self, part: Part, name: impl Display, state: impl Into<String>) -> Self {
        self.chain.push(Link { part, name: name.to_string(), state: state.into(), broken: false });
        self
    }

    pub fn broken_link(self, part: Part, name: impl Display, state: impl Into<String>) -> Self {
        self.link(part, name, state).broken_at(part)
    }

    /// Marks this part's link as the broken one, or without one the last.
    pub fn broken_at(mut self, part: Part) -> Self {
        let position = self.chain.iter().rposition(|link| link.part == part).or(self.chain.len().checked_sub(1));
        for (index, link) in self.chain.iter_mut().enumerate() {
            link.broken = Some(index) == position;
        }
        self
    }

    pub fn at_most(mut self, confidence: Confidence) -> Self {
        self.published.confidence = self.published.confidence.max(confidence);
        self
    }

    pub fn outlook(self, outlook: Outlook) -> Self {
        Self { outlook, ..self }
    }

    /// It clears by itself, unless that moment has come and gone.
    pub fn clears_by(self, view: &View, moment: Time) -> Self {
        if view.has_passed(moment) {
            return self.outlook(Outlook::NeedsAction);
        }
        Self { outlook: Outlook::ClearsByItself, expected_by: Some(moment), ..self }
    }

    pub fn blaming(self, blame: Blame) -> Self {
        Self { blame: Some(blame), ..self }
    }

    pub fn provisional(self) -> Self {
        Self { provisional: true, ..self }
    }
}

pub fn evidence(kind: impl Display, name: impl Display, fact: impl Into<String>) -> Evidence {
    let object = ObjectRef { kind: kind.to_string(), name: name.to_string(), ..ObjectRef::default() };
    Evidence { object, fact: fact.into() }
}

/// The first few names, without a count that would change whenever the cluster scales.
pub fn some_of(nodes: &[Name]) -> String {
    let names = nodes.iter().take(3).map(|node| &**node);
    text::list(names.chain((nodes.len() > 3).then_some("others")))
}

fn pod_state(pod: &Pod) -> String {
    match pod {
        _ if pod.meta.is_deleting() => format!("Terminating on {}", pod.node),
        _ if pod.node.is_empty() => "waiting".into(),
        _ if pod.finished => format!("Failed on {}", pod.node),
        _ => format!("waiting on {}", pod.node),
    }
}

fn claim_state(claim: &Claim) -> String {
    let phase = match claim {
        _ if claim.meta.is_deleting() => "Terminating",
        _ if claim.lost => "Lost",
        _ if claim.request.is_some() => "Pending",
        _ => "Bound",
    };
    if claim.modes.names().next().is_some() { format!("{phase}, {}", claim.modes) } else { phase.into() }
}

fn source_state(source: &Source) -> String {
    match source {
        Source::Disk(disk) | Source::SharedDisk(disk) => disk.driver.to_string(),
        Source::Csi(driver) => driver.to_string(),
        Source::Nfs(server) if server.is_empty() => "NFS".into(),
        Source::Nfs(server) => format!("NFS on {server}"),
        Source::Iscsi => "iSCSI".into(),
        Source::Block => "in-tree block device".into(),
        Source::Local(path) | Source::HostPath(path) => format!("host path {path}"),
        Source::ConfigMap(name) => format!("ConfigMap {name}"),
        Source::Secret(name) => format!("Secret {name}"),
        Source::Projected => "projected".into(),
        Source::Claim(_) | Source::Ephemeral(_) | Source::Other => String::new(),
    }
}
