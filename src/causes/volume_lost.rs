use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The claim's PV object is gone.",
    shows: "The claim's phase is Lost, or the scheduler says that it is bound to a non-existent persistentvolume.",
    waiting: "No.",
    remedy: "Look for the disk at the provider. If it exists, recreate the PV with the same name and handle and a
        claimRef to this claim. Otherwise restore from a backup.",
    avoid: "Do not delete the claim first. It is the last record of which volume held the data.",
    blame: Blame::Volume,
};

/// For a claim that was bound.
pub fn check(volume: &ResolvedVolume, claim: &Claim) -> Option<Finding> {
    let (name, pv) = (claim.meta.name(), &claim.volume);
    let lost = |confidence, summary| Finding::new(volume, Cause::VolumeLost, Stage::Claim, confidence, summary);
    let seen = |summary, fact| lost(Confidence::Confirmed, summary).fact(Kind::PersistentVolume, pv, fact);
    let finding = match volume.pv {
        Seen::Absent(Confidence::Confirmed) => {
            seen(format!("Claim {name} is bound to PV {pv}, which no longer exists."), "does not exist")
        }
        _ if !claim.lost => return None,
        Seen::Present(found) if found.claim != claim.meta.key => {
            seen(format!("Claim {name} has lost PV {pv} to another claim."), "is bound to another claim")
        }
        Seen::Present(_) => {
            seen(format!("Claim {name} has lost its binding to PV {pv}."), "does not point back to this claim's UID")
        }
        Seen::Absent(_) | Seen::Unknown => {
            lost(Confidence::Likely, format!("Claim {name} is Lost: PV {pv} is gone, or no longer bound to it."))
                .fact(Kind::PersistentVolumeClaim, name, "has the phase Lost; its PV was not seen")
                .step(Step::new("See whether the PV exists, and whose it is.").run(command!("kubectl get pv {}", pv)))
        }
    };
    Some(finding.broken_at(Part::Pv).steps([
        Step::new("Look for the disk at the provider. Losing the PV object does not delete a retained disk."),
        Step::new(
            "If it is there, restore the PV under the same name, with that disk's handle and a claimRef to this \
             claim. If not, restore the data from a backup into a new claim.",
        ),
    ]))
}

pub fn advice(names: &Names) -> Advice {
    Advice::new(format!("the PV of {} is gone", names.the_claim())).steps([
        names.describe_claim("Note the name of the claim's PV, and look for its disk at the provider."),
        Step::new("If the disk exists, recreate the PV with the same name and handle. Otherwise restore a backup."),
    ])
}
