use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "Making the filesystem fails, or the disk holds one of another type.",
    shows: "\"format of disk failed\", mkfs output, or \"it already contains\" another filesystem.",
    waiting: "No.",
    remedy: "Look at what the device holds with `lsblk -f`. Make fsType match it, or fix the mkfs options, the size or
        the tools that the error names.",
    avoid: "Do not wipe or format a disk that may hold data.",
    blame: Blame::Volume,
};

pub fn advice(names: &Names) -> Advice {
    let verdict = format!("{} cannot be formatted, or holds a filesystem of another type", names.the_volume());
    Advice::new(verdict).steps([
        names.list_devices("see what the device already holds."),
        names.describe_volume("Compare that with the PV's FSType."),
        names.kernel_log("look for I/O errors, or a filesystem that this kernel refuses."),
        Step::new(
            "Make fsType match what is there, or correct the class's mkfs options. Wipe no disk that may hold data.",
        ),
    ])
}
