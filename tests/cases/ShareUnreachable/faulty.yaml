# A firewall keeps the node from the server.
kind: Pod
metadata: {name: app, namespace: shop, uid: app, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes: [{name: data, nfs: {server: files.example, path: /shop}}]
  containers: [{name: app, volumeMounts: [{name: data}]}]
  nodeName: node-1
status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: ContainerCreating}}}]}
---
kind: Event
metadata: {name: failedmount, namespace: shop}
involvedObject: {kind: Pod, name: app, namespace: shop}
reason: FailedMount
message: 'MountVolume.SetUp failed for volume "data" : mount failed: exit status 32 Output: mount.nfs: Connection timed out'
firstTimestamp: "2026-12-01T10:00:10Z"
lastTimestamp: "2026-12-01T10:18:20Z"
