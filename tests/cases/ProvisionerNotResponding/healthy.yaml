# The provisioner was asked ten seconds ago.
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
firstTimestamp: "2026-12-01T10:19:50Z"
lastTimestamp: "2026-12-01T10:19:50Z"
