# Over waiting.yaml: the Pod has waited since 09:00.
kind: Pod
metadata: {name: app, namespace: shop, uid: $UID, creationTimestamp: "2026-12-01T09:00:00Z"}
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}, {name: config, configMap: {name: app}}]
  containers: [{name: app, volumeMounts: [{name: data}, {name: config}]}]
  nodeName: node-1
status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: ContainerCreating}}}]}
