//! Which incident each stuck subject belongs to.
//!
//! Subjects with one cause and root are one incident. When all of them go on to another cause, the incident follows.

use super::{Record, Sighting, Witness, record::CATCH_ALL};
use crate::{
    api::{IncidentStatus, ObjectRef},
    cause::Cause,
    kind::Kind,
    model::{Key, Name},
    time::Time,
    walk::{Incident, short_hash},
    wording::Root,
};
use std::{
    collections::{BTreeMap, HashMap, HashSet},
    time::Duration,
};

/// Past this, new faults share one incident for each cause.
pub(super) const MOST_OPEN: usize = 1000;
/// How long a resolved incident can be opened again.
pub(super) const REMEMBERED: Duration = Duration::from_secs(15 * 60);
/// The subjects of one fault show its cause within this of each other: the kubelet retries every two minutes.
const SPREAD: Duration = Duration::from_secs(5 * 60);
/// A volume that is set free takes about this long to reach its new node, whatever `--stuck-after` is.
const HANDOVER: Duration = Duration::from_secs(10);

/// Something to tell of an incident.
pub struct Notice {
    pub name: Name,
    pub news: News,
}

pub enum News {
    Opened,
    Reopened,
    /// With the diagnosis that showed it.
    Blocks(ObjectRef, Key),
    Resolved,
    MergedInto(Name),
}

pub(super) struct Member {
    pub record: Name,
    pub sighting: Sighting,
    was_deleted: bool,
    /// Since when it has had another cause or root than it has here.
    differs_since: Option<Time>,
}

impl Member {
    fn new(record: &Name, sighting: Sighting) -> Box<Self> {
        Box::new(Self { record: record.clone(), sighting, was_deleted: false, differs_since: None })
    }
}

#[derive(Default)]
pub struct Journal {
    stuck_after: Duration,
    /// How long nothing must be stuck for an incident to be over.
    pub(super) resolve_after: Duration,
    pub(super) records: BTreeMap<Name, Box<Record>>,
    /// The latest record of each.
    pub(super) names: HashMap<Incident, Name>,
    pub(super) members: HashMap<Key, Box<Member>>,
    pub(super) open: usize,
    /// Merged into others, and perhaps still stored.
    pub merged: HashSet<Name>,
    pub notices: Vec<Notice>,
    /// Diagnoses that must name another incident.
    pub moved: Vec<Key>,
}

impl Journal {
    pub fn new(stuck_after: Duration, resolve_after: Duration) -> Self {
        Self { stuck_after, resolve_after, ..Self::default() }
    }

    /// Another leader may write from now on, so only what is stored can be trusted.
    pub fn forget_all(&mut self) {
        *self = Self::new(self.stuck_after, self.resolve_after);
    }

    pub fn records(&self) -> &BTreeMap<Name, Box<Record>> {
        &self.records
    }

    pub fn file(&mut self, is_stored: impl Fn(&Name, &Record) -> bool) {
        self.records
            .iter_mut()
            .for_each(|(name, record)| record.is_filed = !record.is_open() && is_stored(name, record));
    }

    pub fn incident_of(&self, diagnosis: &Key) -> Option<&Name> {
        self.members.get(diagnosis).map(|member| &member.record)
    }

    /// What is stuck in it now.
    pub fn sightings<'j>(&'j self, record: &'j Record) -> impl Iterator<Item = &'j Sighting> + Clone {
        record.members.iter().filter_map(|key| Some(&self.members.get(key)?.sighting))
    }

    /// A Pod that runs well can leave the index too, so a deletion has to be told.
    pub fn note_deletion(&mut self, diagnosis: &Key) {
        self.members.entry(diagnosis.clone()).and_modify(|member| member.was_deleted = true);
    }

    pub fn knows(&self, name: &Name) -> bool {
        self.records.contains_key(name) || self.merged.contains(name)
    }

    /// Carries on with an incident that an earlier leader stored, and with the diagnoses that name it.
    pub fn inherit(&mut self, name: &Name, root: Root, status: IncidentStatus, named: Vec<(Key, Sighting)>, now: Time) {
        let cause = Cause::ALL.iter().copied().find(|it| it.code() == status.cause).unwrap_or(Cause::Unknown);
        let mut record = Box::new(Record::inherit(Incident { cause, root }, status));
        let (incident, rival) = (record.incident.clone(), self.names.get(&record.incident).cloned());
        let rival = rival.and_then(|name| Some((self.records.get(&name)?, name)));
        let is_latest = |other: &Record| !other.is_open() && other.status.resolved_at < record.status.resolved_at;
        let twin = rival.as_ref().filter(|(other, _)| other.is_open() && record.is_open()).map(|(_, it)| it.clone());
        if record.is_open() || rival.is_none_or(|(other, _)| is_latest(other)) {
            self.names.insert(incident.clone(), name.clone());
        }
        for (key, mut sighting) in named.into_iter().filter(|_| record.status.resolved_at.is_none()) {
            if !record.is_catch_all() {
                sighting.incident = incident.clone();
            }
            if !self.members.contains_key(&key) && record.status.clearing.is_none() {
                record.members.insert(key.clone());
                self.members.insert(key, Member::new(name, sighting));
            }
        }
        self.open += usize::from(record.is_open());
        self.records.insert(name.clone(), record);
        // One that was opened while the stored ones could not be read.
        twin.inspect(|twin| self.merge(twin, name, now));
    }

