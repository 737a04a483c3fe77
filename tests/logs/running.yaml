# Over waiting.yaml: the Pod runs.
kind: Pod
metadata: {name: app, namespace: shop, uid: $UID, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}], nodeName: node-1}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
