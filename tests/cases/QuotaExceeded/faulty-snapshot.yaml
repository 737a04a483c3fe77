# The account may have no more snapshots.
kind: VolumeSnapshot
metadata: {name: nightly, namespace: shop, uid: nightly, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {source: {persistentVolumeClaimName: data}, volumeSnapshotClassName: daily}
status: {boundVolumeSnapshotContentName: snapcontent-nightly}
---
kind: VolumeSnapshotContent
metadata: {name: snapcontent-nightly}
spec: {driver: ebs.csi.aws.com, volumeSnapshotRef: {namespace: shop, name: nightly}}
status:
  error:
    message: >-
      Failed to check and update snapshot content: failed to take snapshot of the volume vol-0a1b2c:
      "rpc error: code = Internal desc = api error SnapshotLimitExceeded: The maximum has been reached"
---
kind: VolumeSnapshotClass
metadata: {name: daily}
driver: ebs.csi.aws.com
