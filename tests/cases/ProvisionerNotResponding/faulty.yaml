# The driver's provisioner keeps crashing.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: new}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: "False"
    reason: Unschedulable
    message: "0/2 nodes are available: pod has unbound immediate PersistentVolumeClaims."
---
kind: PersistentVolumeClaim
metadata: {name: new, namespace: shop, uid: new, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 10Gi}}}
status: {phase: Pending}
---
kind: Event
metadata: {name: externalprovisioning, namespace: shop}
involvedObject: {kind: PersistentVolumeClaim, name: new, namespace: shop}
reason: ExternalProvisioning
message: "Waiting for a volume to be created either by the external provisioner 'ebs.csi.aws.com' or manually by the system administrator."
firstTimestamp: "2026-12-01T10:00:10Z"
lastTimestamp: "2026-12-01T10:19:50Z"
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
status: {phase: Running, containerStatuses: [{name: csi-provisioner, state: {waiting: {reason: CrashLoopBackOff}}}]}
