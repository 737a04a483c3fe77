//! Devices, filesystems and shares on the node.

use super::lookups::{self, System};
use super::{Advice, Facts, named};
use crate::cause::{Outlook, Risk, Stage};
use crate::step::{Step, command};

fn list_devices(facts: &Facts, what: &str) -> Step {
    facts.on_node(what).run(command!("lsblk -o NAME,TYPE,SIZE,FSTYPE,SERIAL,MOUNTPOINT"))
}

fn safe_repair() -> [Step; 2] {
    [
        Step::new(
            "Take a snapshot of the disk and verify that it completed, and that no machine has the disk mounted.",
        ),
        Step::new("Only then repair the filesystem with e2fsck or xfs_repair, which may discard damaged files.")
            .risking(Risk::DataLoss),
    ]
}

pub fn device_not_found(facts: &Facts) -> Advice {
    let transport = match facts.system() {
        System::Vsphere => "Check that the VM has disk.EnableUUID set, and a paravirtual SCSI controller.",
        System::Ebs | System::AzureDisk | System::GcePd | System::Cinder | System::DigitalOcean | System::Hetzner => {
            "If the device is there, check that the node image's udev rules link it under /dev/disk."
        }
        _ => {
            "For iSCSI, NVMe or Fibre Channel, check the path to the target, and that it admits this node's initiator."
        }
    };
    let steps = [
        lookups::disk(facts, "check that it is attached to this node's machine"),
        list_devices(facts, "see whether the device is there."),
        facts.kernel_log("look for hot-plug or login errors."),
        Step::new(transport),
    ];
    Advice::needs_action(
        &format!("the device of {} does not appear on {}", facts.the_volume(), facts.the_node()),
        steps,
    )
}

pub fn device_busy(stage: Stage, facts: &Facts) -> Advice {
    let fix = match (stage, facts.system()) {
        (Stage::Attach, _) => {
            "If a disk that Kubernetes does not know has that device name, move the Pod to another node."
        }
        (_, System::Longhorn) => {
            "If multipathd holds it, blacklist Longhorn's devices in /etc/multipath.conf on every node, and restart \
             multipathd."
        }
        _ => {
            "If multipathd holds it and the driver does not use multipath, blacklist it in /etc/multipath.conf. If \
             another Pod has it mounted, let that Pod stop first."
        }
    };
    let steps = [
        list_devices(facts, "see what holds the device: a mount, or an mpath, LVM or crypt device on top of it."),
        Step::new(fix).risking(Risk::Downtime),
    ];
    Advice::needs_action(
        &format!("the device of {} is already in use on {}", facts.the_volume(), facts.the_node()),
        steps,
    )
}

pub fn stale_mount(facts: &Facts) -> Advice {
    let steps = [
        Step::new("Check that the file server, or the driver's node plugin, is running again."),
        facts.on_node("find the volume's mounts.").run(command!("grep -F {} /proc/mounts", facts.persistent_volume)),
        Step::new(
            "Stop the Pods on that node that use the volume, so that it is mounted afresh. If the dead mount stays, \
             unmount it with umount, and never remove its folder with rm.",
        )
        .risking(Risk::Downtime),
    ];
    Advice::needs_action(&format!("a dead mount of {} is left on {}", facts.the_volume(), facts.the_node()), steps)
}

pub fn format_failed(facts: &Facts) -> Advice {
    let steps = [
        list_devices(facts, "see what the device already holds."),
        facts.describe_volume("Compare that with the PV's FSType."),
        facts.kernel_log("look for I/O errors, or a filesystem that this kernel refuses."),
        Step::new(
            "Make fsType match what is there, or correct the class's mkfs options. Wipe no disk that may hold data.",
        ),
    ];
    let verdict = format!("{} cannot be formatted, or holds a filesystem of another type", facts.the_volume());
    Advice::needs_action(&verdict, steps)
}

pub fn corrupt(facts: &Facts) -> Advice {
    let look = facts.kernel_log("a refused option, a duplicate UUID or an unknown feature needs no repair.");
    let verdict =
        format!("the filesystem of {} is damaged, or {} cannot read it", facts.the_volume(), facts.the_node());
    Advice::needs_action(&verdict, [look].into_iter().chain(safe_repair()))
}

pub fn full(facts: &Facts) -> Advice {
    let mut steps = vec![
        facts
            .on_node("see which filesystem is out of bytes or inodes.")
            .run(command!("df -h --output=target,avail,pcent,ipcent")),
        Step::new(
            "If it is the node's, free space there or enlarge its disk. If it is a tmpfs, raise the Pod's memory.",
        ),
    ];
    if !facts.claim.is_empty() {
        steps.push(Step::new("If it is the volume's, raise the storage request where the claim is declared."));
    }
    Advice::needs_action(
        &format!("there is no space left to set up {} on {}", facts.the_volume(), facts.the_node()),
        steps,
    )
}

