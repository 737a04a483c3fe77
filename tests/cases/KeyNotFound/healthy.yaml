# The mount failed for a while and then worked. The Pod is pulling its image.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes: [{name: data, configMap: {name: settings}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
  nodeName: node-1
status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: ContainerCreating}}}]}
---
kind: Event
metadata: {name: failedmount, namespace: shop}
involvedObject: {kind: Pod, name: app, namespace: shop}
reason: FailedMount
message: 'MountVolume.SetUp failed for volume "data" : configmap references non-existent config key: app.conf'
firstTimestamp: "2026-12-01T10:00:10Z"
lastTimestamp: "2026-12-01T10:18:20Z"
---
kind: Event
metadata: {name: pulling, namespace: shop}
involvedObject: {kind: Pod, name: app, namespace: shop}
reason: Pulling
message: 'Pulling image "app:1"'
firstTimestamp: "2026-12-01T10:19:10Z"
lastTimestamp: "2026-12-01T10:19:10Z"
