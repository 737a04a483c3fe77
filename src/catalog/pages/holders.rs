//! Who holds the volume.

use super::Page;

pub const ROLLING_UPDATE_DEADLOCK: Page = Page {
    meaning: "A rollout's new Pod waits for a volume that the old Pod keeps until the new one is ready.",
    shows: "A Deployment with a ReadWriteOnce claim stalls in mid-rollout: the new Pod is on another node, in
        ContainerCreating, often with a Multi-Attach warning. With ReadWriteOncePod it stays Pending instead. With
        one replica the default maxUnavailable of 25% rounds down to 0, so the old Pod may not stop first.",
    waiting: "No. The rollout passes its progress deadline and stays as it is.",
    remedy: "First make sure that no other Pod uses the volume and that the new Pod can start; `diagnose` checks. To
        end only this stall, scale the old ReplicaSet to 0. For good, make the Deployment stop the old Pod first,
        where it is declared: maxSurge: 0 with maxUnavailable: 1. On one node the new Pod then starts while the old
        one is still terminating; type: Recreate waits, but server-side apply, as in Helm 4, takes it only as a
        second change. Each costs a short outage. With ReadWriteOnce, a required podAffinity to its own Pods costs
        none, at the price of two writers for a moment and room for both. Several replicas need a StatefulSet or a
        ReadWriteMany volume; no strategy cures that.",
    avoid: "Deleting the old Pod does not help, as its ReplicaSet makes another. Stopping it while a worker
        or a backup shares the claim leaves the app down. Never delete the VolumeAttachment
        while the old Pod writes to the disk.",
};

pub const VOLUME_HELD_BY_OTHER_POD: Page = Page {
    meaning: "Another live Pod holds a volume that only one node or Pod may use.",
    shows: "The Pod waits with \"Multi-Attach error\" or \"Waiting for detach\", or cannot be scheduled because of
        ReadWriteOncePod. The holder is a sibling replica, another workload or a Pod that is slow to stop.",
    waiting: "Only if the holder is stopping or will finish, as a Job does.",
    remedy: "Decide which Pod should have the volume. Give each replica its own claim, use a ReadWriteMany volume, or
        keep Pods that share a ReadWriteOnce claim on one node with Pod affinity. For runs of one CronJob, set
        concurrencyPolicy to Forbid.",
    avoid: "Do not force a detach under a running Pod, or edit the PV's access modes: neither makes the disk
        shareable.",
};

pub const VOLUME_HELD_BY_UNREACHABLE_NODE: Page = Page {
    meaning: "The node that holds the volume is not Ready and cannot confirm that it has let go.",
    shows: "The old Pod stays Terminating on a NotReady node. Its replacement waits for the volume or, in a
        StatefulSet, is never made.",
    waiting: "Only if the node comes back. Kubernetes forces a detach six minutes after the old Pod object is gone,
        but that Pod stays while its kubelet is silent.",
    remedy: "Bring the node back, or confirm at the provider that the machine is off. Then taint it with
        `node.kubernetes.io/out-of-service=nodeshutdown:NoExecute`, which releases its Pods and volumes. Remove the
        taint once the node is repaired.",
    avoid: "Do not taint the node or force-delete the Pod while the machine may still run. Two writers corrupt a
        filesystem.",
};

pub const ORPHANED_ATTACHMENT: Page = Page {
    meaning: "A VolumeAttachment names a Node that no longer exists.",
    shows: "After a node is replaced, its attachment remains, often with a detach error. The volume cannot attach
        elsewhere, or its PV cannot be deleted.",
    waiting: "For a few minutes. After that the detach is failing and will keep failing.",
    remedy: "Confirm that the machine is gone or off, then delete the attachment so that the driver detaches the
        disk. If that keeps failing, detach the disk at the provider, and only then remove the attacher's
        finalizer.",
    avoid: "Do not start with the finalizer. A deleted Node is no proof that the machine has stopped, and without the
        attachment nothing records that the provider still holds the disk.",
};

pub const DETACH_STUCK: Page = Page {
    meaning: "A detach from a node that exists fails or never ends.",
    shows: "The VolumeAttachment has a deletion timestamp and often a detachError. A new Pod reports Multi-Attach or
        \"volume attachment is being deleted\".",
    waiting: "If the error is passing, such as throttling. The attacher retries without end.",
    remedy: "Fix what the detach error names. With no error, check that the attacher runs. Compare with what the
        provider says of the disk.",
    avoid: "Do not remove the finalizer while the disk is attached: Kubernetes would forget a disk that the machine
        still has.",
};

pub const UNMOUNT_STUCK: Page = Page {
    meaning: "A Ready node does not give the volume up although its Pod has stopped or gone.",
    shows: "The volume stays in the Node's volumesInUse, or the Pod stays Terminating with its containers stopped.
        Unmount errors make no Event; they are only in the kubelet's log.",
    waiting: "Seldom. Kubernetes does not force a detach from a healthy node.",
    remedy: "Read the kubelet's and the node plugin's logs on that node. Restore the plugin or the file server, or
        stop the process that keeps the mount open. Failing that, drain and reboot the node.",
    avoid: "Do not delete the Pod's folder under the kubelet's directory: if the volume is still mounted there, that
        deletes its data.",
};

pub const DELETION_BLOCKED: Page = Page {
    meaning: "A PV or claim cannot finish deleting.",
    shows: "It stays Terminating, or a PV with reclaim policy Delete stays Released or Failed. A finalizer waits for
        a Pod, an attachment, a snapshot or the driver.",
    waiting: "Only while the thing that it waits for is itself going away.",
    remedy: "If a claim's data is still needed, first set its PV's reclaim policy to Retain. Then resolve what the
        finalizer waits for. Even a finished Pod keeps a claim until that Pod is deleted.",
    avoid: "Do not strip finalizers. That leaks the disk, or takes it from a Pod that uses it.",
};
