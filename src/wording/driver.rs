//! A driver's health as evidence, and the step that shows what is wrong with it.
//!
//! Its Pods are of another namespace, so evidence names their workload, and commands select them by label.

use super::{
    Names,
    finding::{Finding, Part, evidence},
    storage_system,
};
use crate::{
    api::Evidence,
    cause::{Confidence, Outlook, Stage},
    facts::{
        Host, ResolvedVolume, Seen, View,
        driver::{DriverHealth, DriverWorkload, Focus, Problem, Trouble},
    },
    kind::Kind,
    model::{Attachment, Key, Owner, SNAPSHOT_CONTROLLER},
    step::{Step, command},
};

pub const STATUS_RULE: &str =
    r#"{apiGroups: ["storage.k8s.io"], resources: ["volumeattachments/status"], verbs: ["patch"]}"#;

impl Finding {
    pub fn driver(self, health: &DriverHealth) -> Self {
        self.facts(health.evidence()).steps(health.next_step())
    }

    /// For a finding that waits for a detach. While the attacher is down, waiting for it does not help.
    pub fn unless_attacher_fails(self, health: &DriverHealth) -> Self {
        match health.is_failing() {
            true => Self { outlook: Outlook::NeedsAction, expected_by: None, ..self }.driver(health),
            false => self,
        }
    }

    /// Ends a finding on an attachment that has had neither success nor an error.
    pub fn unanswered(
        self,
        view: &View,
        volume: &ResolvedVolume,
        attachment: &Attachment,
        health: &DriverHealth,
    ) -> Self {
        let Attachment { meta, driver, taken, .. } = attachment;
        let fact = "has the attacher's finalizer, but neither success nor an error; the disk may in fact be attached";
        let at_provider = health.host.map(|_| {
            let names = Names::of(view, volume, Stage::Attach);
            [
                storage_system::disk(&names, "see whether it is attached, or busy"),
                storage_system::machine(&names, "see whether an operation on it hangs"),
            ]
        });
        self.broken_link(Part::Attachment, meta.name(), if *taken { "taken, no answer" } else { "nobody picked it up" })
            .facts(
                (*taken && attachment.attach_error.is_none())
                    .then(|| evidence(Kind::VolumeAttachment, meta.name(), fact)),
            )
            .facts(health.evidence())
            .steps(at_provider.into_iter().flatten())
            .step(health.next_step().unwrap_or_else(|| find_controller(driver)))
            .step(Step::new(
                "Leave the attachment alone: the attacher takes it up again once it works, and deleting it forces a \
                 detach.",
            ))
    }
}

pub fn find_controller(driver: &str) -> Step {
    Step::new(format!(
        "Find the controller Pods of {driver}, and read the log of their csi-attacher container. If there are none, \
         install or repair the driver."
    ))
    .run(command!("kubectl get pods --all-namespaces -o wide | grep -i csi"))
}

pub fn provisioner(volume: &ResolvedVolume) -> String {
    if volume.driver.is_empty() { "its provisioner".to_owned() } else { format!("provisioner {}", volume.driver) }
}

pub fn find_provisioner() -> Step {
    Step::new("Check that the driver is installed and that its controller Pods run.")
        .run(command!("kubectl get pods --all-namespaces -o wide | grep -i -e csi -e provisioner"))
}

impl Host {
    fn name(self) -> &'static str {
        match self {
            Self::Aks => "AKS",
            Self::Gke => "GKE",
            Self::EksAutoMode => "EKS Auto Mode",
        }
    }

    fn step(self) -> Step {
        let records = match self {
            Self::Aks => {
                "the activity log of the node resource group, and the cluster's diagnostic logs if they are on"
            }
            Self::Gke => "the project's Compute Engine operations and audit log",
            Self::EksAutoMode => "the EC2 calls in CloudTrail",
        };
        Step::new(format!(
            "{} runs the driver's controller, so kubectl cannot reach its Pod or its log. Read {records}. If they show \
             nothing, ask the provider's support.",
            self.name()
        ))
    }
}

impl DriverHealth {
    pub fn evidence(&self) -> impl Iterator<Item = Evidence> {
        let about = |DriverWorkload { namespace, owner }: &DriverWorkload, fact: String| match owner {
            Some(owner) => evidence(&owner.kind, Key::new(namespace, &owner.name), fact),
            None => evidence(Kind::Namespace, namespace, fact),
        };
        let driver = &self.driver;
        let problems = self.problems.iter().map(move |problem| match problem {
            Problem::Pod(workload, Trouble::ContainerDown { container, reason }) => {
                about(workload, format!("container {container} is in {reason}"))
            }
            Problem::Pod(workload, Trouble::NodeDown(node)) => {
                about(workload, format!("has its Pod on {node}, which is not Ready; the Pod may still show as Running"))
            }
            Problem::Pod(workload, Trouble::NotRunning) => match *driver == SNAPSHOT_CONTROLLER {
                true => about(workload, "its Pod is not running".into()),
                false => about(workload, "a Pod of the driver is not running".into()),
            },
            Problem::NoPod(node, workload) => {
                about(workload, format!("runs the node plugin elsewhere, but has no Pod on {node}"))
            }
            Problem::LeaseExpired { lease, renewed } => {
                evidence(Kind::Lease, lease, format!("its leader stopped renewing it at {renewed}"))
            }
            Problem::Unregistered(node, peer) => {
                let peers = match peer {
                    Seen::Present(()) => ", which other nodes have",
                    Seen::Absent(Confidence::Confirmed) => ", nor does any other node",
                    Seen::Absent(_) | Seen::Unknown => "",
                };
                evidence(Kind::CSINode, node, format!("does not list {driver}{peers}"))
            }
        });
        let hosted =
            |host: Host| format!("its controller is run by {}, out of sight, and was not checked", host.name());
        problems.chain(self.host.map(|host| evidence(Kind::CSIDriver, driver, hosted(host))))
    }

