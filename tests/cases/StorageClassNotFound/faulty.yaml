# storageClassName is misspelt.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: new}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: "False"
    reason: Unschedulable
    message: "0/2 nodes are available: pod has unbound immediate PersistentVolumeClaims."
---
kind: PersistentVolumeClaim
metadata: {name: new, namespace: shop, uid: new, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {accessModes: [ReadWriteOnce], storageClassName: fsat, resources: {requests: {storage: 10Gi}}}
status: {phase: Pending}
