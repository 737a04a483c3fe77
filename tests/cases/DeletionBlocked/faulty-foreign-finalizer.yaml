# Another controller's finalizer keeps a claim.
kind: PersistentVolumeClaim
metadata:
  name: data
  namespace: shop
  uid: data
  creationTimestamp: "2026-12-01T10:00:00Z"
  deletionTimestamp: "2026-12-01T10:01:40Z"
  finalizers: [backup.example.com/hold]
spec: {accessModes: [ReadWriteOnce], storageClassName: fast, volumeName: pv-data}
status: {phase: Bound}
