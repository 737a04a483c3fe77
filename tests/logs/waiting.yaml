# A Pod that has waited since 10:00 for a volume that is attached, and no Event.
kind: Pod
metadata: {name: app, namespace: shop, uid: $UID, creationTimestamp: "2026-12-01T10:00:00Z"}
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}, {name: config, configMap: {name: app}}]
  containers: [{name: app, volumeMounts: [{name: data}, {name: config}]}]
  nodeName: node-1
status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: ContainerCreating}}}]}
---
kind: VolumeAttachment
metadata: {name: $VA, uid: va, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {attacher: ebs.csi.aws.com, nodeName: node-1, source: {persistentVolumeName: pv-data}}
status: {attached: true}
