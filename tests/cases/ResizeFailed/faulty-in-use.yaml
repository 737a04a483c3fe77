# The driver grows only what is not attached.
kind: PersistentVolumeClaim
metadata: {name: data, namespace: shop, uid: data, creationTimestamp: "2026-12-01T09:00:00Z"}
spec: {accessModes: [ReadWriteOnce], storageClassName: fast, volumeName: pv-data, resources: {requests: {storage: 50Gi}}}
status:
  phase: Bound
  capacity: {storage: 20Gi}
  allocatedResources: {storage: 50Gi}
  allocatedResourceStatuses: {storage: ControllerResizeInProgress}
  conditions:
  - {type: Resizing, status: "True", lastTransitionTime: "2026-12-01T10:00:00Z"}
  - type: ControllerResizeError
    status: "True"
    lastTransitionTime: "2026-12-01T10:18:00Z"
    message: 'failed to expand pvc with rpc error: code = FailedPrecondition desc = volume is attached to node-1'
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
