# The container has run for five minutes since its last crash.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, volumeMounts: [{name: data, mountPath: /data}]}]
  nodeName: node-1
status:
  phase: Running
  conditions: [{type: Ready, status: "True"}]
  containerStatuses:
  - name: app
    restartCount: 6
    state: {running: {startedAt: "2026-12-01T10:15:00Z"}}
    lastState:
      terminated:
        reason: Error
        exitCode: 1
        startedAt: "2026-12-01T10:14:00Z"
        finishedAt: "2026-12-01T10:14:02Z"
        message: 'FATAL:  could not write lock file "/data/postmaster.pid": No space left on device'
