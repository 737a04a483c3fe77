//! `volume-doctor diagnose`, on a live cluster or on files, through the same rules.

use super::{
    Inputs, Report, Scope, Timing,
    files::Files,
    note,
    render::{self, Entry},
    source::{self, place},
    target::Target,
};
use crate::{
    cause::{Cause, Stage},
    cluster::{Client, Connection, Fetch, Loader, Request},
    index::Index,
    kind::Kind,
    model::{Extra, Name, Pod, Progress},
    rules::{self, Subject, Verdict, View, fate},
    text,
    time::{Time, brief},
};
use anyhow::bail;

/// What was examined, and what came of it.
pub struct Examination {
    pub verdicts: Vec<Verdict>,
    /// Pods that wait for their volumes or their node, with no verdict.
    unexplained: Vec<Subject>,
    /// Whether any subject came into question at all.
    has_subjects: bool,
    is_too_early: bool,
}

pub fn examine(view: &View, subjects: &[Subject], namespace: &Name, target: Option<&Target>) -> Examination {
    let is_in_scope = |subject: &&Subject| {
        (namespace.is_empty() || subject.key.namespace == *namespace || target.is_some_and(Target::is_cluster_scoped))
            && target.is_none_or(|target| target.covers(view, subject))
    };
    let mut examination =
        Examination { verdicts: Vec::new(), unexplained: Vec::new(), has_subjects: false, is_too_early: false };
    for subject in subjects.iter().filter(is_in_scope) {
        examination.has_subjects = true;
        match rules::examine(view, subject) {
            Some(verdict) => examination.verdicts.push(verdict),
            None => {
                let startup = view.get::<Pod>(subject.kind, &subject.key).and_then(|pod| pod.startup.as_ref());
                let waiting = startup
                    .filter(|s| s.progress == Progress::Mounting || s.progress == Progress::Unscheduled("".into()));
                examination.is_too_early |= waiting.is_some_and(|startup| !view.has_lasted(startup.since));
                examination.unexplained.extend(waiting.map(|_| subject.clone()));
            }
        }
    }
    examination
}

pub async fn run(
    connection: &Connection,
    scope: &Scope,
    inputs: &Inputs,
    timing: &Timing,
    target: Option<&Target>,
) -> anyhow::Result<Report> {
    let (index, examination, now, namespace) = match inputs.files.is_empty() {
        true => live(connection, scope, timing, target).await?,
        false => offline(scope, inputs, timing, target)?,
    };
    let footprints: Vec<_> =
        examination.verdicts.iter().filter_map(|v| Some((&v.subject, fate::Footprint::of(v)?))).collect();
    // A part of the cluster cannot show that the rest is healthy.
    let fates =
        if target.is_none() { fate::find(&index, footprints.iter().map(|(s, f)| (*s, f))) } else { Default::default() };
    let entries: Vec<Entry> =
        examination.verdicts.iter().map(|verdict| (verdict, fates.get(&verdict.subject))).collect();
    if examination.is_too_early {
        let hint = if inputs.files.is_empty() {
            "run this again"
        } else {
            "if the dump was taken later than its newest timestamp, pass --now"
        };
        note(format!(
            "note: some Pods have waited less than {}, too little to conclude anything from silence; {hint}",
            brief(timing.stuck_after)
        ));
    }
    let text = match inputs.output {
        Some(format) => {
            let items =
                entries.iter().map(|(verdict, fate)| serde_json::to_value(verdict.diagnosis(verdict.status(*fate))));
            format.list(items.collect::<Result<_, _>>()?)?
        }
        None if entries.is_empty() => match target {
            Some(target) => format!("{target} is not stuck on a volume.\n"),
            None => format!("Nothing is stuck on a volume{}.\n", place(&namespace)),
        },
        None => render::diagnoses(&entries, now),
    };
    Ok(Report { text, has_findings: !entries.is_empty() })
}

type Outcome = (Index, Examination, Time, Name);

async fn live(
    connection: &Connection,
    scope: &Scope,
    timing: &Timing,
    target: Option<&Target>,
) -> anyhow::Result<Outcome> {
    let client = Client::connect(connection).await?;
    let namespace = scope.in_cluster(&client);
    let mut loader = Loader::new(&client, Extra::Nothing);
    source::seed(&mut loader, seeds(&namespace, target)).await?;
    let subjects = rules::troubled(&loader.index);
    let examination = loader.resolve(timing.stuck_after, |view| examine(view, &subjects, &namespace, target)).await?;
    let has_gaps = source::report_gaps(&loader);
    if examination.verdicts.is_empty() {
        match target.and_then(|target| Some((target, target.kind()?))) {
            Some((target, kind)) if !examination.has_subjects => require(&client, target, kind, &namespace).await?,
            _ => source::require_namespace(&client, &namespace).await?,
        }
        if has_gaps && (!examination.unexplained.is_empty() || target.is_none() && namespace.is_empty()) {
            bail!(
                "found nothing, but could not see enough to rule a volume out. Run this with the permission to read those kinds"
            );
        }
    }
    Ok((loader.index, examination, client.now(), namespace))
}

