use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "A deadline passed or an earlier call still runs, and nothing says why.",
    shows: "DeadlineExceeded, or \"an operation with the given Volume ID already exists\".",
    waiting: "Sometimes: formatting, cloning and checking a large disk take long. The same timeout for many minutes
        hides another fault.",
    remedy: "Find the first error for this volume in the driver's log, and check the path from the driver to its
        backend.",
    avoid: "Do not restart the node plugin while it may be formatting or repairing a filesystem.",
    blame: Blame::Actor,
};

pub fn advice(names: &Names) -> Advice {
    let look = match names.stage {
        Stage::Claim | Stage::Schedule => storage_system::backend(names, "Check that the storage system is healthy."),
        Stage::Attach | Stage::Release => {
            storage_system::disk(names, "see whether an operation on it is still running")
        }
        Stage::Mount | Stage::Container => names
            .on_node("look for a mount that hangs, or a mkfs or fsck that should be left to finish.")
            .run(command!("pgrep -a 'mount|mkfs|fsck'")),
    };
    let first_error =
        Step::new("Find the first error for this volume in the driver's log: later timeouts only echo it.");
    let verdict = format!("{} because the call to {} does not finish in time", names.blocked(), names.the_driver());
    Advice::new(verdict).outlook(Outlook::Unknown).steps([look, first_error])
}
