# What the scheduler, the controllers and the kubelet say about their own objects.
entries:
- pattern: [bound to non-existent persistentvolume|pv, claim has lost its|reference]
  stages: [Claim, Schedule, Attach, Mount, Release]
  cause: VolumeLost
  confidence: Confirmed
  source: kubernetes/kubernetes pkg/scheduler/framework/plugins
  example: persistentvolumeclaim "a" bound to non-existent persistentvolume "pv-1"
- pattern: [ReadWriteOncePod access mode ~ already|and_is_already, same name and ReadWriteOncePod]
  stages: [Claim, Schedule, Attach, Mount, Release]
  cause: VolumeHeldByOtherPod
  confidence: Confirmed
  source: kubernetes/kubernetes pkg/scheduler/framework/plugins
  example: volume uses the ReadWriteOncePod access mode and is already in use by another pod
- pattern: [exceed max volume count, MaxVolumeCount, VolumeAttachmentLimitExceeded]
  stages: [Claim, Schedule, Attach, Mount, Release]
  cause: AttachLimitReached
  source: kubernetes/kubernetes pkg/scheduler/framework/plugins
  example: '0/2 nodes are available: 2 node(s) exceed max volume count.'
- pattern:
  - volume node affinity conflict
  - match PersistentVolume ~ node affinity
  - no available volume zone
  - NoVolumeZoneConflict
  - VolumeNodeAffinityConflict
  - pv ~ node affinity doesn't match
  stages: [Claim, Schedule, Attach, Mount, Release]
  cause: TopologyConflict
  source: kubernetes/kubernetes pkg/scheduler/framework/plugins
  example: '0/3 nodes are available: 3 node(s) didn''t match PersistentVolume''s node affinity.'
- pattern: storageclass.storage.k8s.io|storageclasses.storage.k8s.io|StorageClass ~ <absent>
  stages: [Claim, Schedule, Attach, Mount, Release]
  cause: StorageClassNotFound
  confidence: Confirmed
  source: kubernetes/kubernetes pkg/scheduler/framework/plugins
  example: storageclass.storage.k8s.io "fast" not found
- pattern: <claim> ~ being deleted
  unless: DataSource
  stages: [Claim, Schedule, Attach, Mount, Release]
  cause: ClaimTerminating
  confidence: Confirmed
  source: kubernetes/kubernetes pkg/scheduler/framework/plugins
  example: persistentvolumeclaim "a" is being deleted
- pattern: [<claim> ~ <absent>, was not created for pod, pod is not owner]
  unless: [DataSource, rpc error]
  stages: [Claim, Schedule, Mount, Release]
  cause: ClaimNotFound
  source: kubernetes/kubernetes pkg/scheduler/framework/plugins
  example: persistentvolumeclaim "a" not found
- pattern: persistentvolumes|PersistentVolume ~ <absent>
  stages: [Claim, Schedule, Attach, Mount, Release]
  cause: VolumeLost
  source: kubernetes/kubernetes pkg/scheduler/framework/plugins
  example: persistentvolume "pv-1" not found
- pattern:
  - exceeded|failed quota .. requested|must_specify
  - forbidden ~ exceeded|failed quota
  - insufficient quota to consume
  stages: [Claim, Schedule, Attach, Mount, Release]
  cause: QuotaExceeded
  source: kubernetes/kubernetes staging/src/k8s.io/apiserver/pkg/admission/plugin/resourcequota
  example: 'persistentvolumeclaims "a" is forbidden: exceeded quota: storage, requested: requests.storage=5Gi'
  fix: The limit is a ResourceQuota of the namespace that the error names. Raise it, or ask for less.
- pattern: not have enough free storage
  stages: [Schedule]
  cause: CapacityExhausted
  source: kubernetes/kubernetes pkg/scheduler/framework/plugins
  example: '0/2 nodes are available: 2 node(s) did not have enough free storage.'
