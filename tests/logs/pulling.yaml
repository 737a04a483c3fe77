# Over waiting.yaml: the kubelet has got as far as the image.
kind: Event
metadata: {name: pulling, namespace: shop}
involvedObject: {kind: Pod, name: app, namespace: shop}
reason: Pulling
lastTimestamp: "2026-12-01T10:07:00Z"
