//! Which errors in logs are of this very volume, Pod and node, and of the present trouble.

use super::{DriverHealth, ErrorMessage, ResolvedVolume, View};
use crate::{
    index::Logs,
    kind::Kind,
    logged::{About, Component, Operation, Trouble, last_part, short_host},
    model::{Disk, Name, Pod, Uid},
    time::Time,
    unshown::NOT_SHOWN,
};
use sha2::{Digest, Sha256};
use std::time::Duration;

/// Between a node's clock and the API server's.
const CLOCK_SLACK: Duration = Duration::from_secs(5);
/// A line with no zone may be in any.
const ZONE_SLACK: Duration = Duration::from_secs(13 * 3600);

/// What a finding would like to hear of.
pub struct Query<'a> {
    pub operations: &'a [Operation],
    pub node: &'a Name,
    /// When the present trouble began.
    pub since: Time,
}

fn troubles<'i>(view: &View<'i>, volume: &ResolvedVolume<'i>, query: &Query) -> Vec<&'i Trouble> {
    let (own, attachments) = (names(volume), attachment_names(view, volume, query.node));
    let of_pod = volume
        .pod
        .into_iter()
        .flat_map(|pod| [pod.meta.uid.to_string(), pod.meta.key.to_string(), format!("/{}", pod.meta.name())]);
    let all: Vec<String> = own.iter().chain(&attachments).cloned().chain(of_pod).collect();
    let is_of_volume = |trouble: &&Trouble| {
        let about = &trouble.about;
        let is_own_pod = volume.pod.is_some_and(|pod| is_pod(about, pod));
        let is_named = match (&*about.attachment, attachments.is_empty()) {
            ("", _) | (_, true) => trouble.volume_names().iter().any(|name| own.contains(name)),
            (_, false) => attachments.contains(&about.attachment),
        };
        let is_anothers = volume.claim.is_present_and(|claim| claim.meta.uid.contradicts(&Uid::new(&about.claim_uid)));
        match is_own_pod {
            true => is_named || is_entry(about, volume),
            false => is_named && !is_anothers && is_shared(trouble, volume, query.node),
        }
    };
    let found = view.logs().named(all.iter().map(String::as_str));
    let is_wanted = |trouble: &&Trouble| query.operations.contains(&trouble.operation);
    without_lapsed(found.filter(is_wanted).filter(is_of_volume).collect())
}

/// Those that were never tried again are probably over, and count only for want of any other.
pub fn without_lapsed(mut troubles: Vec<&Trouble>) -> Vec<&Trouble> {
    if troubles.iter().any(|trouble| !trouble.has_lapsed) {
        troubles.retain(|trouble| !trouble.has_lapsed);
    }
    troubles
}

/// Their errors since the present trouble began.
pub fn errors<'i>(view: &View<'i>, volume: &ResolvedVolume<'i>, query: &Query) -> Vec<ErrorMessage<'i>> {
    let metas = [volume.pod.map(|pod| &pod.meta), volume.claim.present().map(|claim| &claim.meta)];
    let uids = metas.map(|meta| meta.map(|meta| meta.uid.to_string()));
    let is_current = |error: &ErrorMessage| {
        let Some(Trouble { about, is_dated, .. }) = error.log else { return false };
        let is_restarting = volume.pod.is_some_and(|pod| pod.startup.as_ref().is_some_and(|it| it.restarting));
        // No line can have a UID before its object was made, so there an earlier time is only another zone's.
        let has_uid = uids.iter().flatten().any(|uid| *uid == about.pod_uid || *uid == about.claim_uid);
        let slack = if has_uid && !is_dated && !is_restarting { ZONE_SLACK } else { CLOCK_SLACK };
        // Pasted text has no times to compare with.
        uids.iter().flatten().any(String::is_empty) || error.last + slack >= query.since
    };
    troubles(view, volume, query).into_iter().flat_map(ErrorMessage::of_log).filter(is_current).collect()
}

/// What Kubernetes has refused this driver's sidecar since then.
pub fn refusals<'i>(view: &View<'i>, health: &DriverHealth, sidecar: Component, since: Time) -> Vec<ErrorMessage<'i>> {
    let is_ours = |error: &ErrorMessage| {
        let account = crate::messages::forbidden(error.message).map_or("", |it| it.account);
        let driver = error.log.map_or("", |trouble| &trouble.about.driver);
        let is_account =
            |it: &crate::model::Key| account == format!("system:serviceaccount:{}:{}", it.namespace, it.name);
        match health.accounts.is_empty() || account.is_empty() {
            true => driver.is_empty() || health.driver.ends_with(driver),
            false => health.accounts.iter().any(is_account),
        }
    };
    let own = view.logs().named([Logs::OF_NO_VOLUME]).filter(|it| it.component == sidecar && !it.has_lapsed);
    own.flat_map(ErrorMessage::of_log).filter(|error| error.last + CLOCK_SLACK >= since && is_ours(error)).collect()
}