/// Where subjects come from. The rules then ask for the rest.
fn seeds(namespace: &Name, target: Option<&Target>) -> Vec<Fetch> {
    let all = |kinds: &[Kind]| kinds.iter().map(|kind| Fetch::all(*kind, namespace)).collect();
    let Some(target) = target else {
        let everything =
            [Kind::Pod, Kind::PersistentVolumeClaim, Kind::PersistentVolume, Kind::VolumeAttachment, Kind::Node];
        return all(if namespace.is_empty() { &everything } else { &everything[..2] });
    };
    let one = |kind: Kind| match kind.is_namespaced() && namespace.is_empty() {
        true => Fetch::List(kind, Name::default(), format!("metadata.name={}", target.name)),
        false => Fetch::One(kind, target.key(namespace)),
    };
    let attachments = Fetch::all(Kind::VolumeAttachment, namespace);
    match target.kind() {
        Some(kind @ (Kind::Pod | Kind::VolumeAttachment)) => vec![one(kind)],
        Some(Kind::Node) => vec![Fetch::pods_on(&target.name), attachments],
        Some(kind @ Kind::PersistentVolume) => vec![one(kind), attachments, Fetch::all(Kind::Pod, namespace)],
        Some(kind @ Kind::PersistentVolumeClaim) => vec![one(kind), Fetch::all(Kind::Pod, namespace)],
        _ => all(&[Kind::Pod]),
    }
}

async fn require(client: &Client, target: &Target, kind: Kind, namespace: &Name) -> anyhow::Result<()> {
    let namespace = target.key(namespace).namespace;
    let list = Request::list(kind, &namespace).param("fieldSelector", &format!("metadata.name={}", target.name));
    if client.json(&list).await.is_ok_and(|list| list["items"].as_array().is_none_or(Vec::is_empty)) {
        bail!("{target} does not exist{}; check the name and -n", place(&namespace));
    }
    Ok(())
}

fn offline(scope: &Scope, inputs: &Inputs, timing: &Timing, target: Option<&Target>) -> anyhow::Result<Outcome> {
    let files = Files::read(&inputs.files, scope.namespace.as_deref(), timing.now, Extra::Newest, target)?;
    let namespace = if files.only_namespace.is_empty() { scope.in_files() } else { files.only_namespace.clone() };
    if ![&Name::default(), &namespace].contains(&&scope.in_files()) {
        bail!("the snapshot was taken of namespace {namespace} only; leave out -n, or take another");
    }
    let (index, now) = (files.index, timing.now.or(files.newest).unwrap_or_else(Time::local_now));
    let subjects = rules::troubled(&index);
    let examination = examine(&View::new(&index, now, timing.stuck_after), &subjects, &namespace, target);
    if let Some(target) = target.filter(|_| !files.has_target && !examination.has_subjects && !index.coverage.is_whole)
    {
        bail!("{target} is not in the input; check the name");
    }
    let has_subject_kinds = rules::SUBJECT_KINDS.iter().any(|kind| match namespace.is_empty() {
        true => index.coverage.has_any(*kind),
        false => kind.is_namespaced() && index.coverage.has(*kind, &namespace),
    });
    if !has_subject_kinds && !files.has_pasted_text && (index.coverage.iter().next().is_some() || !namespace.is_empty())
    {
        bail!(
            "the input has no Pods, claims, PVs or attachments{} to diagnose. Add them, or for manifests use `audit`",
            place(&namespace)
        );
    }
    let is_open = !examination.verdicts.is_empty() || !examination.unexplained.is_empty();
    if is_open && !index.coverage.is_whole {
        note_missing_kinds(&index, &examination, files.has_pasted_text);
    }
    Ok((index, examination, now, namespace))
}

fn note_missing_kinds(index: &Index, examination: &Examination, is_pasted: bool) {
    use Kind::*;
    let findings = || examination.verdicts.iter().flat_map(Verdict::findings).map(|finding| &finding.published);
    let is_storage = !examination.unexplained.is_empty()
        || findings().any(|f| f.claim.is_some() || f.driver.is_some() || f.volume.is_none());
    let is_deployment =
        examination.verdicts.iter().any(|verdict| verdict.workload.as_ref().is_some_and(|w| w.kind == "Deployment"));
    let at = |stages: &[Stage]| findings().any(|finding| stages.contains(&finding.stage));
    let is_on_node = !examination.unexplained.is_empty() || at(&[Stage::Attach, Stage::Mount, Stage::Release]);
    let matters = |kind: &Kind| match kind {
        Pod | Event => true,
        Deployment | ReplicaSet => is_storage && is_deployment,
        VolumeAttachment | CSINode => is_storage && is_on_node,
        PersistentVolume => {
            is_storage
                && (is_on_node || at(&[Stage::Schedule]) || findings().any(|f| f.cause == Cause::NoMatchingVolume))
        }
        PersistentVolumeClaim | Node => is_storage && findings().all(|f| f.cause != Cause::ClaimNotFound),
        StorageClass => at(&[Stage::Claim]),
        _ => false,
    };
    let missing: Vec<_> = Kind::CORE
        .iter()
        .filter(|kind| matters(kind) && !index.coverage.has_any(**kind))
        .map(|kind| kind.plural())
        .collect();
    if !examination.unexplained.is_empty() && !missing.is_empty() {
        let names = text::list(examination.unexplained.iter().map(|subject| &subject.key));
        note(format!("note: the input does not show what these Pods wait for, so a volume is not ruled out: {names}"));
    }
    if is_pasted && is_storage && !missing.is_empty() {
        note(
            "note: read from text, so who holds the volume, the attachment's state and the health of nodes and driver were not checked",
        );
    }
    if !missing.is_empty() && (is_storage || !is_pasted) {
        note(format!(
            "note: the input has none of these kinds. If the cluster has some, they would sharpen the answer: kubectl get {} -A -o yaml",
            missing.join(",")
        ));
    }
}
