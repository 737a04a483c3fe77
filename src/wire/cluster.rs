//! Nodes, Events, Leases and access reviews.

use super::{Condition, Message, Meta, Pairs, Reference, Str, Taint};

wire! {
    Node<'a> { metadata: Meta<'a>, spec: NodeSpec<'a>, status: NodeStatus<'a> }

    NodeSpec<'a> { #[serde(rename = "providerID")] provider_id: Str<'a>, unschedulable: bool, taints: Vec<Taint<'a>> }

    NodeStatus<'a> {
        conditions: Vec<Condition<'a>>,
        allocatable: Pairs<'a>,
        volumes_in_use: Vec<Str<'a>>,
        volumes_attached: Vec<Reference<'a>>,
        node_info: NodeInfo<'a>,
    }

    NodeInfo<'a> { os_image: Str<'a> }

    /// Both shapes of Event: the core one and that of events.k8s.io.
    Event<'a> {
        metadata: Meta<'a>,
        involved_object: Reference<'a>,
        regarding: Reference<'a>,
        reason: Str<'a>,
        message: Message<'a>,
        note: Message<'a>,
        series: Series<'a>,
        event_time: Str<'a>,
        first_timestamp: Str<'a>,
        last_timestamp: Str<'a>,
        deprecated_first_timestamp: Str<'a>,
        deprecated_last_timestamp: Str<'a>,
    }

    Series<'a> { last_observed_time: Str<'a> }

    Lease<'a> { metadata: Meta<'a>, spec: LeaseSpec<'a> }

    LeaseSpec<'a> { holder_identity: Str<'a>, renew_time: Str<'a>, lease_duration_seconds: i64 }

    /// The answer to "may this account patch volumeattachments/status?", the only question that we ask about others.
    Review<'a> { metadata: Meta<'a>, spec: ReviewSpec<'a>, status: ReviewStatus }

    ReviewSpec<'a> { user: Str<'a>, resource_attributes: ReviewAttributes<'a> }

    ReviewAttributes<'a> { verb: Str<'a>, resource: Str<'a>, subresource: Str<'a> }

    ReviewStatus { allowed: bool }
}

impl Event<'_> {
    pub fn last_seen(&self) -> Option<crate::time::Time> {
        let last = self.last_timestamp.or(&self.deprecated_last_timestamp);
        self.series.last_observed_time.or(last).time().or_else(|| self.first_seen())
    }

    pub fn first_seen(&self) -> Option<crate::time::Time> {
        let first = self.first_timestamp.or(&self.deprecated_first_timestamp);
        self.event_time.or(first).or(&self.metadata.creation_timestamp).time()
    }
}
