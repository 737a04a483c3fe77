use crate::wording::prelude::*;
use regex::regex;

pub const ENTRY: Entry = Entry {
    meaning: "A Ready node does not give the volume up although its Pod has stopped or gone.",
    shows: "The volume stays in the Node's volumesInUse, or the Pod stays Terminating with its containers stopped.
        Unmount errors make no Event; they are only in the kubelet's and the node plugin's logs.",
    waiting: "Seldom. Kubernetes does not force a detach from a healthy node.",
    remedy: "Read the kubelet's and the node plugin's logs on that node. Restore the plugin or the file server, or stop
        the process that keeps the mount open. Failing that, drain and reboot the node.",
    avoid: "Do not delete the Pod's folder under the kubelet's directory: if the volume is still mounted there, that
        deletes its data.",
    blame: Blame::Node,
};

/// Whether the kubelet has had time to unmount for a Pod that was due to stop then. A node that was down starts late.
pub fn is_overdue(view: &View, node: &Name, due: Time) -> bool {
    let back = view.node(node).present().and_then(|node| node.ready_changed);
    view.has_lasted(back.map_or(due, |back| view.plausible(back, due).max(due)))
}

/// For a Pod that has stopped and is past its deletion time.
pub fn of_stopped_pod(view: &View, volume: &ResolvedVolume, pod: &Pod) -> Option<Finding> {
    volume.entry.filter(|entry| entry.mounted && entry.source.is_storage())?;
    let disk = volume.disk.as_ref().filter(|_| volume.may_need_attaching(view));
    let confidence = match disk.zip(view.node(&pod.node).present()) {
        Some((disk, node)) if !disk.is_among(&node.in_use) => return None,
        // Another Pod there would explain why the node lists it.
        Some(_) => match volume.users_on(view, &pod.node).find(|user| user.holds_volumes()) {
            Seen::Present(_) => Confidence::Possible,
            Seen::Absent(confidence) => confidence,
            Seen::Unknown => Confidence::Likely,
        },
        None => Confidence::Possible,
    };
    let finding = finding(view, volume, &Hold::of_terminating(view, volume, pod), confidence);
    Some(finding.fact(Kind::Pod, pod.meta.name(), "has stopped, and is past its deletion time"))
}

/// For a Pod that waits for a volume that the node still lists, although no Pod holds it there.
pub fn of_waiting_pod(view: &View, volume: &ResolvedVolume, hold: &Hold) -> Finding {
    let stopped = hold.pods.iter().present().filter_map(|pod| Some(pod.meta.deletion.as_ref()?.due)).max();
    match stopped.is_some_and(|due| is_overdue(view, &hold.node, due)) {
        true => finding(view, volume, hold, Confidence::Confirmed),
        false => finding(view, volume, hold, Confidence::Likely).provisional(),
    }
}

/// For a Pod of which only a log tells.
pub fn of_log(view: &View, volume: &ResolvedVolume, error: &ErrorMessage) -> Option<Finding> {
    let pod = volume.pod?;
    let hold = Hold::of_terminating(view, volume, pod);
    let summary = format!("{} fails to unmount and clear away {volume}.", named("node", &pod.node));
    let finding = Finding::new(volume, Cause::UnmountStuck, Stage::Release, Confidence::Likely, summary);
    let finding = finding.held_on(&hold, "does not unmount").broken_at(Part::Node).steps(remedies(volume, &hold));
    Some(with_error(finding, volume, error))
}

/// A log has the error that the first step would look for.
pub fn with_error(mut finding: Finding, volume: &ResolvedVolume, error: &ErrorMessage) -> Finding {
    finding.published.confidence = finding.published.confidence.min(Confidence::Likely);
    let node = finding.at_node.clone().unwrap_or_default();
    let steps = &mut finding.published.steps;
    steps.retain(|step| *step != find_error(&node));
    let reading = error.read(volume);
    if regex!("directory not empty|[Oo]rphaned pod ").is_match(error.message) {
        *steps = clear_leftovers(&node).into();
    } else if reading.weight == messages::Weight::Specific && reading.cause != Cause::UnmountStuck {
        let explain = Step::new(format!("The error reads as {}.", reading.cause));
        steps.insert(0, explain.run(command!("volume-doctor explain {}", reading.cause.code())));
    }
    finding.facts([error.quoted("reports")])
}

/// The kubelet removes only empty folders, and no reboot empties one.
fn clear_leftovers(node: &str) -> [Step; 2] {
    let verify = format!("On {}, verify that nothing is mounted at or below the Pod's folder.", named("node", node));
    [
        Step::new(verify).run(command!("findmnt -l | grep -F /pods/")),
        Step::new(
            "If nothing is, move what is left in the volume's folder elsewhere, and keep it: it may have been written \
             while the volume was not mounted. Never delete it while it is mounted. The kubelet retries by itself.",
        ),
    ]
}

fn find_error(node: &str) -> Step {
    Step::new(format!(
        "Read the kubelet's log on {node} for UnmountVolume errors. They make no Event, so they show only there."
    ))
}

fn finding(view: &View, volume: &ResolvedVolume, hold: &Hold, confidence: Confidence) -> Finding {
    let node = &hold.node;
    let summary = format!("Node {node} has not unmounted {volume}, although the Pod that used it has stopped.");
    let fact = match confidence {
        Confidence::Possible => "its kubelet lets a Pod go only when all its volumes are unmounted",
        _ => "is Ready, and still lists the volume in volumesInUse",
    };
    let mut finding = Finding::new(volume, Cause::UnmountStuck, hold.stage, confidence, summary)
        .held_on(hold, "does not unmount")
        .broken_at(Part::Node)
        .fact(Kind::Node, node, fact)
        .driver(&driver::plugin(view, &volume.driver, node));
    finding.freed_claims.extend(data::claims_on(view, node));
    finding.step(find_error(node)).steps(remedies(volume, hold))
}

fn mend() -> Step {
    Step::new(
        "Fix what the error names, often a stopped node plugin or a process that keeps the mount busy. The kubelet \
         retries by itself. Do not delete the attachment: that pulls a mounted disk.",
    )
}

fn remedies(volume: &ResolvedVolume, hold: &Hold) -> [Step; 3] {
    [
        mend(),
        Step::new(
            "If the mount is beyond repair, drain the node and reboot it. A Pod that cannot unmount makes the drain \
             time out; reboot once the others have gone.",
        )
        .run(command!("kubectl drain {} --ignore-daemonsets --timeout=5m", hold.node))
        .risking(Risk::Downtime),
        Step::new("Once the reboot has freed the volume, let the node take Pods again.").run(uncordon(volume, hold)),
    ]
}

fn uncordon(volume: &ResolvedVolume, hold: &Hold) -> Option<String> {
    let (pods, namespace) = (hold.pods.clone().present(), volume.namespace());
    let freed = match hold.attachment {
        Some(it) => command!("kubectl wait volumeattachment/{}", it.meta.name()),
        None => {
            command!("kubectl wait pod/{} -n {}", PodNames(&pods, namespace).first_visible()?.meta.name(), namespace)
        }
    };
    Some(format!("{} --for=delete --timeout=15m && {}", freed?, command!("kubectl uncordon {}", hold.node)?))
}

pub fn advice(names: &Names) -> Advice {
    Advice::new(format!("{} is not unmounted from {}", names.the_volume(), names.the_node()))
        .steps([names.kubelet_log(), mend()])
}
