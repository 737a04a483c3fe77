product: Cloud Storage FUSE
drivers: [gcsfuse.csi.storage.gke.io]
signs: [gcsfuse.csi.storage.gke.io, gcsfuse, gke-gcsfuse-sidecar, failed to get GCS bucket]
fixes:
  ProviderUnauthorized:
    fix: >-
      Grant the Pod's Kubernetes service account roles/storage.objectViewer or roles/storage.objectUser on the bucket
      through Workload Identity, and check that the Pod runs as that account.
  ProviderUnreachable:
    fix: >-
      Check that the Pod can reach the GKE metadata server and Cloud Storage. A network policy must allow both, and
      under Istio the metadata server's address must bypass the proxy.
  DriverNotOnNode:
    fix: >-
      Check that the cluster's GcsFuseCsiDriver add-on is enabled, and that a gcsfusecsi-node Pod runs on the node. On a
      new node this passes by itself.
  StaleMount:
    fix: >-
      If the gke-gcsfuse-sidecar container ran out of memory, raise the gke-gcsfuse/memory-limit annotation on the Pod
      template. Only a new Pod gets a working mount.
    risk: Downtime
entries:
- pattern: failed to find the sidecar container
  cause: InvalidVolumeConfig
  source: GoogleCloudPlatform/gcs-fuse-csi-driver pkg/csi_driver/node.go
  example: 'rpc error: code = FailedPrecondition desc = failed to find the sidecar container in Pod spec'
  fix: >-
    Put the annotation gke-gcsfuse/volumes: "true" on the Pod template, not on the workload itself. If it is there,
    check that the driver's webhook runs.
  risk: Downtime
- pattern: webhook failed to inject the sidecar
  cause: DriverMisconfigured
  source: GoogleCloudPlatform/gcs-fuse-csi-driver pkg/csi_driver/node.go
  example: 'rpc error: code = Internal desc = the webhook failed to inject the sidecar container into the Pod spec'
  fix: >-
    Check that the driver's mutating webhook runs and that the API server reaches it. The sidecar is added only when a
    Pod is created, so this Pod has to be replaced.
  risk: Downtime
- pattern: Workload Identity Federation is not enabled
  cause: DriverMisconfigured
  source: GoogleCloudPlatform/gcs-fuse-csi-driver pkg/csi_driver/node.go
  example: >-
    rpc error: code = FailedPrecondition desc = Workload Identity Federation is not enabled on node. Please make sure
    this is enabled on both cluster and node pool level
  fix: 'Enable Workload Identity on the cluster, and run the Pod in a node pool with --workload-metadata=GKE_METADATA.'
- pattern: [failed to prepare storage service, storage service manager failed to setup service]
  cause: ProviderUnauthorized
  tier: loose
  source: GoogleCloudPlatform/gcs-fuse-csi-driver docs/troubleshooting.md
  example: >-
    rpc error: code = Unauthenticated desc = failed to prepare storage service: storage service manager failed to setup
    service: timed out waiting for the condition
  fix: >-
    Check Workload Identity for the Pod's service account: any iam.gke.io/gcp-service-account annotation must name a
    Google account that grants it roles/iam.workloadIdentityUser. A new grant takes a few minutes.
- pattern: does not have storage.objects.list|storage.objects.get|storage.buckets.get access
  cause: ProviderUnauthorized
  source: GoogleCloudPlatform/gcs-fuse-csi-driver docs/troubleshooting.md
  example: >-
    rpc error: code = PermissionDenied desc = failed to get GCS bucket "media": googleapi: Error 403: Caller does not
    have storage.objects.list access to the Google Cloud Storage bucket.
  fix: >-
    Grant roles/storage.objectViewer, or roles/storage.objectUser for writing, on the bucket to the Pod's Kubernetes
    service account or the Google account it is linked to. Check the Pod's serviceAccountName and the bucket's name.
