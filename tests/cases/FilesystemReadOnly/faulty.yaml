# The filesystem went read-only after I/O errors.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
  nodeName: node-1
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
---
kind: Event
metadata: {name: failedmount, namespace: shop}
involvedObject: {kind: Pod, name: app, namespace: shop}
reason: FailedMount
message: 'MountVolume.SetUp failed for volume "pv-data" : applyFSGroup failed for vol vol-1: chmod /var/lib/kubelet/pods/1/mount: read-only file system'
firstTimestamp: "2026-12-01T10:00:10Z"
lastTimestamp: "2026-12-01T10:18:20Z"
