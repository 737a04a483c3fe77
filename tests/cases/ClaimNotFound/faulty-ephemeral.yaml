# The claim of the ephemeral volume's name belongs to no Pod.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {volumes: [{name: data, ephemeral: {}}], containers: [{name: app, volumeMounts: [{name: data}]}]}
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: "False"
    reason: Unschedulable
    message: "0/2 nodes are available: 2 Insufficient cpu."
---
kind: PersistentVolumeClaim
metadata: {name: app-data, namespace: shop, uid: app-data, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {accessModes: [ReadWriteOnce], storageClassName: fast, volumeName: pv-app-data}
status: {phase: Bound}
---
kind: PersistentVolume
metadata: {name: pv-app-data}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  claimRef: {namespace: shop, name: app-data}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-9f8e7d}
status: {phase: Bound}
