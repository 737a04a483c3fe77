//! The driver's own health, and what it or its provider reports.

use super::Page;

pub const PROVISIONER_NOT_RESPONDING: Page = Page {
    meaning: "The claim waits for an external provisioner that shows no sign of life.",
    shows: "The claim has only ExternalProvisioning events, and none from the provisioner itself.",
    waiting: "No, unless the driver is starting.",
    remedy: "Check that the driver is installed under exactly the name in the class's provisioner field, that its
        controller Pod runs, and that its csi-provisioner container holds its Lease.",
    avoid: "Recreating the claim changes nothing.",
};

pub const ATTACHER_NOT_RESPONDING: Page = Page {
    meaning: "The VolumeAttachment gets neither success nor an error.",
    shows: "The Pod reports \"timed out waiting for external-attacher\", and the attachment's status stays empty.
        Without the attacher's finalizer no attacher came; with it, one came and could not report back.",
    waiting: "No, unless the driver is starting or the provider is very slow.",
    remedy: "Check the driver's csi-attacher container, its Lease, and its right to patch volumeattachments/status. A
        driver that needs no attach must have a CSIDriver object with `attachRequired: false`.",
    avoid: "Do not write the attachment's status by hand, or keep recreating the Pod.",
};

pub const DRIVER_FORBIDDEN: Page = Page {
    meaning: "A storage component lacks a Kubernetes permission.",
    shows: "An error or log line says that a service account cannot use a verb on a resource. It often follows an
        upgrade of the sidecars without their roles.",
    waiting: "No.",
    remedy: "Add the missing rule where the driver's roles are declared, or apply the roles that come with its
        version.",
    avoid: "Do not bind the driver to cluster-admin.",
};

pub const DRIVER_NOT_ON_NODE: Page = Page {
    meaning: "The driver's node plugin is not registered on the node, or its socket is dead.",
    shows: "\"not found in the list of registered CSI drivers\", \"CSINode does not contain driver\", a missing
        topology key or node ID, or a refused connection to the plugin's socket.",
    waiting: "For a minute or two on a new node, or while the plugin restarts.",
    remedy: "Check that the plugin's DaemonSet has a healthy Pod on the node. Look at its tolerations, its node
        selector and the kubelet directory that it registers in.",
    avoid: "Do not edit the CSINode object. The kubelet writes it when the plugin registers.",
};

pub const DRIVER_MISCONFIGURED: Page = Page {
    meaning: "The driver runs, but its own set-up is wrong or incomplete.",
    shows: "Errors about missing cloud configuration, a missing provider or helper sidecar, paths under the kubelet's
        directory, or an API that the other side does not know.",
    waiting: "No.",
    remedy: "Compare the installation with the driver's documentation for this distribution and version. MicroK8s,
        k0s and some others keep the kubelet's directory elsewhere.",
    avoid: "Do not recreate claims or workloads. The fault is the driver's.",
};

pub const PROVIDER_UNAUTHORIZED: Page = Page {
    meaning: "The provider refuses the driver's credentials, role or encryption key.",
    shows: "401, 403, UnauthorizedOperation, AuthorizationFailed, or no credentials at all. On AWS, a volume that
        vanishes right after its creation usually means that its KMS key may not be used.",
    waiting: "Only for the few minutes that a new grant takes to spread.",
    remedy: "Find the identity and the action in the error, then renew the credentials or grant that action. Some
        drivers read credentials only at start.",
    avoid: "Do not grant an administrator's role, or paste credentials into a ticket.",
};

pub const PROVIDER_UNREACHABLE: Page = Page {
    meaning: "The driver cannot reach the provider's control API.",
    shows: "Refused connections, DNS failures, TLS errors or 502 to 504 responses.",
    waiting: "Yes in an outage; no for a wrong address, certificate or firewall rule.",
    remedy: "Check the provider's status, then the endpoint, DNS, proxy, trusted certificates and egress rules as the
        driver's Pod sees them.",
    avoid: "Do not restart Pods whose volumes work: they may not get them back until the API returns. Do not turn off
        certificate checks.",
};

pub const PROVIDER_THROTTLED: Page = Page {
    meaning: "The provider limits the rate of the driver's calls.",
    shows: "429, RequestLimitExceeded or \"rate limit\", often during a large rollout or with several clusters in one
        account.",
    waiting: "Usually. The driver backs off and retries.",
    remedy: "Pause large rollouts and scale-ups. If it lasts, find what else uses the account's API budget, or ask
        for a higher limit.",
    avoid: "Do not recreate Pods or restart the driver. Both make more calls.",
};

