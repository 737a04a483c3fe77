# The only default is another driver's.
kind: VolumeSnapshot
metadata: {name: nightly, namespace: shop, uid: nightly, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {source: {persistentVolumeClaimName: data}}
status:
  error:
    message: >-
      Failed to set default snapshot class with error cannot find default snapshot class
---
kind: VolumeSnapshotClass
metadata: {name: daily}
driver: ebs.csi.aws.com
---
kind: VolumeSnapshotClass
metadata: {name: files, annotations: {snapshot.storage.kubernetes.io/is-default-class: "true"}}
driver: nfs.csi.k8s.io
