product: JuiceFS
drivers: [juicefs]
signs: [Could not mount juicefs, juicefs format|auth error, mount.juicefs]
fixes:
  DriverNotOnNode:
    fix: >-
      Check the juicefs-csi-node Pod on this node, its tolerations, and that the chart's kubeletDir is the kubelet's
      root-dir. In sidecar mode, the Pod's namespace needs the label juicefs.com/enable-injection=true.
  ProviderUnreachable:
    fix: >-
      Check that the metadata engine in the Secret's metaurl and the object store in its bucket resolve and answer from
      the CSI node Pod. A Service's name must include its namespace.
  ProviderUnauthorized:
    fix: >-
      Check the volume's Secret: token, or the password in metaurl (percent-encode special characters), and that
      access-key and secret-key may read and write the bucket.
  StaleMount:
    fix: >-
      Check whether the Mount Pod has restarted or exited, in its log and against its memory limit. Set mountPropagation
      to HostToContainer on the workload's volume mount so that it recovers by itself; that restarts its Pods.
    risk: Downtime
entries:
- pattern: Empty name|metaurl
  cause: InvalidVolumeConfig
  source: juicedata/juicefs-csi-driver pkg/config/command.go
  example: >-
    rpc error: code = Internal desc = Could not mount juicefs: rpc error: code = InvalidArgument desc = Empty name
  fix: >-
    The Secret needs name, and metaurl (or token for the cloud service). Check that the PV's nodePublishSecretRef or the
    StorageClass's node-publish-secret parameters point to it.
- pattern: the token or volume is invalid
  cause: ProviderUnauthorized
  source: juicedata/juicefs-csi-driver docs/en/administration/troubleshooting.md
  example: >-
    rpc error: code = Internal desc = Could not mount juicefs: juicefs auth error: Failed to fetch configuration for
    volume 'data', the token or volume is invalid.
  fix: >-
    Compare name and token in the Secret with the filesystem's in the JuiceFS console. The community edition needs
    metaurl instead.
- pattern: juicefs status|format|auth * timed out
  cause: ProviderUnreachable
  confidence: Possible
  source: juicedata/juicefs-csi-driver pkg/config/command.go, pkg/juicefs/juicefs.go
  example: 'rpc error: code = Internal desc = Could not mount juicefs: juicefs status 16s timed out'
- pattern:
  - mount pod is not running in
  - mount point is not ready in
  - mount isn't ready in
  - wait for mount * ready failed
  - mount pod * deleting timeout
  cause: OperationTimedOut
  tier: loose
  source: juicedata/juicefs-csi-driver pkg/util/resource/pod.go
  example: >-
    rpc error: code = Internal desc = Could not mount juicefs: mount point is not ready in 60s, mountpod:
    juicefs-node-1-pvc-1-abcdef
  fix: >-
    Read the events and log of the Mount Pod in the driver's namespace. If it is Pending, lower its requests (1 CPU and
    1 GiB by default) or check its image; if it crashes, check mountOptions and the Secret.
- pattern:
  - invalid mount option
  - invalid format options
  - Parse format options error
  - Parse yaml or json error
  - is greater than pod memory limit
  cause: InvalidVolumeConfig
  source: juicedata/juicefs-csi-driver pkg/config/setting.go
  example: >-
    rpc error: code = Internal desc = Could not mount juicefs: genAndValidOptions error: buffer-size 2048 MiB is greater
    than pod memory limit 1Gi
  fix: >-
    Check mountOptions, and format-options, envs and configs in the Secret; the last two are JSON or YAML maps.
    buffer-size must be below the Mount Pod's memory limit.
- pattern: claim Selector is not supported
  cause: InvalidVolumeConfig
  source: juicedata/juicefs-csi-driver docs/en/administration/troubleshooting-cases.md
  example: claim Selector is not supported
  fix: For a static PV, set storageClassName to an empty string in both the PV and the claim.
- pattern: is too small at least 1GiB for quota
  cause: InvalidVolumeConfig
  source: juicedata/juicefs-csi-driver pkg/juicefs/juicefs.go
  example: >-
    rpc error: code = Internal desc = Could not set quota: capacity 10485760 is too small, at least 1GiB for quota
  fix: Ask for at least 1Gi.
- pattern: read-only mode cannot be used
  cause: InvalidVolumeConfig
  source: juicedata/juicefs-csi-driver pkg/driver/controller.go
  example: >-
    rpc error: code = InvalidArgument desc = Dynamic mounting uses the sub-path named pv name as data isolation, so
    read-only mode cannot be used.
  fix: Ask for ReadWriteMany, or use a static PV to read data that exists.
- pattern: is not equal csi mounted kubelet root-dir
  cause: DriverMisconfigured
  source: juicedata/juicefs-csi-driver pkg/juicefs/juicefs.go
  example: >-
    rpc error: code = InvalidArgument desc = target kubelet rootdir /data/kubelet is not equal csi mounted kubelet
    root-dir /var/lib/kubelet
  fix: Set the chart's kubeletDir to the kubelet's root-dir.
- pattern:
  - database is not formatted
  - database * is not formatted
  cause: InvalidVolumeConfig
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not mount juicefs: <FATAL>: load setting: database is not formatted, please
    run `juicefs format ...` first
  fix: >-
    Check that metaurl names the database that holds this filesystem, and that it has not lost its data. For a new
    filesystem, the Secret also needs storage and bucket.
- pattern:
  - cannot update volume
  - Storage .. is not empty please clean it up
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not mount juicefs: juicefs format error: <FATAL>: cannot update volume name
    from data to media
  fix: >-
    The Secret's name, metaurl and bucket do not belong together. Use the values that the filesystem was made with, or a
    new name and database for a new one.
- pattern: Storage .. is not configured correctly
  cause: InvalidVolumeConfig
  tier: loose
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not mount juicefs: juicefs format error: <FATAL>: Storage s3://data/ is not
    configured correctly: Failed to put
  fix: Check storage, bucket, access-key and secret-key in the Secret; bucket is the full endpoint address.
- pattern:
  - WRONGPASS
  - NOAUTH
  - password authentication failed
  - InvalidAccessKeyId
  - SignatureDoesNotMatch
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not mount juicefs: juicefs format error: <FATAL>: load setting: WRONGPASS
    invalid username-password pair or user is disabled.
- pattern:
  - Invalid meta driver
  - object storage invalid storage
  - only alphabet number and
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = Could not mount juicefs: <FATAL>: Invalid meta driver: http'
  fix: >-
    Check the Secret: metaurl starts with an engine such as redis, mysql or postgres, storage is a type such as s3 or
    minio, and name is 3 to 63 lower-case letters, digits and hyphens.
- pattern: BindTarget mountPath * not mounted
  cause: StaleMount
  confidence: Possible
  source: juicedata/juicefs-csi-driver pkg/juicefs/juicefs.go
  example: >-
    rpc error: code = Internal desc = Could not bind "/jfs/pvc-1" at "/mnt/a": BindTarget: mountPath /jfs/pvc-1 not
    mounted
  fix: Read the log of the volume's Mount Pod on this node for why its mount is gone.
