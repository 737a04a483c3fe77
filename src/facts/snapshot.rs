//! A snapshot that is not ready, followed to its source and its content, and the error that stands on them.

use super::{ErrorMessage, ResolvedVolume, Seen, View};
use crate::{
    cause::{Confidence, Stage},
    kind::Kind,
    model::{Failure, Name, SnapshotClass, SnapshotContent, UnreadySnapshot},
    time::Time,
};
use regex::regex;

pub struct ResolvedSnapshot<'i> {
    pub own: &'i UnreadySnapshot,
    /// The claim that it is taken of. Its driver is the snapshot's, also where there is no claim.
    pub source: ResolvedVolume<'i>,
    /// Empty until it has, or asks for, a content.
    pub content_name: Name,
    /// An absent one may also be finished: see `SnapshotContent::is_finished`.
    pub content: Seen<&'i SnapshotContent>,
    pub error: Option<SnapshotError>,
}

pub struct SnapshotError {
    /// Of the object that has it.
    kind: Kind,
    name: Name,
    pub at: Time,
    pub complaint: Complaint,
    /// Without the snapshotter's wrappers.
    text: String,
}

/// What an error is about, by external-snapshotter's own wording.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Complaint {
    /// Two writers met, and the next try mends it.
    Conflict,
    /// The sidecar wrote it, mostly with the driver's answer.
    Sidecar,
    NoSuchClass,
    NoDefaultClass,
    SeveralDefaultClasses,
    ClaimMissing,
    ClaimUnbound,
    NotCsi,
    ContentMissing,
    ContentMismatched,
    Other,
}

impl<'i> ResolvedSnapshot<'i> {
    pub fn new(view: &View<'i>, own: &'i UnreadySnapshot) -> Self {
        let mut source = ResolvedVolume { since: own.meta.created, ..Default::default() }
            .with_claim(view, own.meta.key.beside(&own.claim));
        let named = [&own.wanted_content, &own.bound_content].into_iter().find(|name| !name.is_empty());
        // The content is made before the snapshot's status names it.
        let content_name = named.cloned().unwrap_or_else(|| Name::new(&format!("snapcontent-{}", own.meta.uid)));
        let content = view.named::<SnapshotContent>(Kind::VolumeSnapshotContent, &content_name);
        let content_name = if named.is_some() || content.present().is_some() { content_name } else { Name::default() };
        if source.driver.is_empty() && source.pv.present().is_none() {
            let class = || view.named::<SnapshotClass>(Kind::VolumeSnapshotClass, &own.class).present();
            let driver = content.present().map(|it| &it.driver).or_else(|| Some(&class()?.driver));
            source.driver = driver.cloned().unwrap_or_default();
        }
        let mut snapshot = Self { own, source, content_name, content, error: None };
        snapshot.error = snapshot.standing_error();
        snapshot
    }

    /// The sidecar's errors are the content's. The snapshot has a copy, which can be a quarter of an hour behind.
    fn standing_error(&self) -> Option<SnapshotError> {
        let UnreadySnapshot { meta, error, .. } = self.own;
        let of_content = self.own_content().and_then(|it| {
            Some(SnapshotError::new(Kind::VolumeSnapshotContent, &it.name, it.error.as_deref()?, it.created))
        });
        let is_over = self.own_content().is_some_and(|it| it.is_cut) || self.content_is_done().is_some();
        let own = error.as_deref().map(|it| SnapshotError::new(Kind::VolumeSnapshot, meta.name(), it, meta.created));
        of_content.or(own.filter(|it| !(it.complaint == Complaint::Sidecar && is_over)))
    }

