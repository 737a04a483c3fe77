# No Pod uses the claim, so its filesystem waits for the next mount.
kind: PersistentVolumeClaim
metadata: {name: data, namespace: shop, uid: data, creationTimestamp: "2026-12-01T09:00:00Z"}
spec: {accessModes: [ReadWriteOnce], storageClassName: fast, volumeName: pv-data, resources: {requests: {storage: 50Gi}}}
status:
  phase: Bound
  capacity: {storage: 20Gi}
  allocatedResources: {storage: 50Gi}
  allocatedResourceStatuses: {storage: NodeResizePending}
  conditions:
  - {type: Resizing, status: "True", lastTransitionTime: "2026-12-01T10:00:00Z"}
  - {type: FileSystemResizePending, status: "True", lastTransitionTime: "2026-12-01T10:00:00Z"}
