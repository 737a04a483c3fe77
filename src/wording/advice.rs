//! What a cause says when an error message names it. Every name in it comes from object fields, and none from that text.

use crate::{
    cause::{Outlook, Risk, Stage},
    facts::{ResolvedVolume, View, machine},
    messages::Fix,
    model::Source,
    step::{Step, command},
    text,
};

/// What object fields say about the stuck volume. Empty where unknown.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub stage: Stage,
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
    /// The node's providerID.
    pub machine: &'a str,
    /// The cluster's AWS region.
    pub region: &'a str,
    /// The provider runs the driver's controller, where kubectl cannot reach it.
    pub is_hosted: bool,
    pub tanzu_guest: bool,
    /// What the knowledge advises for the error.
    pub fixes: [Option<Fix>; 2],
    /// The claim has its volume, and fails to grow.
    pub is_expanding: bool,
}

pub struct Advice {
    /// The verdict, in one sentence.
    pub summary: String,
    pub outlook: Outlook,
    /// Safest first.
    pub steps: Vec<Step>,
}

impl Advice {
    /// Makes a sentence of `verdict`, which starts with an ordinary word and never with a name. It needs action.
    pub fn new(verdict: String) -> Self {
        Self { summary: text::capitalized(verdict + "."), outlook: Outlook::NeedsAction, steps: Vec::new() }
    }

    pub fn outlook(self, outlook: Outlook) -> Self {
        Self { outlook, ..self }
    }

    pub fn steps(self, steps: impl IntoIterator<Item = Step>) -> Self {
        Self { steps: steps.into_iter().collect(), ..self }
    }

    /// Each goes before the other steps of its risk, since it is the likeliest to help.
    pub fn with_fixes(mut self, fixes: [Option<Fix>; 2]) -> Self {
        for step in fixes.into_iter().flatten().rev().map(Step::from) {
            let at = self.steps.iter().position(|other| other.risk >= step.risk).unwrap_or(self.steps.len());
            // A step that can lose data stays right behind the one that says what to verify.
            let at = at.saturating_sub(self.steps.get(at).is_some_and(|next| next.risk == Risk::DataLoss).into());
            self.steps.insert(at, step);
        }
        self
    }
}

impl From<Fix> for Step {
    fn from(Fix { text, risk, only_for }: Fix) -> Self {
        Self::new(only_for.map(|product| format!("If this is {product}: ")).unwrap_or_default() + text).risking(risk)
    }
}

/// "node n-1", or "the node" when its name is not known.
pub fn named(kind: &str, name: &str) -> String {
    if name.is_empty() { format!("the {kind}") } else { format!("{kind} {name}") }
}

impl<'a> Names<'a> {
    pub fn of(view: &View<'a>, volume: &'a ResolvedVolume, stage: Stage) -> Self {
        let (object_kind, object) = match volume.source() {
            Source::ConfigMap(name) => ("ConfigMap", &**name),
            Source::Secret(name) => ("Secret", &**name),
            Source::HostPath(name) | Source::Local(name) | Source::Nfs(name) => ("", &**name),
            _ => ("", ""),
        };
        Self {
            stage,
            namespace: volume.namespace(),
            pod: volume.pod.map_or("", |pod| pod.meta.name()),
            owner_kind: volume.pod.and_then(|pod| pod.owner.as_ref()).map_or("", |owner| &owner.kind),
            node: volume.pod.map_or("", |pod| &pod.node),
            volume: volume.entry.map_or("", |entry| &entry.name),
            claim: &volume.claim_key.name,
            persistent_volume: &volume.pv_name,
            storage_class: volume.class_name().map_or("", |class| class),
            driver: &volume.driver,
            handle: volume.disk.as_ref().map_or("", |disk| &disk.handle),
            object,
            object_kind,
            machine: machine::id(view, &volume.node()),
            region: machine::aws_region(view, volume),
            is_hosted: false,
            tanzu_guest: false,
            fixes: [None; 2],
            is_expanding: false,
        }
    }

    pub fn the_volume(&self) -> String {
        match (self.claim, self.volume) {
            ("", "") => named("volume", self.persistent_volume),
            ("", volume) => named("volume", volume),
            (claim, _) => named("claim", claim),
        }
    }

