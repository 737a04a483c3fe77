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
    let check = names.on_node(
        "check for the program, daemon or module that the error names. Usually: nfs-common or nfs-utils for NFS, \
         cifs-utils for SMB, open-iscsi for iSCSI.",
    );
    let install = Step::new("Install and enable it in the node image or its bootstrap, so that new nodes have it too.");
    let verdict = format!("{} lacks a program or kernel module that {} needs", names.the_node(), names.the_volume());
    Advice::new(verdict).steps(names.unless_fixed(check).into_iter().chain([install]))
}
