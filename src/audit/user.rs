//! Any workload, or a lone Pod, as a user of volumes.

use crate::{
    facts::{ResolvedVolume, View},
    kind::Kind,
    model::{ArgoRollout, ClaimTemplate, Key, Manager, Name, Rollout, Source, Template, Term, Workload},
};
use std::{borrow::Cow, collections::BTreeMap, fmt, rc::Rc};

/// One more than a warning names, so that it can tell that there are others.
pub const MOST_RIVALS: usize = 4;

pub const POD_NAME_LABEL: &str = "statefulset.kubernetes.io/pod-name";
const POD_INDEX_LABEL: &str = "apps.kubernetes.io/pod-index";
const JOB_LABELS: [&str; 2] = ["job-name", "batch.kubernetes.io/job-name"];

pub struct User<'i> {
    pub kind: Kind,
    pub key: Key,
    pub manager: Option<&'i Manager>,
    pub is_manifest: bool,
    /// How many Pods it runs at once.
    pub count: u32,
    pub template: Cow<'i, Template>,
    pub claim_templates: &'i [ClaimTemplate],
    pub habit: Habit<'i>,
}

/// How its next Pod comes about.
#[derive(Clone, Copy)]
pub enum Habit<'i> {
    Deployment(&'i Workload, &'i Rollout),
    Argo(&'i ArgoRollout),
    /// Never beside the Pod that it replaces.
    InTurn,
    /// It runs to an end.
    Batch {
        may_overlap: bool,
    },
    /// A Pod that has started, or whose controller we do not read. Nothing is known of a next one.
    Settled,
}

impl<'i> User<'i> {
    pub fn is_batch(&self) -> bool {
        matches!(self.habit, Habit::Batch { .. })
    }

    /// It comes to do some work on the volume, so a change to it takes no service down.
    pub fn is_guest(&self) -> bool {
        self.is_batch() || self.kind == Kind::Pod
    }

    /// Those that all its Pods name. Of a settled Pod none, since nothing is to be judged.
    pub fn volumes(&self, view: &View<'i>) -> Vec<ResolvedVolume<'i>> {
        let sources = self.template.volumes.iter().filter(|_| !matches!(self.habit, Habit::Settled));
        sources.filter_map(|source| self.resolve(view, source)).collect()
    }

    pub fn resolve(&self, view: &View<'i>, source: &Source) -> Option<ResolvedVolume<'i>> {
        match source {
            Source::Claim(claim) => Some(ResolvedVolume::default().with_claim(view, self.key.beside(claim))),
            Source::Disk(disk) => {
                let claim_key = self.key.beside(&Name::default());
                Some(ResolvedVolume { disk: Some(disk.clone()), claim_key, ..ResolvedVolume::default() })
            }
            _ => None,
        }
    }

    /// Whether its Pods can only go where the other has one that uses this claim.
    pub fn follows(&self, other: &Self, claim: &str) -> bool {
        let is_spread = || other.count > 1 && other.template.pin.is_none() && !other.follows_itself(true);
        self.template.seeks.iter().any(|term| match other.ordinal_of(claim) {
            Some(own) => {
                let selects =
                    |ordinal| term.selects(&other.key.namespace, false, |key| other.label(key, Some(ordinal)));
                // A term that also selects a sibling can lead to that one's node.
                let sibling = own ^ 1;
                selects(own) && !(selects(sibling) && is_spread())
            }
            None => other.is_selected_by(term, false),
        })
    }

    /// Of the one Pod that has this claim, if a template of its own made it.
    pub fn ordinal_of(&self, claim: &str) -> Option<u32> {
        let (stem, ordinal) = claim.rsplit_once('-')?;
        ordinal.parse().ok().filter(|_| self.claim_templates.iter().any(|it| *it.stem == *stem))
    }

    /// Whether its Pods can only go where it has one already, of their own revision or of the one before.
    pub fn follows_itself(&self, is_same_revision: bool) -> bool {
        self.template.seeks.iter().any(|term| self.is_selected_by(term, is_same_revision))
    }

    pub fn is_selected_by(&self, term: &Term, is_same_revision: bool) -> bool {
        term.selects(&self.key.namespace, is_same_revision, |key| self.label(key, self.only_ordinal()))
    }

    /// Whether another workload's term selects its Pods that use this claim.
    pub fn is_selected_on(&self, claim: &str, term: &Term) -> bool {
        let ordinal = self.ordinal_on(claim);
        term.selects(&self.key.namespace, false, |key| self.label(key, ordinal))
    }

    /// Those of its Pods that use this claim.
    pub fn labels_on(&self, claim: &str) -> BTreeMap<Name, Name> {
        let ordinal = self.ordinal_on(claim);
        let keys = self.template.labels.iter().map(|(key, _)| &**key);
        let keys = keys.chain([POD_NAME_LABEL, POD_INDEX_LABEL]).chain(JOB_LABELS);
        keys.filter_map(|key| self.label(key, ordinal).map(|value| (Name::new(key), value))).collect()
    }

    fn ordinal_on(&self, claim: &str) -> Option<u32> {
        self.ordinal_of(claim).or(self.only_ordinal())
    }

    fn only_ordinal(&self) -> Option<u32> {
        (self.count == 1).then(|| self.claim_templates.first().map_or(0, |it| it.first_ordinal))
    }

    /// With those that its controller adds.
    fn label(&self, key: &str, ordinal: Option<u32>) -> Option<Name> {
        match (self.kind, key) {
            (Kind::StatefulSet, POD_NAME_LABEL) => Some(Name::new(&format!("{}-{}", self.key.name, ordinal?))),
            (Kind::StatefulSet, POD_INDEX_LABEL) => Some(Name::new(&ordinal?.to_string())),
            (Kind::Job, _) if JOB_LABELS.contains(&key) => Some(self.key.name.clone()),
            _ => self.template.labels.get(key).cloned(),
        }
    }
}

/// The positions of those that others must reckon with. One that runs to an end counts only where all do.
pub fn holders(users: &[&Rc<User>]) -> Vec<usize> {
    let all_end = users.iter().all(|user| user.is_batch());
    (0..users.len()).filter(|at| all_end || !users[*at].is_batch()).collect()
}

impl fmt::Display for User<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.key.name)
    }
}
