//! The logs of crashing containers whose termination message names no volume. Only the kind of error and its mount are kept.

use crate::{
    cause::Stage,
    cluster::{ApiError, Client, container_log},
    facts::{View, crashes::is_looping},
    index::Index,
    kind::Kind,
    model::{Crash, FileFault, Key, Name, Pod, RECOVERY_MARGIN, Run, Uid},
    text,
    time::Time,
    walk::{Subject, Verdict},
};
use futures::future::join_all;
use std::{
    collections::{BTreeSet, HashMap},
    time::{Duration, Instant},
};

const MOST_CONTAINERS: usize = 12;
const FRESH_FOR: Duration = Duration::from_secs(30);
/// The kubelet's answer, with status 200, once the runtime has removed the container.
const GONE: &str = "unable to retrieve container logs";

/// A Pod, and the name of its container.
type Container = (Key, Name);

#[derive(Default)]
pub struct LastWords {
    kept: HashMap<Container, Kept>,
    /// Those of the last look that rest on a log.
    verdicts: Vec<Verdict>,
}

struct Kept {
    pod: Uid,
    asked: Instant,
    complaint: Option<FileFault>,
    note: Option<String>,
}

pub fn wanted(view: &View, pods: &[Subject]) -> Vec<Container> {
    let pods = pods.iter().filter_map(|subject| view.get::<Pod>(Kind::Pod, &subject.key).present());
    let silent = pods.flat_map(|pod| pod.crashes().iter().map(move |crash| (pod, crash)));
    let silent = silent.filter(|(pod, crash)| crash.complaint.is_none() && is_looping(view, pod, crash));
    silent.map(|(pod, crash)| (pod.meta.key.clone(), crash.container.clone())).take(MOST_CONTAINERS + 1).collect()
}

fn find<'i>(index: &'i Index, (pod, name): &Container) -> Option<(&'i Pod, &'i Crash)> {
    let pod = index.get::<Pod>(Kind::Pod, pod)?;
    Some((pod, pod.crashes().iter().find(|crash| crash.container == *name)?))
}

impl LastWords {
    /// Returns the notes for stderr.
    pub async fn refresh(&mut self, client: &Client, index: &Index, wanted: &[Container]) -> Vec<String> {
        let (wanted, unread) = wanted.split_at(wanted.len().min(MOST_CONTAINERS));
        let is_same = |container: &Container, kept: &Kept| {
            find(index, container).is_some_and(|(pod, _)| pod.meta.uid == kept.pod)
        };
        self.kept.retain(|container, kept| wanted.contains(container) && is_same(container, kept));
        let due = wanted.iter().filter(|it| self.kept.get(*it).is_none_or(|kept| kept.asked.elapsed() >= FRESH_FOR));
        let due: Vec<_> = due.filter_map(|container| Some((container, find(index, container)?))).collect();
        let reads =
            due.iter().map(|((pod, name), (_, crash))| container_log::end(client, pod, name, crash.run != Run::Ended));
        let answers = join_all(reads).await;
        for ((container, (pod, crash)), answer) in due.into_iter().zip(answers) {
            // After a failure it keeps what it had, or `-w` would report a recovery.
            let earlier = self.kept.remove(container).and_then(|kept| kept.complaint);
            let (complaint, note) = match answer {
                Ok(tail) if tail.is_cut => (earlier, Some(failure(container, "its lines are too long"))),
                Ok(tail) if tail.text.starts_with(GONE) => {
                    (earlier, Some(failure(container, "its node no longer has it")))
                }
                Ok(tail) => (crash.complaint_in(&tail.text), None),
                Err(ApiError::Refused { code: 403, .. }) => (earlier, Some(refusal(&pod.meta.key.namespace))),
                Err(error) => (earlier, Some(failure(container, &error.to_string()))),
            };
            self.kept
                .insert(container.clone(), Kept { pod: pod.meta.uid.clone(), asked: Instant::now(), complaint, note });
        }
        let more = format!(
            "read the logs of {MOST_CONTAINERS} crashing containers only; diagnose one Pod to have its own read"
        );
        let notes: BTreeSet<_> = self.kept.values().filter_map(|kept| kept.note.clone()).collect();
        notes.into_iter().chain((!unread.is_empty()).then_some(more)).map(|note| format!("note: {note}")).collect()
    }

    pub fn complaints(&self) -> HashMap<Container, FileFault> {
        self.kept.iter().filter_map(|(container, kept)| Some((container.clone(), kept.complaint.clone()?))).collect()
    }

    /// Without a probe, a Pod is Ready between two crashes, and nothing is kept of them. `-w` must not call that cleared.
    pub fn bridge_restarts(&mut self, index: &Index, now: Time, verdicts: &mut Vec<Verdict>) {
        for earlier in std::mem::take(&mut self.verdicts) {
            let pod = index.get::<Pod>(Kind::Pod, &earlier.subject.key).filter(|pod| pod.meta.uid == earlier.uid);
            let has_just_started =
                |pod: &Pod| pod.ready && !pod.meta.is_deleting() && now < pod.ready_changed + RECOVERY_MARGIN;
            if pod.is_some_and(has_just_started) && verdicts.iter().all(|it| it.subject != earlier.subject) {
                verdicts.push(earlier.clone());
                self.verdicts.push(earlier);
            }
        }
        let is_from_log = |it: &&Verdict| {
            it.main.published.stage == Stage::Container && self.kept.keys().any(|(pod, _)| *pod == it.subject.key)
        };
        self.verdicts.extend(verdicts.iter().filter(is_from_log).cloned());
    }
}

fn refusal(namespace: &str) -> String {
    format!(
        "you may not read logs{}, where a crashing container's may name its volume. Ask for `get` on pods/log, or pass \
         --no-logs",
        text::place(namespace)
    )
}

fn failure((pod, name): &Container, reason: &str) -> String {
    format!("cannot read the log of crashing container {name} of Pod {pod}, which may name its volume: {reason}")
}
