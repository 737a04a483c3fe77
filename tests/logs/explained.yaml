# Over waiting.yaml: an Event that names a cause.
kind: Event
metadata: {name: failed, namespace: shop}
involvedObject: {kind: Pod, name: app, namespace: shop}
reason: FailedMount
message: 'MountVolume.MountDevice failed for volume "pv-data" : driver name ebs.csi.aws.com not found in the list of registered CSI drivers'
lastTimestamp: "2026-12-01T10:19:00Z"
