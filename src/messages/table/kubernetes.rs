//! What Kubernetes and the CSI sidecars say about their own objects, and about the driver's health.

use super::row::{Row, When::*, certain, likely, noise, possible, vague};
use crate::cause::Cause::*;

#[rustfmt::skip]
pub const ROWS: &[Row] = &[
    // Says that Kubernetes waits for a holder, not why. It comes first, as it reads like a provider's refusal.
    noise(VolumeHeldByOtherPod, Always, "
        Multi-Attach error; waiting for detach for volume; already used by pod; already exclusively attached"),

    // The scheduler.
    certain(VolumeLost, Anywhere, "
        bound to non-existent persistentvolume|pv; claim has lost its|reference"),
    certain(VolumeHeldByOtherPod, Anywhere, "
        ReadWriteOncePod access mode ~ already|and_is_already; same name and ReadWriteOncePod"),
    likely(AttachLimitReached, Anywhere, "exceed max volume count; MaxVolumeCount; VolumeAttachmentLimitExceeded"),
    likely(TopologyConflict, Anywhere, "
        volume node affinity conflict; match PersistentVolume ~ node affinity; no available volume zone
        NoVolumeZoneConflict; VolumeNodeAffinityConflict; pv ~ node affinity doesn't match"),
    likely(CapacityExhausted, Scheduling, "not have enough free storage"),
    likely(NoMatchingVolume, Scheduling, "find available persistent volumes to bind"),
    likely(DriverNotOnNode, Scheduling, "CSI driver is not installed on the node"),
    likely(VolumeHeldByOtherPod, Scheduling, "had no available disk; NoDiskConflict"),

    // The kubelet's own reads. A denial or an outage explains a failed read better than what was being read.
    likely(TokenRequestFailed, OnNode, "
        failed to fetch token; failed to get service accoount|account token; serviceaccounts ~ <absent>
        TokenRequest .. <unsupported>|not_enabled; does not have TokenRequest endpoints"),
    likely(KubeletLookupFailed, OnNode, "
        object ~ not registered; failed to sync configmap|secret|ConfigMap cache; propagate object cache
        no relationship found between node; no path found to object; user system node .. cannot"),
    likely(QuotaExceeded, Anywhere, "exceeded quota; failed quota; insufficient quota to consume"),
    likely(DriverForbidden, Always, "
        forbidden .. user .. cannot get|list|watch|create|update|patch|delete
        user system serviceaccount .. cannot
        RBAC .. clusterrole|role|clusterrole.rbac.authorization.k8s.io ~ <absent>"),
    possible(DriverForbidden, Provisioning, "violates PodSecurity; against any security context constraint"),

    // Claims, classes and data sources.
    likely(InvalidVolumeConfig, Always, "
        less than the size .. source snapshot; must be greater than or equal in size; same volume mode for cloning
        different than the source volume size; must be in the same storage class; modifies the mode of the source
        volumeattributesclasses.storage.k8s.io ~ not found; referenced in PVC is for driver
        has volumeMode ~ block|filesystem but is specified; does not support block volume provisioning
        claim.Spec.Selector is not supported; claim Selector is not supported; MountOptionSupport check failed
        mount options are not supported; invalid AccessModes; volume content source missing
        secret namespace|name ~ missing|empty
        empty namespace may not be set; not a valid secret|namespace name; error resolving value
        name and namespace for .. secrets specified; either namespace or name is empty"),
    likely(DataSourceNotReady, Always, "
        getting handle for DataSource; snapshot|volumesnapshot|backup|@snapshot ~ <absent>|not_ready|not_bound
        snapshot|backup ~ being_deleted|not_yet_available|not_available; dataSource not bound
        source volume|pvc|disk|snapshot ~ <absent>|unavailable|not_ready|not_bound; DataSource ~ must have a status
        volumesnapshots.snapshot.storage.k8s.io|volumesnapshotcontents.snapshot.storage.k8s.io ~ <absent>
        <cannot> find|get source|parent volume|snapshot; volume|source content ~ <absent>
        clone ~ in_progress|pending; clone from snapshot is
        UnrecognizedDataSourceKind; does not match any registered VolumePopulator"),
    vague(DataSourceNotReady, Always, "external populator will provision"),
    certain(StorageClassNotFound, Anywhere, "
        storageclass.storage.k8s.io|storageclasses.storage.k8s.io|storageclass|StorageClass ~ <absent>"),
    certain(ClaimTerminating, Anywhere, "<claim> ~ being deleted"),
    // By now Kubernetes has found the claim, so this is one that backs the disk, as on a Supervisor or under KubeVirt.
    possible(DiskNotFound, Attaching, "<claim> ~ <absent>"),
    likely(ClaimNotFound, Anywhere, "<claim> ~ <absent>; was not created for pod; pod is not owner"),
    likely(VolumeLost, Anywhere, "persistentvolume|persistentvolumes|PersistentVolume ~ <absent>"),
    likely(DeletionBlocked, Always, "persistentvolume ~ still attached to node"),
    possible(ClaimTerminating, Always, "PersistentVolume ~ marked for deletion"),
    likely(NoMatchingVolume, Always, "
        no persistent volumes available for this claim; already bound to a different claim
        cannot bind to requested volume; cannot bind PersistentVolume; two claims are bound to the same volume
        no volume plugin matched name kubernetes.io/no-provisioner"),
    vague(Unknown, Scheduling, "provisioning failed for PVC; selectedNode annotation reset"),
    vague(OperationTimedOut, Scheduling, "binding volumes .. <timeout>; failed to bind volumes .. <timeout>"),
    noise(Unknown, Scheduling, "unbound immediate|PersistentVolumeClaims; waiting for ephemeral volume controller"),

    // The Pod's own configuration.
    certain(KeyNotFound, Always, "references non-existent config|secret key"),
    likely(DriverMisconfigured, FromDriver, "configmap|configmaps|ConfigMap ~ <absent>"),
    certain(ConfigMapNotFound, Always, "configmap|configmaps|ConfigMap ~ <absent>"),
    likely(KeyNotFound, Always, "
        does not point to a valid object; key|field ~ <absent> in secret|secrets|configmap
        <cannot> find .. field in secret|secrets
        missing ID|key|userID|adminID field; <cannot> get ~ from secret .. key; secret map does not contain
        <cannot> find key ~ in secret|configmap; missing ~ field ~ in secrets|secret
        secret ~ does_not_contain|has_no|is_missing ~ key|field; key ~ does not exist at the secret path"),
    likely(SecretNotFound, Always, "
        secret|secrets ~ <absent>; secretproviderclass|SecretProviderClass ~ <absent>
        secretproviderclasses.secrets-store.csi.x-k8s.io ~ <absent>; can't find the specified secret
        secret|certificate|key .. not found in this key vault; empty response from .. secret
        secret|secrets ~ empty; <cannot> get secret from; <cannot> read secret .. code 404
        secrets store objects .. invalid parameters @path
        secret ~ not found or has no versions; secrets cannot be nil"),
    likely(KubeletLookupFailed, OnNode, "
        failed to fetch PVC|PV .. from API server; has GET error for volume attachment
        @kube-api .. <no-route>|<timeout>
        <cannot> get|retrieve ~ volumeattachment|VolumeAttachment|volume_attachment"),
    likely(KubeletLookupFailed, OnApiVolume, "
        @kube-api; <no-route>; unauthorized|forbidden|x509|etcdserver; too many requests; provide credentials
        server .. unable to handle|return"),
    vague(Unknown, OnApiVolume, "mkdir|open .. read-only_file_system|input/output_error"),
    likely(StaleMount, OnNode, "subpath|SubPath|@subpath .. stale|transport_endpoint_is_not_connected"),
    likely(SubPathInvalid, OnNode, "
        <cannot> prepare|create subPath|subpath; @subpath .. not_a_directory|no_such_file|is_a_directory
        trying to mount a directory onto a file; lstat @kubelet-dir .. subpath|SubPath
        subPath|subpath ~ <absent>|must_not|not_allowed; SubPathExpr"),
    certain(HostPathInvalid, Always, "hostPath type check failed"),
    likely(HostPathInvalid, Always, "NewMounter initialization failed .. path ~ does not exist"),
    likely(TopologyConflict, Always, "NodeAffinity check failed; no matching NodeSelectorTerms"),
    likely(OwnershipNotApplied, Always, "
        applyFSGroup failed; setting volume ownership; SetVolumeOwnership; conflicting SELinux labels
        different SELinux label; SELinuxLabel|SELinuxChangePolicy .. conflicts; <cannot> set|change ~ ownership|fsgroup
        error setting label; <cannot> relabel; SELinux relabeling; relabel failed; lsetxattr; setxattr; setfilecon
        chown|lchown|chmod|chgrp .. <denied>|read-only|not_supported|invalid_argument"),

    // The driver's own health.
    likely(MountHelperMissing, OnNode, "
        blobfuse-proxy|blobfuse_proxy|mount_proxy|mount_helper .. <no-route>|<no-file>"),
    likely(DriverMisconfigured, Always, "
        provider not found; error connecting to provider; provider not set; <cannot> find provider
        secrets store objects .. dial unix
        <cannot> find the sidecar container; sidecar .. not injected; not a shared mount; not a shared or slave mount
        unknown service|method csi.v1.Node|csi.v1.Controller|csi.v0.Node; no matches for kind
        server could not find the requested resource; selfLink was empty; can't make reference
        cloud provider ~ not initialized|configured; <cannot> get ~ cloud provider; no cloud provider
        <cannot> get|load|read ~ cloud config|configuration; cloud config ~ <absent>|empty|nil
        <cannot> fetch monitor list; missing configuration for cluster; <cannot> get ~ monitors|mons
        open|stat|read @config <no-file>; MissingRegion; could not find region configuration; MissingEndpoint
        code Unimplemented desc; cloud or .. is nil; cloud provider ~ nil; not running with a cloud provider
        <cannot> get GCE|AWS|Azure|OpenStack|vSphere .. provider; <cannot> create cloud provider; no volume plugin found
        <cannot> read|load|parse ~ config|configuration|cloud-config|csi-config; cluster ID ~ <absent>|not_set|empty
        workload identity federation is not enabled; feature gate .. disabled|not_enabled; config doesn't contain node
        folder|datacenter ~ <absent>; no suitable endpoint; <cannot> get|determine ~ region; error retrieving region
        disk.EnableUUID; empty diskUUID; podInfoOnMount; pod information not provided; tokenRequests"),
    likely(DriverNotOnNode, Always, "
        not found in the list of registered CSI drivers; does not contain driver; no topology key found
        csinode|csinodes|CSINode|csinode.storage.k8s.io|csinodes.storage.k8s.io ~ <absent>
        CSINode for selected node ~ <absent>; <cannot> get ~ NodeID from node; no NodeID annotation
        <cannot> find NodeID for driver; driver ~ not registered; <cannot> get CSI client
        no available topology found; topologyKeys .. not found on any nodes; <cannot> get|find ~ CSINode|csinode
        node ~ has no .. NodeID|node_id; <cannot> find ~ driver|plugin .. registered; error reading server preface"),
    likely(MountHelperMissing, OnNode, "iscsid .. @socket"),
    likely(DriverNotOnNode, OnNode, "dial unix .. <no-route>|<no-file>; @socket .. <no-route>|<no-file>"),
    vague(AttacherNotResponding, Attaching, "dial unix .. <no-route>|<no-file>"),
    vague(ProvisionerNotResponding, Provisioning, "dial unix .. <no-route>|<no-file>"),
    possible(DriverMisconfigured, Always, "
        does not appear staged; not pre-created; no CSIDriver object; no zones found; subscription is not registered
        no volume plugin matched; no provisionable volume plugin; does not match topology keys from CSINode"),
    likely(TopologyConflict, Always, "
        is not in allowed topologies; is not in requisite; ZoneMismatch; not in the same availability zone
        <place> ~ mismatch|not_match|do_not_match|does_not_match|conflict|differs; different <place>
        not .. in|at the same <place>; must|should|needs be|to .. same <place>; needs to be in <place>
        <machine> .. no|not access to .. datastore; datastore ~ not accessible|mounted|shared
        only be attached|created .. <place>; be only attached|created .. <place>; <cannot> .. topology constraints
        cannot be attached to the VM because it is not in zone; availability zones|zone .. do|does not match
        not accessible to all nodes; datastore .. not accessible from|to|on ~ node|host; no shared datastores
        <cannot> pick zones from topology; no compatible datastores .. accessibility
        no topology .. satisfy|match|matches; accessibility|topology requirements ~ cannot|not be|satisfied|met"),
];
