# What is full is an emptyDir that is mounted below the claim.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}, {name: tmp, emptyDir: {}}]
  containers: [{name: app, volumeMounts: [{name: data, mountPath: /data}, {name: tmp, mountPath: /data/tmp}]}]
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
        message: 'write /data/tmp/x: no space left on device'
