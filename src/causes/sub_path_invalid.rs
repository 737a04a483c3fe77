use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "A volumeMount's subPath is missing or of the wrong type.",
    shows: "The volume mounts, but the container fails with \"failed to prepare subPath\" or \"not a directory\". The
        kubelet's log has the reason.",
    waiting: "No.",
    remedy: "Make subPath name an existing key or path, and mount a file on a file and a folder on a folder. If the
        ConfigMap changed under the Pod, recreate the Pod.",
    avoid: "Do not look for a fault in the storage driver first. The volume itself has mounted.",
    blame: Blame::Workload,
};

pub fn advice(names: &Names) -> Advice {
    Advice::new(format!("a subPath of {} is missing or of the wrong type", names.the_volume())).steps([
        names.pod_field("Compare each subPath with the keys or files that the volume holds.", "{..volumeMounts}"),
        names.kubelet_log(),
        Step::new(
            "Correct the subPath where the workload is declared: a file goes on a file, a folder on a folder. If it is \
             right and the volume's content was replaced, recreate the Pod.",
        )
        .risking(Risk::Downtime),
    ])
}
