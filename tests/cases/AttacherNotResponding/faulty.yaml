# No attacher has taken the attachment.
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
kind: Pod
metadata:
  name: ebs-csi-controller-0
  namespace: kube-system
  labels: {app: ebs-csi-controller}
  ownerReferences: [{kind: StatefulSet, name: ebs-csi-controller, controller: true}]
spec:
  nodeName: node-2
  serviceAccountName: ebs-csi-controller
  containers: [{name: ebs-plugin, image: aws-ebs-csi-driver}, {name: csi-attacher}, {name: csi-provisioner}]
status: {phase: Running, containerStatuses: [{name: csi-attacher, state: {waiting: {reason: CrashLoopBackOff}}}]}
