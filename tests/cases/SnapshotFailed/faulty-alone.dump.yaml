# Only the snapshot was dumped.
kind: VolumeSnapshot
metadata: {name: nightly, namespace: shop, uid: nightly, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {source: {persistentVolumeClaimName: data}, volumeSnapshotClassName: daily}
status:
  boundVolumeSnapshotContentName: snapcontent-nightly
  error:
    message: >-
      Failed to check and update snapshot content: failed to take snapshot of the volume vol-0a1b2c:
      "rpc error: code = Internal desc = the backend declined"
