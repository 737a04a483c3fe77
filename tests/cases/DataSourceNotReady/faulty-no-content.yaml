# The pre-provisioned content was never made.
kind: VolumeSnapshot
metadata: {name: nightly, namespace: shop, uid: nightly, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {source: {volumeSnapshotContentName: imported}}
status:
  error:
    message: >-
      VolumeSnapshotContent is missing
