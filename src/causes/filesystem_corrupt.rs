use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The filesystem is damaged, or cannot be read as the type given.",
    shows: "fsck errors, \"can't read superblock\" or \"structure needs cleaning\". \"wrong fs type, bad option, bad
        superblock\" can also mean a refused mount option, a duplicate XFS UUID or a kernel too old for the
        filesystem.",
    waiting: "No.",
    remedy: "Read the node's kernel log for the real reason. Take a snapshot, then repair the unmounted filesystem with
        e2fsck or xfs_repair, or restore a backup.",
    avoid: "Do not repair without a snapshot, or while it is mounted anywhere. `xfs_repair -L` discards recent writes.",
    blame: Blame::Volume,
};

pub fn advice(names: &Names) -> Advice {
    let look = names.kernel_log("a refused option, a duplicate UUID or an unknown feature needs no repair.");
    let verdict =
        format!("the filesystem of {} is damaged, or {} cannot read it", names.the_volume(), names.the_node());
    Advice::new(verdict).steps([look].into_iter().chain(safe_repair()))
}
