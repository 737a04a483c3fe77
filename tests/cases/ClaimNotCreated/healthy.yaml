# The claim exists. It is the Pod that a quota refuses.
kind: StatefulSet
metadata: {name: db, namespace: shop, uid: db, generation: 1, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {replicas: 1, volumeClaimTemplates: [{metadata: {name: data}}]}
status: {observedGeneration: 1, replicas: 0}
---
kind: PersistentVolumeClaim
metadata: {name: data-db-0, namespace: shop, uid: data-db-0}
spec: {volumeName: pv-db}
status: {phase: Bound}
---
kind: PersistentVolume
metadata: {name: pv-db}
status: {phase: Bound}
---
kind: Event
metadata: {name: failedcreate, namespace: shop}
involvedObject: {kind: StatefulSet, name: db, namespace: shop, uid: db}
reason: FailedCreate
message: 'create Pod db-0 in StatefulSet db failed error: pods "db-0" is forbidden: exceeded quota: compute'
firstTimestamp: "2026-12-01T10:00:00Z"
lastTimestamp: "2026-12-01T10:18:20Z"