- pattern: find available persistent volumes to bind
  stages: [Schedule]
  cause: NoMatchingVolume
  source: kubernetes/kubernetes pkg/scheduler/framework/plugins
  example: '0/2 nodes are available: 2 node(s) didn''t find available persistent volumes to bind.'
- pattern: CSI driver is not installed on the node
  stages: [Schedule]
  cause: DriverNotOnNode
  source: kubernetes/kubernetes pkg/scheduler/framework/plugins
  example: '0/1 nodes are available: 1 a.example CSI driver is not installed on the node'
- pattern: [had no available disk, NoDiskConflict]
  stages: [Schedule]
  cause: VolumeHeldByOtherPod
  source: kubernetes/kubernetes pkg/scheduler/framework/plugins
  example: '0/1 nodes are available: 1 node(s) had no available disk.'
- pattern: [provisioning failed for PVC, selectedNode annotation reset]
  stages: [Schedule]
  cause: Unknown
  tier: loose
  source: kubernetes/kubernetes pkg/scheduler/framework/plugins
  example: 'binding volumes: provisioning failed for PVC "a"'
- pattern: [binding volumes .. <timeout>, failed to bind volumes .. <timeout>]
  stages: [Schedule]
  cause: OperationTimedOut
  tier: loose
  source: kubernetes/kubernetes pkg/scheduler/framework/plugins
  example: 'binding volumes: context deadline exceeded'
- pattern: [unbound immediate|PersistentVolumeClaims, waiting for ephemeral volume controller]
  stages: [Schedule]
  cause: Unknown
  tier: fallback
  weight: Noise
  source: kubernetes/kubernetes pkg/scheduler/framework/plugins
  example: pod has unbound immediate PersistentVolumeClaims.
- pattern:
  - no persistent volumes available for this claim
  - already bound to a different claim
  - cannot bind to requested volume
  - cannot bind PersistentVolume
  - two claims are bound to the same volume
  - no volume plugin matched name kubernetes.io/no-provisioner
  cause: NoMatchingVolume
  source: kubernetes/kubernetes pkg/controller/volume/persistentvolume/pv_controller.go
  example: 'Cannot bind to requested volume "pv-1": requested PV is too small'
- pattern: waiting for a volume to be created
  cause: ProvisionerNotResponding
  weight: Noise
  source: kubernetes/kubernetes pkg/controller/volume/persistentvolume/pv_controller.go
  example: waiting for a volume to be created, either by external provisioner "a.example" or manually
- pattern: [waiting for first consumer, waiting for pod|pods ~ to be scheduled, external provisioner is provisioning]
  cause: Unknown
  weight: Noise
  source: kubernetes/kubernetes pkg/controller/volume/persistentvolume/pv_controller.go
  example: waiting for first consumer to be created before binding
- pattern: [no volume plugin matched|found, no provisionable volume plugin, provisioning in volume plugin * is disabled]
  cause: DriverMisconfigured
  confidence: Possible
  source: kubernetes/kubernetes pkg/volume/plugins.go
  example: 'no volume plugin matched name: kubernetes.io/glusterfs'
  fix: >-
    Kubernetes has no built-in plugin of this name, or has removed it. Install the storage system's CSI driver and use a
    class that names it; a flexVolume driver belongs in the kubelet's --volume-plugin-dir.
# Says that Kubernetes waits for a holder, not why.
- pattern:
  - Multi-Attach error
  - waiting for detach for volume
  - already used by pod
  - already exclusively attached .. attached to another
  cause: VolumeHeldByOtherPod
  weight: Noise
  source: kubernetes/kubernetes pkg/controller/volume/attachdetach/reconciler/reconciler.go
  example: Multi-Attach error for volume "pvc-1" Volume is already used by pod(s) web-1
- pattern: volume attachment is being deleted
  cause: DetachStuck
  weight: Noise
  source: kubernetes/kubernetes pkg/volume/csi
  example: volume attachment is being deleted
- pattern:
  - volume attachment has been deleted
  - PVC is not bound
  - not yet reported .. in use
  - has not been added to the list of VolumesInUse
  - not attached according to node status
  cause: Unknown
  weight: Noise
  source: kubernetes/kubernetes pkg/volume/csi
  example: volume attachment has been deleted
