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
    audit,
    cause::Cause,
    cluster::{Connection, Fetch, Loader},
    facts::View,
    index::Index,
    kind::Kind,
    model::{Extra, Key, Name, Workload},
    step::Step,
    text::{self, place},
    time::Time,
};
use anstyle::Style;
use serde::Serialize;
use std::{collections::BTreeSet, time::Duration};

/// For a Deployment that has stalled already.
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

/// The warnings, and the claims that could not be checked.
fn examine<'i>(view: &View<'i>, deployments: &BTreeSet<Key>, files: Option<&Files>) -> (Vec<Warning>, Vec<Key>) {
    let workloads = || deployments.iter().filter_map(|key| view.get::<Workload>(Kind::Deployment, key).present());
    let warning = |exposure: audit::Exposure<'i>| Warning {
        api_version: API_VERSION,
        kind: "AuditWarning",
        namespace: exposure.rollout.key.namespace.to_string(),
        workload: WorkloadRef {
            kind: Kind::Deployment.to_string(),
            name: exposure.rollout.key.name.to_string(),
            managed_by: exposure.workload.manager.as_ref().map(|manager| manager.code().into()),
        },
        cause: exposure.cause,
        claim: exposure.volume.claim_key.name.non_empty(),
        summary: exposure.summary(),
        steps: exposure.steps(view),
        is_unplaced: files.is_some_and(|files| files.is_unplaced(Kind::Deployment, &exposure.rollout.key)),
    };
    let unseen = workloads()
        .filter_map(|workload| workload.rollout.as_deref())
        .flat_map(|rollout| audit::unseen_claims(view, rollout));
    (workloads().filter_map(|workload| audit::examine(view, workload)).map(warning).collect(), unseen.collect())
}

fn deployments(index: &Index, namespace: &Name) -> BTreeSet<Key> {
    index.keys(Kind::Deployment).filter(|key| namespace.is_empty() || key.namespace == *namespace).cloned().collect()
}

pub async fn run(connection: &Connection, scope: &Scope, inputs: &Inputs) -> anyhow::Result<Output> {
    let (namespace, (warnings, unseen)) = if inputs.files.is_empty() {
        let client = source::connect(connection).await?;
        let (namespace, mut loader) = (scope.in_cluster(&client), Loader::new(&client, Extra::Nothing));
        source::seed(&mut loader, vec![Fetch::all(Kind::Deployment, &namespace)]).await?;
        source::seed(&mut loader, vec![Fetch::all(Kind::PersistentVolumeClaim, &namespace)]).await?;
        source::require_namespace(&client, &namespace).await?;
        let keys = deployments(&loader.index, &namespace);
        let found = loader.resolve(STUCK_AFTER, |view| examine(view, &keys, None)).await?;
        source::gaps(&loader).iter().for_each(note);
        (namespace, found)
    } else {
        let files = Files::read(&inputs.files, scope.namespace.as_deref(), None, Extra::Nothing, None)?;
        if files.has_pasted_text && !files.index.coverage.has_any(Kind::Deployment) {
            anyhow::bail!(
                "an audit needs Deployments and claims as YAML or JSON, and this is \
                 pasted text. For that, use `diagnose`"
            );
        }
        let namespace = scope.in_files();
        if !files.index.coverage.reaches(Kind::Deployment, &namespace) {
            note(format!("note: the input has no Deployment{}", place(&namespace)));
        }
        if files.is_split() {
            note(
                "note: only some objects name a namespace, and the others are taken to be in default. If they belong together, pass -n",
            );
        }
        let view = View::new(&files.index, Time::local_now(), STUCK_AFTER);
        let mut found = examine(&view, &deployments(&files.index, &namespace), Some(&files));
        for Warning { namespace, steps, .. } in found.0.iter_mut().filter(|warning| warning.is_unplaced) {
            steps.iter_mut().for_each(|step| step.drop_namespace(namespace));
        }
        (namespace, found)
    };
    let (place, checked) = (place(&namespace), if unseen.is_empty() { "" } else { " that could be checked" });
    if !unseen.is_empty() {
        note(format!("note: not checked, since these claims were not found: {}", text::list(unseen)));
    }
    let text = match inputs.output {
        Some(format) => print_list(format, warnings.iter()).map(|_| String::new())?,
        None if warnings.is_empty() => {
            format!("No Deployment{place}{checked} will stall on a volume at its next rollout or scale-up.\n")
        }
        None => render(&warnings),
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
    page.line(paint(DIM, format!("{} at risk.", text::count(warnings.len(), "Deployment"))));
    page.0
}
