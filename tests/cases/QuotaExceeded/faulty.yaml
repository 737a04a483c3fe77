# The account's storage quota is used up.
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
spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 10Gi}}}
status: {phase: Pending}
---
kind: Event
metadata: {name: provisioningfailed, namespace: shop}
involvedObject: {kind: PersistentVolumeClaim, name: new, namespace: shop}
reason: ProvisioningFailed
message: 'failed to provision volume with StorageClass "fast": rpc error: code = Internal desc = VolumeLimitExceeded: You have exceeded your maximum gp3 storage limit of 50 TiB in this region.'
firstTimestamp: "2026-12-01T10:00:10Z"
lastTimestamp: "2026-12-01T10:18:20Z"
