use crate::{facts::crashes::Blocked, wording::prelude::*};

pub const ENTRY: Entry = Entry {
    meaning: "fsGroup or SELinux labels fail, conflict or take very long, or the Pod may not write for lack of them.",
    shows:
        "\"applyFSGroup failed\", \"Setting volume ownership is taking longer than expected\", or conflicting SELinux
        labels. Or a container crashes with \"permission denied\" for a path on the volume.",
    waiting: "Yes while the count of processed files grows; no after an error.",
    remedy: "Give a Pod that does not run as root an fsGroup, and for large volumes `fsGroupChangePolicy:
        OnRootMismatch`. On NFS and host paths, or where the server forbids chown, set the owner there instead.
        Give Pods that share a volume one SELinux label.",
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

pub fn of_crash(view: &View, blocked: &Blocked) -> Finding {
    let Blocked { pod, crash, mount, .. } = blocked;
    let user = crash.user.map_or("the image's user".into(), |user| format!("user {user}"));
    let group = crash.fs_group.map_or("no fsGroup".into(), |group| format!("fsGroup {group}"));
    // `kubectl describe` shows neither.
    let identity = (!pod.meta.is_pasted()).then(|| {
        evidence(Kind::Pod, pod.meta.name(), format!("runs container {} as {user}, with {group}", crash.container))
    });
    let finding = blocked.finding(Cause::OwnershipNotApplied, "does not give its user access");
    let finding = finding.facts(identity).step(blocked.read_log());
    let fix = match (why_fs_group_is_ignored(view, blocked), crash.user, crash.fs_group) {
        (_, Some(0), _) => {
            return finding.step(Step::new(
                "It runs as root, so fsGroup will not help. Look for a server that squashes root, dropped capabilities \
                 (CHOWN, DAC_OVERRIDE, FOWNER) or an SELinux label that does not match.",
            ));
        }
        (Some((why, place)), ..) => format!(
            "Kubernetes does not apply fsGroup to {why}. Give {user} the directory {place}, or set runAsUser to its \
             present owner."
        ),
        (None, _, Some(group)) => format!(
            "The Pod already has fsGroup {group}, which only gives that group access. Look for files that \
             fsGroupChangePolicy: OnRootMismatch passed over, or an SELinux label. If the program must own its files, \
             chown them to {user} in an init container."
        ),
        (None, user, None) => format!(
            "Where the workload is declared, set {} in the Pod's securityContext{}. The kubelet then lets that group \
             write to the volume, which takes a while if it has many files.",
            user.map_or("fsGroup to the group of the image's user".into(), |user| format!("fsGroup: {user}")),
            if pod.meta.is_pasted() { ", if it has none" } else { "" },
        ),
    };
    let own_directory = (blocked.error == FileError::NotPermitted).then(|| {
        Step::new(format!(
            "Only its owner may chown or chmod {}, whatever the fsGroup. A program that insists can use a directory \
             of its own below it, as PostgreSQL does with PGDATA. Move any data that is already there.",
            mount.path
        ))
    });
    finding.steps([Step::new(fix)].into_iter().chain(own_directory).map(|step| step.risking(Risk::Downtime)))
}

/// The sort of volume that it is, and where its owner is set instead.
fn why_fs_group_is_ignored(view: &View, blocked: &Blocked) -> Option<(String, String)> {
    let volume = blocked.volume;
    let on_storage = || "on the storage system (chown from a Pod fails where it squashes root)".into();
    let driver = view.named::<CsiDriver>(Kind::CSIDriver, &volume.driver).present();
    let is_shared = volume.modes().names().any(|mode| mode == "ReadWriteMany")
        && !volume.modes().names().any(|mode| mode == "ReadWriteOnce");
    match (volume.source(), driver.map(|driver| &*driver.fs_group_policy)) {
        (Source::Nfs(_), _) => Some(("an NFS volume".into(), "on the NFS server".into())),
        (Source::HostPath(path), _) => Some(("a hostPath".into(), format!("{path} on the node"))),
        _ if blocked.mount.source_is_read_only => {
            Some(("a read-only volume".into(), "from a Pod that may write".into()))
        }
        (_, Some("None")) => Some((format!("volumes of {}, whose fsGroupPolicy is None", volume.driver), on_storage())),
        (_, Some("ReadWriteOnceWithFSType")) if is_shared => {
            Some((format!("ReadWriteMany volumes of {}, unless the driver does", volume.driver), on_storage()))
        }
        _ => None,
    }
}
