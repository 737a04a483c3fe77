# A Released PV whose reclaim policy is Retain is meant to stay.
kind: PersistentVolume
metadata: {name: pv-old}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  claimRef: {namespace: shop, name: old}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-9f8e7d}
  persistentVolumeReclaimPolicy: Retain
  capacity: {storage: 10Gi}
status: {phase: Released, lastPhaseTransitionTime: "2026-12-01T10:01:40Z"}
