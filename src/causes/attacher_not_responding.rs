use crate::wording::prelude::*;
use std::time::Duration;

pub const ENTRY: Entry = Entry {
    meaning: "The VolumeAttachment gets neither success nor an error.",
    shows: "The Pod reports \"timed out waiting for external-attacher\", and the attachment's status stays empty.
        Without the attacher's finalizer no attacher came; with it, one came and could not report back. An error that
        is no longer rewritten every few minutes was left by an attacher that has since stopped.",
    waiting: "No, unless the driver is starting or the provider is very slow.",
    remedy: "Check the driver's csi-attacher container, its Lease, and its right to patch volumeattachments/status. A
        controller on a node that is not Ready still shows as Running. A driver that needs no attach must have a
        CSIDriver object with `attachRequired: false`.",
    avoid: "Do not write the attachment's status by hand, or keep recreating the Pod.",
    blame: Blame::Driver,
};

/// A live attacher retries within five minutes, and looks at every attachment within ten.
const RETRY_IS_OVERDUE: Duration = Duration::from_secs(20 * 60);

fn not_responding(volume: &ResolvedVolume, health: &DriverHealth, summary: String) -> Finding {
    let confidence = if health.is_failing() { Confidence::Confirmed } else { Confidence::Likely };
    Finding::new(volume, Cause::AttacherNotResponding, Stage::Attach, confidence, summary + &health.reason())
}

/// Whether the attachment's error is dated earlier than a live attacher would leave it. `symptoms` are its Pod's errors.
pub fn is_overdue(view: &View, own: &Attachment, symptoms: &[ErrorMessage]) -> bool {
    let retried = own.attach_error.as_ref().and_then(|error| error.at);
    let Some(due) = retried.map(|at| at + RETRY_IS_OVERDUE) else { return false };
    // A dump may be read long after it was taken, so there only the cluster's own later word counts.
    match view.is_whole() {
        true => view.has_passed(due),
        false => !own.meta.is_pasted() && symptoms.iter().any(|error| error.last >= due),
    }
}

/// The attachment has an error, but whoever wrote it has since stopped.
pub fn behind_old_error(
    view: &View,
    volume: &ResolvedVolume,
    own: &Attachment,
    health: &DriverHealth,
    is_overdue: bool,
) -> Option<Finding> {
    let (Attachment { driver, node, .. }, error) = (own, ErrorMessage::of_attach(own)?);
    // A time before the attachment's own comes from a clock that is behind, and proves no silence.
    let is_silent = is_overdue && error.last >= own.meta.created && !health.shows_a_sign();
    (health.is_failing() && view.has_lasted(error.last) || is_silent).then_some(())?;
    let summary = format!("The attacher of {driver} has stopped retrying the attachment of {volume} to {node}.");
    let last_answer = error.quoted("its last answer, which may no longer hold, was");
    Some(not_responding(volume, health, summary).facts([last_answer]).unanswered(view, volume, own, health))
}

/// For a volume that waits for something else first, and then needs an attacher that is down.
pub fn if_failing(volume: &ResolvedVolume, health: &DriverHealth) -> Option<Finding> {
    health.is_failing().then_some(())?;
    let summary = format!("The attacher of {} is down, so {volume} cannot be detached or attached.", volume.driver);
    let finding = not_responding(volume, health, summary);
    Some(finding.facts(health.evidence()).steps(health.next_step().or_else(|| Some(find_controller(&volume.driver)))))
}

pub fn never_came(view: &View, volume: &ResolvedVolume, own: &Attachment, health: &DriverHealth) -> Finding {
    let Attachment { driver, node, .. } = own;
    let summary = format!("No attacher of {driver} has picked up the attachment of {volume} to {node}.");
    let fact = "has no finalizer, no error and is not attached: no attacher has seen it";
    let finding = not_responding(volume, health, summary).fact(Kind::VolumeAttachment, own.meta.name(), fact);
    let finding = match view.named::<CsiDriver>(Kind::CSIDriver, driver) {
        Seen::Absent(Confidence::Confirmed) => finding
            .fact(Kind::CSIDriver, driver, "does not exist, so Kubernetes assumes that the driver attaches")
            .step(Step::new(
                "If this driver attaches nothing (NFS, SMB and the like), install its CSIDriver object with \
                 attachRequired: false.",
            )),
        Seen::Present(_) | Seen::Absent(_) | Seen::Unknown => finding,
    };
    finding.unanswered(view, volume, own, health)
}

/// `may_report` if the API server has said that the attacher may.
pub fn took_it(
    view: &View,
    volume: &ResolvedVolume,
    own: &Attachment,
    health: &DriverHealth,
    may_report: bool,
) -> Finding {
    let Attachment { driver, node, .. } = own;
    let summary =
        format!("The attacher of {driver} took the attachment of {volume} to {node} and never reported back.");
    let finding = not_responding(volume, health, summary);
    if may_report && !health.is_failing() {
        let fact = "may patch volumeattachments/status, so a call to the driver hangs or the attacher has died";
        return finding
            .fact("ServiceAccount", text::list(&health.accounts), fact)
            .unanswered(view, volume, own, health);
    }
    // Neither is the permission in question while the attacher is down, nor ours to give where the provider runs it.
    if health.is_failing() || health.host.is_some() {
        return finding.unanswered(view, volume, own, health);
    }
    let ask = health.accounts.first().and_then(|account| {
        let user = format!("system:serviceaccount:{}:{}", account.namespace, account.name);
        command!("kubectl auth can-i patch volumeattachments.storage.k8s.io --subresource=status --as {}", user)
    });
    let check = Step::new(format!(
        "Check that the attacher may patch volumeattachments/status. If not, add this rule to its ClusterRole: \
         {STATUS_RULE}"
    ));
    // DriverForbidden looks just the same.
    finding.at_most(Confidence::Possible).step(check.run(ask)).unanswered(view, volume, own, health)
}

pub fn advice(names: &Names) -> Advice {
    let verdict = format!("{} does not answer the request to attach {}", names.the_driver(), names.the_volume());
    let Some(find) = find_sidecar(names, "csi-attacher") else {
        return Advice::new(verdict).steps([storage_system::disk(names, "see whether it is attached, or busy")]);
    };
    Advice::new(verdict).steps([
        find,
        Step::new(
            "If it runs, check that its service account may patch volumeattachments/status. \
             Without that it attaches the disk and cannot say so.",
        ),
        Step::new(
            "If the driver needs no attach, as with most file shares, its CSIDriver must say attachRequired: false.",
        )
        .run(command!("kubectl get csidriver {}", names.driver)),
    ])
}
