# The container fails with the same reason, over a Secret in its environment.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes: [{name: data, configMap: {name: settings}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
  nodeName: node-1
status:
  phase: Pending
  containerStatuses:
  - {name: app, state: {waiting: {reason: CreateContainerConfigError, message: 'secret "volume-subpaths" not found'}}}
