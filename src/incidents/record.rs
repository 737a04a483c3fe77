//! One incident, and what each thing that happens does to its status.

use super::{Sighting, Words, timeline};
use crate::{
    api::{
        ActionRecord, Affected, Clearing, EarlierCause, IncidentAction, IncidentState, IncidentStatus, ObjectRef,
        Outcome, Resolution,
    },
    cause::Cause,
    causes,
    kind::Kind,
    model::{Key, Name},
    time::{Time, brief},
    walk::{Incident, Subject},
    wording::Root,
};
use std::{collections::BTreeSet, time::Duration};

const MOST_WORKLOADS: usize = 20;
const MOST_NAMESPACES: usize = 500;
const MOST_ACTIONS: usize = 10;
/// A shorter pause is a Pod being replaced, and gets no entry.
const NOTABLE_PAUSE: Duration = Duration::from_secs(10);
/// The kind of root of an incident that takes what there is no room for.
pub const CATCH_ALL: &str = "Cluster";

pub struct Record {
    pub incident: Incident,
    pub status: IncidentStatus,
    /// It is resolved and stored as it stands, so the stored one is for others to edit or delete.
    pub is_filed: bool,
    /// The diagnoses of what is stuck now.
    pub(super) members: BTreeSet<Key>,
    /// How subjects have left since the last one came.
    pub(super) exits: Exits,
    /// The incident that its first subject came from, while others stayed there.
    pub(super) split_from: Option<Name>,
    /// When it got its present cause and root.
    pub(super) named_at: Time,
    /// The digest of the verdict that its summary is from.
    pub(super) worded: Option<u64>,
    /// It was read back from the cluster, and has not been reviewed since.
    pub(super) is_inherited: bool,
}

#[derive(Default)]
pub(super) struct Exits {
    pub recovered: bool,
    /// The incidents that took some over. Two are as telling as more.
    pub successors: Vec<Name>,
}

impl Record {
    pub(super) fn open(incident: Incident, first: &Sighting, words: Option<Words>, now: Time) -> Self {
        let started_at = first.stuck_since.unwrap_or(now).whole();
        let status = IncidentStatus {
            state: IncidentState::Open,
            cause: incident.cause.to_string(),
            outlook: Some(first.outlook),
            summary: String::new(),
            first_step: None,
            started_at,
            clearing: None,
            resolved_at: None,
            resolution: None,
            lasted: None,
            affected: Affected { subjects: 1, ..Affected::default() },
            earlier_causes: Vec::new(),
            actions: Vec::new(),
            timeline: Vec::new(),
            omitted_entries: None,
        };
        let mut record = Self { named_at: now, is_inherited: false, ..Self::inherit(incident, status) };
        record.word(&first.subject, words);
        record.log(started_at, &format!("{} became stuck.", first.subject));
        record.log(now, &format!("Opened as {}. {}", record.incident, record.status.summary));
        record
    }

    pub(super) fn inherit(incident: Incident, status: IncidentStatus) -> Self {
        let (members, exits, split_from, worded) = Default::default();
        let (is_filed, named_at) = (status.state == IncidentState::Resolved, status.started_at);
        Self { incident, status, is_filed, members, exits, split_from, named_at, worded, is_inherited: true }
    }

    pub fn is_open(&self) -> bool {
        self.status.state == IncidentState::Open
    }

    pub fn is_catch_all(&self) -> bool {
        self.incident.root.kind == CATCH_ALL
    }

    /// Those that have Pods, or are one.
    pub(super) fn workloads(&self) -> impl Iterator<Item = &ObjectRef> {
        self.status.affected.workloads.iter().filter(|it| !is_storage(it))
    }

    pub(super) fn log(&mut self, time: Time, message: &str) {
        timeline::add(&mut self.status, time, message);
        self.is_filed = false;
    }

    /// Without words it keeps those that it has.
    pub(super) fn word(&mut self, subject: &Subject, words: Option<Words>) {
        if let Some(Words { summary, first_step }) = words {
            (self.status.summary, self.status.first_step) = (format!("{subject}: {summary}"), first_step);
        } else if self.status.summary.is_empty() {
            let meaning = causes::entry(self.incident.cause).meaning.split_whitespace();
            self.status.summary = format!("{subject}: {}", Vec::from_iter(meaning).join(" "));
        }
    }

    pub(super) fn change_cause(&mut self, to: &Sighting, words: Option<Words>, now: Time) {
        let old = std::mem::replace(&mut self.incident, to.incident.clone());
        let earlier = &mut self.status.earlier_causes;
        // Time under Unknown was lost to the cause that is known now.
        if old.cause != Cause::Unknown && old.cause != to.incident.cause {
            let whole = u32::try_from(now.since(self.status.started_at).as_secs()).unwrap_or(u32::MAX);
            let seconds = earlier.iter().fold(whole, |rest, it| rest.saturating_sub(it.seconds));
            match earlier.iter_mut().find(|it| it.cause == old.cause.code()) {
                Some(again) => again.seconds += seconds,
                None => earlier.push(EarlierCause { cause: old.cause.to_string(), seconds }),
            }
        }
        (self.status.cause, self.status.outlook) = (to.incident.cause.to_string(), Some(to.outlook));
        (self.status.summary, self.status.first_step, self.worded, self.named_at) = (String::new(), None, None, now);
        self.word(&to.subject, words);
        let change = if old.root == to.incident.root {
            format!("{} to {}", old.cause, to.incident.cause)
        } else {
            self.status.affected.scope = None;
            format!("{old} to {}", to.incident)
        };
        self.log(now, &format!("The cause changed from {change}. {}", self.status.summary));
    }

