# The old Pod cannot be confirmed stopped, and its replacement waits.
kind: Node
metadata: {name: node-1, labels: {topology.kubernetes.io/zone: eu-west-1a}}
status: {conditions: [{type: Ready, status: Unknown}]}
---
kind: Pod
metadata:
  name: web-1-old
  namespace: shop
  uid: web-1-old
  creationTimestamp: "2026-12-01T10:00:00Z"
  ownerReferences: [{kind: ReplicaSet, name: web-1, controller: true}]
  deletionTimestamp: "2026-12-01T10:01:40Z"
  deletionGracePeriodSeconds: 30
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
  nodeName: node-1
status:
  phase: Running
  conditions: [{type: Ready, status: "True"}]
  containerStatuses: [{name: app, state: {running: {}}}]
---
kind: Pod
metadata:
  name: app
  namespace: shop
  uid: app
  creationTimestamp: "2026-12-01T10:00:00Z"
  ownerReferences: [{kind: ReplicaSet, name: web-1, controller: true}]
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
  nodeName: node-2
status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: ContainerCreating}}}]}
---
kind: VolumeAttachment
metadata:
  name: data-node-1
  uid: data-node-1
  creationTimestamp: "2026-12-01T10:00:00Z"
  finalizers: [external-attacher/ebs-csi-aws-com]
spec: {attacher: ebs.csi.aws.com, nodeName: node-1, source: {persistentVolumeName: pv-data}}
status: {attached: true}
