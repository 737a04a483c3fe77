use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The Pod is stuck on a volume, and nothing tells why.",
    shows: "The diagnosis gives the stage and the raw message, if there is one. Events expire after an hour, and a hung
        mount makes none.",
    waiting: "There is no telling.",
    remedy: "Read the message, then the log of whoever acts at that stage: the provisioner for Claim, the attacher for
        Attach, the kubelet and the node plugin for Mount.",
    avoid: "Do not delete a claim, PV or attachment to see what happens.",
    blame: Blame::Volume,
};

fn unknown(volume: &ResolvedVolume, stage: Stage, summary: String) -> Finding {
    Finding::new(volume, Cause::Unknown, stage, Confidence::Possible, summary).outlook(Outlook::Unknown)
}

pub fn provisioner_has_begun(volume: &ResolvedVolume, health: &DriverHealth) -> Finding {
    let provisioner = provisioner(volume);
    let summary = format!("{provisioner} has begun on {volume}, and reports neither a volume nor an error.");
    unknown(volume, Stage::Claim, summary)
        .fact(Kind::PersistentVolumeClaim, &volume.claim_key.name, "has a Provisioning Event, and nothing after it")
        .step(health.next_step().unwrap_or_else(find_provisioner))
}

/// If the Pod has waited long, while its attachment is too new to judge.
pub fn under_way(view: &View, volume: &ResolvedVolume, attachment: &Attachment) -> Option<Finding> {
    let (name, state) = (attachment.meta.name(), attachment_state(attachment));
    view.has_lasted(volume.since).then(|| {
        unknown(volume, Stage::Attach, format!("{volume} is {state}, with no error so far."))
            .outlook(Outlook::ClearsByItself)
            .provisional()
            .broken_link(Part::Attachment, name, &state)
            .fact(Kind::VolumeAttachment, name, format!("has only just begun {state}"))
    })
}

/// For a volume that is seen to have no attachment to its Pod's node.
pub fn never_requested(view: &View, volume: &ResolvedVolume) -> Option<Finding> {
    let name = volume.node();
    let node = view.node(&name).present().filter(|node| !node.traits.unready)?;
    let disk = volume.disk.as_ref().filter(|disk| !disk.is_among(&node.attached))?;
    // Only its CSIDriver could say that it needs no attach.
    let (Seen::Present(_) | Seen::Absent(_)) = view.named::<CsiDriver>(Kind::CSIDriver, &volume.driver) else {
        return None;
    };
    view.has_lasted(volume.since).then_some(())?;
    let summary = format!("Kubernetes has not asked for {volume} to be attached to {name}, and nothing reports why.");
    let finding = unknown(volume, Stage::Attach, summary)
        .provisional()
        .broken_link(Part::Attachment, "(none)", "never created")
        .fact(Kind::Node, &name, format!("no VolumeAttachment of {} names it", disk.handle));
    Some(
        finding.steps([
            Step::new(
                "Read kube-controller-manager's log for this volume: its attach/detach controller creates attachments.",
            ),
            Step::new("Check that the node has the annotation volumes.kubernetes.io/controller-managed-attach-detach.")
                .run(command!("kubectl describe node {}", name)),
        ]),
    )
}

pub fn silent_mount(view: &View, volume: &ResolvedVolume, pod: &Pod) -> Finding {
    let node = &pod.node;
    let fact = "has no sandbox yet, and no Event of a failed mount, a network error or an image pull";
    let read = Step::new(format!(
        "On {node}, read the kubelet's log: a mount that hangs, or a slow change of ownership, shows only there."
    ));
    let summary = format!("The Pod waits for {volume} to be mounted on {node}, and nothing reports why.");
    unknown(volume, Stage::Mount, summary)
        .provisional()
        .broken_link(Part::Node, node, "no mount, and no error")
        .fact(Kind::Pod, pod.meta.name(), fact)
        .driver(&driver::plugin(view, &volume.driver, node))
        .step(read.run(command!("journalctl -u kubelet --since -30min")))
}

pub fn advice(names: &Names) -> Advice {
    let next = match names.stage {
        Stage::Claim | Stage::Schedule => vec![names.describe_claim("Read the claim's events.")],
        Stage::Attach | Stage::Release => vec![names.attachments(), storage_system::disk(names, "check its state")],
        Stage::Mount | Stage::Container => vec![names.kubelet_log()],
    };
    let events = Step::new("Read the Pod's events, oldest first: the first error often says more than the last.")
        .run(command!("kubectl events -n {} --for pod/{}", names.namespace, names.pod));
    let summary = format!("{}, and no known error tells why", names.blocked());
    Advice::new(summary).outlook(Outlook::Unknown).steps([events].into_iter().chain(next))
}
