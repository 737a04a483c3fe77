# The driver's only controller still shows as Running, on a node that has died.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
  nodeName: node-1
status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: ContainerCreating}}}]}
---
kind: VolumeAttachment
metadata: {name: data-node-1, uid: data-node-1, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {attacher: ebs.csi.aws.com, nodeName: node-1, source: {persistentVolumeName: pv-data}}
status: {attached: false}
---
kind: Node
metadata: {name: node-2}
spec: {providerID: "aws:///eu-west-1a/i-0a1b2c"}
status: {conditions: [{type: Ready, status: Unknown}]}
