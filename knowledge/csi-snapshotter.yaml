# What the snapshotter says before it calls the driver, or of the driver's answer.
entries:
- pattern: cannot get credentials for snapshot content
  cause: SecretNotFound
  source: kubernetes-csi/external-snapshotter pkg/sidecar-controller/snapshot_controller.go
  example: cannot get credentials for snapshot content "snapcontent-1"
- pattern: cannot retrieve secrets for snapshot content .. secret name or namespace not specified
  cause: InvalidVolumeConfig
  source: kubernetes-csi/external-snapshotter pkg/sidecar-controller/snapshot_controller.go
  example: 'cannot retrieve secrets for snapshot content "snapcontent-1", err: secret name or namespace not specified'
  fix: In the VolumeSnapshotClass, give csi.storage.k8s.io/snapshotter-secret-name its snapshotter-secret-namespace.
- pattern: <cannot> find snapshot for snapshotID
  cause: DataSourceNotReady
  source: kubernetes-csi/external-snapshotter pkg/snapshotter/snapshotter.go
  example: can not find snapshot for snapshotID snap-0d4