    pub fn the_claim(&self) -> String {
        named("claim", self.claim)
    }

    pub fn the_node(&self) -> String {
        named("node", self.node)
    }

    pub fn the_driver(&self) -> String {
        named("driver", self.driver)
    }

    pub fn blocked(&self) -> String {
        let verb = match self.stage {
            _ if self.is_expanding => "expanded",
            Stage::Claim => "provisioned",
            Stage::Schedule => "placed",
            Stage::Attach => "attached",
            Stage::Mount | Stage::Container => "mounted",
            Stage::Release => "released",
        };
        format!("{} cannot be {verb}", self.the_volume())
    }

    /// A step that lists the usual suspects, for when the knowledge has nothing closer.
    pub fn unless_fixed(&self, step: Step) -> Option<Step> {
        self.fixes.iter().flatten().all(|fix| fix.only_for.is_some()).then_some(step)
    }

    pub fn on_node(&self, what: &str) -> Step {
        Step::new(format!("On {}, {what}", self.the_node()))
    }

    pub fn kubelet_log(&self) -> Step {
        self.on_node("read the kubelet's log for this volume.").run(command!("journalctl -u kubelet --since -30min"))
    }

    pub fn kernel_log(&self, what: &str) -> Step {
        self.on_node(&format!("read the kernel's log: {what}")).run(command!("journalctl -k --since -30min"))
    }

    pub fn describe_claim(&self, why: &str) -> Step {
        Step::new(why).run(command!("kubectl describe pvc {} -n {}", self.claim, self.namespace))
    }

    pub fn describe_class(&self, why: &str) -> Step {
        Step::new(why).run(command!("kubectl describe storageclass {}", self.storage_class))
    }

    pub fn describe_volume(&self, why: &str) -> Step {
        Step::new(why).run(command!("kubectl describe pv {}", self.persistent_volume))
    }

    pub fn attachments(&self) -> Step {
        Step::new("See where Kubernetes has the volume attached.").run(
            command!("kubectl get volumeattachments | grep -F {}", self.persistent_volume)
                .or(command!("kubectl get volumeattachments")),
        )
    }

    pub fn pod_volumes(&self, why: &str) -> Step {
        self.pod_field(why, "{.spec.volumes}")
    }

    pub fn pod_field(&self, why: &str, path: &str) -> Step {
        Step::new(why).run(command!("kubectl get pod {} -n {} -o jsonpath={}", self.pod, self.namespace, path))
    }

    pub fn list_devices(&self, what: &str) -> Step {
        self.on_node(what).run(command!("lsblk -o NAME,TYPE,SIZE,FSTYPE,SERIAL,MOUNTPOINT"))
    }

    pub fn missing_from_namespace(&self, kind: &str) -> Advice {
        let object = if self.object.is_empty() { format!("a {kind}") } else { named(kind, self.object) };
        let namespace = text::namespace(self.namespace);
        Advice::new(format!("the Pod mounts {object}, which does not exist in {namespace}")).steps([
            Step::new(format!("Compare the name with the {kind}s in the namespace.")).run(command!(
                "kubectl get {}s -n {}",
                kind.to_lowercase(),
                self.namespace
            )),
            Step::new(format!(
                "Create the {kind}, or check whatever should have made it, or correct its name where the workload is \
                 declared. The kubelet retries within about two minutes."
            )),
        ])
    }
}

pub fn safe_repair() -> [Step; 2] {
    [
        Step::new(
            "Take a snapshot of the disk and verify that it completed, and that no machine has the disk mounted.",
        ),
        Step::new("Only then repair the filesystem with e2fsck or xfs_repair, which may discard damaged files.")
            .risking(Risk::DataLoss),
    ]
}

pub fn api_health() -> Step {
    Step::new("Check that the API server is healthy.").run(command!("kubectl get --raw '/readyz?verbose'"))
}

/// Nothing where the provider runs the controller.
pub fn find_sidecar(names: &Names, sidecar: &str) -> Option<Step> {
    let find = format!("Check that the driver is installed, and that the Pod with its {sidecar} container runs.");
    (!names.is_hosted)
        .then(|| Step::new(find).run(command!("kubectl get pods -A -o wide | grep -iE 'csi|provisioner'")))
}
