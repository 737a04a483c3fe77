# A healthy cluster, known in full, that lies under each case. An object of a case replaces the one of its name.
kind: SnapshotScope
metadata: {name: scope}
whole: true
synced: [Pod, PersistentVolumeClaim, PersistentVolume, VolumeAttachment, Node, CSINode, CSIDriver, StorageClass,
  Deployment, ReplicaSet, StatefulSet, DaemonSet, Event, Lease, VolumeSnapshot, VolumeSnapshotContent,
  VolumeSnapshotClass]
---
kind: Node
metadata: {name: node-1, labels: {topology.kubernetes.io/zone: eu-west-1a}}
status: {conditions: [{type: Ready, status: "True"}]}
---
kind: Node
metadata: {name: node-2, labels: {topology.kubernetes.io/zone: eu-west-1b}}
status: {conditions: [{type: Ready, status: "True"}]}
---
kind: CSINode
metadata: {name: node-1}
spec: {drivers: [{name: ebs.csi.aws.com}]}
---
kind: CSINode
metadata: {name: node-2}
spec: {drivers: [{name: ebs.csi.aws.com}]}
---
kind: CSIDriver
metadata: {name: ebs.csi.aws.com}
---
kind: StorageClass
metadata: {name: fast}
provisioner: ebs.csi.aws.com
---
kind: PersistentVolumeClaim
metadata: {name: data, namespace: shop, uid: data, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {accessModes: [ReadWriteOnce], storageClassName: fast, volumeName: pv-data}
status: {phase: Bound}
---
kind: PersistentVolume
metadata: {name: pv-data}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  claimRef: {namespace: shop, name: data}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-0a1b2c}
status: {phase: Bound}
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
status: {phase: Running, containerStatuses: [{name: ebs-plugin, state: {running: {}}}]}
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
status: {phase: Running, containerStatuses: [{name: ebs-plugin, state: {running: {}}}]}
---
kind: Pod
metadata:
  name: ebs-csi-node-2
  namespace: kube-system
  labels: {app: ebs-csi-node}
  ownerReferences: [{kind: DaemonSet, name: ebs-csi-node, controller: true}]
spec:
  nodeName: node-2
  serviceAccountName: ebs-csi-node
  containers: [{name: ebs-plugin, image: aws-ebs-csi-driver}, {name: node-driver-registrar}]
status: {phase: Running, containerStatuses: [{name: ebs-plugin, state: {running: {}}}]}
