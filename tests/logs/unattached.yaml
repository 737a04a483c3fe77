# Over waiting.yaml: an attachment with no answer.
kind: VolumeAttachment
metadata: {name: $VA, uid: va, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {attacher: ebs.csi.aws.com, nodeName: node-1, source: {persistentVolumeName: pv-data}}
status: {attached: false}