pub fn resize_failed(facts: &Facts) -> Advice {
    let looks = [
        list_devices(facts, "check that the device has its new size."),
        facts.kernel_log("a filesystem with errors refuses to grow, and only then needs the repair below."),
    ];
    let verdict = format!("the filesystem of {} cannot be grown to its new size", facts.the_volume());
    Advice::needs_action(&verdict, looks.into_iter().chain(safe_repair()))
}

pub fn helper_missing(facts: &Facts) -> Advice {
    let needs = match facts.system() {
        System::Longhorn => "open-iscsi with iscsid running, and an NFSv4 client for ReadWriteMany",
        System::Ceph => "the rbd or ceph kernel module",
        System::Linstor => "the DRBD 9 kernel module",
        System::Smb | System::AzureFile => "the cifs kernel module and cifs-utils",
        _ => "nfs-common or nfs-utils for NFS, cifs-utils for SMB, open-iscsi for iSCSI",
    };
    let steps = [
        facts.on_node(&format!("check for the program, daemon or module that the error names. Usually: {needs}.")),
        Step::new("Install and enable it in the node image or its bootstrap, so that new nodes have it too."),
    ];
    let verdict = format!("{} lacks a program or kernel module that {} needs", facts.the_node(), facts.the_volume());
    Advice::needs_action(&verdict, steps)
}

pub fn share_unreachable(facts: &Facts) -> Advice {
    let server = match facts.system() {
        System::Efs => Step::new("Check for a mount target in the node's zone, whose security group admits port 2049.")
            .run(command!(
                "aws efs describe-mount-targets --file-system-id {}",
                lookups::efs_id(facts.handle).unwrap_or_default()
            )),
        _ => lookups::backend(facts, "Check that the server is up."),
    };
    let ports = match facts.system() {
        System::Smb => "port 445",
        System::Ceph => "ports 3300, 6789 and 6800 to 7568",
        _ => "its port (2049 for NFS, 445 for SMB)",
    };
    let steps = [
        server,
        facts
            .on_node(&format!("not in a Pod, check that the server's name resolves and that {ports} can be reached."))
            .run(command!("nc -vz -w 5 {} 2049", facts.object)),
        Step::new("Correct the firewall rule, the route, DNS, or the server's address in the volume."),
    ];
    let (node, server) = (facts.the_node(), named("file server", facts.object));
    Advice::needs_action(&format!("{node} cannot reach {server} to mount {}", facts.the_volume()), steps)
}

pub fn share_denied(facts: &Facts) -> Advice {
    let check = match facts.system() {
        System::Efs => "Check the file system's policy, the access point, and the tls and iam mount options.",
        System::AzureFile => {
            "Check that the Secret has the storage account's current key, and that the account's firewall and SMB \
             security settings admit the node."
        }
        System::Smb => {
            "Check the user, domain and password in the driver's Secret, and that user's rights on the share."
        }
        System::Ceph => "Check the Ceph user and key in the driver's node Secret, and that user's caps.",
        _ => "Check that the server exports exactly this path, and admits the node's address and any credentials.",
    };
    let steps = [
        Step::new(check).run(command!("showmount -e {}", facts.object)),
        Step::new("Find the address that the server must admit: the node's, not the Pod's.")
            .run(command!("kubectl get node {} -o wide", facts.node)),
    ];
    let (node, server) = (facts.the_node(), named("file server", facts.object));
    Advice::needs_action(&format!("{server} refuses to let {node} mount {}", facts.the_volume()), steps)
}

pub fn ownership(facts: &Facts) -> Advice {
    let steps = [
        Step::new("See which fsGroup and SELinux label the Pod asks for.").run(command!(
            "kubectl get pod {} -n {} -o jsonpath='{.spec.securityContext}'",
            facts.pod,
            facts.namespace
        )),
        Step::new("If files are still being processed, let that finish: a restart begins again."),
        Step::new(
            "Where the workload is declared, set fsGroupChangePolicy: OnRootMismatch for a large volume, drop fsGroup \
             if the server forbids chown, or give Pods that share the volume one SELinux label.",
        )
        .risking(Risk::Downtime),
    ];
    let verdict = format!("setting the owner or SELinux label of the files in {} fails or is slow", facts.the_volume());
    Advice::new(Outlook::Unknown, &verdict, steps)
}
