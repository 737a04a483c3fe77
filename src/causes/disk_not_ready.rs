use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The disk exists but is faulted, degraded or in the wrong state.",
    shows: "\"not ready for workloads\", IncorrectState, or a status such as error, creating or detaching.",
    waiting: "Yes while it is being created or rebuilt; no once it is faulted.",
    remedy: "Read the disk's state and its replicas' health at the storage system, and repair it there.",
    avoid: "Do not delete replicas or reset the disk's state without a backup. A failed replica may be the last copy.",
    blame: Blame::Volume,
};

pub fn advice(names: &Names) -> Advice {
    let verdict = format!("the disk behind {} is not in a usable state", names.the_volume());
    Advice::new(verdict).outlook(Outlook::Unknown).steps([
        storage_system::disk(names, "read its state"),
        storage_system::backend(names, "Check the health of the nodes, disks and replicas that hold it."),
        Step::new(
            "Wait if it is being created or rebuilt. If it is faulted, bring its replicas back or follow the storage \
             system's recovery guide, and delete no replica.",
        ),
    ])
}
