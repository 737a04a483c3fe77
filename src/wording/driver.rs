//! A driver's health as evidence, and the step that shows the right log.
//!
//! Its Pods are of another namespace, so evidence names their workload, and commands select them by label.

use super::finding::{Finding, Part, evidence};
use crate::{
    api::Evidence,
    cause::Confidence,
    facts::{
        ResolvedVolume, Seen,
        driver::{DriverHealth, DriverWorkload, Problem},
    },
    kind::Kind,
    model::{Attachment, Key, Name, Owner, Pod},
    step::{Step, command},
};

pub const STATUS_RULE: &str =
    r#"{apiGroups: ["storage.k8s.io"], resources: ["volumeattachments/status"], verbs: ["patch"]}"#;

impl Finding {
    pub fn driver(self, health: &DriverHealth) -> Self {
        self.facts(health.evidence()).steps(health.next_step())
    }

    /// Ends a finding on an attachment that has had neither success nor an error.
    pub fn unanswered(self, attachment: &Attachment, health: &DriverHealth) -> Self {
        let Attachment { meta, driver, taken, .. } = attachment;
        let fact = "has the attacher's finalizer, but neither success nor an error; the disk may in fact be attached";
        let find = Step::new(format!(
            "Find the controller Pods of {driver}, and read the log of their csi-attacher container. If there are \
             none, install or repair the driver."
        ))
        .run(command!("kubectl get pods --all-namespaces -o wide | grep -i csi"));
        self.broken_link(Part::Attachment, meta.name(), if *taken { "taken, no answer" } else { "nobody picked it up" })
            .facts(taken.then(|| evidence(Kind::VolumeAttachment, meta.name(), fact)))
            .facts(health.evidence())
            .step(health.next_step().unwrap_or(find))
            .step(Step::new(
                "Leave the attachment alone: the attacher takes it up again once it works, and deleting it forces a \
                 detach.",
            ))
    }
}

pub fn provisioner(volume: &ResolvedVolume) -> String {
    if volume.driver.is_empty() { "its provisioner".to_owned() } else { format!("provisioner {}", volume.driver) }
}

pub fn find_provisioner() -> Step {
    Step::new("Check that the driver is installed and that its controller Pods run.")
        .run(command!("kubectl get pods --all-namespaces -o wide | grep -i -e csi -e provisioner"))
}

impl DriverHealth<'_> {
    pub fn evidence(&self) -> impl Iterator<Item = Evidence> {
        let about = |DriverWorkload { namespace, owner }: &DriverWorkload, fact: String| match owner {
            Some(owner) => evidence(&owner.kind, Key::new(namespace, &owner.name), fact),
            None => evidence(Kind::Namespace, namespace, fact),
        };
        let Self { driver, node, .. } = self;
        self.problems.iter().map(move |problem| match problem {
            Problem::ContainerDown { workload, container, reason } => {
                about(workload, format!("container {container} is in {reason}"))
            }
            Problem::PodDown(workload) => about(workload, "a Pod of the driver is not running".into()),
            Problem::NoPod(workload) => {
                about(workload, format!("runs the node plugin elsewhere, but has no Pod on {node}"))
            }
            Problem::LeaseExpired { lease, renewed } => {
                evidence(Kind::Lease, lease, format!("its leader stopped renewing it at {renewed}"))
            }
            Problem::Unregistered(peer) => {
                let peers = match peer {
                    Seen::Present(()) => ", which other nodes have",
                    Seen::Absent(Confidence::Confirmed) => ", nor does any other node",
                    Seen::Absent(_) | Seen::Unknown => "",
                };
                evidence(Kind::CSINode, node, format!("does not list {driver}{peers}"))
            }
        })
    }

    /// `None` where none of its Pods was found.
    pub fn next_step(&self) -> Option<Step> {
        let node = &self.node;
        if let Some(Problem::NoPod(DriverWorkload { namespace, owner })) = self.problems.last() {
            let compare =
                format!("Compare the plugin's tolerations and node selector with the taints and labels of {node}.");
            let describe =
                |it: &Owner| command!("kubectl describe {} {} -n {}", it.kind.to_lowercase(), it.name, namespace);
            return Some(Step::new(compare).run(owner.as_ref().and_then(describe)));
        }
        let (pod, container, owner) = self.log.as_ref()?;
        let place = if node.is_empty() { String::new() } else { format!(" on {node}") };
        let read = Step::new(format!("Read the recent log of the driver's {container} container{place}."));
        Some(read.run(logs_command(pod, container, owner.as_ref(), node)))
    }
}

fn logs_command(pod: &Pod, container: &Name, owner: Option<&Owner>, node: &Name) -> Option<String> {
    const IDENTIFYING: [&str; 6] =
        ["app", "app.kubernetes.io/name", "app.kubernetes.io/component", "component", "k8s-app", "role"];
    let namespace = &pod.meta.key.namespace;
    let labels = IDENTIFYING.iter().filter_map(|key| Some(format!("{key}={}", pod.labels.get(key)?)));
    let selector = labels.collect::<Vec<_>>().join(",");
    let of =
        |target: &str| command!("kubectl logs -n {} {} -c {} --since=15m --tail=200", namespace, target, container);
    match (selector.is_empty(), node.is_empty(), owner) {
        (false, false, _) => {
            let pods =
                command!("kubectl get pods -n {} -l {} --field-selector spec.nodeName={}", namespace, selector, node);
            let logs = command!("kubectl logs -n {} -c {} --since=15m --tail=200", namespace, container);
            Some(format!("{} -o name | xargs -n 1 {}", pods?, logs?))
        }
        (false, true, _) => {
            command!("kubectl logs -n {} -l {} -c {} --since=15m --tail=200 --prefix", namespace, selector, container)
        }
        (true, true, Some(owner)) => of(&format!("{}/{}", owner.kind.to_lowercase(), owner.name)),
        // A Pod with no label to select it by can only be named.
        _ => of(pod.meta.name()),
    }
}
