# The detach from a Ready node fails, and the new Pod waits.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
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
  deletionTimestamp: "2026-12-01T10:01:40Z"
spec: {attacher: ebs.csi.aws.com, nodeName: node-1, source: {persistentVolumeName: pv-data}}
status:
  attached: true
  detachError: {message: "rpc error: code = Internal desc = the backend declined", time: "2026-12-01T10:18:20Z"}
