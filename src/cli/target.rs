//! What a diagnosis is limited to: one object and what belongs to it, or the subjects with some labels.

use super::labels::LabelQuery;
use crate::{
    facts::{
        ResolvedVolume, View,
        workload::{cron_job_of, workload_of},
    },
    index::Lookup,
    kind::Kind,
    model::{Attachment, Claim, Key, Name, Pod},
    time::Time,
    walk::{Subject, examine},
};
use std::{collections::HashSet, fmt};

pub const CRON_JOB: &str = "CronJob";

#[derive(Clone)]
pub enum Target {
    Named(Named),
    Labelled(Labelled),
}

#[derive(Clone)]
pub struct Named {
    pub kind_name: &'static str,
    pub name: Name,
    /// Those that a CronJob is seen to own.
    pub jobs: HashSet<Key>,
}

#[derive(Clone)]
pub struct Labelled {
    pub query: LabelQuery,
    pub kinds: Vec<Kind>,
    /// Filled in by whatever reads the objects, since the index does not keep every label.
    pub matches: HashSet<Subject>,
}

impl Target {
    pub fn is_cluster_scoped(&self) -> bool {
        match self {
            Self::Named(named) => named.is_cluster_scoped(),
            Self::Labelled(labelled) => !labelled.kinds.iter().any(|kind| kind.is_namespaced()),
        }
    }

    pub fn covers(&self, view: &View, subject: &Subject) -> bool {
        match self {
            Self::Named(named) => named.covers(view, subject),
            Self::Labelled(labelled) => labelled.matches.contains(subject),
        }
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind_name, self.name)
    }
}

impl Named {
    /// `None` for a kind that we know only as the owner of Pods.
    pub fn kind(&self) -> Option<Kind> {
        Kind::diagnosed(self.kind_name)
    }

    fn is_cluster_scoped(&self) -> bool {
        self.kind().is_some_and(|kind| !kind.is_namespaced())
    }

    pub fn key(&self, namespace: &Name) -> Key {
        if self.is_cluster_scoped() { Key::global(&self.name) } else { Key::new(namespace, &self.name) }
    }

    /// Whether the subject is the target, or belongs to it, uses it or is on it.
    fn covers(&self, view: &View, subject: &Subject) -> bool {
        if Some(subject.kind) == self.kind() {
            return subject.key.name == self.name;
        }
        match (subject.kind, self.kind()) {
            (Kind::Pod, _) => view.get(Kind::Pod, &subject.key).is_present_and(|pod| self.covers_pod(view, pod)),
            (Kind::VolumeAttachment, Some(Kind::Node | Kind::PersistentVolume)) => {
                let attachment = view.get::<Attachment>(Kind::VolumeAttachment, &subject.key);
                attachment
                    .is_present_and(|a| self.name == *if self.kind() == Some(Kind::Node) { &a.node } else { &a.volume })
            }
            // A Pod's verdict speaks for its claims, but not for one that fails to grow under it.
            (Kind::PersistentVolumeClaim, _) => view.get::<Claim>(subject.kind, &subject.key).is_present_and(|claim| {
                let users = || view.list::<Pod>(Lookup::PodsOfClaim(subject.key.clone())).present();
                let is_its_pv = self.kind() == Some(Kind::PersistentVolume) && claim.volume == self.name;
                let is_ours = |pod: &Pod| self.covers(view, &Subject { kind: Kind::Pod, key: pod.meta.key.clone() });
                claim.growth.is_some() && (is_its_pv || users().any(is_ours))
            }),
            _ => false,
        }
    }

    fn covers_pod(&self, view: &View, pod: &Pod) -> bool {
        match self.kind() {
            Some(Kind::Node) => {
                let subject = Subject { kind: Kind::Pod, key: pod.meta.key.clone() };
                pod.node == self.name
                    || examine(view, &subject).is_some_and(|v| v.main.at_node.as_ref() == Some(&self.name))
            }
            Some(Kind::PersistentVolumeClaim) => {
                pod.volumes.iter().any(|volume| volume.source.claim() == Some(&self.name))
            }
            Some(Kind::PersistentVolume) => pod
                .volumes
                .iter()
                .any(|entry| ResolvedVolume::of_pod(pod, Time::default()).entry(view, entry).pv_name == self.name),
            None if self.kind_name == CRON_JOB => {
                let mut jobs = pod.owner.iter().filter(|owner| owner.kind == "Job");
                cron_job_of(pod) == Some(&*self.name)
                    || jobs.any(|job| self.jobs.contains(&pod.meta.key.beside(&job.name)))
            }
            _ => pod
                .owner
                .iter()
                .chain(&workload_of(view, pod))
                .any(|owner| owner.kind == self.kind_name && owner.name == self.name),
        }
    }
}
