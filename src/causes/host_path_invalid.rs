use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "A hostPath or local volume's path is missing or of the wrong type.",
    shows: "\"hostPath type check failed\", a path that \"does not exist\", or one that cannot be made on a read-only
        host.",
    waiting: "No.",
    remedy: "Create the path or mount the disk on that node, correct the path or type, or keep the Pod on nodes that
        have it.",
    avoid: "Do not create an empty folder where a data disk should be mounted. The Pod would start empty and write to
        the node's root disk.",
    blame: Blame::Volume,
};

pub fn advice(names: &Names) -> Advice {
    let (path, volume, node) = (named("path", names.object), names.the_volume(), names.the_node());
    Advice::new(format!("{path} of {volume} is missing or unusable on {node}")).steps([
        names.on_node("see what is at the path.").run(command!("ls -ld {}", names.object)),
        Step::new(
            "If a disk belongs there, mount it. Otherwise correct the volume's path or type, keep the Pod on nodes that \
             have it, or, if it is the workload's own, create the path.",
        ),
    ])
}
