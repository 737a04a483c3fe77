# The driver's controller has no csi-snapshotter.
kind: VolumeSnapshot
metadata: {name: nightly, namespace: shop, uid: nightly, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {source: {persistentVolumeClaimName: data}, volumeSnapshotClassName: daily}
status: {boundVolumeSnapshotContentName: snapcontent-nightly}
---
kind: VolumeSnapshotContent
metadata: {name: snapcontent-nightly}
spec: {driver: ebs.csi.aws.com, volumeSnapshotRef: {namespace: shop, name: nightly}}
---
kind: VolumeSnapshotClass
metadata: {name: daily}
driver: ebs.csi.aws.com
