# The one open node has no slot left.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: "False"
    reason: Unschedulable
    message: "0/2 nodes are available: 1 node(s) exceed max volume count, 1 node(s) were unschedulable."
---
kind: Node
metadata: {name: node-2, labels: {topology.kubernetes.io/zone: eu-west-1b}}
status: {conditions: [{type: Ready, status: "True"}]}
spec: {unschedulable: true}
---
kind: CSINode
metadata: {name: node-1}
spec: {drivers: [{name: ebs.csi.aws.com, allocatable: {count: 1}}]}
---
kind: VolumeAttachment
metadata:
  name: logs-node-1
  uid: logs-node-1
  creationTimestamp: "2026-12-01T10:00:00Z"
  finalizers: [external-attacher/ebs-csi-aws-com]
spec: {attacher: ebs.csi.aws.com, nodeName: node-1, source: {persistentVolumeName: pv-logs}}
status: {attached: true}
