# A deleted PV waits for a detach that fails.
kind: PersistentVolume
metadata: {name: pv-old, deletionTimestamp: "2026-12-01T10:01:40Z", finalizers: [external-attacher/ebs-csi-aws-com]}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  claimRef: {namespace: shop, name: old}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-9f8e7d}
  persistentVolumeReclaimPolicy: Retain
  capacity: {storage: 10Gi}
status: {phase: Released, lastPhaseTransitionTime: "2026-12-01T10:01:40Z"}
---
kind: VolumeAttachment
metadata:
  name: old-node-1
  uid: old-node-1
  creationTimestamp: "2026-12-01T10:00:00Z"
  finalizers: [external-attacher/ebs-csi-aws-com]
  deletionTimestamp: "2026-12-01T10:01:40Z"
spec: {attacher: ebs.csi.aws.com, nodeName: node-1, source: {persistentVolumeName: pv-old}}
status:
  attached: true
  detachError: {message: "rpc error: code = Internal desc = the backend declined", time: "2026-12-01T10:18:20Z"}
