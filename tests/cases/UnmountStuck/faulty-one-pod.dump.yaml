# A dump may lack another Pod that would explain why the node lists the volume.
kind: Pod
metadata:
  name: old
  namespace: shop
  uid: old
  creationTimestamp: "2026-12-01T10:00:00Z"
  deletionTimestamp: "2026-12-01T10:01:40Z"
  deletionGracePeriodSeconds: 30
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
  nodeName: node-1
status:
  phase: Failed
  conditions: [{type: Ready, status: "True"}]
  containerStatuses: [{name: app, state: {terminated: {}}}]
---
kind: Node
metadata: {name: node-1, labels: {topology.kubernetes.io/zone: eu-west-1a}}
status: {conditions: [{type: Ready, status: "True"}], volumesInUse: ["kubernetes.io/csi/ebs.csi.aws.com^vol-0a1b2c"]}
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