pub const QUOTA_EXCEEDED: Page = Page {
    meaning: "An account's quota or a namespace's ResourceQuota is used up.",
    shows: "The error names the quota, and often its limit and use.",
    waiting: "No, unless other volumes are about to be released.",
    remedy: "Raise the quota or ask for less. The request is retried by itself.",
    avoid: "Do not delete disks to make room just because they are unattached: they may belong to a stopped
        workload.",
};

pub const CAPACITY_EXHAUSTED: Page = Page {
    meaning: "The backend, pool or zone has no room for the volume.",
    shows: "\"insufficient capacity\", \"not enough free storage\", or too few nodes with room for the replicas.",
    waiting: "Sometimes in a cloud zone; not on storage of your own.",
    remedy: "Add capacity, or ask for a smaller volume, fewer replicas, or another type or zone.",
    avoid: "Do not raise over-provisioning on a pool that is really full. That puts every volume on it at risk.",
};

pub const DISK_NOT_FOUND: Page = Page {
    meaning: "The backing disk, share or export does not exist.",
    shows: "The PV is there, but the provider or file server answers \"not found\".",
    waiting: "No.",
    remedy: "Look the PV's handle up at the provider, in the account and region that the driver uses. Correct a wrong
        handle or path, or restore the disk from a snapshot or backup.",
    avoid: "Do not delete the claim or PV until you know where the data is. The disk may only be hidden from the
        driver.",
};

pub const DISK_NOT_READY: Page = Page {
    meaning: "The disk exists but is faulted, degraded or in the wrong state.",
    shows: "\"not ready for workloads\", IncorrectState, or a status such as error, creating or detaching.",
    waiting: "Yes while it is being created or rebuilt; no once it is faulted.",
    remedy: "Read the disk's state and its replicas' health at the storage system, and repair it there.",
    avoid: "Do not delete replicas or reset the disk's state without a backup. A failed replica may be the last
        copy.",
};

pub const DISK_ATTACHED_ELSEWHERE: Page = Page {
    meaning: "The provider says that another machine has the disk, unknown to Kubernetes.",
    shows: "VolumeInUse, \"already attached\" or a lock on the disk, with no VolumeAttachment to match. It follows a
        removed finalizer, a manual attach, a backup job, or another cluster using the disk.",
    waiting: "Only if a detach is under way.",
    remedy: "Ask the provider which machine has it. Make sure that nothing there has it mounted, then detach it at
        the provider.",
    avoid: "Do not force a detach or break a lock while that machine may be writing.",
};

pub const INSTANCE_NOT_FOUND: Page = Page {
    meaning: "The provider or array does not know the node's machine.",
    shows: "\"instance not found\" or the like: the machine was deleted, renamed or cloned, is in another account, or
        was never registered with the array.",
    waiting: "Only if the node is being replaced.",
    remedy: "Compare the Node's providerID and its ID in CSINode with the provider's inventory. Correct the identity
        or the driver's scope, or replace the node.",
    avoid: "Do not touch the disk or the claim. The fault is the node's.",
};

pub const INSTANCE_BUSY: Page = Page {
    meaning: "The node's machine is locked or in the middle of another operation.",
    shows: "\"server is locked\", a pending event or task, or a machine that is stopped or failed.",
    waiting: "Usually, as many providers attach one disk at a time. Not if the machine is stopped or failed.",
    remedy: "If it lasts, look at the machine's state and running tasks at the provider, or move the Pod to another
        node.",
    avoid: "Do not cancel a migration or backup without knowing whose it is.",
};

pub const INVALID_VOLUME_CONFIG: Page = Page {
    meaning: "A parameter, mount option, access mode, volume mode or disk type is refused.",
    shows: "InvalidArgument, \"not supported\" or \"incorrect mount option\". ReadWriteMany on a block disk is the
        commonest.",
    waiting: "No.",
    remedy: "Correct the setting that the error names, in the class, claim, PV or Pod. A class's parameters cannot be
        changed, so replace the class; existing PVs keep their own copy of its settings.",
    avoid: "Do not delete a bound claim to change a setting.",
};

pub const OPERATION_TIMED_OUT: Page = Page {
    meaning: "A deadline passed or an earlier call still runs, and nothing says why.",
    shows: "DeadlineExceeded, or \"an operation with the given Volume ID already exists\".",
    waiting: "Sometimes: formatting, cloning and checking a large disk take long. The same timeout for many minutes
        hides another fault.",
    remedy: "Find the first error for this volume in the driver's log, and check the path from the driver to its
        backend.",
    avoid: "Do not restart the node plugin while it may be formatting or repairing a filesystem.",
};
