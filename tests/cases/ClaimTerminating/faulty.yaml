# The claim was deleted a moment ago, and a new Pod names it.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: "False"
    reason: Unschedulable
    message: '0/2 nodes are available: persistentvolumeclaim "data" is being deleted.'
---
kind: PersistentVolumeClaim
metadata:
  name: data
  namespace: shop
  uid: data
  creationTimestamp: "2026-12-01T10:00:00Z"
  deletionTimestamp: "2026-12-01T10:19:50Z"
  finalizers: [kubernetes.io/pvc-protection]
spec: {accessModes: [ReadWriteOnce], storageClassName: fast, volumeName: pv-data}
status: {phase: Bound}
---
kind: PersistentVolume
metadata: {name: pv-data}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  claimRef: {namespace: shop, name: data}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-0a1b2c}
  persistentVolumeReclaimPolicy: Delete
status: {phase: Bound}
