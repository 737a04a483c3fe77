use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The volume has gone, or is mounted, read-only where writing is needed.",
    shows: "\"read-only file system\", or a device that \"is write-protected\". The kernel makes a filesystem read-only
        after I/O errors, as when a SAN's path was lost.",
    waiting: "No. A filesystem that went read-only stays so until it is mounted anew.",
    remedy: "See whether the PV, the Pod or the export asks for read-only. If none does, mend what the kernel's log
        shows, then stop every Pod that uses the volume, so that it is mounted anew.",
    avoid: "Do not remount it read-write by hand. Writing to a damaged filesystem can destroy more.",
    blame: Blame::Volume,
};

pub fn advice(names: &Names) -> Advice {
    let advice = Advice::new(format!("{} because a filesystem that must be written to is read-only", names.blocked()));
    if matches!(names.stage, Stage::Claim | Stage::Schedule | Stage::Attach) {
        let why = "Check that the export or pool in which the driver makes volumes is writable for it.";
        return advice.steps([storage_system::backend(names, why)]);
    }
    let errors = names.kernel_log("look for I/O errors, and for the filesystem being remounted read-only.");
    if !names.object_kind.is_empty() {
        return advice.steps([errors]);
    }
    advice.steps([
        names.describe_volume("See whether readOnly or the mount option ro is set, or the share is exported so."),
        errors,
        Step::new(
            "If the kernel made the volume read-only, mend the path to the storage first. Then stop every Pod that uses \
             the volume, so that it is unmounted, and start them again.",
        )
        .risking(Risk::Downtime),
    ])
}
