//! The verdict and the steps for a cause that was read from text. Nothing here comes from that text.

mod cluster;
mod lookups;
mod node;
mod pod;
mod provider;

pub use cluster::{look_for_released_volume, retain};

use crate::cause::{Cause, Outlook, Stage};
use crate::step::{Step, command};

/// What object fields say about the stuck volume. Empty where unknown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Facts<'a> {
    pub namespace: &'a str,
    pub pod: &'a str,
    /// The kind of the Pod's controller.
    pub owner_kind: &'a str,
    pub node: &'a str,
    pub volume: &'a str,
    pub claim: &'a str,
    pub persistent_volume: &'a str,
    pub storage_class: &'a str,
    pub driver: &'a str,
    pub handle: &'a str,
    /// The mounted ConfigMap's or Secret's name, the host path, the NFS server, or the SecretProviderClass.
    pub object: &'a str,
    /// ConfigMap or Secret, where the volume is just one of those.
    pub object_kind: &'a str,
    pub tanzu_guest: bool,
}

pub struct Advice {
    /// The verdict, in one sentence.
    pub summary: String,
    pub outlook: Outlook,
    /// Safest first.
    pub steps: Vec<Step>,
}

/// Whether the wording shows that the error comes from a vSphere Supervisor.
pub fn is_tanzu_guest(message: &str) -> bool {
    const MARKS: &[&str] = &[
        "supervisor cluster",
        "supervisorcluster",
        "supervisor pvc",
        "on virtualmachine ",
        "watch virtualmachine",
        "update virtualmachine",
        "get virtualmachines for",
        "cnsnodevmattachment",
        "vmoperator.vmware.com",
    ];
    let message = message.to_ascii_lowercase();
    MARKS.iter().any(|mark| message.contains(mark))
}

pub fn advise(cause: Cause, stage: Stage, facts: &Facts) -> Advice {
    let mut advice = for_cause(cause, stage, facts);
    if facts.tanzu_guest {
        advice.steps.splice(0..0, lookups::supervisor(stage, facts));
    }
    advice
}

fn for_cause(cause: Cause, stage: Stage, facts: &Facts) -> Advice {
    match cause {
        Cause::RollingUpdateDeadlock | Cause::VolumeHeldByOtherPod => cluster::held_by_pod(facts),
        Cause::VolumeHeldByUnreachableNode | Cause::OrphanedAttachment | Cause::UnmountStuck | Cause::DetachStuck => {
            cluster::not_released(facts)
        }
        Cause::DeletionBlocked => cluster::deletion_blocked(facts),
        Cause::ClaimNotFound => cluster::claim_not_found(facts),
        Cause::ClaimTerminating => cluster::claim_terminating(facts),
        Cause::VolumeLost => cluster::volume_lost(facts),
        Cause::StorageClassNotFound => cluster::class_not_found(facts),
        Cause::NoMatchingVolume => cluster::no_matching_volume(facts),
        Cause::DataSourceNotReady => cluster::data_source_not_ready(facts),
        Cause::TopologyConflict => cluster::topology_conflict(stage, facts),
        Cause::AttachLimitReached => cluster::attach_limit(stage, facts),
        Cause::ProvisionerNotResponding => cluster::provisioner_silent(facts),
        Cause::AttacherNotResponding => cluster::attacher_silent(facts),
        Cause::DriverForbidden => cluster::driver_forbidden(facts),
        Cause::DriverNotOnNode => cluster::driver_not_on_node(facts),
        Cause::DriverMisconfigured => cluster::driver_misconfigured(stage, facts),
        Cause::ProviderUnauthorized => provider::unauthorized(stage, facts),
        Cause::ProviderUnreachable => provider::unreachable(stage, facts),
        Cause::ProviderThrottled => provider::throttled(stage, facts),
        Cause::QuotaExceeded => provider::quota(stage, facts),
        Cause::CapacityExhausted => provider::capacity(facts),
        Cause::DiskNotFound => provider::disk_not_found(facts),
        Cause::DiskNotReady => provider::disk_not_ready(facts),
        Cause::DiskAttachedElsewhere => provider::attached_elsewhere(facts),
        Cause::InstanceNotFound => provider::instance_not_found(facts),
        Cause::InstanceBusy => provider::instance_busy(stage, facts),
        Cause::InvalidVolumeConfig => provider::invalid_config(stage, facts),
        Cause::OperationTimedOut => provider::timed_out(stage, facts),
        Cause::DeviceNotFound => node::device_not_found(facts),
        Cause::DeviceBusy => node::device_busy(stage, facts),
        Cause::StaleMount => node::stale_mount(facts),
        Cause::FormatFailed => node::format_failed(facts),
        Cause::FilesystemCorrupt => node::corrupt(facts),
        Cause::FilesystemFull => node::full(facts),
        Cause::ResizeFailed => node::resize_failed(facts),
        Cause::MountHelperMissing => node::helper_missing(facts),
        Cause::ShareUnreachable => node::share_unreachable(facts),
        Cause::ShareAccessDenied => node::share_denied(facts),
        Cause::OwnershipNotApplied => node::ownership(facts),
        Cause::ConfigMapNotFound => pod::config_map_not_found(facts),
        Cause::SecretNotFound => pod::secret_not_found(stage, facts),
        Cause::KeyNotFound => pod::key_not_found(facts),
        Cause::TokenRequestFailed => pod::token_request_failed(facts),
        Cause::KubeletLookupFailed => pod::kubelet_lookup_failed(facts),
        Cause::HostPathInvalid => pod::host_path_invalid(facts),
        Cause::SubPathInvalid => pod::sub_path_invalid(facts),
        Cause::Unknown => unknown(stage, facts),
    }
}

