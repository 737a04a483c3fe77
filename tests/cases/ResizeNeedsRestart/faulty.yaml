# The disk grew under a running Pod, and the filesystem did not.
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
---
kind: Pod
metadata:
  name: db-0
  namespace: shop
  uid: db-0
  creationTimestamp: "2026-12-01T09:00:00Z"
  ownerReferences: [{kind: StatefulSet, name: db, controller: true}]
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: db, volumeMounts: [{name: data}]}]
  nodeName: node-1
status: {phase: Running, conditions: [{type: Ready, status: "True"}], containerStatuses: [{name: db, state: {running: {}}}]}
