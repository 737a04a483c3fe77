# On top of cases/cluster.yaml: on node-1, a local volume, a claim shared with a DaemonSet, and a Pod that shuns node-2's.
kind: Pod
metadata: {name: db-0, namespace: shop, ownerReferences: [{kind: StatefulSet, name: db, controller: true}]}
spec: {nodeName: node-1, volumes: [{name: data, persistentVolumeClaim: {claimName: local}}]}
status: {phase: Running}
---
kind: PersistentVolumeClaim
metadata: {name: local, namespace: shop}
spec: {accessModes: [ReadWriteOnce], volumeName: pv-local}
status: {phase: Bound}
---
kind: PersistentVolume
metadata: {name: pv-local}
spec:
  accessModes: [ReadWriteOnce]
  local: {path: /mnt/ssd}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [node-1]}]}]}}
status: {phase: Bound}
---
kind: Pod
metadata: {name: web-0, namespace: shop, ownerReferences: [{kind: StatefulSet, name: web, controller: true}]}
spec: {nodeName: node-1, volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
status: {phase: Running}
---
kind: Pod
metadata: {name: backup-x7k2p, namespace: shop, ownerReferences: [{kind: DaemonSet, name: backup, controller: true}]}
spec: {nodeName: node-1, volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
status: {phase: Running}
---
kind: Pod
metadata: {name: search-0, namespace: shop, ownerReferences: [{kind: StatefulSet, name: search, controller: true}]}
spec:
  nodeName: node-1
  volumes: [{name: index, nfs: {server: nas}}, {name: tmp, emptyDir: {}}]
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: batch}}}
status: {phase: Running}
---
kind: Pod
metadata: {name: batch, namespace: shop, labels: {app: batch}}
spec: {nodeName: node-2, containers: [{name: app, args: [hunter2]}]}
status: {phase: Running}
---
kind: Pod
metadata: {name: cache-0, namespace: shop, ownerReferences: [{kind: StatefulSet, name: cache, controller: true}]}
spec: {nodeName: node-2, volumes: [{name: tmp, emptyDir: {}}]}
status: {phase: Running}
---
kind: Pod
metadata: {name: idle, namespace: shop}
spec: {nodeName: node-2}
status: {phase: Running}
