//! A volume's error messages, read together: the latest specific one decides, and the rest is a timeline.

use super::ResolvedVolume;
use crate::{
    cause::{Cause, Stage},
    kind::Kind,
    logged::Trouble,
    messages::{self, Context, Reading, Weight},
    model::{Attachment, Event, Name, Signal, Source},
    text,
    time::Time,
};

const SUPERSEDED_AFTER: std::time::Duration = std::time::Duration::from_secs(120);

/// One error message, from an Event or an object's status.
#[derive(Clone)]
pub struct ErrorMessage<'m> {
    pub kind: Kind,
    pub name: Name,
    pub stage: Stage,
    pub message: &'m str,
    pub first: Time,
    pub last: Time,
    /// Set where it stands in a log, and not on an object.
    pub log: Option<&'m Trouble>,
}

impl<'m> ErrorMessage<'m> {
    pub fn new(kind: Kind, name: &Name, stage: Stage, message: &'m str, at: Time) -> Self {
        Self { kind, name: name.clone(), stage, message, first: at, last: at, log: None }
    }

    pub fn of_event(event: &'m Event) -> Option<Self> {
        let Signal::Failure(stage) = event.signal else { return None };
        Some(Self { first: event.first, ..Self::new(event.kind, &event.about.name, stage, &event.message, event.last) })
    }

    pub fn of_attach(attachment: &'m Attachment) -> Option<Self> {
        let (error, meta) = (attachment.attach_error.as_ref()?, &attachment.meta);
        let at = error.at.unwrap_or(meta.created);
        Some(Self::new(Kind::VolumeAttachment, meta.name(), Stage::Attach, &error.message, at))
    }

    pub fn of_detach(attachment: &'m Attachment) -> Option<Self> {
        let (error, name) = (attachment.detach_error.as_ref()?, attachment.meta.name());
        Some(Self::new(Kind::VolumeAttachment, name, Stage::Release, &error.message, error.at.unwrap_or_default()))
    }

    /// The message without its wrappers, nor anything that changes from one retry to the next.
    pub fn gist(&self, bytes: usize) -> String {
        text::shorten(&messages::normalize(messages::innermost(self.message)), bytes).into_owned()
    }

    pub fn read(&self, volume: &ResolvedVolume) -> Reading {
        self.read_without(volume, &[])
    }

    /// `more_names` are user text too, and must not sway the cause.
    pub fn read_without(&self, volume: &ResolvedVolume, more_names: &[&Name]) -> Reading {
        let class = volume.class();
        let pod = volume.pod.into_iter().flat_map(|pod| [&pod.meta.key.name, &pod.node]);
        let names = pod.chain(volume.entry.map(|entry| &entry.name));
        let names = names.chain([volume.namespace(), &volume.claim_key.name, &volume.pv_name, &class]);
        let names =
            names.chain(more_names.iter().copied()).map(|name| &**name).chain(messages::volume_named(self.message));
        let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
        let source = match volume.source() {
            Source::Nfs(_) => messages::Source::Nfs,
            Source::Iscsi => messages::Source::Iscsi,
            Source::Local(_) => messages::Source::Local,
            Source::HostPath(_) => messages::Source::HostPath,
            Source::ConfigMap(_) => messages::Source::ConfigMap,
            Source::Secret(_) => messages::Source::Secret,
            Source::Projected => messages::Source::Projected,
            _ if volume.driver.is_empty() => messages::Source::Other,
            _ => messages::Source::Csi,
        };
        let driver = (!volume.driver.is_empty()).then_some(&*volume.driver);
        messages::classify(self.message, &Context { stage: self.stage, source, driver, names: &names })
    }
}

pub struct ErrorHistory<'m> {
    pub reading: Reading,
    pub decisive: ErrorMessage<'m>,
    /// Oldest first.
    pub rest: Vec<ErrorMessage<'m>>,
}

impl<'m> ErrorHistory<'m> {
    pub fn read(volume: &ResolvedVolume, errors: impl IntoIterator<Item = ErrorMessage<'m>>) -> Option<Self> {
        let mut read: Vec<_> = errors.into_iter().map(|error| (error.read(volume), error)).collect();
        // An error that stopped when another began is history, even if we do not know what the new one means.
        let unknown =
            read.iter().filter(|(reading, _)| reading.weight == Weight::Vague && reading.cause == Cause::Unknown);
        let successors: Vec<_> = unknown.map(|(_, error)| (error.first, error.last)).collect();
        let is_over = |error: &ErrorMessage| {
            successors.iter().any(|(first, last)| *first > error.last && *last > error.last + SUPERSEDED_AFTER)
        };
        read.sort_by_key(|(reading, error)| {
            (!is_over(error), reading.weight, reading.cause != Cause::Unknown, error.last, error.message)
        });
        let (reading, mut decisive) = read.pop()?;
        let mut rest: Vec<_> = read.into_iter().map(|(_, error)| error).collect();
        // An object's error and the Event that repeats it take turns at being the latest. Always cite the object.
        let is_original =
            |error: &&mut ErrorMessage| error.kind != decisive.kind && error.kind != Kind::Pod && error.log.is_none();
        if let Some(original) = rest.iter_mut().find(is_original).filter(|error| error.gist(300) == decisive.gist(300))
        {
            std::mem::swap(original, &mut decisive);
        }
        rest.sort_by_key(|error| (error.first, error.message));
        Some(Self { reading, decisive, rest })
    }

    /// Without the attach errors, if the kubelet has since got as far as a real mount error.
    pub fn of_latest_stage(volume: &ResolvedVolume, errors: &[ErrorMessage<'m>]) -> Option<Self> {
        let telling = |error: &&ErrorMessage| error.stage > Stage::Attach && error.read(volume).weight > Weight::Noise;
        let mounting = errors.iter().filter(telling).map(|error| error.last).max();
        Self::read(volume, errors.iter().filter(|it| it.stage > Stage::Attach || Some(it.last) > mounting).cloned())
    }

    /// Whether it is more than the noise that follows from any fault.
    pub fn is_telling(&self) -> bool {
        self.reading.weight > Weight::Noise
    }

    pub fn is_specific(&self) -> bool {
        self.reading.weight == Weight::Specific
    }
}
