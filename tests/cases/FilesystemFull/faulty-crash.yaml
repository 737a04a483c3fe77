# The volume is full, and its class allows expansion.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, volumeMounts: [{name: data, mountPath: /data}]}]
  nodeName: node-1
status:
  phase: Running
  conditions: [{type: Ready, status: "False"}]
  containerStatuses:
  - name: app
    restartCount: 6
    state: {waiting: {reason: CrashLoopBackOff}}
    lastState:
      terminated:
        reason: Error
        exitCode: 1
        startedAt: "2026-12-01T10:14:00Z"
        finishedAt: "2026-12-01T10:14:02Z"
        message: 'FATAL:  could not write lock file "/data/postmaster.pid": No space left on device'
---
kind: PersistentVolumeClaim
metadata: {name: data, namespace: shop, uid: data}
spec: {accessModes: [ReadWriteOnce], storageClassName: fast, volumeName: pv-data}
status: {phase: Bound, capacity: {storage: 20Gi}}
---
kind: StorageClass
metadata: {name: fast}
provisioner: ebs.csi.aws.com
allowVolumeExpansion: true
