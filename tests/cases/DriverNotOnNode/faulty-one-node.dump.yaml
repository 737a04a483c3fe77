# A dump with one CSINode does not show what the other nodes have.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
  nodeName: node-1
status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: ContainerCreating}}}]}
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
kind: CSINode
metadata: {name: node-1}
spec: {drivers: []}
---
kind: Event
metadata: {name: scheduled, namespace: shop}
involvedObject: {kind: Pod, name: app, namespace: shop}
reason: Scheduled
message: "Successfully assigned shop/app to node-1"
firstTimestamp: "2026-12-01T10:00:00Z"
lastTimestamp: "2026-12-01T10:00:00Z"
---
kind: Event
metadata: {name: failedmount, namespace: shop}
involvedObject: {kind: Pod, name: app, namespace: shop}
reason: FailedMount
message: "Unable to attach or mount volumes: unmounted volumes=[data], unattached volumes=[]: timed out waiting for the condition"
firstTimestamp: "2026-12-01T10:00:10Z"
lastTimestamp: "2026-12-01T10:18:20Z"
