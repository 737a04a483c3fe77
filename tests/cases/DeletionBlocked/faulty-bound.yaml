# A PV was deleted while its claim is in use.
kind: PersistentVolume
metadata: {name: pv-data, deletionTimestamp: "2026-12-01T10:01:40Z", finalizers: [kubernetes.io/pv-protection]}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  claimRef: {namespace: shop, name: data}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-0a1b2c}
status: {phase: Bound}
