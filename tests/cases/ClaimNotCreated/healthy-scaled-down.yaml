# The StatefulSet no longer wants the Pod.
kind: StatefulSet
metadata: {name: db, namespace: shop, uid: db, generation: 1, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {replicas: 0, volumeClaimTemplates: [{metadata: {name: data}}]}
status: {observedGeneration: 1, replicas: 0}
---
kind: Event
metadata: {name: failedcreate, namespace: shop}
involvedObject: {kind: StatefulSet, name: db, namespace: shop, uid: db}
reason: FailedCreate
message: 'create Claim data-db-0 for Pod db-0 in StatefulSet db failed error: persistentvolumeclaims "data-db-0" is forbidden: exceeded quota: storage, requested: requests.storage=50Gi, used: requests.storage=60Gi, limited: requests.storage=100Gi'
firstTimestamp: "2026-12-01T10:00:00Z"
lastTimestamp: "2026-12-01T10:18:20Z"
