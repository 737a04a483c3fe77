# One PV is too small, and the other is of another class.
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
spec: {accessModes: [ReadWriteOnce], storageClassName: local, resources: {requests: {storage: 10Gi}}}
status: {phase: Pending}
---
kind: StorageClass
metadata: {name: local}
provisioner: kubernetes.io/no-provisioner
---
kind: PersistentVolume
metadata: {name: pv-small}
spec: {accessModes: [ReadWriteOnce], storageClassName: local, hostPath: {path: /srv/small}, capacity: {storage: 5Gi}}
status: {phase: Available}
---
kind: PersistentVolume
metadata: {name: pv-slow}
spec: {accessModes: [ReadWriteOnce], storageClassName: slow, hostPath: {path: /srv/slow}, capacity: {storage: 10Gi}}
status: {phase: Available}
