# The snapshot is ready, and the claim is ten seconds old.
kind: PersistentVolumeClaim
metadata: {name: new, namespace: shop, uid: new, creationTimestamp: "2026-12-01T10:19:50Z"}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  resources: {requests: {storage: 10Gi}}
  dataSource: {kind: VolumeSnapshot, name: nightly}
status: {phase: Pending}
---
kind: VolumeSnapshot
metadata: {name: nightly, namespace: shop}
status: {readyToUse: true}
