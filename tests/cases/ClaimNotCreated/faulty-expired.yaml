# The Events have expired, and the claim is still missing.
kind: StatefulSet
metadata: {name: db, namespace: shop, uid: db, generation: 1, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {replicas: 1, volumeClaimTemplates: [{metadata: {name: data}}]}
status: {observedGeneration: 1, replicas: 0}
