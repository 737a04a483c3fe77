# A dump without claims and PVs does not show that the volume is held at all.
kind: Node
metadata: {name: node-1, labels: {topology.kubernetes.io/zone: eu-west-1a}}
status: {conditions: [{type: Ready, status: Unknown}]}
---
kind: Pod
metadata:
  name: db-0
  namespace: shop
  uid: db-0
  creationTimestamp: "2026-12-01T10:00:00Z"
  deletionTimestamp: "2026-12-01T10:01:40Z"
  deletionGracePeriodSeconds: 30
  ownerReferences: [{kind: StatefulSet, name: db, controller: true}]
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
  nodeName: node-1
status:
  phase: Running
  conditions: [{type: Ready, status: "True"}]
  containerStatuses: [{name: app, state: {running: {}}}]
