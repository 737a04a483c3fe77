use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The Pod's claim is being deleted.",
    shows: "The claim is Terminating and new Pods cannot use it, while Pods that already run keep it alive.",
    waiting: "No. A deletion cannot be undone, and it ends when the last Pod that uses the claim is gone.",
    remedy:
        "If the data matters, first set the PV's reclaim policy to Retain. Then let the claim go, and bind a new one
        to the same PV.",
    avoid: "Do not stop the last Pod before checking the reclaim policy: with Delete, the disk goes with the claim.",
    blame: Blame::Volume,
};

pub fn check(volume: &ResolvedVolume) -> Option<Finding> {
    let name = volume.claim.present().filter(|claim| claim.meta.is_deleting())?.meta.name();
    let summary = format!("Claim {name} is being deleted, so no new Pod can use it.");
    let finding = Finding::new(volume, Cause::ClaimTerminating, Stage::Claim, Confidence::Confirmed, summary);
    Some(finding.fact(Kind::PersistentVolumeClaim, name, "has a deletionTimestamp").steps([
        Step::new("Verify that the reclaim policy is Retain, or that the data may go.")
            .run(command!("kubectl get pv {}", volume.pv_name)),
        Step::new(
            "Then stop the Pods that still use the claim. Once it has gone, diagnose again for the steps that give a \
             new claim the same disk.",
        )
        .risking(Risk::DataLoss),
    ]))
}

pub fn advice(names: &Names) -> Advice {
    Advice::new(format!("{} or its PV is being deleted, so no new Pod can use it", names.the_claim())).steps([
        Step::new("First set the claim's PV to Retain, unless its data may go.")
            .run(data::retain_command(names.persistent_volume)),
        names.describe_claim("See which Pods keep the claim. Once it is gone, bind a new claim to the retained PV."),
    ])
}
