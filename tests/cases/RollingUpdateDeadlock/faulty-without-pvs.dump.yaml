# A dump without PVs does not show that the disk is for one node only.
kind: Deployment
metadata: {name: web, namespace: shop, uid: web, annotations: {deployment.kubernetes.io/revision: "2"}}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template: {spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}
status: {availableReplicas: 1}
---
kind: ReplicaSet
metadata:
  name: web-1
  namespace: shop
  uid: web-1
  annotations: {deployment.kubernetes.io/revision: "1"}
  ownerReferences: [{kind: Deployment, name: web, controller: true}]
spec: {replicas: 1, template: {spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}}
status: {availableReplicas: 1}
---
kind: ReplicaSet
metadata:
  name: web-2
  namespace: shop
  uid: web-2
  annotations: {deployment.kubernetes.io/revision: "2"}
  ownerReferences: [{kind: Deployment, name: web, controller: true}]
spec: {replicas: 1, template: {spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}}
status: {availableReplicas: 0}
---
kind: Pod
metadata:
  name: web-1-old
  namespace: shop
  uid: web-1-old
  creationTimestamp: "2026-12-01T10:00:00Z"
  ownerReferences: [{kind: ReplicaSet, name: web-1, controller: true}]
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
  name: web-2-new
  namespace: shop
  uid: web-2-new
  creationTimestamp: "2026-12-01T10:00:00Z"
  ownerReferences: [{kind: ReplicaSet, name: web-2, controller: true}]
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
  nodeName: node-2
status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: ContainerCreating}}}]}
---
kind: PersistentVolumeClaim
metadata: {name: data, namespace: shop, uid: data, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {accessModes: [ReadWriteOnce], storageClassName: fast, volumeName: pv-data}
status: {phase: Bound}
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
kind: Node
metadata: {name: node-1, labels: {topology.kubernetes.io/zone: eu-west-1a}}
status: {conditions: [{type: Ready, status: "True"}]}
---
kind: Node
metadata: {name: node-2, labels: {topology.kubernetes.io/zone: eu-west-1b}}
status: {conditions: [{type: Ready, status: "True"}]}
