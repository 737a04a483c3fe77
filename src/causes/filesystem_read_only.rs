use crate::{
    facts::crashes::{Blocked, ReadOnlyBy},
    wording::prelude::*,
};

pub const ENTRY: Entry = Entry {
    meaning: "The volume has gone, or is mounted, read-only where writing is needed.",
    shows: "\"read-only file system\", from a mount or a crashing container, or a device that \"is write-protected\".
        The kernel makes a filesystem read-only after I/O errors, as when a SAN's path was lost.",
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

pub fn of_crash(view: &View, blocked: &Blocked) -> Finding {
    let names = Names::of(view, blocked.volume, Stage::Container);
    let Some(by) = blocked.declared_read_only() else { return gone_read_only(blocked, &names) };
    let (volume, path) = (&blocked.mount.volume, &blocked.mount.path);
    let (kind, name, fact, fix) = match by {
        ReadOnlyBy::Mount => (
            Kind::Pod,
            names.pod,
            format!("has readOnly: true on the volumeMount at {path}"),
            "remove readOnly from that volumeMount where the workload is declared",
        ),
        ReadOnlyBy::PodVolume => (
            Kind::Pod,
            names.pod,
            format!("has readOnly: true on volume {volume}"),
            "remove readOnly from that entry of volumes where the workload is declared",
        ),
        ReadOnlyBy::PersistentVolume => (
            Kind::PersistentVolume,
            names.persistent_volume,
            "has readOnly: true or the mount option ro".into(),
            "give it a PV without that, and replace the Pod",
        ),
        ReadOnlyBy::AccessMode => (
            Kind::PersistentVolumeClaim,
            names.claim,
            "has a volume that is only ReadOnlyMany".into(),
            "give it a claim with an access mode for writing",
        ),
    };
    let finding = blocked.finding(Cause::FilesystemReadOnly, "is declared read-only").fact(kind, name, fact).steps([
        blocked.read_log(),
        Step::new(format!("If the volume is meant to be read-only, have the application write outside {path}.")),
        Step::new(format!("If the container should write there, {fix}.")).risking(Risk::Downtime),
    ]);
    if kind == Kind::Pod { finding.blaming(Blame::Workload) } else { finding }
}

fn gone_read_only(blocked: &Blocked, names: &Names) -> Finding {
    let finding = blocked.finding(Cause::FilesystemReadOnly, "is read-only although the Pod mounts it for writing");
    let look = match blocked.volume.source() {
        Source::Nfs(_) => Step::new("On the NFS server, see whether the export is read-only for this node, and why."),
        _ => names.kernel_log("look for I/O errors, and for the filesystem being remounted read-only."),
    };
    let remount = match blocked.volume.source() {
        Source::HostPath(_) | Source::Local(_) => {
            "Mend the node's disk, and mount it anew there. Then replace the Pod."
        }
        _ => {
            "Mend the storage, or the path to it, first. Then stop every Pod that uses the volume, so that it is \
             unmounted, and start them again. A restart of the container keeps the old mount."
        }
    };
    finding.steps([blocked.read_log(), look, Step::new(remount).risking(Risk::Downtime)])
}
