//! `volume-doctor audit`.

use super::{
    files::Files,
    options::{Inputs, Scope},
    output::{Output, note, print_list},
    page::*,
    source,
};
use crate::{
    api::{API_VERSION, WorkloadRef},
    audit::{self, Exposure, PodSpecs, WORKLOAD_KINDS},
    cause::Cause,
    cluster::{Client, Connection, Fetch, Loader},
    facts::View,
    index::Index,
    kind::Kind,
    model::{Extra, Key, Name},
    step::Step,
    text::{self, place},
    time::Time,
};
use anstyle::Style;
use anyhow::{bail, ensure};
use serde::Serialize;
use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

/// For a workload that has stalled already.
const STUCK_AFTER: Duration = Duration::from_secs(60);

/// One item of `audit -o json`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Warning {
    api_version: &'static str,
    kind: &'static str,
    namespace: String,
    workload: WorkloadRef,
    cause: Cause,
    #[serde(skip_serializing_if = "Option::is_none")]
    claim: Option<String>,
    summary: String,
    steps: Vec<Step>,
    /// Its manifest names no namespace.
    #[serde(skip)]
    is_unplaced: bool,
}

#[derive(Default)]
pub struct Report {
    warnings: Vec<Warning>,
    unseen_claims: BTreeSet<Key>,
    unseen_templates: Vec<Key>,
    /// The kinds that a cluster would not show, or that a snapshot of one lacks.
    unread: Vec<Kind>,
    /// Files that have no workload to check.
    is_blank: bool,
}

type Objects = BTreeMap<Name, Vec<(Kind, Key)>>;

fn kinds() -> Vec<Kind> {
    WORKLOAD_KINDS.into_iter().chain([Kind::Pod]).collect()
}

fn examine<'i>(view: &View<'i>, objects: &Objects, files: Option<&Files>) -> Report {
    let warning = |exposure: &Exposure<'i>| {
        let user = &exposure.user;
        let is_unplaced = files.is_some_and(|files| files.is_unplaced(user.kind, &user.key));
        let mut steps = exposure.steps(view);
        steps.iter_mut().filter(|_| is_unplaced).for_each(|step| step.drop_namespace(&user.key.namespace));
        Warning {
            api_version: API_VERSION,
            kind: "AuditWarning",
            namespace: user.key.namespace.to_string(),
            workload: WorkloadRef {
                kind: user.kind.to_string(),
                name: user.key.name.to_string(),
                managed_by: user.manager.map(|manager| manager.code().into()),
            },
            cause: exposure.cause(),
            claim: exposure.volume.claim_key.name.non_empty(),
            summary: exposure.summary(),
            steps,
            is_unplaced,
        }
    };
    let (mut report, no_specs) = (Report::default(), PodSpecs::default());
    for objects in objects.values() {
        let audit = audit::examine(view, objects, files.map_or(&no_specs, |files| &files.specs));
        report.warnings.extend(audit.exposures.iter().map(warning));
        report.unseen_claims.extend(audit.unseen_claims);
        report.unseen_templates.extend(audit.unseen_templates);
    }
    report
}

fn unread(index: &Index, namespace: &Name) -> Vec<Kind> {
    kinds().into_iter().filter(|kind| index.coverage.is_whole && !index.coverage.has(*kind, namespace)).collect()
}

/// Audits the workloads that the loader has, and so fetches all else that an audit reads.
pub async fn resolve(loader: &mut Loader<'_>, namespace: &Name) -> anyhow::Result<Report> {
    let (objects, unread) = (audit::by_namespace(&loader.index, &kinds(), namespace), unread(&loader.index, namespace));
    Ok(Report { unread, ..loader.resolve(STUCK_AFTER, |view| examine(view, &objects, None)).await? })
}

/// A cluster that does not serve a kind is known to have none of it.
pub async fn read_audited_kinds(client: &Client, loader: &mut Loader<'_>, namespace: &Name) -> anyhow::Result<()> {
    loader.fetch(Kind::AUDITED.iter().map(|kind| Fetch::all(*kind, namespace)).collect()).await?;
    for kind in Kind::AUDITED {
        let Some(error) = loader.denied.get(&(*kind, namespace.clone())) else { continue };
        if error.is_unserved() || !source::may_be_served(client, *kind).await {
            loader.index.coverage.set(*kind, &Name::default(), true);
        }
    }
    Ok(())
}