- pattern:
  - timed out waiting for external-attacher
  - waiting for external-attacher
  - attach|attachment|attachdetachment timeout for volume
  cause: AttacherNotResponding
  weight: Vague
  source: kubernetes/kubernetes pkg/volume/csi
  example: timed out waiting for external-attacher of a.example CSI driver to attach volume vol-1
- pattern: [not found in the list of registered CSI drivers, <cannot> get CSI client]
  cause: DriverNotOnNode
  source: kubernetes/kubernetes pkg/volume/csi
  example: >-
    attacher.MountDevice failed to create newCsiDriverClient: driver name a.example not found in the list of registered
    CSI drivers
- pattern: <cannot> find the secret * in the namespace * with error secret|secrets ~ <absent>
  cause: SecretNotFound
  source: kubernetes/kubernetes pkg/volume/csi
  example: 'failed to find the secret login in the namespace shop with error: secrets "login" not found'
  fix: >-
    The PV names this Secret and its namespace, under spec.csi. Create it there: the PV's reference cannot be edited.
- pattern: [empty namespace may not be set, resource name may not be empty]
  cause: InvalidVolumeConfig
  source: kubernetes/kubernetes pkg/volume/csi
  example: >-
    failed to find the secret a in the namespace with error: an empty namespace may not be set when a resource name is
    provided
  fix: >-
    The PV or its class names a Secret without its name or namespace. Give both in the class's csi.storage.k8s.io
    parameters; a PV that exists keeps the reference it was made with.
- pattern: volume mode * not supported by driver
  cause: InvalidVolumeConfig
  source: kubernetes/kubernetes pkg/volume/csi
  example: volume mode "Ephemeral" not supported by driver a.example (only supports ["Persistent"])
  fix: >-
    Use the driver in the way that its CSIDriver's volumeLifecycleModes lists: through a claim if Persistent, inline if
    Ephemeral.
- pattern:
  - not supported by driver * no CSIDriver object
  - csidriver.storage.k8s.io|csidrivers.storage.k8s.io ~ <absent>
  cause: DriverMisconfigured
  source: kubernetes/kubernetes pkg/volume/csi
  example: volume mode "Ephemeral" not supported by driver a.example (no CSIDriver object)
  fix: Install the driver with its CSIDriver object, and check the spelling of its name in the Pod.
- pattern: has GET error for volume attachment .. <absent>
  stages: [Mount]
  cause: KubeletLookupFailed
  confidence: Possible
  source: kubernetes/kubernetes pkg/volume/csi
  example: 'volume vol-1 has GET error for volume attachment csi-1: volumeattachments.storage.k8s.io "csi-1" not found'
- pattern:
  - error retrieving node
  - failed to fetch PVC|PV .. from API server
  - has GET error for volume attachment
  - '@kube-api .. <no-route>|<timeout>'
  - <cannot> get|retrieve ~ VolumeAttachment
  stages: [Mount]
  cause: KubeletLookupFailed
  source: kubernetes/kubernetes pkg/volume/csi
  example: 'volume vol-1 has GET error for volume attachment csi-1: etcdserver: request timed out'
- pattern: [applyFSGroup failed, SetVolumeOwnership]
  cause: OwnershipNotApplied
  tier: loose
  source: kubernetes/kubernetes pkg/volume/csi
  example: 'applyFSGroup failed for vol vol-1: lchown /var/lib/kubelet/pods/1/a: operation not permitted'
- pattern: applyFSGroup failed .. <denied>|not_supported|invalid_argument
  cause: OwnershipNotApplied
  source: kubernetes/kubernetes pkg/volume/csi
  example: 'applyFSGroup failed for vol vol-1: chown /var/lib/kubelet/pods/1/a: permission denied'
  fix: >-
    On a network filesystem, the server may not let root change owners (root_squash). Set the owner on the server and
    leave fsGroup out, or set the CSIDriver's fsGroupPolicy to None.
