use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "Growing the filesystem at mount time fails.",
    shows: "\"failed while expanding volume\", with output from resize2fs or xfs_growfs. \"Permission denied to resize
        filesystem\" usually means that the filesystem has errors.",
    waiting: "No, unless the disk itself is still growing.",
    remedy: "Check that the device has its new size. Take a snapshot, then check the unmounted filesystem; the kubelet
        retries the resize.",
    avoid: "Do not try to shrink the volume back.",
    blame: Blame::Volume,
};

pub fn advice(names: &Names) -> Advice {
    let looks = [
        names.list_devices("check that the device has its new size."),
        names.kernel_log("a filesystem with errors refuses to grow, and only then needs the repair below."),
    ];
    let verdict = format!("the filesystem of {} cannot be grown to its new size", names.the_volume());
    Advice::new(verdict).steps(looks.into_iter().chain(safe_repair()))
}
