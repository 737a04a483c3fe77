use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The volume is attached, but its block device does not appear on the node.",
    shows: "\"failed to find device path\", a device that \"does not exist\", or a failed iSCSI or NVMe discovery or
        login.",
    waiting: "For a few seconds after an attach; seldom longer.",
    remedy:
        "Check that the provider has the disk on this machine, then the node's kernel log and udev links. For a SAN,
        check the route to the portal, the initiator's name and its credentials.",
    avoid: "Do not mount or format a device by guessing its name.",
    blame: Blame::Node,
};

pub fn advice(names: &Names) -> Advice {
    let transport = Step::new(
        "If the device is there, check that udev links it under /dev/disk. For iSCSI, NVMe or Fibre Channel, check the \
         path to the target, and that it admits this node's initiator.",
    );
    let looks = [
        storage_system::disk(names, "check that it is attached to this node's machine"),
        names.list_devices("see whether the device is there."),
        names.kernel_log("look for hot-plug or login errors."),
    ];
    Advice::new(format!("the device of {} does not appear on {}", names.the_volume(), names.the_node()))
        .steps(looks.into_iter().chain(names.unless_fixed(transport)))
}
