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
    let transport = match names.system() {
        System::Vsphere => "Check that the VM has disk.EnableUUID set, and a paravirtual SCSI controller.",
        System::Ebs | System::AzureDisk | System::GcePd | System::Cinder | System::DigitalOcean | System::Hetzner => {
            "If the device is there, check that the node image's udev rules link it under /dev/disk."
        }
        _ => {
            "For iSCSI, NVMe or Fibre Channel, check the path to the target, and that it admits this node's initiator."
        }
    };
    Advice::new(format!("the device of {} does not appear on {}", names.the_volume(), names.the_node())).steps([
        storage_system::disk(names, "check that it is attached to this node's machine"),
        names.list_devices("see whether the device is there."),
        names.kernel_log("look for hot-plug or login errors."),
        Step::new(transport),
    ])
}
