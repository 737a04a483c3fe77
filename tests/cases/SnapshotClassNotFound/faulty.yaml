# The class is misspelt.
kind: VolumeSnapshot
metadata: {name: nightly, namespace: shop, uid: nightly, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {source: {persistentVolumeClaimName: data}, volumeSnapshotClassName: dayly}
status:
  error:
    message: >-
      Failed to get snapshot class with error volumesnapshotclass.snapshot.storage.k8s.io "dayly" not found
---
kind: VolumeSnapshotClass
metadata: {name: daily}
driver: ebs.csi.aws.com
