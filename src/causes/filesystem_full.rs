use crate::{facts::crashes::Blocked, wording::prelude::*};
use serde_json::json;

pub const ENTRY: Entry = Entry {
    meaning: "The volume, or the node's filesystem that holds it, is full.",
    shows: "\"no space left on device\" during a mount, or as a crashing container's last words about a path on the
        volume. ConfigMap, Secret and token volumes live on the node's own disk or memory. Inodes and inotify watches can run out too.",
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

/// These make folders on a server, and enforce no size.
const UNSIZED: [&str; 2] = ["nfs.csi.k8s.io", "smb.csi.k8s.io"];

pub fn of_crash(view: &View, blocked: &Blocked) -> Finding {
    let (volume, names) = (blocked.volume, Names::of(view, blocked.volume, Stage::Container));
    let is_quota = blocked.error == FileError::OverQuota;
    let finding = blocked.finding(Cause::FilesystemFull, if is_quota { "is over its quota" } else { "is full" });
    let finding = finding.step(blocked.read_log());
    let finding = match (volume.source(), volume.claim.present()) {
        (Source::HostPath(path) | Source::Local(path), _) => {
            let free = names.on_node(&format!("free bytes or inodes on the disk that holds {path}, or enlarge it."));
            finding.step(free.run(command!("df -h --output=target,avail,pcent,ipcent {}", path)))
        }
        (source, _) if matches!(source, Source::Nfs(_)) || UNSIZED.contains(&&*volume.driver) => finding.step(
            Step::new("On the file server, free space in the share or raise its quota. A larger claim adds none."),
        ),
        (_, Some(claim)) => grow(view, finding, volume, claim),
        (_, None) => {
            finding.step(Step::new(format!("Grow {volume} where it is declared, if its storage allows that.")))
        }
    };
    finding.step(Step::new("Once there is room, wait: the kubelet starts the container again within five minutes."))
}

fn grow(view: &View, finding: Finding, volume: &ResolvedVolume, claim: &Claim) -> Finding {
    let (Key { namespace, name }, class_name) = (&claim.meta.key, volume.class());
    let size =
        claim.capacity.non_empty().map(|size| evidence(Kind::PersistentVolumeClaim, name, format!("has {size}")));
    let finding = finding.facts(size);
    if claim.growth.is_some() {
        let follow = Step::new("The claim already asks for more room. If that does not come, see why.");
        let follow = follow.run(command!("volume-doctor diagnose pvc/{} -n {}", name, namespace));
        return finding.outlook(Outlook::Unknown).step(follow);
    }
    let elsewhere = "free space from a Pod that mounts the claim, or copy the data to a larger claim.";
    let finding = match view.named::<StorageClass>(Kind::StorageClass, &class_name) {
        Seen::Present(class) if class.allows_expansion => finding,
        Seen::Present(_) => {
            return finding.fact(Kind::StorageClass, &class_name, "does not allow expansion").steps([
                Step::new(format!(
                    "If its driver can grow volumes, have allowVolumeExpansion: true set on StorageClass {class_name}. \
                     Then grow the claim by raising its storage request."
                )),
                Step::new(format!("If not, {elsewhere}")),
            ]);
        }
        Seen::Unknown if claim.class.as_ref().is_none_or(|class| !class.is_empty()) => finding.step(check_class()),
        Seen::Absent(Confidence::Likely | Confidence::Possible) => finding.step(check_class()),
        Seen::Absent(_) | Seen::Unknown => {
            return finding.step(Step::new(format!("The claim has no StorageClass to grow it, so {elsewhere}")));
        }
    };
    const GIB: f64 = (1u64 << 30) as f64;
    let larger = amount(&claim.capacity).map(|bytes| format!("{}Gi", (bytes * 1.5 / GIB).ceil()));
    let patch = larger.map(|size| json!({"spec": {"resources": {"requests": {"storage": size}}}}).to_string());
    let raise = Step::new("Grow the claim, here and where it is declared. A volume cannot be shrunk again.");
    finding.step(raise.run(patch.and_then(|patch| merge_patch("pvc", namespace, name, &patch))))
}

fn check_class() -> Step {
    Step::new("Check that the claim's StorageClass allows expansion.").run(command!("kubectl get storageclass"))
}
