//! `volume-doctor diagnose`, on a live cluster or on files, through the same rules.

use super::{
    examination::{Candidates, examine},
    extent::Extent,
    files::Files,
    follow, gaps,
    grounds::Grounds,
    live::Question,
    logs,
    options::{Inputs, Scope},
    output::{Output, note},
    overview::Layout,
    rerun::Rerun,
    source,
    survey::Survey,
    target::Target,
};
use crate::{
    cluster::Connection,
    facts::View,
    index::Index,
    model::{Extra, Name},
    text::place,
    time::{Time, brief, parse_duration},
    unshown::NOT_SHOWN,
    walk::{self, Subject, Verdict},
};
use anyhow::bail;
use std::time::Duration;

const STUCK_AFTER: &str = "60s";

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    extent: Extent,
    #[command(flatten)]
    inputs: Inputs,
    /// Follow the cluster, and print what changes, until nothing is stuck
    #[arg(short, long, conflicts_with = "files")]
    watch: bool,
    /// Print every incident in full, also where there are more than three
    #[arg(long)]
    full: bool,
    /// Read no log of a driver or a crashing container, even where the objects name no cause
    #[arg(long)]
    no_logs: bool,
    /// Judge the files as of this time [default: their newest timestamp]
    #[arg(long, value_name = "TIME", requires = "files")]
    now: Option<Time>,
    /// How long silence must last before anything is concluded from it
    #[arg(long, value_name = "DURATION", default_value = STUCK_AFTER, value_parser = parse_duration)]
    stuck_after: Duration,
}

impl Options {
    fn layout(&self) -> Layout {
        let stuck_after = Some(self.stuck_after).filter(|it| Ok(*it) != parse_duration(STUCK_AFTER));
        Layout {
            is_full: self.full,
            rerun: Rerun { files: self.inputs.files.clone(), now: self.now, stuck_after, no_logs: self.no_logs },
        }
    }
}

pub async fn run(connection: &Connection, scope: &Scope, options: &Options) -> anyhow::Result<Output> {
    let Options { inputs, stuck_after, .. } = options;
    let (scope, target) = options.extent.resolve(scope)?;
    let mut survey = if inputs.files.is_empty() {
        let client = source::connect(connection).await?;
        let (namespace, layout) = (scope.in_cluster(&client), options.layout());
        let (shelf, tails) = (Default::default(), (!options.no_logs).then(Default::default));
        let question = Question { namespace, client, target, stuck_after: *stuck_after, layout, shelf, tails };
        if options.watch {
            return Ok(Output { text: String::new(), has_findings: follow::run(&question, inputs.output).await? });
        }
        let survey = question.ask().await?;
        question.require_target(&survey).await?;
        survey
    } else {
        offline(&scope, target, options)?
    };
    if survey.examination.is_too_early {
        let hint = match (inputs.files.is_empty(), options.now) {
            (true, _) => "; run this again",
            (false, None) => "; if the dump was taken later than its newest timestamp, pass --now",
            (false, Some(_)) => "",
        };
        survey.notes.push(format!(
            "note: some Pods have waited less than {}, too little to conclude anything from silence{hint}",
            brief(*stuck_after)
        ));
    }
    survey.notes(inputs.output).iter().for_each(note);
    survey.require_conclusion()?;
    survey.print(inputs.output)?;
    Ok(Output { text: String::new(), has_findings: survey.has_findings() })
}

fn offline(scope: &Scope, mut target: Option<Target>, options: &Options) -> anyhow::Result<Survey> {
    let (paths, wanted) = (&options.inputs.files, target.clone());
    let files = Files::read(paths, scope.namespace.as_deref(), options.now, Extra::Newest, wanted.as_ref())?;
    if let Some(Target::Labelled(labelled)) = &mut target {
        labelled.matches = files.targeted.clone();
    }
    let namespace = if files.only_namespace.is_empty() { scope.in_files() } else { files.only_namespace.clone() };
    if ![&Name::default(), &namespace].contains(&&scope.in_files()) {
        bail!("the snapshot was taken of namespace {namespace} only; leave out -n, or take another");
    }
    let now = options.now.or(files.newest).unwrap_or_else(Time::local_now);
    let candidates = Candidates::of(&files.index);
    let view = View::new(&files.index, now, options.stuck_after);
    let mut examination = examine(&view, &candidates, &namespace, target.as_ref());
    logs::add_verdicts(&view, &files.index, &namespace, target.as_ref(), &mut examination);
    own_up_to_what_is_not_shown(&files, &mut examination.verdicts);
    let (index, grounds) = (files.index, files.grounds);
    let is_unseen = files.targeted.is_empty() && !examination.has_subjects && !index.coverage.is_whole;
    if let Some(Target::Named(named)) = target.as_ref().filter(|_| is_unseen) {
        bail!("{named} is not in the input; check the name");
    }
    let (is_live, has_verdicts) = (has_live_subjects(&index, &grounds, &namespace), !examination.verdicts.is_empty());
    let has_text = files.has_pasted_text || index.logs.were_read;
    if !has_text && !is_live && !has_verdicts {
        bail!(
            "the input has no Pods, claims, PVs or attachments{} from a cluster. \
             Add them, or for manifests use `audit`",
            place(&namespace)
        );
    }
    let is_asked_for = |subject: &Subject| match target {
        Some(_) => files.targeted.contains(subject),
        None => namespace.is_empty() || subject.key.namespace == namespace,
    };
    let without_verdict = || match files.has_pasted_text {
        true => grounds.without_verdict(&index, &examination, is_asked_for),
        false => logs::without_verdict(&index),
    };
    let instead_of_all_clear = (!is_live && !has_verdicts).then(without_verdict).transpose()?;
    let is_open = has_verdicts || !examination.unexplained.is_empty();
    if is_open && !index.coverage.is_whole {
        gaps::note_missing_kinds(&index, &examination, files.has_pasted_text || has_text && !is_live);
    }
    let (told, layout) = (Default::default(), options.layout());
    Ok(Survey {
        index,
        examination,
        told,
        layout,
        now,
        namespace,
        target,
        notes: Vec::new(),
        is_inconclusive: false,
        instead_of_all_clear,
    })
}

fn own_up_to_what_is_not_shown(files: &Files, verdicts: &mut [Verdict]) {
    for verdict in verdicts.iter_mut().filter(|verdict| files.ageless.contains(&verdict.subject)) {
        (verdict.since, verdict.main.expected_by) = (None, None);
    }
    if verdicts.iter().any(|verdict| verdict.subject.key.namespace == NOT_SHOWN) {
        note("note: the input names no namespace, so commands use your context's; -n names one");
    }
}

/// Manifests, or a dump of other kinds, cannot show that nothing is stuck. An empty List can.
fn has_live_subjects(index: &Index, grounds: &Grounds, namespace: &Name) -> bool {
    let is_live = grounds.has_live_subject || index.coverage.is_whole;
    is_live && walk::telling_kinds().any(|kind| index.coverage.reaches(kind, namespace))
        || namespace.is_empty() && grounds.is_empty_list(index)
}
