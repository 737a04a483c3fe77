# The PV that fits still names the earlier claim of this name.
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
metadata: {name: pv-spare}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  hostPath: {path: /srv/spare}
  capacity: {storage: 10Gi}
  persistentVolumeReclaimPolicy: Retain
  claimRef: {namespace: shop, name: new, uid: earlier}
status: {phase: Released}
