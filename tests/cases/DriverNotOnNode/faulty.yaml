# The node's plugin crashes, and has never registered.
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
kind: CSINode
metadata: {name: node-1}
spec: {drivers: []}
---
kind: Pod
metadata:
  name: ebs-csi-node-1
  namespace: kube-system
  labels: {app: ebs-csi-node}
  ownerReferences: [{kind: DaemonSet, name: ebs-csi-node, controller: true}]
spec:
  nodeName: node-1
  serviceAccountName: ebs-csi-node
  containers: [{name: ebs-plugin, image: aws-ebs-csi-driver}, {name: node-driver-registrar}]
status: {phase: Running, containerStatuses: [{name: ebs-plugin, state: {waiting: {reason: CrashLoopBackOff}}}]}
