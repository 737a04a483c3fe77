# The detach from the deleted node keeps failing.
kind: VolumeAttachment
metadata:
  name: data-node-0
  uid: data-node-0
  creationTimestamp: "2026-12-01T10:00:00Z"
  finalizers: [external-attacher/ebs-csi-aws-com]
  deletionTimestamp: "2026-12-01T10:01:40Z"
spec: {attacher: ebs.csi.aws.com, nodeName: node-0, source: {persistentVolumeName: pv-data}}
status:
  attached: true
  detachError: {message: "rpc error: code = Internal desc = the backend declined", time: "2026-12-01T10:18:20Z"}
