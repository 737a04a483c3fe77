# The Pod's two volumes are in different zones.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes:
  - {name: data, persistentVolumeClaim: {claimName: data}}
  - {name: logs, persistentVolumeClaim: {claimName: logs}}
  containers: [{name: app, volumeMounts: [{name: data}]}]
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: "False"
    reason: Unschedulable
    message: "0/2 nodes are available: 2 node(s) didn't match PersistentVolume's node affinity."
---
kind: PersistentVolume
metadata: {name: pv-data}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  claimRef: {namespace: shop, name: data}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-0a1b2c}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - {matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-west-1a]}]}
status: {phase: Bound}
---
kind: PersistentVolumeClaim
metadata: {name: logs, namespace: shop, uid: logs, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {accessModes: [ReadWriteOnce], storageClassName: fast, volumeName: pv-logs}
status: {phase: Bound}
---
kind: PersistentVolume
metadata: {name: pv-logs}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  claimRef: {namespace: shop, name: logs}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-9f8e7d}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - {matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-west-1b]}]}
status: {phase: Bound}
