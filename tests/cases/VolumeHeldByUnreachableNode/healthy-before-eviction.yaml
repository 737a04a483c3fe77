# Nothing waits yet, but the node that has the volume has just died.
kind: Pod
metadata:
  name: report-x7k2p
  namespace: shop
  uid: report
  creationTimestamp: "2026-12-01T10:00:00Z"
  ownerReferences: [{kind: Job, name: report, controller: true}]
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
  nodeName: node-1
status: {phase: Running, containerStatuses: [{name: app, state: {running: {}}}]}
---
kind: VolumeAttachment
metadata: {name: data-node-1, uid: data-node-1, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {attacher: ebs.csi.aws.com, nodeName: node-1, source: {persistentVolumeName: pv-data}}
status: {attached: true}
---
kind: Node
metadata: {name: node-1}
spec: {providerID: "aws:///eu-west-1a/i-0a1b2c"}
status: {conditions: [{type: Ready, status: Unknown}]}
