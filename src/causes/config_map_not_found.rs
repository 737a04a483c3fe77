use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "A ConfigMap that the Pod mounts does not exist.",
    shows: "FailedMount says that the configmap is not found. No storage is involved.",
    waiting: "Only if something is about to create it.",
    remedy: "Create it in the Pod's namespace, correct its name in the workload, or mark the volume optional. The
        kubelet retries within about two minutes.",
    avoid: "Do not restart the storage driver or the node.",
    blame: Blame::Workload,
};

pub fn advice(names: &Names) -> Advice {
    names.missing_from_namespace("ConfigMap")
}
