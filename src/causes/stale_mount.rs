use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "A dead mount is left on the node.",
    shows:
        "\"stale file handle\" or \"transport endpoint is not connected\", after a FUSE driver restarted or an export
        was recreated.",
    waiting: "No.",
    remedy: "Make sure that the server or plugin is back, then stop all Pods on the node that use the volume so that it
        is mounted afresh. If the mount stays, unmount it by hand or reboot the node.",
    avoid: "Do not run `rm -r` on the mount point. If the mount revives, that deletes the data.",
    blame: Blame::Node,
};

pub fn advice(names: &Names) -> Advice {
    Advice::new(format!("a dead mount of {} is left on {}", names.the_volume(), names.the_node())).steps([
        Step::new("Check that the file server, or the driver's node plugin, is running again."),
        names.on_node("find the volume's mounts.").run(command!("grep -F {} /proc/mounts", names.persistent_volume)),
        Step::new(
            "Stop the Pods on that node that use the volume, so that it is mounted afresh. If the dead mount stays, \
             unmount it with umount, and never remove its folder with rm.",
        )
        .risking(Risk::Downtime),
    ])
}
