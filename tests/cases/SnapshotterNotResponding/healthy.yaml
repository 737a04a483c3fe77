# The snapshot is ten seconds old.
kind: VolumeSnapshot
metadata: {name: nightly, namespace: shop, uid: nightly, creationTimestamp: "2026-12-01T10:19:50Z"}
spec: {source: {persistentVolumeClaimName: data}, volumeSnapshotClassName: daily}
---
kind: VolumeSnapshotClass
metadata: {name: daily}
driver: ebs.csi.aws.com
