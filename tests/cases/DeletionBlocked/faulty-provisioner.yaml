# The provisioner cannot delete the disk of a Released PV.
kind: PersistentVolume
metadata: {name: pv-old}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  claimRef: {namespace: shop, name: old}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-9f8e7d}
  persistentVolumeReclaimPolicy: Delete
  capacity: {storage: 10Gi}
status: {phase: Released, lastPhaseTransitionTime: "2026-12-01T10:01:40Z"}
---
kind: Event
metadata: {name: volumefaileddelete, namespace: default}
involvedObject: {kind: PersistentVolume, name: pv-old}
reason: VolumeFailedDelete
message: "rpc error: code = Internal desc = the volume has snapshots"
firstTimestamp: "2026-12-01T10:00:10Z"
lastTimestamp: "2026-12-01T10:18:20Z"
