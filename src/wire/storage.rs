//! Claims, volumes, attachments and what describes their drivers.

use super::{
    Condition, LabelSelector, Message, Meta, NodeSelector, NodeSelectorTerm, Pairs, Present, Reference, Resources, Str,
    VolumeSource,
};

wire! {
    Claim<'a> { metadata: Meta<'a>, spec: ClaimSpec<'a>, status: ClaimStatus<'a> }

    ClaimSpec<'a> {
        access_modes: Vec<Str<'a>>,
        storage_class_name: Option<Str<'a>>,
        volume_name: Str<'a>,
        volume_mode: Str<'a>,
        volume_attributes_class_name: Str<'a>,
        resources: Resources<'a>,
        selector: LabelSelector<'a>,
        data_source: Option<Reference<'a>>,
        data_source_ref: Option<Reference<'a>>,
    }

    ClaimStatus<'a> {
        phase: Str<'a>,
        capacity: Pairs<'a>,
        allocated_resources: Pairs<'a>,
        allocated_resource_statuses: Pairs<'a>,
        conditions: Vec<Condition<'a>>,
    }

    Phase<'a> { phase: Str<'a>, message: Message<'a>, last_phase_transition_time: Str<'a> }

    PersistentVolume<'a> { metadata: Meta<'a>, spec: PersistentVolumeSpec<'a>, status: Phase<'a> }

    PersistentVolumeSpec<'a> {
        access_modes: Vec<Str<'a>>,
        capacity: Pairs<'a>,
        claim_ref: Reference<'a>,
        storage_class_name: Str<'a>,
        volume_mode: Str<'a>,
        volume_attributes_class_name: Str<'a>,
        persistent_volume_reclaim_policy: Str<'a>,
        node_affinity: VolumeAffinity<'a>,
        mount_options: super::Deferred<'a>,
        csi: Option<Box<VolumeSource<'a>>>,
        nfs: Option<Box<VolumeSource<'a>>>,
        iscsi: Option<Present>,
        fc: Option<Present>,
        rbd: Option<Present>,
        local: Option<Box<VolumeSource<'a>>>,
        host_path: Option<Box<VolumeSource<'a>>>,
        aws_elastic_block_store: Option<Box<VolumeSource<'a>>>,
        gce_persistent_disk: Option<Box<VolumeSource<'a>>>,
        cinder: Option<Box<VolumeSource<'a>>>,
        vsphere_volume: Option<Box<VolumeSource<'a>>>,
        portworx_volume: Option<Box<VolumeSource<'a>>>,
        azure_disk: Option<Box<VolumeSource<'a>>>,
        azure_file: Option<Present>,
    }

    VolumeAffinity<'a> { required: NodeSelector<'a> }

    Attachment<'a> { metadata: Meta<'a>, spec: AttachmentSpec<'a>, status: AttachmentStatus<'a> }

    AttachmentSpec<'a> { attacher: Str<'a>, node_name: Str<'a>, source: AttachmentSource<'a> }

    AttachmentSource<'a> { persistent_volume_name: Str<'a>, inline_volume_spec: InlineVolumeSpec<'a> }

    InlineVolumeSpec<'a> { csi: Option<Box<VolumeSource<'a>>> }

    AttachmentStatus<'a> { attached: bool, attach_error: Option<VolumeError<'a>>, detach_error: Option<VolumeError<'a>> }

    VolumeError<'a> { message: Message<'a>, time: Str<'a>, error_code: i64 }

    CsiNode<'a> { metadata: Meta<'a>, spec: CsiNodeSpec<'a> }

    CsiNodeSpec<'a> { drivers: Vec<CsiNodeDriver<'a>> }

    CsiNodeDriver<'a> { name: Str<'a>, allocatable: Allocatable }

    Allocatable { count: Option<i64> }

    CsiDriver<'a> { metadata: Meta<'a>, spec: CsiDriverSpec<'a> }

    CsiDriverSpec<'a> { attach_required: Option<bool>, fs_group_policy: Str<'a> }

    StorageClass<'a> {
        metadata: Meta<'a>,
        provisioner: Str<'a>,
        volume_binding_mode: Str<'a>,
        allow_volume_expansion: bool,
        allowed_topologies: Vec<NodeSelectorTerm<'a>>,
    }
}