    /// Puts the subject of a diagnosis into the incident where it now belongs, if any.
    pub fn place(&mut self, key: &Key, witness: &impl Witness, now: Time) {
        let new = witness.sighting(key).map(|new| self.steadied(key, self.with_waiters(new), now));
        new.iter().for_each(|new| self.take_over_for(new, witness, now));
        let old = self.members.get(key);
        if old.map(|member| &member.sighting) == new.as_ref() {
            return;
        }
        let before = old.map(|member| member.record.clone());
        let stays = old.zip(new.as_ref()).filter(|(old, new)| old.sighting.uid == new.uid);
        let from = stays.map(|(old, new)| (old.record.clone(), old.sighting.incident == new.incident));
        let counted = old.is_some_and(|old| old.sighting.stuck_since.is_some());
        match (new, from) {
            (Some(new), Some((name, true))) => self.join(key, &name, new, now),
            (Some(new), Some((name, false))) if counted && new.stuck_since.is_some() => {
                self.move_on(key, &name, new, witness, now)
            }
            (new, from) => {
                self.leave(key, |old| from.is_none() && has_recovered(old, witness));
                if let Some((name, new)) = new.and_then(|new| Some((self.home(&new, witness, now)?, new))) {
                    self.join(key, &name, new, now);
                }
            }
        }
        if before.as_ref() != self.incident_of(key) {
            self.moved.push(key.clone());
        }
    }

    /// A volume passes through other causes on its way to recovery, so a member keeps its own until a new one has lasted.
    fn steadied(&mut self, key: &Key, new: Sighting, now: Time) -> Sighting {
        let is_counted = |old: &&mut Box<Member>| old.sighting.uid == new.uid && old.sighting.stuck_since.is_some();
        let Some(old) = self.members.get_mut(key).filter(is_counted) else { return new };
        let wait = match (old.sighting.incident.cause, new.incident.cause) {
            (Cause::Unknown, _) => Duration::ZERO,
            (_, Cause::Unknown) => self.stuck_after.max(self.resolve_after),
            _ => self.stuck_after.max(HANDOVER),
        };
        let since = (old.sighting.incident != new.incident).then(|| old.differs_since.unwrap_or(now));
        old.differs_since = since.filter(|since| now.since(*since) < wait);
        match old.differs_since {
            Some(_) => Sighting { incident: old.sighting.incident.clone(), outlook: old.sighting.outlook, ..new },
            None => new,
        }
    }

    pub(super) fn open_name(&self, incident: &Incident) -> Option<Name> {
        self.names.get(incident).filter(|name| self.records.get(*name).is_some_and(|it| it.is_open())).cloned()
    }

    /// The incident that a subject joins, opened if need be.
    fn home(&mut self, sighting: &Sighting, witness: &impl Witness, now: Time) -> Option<Name> {
        if let Some(name) = self.open_name(&sighting.incident) {
            return Some(name);
        }
        let (since, mut incident) = (sighting.stuck_since?, sighting.incident.clone());
        if self.open >= MOST_OPEN {
            incident.root = Root { kind: Name::new(CATCH_ALL), key: Key::global(&Name::new("cluster")) };
            if let Some(name) = self.open_name(&incident) {
                return Some(name);
            }
        }
        self.open += 1;
        let latest = self.names.get(&incident).and_then(|name| Some((name, self.records.get(name)?)));
        if let Some((name, _)) = latest.filter(|(_, record)| is_relapse(record, sighting, since, self.resolve_after)) {
            self.notices.push(Notice { name: name.clone(), news: News::Reopened });
            return Some(name.clone());
        }
        let is_free = |name: &Name| !self.knows(name) && witness.is_stored_open(name).is_none();
        let name = (0..).map(|attempt| name_for(&incident, since, attempt)).find(is_free)?;
        let record = Record::open(incident.clone(), sighting, witness.words(&sighting.subject, incident.cause), now);
        self.records.insert(name.clone(), Box::new(record));
        self.names.insert(incident, name.clone());
        self.notices.push(Notice { name: name.clone(), news: News::Opened });
        Some(name)
    }

    /// Also for a member that stays.
    fn join(&mut self, key: &Key, name: &Name, sighting: Sighting, now: Time) {
        let Some(record) = self.records.get_mut(name) else { return };
        if record.members.insert(key.clone()) {
            record.resume(now);
        }
        if let Some(since) = sighting.stuck_since {
            record.status.started_at = record.status.started_at.min(since.whole());
            if record.affect(&sighting.workload) {
                let news = News::Blocks(sighting.workload.reference(), key.clone());
                self.notices.push(Notice { name: name.clone(), news });
            }
        }
        match self.members.get_mut(key) {
            Some(member) => member.sighting = sighting,
            None => _ = self.members.insert(key.clone(), Member::new(name, sighting)),
        }
    }