- pattern: [bucket doesn't exist, bucket does not exist]
  cause: DiskNotFound
  source: GoogleCloudPlatform/gcs-fuse-csi-driver docs/troubleshooting.md
  example: 'rpc error: code = NotFound desc = failed to get GCS bucket "media": storage: bucket doesn''t exist'
  fix: >-
    Check the bucket's name, which is the PV's volumeHandle or an inline volume's bucketName. It is the bare name; a
    folder goes in the only-dir mount option.
- pattern: [incorrect usage, flag provided but not defined, unknown flag, invalid argument * for * flag]
  cause: InvalidVolumeConfig
  source: GoogleCloudPlatform/gcs-fuse-csi-driver pkg/csi_driver/utils.go
  example: >-
    rpc error: code = InvalidArgument desc = the sidecar container failed with error: Incorrect Usage. flag provided but
    not defined: -cache
  fix: Correct that flag in the volume's mountOptions. It must be one that the sidecar's version of gcsfuse knows.
- pattern: [signal killed, terminated due to OOMKilled]
  cause: DriverCrashed
  source: GoogleCloudPlatform/gcs-fuse-csi-driver docs/troubleshooting.md
  example: >-
    rpc error: code = ResourceExhausted desc = the sidecar container terminated due to OOMKilled, exit code: 137
  fix: >-
    The gcsfuse process was killed, most often for lack of memory. Raise the gke-gcsfuse/memory-limit annotation on the
    Pod template.
  risk: Downtime
- pattern: [sidecar container terminated due to, gcsfuse exited with error]
  cause: DriverCrashed
  tier: loose
  source: GoogleCloudPlatform/gcs-fuse-csi-driver docs/troubleshooting.md
  example: 'rpc error: code = Internal desc = the sidecar container terminated due to Error, exit code: 255'
  fix: >-
    Read the log of the Pod's gke-gcsfuse-sidecar container. If the Pod has a cache or buffer volume of its own, check
    that it sets an fsGroup.
- pattern: aborted due to rate limit
  cause: ProviderThrottled
  weight: Vague
  source: GoogleCloudPlatform/gcs-fuse-csi-driver pkg/csi_driver/node.go
  example: >-
    rpc error: code = Aborted desc = NodePublishVolume request is aborted due to rate limit: rate: Wait(n=1) would
    exceed context deadline
  fix: The node plugin paces its own mounts. This passes by itself as the node's Pods start.
- pattern: quota_exceeded .. Security Token Service
  cause: ProviderThrottled
  source: GoogleCloudPlatform/gcs-fuse-csi-driver docs/troubleshooting.md
  example: >-
    rpc error: code = Internal desc = failed to get GCS bucket "media":
    {"error":"quota_exceeded","error_description":"[Security Token Service] The request was throttled"}
  fix: >-
    Many Pods starting at once used up the Security Token Service quota. Set the volume attribute
    skipCSIBucketAccessCheck to "true", or raise that quota.
- pattern: [failed to setup metadata service, failed to set up metadata service]
  cause: ProviderUnreachable
  tier: loose
  source: GoogleCloudPlatform/gcs-fuse-csi-driver docs/troubleshooting.md
  example: >-
    rpc error: code = Unavailable desc = "sidecar bucket access check error":failed to setup metadata service: failed to
    get project
  fix: >-
    Check that gke-metadata-server runs on the node and that no network policy blocks it. On a new node it may start
    after the Pod; later GKE versions wait for it.
- pattern: requires that Uniform Bucket Level Access be enabled
  cause: ProviderUnauthorized
  source: GoogleCloudPlatform/gcs-fuse-csi-driver docs/troubleshooting.md
  example: >-
    rpc error: code = Internal desc = gcsfuse: googleapi: Error 412: The type of authentication token used for this
    request requires that Uniform Bucket Level Access be enabled., conditionNotMet
  fix: >-
    Link the Pod's service account to a Google service account that may use the bucket. Uniform bucket-level access also
    mends this, but ends all access that relies on object ACLs.
- pattern: only accepts a valid Quantity|bool|int value
  cause: InvalidVolumeConfig
  source: GoogleCloudPlatform/gcs-fuse-csi-driver pkg/csi_driver/utils.go
  example: >-
    rpc error: code = InvalidArgument desc = volume attribute fileCacheCapacity only accepts a valid Quantity value, got
    "x"
- pattern: invalid bucket name
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = failed to get GCS bucket "gs://media": googleapi: Error 400: Invalid bucket name
  fix: >-
    Give the bare bucket name as the volumeHandle or bucketName, with no scheme. A folder goes in the only-dir mount
    option.
- pattern: requester pays bucket but no user project
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = failed to get GCS bucket "media": googleapi: Error 400: Bucket is a requester pays
    bucket but no user project provided.
  fix: >-
    Name the paying project in the billing-project mount option; the Pod's identity needs serviceusage.services.use
    there. If the driver's own check still fails, set skipCSIBucketAccessCheck.
