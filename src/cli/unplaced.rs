//! Objects that name no namespace wait here, until the rest of the input has had its chance to show one.

use crate::{
    index::Index,
    kind::Kind,
    model::{Key, Name, Object, Record},
    only::only,
};
use std::collections::HashSet;

const TELLING_KINDS: [Kind; 4] = [Kind::Pod, Kind::PersistentVolumeClaim, Kind::PersistentVolume, Kind::Event];

#[derive(Default)]
pub struct Unplaced {
    pub waiting: Vec<Waiting>,
    /// The Pods and claims that they are, or speak of.
    names: HashSet<(Kind, Name)>,
}

pub struct Waiting {
    pub kind: Kind,
    pub json: String,
    pub is_pasted: bool,
}

impl Unplaced {
    pub fn hold(&mut self, record: &Record, json: &str, is_pasted: bool) {
        let mentioned = record.object.iter().flat_map(|object| mentions(&record.key, object));
        self.names.extend(mentioned.map(|(kind, key)| (kind, key.name)));
        self.waiting.push(Waiting { kind: record.kind, json: json.to_owned(), is_pasted });
    }

    /// The namespace in which the other objects know the same Pods or claims, if there is just one.
    pub fn namespace_in(&self, index: &Index) -> Option<Name> {
        let objects = |kind| index.keys(kind).filter_map(move |key| Some(mentions(key, index.object(kind, key)?)));
        let mentioned = TELLING_KINDS.into_iter().filter(|_| !self.names.is_empty()).flat_map(objects).flatten();
        let same = mentioned.filter(|(kind, key)| self.names.contains(&(*kind, key.name.clone())));
        only(same.map(|(_, key)| key.namespace).filter(|namespace| !namespace.is_empty()))
    }
}

fn mentions(key: &Key, object: &Object) -> Vec<(Kind, Key)> {
    let mut mentioned = match object {
        Object::Pod(pod) => {
            let claims = pod.volumes.iter().filter_map(|volume| volume.source.claim());
            claims
                .map(|name| (Kind::PersistentVolumeClaim, key.beside(name)))
                .chain([(Kind::Pod, key.clone())])
                .collect()
        }
        Object::Claim(_) => vec![(Kind::PersistentVolumeClaim, key.clone())],
        Object::PersistentVolume(pv) => vec![(Kind::PersistentVolumeClaim, pv.claim.clone())],
        Object::Event(event) => vec![(event.kind, event.about.clone())],
        _ => Vec::new(),
    };
    mentioned.retain(|(_, key)| !crate::unshown::is_stand_in(&key.name));
    mentioned
}
