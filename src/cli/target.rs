//! The `POD` or `KIND/NAME` that a diagnosis is limited to.

use crate::{
    facts::{ResolvedVolume, View, workload::workload_of},
    kind::Kind,
    model::{Attachment, Key, Name, Pod},
    time::Time,
    walk::{Subject, examine},
};
use std::str::FromStr;

#[derive(Clone)]
pub struct Target {
    kind_name: &'static str,
    pub name: Name,
}

const KINDS: [(&str, &[&str]); 10] = [
    ("Pod", &["po"]),
    ("Deployment", &["deploy"]),
    ("StatefulSet", &["sts"]),
    ("DaemonSet", &["ds"]),
    ("ReplicaSet", &["rs"]),
    ("Job", &[]),
    ("PersistentVolumeClaim", &["pvc"]),
    ("PersistentVolume", &["pv"]),
    ("VolumeAttachment", &["va"]),
    ("Node", &["no"]),
];

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (kind, name) = text.split_once('/').unwrap_or(("pod", text));
        let kind = kind.split('.').next().unwrap_or(kind).to_lowercase();
        let is_meant = |(full, short): &&(&str, &[&str])| {
            short.contains(&&*kind)
                || [&*kind, kind.strip_suffix('s').unwrap_or("")].iter().any(|word| full.eq_ignore_ascii_case(word))
        };
        match KINDS.iter().find(is_meant) {
            Some((kind_name, _)) if !name.is_empty() => Ok(Self { kind_name, name: Name::new(name) }),
            _ => Err("expected a Pod's name, or KIND/NAME with one of pod, deployment, statefulset, \
                daemonset, replicaset, job, pvc, pv, volumeattachment or node"
                .into()),
        }
    }
}

impl std::fmt::Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.kind_name, self.name)
    }
}

impl Target {
    /// `None` for a kind that we know only as the owner of Pods.
    pub fn kind(&self) -> Option<Kind> {
        Kind::identify(self.kind_name, None)
    }

    pub fn is_cluster_scoped(&self) -> bool {
        self.kind().is_some_and(|kind| !kind.is_namespaced())
    }

    pub fn key(&self, namespace: &Name) -> Key {
        if self.is_cluster_scoped() { Key::global(&self.name) } else { Key::new(namespace, &self.name) }
    }

    /// Whether the subject is the target, or belongs to it, uses it or is on it.
    pub fn covers(&self, view: &View, subject: &Subject) -> bool {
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
            _ => pod
                .owner
                .iter()
                .chain(&workload_of(view, pod))
                .any(|owner| owner.kind == self.kind_name && owner.name == self.name),
        }
    }
}