fn unknown(stage: Stage, facts: &Facts) -> Advice {
    let next = match stage {
        Stage::Claim | Stage::Schedule => vec![facts.describe_claim("Read the claim's events.")],
        Stage::Attach | Stage::Release => vec![facts.attachments(), lookups::disk(facts, "check its state")],
        Stage::Mount | Stage::Container => vec![facts.kubelet_log()],
    };
    let events = Step::new("Read the Pod's events, oldest first: the first error often says more than the last.")
        .run(command!("kubectl events -n {} --for pod/{}", facts.namespace, facts.pod));
    let summary = format!("{}, and no known error tells why", facts.blocked(stage));
    Advice::new(Outlook::Unknown, &summary, [events].into_iter().chain(next))
}

impl Advice {
    /// Makes a sentence of `verdict`, which starts with an ordinary word and never with a name.
    fn new(outlook: Outlook, verdict: &str, steps: impl IntoIterator<Item = Step>) -> Self {
        let mut summary = format!("{verdict}.");
        if let Some(first) = summary.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        Self { summary, outlook, steps: steps.into_iter().collect() }
    }

    fn needs_action(verdict: &str, steps: impl IntoIterator<Item = Step>) -> Self {
        Self::new(Outlook::NeedsAction, verdict, steps)
    }
}

/// "node n-1", or "the node" when its name is not known.
fn named(kind: &str, name: &str) -> String {
    if name.is_empty() { format!("the {kind}") } else { format!("{kind} {name}") }
}

/// Wording and steps that many causes share.
impl Facts<'_> {
    fn the_volume(&self) -> String {
        match (self.claim, self.volume) {
            ("", "") => named("volume", self.persistent_volume),
            ("", volume) => named("volume", volume),
            (claim, _) => named("claim", claim),
        }
    }

    fn the_claim(&self) -> String {
        named("claim", self.claim)
    }

    fn the_node(&self) -> String {
        named("node", self.node)
    }

    fn the_driver(&self) -> String {
        named("driver", self.driver)
    }

    fn blocked(&self, stage: Stage) -> String {
        let verb = match stage {
            Stage::Claim => "provisioned",
            Stage::Schedule => "placed",
            Stage::Attach => "attached",
            Stage::Mount | Stage::Container => "mounted",
            Stage::Release => "released",
        };
        format!("{} cannot be {verb}", self.the_volume())
    }

    fn on_node(&self, what: &str) -> Step {
        Step::new(format!("On {}, {what}", self.the_node()))
    }

    fn kubelet_log(&self) -> Step {
        self.on_node("read the kubelet's log for this volume.").run(command!("journalctl -u kubelet --since -30min"))
    }

    fn kernel_log(&self, what: &str) -> Step {
        self.on_node(&format!("read the kernel's log: {what}")).run(command!("journalctl -k --since -30min"))
    }

    fn describe_claim(&self, why: &str) -> Step {
        Step::new(why).run(command!("kubectl describe pvc {} -n {}", self.claim, self.namespace))
    }

    fn describe_class(&self, why: &str) -> Step {
        Step::new(why).run(command!("kubectl describe storageclass {}", self.storage_class))
    }

    fn describe_volume(&self, why: &str) -> Step {
        Step::new(why).run(command!("kubectl describe pv {}", self.persistent_volume))
    }

    fn attachments(&self) -> Step {
        Step::new("See where Kubernetes has the volume attached.").run(
            command!("kubectl get volumeattachments | grep -F {}", self.persistent_volume)
                .or(command!("kubectl get volumeattachments")),
        )
    }

    fn pod_volumes(&self, why: &str) -> Step {
        Step::new(why).run(command!("kubectl get pod {} -n {} -o jsonpath='{.spec.volumes}'", self.pod, self.namespace))
    }
}

#[cfg(test)]
mod tests;