    /// Returns whether the workload is new to its list.
    pub(super) fn affect(&mut self, workload: &Root) -> bool {
        let (affected, workload) = (&mut self.status.affected, workload.reference());
        let namespace = workload.namespace.as_ref().filter(|it| !affected.namespaces.contains(it));
        affected.namespaces.extend(namespace.filter(|_| affected.namespaces.len() < MOST_NAMESPACES).cloned());
        if affected.workloads.contains(&workload) {
            return false;
        }
        if affected.workloads.len() >= MOST_WORKLOADS {
            affected.more_workloads = true;
            // A node's attachments must not crowd out the apps that wait for them.
            let lesser = affected.workloads.iter().rposition(is_storage).filter(|_| !is_storage(&workload));
            let Some(lesser) = lesser else { return false };
            affected.workloads.remove(lesser);
        }
        affected.workloads.push(workload);
        true
    }

    /// Something is stuck again.
    pub(super) fn resume(&mut self, now: Time) {
        let status = &mut self.status;
        let cleared = status.clearing.take().map(|it| it.since).or(status.resolved_at.take());
        (status.state, status.resolution, status.lasted) = (IncidentState::Open, None, None);
        (self.exits, self.is_filed) = (Exits::default(), false);
        if let Some(pause) = cleared.map(|cleared| now.since(cleared)).filter(|pause| *pause >= NOTABLE_PAUSE) {
            self.log(now, &format!("It came back, {} after it had cleared.", brief(pause)));
        }
    }

    pub(super) fn begin_clearing(&mut self, now: Time) {
        let is_over = self.exits.recovered || !self.exits.successors.is_empty();
        let resolution = if is_over { Resolution::Recovered } else { Resolution::Removed };
        self.status.clearing = Some(Clearing { since: now.whole(), resolution });
        if self.is_inherited {
            self.log(now, "A controller took over and found it clear. It may have ended earlier.");
        }
        if let Some(successor) = self.exits.successors.first() {
            self.log(now, &format!("Some of what it blocked is still stuck, in incident {successor}."));
        }
    }

    pub(super) fn resolve(&mut self, Clearing { since, resolution }: Clearing, is_serving: bool) {
        let has = |state| self.status.actions.last().is_some_and(|action| action.state == state);
        let (resolution, how) = match resolution == Resolution::Recovered || is_serving {
            is_well if has(Outcome::Effective) || is_well && has(Outcome::Applied) => {
                (Resolution::Repaired, "a policy's action ended it")
            }
            true => (Resolution::Recovered, "the fault has gone"),
            false => (Resolution::Removed, "what was stuck was deleted, which does not show that the fault has gone"),
        };
        let (lasted, status) = (brief(since.since(self.status.started_at)), &mut self.status);
        (status.state, status.resolution, status.resolved_at) =
            (IncidentState::Resolved, Some(resolution), Some(since));
        (status.clearing, status.outlook, status.lasted) = (None, None, Some(lasted.clone()));
        self.log(since, &format!("{resolution} after {lasted}: {how}."));
    }

    /// Takes over the past of an incident that turned out to be the same fault.
    pub(super) fn absorb(&mut self, name: &Name, other: Self, now: Time) {
        let IncidentStatus { started_at, affected, actions, timeline, .. } = other.status;
        self.status.started_at = self.status.started_at.min(started_at);
        affected.workloads.iter().for_each(|workload| _ = self.affect(&Root::of(workload)));
        self.status.affected.more_workloads |= affected.more_workloads;
        if !actions.is_empty() {
            timeline.iter().for_each(|entry| self.log(entry.time, &entry.message));
            self.status.actions.extend(actions);
        }
        self.members.extend(other.members);
        self.log(now, &format!("Took in incident {name}, {}, which was the same fault.", other.incident));
    }

    pub(super) fn note_action(&mut self, policy: &str, record: &ActionRecord, now: Time) {
        let ActionRecord { plan_id, action, state, target, details, .. } = record;
        let actions = &mut self.status.actions;
        let before =
            actions.iter_mut().find(|it| it.plan_id == *plan_id).map(|it| std::mem::replace(&mut it.state, *state));
        if before.is_none() {
            actions.push(IncidentAction { plan_id: plan_id.clone(), action: *action, state: *state });
            actions.drain(..actions.len().saturating_sub(MOST_ACTIONS));
            let approved = details.approved_by.as_ref().map(|name| format!(", approved by {name}")).unwrap_or_default();
            self.log(record.time, &format!("Policy {policy} began {action} on {}{approved}.", Root::of(target)));
        }
        if before != Some(*state) && *state != Outcome::Intended {
            self.log(now, &format!("{action}: {}", record.message));
        }
    }
}

fn is_storage(reference: &ObjectRef) -> bool {
    [Kind::PersistentVolumeClaim, Kind::PersistentVolume, Kind::VolumeAttachment, Kind::VolumeSnapshot]
        .iter()
        .any(|it| reference.kind == it.name())
}
