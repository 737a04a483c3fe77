# A PV made by hand carries the class name, and needs no class.
kind: PersistentVolumeClaim
metadata: {name: new, namespace: shop, uid: new, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {accessModes: [ReadWriteOnce], storageClassName: manual, resources: {requests: {storage: 10Gi}}}
status: {phase: Pending}
---
kind: PersistentVolume
metadata: {name: pv-spare}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: manual
  hostPath: {path: /srv/spare}
  capacity: {storage: 10Gi}
status: {phase: Available}
