use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The node lacks a mount helper, daemon or kernel module.",
    shows: "\"executable file not found\", \"unknown filesystem type\", \"you might need a helper program\", or iscsid
        or rpc.statd not running. \"bad superblock\" on a network filesystem means this too.",
    waiting: "No.",
    remedy: "Install and start it in the node image, so that new nodes have it: nfs-common or nfs-utils, cifs-utils,
        open-iscsi, or the module that the error names.",
    avoid: "Do not run fsck. Nothing is wrong with the volume.",
    blame: Blame::Node,
};

pub fn advice(names: &Names) -> Advice {
    let needs = match names.system() {
        System::Longhorn => "open-iscsi with iscsid running, and an NFSv4 client for ReadWriteMany",
        System::Ceph => "the rbd or ceph kernel module",
        System::Linstor => "the DRBD 9 kernel module",
        System::Smb | System::AzureFile => "the cifs kernel module and cifs-utils",
        _ => "nfs-common or nfs-utils for NFS, cifs-utils for SMB, open-iscsi for iSCSI",
    };
    let verdict = format!("{} lacks a program or kernel module that {} needs", names.the_node(), names.the_volume());
    Advice::new(verdict).steps([
        names.on_node(&format!("check for the program, daemon or module that the error names. Usually: {needs}.")),
        Step::new("Install and enable it in the node image or its bootstrap, so that new nodes have it too."),
    ])
}
