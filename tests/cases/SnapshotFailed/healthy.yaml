# The snapshot is cut, and uploads.
kind: VolumeSnapshot
metadata: {name: nightly, namespace: shop, uid: nightly, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {source: {persistentVolumeClaimName: data}, volumeSnapshotClassName: daily}
status: {boundVolumeSnapshotContentName: snapcontent-nightly, creationTime: "2026-12-01T10:00:02Z"}
---
kind: VolumeSnapshotContent
metadata: {name: snapcontent-nightly}
spec: {driver: ebs.csi.aws.com, volumeSnapshotRef: {namespace: shop, name: nightly}}
status: {snapshotHandle: snap-1}
---
kind: VolumeSnapshotClass
metadata: {name: daily}
driver: ebs.csi.aws.com
