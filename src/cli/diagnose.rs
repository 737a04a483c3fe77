//! `volume-doctor diagnose`, on a live cluster or on files, through the same rules.

use super::{
    all_clear,
    examination::{Candidates, Examination, examine},
    files::Files,
    gaps,
    options::{Inputs, Scope},
    output::{Output, note},
    render::{self, Entry},
    source,
    target::Target,
};
use crate::{
    cluster::{Client, Connection, Fetch, Loader, Request},
    facts::View,
    index::Index,
    kind::Kind,
    model::{Claim, Extra, Name},
    shared_fate,
    text::place,
    time::{Time, brief, parse_duration},
    walk::{self, Verdict},
};
use anyhow::bail;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Options {
    /// A Pod, or KIND/NAME of a workload, claim, PV, attachment or node [default: all in the namespace]
    #[arg(value_name = "POD | KIND/NAME")]
    target: Option<Target>,
    #[command(flatten)]
    inputs: Inputs,
    /// Judge the files as of this time [default: their newest timestamp]
    #[arg(long, value_name = "TIME", requires = "files")]
    now: Option<Time>,
    /// How long silence must last before anything is concluded from it
    #[arg(long, value_name = "DURATION", default_value = "60s", value_parser = parse_duration)]
    stuck_after: Duration,
}

pub async fn run(connection: &Connection, scope: &Scope, options: &Options) -> anyhow::Result<Output> {
    let Options { target, inputs, .. } = options;
    let (index, examination, now, namespace) = match inputs.files.is_empty() {
        true => live(connection, scope, options).await?,
        false => offline(scope, options)?,
    };
    // A part of the cluster cannot show that the rest is healthy.
    let fates = if target.is_none() { shared_fate::among(&index, &examination.verdicts) } else { Default::default() };
    let entries: Vec<Entry> =
        examination.verdicts.iter().map(|verdict| (verdict, fates.get(&verdict.subject))).collect();
    if examination.is_too_early {
        let hint = match (inputs.files.is_empty(), options.now) {
            (true, _) => "; run this again",
            (false, None) => "; if the dump was taken later than its newest timestamp, pass --now",
            (false, Some(_)) => "",
        };
        note(format!(
            "note: some Pods have waited less than {}, too little to conclude anything from silence{hint}",
            brief(options.stuck_after)
        ));
    }
    if inputs.output.is_some() || !entries.is_empty() {
        all_clear::doubts(&examination).iter().for_each(|doubt| note(format!("note: {doubt}")));
    }
    let text = match inputs.output {
        Some(format) => {
            let items =
                entries.iter().map(|(verdict, fate)| serde_json::to_value(verdict.diagnosis(verdict.status(*fate))));
            format.list(items.collect::<Result<_, _>>()?)?
        }
        None if entries.is_empty() => all_clear::text(&index, &examination, &namespace, target.as_ref()),
        None => render::diagnoses(&entries, now),
    };
    Ok(Output { text, has_findings: !entries.is_empty() })
}

type Outcome = (Index, Examination, Time, Name);

async fn live(connection: &Connection, scope: &Scope, options: &Options) -> anyhow::Result<Outcome> {
    let target = options.target.as_ref();
    let client = Client::connect(connection).await?;
    let namespace = scope.in_cluster(&client);
    let mut loader = Loader::new(&client, Extra::Nothing);
    source::seed(&mut loader, seeds(&namespace, target)).await?;
    let candidates = Candidates::of(&loader.index);
    let examination =
        loader.resolve(options.stuck_after, |view| examine(view, &candidates, &namespace, target)).await?;
    let has_gaps = source::report_gaps(&loader);
    if examination.verdicts.is_empty() {
        match target.and_then(|target| Some((target, target.kind()?))) {
            Some((target, kind)) if !examination.has_subjects => require(&client, target, kind, &namespace).await?,
            _ => source::require_namespace(&client, &namespace).await?,
        }
        if has_gaps && (!examination.unexplained.is_empty() || target.is_none() && namespace.is_empty()) {
            bail!(
                "found nothing, but could not see enough to rule a volume out. Run \
                 this with the permission to read those kinds"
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
        Some(Kind::Node) => vec![
            Fetch::pods_on(&target.name),
            attachments,
            Fetch::List(Kind::Pod, Name::default(), "status.phase=Pending".into()),
        ],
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

fn offline(scope: &Scope, options: &Options) -> anyhow::Result<Outcome> {
    let (inputs, target) = (&options.inputs, options.target.as_ref());
    let files = Files::read(&inputs.files, scope.namespace.as_deref(), options.now, Extra::Newest, target)?;
    let namespace = if files.only_namespace.is_empty() { scope.in_files() } else { files.only_namespace.clone() };
    if ![&Name::default(), &namespace].contains(&&scope.in_files()) {
        bail!("the snapshot was taken of namespace {namespace} only; leave out -n, or take another");
    }
    let now = options.now.or(files.newest).unwrap_or_else(Time::local_now);
    let candidates = Candidates::of(&files.index);
    let mut examination = examine(&View::new(&files.index, now, options.stuck_after), &candidates, &namespace, target);
    drop_guessed_namespaces(&files, &mut examination.verdicts);
    let index = files.index;
    if let Some(target) = target.filter(|_| !files.has_target && !examination.has_subjects && !index.coverage.is_whole)
    {
        bail!("{target} is not in the input; check the name");
    }
    if !files.has_pasted_text && !has_live_subjects(&index, &namespace) {
        bail!(
            "the input has no Pods, claims, PVs or attachments{} from a cluster. \
             Add them, or for manifests use `audit`",
            place(&namespace)
        );
    }
    let is_open = !examination.verdicts.is_empty() || !examination.unexplained.is_empty();
    if is_open && !index.coverage.is_whole {
        gaps::note_missing_kinds(&index, &examination, files.has_pasted_text);
    }
    Ok((index, examination, now, namespace))
}

fn drop_guessed_namespaces(files: &Files, verdicts: &mut [Verdict]) {
    let mut has_guessed = false;
    for Verdict { subject, main, others, .. } in verdicts {
        if files.is_unplaced(subject.kind, &subject.key) {
            let steps = std::iter::once(main).chain(others).flat_map(|finding| &mut finding.published.steps);
            steps.for_each(|step| step.drop_namespace(&subject.key.namespace));
            has_guessed = true;
        }
    }
    if has_guessed {
        note("note: the input names no namespace, so `default` stands in and commands use your context's; -n names it");
    }
}

/// Manifests, or a dump of other kinds, cannot show that nothing is stuck. An empty List can.
fn has_live_subjects(index: &Index, namespace: &Name) -> bool {
    let is_manifest = |claim: &Claim| claim.request.as_ref().is_some_and(|request| request.is_manifest);
    let has_only_manifests = |kind| kind == Kind::PersistentVolumeClaim && index.all::<Claim>(kind).all(is_manifest);
    let has = |kind| index.coverage.reaches(kind, namespace) && !has_only_manifests(kind);
    walk::SUBJECT_KINDS.into_iter().any(has) || namespace.is_empty() && index.coverage.iter().next().is_none()
}
