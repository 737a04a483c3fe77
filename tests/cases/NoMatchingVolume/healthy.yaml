# A PV fits, and is about to be bound.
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
spec: {accessModes: [ReadWriteOnce], storageClassName: local, hostPath: {path: /srv/spare}, capacity: {storage: 10Gi}}
status: {phase: Available}
