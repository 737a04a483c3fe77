use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "A detach from a node that exists fails or never ends.",
    shows: "The VolumeAttachment has a deletion timestamp and often a detachError. A new Pod reports Multi-Attach or
        \"volume attachment is being deleted\".",
    waiting: "If the error is passing, such as throttling. The attacher retries without end.",
    remedy: "Fix what the detach error names. With no error, check that the attacher runs. Compare with what the
        provider says of the disk.",
    avoid: "Do not remove the finalizer while the disk is attached: Kubernetes would forget a disk that the machine
        still has.",
    blame: Blame::Volume,
};

/// A detach that has failed, or has had no answer for too long.
pub fn check(view: &View, volume: &ResolvedVolume, hold: &Hold) -> Option<Finding> {
    let attachment = hold.attachment?;
    let (deletion, error) = (attachment.meta.deletion.as_ref()?, ErrorMessage::of_detach(attachment));
    (error.is_some() || view.has_lasted(deletion.due)).then_some(())?;
    let (name, node) = (attachment.meta.name(), if hold.node.is_empty() { "its node" } else { &hold.node });
    let health = driver::controller(view, &attachment.driver, Role::Attacher);
    let silence = format!("The detach of {volume} from {node} was asked for and gets no answer.{}", health.reason());
    let (confidence, summary) = match &error {
        _ if health.is_failing() => (Confidence::Confirmed, silence),
        Some(_) => (Confidence::Confirmed, format!("The driver keeps failing to detach {volume} from {node}.")),
        None => (Confidence::Likely, silence),
    };
    let reading = error.as_ref().map(|error| error.read(volume));
    let reads_as = reading.map(|reading| reading.cause);
    let remedy = match reads_as {
        Some(Cause::Unknown | Cause::DetachStuck) => {
            Step::new("Fix what the error names; the attacher retries every few minutes.")
        }
        Some(cause) => {
            Step::new(format!("The error reads as {cause}. Fix that; the attacher retries every few minutes."))
                .run(command!("volume-doctor explain {}", cause.code()))
        }
        None if health.host.is_some() => Step::new("Check that nothing else holds a finalizer on the attachment."),
        None => Step::new(
            "Check that the driver's csi-attacher runs, and that nothing else holds a finalizer on the attachment.",
        ),
    };
    let on_supervisor = error.as_ref().filter(|error| storage_system::is_tanzu_guest(error.message)).map(|_| {
        Step::new(
            "This error comes from the vSphere Supervisor. Look at the node's VirtualMachine and the volume's \
             CnsNodeVmAttachment there.",
        )
    });
    let read = Step::new("Read the attachment's finalizers and latest error.")
        .run(command!("kubectl describe volumeattachment {}", name));
    let verify = Step::new(format!(
        "Verify that {node} no longer has the disk mounted. Leave the finalizer in place: without it the disk stays \
         attached, unknown to Kubernetes."
    ));
    let detach = Step::new(
        "If the driver cannot do it, detach the disk at the provider. The attacher's next retry then succeeds.",
    );
    let finding = Finding::new(volume, Cause::DetachStuck, hold.stage, confidence, summary)
        .held_on(hold, "")
        .broken_at(Part::Attachment)
        .with_request_id_of(error.as_ref())
        .fact(Kind::VolumeAttachment, name, "is being deleted, and its finalizers are still there");
    let finding =
        warn_of_users(finding, volume, hold).unless_node_is_in_doubt(view, hold).detach_error(hold).step(read);
    let blame = match reads_as {
        Some(Cause::ProviderUnauthorized | Cause::ProviderUnreachable | Cause::ProviderThrottled) => Blame::Driver,
        Some(Cause::InstanceNotFound | Cause::InstanceBusy) => Blame::Node,
        _ => Blame::Volume,
    };
    let finding = finding.blaming(if health.is_failing() { Blame::Driver } else { blame }).driver(&health);
    if health.is_failing() {
        let wait = "Leave the finalizer in place. The attacher finishes the detach once it works again.";
        return Some(finding.step(Step::new(wait)));
    }
    // The knowledge's other fixes are written for a volume that is on its way to a node.
    let fixes = reading.filter(|_| blame == Blame::Driver).into_iter().flat_map(|reading| reading.fixes).flatten();
    let fixes = fixes.filter(|fix| fix.risk == Risk::None).map(Step::from);
    Some(finding.steps(on_supervisor).steps(fixes).steps([remedy, verify, detach.risking(Risk::DataLoss)]))
}

/// Someone deleted the attachment under a running Pod, so a detach that succeeds does harm.
fn warn_of_users(finding: Finding, volume: &ResolvedVolume, hold: &Hold) -> Finding {
    let running = hold.holders().filter(|pod| pod.has_running_container).present();
    if running.is_empty() {
        return finding;
    }
    // An attachment's own diagnosis is in no tenant's namespace, so it names no Pod.
    let readers = volume.pod.map(|pod| pod.meta.key.namespace.clone()).unwrap_or_default();
    let (who, claim @ Key { namespace, name }) = (PodNames(&running, &readers), &volume.claim_key);
    let stop = Step::new(format!(
        "First stop {who}, which uses claim {claim}. The detach cannot be called off, and would pull the disk from \
         under it."
    ));
    finding
        .fact(Kind::Node, &hold.node, format!("still runs {who} with this volume"))
        .step(stop.run(command!("kubectl describe pvc {} -n {}", name, namespace)).risking(Risk::Downtime))
}

/// No Pod holds the volume, yet its attachment stays. Unless the node is seen to have let go, the cause is open.
pub fn not_begun(volume: &ResolvedVolume, hold: &Hold, node_has_let_go: bool) -> Finding {
    let node = &hold.node;
    let summary = format!("{volume} is still attached to {node}, where no Pod uses it, and no detach has begun.");
    let cause = if node_has_let_go { Cause::DetachStuck } else { Cause::Unknown };
    let look =
        Step::new("See whether the node still lists the volume under volumesInUse; if so, its unmount is stuck.");
    Finding::new(volume, cause, Stage::Attach, Confidence::Possible, summary)
        .outlook(Outlook::Unknown)
        .provisional()
        .held_on(hold, "")
        .broken_at(Part::Attachment)
        .facts(node_has_let_go.then(|| evidence(Kind::Node, node, "no longer lists the volume in volumesInUse")))
        .steps((!node_has_let_go).then(|| look.run(command!("kubectl get node {} -o yaml", node))))
        .step(Step::new(
            "Read kube-controller-manager's log for this volume: its attach/detach controller begins a detach.",
        ))
}

pub fn advice(names: &Names) -> Advice {
    let verdict = format!("the earlier attachment of {} has not ended", names.the_volume());
    Advice::new(verdict).outlook(Outlook::Unknown).steps([
        names.attachments(),
        Step::new("Read that attachment's detachError, and check that its node exists and is Ready."),
        storage_system::disk(names, "see which machine has it"),
    ])
}
