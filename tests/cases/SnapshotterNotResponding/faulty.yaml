# The cluster has the CRDs, and no snapshot-controller.
kind: VolumeSnapshot
metadata: {name: nightly, namespace: shop, uid: nightly, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {source: {persistentVolumeClaimName: data}, volumeSnapshotClassName: daily}
---
kind: VolumeSnapshotClass
metadata: {name: daily}
driver: ebs.csi.aws.com
