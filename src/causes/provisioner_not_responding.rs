use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The claim waits for an external provisioner that shows no sign of life.",
    shows: "The claim has only ExternalProvisioning events, and none from the provisioner itself.",
    waiting: "No, unless the driver is starting.",
    remedy: "Check that the driver is installed under exactly the name in the class's provisioner field, that its
        controller Pod runs, and that its csi-provisioner container holds its Lease.",
    avoid: "Recreating the claim changes nothing.",
    blame: Blame::DriverController,
};

/// Without the claim's Events, the provisioner may have said something after all.
pub fn finding(volume: &ResolvedVolume, health: &DriverHealth, events_were_seen: bool) -> Finding {
    let confidence = match (health.is_failing(), events_were_seen) {
        (true, _) => Confidence::Confirmed,
        (false, true) => Confidence::Likely,
        (false, false) => Confidence::Possible,
    };
    let summary = format!("{volume} waits for {}, which shows no sign of life.", provisioner(volume));
    let spelling = Step::new("Check that the class names the provisioner exactly as the driver calls itself.");
    Finding::new(volume, Cause::ProvisionerNotResponding, Stage::Claim, confidence, summary)
        .fact(Kind::PersistentVolumeClaim, &volume.claim_key.name, "is Pending, with no word from its provisioner")
        .facts(health.evidence())
        .step(health.next_step().unwrap_or_else(find_provisioner))
        .steps((!health.is_failing()).then(|| spelling.run(command!("kubectl get storageclass {}", volume.class()))))
}

pub fn advice(names: &Names) -> Advice {
    Advice::new(format!("{} does not answer the request for {}", names.the_driver(), names.the_claim())).steps([
        find_sidecar("csi-provisioner"),
        names.describe_class("Check that the class's provisioner is spelt exactly as the driver's name."),
    ])
}