- pattern: applyFSGroup failed .. lstat @kubelet-dir <no-file>
  cause: DriverMisconfigured
  confidence: Possible
  source: kubernetes/kubernetes pkg/volume/csi
  example: >-
    applyFSGroup failed for vol 1: lstat /var/snap/microk8s/common/var/lib/kubelet/pods/1/mount: no such file or
    directory
  fix: >-
    The driver mounted the volume where this kubelet cannot see it. Set the kubelet's directory in the driver's chart:
    /var/lib/k0s/kubelet on k0s, /var/snap/microk8s/common/var/lib/kubelet on MicroK8s.
- pattern: setting volume ownership
  cause: OwnershipNotApplied
  source: kubernetes/kubernetes pkg/volume/volume_linux.go
  example: Setting volume ownership for /var/lib/kubelet/pods/1/a is taking longer than expected
  fix: >-
    Set fsGroupChangePolicy: OnRootMismatch in the Pod's securityContext, so that the kubelet does not walk every file
    at each start.
  risk: Downtime
- pattern:
  - two different SELinux contexts
  - failed to construct SELinux label
  - conflicting SELinux labels
  - different SELinux label
  - SELinuxLabel|SELinuxChangePolicy .. conflicts
  cause: OwnershipNotApplied
  source: kubernetes/kubernetes pkg/kubelet/volumemanager
  example: 'conflicting SELinux labels of volume pvc-1: "s0:c1" and "s0:c2"'
  fix: 'Give the Pods that share the volume the same seLinuxOptions, or seLinuxChangePolicy: Recursive.'
  risk: Downtime
- pattern: has volumeMode ~ block|filesystem but is specified
  cause: InvalidVolumeConfig
  source: kubernetes/kubernetes pkg/kubelet/volumemanager
  example: volume raw has volumeMode Block, but is specified in volumeMounts
  fix: List a Block claim under volumeDevices, and a Filesystem claim under volumeMounts.
- pattern:
  - unmounted volumes
  - unable to mount volumes for pod
  - unattached/unmounted volumes
  - unmounted volumes .. <timeout>|timed_out_waiting|context_deadline_exceeded|context_canceled
  - timeout expired waiting for volumes
  cause: Unknown
  tier: loose
  weight: Noise
  source: kubernetes/kubernetes pkg/kubelet/volumemanager
  example: >-
    Unable to attach or mount volumes: unmounted volumes=[data], unattached volumes=[data]: timed out waiting for the
    condition
- pattern: [NodeAffinity check failed, no matching NodeSelectorTerms]
  cause: TopologyConflict
  source: kubernetes/kubernetes pkg/volume/util/operationexecutor/operation_generator.go
  example: 'MountVolume.NodeAffinity check failed for volume "pv-1" : no matching NodeSelectorTerms'
- pattern: [MountOptionSupport check failed, mount options are not supported]
  cause: InvalidVolumeConfig
  source: kubernetes/kubernetes pkg/volume/util/operationexecutor/operation_generator.go
  example: >-
    MountVolume.MountOptionSupport check failed for volume "pv-1" : mount options are not supported for this volume type
  fix: 'Take mountOptions out of the PV: this type of volume has none.'
- pattern: [while expanding volume, NodeExpandVolume, Expander.NodeExpand]
  stages: [Mount]
  cause: ResizeFailed
  tier: loose
  source: kubernetes/kubernetes pkg/volume/util/operationexecutor/operation_generator.go
  example: 'MountVolume.NodeExpandVolume failed for volume "pvc-1" : exit status 1'
- pattern:
  - failed to fetch token
  - failed to create a service account token
  - TokenRequestProjection
  - failed to get service accoount|account token
  - TokenRequest .. <unsupported>|not_enabled
  - does not have TokenRequest endpoints
  - failed to fetch token .. no_relationship_found|<no-route>|<timeout>|cannot_create
  unless: rpc error .. failed to fetch token
  stages: [Mount]
  cause: TokenRequestFailed
  source: kubernetes/kubernetes pkg/kubelet/token/token_manager.go
  example: 'failed to fetch token: pod "web-1" not found'
