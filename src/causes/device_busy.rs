use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The block device is already mounted or held on the node.",
    shows: "\"already mounted or mount point busy\", or \"apparently in use by the system\". Often multipathd has
        claimed the device.",
    waiting: "Only if another Pod's unmount is under way.",
    remedy: "Find the holder with `lsblk` and `multipath -ll`. Exclude the device in multipath.conf unless the driver
        uses multipath, or let the other mount end.",
    avoid: "Do not force mkfs or fsck on a device that is in use.",
    blame: Blame::Node,
};

pub fn advice(names: &Names) -> Advice {
    let fix = match names.stage {
        Stage::Attach => "If a disk that Kubernetes does not know has that device name, move the Pod to another node.",
        _ => {
            "If multipathd holds it and the driver does not use multipath, blacklist it in /etc/multipath.conf. If \
             another Pod has it mounted, let that Pod stop first."
        }
    };
    let look = names.list_devices("see what holds the device: a mount, or an mpath, LVM or crypt device on top of it.");
    Advice::new(format!("the device of {} is already in use on {}", names.the_volume(), names.the_node()))
        .steps([look].into_iter().chain(names.unless_fixed(Step::new(fix).risking(Risk::Downtime))))
}
