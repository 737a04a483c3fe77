# The subPath names nothing in the volume.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes: [{name: data, configMap: {name: settings}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
  nodeName: node-1
status:
  phase: Pending
  containerStatuses:
  - name: app
    state:
      waiting:
        reason: CreateContainerConfigError
        message: 'failed to prepare subPath for volumeMount "data" of container "app"'