- pattern: serviceaccounts ~ <absent>
  stages: [Mount]
  cause: TokenRequestFailed
  source: kubernetes/kubernetes pkg/kubelet/token/token_manager.go
  example: 'failed to fetch token: serviceaccounts "app" not found'
  fix: >-
    Create the ServiceAccount in the Pod's namespace, or correct serviceAccountName. A Pod made before its account was
    made anew has to be replaced.
- pattern: [object ~ not registered, failed to sync Secret|ConfigMap cache, propagate object cache]
  stages: [Mount]
  cause: KubeletLookupFailed
  source: kubernetes/kubernetes pkg/kubelet/util/manager
  example: 'failed to sync configmap cache: timed out waiting for the condition'
- pattern:
  - no relationship found between node
  - no path found to object
  - user system node .. cannot get|list|watch|create
  stages: [Attach, Mount, Release]
  cause: KubeletLookupFailed
  source: kubernetes/kubernetes plugin/pkg/auth/authorizer/node
  example: >-
    User "system:node:n-1" cannot get resource "secrets": no relationship found between node 'n-1' and this object
- pattern: references non-existent config|secret key
  cause: KeyNotFound
  confidence: Confirmed
  source: kubernetes/kubernetes pkg/volume/configmap, pkg/volume/secret
  example: 'configmap references non-existent config key: app.conf'
- pattern: configmaps|ConfigMap ~ <absent>
  unless: rpc error
  stages: [Mount]
  cause: ConfigMapNotFound
  confidence: Confirmed
  source: kubernetes/kubernetes pkg/volume/configmap, pkg/volume/secret
  example: configmap "settings" not found
- pattern: secret|secrets ~ <absent>
  unless: [key|field ~ <absent> in secret|secrets, secret id]
  cause: SecretNotFound
  source: kubernetes/kubernetes pkg/volume/configmap, pkg/volume/secret
  example: secret "login" not found
- pattern: hostPath type check failed
  cause: HostPathInvalid
  confidence: Confirmed
  source: kubernetes/kubernetes pkg/volume/hostpath/host_path.go
  example: 'hostPath type check failed: /srv/a is not a directory'
# Every kubelet makes these folders itself.
- pattern: hostPath type check failed @kubelet-dir is not a directory
  cause: HostPathInvalid
  confidence: Confirmed
  source: kubernetes/kubernetes pkg/volume/hostpath/host_path.go
  example: 'hostPath type check failed: /var/lib/kubelet/plugins_registry is not a directory'
  fix: >-
    This kubelet probably keeps its files elsewhere, so set the kubelet's directory in the driver's chart:
    /var/lib/k0s/kubelet on k0s, /var/snap/microk8s/common/var/lib/kubelet on MicroK8s, else the kubelet's --root-dir.
    Making the folder only hides the fault.
- pattern: hostPath type check failed @socket is not a socket file
  cause: HostPathInvalid
  confidence: Confirmed
  source: kubernetes/kubernetes pkg/volume/hostpath/host_path.go
  example: 'hostPath type check failed: /var/run/docker.sock is not a socket file'
  fix: >-
    If this is the container runtime's socket, the node may run another runtime: containerd's is
    /run/containerd/containerd.sock, on k3s and RKE2 /run/k3s/containerd/containerd.sock.
- pattern: [unknown storage medium, hugePages storage requested, multiple huge page sizes]
  cause: InvalidVolumeConfig
  source: kubernetes/kubernetes pkg/volume/emptydir/empty_dir.go
  example: unknown storage medium "memory"
  fix: >-
    An emptyDir's medium is empty, Memory or HugePages-SIZE, spelt just so. For huge pages, a container must request
    that size.