fn names(volume: &ResolvedVolume) -> Vec<String> {
    let handle = volume.disk.as_ref().map_or("", |disk| &disk.handle);
    let about = About {
        namespace: volume.claim_key.namespace.to_string(),
        claim: volume.claim_key.name.to_string(),
        claim_uid: volume.claim.present().map(|claim| claim.meta.uid.to_string()).unwrap_or_default(),
        pv: volume.pv_name.to_string(),
        handle: last_part(handle).into(),
        staging: if handle.is_empty() { String::new() } else { hash(handle) },
        ..About::default()
    };
    about.ids()
}

fn attachment_names<'i>(view: &View<'i>, volume: &ResolvedVolume<'i>, node: &Name) -> Vec<String> {
    if node.is_empty() {
        return Vec::new();
    }
    let made =
        volume.disk.as_ref().map(|Disk { driver, handle }| format!("csi-{}", hash(&format!("{handle}{driver}{node}"))));
    volume.attachments_on(view, node).present().iter().map(|it| it.meta.name().to_string()).chain(made).collect()
}

fn hash(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))
}

fn is_pod(about: &About, pod: &Pod) -> bool {
    match (&pod.meta.uid, Uid::new(&about.pod_uid)) {
        (Uid::Unknown, _) | (_, Uid::Unknown) => {
            *pod.meta.name() == &*about.pod
                && (about.namespace.is_empty() || [&*about.namespace, NOT_SHOWN].contains(&&*pod.meta.key.namespace))
        }
        (own, logged) => *own == logged,
    }
}

/// For a line about the volume's own Pod. Without an entry, the volume stands for any that cannot be told apart.
fn is_entry(about: &About, volume: &ResolvedVolume) -> bool {
    let Some((pod, entry)) = volume.pod.zip(volume.entry) else { return !about.volume.is_empty() };
    let is_only_claim =
        || entry.source.claim().is_some() && pod.volumes.iter().filter_map(|it| it.source.claim()).count() == 1;
    entry.name == &*about.volume || !about.pv.is_empty() && volume.pv_name.is_empty() && is_only_claim()
}

/// Whether a line that does not name the volume's Pod bears on it all the same.
fn is_shared(trouble: &Trouble, volume: &ResolvedVolume, node: &Name) -> bool {
    let About { pod, pod_uid, node: logged, .. } = &trouble.about;
    let is_here = short_host(logged) == short_host(node);
    let may_be_here = is_here || logged.is_empty() || node.is_empty();
    match trouble.operation {
        _ if pod.is_empty() && pod_uid.is_empty() => may_be_here,
        // A Pod that waits for the volume waits for its predecessor's unmount.
        Operation::TearDown => may_be_here && !volume.pod.is_some_and(|pod| pod.meta.is_deleting()),
        operation => is_here && !operation.is_for_one_pod(),
    }
}

/// Only what could be an object's name is taken from a log, since it may end up in a command.
pub fn name(text: &str) -> Name {
    let is_name = regex::regex!("^[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?$").is_match(text) && text.len() <= 253;
    Name::new(if is_name { text } else { "" })
}

/// With the PV and the driver that a log names, where the objects do not.
pub fn completed<'i>(mut volume: ResolvedVolume<'i>, about: &About) -> ResolvedVolume<'i> {
    if volume.pv.present().is_none() && volume.disk.is_none() {
        volume.pv_name = if volume.pv_name.is_empty() { name(&about.pv) } else { volume.pv_name };
        volume.driver = if volume.driver.is_empty() { name(&about.driver) } else { volume.driver };
        let disk = Disk { driver: volume.driver.clone(), handle: name(&about.handle) };
        volume.disk = Some(disk).filter(|disk| !disk.handle.is_empty());
    }
    volume
}

impl<'m> ErrorMessage<'m> {
    pub fn of_log(trouble: &'m Trouble) -> impl Iterator<Item = Self> {
        let (stage, name) = (trouble.operation.stage(), Name::default());
        // Not the Pod, whose Events repeat an attach error long after it was last seen.
        let kind = Kind::PersistentVolume;
        trouble.errors.iter().map(move |error| Self {
            first: error.first,
            log: Some(trouble),
            ..Self::new(kind, &name, stage, &error.message, error.last)
        })
    }
}