    /// A sentence to follow a summary, with its space, where a Pod of the driver shows why the work is undone.
    pub fn reason(&self) -> String {
        match self.focus.as_ref().and_then(|focus| focus.trouble.as_ref()) {
            Some(Trouble::NodeDown(node)) => format!(" The driver's controller is on {node}, which is not Ready."),
            Some(Trouble::ContainerDown { container, reason }) => {
                format!(" The driver's container {container} is in {reason}.")
            }
            Some(Trouble::NotRunning) => " The driver's Pod is not running.".into(),
            None => String::new(),
        }
    }

    /// `None` where none of its Pods was found, and nothing says why.
    pub fn next_step(&self) -> Option<Step> {
        if let Some(Problem::NoPod(node, DriverWorkload { namespace, owner })) = self.problems.last() {
            let compare =
                format!("Compare the plugin's tolerations and node selector with the taints and labels of {node}.");
            let describe =
                |it: &Owner| command!("kubectl describe {} {} -n {}", it.kind.to_lowercase(), it.name, namespace);
            return Some(Step::new(compare).run(owner.as_ref().and_then(describe)));
        }
        self.focus.as_ref().map(Focus::step).or(self.host.map(Host::step))
    }

    /// The same for the cluster's snapshot-controller, which is no driver.
    pub fn snapshot_controller_step(&self) -> Option<Step> {
        let focus = self.focus.as_ref()?;
        Some(match &focus.trouble {
            Some(Trouble::NodeDown(node)) => {
                Step::new(format!("Get the snapshot-controller off {node}, which is not Ready."))
                    .run(focus.on_pods("get").map(|get| get + " -o wide"))
            }
            Some(Trouble::ContainerDown { reason, .. }) if *reason == "CrashLoopBackOff" => {
                Step::new("Read why the snapshot-controller exits. It does when a CRD that it expects is missing.")
                    .run(focus.logs())
            }
            Some(_) => Step::new("See why the snapshot-controller cannot start.").run(focus.on_pods("describe")),
            None => Step::new("Read the snapshot-controller's recent log.").run(focus.logs()),
        })
    }
}

impl Focus {
    fn step(&self) -> Step {
        let place = if self.is_plugin { format!(" on {}", self.node) } else { String::new() };
        match &self.trouble {
            Some(Trouble::NodeDown(node)) => {
                let moves = match self.is_replica {
                    true => "delete its Pod there, and see that the new one lands on a Ready node",
                    false => "its Pod is replaced only once it has gone, which takes the out-of-service taint",
                };
                Step::new(format!(
                    "Get the driver's controller off {node}: {moves}. A controller that tolerates every taint must \
                     lose that toleration first."
                ))
                .run(self.on_pods("get").map(|get| get + " -o wide"))
            }
            // A container that never started has no log.
            Some(Trouble::ContainerDown { reason, .. }) if *reason != "CrashLoopBackOff" => {
                Step::new(format!("See why the driver's {} container cannot start{place}.", self.container))
                    .run(self.on_pods("describe"))
            }
            Some(Trouble::NotRunning) => {
                Step::new(format!("See why the driver's Pod does not run{place}.")).run(self.on_pods("describe"))
            }
            _ => Step::new(format!("Read the recent log of the driver's {} container{place}.", self.container))
                .run(self.logs()),
        }
    }

    fn selector(&self) -> String {
        const IDENTIFYING: [&str; 6] =
            ["app", "app.kubernetes.io/name", "app.kubernetes.io/component", "component", "k8s-app", "role"];
        let labels = IDENTIFYING.iter().filter_map(|key| Some(format!("{key}={}", self.labels.get(key)?)));
        labels.collect::<Vec<_>>().join(",")
    }

    fn on_pods(&self, verb: &str) -> Option<String> {
        let (Key { namespace, name }, selector) = (&self.pod, self.selector());
        match (selector.is_empty(), self.is_plugin) {
            // A Pod with no label to select it by can only be named.
            (true, _) => command!("kubectl {} pod {} -n {}", verb, name, namespace),
            (false, false) => command!("kubectl {} pods -n {} -l {}", verb, namespace, selector),
            (false, true) => self.for_each_on_node(command!("kubectl {} -n {}", verb, namespace)?),
        }
    }

    fn for_each_on_node(&self, command: String) -> Option<String> {
        let (namespace, selector, node) = (&self.pod.namespace, self.selector(), &self.node);
        let pods =
            command!("kubectl get pods -n {} -l {} --field-selector spec.nodeName={}", namespace, selector, node);
        Some(format!("{} -o name | xargs -n 1 {command}", pods?))
    }

    fn logs(&self) -> Option<String> {
        let (Key { namespace, name }, selector, container) = (&self.pod, self.selector(), &self.container);
        let of =
            |target: &str| command!("kubectl logs -n {} {} -c {} --since=15m --tail=200", namespace, target, container);
        match (selector.is_empty(), self.is_plugin, &self.owner) {
            (false, true, _) => self.for_each_on_node(command!(
                "kubectl logs -n {} -c {} --since=15m --tail=200",
                namespace,
                container
            )?),
            (false, false, _) => {
                command!(
                    "kubectl logs -n {} -l {} -c {} --since=15m --tail=200 --prefix",
                    namespace,
                    selector,
                    container
                )
            }
            (true, false, Some(owner)) => of(&format!("{}/{}", owner.kind.to_lowercase(), owner.name)),
            _ => of(name),
        }
    }
}
