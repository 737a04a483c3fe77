# The claim was deleted, and its PV still has the data.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: old}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: "False"
    reason: Unschedulable
    message: '0/2 nodes are available: persistentvolumeclaim "old" not found.'
---
kind: PersistentVolume
metadata: {name: pv-old}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  claimRef: {namespace: shop, name: old}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-9f8e7d}
  persistentVolumeReclaimPolicy: Retain
  capacity: {storage: 10Gi}
status: {phase: Released, lastPhaseTransitionTime: "2026-12-01T10:01:40Z"}
