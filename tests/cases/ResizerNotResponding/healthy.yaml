# The request is ten seconds old.
kind: PersistentVolumeClaim
metadata: {name: data, namespace: shop, uid: data, creationTimestamp: "2026-12-01T09:00:00Z"}
spec: {accessModes: [ReadWriteOnce], storageClassName: fast, volumeName: pv-data, resources: {requests: {storage: 50Gi}}}
status:
  phase: Bound
  capacity: {storage: 20Gi}
---
kind: StorageClass
metadata: {name: fast}
provisioner: ebs.csi.aws.com
allowVolumeExpansion: true
---
kind: Event
metadata: {name: expanding, namespace: shop}
involvedObject: {kind: PersistentVolumeClaim, name: data, namespace: shop}
reason: ExternalExpanding
lastTimestamp: "2026-12-01T10:19:50Z"
