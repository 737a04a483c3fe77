# Generated from the chart by: UPDATE_GENERATED=1 cargo test --workspace --test packaging generated
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: volume-doctor-scale-down-old-replicaset
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups: [apps]
    resources: [replicasets/scale]
    verbs: [patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: volume-doctor-scale-down-old-replicaset
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: volume-doctor-scale-down-old-replicaset
subjects:
  - kind: ServiceAccount
    name: volume-doctor
    namespace: "volume-doctor"
