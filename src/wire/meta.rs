//! What all kinds share.

use super::{Deferred, Message, Pairs, Str};

wire! {
    Meta<'a> {
        name: Str<'a>,
        namespace: Str<'a>,
        uid: Str<'a>,
        resource_version: Str<'a>,
        generation: i64,
        creation_timestamp: Str<'a>,
        deletion_timestamp: Str<'a>,
        deletion_grace_period_seconds: Option<i64>,
        finalizers: Vec<Str<'a>>,
        labels: Pairs<'a>,
        annotations: Annotations<'a>,
        owner_references: Vec<OwnerReference<'a>>,
        managed_fields: Deferred<'a>,
    }

    Annotations<'a> {
        #[serde(rename = "deployment.kubernetes.io/revision")] revision: Str<'a>,
        #[serde(rename = "meta.helm.sh/release-name")] helm_release: Str<'a>,
        #[serde(rename = "argocd.argoproj.io/tracking-id")] argo_tracking_id: Str<'a>,
        #[serde(rename = "volume.kubernetes.io/selected-node")] selected_node: Str<'a>,
        #[serde(rename = "volume.kubernetes.io/storage-provisioner")] provisioner: Str<'a>,
        #[serde(rename = "volume.beta.kubernetes.io/storage-provisioner")] beta_provisioner: Str<'a>,
        #[serde(rename = "volume.beta.kubernetes.io/storage-class")] beta_class: Option<Str<'a>>,
        #[serde(rename = "storageclass.kubernetes.io/is-default-class")] default_class: Str<'a>,
        #[serde(rename = "storageclass.beta.kubernetes.io/is-default-class")] beta_default_class: Str<'a>,
        #[serde(rename = "snapshot.storage.kubernetes.io/is-default-class")] default_snapshot_class: Str<'a>,
        #[serde(rename = "snapshot.storage.kubernetes.io/volumesnapshot-being-created")] snapshot_being_created: Str<'a>,
        #[serde(rename = "csi.alpha.kubernetes.io/node-id")] node_id: Str<'a>,
        #[serde(rename = "kubernetes.io/config.mirror")] mirror: Str<'a>,
        #[serde(rename = "volumedoctor.dev/remediation")] remediation: Str<'a>,
        #[serde(rename = "volumedoctor.dev/previous-strategy")] previous_strategy: Str<'a>,
    }

    OwnerReference<'a> { kind: Str<'a>, name: Str<'a>, uid: Str<'a>, controller: bool }

    /// A reference to another object, of whatever shape.
    Reference<'a> { kind: Str<'a>, namespace: Str<'a>, name: Str<'a>, uid: Str<'a> }

    Condition<'a> {
        r#type: Str<'a>,
        status: Str<'a>,
        reason: Str<'a>,
        message: Message<'a>,
        last_transition_time: Str<'a>,
        last_heartbeat_time: Str<'a>,
    }

    LabelSelector<'a> { match_labels: Pairs<'a>, match_expressions: Vec<Requirement<'a>> }

    Requirement<'a> { key: Str<'a>, operator: Str<'a>, values: Vec<Str<'a>> }

    NodeSelector<'a> { node_selector_terms: Vec<NodeSelectorTerm<'a>> }

    NodeSelectorTerm<'a> {
        match_expressions: Vec<Requirement<'a>>,
        match_fields: Vec<Requirement<'a>>,
        match_label_expressions: Vec<Requirement<'a>>,
    }

    Resources<'a> { requests: Pairs<'a>, limits: Pairs<'a> }

    /// Any object, where its metadata is all that matters.
    Bare<'a> { metadata: Meta<'a> }
}

impl<'a> Meta<'a> {
    pub fn controller(&self) -> Option<&OwnerReference<'a>> {
        self.owner_references.iter().find(|owner| owner.controller)
    }
}

pub fn condition<'c, 'a>(conditions: &'c [Condition<'a>], kind: &str) -> Option<&'c Condition<'a>> {
    conditions.iter().find(|condition| condition.r#type == kind)
}
