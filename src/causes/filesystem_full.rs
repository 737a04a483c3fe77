use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The volume, or the node's filesystem that holds it, is full.",
    shows: "\"no space left on device\" during a mount. ConfigMap, Secret and token volumes live on the node's own disk
        or memory. Inodes and inotify watches can run out too.",
    waiting: "Only if the kubelet frees space on the node.",
    remedy: "Check bytes and inodes of the path in the error. Expand the claim, or free space on the node.",
    avoid: "Do not delete files under the kubelet's directory. Other Pods' volumes are mounted there.",
    blame: Blame::Volume,
};

pub fn advice(names: &Names) -> Advice {
    let mut steps = vec![
        names
            .on_node("see which filesystem is out of bytes or inodes.")
            .run(command!("df -h --output=target,avail,pcent,ipcent")),
        Step::new(
            "If it is the node's, free space there or enlarge its disk. If it is a tmpfs, raise the Pod's memory.",
        ),
    ];
    if !names.claim.is_empty() {
        steps.push(Step::new("If it is the volume's, raise the storage request where the claim is declared."));
    }
    Advice::new(format!("there is no space left to set up {} on {}", names.the_volume(), names.the_node())).steps(steps)
}