    /// Unless it is seen to be another snapshot's.
    pub fn own_content(&self) -> Option<&'i SnapshotContent> {
        let meta = &self.own.meta;
        let is_own = |it: &&SnapshotContent| {
            (it.snapshot == meta.key || it.snapshot.name.is_empty()) && !it.snapshot_uid.contradicts(&meta.uid)
        };
        self.content.present().filter(is_own)
    }

    /// Set where nothing is left for the driver to do: the content is ready, or with `false` ready or gone.
    pub fn content_is_done(&self) -> Option<bool> {
        match self.content {
            Seen::Present(_) => self.own_content().is_some_and(|it| it.ready).then_some(true),
            Seen::Absent(Confidence::Confirmed) => (!self.own.bound_content.is_empty()).then_some(false),
            Seen::Absent(_) | Seen::Unknown => None,
        }
    }

    /// The snapshot-controller has accepted its class and its source, and handed it to the driver.
    pub fn is_handed_over(&self) -> bool {
        !self.own.bound_content.is_empty() || self.own.cut.is_some() || self.own_content().is_some()
    }

    pub fn is_cut(&self) -> bool {
        self.own.cut.is_some() || self.own_content().is_some_and(|it| it.is_cut)
    }

    /// The one whose sidecar has to act.
    pub fn driver(&self) -> &Name {
        self.own_content().map(|it| &it.driver).filter(|it| !it.is_empty()).unwrap_or(&self.source.driver)
    }

    pub fn complaint(&self) -> Option<Complaint> {
        self.error.as_ref().map(|error| error.complaint)
    }
}

impl SnapshotError {
    fn new(kind: Kind, name: &Name, failure: &Failure, created: Time) -> Self {
        let wrapper = regex!(r"^(?:Failed to (?:create snapshot|check and update snapshot content): )+");
        let inner = wrapper.find(&failure.message).map(|found| &failure.message[found.end()..]);
        let is_sidecars = inner.is_some() || kind == Kind::VolumeSnapshotContent;
        let text = unquoted(inner.unwrap_or(&failure.message));
        let complaint = Complaint::of(&text, is_sidecars);
        Self { kind, name: name.clone(), at: failure.at.unwrap_or(created), complaint, text }
    }

    pub fn message(&self) -> ErrorMessage<'_> {
        ErrorMessage::new(self.kind, &self.name, Stage::Claim, &self.text, self.at)
    }
}

/// The sidecar prints the inner error with `%q`, and quoted words would be read as somebody's name.
fn unquoted(message: &str) -> String {
    let wrapper =
        regex!(r#"^failed to (?:take snapshot of the volume|get input parameters to create snapshot for) .*?: "#);
    let Some(inner) = wrapper.find(message).map(|found| &message[found.end()..]) else { return message.into() };
    let Some(quoted) = inner.strip_prefix('"') else { return inner.into() };
    let unescape = |part: &str| part.replace("\\\"", "\"").replace("\\n", " ").replace("\\t", " ");
    Vec::from_iter(quoted.strip_suffix('"').unwrap_or(quoted).split("\\\\").map(unescape)).join("\\")
}

impl Complaint {
    fn of(text: &str, is_sidecars: bool) -> Self {
        let has = |words: &str| text.contains(words);
        let is_missing = has("not found");
        match () {
            () if text.is_empty() || has("the object has been modified") => Self::Conflict,
            () if has("volumesnapshotclass") && is_missing => Self::NoSuchClass,
            () if is_sidecars || has("rpc error") => Self::Sidecar,
            () if has("cannot find default snapshot class") => Self::NoDefaultClass,
            () if has("default snapshot classes were found") => Self::SeveralDefaultClasses,
            () if has("cannot get claim from snapshot") || has("failed to retrieve PVC") && is_missing => {
                Self::ClaimMissing
            }
            () if has("is not yet bound to a PV") => Self::ClaimUnbound,
            () if has("non-CSI volumes") || has("cannot find CSI PersistentVolumeSource") => Self::NotCsi,
            () if has("VolumeSnapshotContent is missing") => Self::ContentMissing,
            () if has("is bound to a different snapshot")
                || has("provisioned while expecting")
                || has("is not bound to the VolumeSnapshot correctly")
                || has("VolumeSnapshotRef does not match") =>
            {
                Self::ContentMismatched
            }
            () => Self::Other,
        }
    }
}
