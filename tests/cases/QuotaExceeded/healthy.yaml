# Provisioning failed for a while and then worked. The Pod waits for CPU.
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
    message: "0/2 nodes are available: 2 Insufficient cpu."
---
kind: PersistentVolumeClaim
metadata: {name: new, namespace: shop, uid: new, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {accessModes: [ReadWriteOnce], storageClassName: fast, volumeName: pv-new}
status: {phase: Bound}
---
kind: PersistentVolume
metadata: {name: pv-new}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  claimRef: {namespace: shop, name: new}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-9f8e7d}
status: {phase: Bound}
---
kind: Event
metadata: {name: provisioningfailed, namespace: shop}
involvedObject: {kind: PersistentVolumeClaim, name: new, namespace: shop}
reason: ProvisioningFailed
message: 'failed to provision volume with StorageClass "fast": rpc error: code = Internal desc = VolumeLimitExceeded: You have exceeded your maximum gp3 storage limit of 50 TiB in this region.'
firstTimestamp: "2026-12-01T10:00:10Z"
lastTimestamp: "2026-12-01T10:18:20Z"
