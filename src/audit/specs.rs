//! What files show and the index does not keep.

use crate::{
    kind::Kind,
    model::{Key, Object, Record, Template},
    wire,
};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct PodSpecs {
    /// Of the Pods that have no controller.
    pub lone_pods: HashMap<Key, Template>,
    /// Every Deployment, also those without a volume.
    pub deployments: HashSet<Key>,
}

impl PodSpecs {
    /// `json` is what the record was decoded from.
    pub fn note(&mut self, record: &Record, json: &str) {
        let is_lone_pod = match &record.object {
            Some(Object::Pod(pod)) => pod.owner.is_none(),
            _ => record.kind == Kind::Pod && !json.contains("\"ownerReferences\""),
        };
        if is_lone_pod && let Ok(pod) = serde_json::from_str::<wire::Pod>(json) {
            self.lone_pods.insert(record.key.clone(), Template::new(&pod.metadata.labels, &pod.spec));
        }
        self.deployments.extend((record.kind == Kind::Deployment).then(|| record.key.clone()));
    }
}