- pattern: [multiple volume plugins matched, no block volume plugin matched]
  cause: InvalidVolumeConfig
  source: kubernetes/kubernetes pkg/volume/plugins.go
  example: 'multiple volume plugins matched: kubernetes.io/secret,kubernetes.io/configmap'
- pattern: NewMounter initialization failed .. path ~ does not exist
  cause: HostPathInvalid
  source: kubernetes/kubernetes pkg/volume/local/local.go
  example: 'MountVolume.NewMounter initialization failed for volume "pv-1" : path "/mnt/a" does not exist'
  fix: >-
    If the path does exist on the node, the kubelet runs in a container and cannot see it. Add it under
    machine.kubelet.extraMounts on Talos, or the kubelet's extra_binds on RKE.
  risk: Downtime
- pattern: missing value for
  stages: [Container]
  cause: SubPathInvalid
  source: kubernetes/kubernetes pkg/kubelet/container/helpers.go
  example: 'Error: missing value for POD_NAME'
  fix: Define the variable that subPathExpr uses in the container's env.
- pattern:
  - <cannot> prepare|create SubPath
  - '@subpath .. not_a_directory|no_such_file|is_a_directory'
  - trying to mount a directory onto a file
  - lstat @kubelet-dir .. SubPath
  - SubPath ~ <absent>|must_not|not_allowed
  - SubPathExpr
  stages: [Mount]
  cause: SubPathInvalid
  source: kubernetes/kubernetes pkg/kubelet/kubelet_pods.go
  example: 'Error: failed to prepare subPath for volumeMount "conf" of container "app"'
- pattern: <cannot> prepare|create SubPath .. permission denied
  stages: [Mount]
  cause: OwnershipNotApplied
  confidence: Possible
  source: kubernetes/kubernetes pkg/kubelet/kubelet_pods.go
  example: 'failed to prepare subPath for volumeMount "a": lstat /var/lib/kubelet/pods/1/a: permission denied'
  fix: >-
    The kubelet, as root, may not enter or make the subPath. On NFS that is usually root_squash: let others search the
    folders on the way, and make the subPath on the server.
- pattern: SubPath|@subpath .. stale|transport_endpoint_is_not_connected
  stages: [Mount]
  cause: StaleMount
  source: kubernetes/kubernetes pkg/kubelet/kubelet_pods.go
  example: 'failed to prepare subPath for volumeMount "a": transport endpoint is not connected'
- pattern: [failed to mkdir|generate_spec .. read-only file system, creating mount source path .. read-only file system]
  unless: '@kubelet-dir'
  stages: [Mount]
  cause: HostPathInvalid
  source: containerd/containerd and cri-o/cri-o, as the kubelet relays them; not checked against their source
  example: 'failed to generate spec: failed to mkdir "/usr/libexec/a": mkdir /usr/libexec/a: read-only file system'
  fix: >-
    The node's system is read-only at this path, as on Talos, Flatcar, Bottlerocket and Container-Optimized OS. Use a
    path under /var.
- pattern: creating mount source path .. file_exists|<denied>|<no-file>
  unless: '@kubelet-dir'
  stages: [Mount]
  cause: HostPathInvalid
  source: containerd/containerd and cri-o/cri-o, as the kubelet relays them; not checked against their source
  example: 'error while creating mount source path /srv/a: mkdir /srv/a: permission denied'
- pattern: mounting @kubelet-dir to rootfs .. not a directory
  stages: [Mount]
  cause: SubPathInvalid
  source: containerd/containerd and cri-o/cri-o, as the kubelet relays them; not checked against their source
  example: 'error mounting "/var/lib/kubelet/pods/1/volumes/a" to rootfs at "/etc/app.conf": not a directory'
  fix: The volume is a folder and the mountPath a file. To replace one file, add subPath with its key.
- pattern: [duplicate mount point, mount path must be absolute]
  stages: [Mount]
  cause: InvalidVolumeConfig
  source: containerd/containerd and cri-o/cri-o, as the kubelet relays them; not checked against their source
  example: 'Error response from daemon: Duplicate mount point: /data'
