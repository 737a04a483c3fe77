# A dump without attachments does not show what the PV waits for.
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