async fn live(connection: &Connection, scope: &Scope) -> anyhow::Result<(Name, Report)> {
    let client = source::connect(connection).await?;
    let (namespace, mut loader) = (scope.in_cluster(&client), Loader::new(&client, Extra::Nothing));
    let all = |kinds: &[Kind]| kinds.iter().map(|kind| Fetch::all(*kind, &namespace)).collect();
    source::seed(&mut loader, all(&[Kind::Deployment])).await?;
    source::seed(&mut loader, all(&[Kind::PersistentVolumeClaim, Kind::StatefulSet, Kind::DaemonSet, Kind::Pod]))
        .await?;
    source::require_namespace(&client, &namespace).await?;
    read_audited_kinds(&client, &mut loader, &namespace).await?;
    let report = resolve(&mut loader, &namespace).await?;
    source::gaps(&loader).iter().for_each(note);
    Ok((namespace, report))
}

fn offline(scope: &Scope, inputs: &Inputs) -> anyhow::Result<(Name, Report)> {
    let files = Files::read(&inputs.files, scope.namespace.as_deref(), None, Extra::Nothing, None)?;
    let namespace = if files.only_namespace.is_empty() { scope.in_files() } else { files.only_namespace.clone() };
    ensure!(
        [&Name::default(), &namespace].contains(&&scope.in_files()),
        "the snapshot was taken of namespace {namespace} only; leave out -n, or take another"
    );
    let index = &files.index;
    let has_workloads = |namespace: &Name| {
        WORKLOAD_KINDS.into_iter().any(|kind| index.coverage.reaches(kind, namespace))
            || files.specs.lone_pods.keys().any(|key| namespace.is_empty() || key.namespace == *namespace)
    };
    // A chart may well have no workload. Text and dumps are of a cluster, whose workloads would go unchecked.
    if !has_workloads(&Name::default()) {
        if files.has_pasted_text || index.logs.were_read {
            bail!(
                "an audit needs workloads and claims as YAML or JSON, and this is pasted text or a log. For that, use `diagnose`"
            );
        }
        ensure!(
            !files.grounds.has_live_subject && !index.coverage.has_any(Kind::Event),
            "the dump has no workloads, so there is nothing to audit. Add them, or take it with `snapshot`"
        );
    }
    if files.is_split() {
        note(
            "note: only some objects name a namespace, and the others are taken to be in default. If they belong together, pass -n",
        );
    }
    let view = View::new(index, Time::local_now(), STUCK_AFTER);
    let report = examine(&view, &audit::by_namespace(index, &kinds(), &namespace), Some(&files));
    let (unread, is_blank) = (unread(index, &namespace), !has_workloads(&namespace));
    Ok((namespace, Report { unread, is_blank, ..report }))
}

impl Report {
    /// What was not checked.
    fn gaps(&self, place: &str) -> Vec<String> {
        let unread = self.unread.iter().map(|kind| kind.plural()).collect::<Vec<_>>().join(", ");
        let gaps = [
            ("these kinds could not be read", unread),
            ("these claims were not found", text::list(&self.unseen_claims)),
            ("the workloadRef of these Rollouts names no Deployment in sight", text::list(&self.unseen_templates)),
        ];
        let gaps = gaps.into_iter().filter(|(_, names)| !names.is_empty());
        let blank = self.is_blank.then(|| format!("note: the input has no workload{place}"));
        gaps.map(|(why, names)| format!("note: not checked, since {why}: {names}")).chain(blank).collect()
    }
}

pub async fn run(connection: &Connection, scope: &Scope, inputs: &Inputs) -> anyhow::Result<Output> {
    let (namespace, report) =
        if inputs.files.is_empty() { live(connection, scope).await? } else { offline(scope, inputs)? };
    let place = place(&namespace);
    let (gaps, warnings) = (report.gaps(&place), &report.warnings);
    gaps.iter().for_each(note);
    let text = match inputs.output {
        Some(format) => print_list(format, warnings.iter()).map(|_| String::new())?,
        None if !warnings.is_empty() => render(warnings),
        None if report.is_blank => "Nothing was checked.\n".into(),
        None => {
            let of = if inputs.files.is_empty() { "" } else { " of the input" };
            let checked = if gaps.is_empty() { "" } else { " that could be checked" };
            format!("No workload{of}{place}{checked} will stall on a volume at its next rollout, run or scale-up.\n")
        }
    };
    Ok(Output { text, has_findings: !warnings.is_empty() })
}

fn render(warnings: &[Warning]) -> String {
    let mut page = Page::default();
    for Warning { cause, namespace, workload, summary, steps, is_unplaced, .. } in warnings {
        let name = if *is_unplaced { workload.name.clone() } else { format!("{namespace}/{}", workload.name) };
        page.line(format!("{}  {} {}", paint(YELLOW, cause), workload.kind, paint(BOLD, name)));
        page.paragraph("  ", Style::new(), summary);
        page.steps(steps);
        page.line("");
    }
    page.line(paint(DIM, format!("{} at risk.", text::count(warnings.len(), "workload"))));
    page.0
}
