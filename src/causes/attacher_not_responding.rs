use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The VolumeAttachment gets neither success nor an error.",
    shows: "The Pod reports \"timed out waiting for external-attacher\", and the attachment's status stays empty.
        Without the attacher's finalizer no attacher came; with it, one came and could not report back.",
    waiting: "No, unless the driver is starting or the provider is very slow.",
    remedy: "Check the driver's csi-attacher container, its Lease, and its right to patch volumeattachments/status. A
        driver that needs no attach must have a CSIDriver object with `attachRequired: false`.",
    avoid: "Do not write the attachment's status by hand, or keep recreating the Pod.",
    blame: Blame::DriverController,
};

fn not_responding(volume: &ResolvedVolume, health: &DriverHealth, summary: String) -> Finding {
    let confidence = if health.is_failing() { Confidence::Confirmed } else { Confidence::Likely };
    Finding::new(volume, Cause::AttacherNotResponding, Stage::Attach, confidence, summary)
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
    finding.unanswered(own, health)
}

/// `may_report` if the API server has said that the attacher may.
pub fn took_it(volume: &ResolvedVolume, own: &Attachment, health: &DriverHealth, may_report: bool) -> Finding {
    let Attachment { driver, node, .. } = own;
    let summary =
        format!("The attacher of {driver} took the attachment of {volume} to {node} and never reported back.");
    let finding = not_responding(volume, health, summary);
    if may_report {
        let fact = "may patch volumeattachments/status, so a call to the driver hangs or the attacher has died";
        return finding.fact("ServiceAccount", text::list(&health.accounts), fact).unanswered(own, health);
    }
    let ask = health.accounts.first().and_then(|account| {
        let user = format!("system:serviceaccount:{}:{}", account.namespace, account.name);
        command!("kubectl auth can-i patch volumeattachments.storage.k8s.io --subresource=status --as {}", user)
    });
    let check = Step::new(format!(
        "Check that the attacher may patch volumeattachments/status. If not, add this rule to its ClusterRole: \
         {STATUS_RULE}"
    ));
    finding.step(check.run(ask)).unanswered(own, health)
}

pub fn advice(names: &Names) -> Advice {
    let verdict = format!("{} does not answer the request to attach {}", names.the_driver(), names.the_volume());
    Advice::new(verdict).steps([
        find_sidecar("csi-attacher"),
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
