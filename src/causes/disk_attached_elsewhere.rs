use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The provider says that another machine has the disk, unknown to Kubernetes.",
    shows: "VolumeInUse, \"already attached\" or a lock on the disk, with no VolumeAttachment to match. It follows a
        removed finalizer, a manual attach, a backup job, or another cluster using the disk.",
    waiting: "Only if a detach is under way.",
    remedy: "Ask the provider which machine has it. Make sure that nothing there has it mounted, then detach it at the
        provider.",
    avoid: "Do not force a detach or break a lock while that machine may be writing.",
    blame: Blame::Volume,
};

pub fn advice(names: &Names) -> Advice {
    let find = match names.system() {
        System::Ceph => "list the image's watchers with rbd status",
        _ => "see which machine has it",
    };
    Advice::new(format!("the provider says that another machine has the disk of {}", names.the_volume())).steps([
        storage_system::disk(names, find),
        names.attachments(),
        Step::new("Verify that the other machine is off, or has the disk unmounted, and that no backup is using it."),
        Step::new("Only then detach the disk from that machine at the provider. Kubernetes retries by itself.")
            .risking(Risk::DataLoss),
    ])
}
