//! The workloads that only `audit` reads.

use super::{Meta, Present, Reference, Str, Template};

wire! {
    Job<'a> { metadata: Meta<'a>, spec: JobSpec<'a>, status: JobStatus<'a> }

    JobSpec<'a> { parallelism: Option<i64>, completions: Option<i64>, suspend: bool, template: Template<'a> }

    JobStatus<'a> { conditions: Vec<JobCondition<'a>> }

    JobCondition<'a> { r#type: Str<'a>, status: Str<'a> }

    CronJob<'a> { metadata: Meta<'a>, spec: CronJobSpec<'a> }

    CronJobSpec<'a> { concurrency_policy: Str<'a>, suspend: bool, job_template: JobTemplate<'a> }

    JobTemplate<'a> { spec: JobSpec<'a> }

    ArgoRollout<'a> { metadata: Meta<'a>, spec: ArgoSpec<'a>, status: ArgoStatus }

    ArgoSpec<'a> {
        replicas: Option<i64>,
        strategy: ArgoStrategies<'a>,
        template: Template<'a>,
        workload_ref: Option<Reference<'a>>,
    }

    ArgoStrategies<'a> { canary: Option<ArgoStrategy<'a>>, blue_green: Option<ArgoStrategy<'a>> }

    ArgoStrategy<'a> {
        max_surge: Str<'a>,
        max_unavailable: Str<'a>,
        steps: Vec<CanaryStep>,
        traffic_routing: Option<Present>,
        anti_affinity: ArgoAntiAffinity,
    }

    CanaryStep { set_weight: Option<i64>, experiment: Option<Present> }

    ArgoAntiAffinity { #[serde(rename = "requiredDuringSchedulingIgnoredDuringExecution")] required: Option<Present> }

    ArgoStatus { replicas: i64 }
}
