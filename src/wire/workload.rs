//! Workloads, and what scales or protects them.

use super::{Claim, LabelSelector, Meta, Pairs, PodSpec, Present, Reference, Str};

wire! {
    /// A Deployment, ReplicaSet, StatefulSet or DaemonSet.
    Workload<'a> { metadata: Meta<'a>, spec: WorkloadSpec<'a>, status: WorkloadStatus }

    WorkloadSpec<'a> {
        replicas: Option<i64>,
        paused: bool,
        selector: LabelSelector<'a>,
        strategy: Strategy<'a>,
        template: Template<'a>,
        volume_claim_templates: Vec<Claim<'a>>,
        ordinals: Ordinals,
        pod_management_policy: Str<'a>,
    }

    Ordinals { start: i64 }

    Strategy<'a> { r#type: Str<'a>, rolling_update: RollingUpdate<'a> }

    RollingUpdate<'a> { max_surge: Str<'a>, max_unavailable: Str<'a> }

    Template<'a> { metadata: TemplateMeta<'a>, spec: PodSpec<'a> }

    TemplateMeta<'a> { labels: Pairs<'a>, annotations: TemplateAnnotations<'a> }

    TemplateAnnotations<'a> { #[serde(rename = "volumedoctor.dev/remediation")] remediation: Str<'a> }

    WorkloadStatus { observed_generation: i64, replicas: i64, available_replicas: i64, desired_number_scheduled: Option<i64> }

    ManagedFields<'a> { manager: Str<'a>, operation: Str<'a>, fields_v1: OwnedFields }

    OwnedFields { #[serde(rename = "f:spec")] spec: OwnedSpec }

    OwnedSpec { #[serde(rename = "f:strategy")] strategy: OwnedStrategy }

    OwnedStrategy {
        #[serde(rename = "f:type")] kind: Option<Present>,
        #[serde(rename = "f:rollingUpdate")] rolling_update: Option<Present>,
    }

    Autoscaler<'a> { metadata: Meta<'a>, spec: AutoscalerSpec<'a> }

    AutoscalerSpec<'a> { scale_target_ref: Reference<'a>, max_replicas: i64 }

    Budget<'a> { metadata: Meta<'a>, spec: BudgetSpec<'a>, status: BudgetStatus }

    BudgetSpec<'a> { selector: Option<LabelSelector<'a>>, unhealthy_pod_eviction_policy: Str<'a> }

    BudgetStatus { disruptions_allowed: i64, observed_generation: i64, current_healthy: i64, desired_healthy: i64 }
}

impl<'a> Meta<'a> {
    pub fn managers(&self) -> Vec<ManagedFields<'a>> {
        self.managed_fields.parse().unwrap_or_default()
    }
}
