//! Claims and placement.

use super::Page;

pub const CLAIM_NOT_FOUND: Page = Page {
    meaning: "The Pod names a claim that does not exist, or its ephemeral claim belongs to another Pod.",
    shows: "The Pod stays Pending, and the scheduler says that the persistentvolumeclaim is not found.",
    waiting: "Only if something is about to create the claim.",
    remedy: "If a Released PV's claimRef names the claim, remove the uid from that claimRef and create the claim for
        that PV. Otherwise create the claim in the Pod's namespace, or correct claimName in the workload. For an ephemeral volume,
        rename the Pod or the volume so that the claim's name is free.",
    avoid: "If the claim once held data, do not make a new one before looking for its Released PV: a new claim gets
        an empty disk.",
};

pub const CLAIM_TERMINATING: Page = Page {
    meaning: "The Pod's claim is being deleted.",
    shows: "The claim is Terminating and new Pods cannot use it, while Pods that already run keep it alive.",
    waiting: "No. A deletion cannot be undone, and it ends when the last Pod that uses the claim is gone.",
    remedy: "If the data matters, first set the PV's reclaim policy to Retain. Then let the claim go, and bind a new
        one to the same PV.",
    avoid: "Do not stop the last Pod before checking the reclaim policy: with Delete, the disk goes with the claim.",
};

pub const VOLUME_LOST: Page = Page {
    meaning: "The claim's PV object is gone.",
    shows: "The claim's phase is Lost, or the scheduler says that it is bound to a non-existent persistentvolume.",
    waiting: "No.",
    remedy: "Look for the disk at the provider. If it exists, recreate the PV with the same name and handle and a
        claimRef to this claim. Otherwise restore from a backup.",
    avoid: "Do not delete the claim first. It is the last record of which volume held the data.",
};

pub const STORAGE_CLASS_NOT_FOUND: Page = Page {
    meaning: "The claim names a StorageClass that does not exist.",
    shows: "The claim stays Pending with ProvisioningFailed. Often a manifest from another cluster, or a typing
        error.",
    waiting: "Only if the class is about to be installed.",
    remedy: "Create the class, or correct storageClassName where the claim is declared. The field cannot be changed,
        so the unbound claim has to be made again.",
    avoid: "Do not expect a default class to step in: it applies only to claims that name none.",
};

pub const NO_MATCHING_VOLUME: Page = Page {
    meaning: "Nothing provisions the claim, and no existing PV fits it.",
    shows: "The claim stays Pending with FailedBinding or VolumeMismatch. PVs differ from it in size, class, access
        mode, volume mode or labels, or still name an earlier claim.",
    waiting: "No.",
    remedy: "Name a class that has a provisioner, set a default class, or supply a PV that fits. A Released PV can
        bind again once its old claimRef is cleared.",
    avoid: "Do not clear a claimRef without knowing whose data the PV holds: the next claim gets that data.",
};

pub const DATA_SOURCE_NOT_READY: Page = Page {
    meaning: "The snapshot or claim to copy from is missing or not ready.",
    shows: "A claim with a dataSource stays Pending, with \"error getting handle for DataSource\".",
    waiting: "Yes while a snapshot or clone is in progress; no if the source is missing or has failed.",
    remedy: "Check the source's name, namespace and status, and that the snapshot controller or volume populator
        runs.",
    avoid: "Do not drop the dataSource to get the Pod going: it would start on an empty volume.",
};

pub const TOPOLOGY_CONFLICT: Page = Page {
    meaning: "No node suits both the volume and the Pod.",
    shows: "The scheduler reports a conflict with the volume's node affinity or zone, or the provider refuses an
        attach across zones. The nodes that can reach the disk are absent, cordoned, tainted or lack what the Pod
        asks for.",
    waiting: "Only if an autoscaler can add a fitting node where the volume is.",
    remedy: "Provide a fitting node in the volume's zone, relax the Pod's constraints, or restore a snapshot in
        another zone. If two of the Pod's volumes are in different zones, no node can help, and one has to move. Use
        `volumeBindingMode: WaitForFirstConsumer` for new claims.",
    avoid: "Do not edit zone labels or the PV's node affinity. The disk stays where it is.",
};

pub const ATTACH_LIMIT_REACHED: Page = Page {
    meaning: "The node cannot take another volume.",
    shows: "The scheduler says \"exceed max volume count\", or the provider refuses the attach because the driver
        advertises more slots than the machine has.",
    waiting: "Only if other Pods leave the node.",
    remedy: "Add nodes or use a larger machine type. If the Pod was scheduled anyway, lower the driver's advertised
        limit: network interfaces and disks attached outside Kubernetes may use slots too.",
    avoid: "Do not raise the advertised limit beyond what the machine allows.",
};
