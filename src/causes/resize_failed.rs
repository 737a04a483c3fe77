use crate::{
    facts::expansion::Expansion,
    wording::{Pause, prelude::*},
};

pub const ENTRY: Entry = Entry {
    meaning: "Growing the volume or its filesystem fails.",
    shows: "VolumeResizeFailed events, or a ControllerResizeError or NodeResizeError condition on the claim. At stage Claim
        the provider refuses, as for too large a size or a disk that is in use. At stage Mount the disk has grown and
        resize2fs or xfs_growfs fails; \"Permission denied to resize filesystem\" usually means that the filesystem has errors.",
    waiting: "No, unless the disk itself is still growing.",
    remedy: "At Claim, lower the request to a size that is above the present one, or stop the Pods if the driver grows only
        what is not in use. At Mount, check that the device has its new size, take a snapshot, then check the unmounted
        filesystem. Both are retried.",
    avoid: "Do not try to shrink the volume back, or delete the claim to be rid of the request.",
    blame: Blame::Volume,
};

/// The resizer then calls the driver again only once no Pod uses the claim.
pub fn while_in_use(view: &View, expansion: &Expansion, errors: &ErrorHistory) -> Finding {
    let (volume, size) = (&expansion.volume, expansion.to_size());
    let finding =
        |summary| expansion.finding(Cause::ResizeFailed, Confidence::Likely, summary).facts(errors.evidence());
    if expansion.users.iter().first() == Seen::Absent(Confidence::Confirmed) {
        let wait = Step::new(
            "Keep its Pods stopped until the PV shows the new size. The resizer retries within five minutes.",
        );
        let summary = format!("{volume} could not grow{size} while it was in use. No Pod uses it now.");
        return finding(summary).outlook(Outlook::ClearsByItself).step(wait);
    }
    let driver = named("driver", &volume.driver);
    let finding = finding(format!("{volume} cannot grow{size}: {driver} refuses while the volume is in use."));
    let fixes = errors.reading.fixes.into_iter().flatten().filter(|fix| fix.risk == Risk::None);
    let fixes = fixes.filter(|_| errors.reading.cause == Cause::ResizeFailed).map(Step::from);
    finding.steps(fixes).pausing(view, expansion, Pause::UntilGrown).steps(expansion.take_back())
}

pub fn advice(names: &Names) -> Advice {
    if names.stage == Stage::Claim {
        let look = storage_system::disk(names, "compare its type, size and state with what the error says");
        return Advice::new(format!("{} fails to grow {}", names.the_driver(), names.the_volume())).steps([look]);
    }
    let looks = [
        names.list_devices("check that the device has its new size."),
        names.kernel_log("a filesystem with errors refuses to grow, and only then needs the repair below."),
    ];
    let verdict = format!("the filesystem of {} cannot be grown to its new size", names.the_volume());
    Advice::new(verdict).steps(looks.into_iter().chain(safe_repair()))
}
