//! `diagnose -w`: looks again and again, and prints what has changed, until all is clear.

use super::{
    all_clear,
    live::Question,
    options::Format,
    output::{self, Reader, note},
    page::{DIM, GREEN, paint},
    stored::Plan,
    survey::Survey,
    target::Target,
};
use crate::{
    cause::{Cause, Outlook},
    cluster::ApiError,
    text,
    walk::{Subject, Verdict},
};
use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

const SHORTEST_PAUSE: Duration = Duration::from_secs(2);
/// A look at a large or struggling cluster is followed by a pause this many times as long.
const PAUSE_FACTOR: u32 = 4;
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// An API server that restarts is back well within this.
const LONGEST_OUTAGE: Duration = Duration::from_secs(300);

/// What of a verdict is worth printing again.
type Gist = (Vec<(Cause, Outlook, String)>, Option<Plan>);

fn gist(survey: &Survey, verdict: &Verdict) -> Gist {
    let findings = verdict.findings().map(|it| (it.published.cause, it.outlook, it.published.summary.clone()));
    (findings.collect(), survey.told.plans.get(&verdict.subject).cloned())
}

fn gists(survey: &Survey) -> BTreeMap<Subject, Gist> {
    survey.examination.verdicts.iter().map(|verdict| (verdict.subject.clone(), gist(survey, verdict))).collect()
}

/// Returns whether anything is still stuck, which it can be only if nobody reads the output any more.
pub async fn run(question: &Question, format: Option<Format>) -> anyhow::Result<bool> {
    let started = Instant::now();
    let mut survey = question.ask().await?;
    let mut took = started.elapsed();
    question.require_target(&survey).await?;
    let mut notes = survey.notes(format);
    notes.iter().for_each(note);
    survey.require_conclusion()?;
    let (mut reader, mut is_first) = (survey.print(format)?, true);
    let (mut last_stuck, mut clear_looks) = (None, 0);
    loop {
        (last_stuck, clear_looks) =
            if survey.has_findings() { (Some(Instant::now()), 0) } else { (last_stuck, clear_looks + 1) };
        if reader == Reader::Gone {
            return Ok(survey.has_findings());
        }
        // A Pod that was deleted has a successor at the next look, and what was stuck gets its time to start.
        let is_quiet = || all_clear::doubts(&survey.examination).is_empty();
        let has_settled = |at: Instant| clear_looks > 1 && (is_quiet() || at.elapsed() >= question.stuck_after);
        if clear_looks > 0 && !survey.examination.is_too_early && last_stuck.is_none_or(has_settled) {
            break;
        }
        let told = gists(&survey);
        drop(survey);
        (survey, took) = look_again(question, took).await?;
        let earlier = std::mem::replace(&mut notes, survey.notes(format));
        notes.iter().filter(|line| !earlier.contains(line)).for_each(note);
        (reader, is_first) = (print_changes(&told, &survey, format)?, false);
    }
    survey.require_conclusion()?;
    if format.is_none() && !is_first {
        match &question.target {
            Some(Target::Named(named)) if question.missing_target(&survey).await => {
                output::print(&format!("{named} no longer exists.\n"))?
            }
            _ => survey.print(None)?,
        };
    }
    Ok(false)
}

/// The next survey, and how long it took.
async fn look_again(question: &Question, mut took: Duration) -> anyhow::Result<(Survey, Duration)> {
    let mut failing_since = None;
    loop {
        tokio::time::sleep((took * PAUSE_FACTOR).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)).await;
        let started = Instant::now();
        let outcome = question.ask().await;
        took = started.elapsed();
        match (outcome, failing_since) {
            (Ok(survey), _) => {
                failing_since.inspect(|_| note("note: following again"));
                return Ok((survey, took));
            }
            // Another try would only ask the user to log in again.
            (Err(error), _) if matches!(error.downcast_ref(), None | Some(ApiError::NoCredentials(_))) => {
                return Err(error);
            }
            (Err(error), None) => {
                note(format!("note: {error}. What is shown may be out of date; trying again"));
                failing_since = Some(started);
            }
            (Err(error), Some(since)) if since.elapsed() > LONGEST_OUTAGE => return Err(error),
            (Err(_), Some(_)) => {}
        }
    }
}

fn print_changes(told: &BTreeMap<Subject, Gist>, survey: &Survey, format: Option<Format>) -> anyhow::Result<Reader> {
    let current = gists(survey);
    if current == *told {
        return Ok(Reader::Listens);
    }
    if let Some(format) = format {
        output::print(if format == Format::Yaml { "---\n" } else { "" })?;
        return survey.print(Some(format));
    }
    let mut page = format!("\n{}\n", paint(DIM, format!("At {}:", survey.now)));
    let cleared = told.keys().filter(|subject| !current.contains_key(subject));
    let cleared = text::list(cleared.map(|Subject { kind, key }| format!("{kind} {key}")));
    if !cleared.is_empty() {
        page += &format!("{} {cleared}\n", paint(GREEN, "Cleared:"));
    }
    if survey.has_findings() {
        page += &survey.describe(|verdict| told.get(&verdict.subject) != current.get(&verdict.subject));
    }
    output::print(&page)
}
