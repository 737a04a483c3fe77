# EKS Auto Mode runs the controller. The add-on's Pods beside it are another driver's.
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
spec: {attacher: ebs.csi.eks.amazonaws.com, nodeName: node-1, source: {persistentVolumeName: pv-data}}
status: {attached: false}
---
kind: PersistentVolume
metadata: {name: pv-data}
spec:
  accessModes: [ReadWriteOnce]
  claimRef: {namespace: shop, name: data}
  csi: {driver: ebs.csi.eks.amazonaws.com, volumeHandle: vol-0a1b2c}
status: {phase: Bound}
---
kind: CSIDriver
metadata: {name: ebs.csi.eks.amazonaws.com}
---
kind: CSINode
metadata: {name: node-1}
spec: {drivers: [{name: ebs.csi.eks.amazonaws.com}]}
---
kind: Node
metadata: {name: node-1}
spec: {providerID: "aws:///eu-west-1a/i-0a1b2c"}
status: {conditions: [{type: Ready, status: "True"}]}