    fn leave(&mut self, key: &Key, has_recovered: impl FnOnce(&Member) -> bool) {
        let Some(member) = self.members.remove(key) else { return };
        if let Some(record) = self.records.get_mut(&member.record) {
            record.members.remove(key);
            record.exits.recovered |= has_recovered(&member);
        }
    }

    /// A member has another cause or root.
    fn move_on(&mut self, key: &Key, from: &Name, sighting: Sighting, witness: &impl Witness, now: Time) {
        let Some(old) = self.records.get(from) else { return };
        // Once some have recovered, what holds the rest is another thing to fix.
        let is_unmended = !old.is_catch_all() && (old.incident.root == sighting.incident.root || !old.exits.recovered);
        let existing = self.open_name(&sighting.incident);
        let follows = |other: &Key| witness.sighting(other).is_some_and(|it| it.incident == sighting.incident);
        if existing.is_none() && is_unmended && old.exits.successors.is_empty() && old.members.iter().all(follows) {
            self.change_cause(from, &sighting, witness, now);
            return self.join(key, from, sighting, now);
        }
        if existing.as_ref() == Some(from) {
            return self.join(key, from, sighting, now);
        }
        self.leave(key, |_| false);
        let Some(to) = self.home(&sighting, witness, now) else { return };
        self.join(key, &to, sighting.clone(), now);
        let Some(new) = self.records.get_mut(&to).filter(|new| to != *from && !new.is_catch_all()) else { return };
        if existing.is_none() && new.named_at == now {
            new.split_from = Some(from.clone());
        }
        let (is_offshoot, is_fresh) = (new.split_from.as_ref() == Some(from), now.since(new.named_at) <= SPREAD);
        let Some(old) = self.records.get_mut(from) else { return };
        if !old.exits.successors.contains(&to) && old.exits.successors.len() < 2 {
            old.exits.successors.push(to.clone());
        }
        if !(is_unmended && old.members.is_empty() && old.exits.successors == [to.clone()]) {
            return;
        }
        if is_offshoot {
            self.change_cause(from, &sighting, witness, now);
            self.merge(&to, from, now);
        } else if is_fresh || old.incident.cause == Cause::Unknown {
            self.merge(from, &to, now);
        }
    }

    pub(super) fn change_cause(&mut self, name: &Name, to: &Sighting, witness: &impl Witness, now: Time) {
        let Some(record) = self.records.get_mut(name) else { return };
        self.names.remove(&record.incident);
        self.names.insert(to.incident.clone(), name.clone());
        record.change_cause(to, witness.words(&to.subject, to.incident.cause), now);
        record.exits = Default::default();
        for key in &record.members {
            self.members.entry(key.clone()).and_modify(|member| member.sighting.incident = to.incident.clone());
        }
    }

    fn merge(&mut self, name: &Name, into: &Name, now: Time) {
        let Some(record) = self.records.remove(name) else { return };
        if self.names.get(&record.incident) == Some(name) {
            self.names.remove(&record.incident);
        }
        for key in &record.members {
            self.members.entry(key.clone()).and_modify(|member| member.record = into.clone());
            self.moved.push(key.clone());
        }
        self.open -= 1;
        self.merged.insert(name.clone());
        self.notices.push(Notice { name: name.clone(), news: News::MergedInto(into.clone()) });
        self.records.entry(into.clone()).and_modify(|survivor| survivor.absorb(name, *record, now));
    }
}

fn has_recovered(Member { sighting, was_deleted, .. }: &Member, witness: &impl Witness) -> bool {
    sighting.is_leaving || !was_deleted && !witness.has_ended(&sighting.subject, &sighting.uid)
}

/// Whether a subject that has been stuck `since` shows that a resolved incident was not over.
fn is_relapse(record: &Record, sighting: &Sighting, since: Time, resolve_after: Duration) -> bool {
    // Nodes and drivers come and go by themselves, and so do a CronJob's Pods. Any other return is somebody's deploy.
    let can_flap = [Kind::Node, Kind::CSIDriver].into_iter().any(|kind| record.incident.root.is(kind))
        || sighting.workload.kind == "CronJob";
    let window = if can_flap { REMEMBERED } else { resolve_after };
    record.status.resolved_at.is_some_and(|resolved| since < resolved + window)
}

/// The next leader comes to the same one, should this one not live to store it.
fn name_for(Incident { cause, root }: &Incident, since: Time, attempt: u32) -> Name {
    let plain = |c: char| if c.is_ascii_lowercase() || c.is_ascii_digit() { c } else { '-' };
    let words: String = root.key.name.chars().take(30).map(plain).collect();
    let digest = short_hash(&format!("{cause} {root} {since} {attempt}"));
    Name::new(format!("{}-{}", words.trim_matches('-'), &digest[..8]).trim_start_matches('-'))
}
