//! The words and flags that say what to diagnose, in the forms that kubectl takes.

use super::{
    labels::LabelQuery,
    options::Scope,
    target::{CRON_JOB, Labelled, Named, Target},
};
use crate::{kind::Kind, model::Name, text, walk::SUBJECT_KINDS};
use anyhow::{Context, bail, ensure};

#[derive(clap::Args)]
pub struct Extent {
    /// A Pod, or KIND/NAME of a workload, claim, PV, attachment, snapshot, node or namespace [default: all in the namespace]
    #[arg(value_name = "POD | KIND/NAME | KIND")]
    target: Option<String>,
    /// The name, after a KIND
    name: Option<String>,
    /// Only the Pods, claims, PVs, attachments and snapshots with these labels, such as app=web
    #[arg(short = 'l', long, value_name = "SELECTOR", conflicts_with = "name")]
    selector: Option<LabelQuery>,
}

const KINDS: [(&str, &str); 13] = [
    ("Pod", "po"),
    ("Deployment", "deploy"),
    ("StatefulSet", "sts"),
    ("DaemonSet", "ds"),
    ("ReplicaSet", "rs"),
    ("Job", "job"),
    (CRON_JOB, "cj"),
    ("PersistentVolumeClaim", "pvc"),
    ("PersistentVolume", "pv"),
    ("VolumeAttachment", "va"),
    ("VolumeSnapshot", "vs"),
    ("Node", "no"),
    ("Namespace", "ns"),
];

const EXPECTED: &str = "expected a Pod's name, or KIND/NAME or KIND NAME with one of pod, deployment, statefulset, \
    daemonset, replicaset, job, cronjob, pvc, pv, volumeattachment, volumesnapshot, node or namespace";

/// From its singular, plural or short name, with or without its API group.
pub fn kind_named(word: &str) -> Option<&'static str> {
    let word = word.split('.').next().unwrap_or(word).to_lowercase();
    let forms = [&*word, word.strip_suffix('s').unwrap_or("")];
    let is_meant =
        |(full, short): &(&str, &str)| word == *short || forms.iter().any(|it| full.eq_ignore_ascii_case(it));
    KINDS.into_iter().find(is_meant).map(|(full, _)| full)
}

impl Extent {
    /// A namespace is no target: naming one is another way to write -n.
    pub fn resolve(&self, scope: &Scope) -> anyhow::Result<(Scope, Option<Target>)> {
        let query = self.selector.as_ref().filter(|query| !query.text.is_empty());
        let labelled = |kinds: &[Kind]| {
            let (query, matches) = (query?.clone(), Default::default());
            Some(Target::Labelled(Labelled { query, kinds: kinds.into(), matches }))
        };
        let Some(word) = self.target.as_deref() else { return Ok((scope.clone(), labelled(&SUBJECT_KINDS))) };
        let (kind, name) = match (word.split_once('/'), self.name.as_deref()) {
            (Some(_), Some(_)) => bail!("give one target, as KIND/NAME or as KIND NAME"),
            (Some(both), None) => both,
            (None, Some(name)) => (word, name),
            (None, None) if query.is_none() => ("pod", word),
            (None, None) => {
                let kind = kind_named(word).and_then(|kind| Kind::identify(kind, None));
                let kind = kind.filter(|kind| SUBJECT_KINDS.contains(kind));
                let kind = kind.context(
                    "-l goes with no name, and with no kind but pod, sts, pvc, pv, volumeattachment or volumesnapshot",
                )?;
                return Ok((scope.clone(), labelled(&[kind])));
            }
        };
        let kind_name = kind_named(kind).filter(|_| !name.is_empty() && !name.contains('/'));
        let kind_name = kind_name.with_context(|| format!("cannot diagnose {}: {EXPECTED}", text::name(word)))?;
        if kind_name == Kind::Namespace.name() {
            return Ok((Scope { namespace: Some(name.into()), all_namespaces: false }, labelled(&SUBJECT_KINDS)));
        }
        ensure!(query.is_none(), "give a name or -l, not both");
        Ok((scope.clone(), Some(Target::Named(Named { kind_name, name: Name::new(name), jobs: Default::default() }))))
    }
}
