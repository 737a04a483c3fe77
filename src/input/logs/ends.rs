//! When each operation last succeeded, by every name that its volume or Pod goes by.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use crate::{
    logged::{About, Operation, Operation::*, short_host},
    time::Time,
};

/// A line's time, then its number among all that were read: whole seconds do not tell which came first.
pub type Moment = (Time, u64);

/// About 50 MiB. Beyond it, only names that an error has used are kept.
const MOST_KEYS: usize = 1_000_000;
const ALL: &str = "*";
const ANY: &str = "?";

#[derive(Debug, Default, PartialEq)]
pub struct Ends(HashMap<u64, Moment>);

/// The operations whose errors are over once this one has succeeded.
pub fn ended_by(success: Operation) -> &'static [Operation] {
    match success {
        Provision => &[Provision, Unstated],
        Attach => &[Provision, Attach, AwaitAttach, Detach, Unstated],
        AwaitAttach => &[Provision, Attach, AwaitAttach],
        MountDevice => &[Provision, Attach, AwaitAttach, MountDevice, UnmountDevice, Unstated],
        SetUp => &[Provision, Attach, AwaitAttach, MountDevice, SetUp, UnmountDevice, Unstated],
        Expand => &[Expand, Unstated],
        TearDown => &[AwaitAttach, SetUp, TearDown, Unstated],
        UnmountDevice => &[AwaitAttach, MountDevice, SetUp, TearDown, UnmountDevice, Unstated],
        Detach => &[Attach, MountDevice, UnmountDevice, Detach, Unstated],
        Delete => &[Provision, Attach, Expand, Detach, Delete, Unstated],
        Schedule | Unstated | Start => &[],
    }
}

impl Ends {
    /// For the volume that it names, or else for all of the Pod's, or else for this writer's errors that name nothing.
    pub fn note(&mut self, operations: &[Operation], about: &About, writer: usize, at: Moment) {
        let (mut volumes, pods) = (about.ids(), pods(about, true));
        let is_whole_pod = volumes.is_empty() && about.volume.is_empty();
        volumes.extend(volume_in_pod(about));
        for &operation in operations {
            let place = place(operation, about);
            let mut keys = vec![key((operation, writer))];
            for volume in &volumes {
                keys.extend([place.unwrap_or(ALL), ANY].map(|place| key((operation, volume, place))));
            }
            keys.extend(pods.iter().map(|pod| key((operation, ANY, pod))));
            keys.extend(pods.iter().filter(|_| is_whole_pod).map(|pod| key((operation, ALL, pod))));
            for key in keys {
                if self.0.len() < MOST_KEYS || self.0.contains_key(&key) {
                    self.0.entry(key).and_modify(|last| *last = at.max(*last)).or_insert(at);
                }
            }
        }
    }

    /// The last success that ends an error with these names. From now on there is room to note another.
    pub fn last(&mut self, operation: Operation, about: &About, writer: usize) -> Moment {
        let (mut volumes, pods) = (about.ids(), pods(about, false));
        volumes.extend(volume_in_pod(about));
        let places = place(operation, about).map_or(vec![ANY], |place| vec![place, ALL]);
        let mut keys: Vec<u64> =
            volumes.iter().flat_map(|volume| places.iter().map(move |place| key((operation, volume, place)))).collect();
        // The kubelet's summary names no volume, and is out of date once any has been mounted.
        let which = if volumes.is_empty() && operation != TearDown { ANY } else { ALL };
        keys.extend(pods.iter().map(|pod| key((operation, which, pod))));
        keys.extend(keys.is_empty().then(|| key((operation, writer))));
        let has_room = self.0.len() < 2 * MOST_KEYS;
        let last = |key| if has_room { Some(*self.0.entry(key).or_default()) } else { self.0.get(&key).copied() };
        keys.into_iter().filter_map(last).max().unwrap_or_default()
    }
}

/// One volume can fail for one Pod or node, and work for another.
pub fn place(operation: Operation, about: &About) -> Option<&str> {
    match operation {
        Provision | Expand | Delete => None,
        _ if operation.is_for_one_pod() => Some(&*about.pod_uid),
        _ => Some(short_host(&about.node)),
    }
    .filter(|place| !place.is_empty())
}

/// A name such as `config` means one volume only within its Pod.
pub fn volume_in_pod(about: &About) -> Option<String> {
    let pod = if about.pod_uid.is_empty() { &about.pod } else { &about.pod_uid };
    (!about.volume.is_empty()).then(|| format!("{pod}/{}", about.volume))
}

/// An error may lack the namespace, so a success is also noted without it.
fn pods(about: &About, is_success: bool) -> Vec<String> {
    let mut pods = Vec::from_iter((!about.pod_uid.is_empty()).then(|| about.pod_uid.clone()));
    if !about.pod.is_empty() {
        pods.push(format!("{}/{}", about.namespace, about.pod));
        pods.extend(is_success.then(|| format!("/{}", about.pod)));
    }
    pods
}

pub fn key(parts: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}