- pattern: [bind source path does not exist, mounts denied]
  stages: [Mount]
  cause: HostPathInvalid
  confidence: Possible
  source: containerd/containerd and cri-o/cri-o, as the kubelet relays them; not checked against their source
  example: 'invalid mount config for type "bind": bind source path does not exist: /srv/a'
- pattern: at stage container volume configuration
  stages: [Mount]
  cause: OwnershipNotApplied
  confidence: Possible
  source: containerd/containerd and cri-o/cri-o, as the kubelet relays them; not checked against their source
  example: >-
    Kubelet may be retrying requests that are timing out in CRI-O due to system load. Currently at stage container
    volume configuration: context deadline exceeded
  fix: >-
    CRI-O is probably relabelling a volume with very many files. Have it skip that, with the TrySkipVolumeSELinuxLabel
    annotation and a RuntimeClass that allows it.
  risk: Downtime
- pattern: [not a shared mount, not a shared or slave mount]
  stages: [Mount]
  cause: DriverMisconfigured
  source: containerd/containerd and cri-o/cri-o, as the kubelet relays them; not checked against their source
  example: path /var/lib/kubelet is mounted on / but it is not a shared mount
  fix: >-
    Mount propagation is off on this node. Make the mount that the error names shared (mount --make-rshared), also at
    boot.
- pattern:
  - failed to copy xattrs
  - error setting label
  - <cannot> relabel
  - SELinux relabeling
  - relabel failed
  - lsetxattr
  - setfilecon
  - error setting label .. no_space_left_on_device
  stages: [Mount]
  cause: OwnershipNotApplied
  source: containerd/containerd and cri-o/cri-o, as the kubelet relays them; not checked against their source
  example: 'relabel failed /var/lib/kubelet/pods/1/a: lsetxattr: operation not supported'
- pattern:
  - forbidden .. user .. cannot get|list|watch|create|update|patch|delete
  - user system serviceaccount .. cannot
  - RBAC .. clusterrole|role|clusterrole.rbac.authorization.k8s.io ~ <absent>
  unless: user system node
  cause: DriverForbidden
  source: kubernetes/kubernetes staging/src/k8s.io/apiserver/pkg/endpoints/handlers/responsewriters/errors.go
  example: 'secrets "a" is forbidden: User "system:serviceaccount:b:c" cannot get resource "secrets" in API group ""'
- pattern:
  - against any pod security policy
  - violates PodSecurity
  - unable to admit pod
  - privileged .. disallowed by cluster policy
  - pods * is forbidden .. admission_webhook|PodSecurityPolicy
  - admission webhook .. denied .. HostPath|privileged
  - against any security context constraint
  stages: [Claim, Mount]
  cause: DriverForbidden
  confidence: Possible
  source: kubernetes/kubernetes staging/src/k8s.io/pod-security-admission
  example: 'pods "helper" is forbidden: violates PodSecurity "baseline:latest": hostPath volumes'
  fix: >-
    The driver's helper Pod needs host access. Label the driver's namespace
    pod-security.kubernetes.io/enforce=privileged, or on OpenShift give its account the privileged SCC.
- pattern: [no matches for kind, server could not find the requested resource]
  cause: DriverMisconfigured
  tier: general
  source: kubernetes/kubernetes staging/src/k8s.io/apimachinery/pkg/api
  example: no matches for kind "VolumeSnapshot" in version "snapshot.storage.k8s.io/v1"
  fix: >-
    The driver asks for an API that the cluster does not serve. Install the CRDs that come with it, or a release of the
    driver that suits this Kubernetes version.
- pattern: [selfLink was empty, can't make reference]
  cause: DriverMisconfigured
  source: kubernetes/kubernetes staging/src/k8s.io/client-go/tools/reference/ref.go
  example: 'unexpected error getting claim reference: selfLink was empty, can''t make reference'
  fix: >-
    This provisioner is too old for Kubernetes 1.20 and later. Upgrade its image; for nfs-client, to
    nfs-subdir-external-provisioner 4.
