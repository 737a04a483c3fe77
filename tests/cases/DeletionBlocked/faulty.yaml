# A finished Pod keeps a deleted claim.
kind: PersistentVolumeClaim
metadata:
  name: data
  namespace: shop
  uid: data
  creationTimestamp: "2026-12-01T10:00:00Z"
  deletionTimestamp: "2026-12-01T10:01:40Z"
  finalizers: [kubernetes.io/pvc-protection]
spec: {accessModes: [ReadWriteOnce], storageClassName: fast, volumeName: pv-data}
status: {phase: Bound}
---
kind: Pod
metadata: {name: report, namespace: shop, uid: report, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
  nodeName: node-1
status: {phase: Succeeded}
