# The volumeMount says readOnly.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, volumeMounts: [{name: data, mountPath: /data, readOnly: true}]}]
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
        message: 'open /data/journal/12.log: read-only file system'
