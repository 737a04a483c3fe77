//! The logs that a live `diagnose` reads where the objects name no cause. They are an extra, so a failure is a note.

use crate::{
    cluster::{ApiError, Client, container_log},
    facts::{View, log_sources::Container},
    index::Logs,
    input::logs::{Ledger, Log},
    logged::Component,
    model::Role,
    text,
    time::Time,
    walk::{self, Verdict},
};
use futures::future::join_all;
use std::{
    collections::{BTreeSet, HashMap, HashSet},
    time::{Duration, Instant},
};

const MOST_CONTAINERS: usize = 12;
/// `-w` looks every few seconds, and a driver is called again only after minutes.
const FRESH_FOR: Duration = Duration::from_secs(30);

/// What was last read of each container.
#[derive(Default)]
pub struct Tails(HashMap<Container, Kept>);

struct Kept {
    asked: Instant,
    text: String,
    note: Option<String>,
    is_forbidden: bool,
}

/// Each once, those of the first verdicts first. One more than are read, if there are more.
pub fn wanted(view: &View, verdicts: &[Verdict]) -> Vec<Container> {
    let mut seen = HashSet::new();
    let all = verdicts.iter().flat_map(|verdict| walk::logs_worth_reading(view, verdict));
    all.filter(|container| seen.insert(container.clone())).take(MOST_CONTAINERS + 1).collect()
}

impl Tails {
    /// Returns the notes for stderr.
    pub async fn refresh(&mut self, client: &Client, wanted: &[Container]) -> Vec<String> {
        let (wanted, unread) = wanted.split_at(wanted.len().min(MOST_CONTAINERS));
        self.0.retain(|container, _| wanted.contains(container));
        let is_due =
            |it: &&Container| self.0.get(it).is_none_or(|kept| !kept.is_forbidden && kept.asked.elapsed() >= FRESH_FOR);
        let due: Vec<_> = wanted.iter().filter(is_due).collect();
        let answers = join_all(due.iter().map(|container| container_log::tail(client, container))).await;
        for (container, answer) in due.into_iter().zip(answers) {
            let is_forbidden = answer.as_ref().is_err_and(|error| error.code() == Some(403));
            // After a failure it keeps what it had, or `-w` would report a change of cause.
            let earlier = self.0.remove(container).map(|kept| kept.text).unwrap_or_default();
            let (text, note) = match answer {
                Ok(tail) => (
                    tail.text,
                    tail.is_cut.then(|| format!("{} is too long, so its newest lines were not read", name(container))),
                ),
                Err(error) => (earlier, Some(failure(container, &error))),
            };
            self.0.insert(container.clone(), Kept { asked: Instant::now(), text, note, is_forbidden });
        }
        let more = format!("read the logs of {MOST_CONTAINERS} containers only; diagnose one Pod to have its own read");
        let notes: BTreeSet<_> = self.0.values().filter_map(|kept| kept.note.clone()).collect();
        notes.into_iter().chain((!unread.is_empty()).then_some(more)).map(|note| format!("note: {note}")).collect()
    }

    pub fn logs(&self, now: Time) -> Logs {
        let mut ledger = Ledger::default();
        for (container, kept) in &self.0 {
            let component = match container.role {
                Role::Attacher => Component::Attacher,
                Role::Provisioner => Component::Provisioner,
                Role::Resizer => Component::Resizer,
                _ => Component::Driver,
            };
            let mut log = Log::of_container(component, &container.node, now);
            kept.text.lines().for_each(|line| _ = log.take(line, |_| true, &mut ledger));
            log.finish(&mut ledger);
        }
        Logs::new(ledger.finish(now))
    }
}

fn name(Container { pod, name, .. }: &Container) -> String {
    format!("the log of container {name} of Pod {pod}")
}

fn failure(container: &Container, error: &ApiError) -> String {
    match error {
        ApiError::Refused { code: 403, .. } => format!(
            "you may not read logs{}, where the driver's may name the cause. Ask for `get` on pods/log, or pass --no-logs",
            text::place(&container.pod.namespace)
        ),
        ApiError::TimedOut(wait) => {
            format!("{} did not come within {} s, and may name the cause", name(container), wait.as_secs())
        }
        error => format!("cannot read {}, which may name the cause: {error}", name(container)),
    }
}
