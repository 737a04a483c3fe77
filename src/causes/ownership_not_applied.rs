use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "Applying fsGroup or SELinux labels fails, conflicts or takes very long.",
    shows:
        "\"applyFSGroup failed\", \"Setting volume ownership is taking longer than expected\", or conflicting SELinux
        labels.",
    waiting: "Yes while the count of processed files grows; no after an error.",
    remedy: "Set `fsGroupChangePolicy: OnRootMismatch` for large volumes. Where the server forbids chown, drop fsGroup
        and set the owner there. Give Pods that share a volume one SELinux label.",
    avoid: "Do not restart the Pod during a long ownership change. It starts over.",
    blame: Blame::Workload,
};

pub fn advice(names: &Names) -> Advice {
    let verdict = format!("setting the owner or SELinux label of the files in {} fails or is slow", names.the_volume());
    Advice::new(verdict).outlook(Outlook::Unknown).steps([
        names.pod_field("See which fsGroup and SELinux label the Pod asks for.", "{.spec.securityContext}"),
        Step::new("If files are still being processed, let that finish: a restart begins again."),
        Step::new(
            "Where the workload is declared, set fsGroupChangePolicy: OnRootMismatch for a large volume, drop fsGroup \
             if the server forbids chown, or give Pods that share the volume one SELinux label.",
        )
        .risking(Risk::Downtime),
    ])
}
