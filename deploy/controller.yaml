# Generated from the chart by: UPDATE_GENERATED=1 cargo test --workspace --test packaging generated
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: volume-doctor
  namespace: "volume-doctor"
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
spec:
  maxUnavailable: 1
  # A broken controller must not block a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: volume-doctor
      app.kubernetes.io/instance: "volume-doctor"
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: volume-doctor
  namespace: "volume-doctor"
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: volume-doctor-cluster
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups: [""]
    resources: [namespaces, nodes, persistentvolumes]
    verbs: [get, list, watch]
  - apiGroups: [storage.k8s.io]
    resources: [csidrivers, csinodes, storageclasses, volumeattachments]
    verbs: [get, list, watch]
  - apiGroups: [snapshot.storage.k8s.io]
    resources: [volumesnapshotclasses, volumesnapshotcontents]
    verbs: [get, list, watch]
  - apiGroups: [volumedoctor.dev]
    resources: [volumeremediationpolicies]
    verbs: [get, list, watch]
  - apiGroups: [volumedoctor.dev]
    resources: [volumeremediationpolicies/status]
    verbs: [update, patch]
  # Asks whether a silent storage driver lacks a permission. A review stores nothing.
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: volume-doctor-workloads
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups: [""]
    resources: [events, persistentvolumeclaims, pods]
    verbs: [get, list, watch]
  - apiGroups: [apps]
    resources: [daemonsets, deployments, replicasets, statefulsets]
    verbs: [get, list, watch]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [get, list, watch]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list, watch]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, list, watch]
  - apiGroups: [snapshot.storage.k8s.io]
    resources: [volumesnapshots]
    verbs: [get, list, watch]
  # For the UID that an Event on one needs.
  - apiGroups: [batch]
    resources: [cronjobs, jobs]
    verbs: [get]
  - apiGroups: [volumedoctor.dev]
    resources: [volumediagnoses]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [volumedoctor.dev]
    resources: [volumediagnoses/status]
    verbs: [update, patch]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: volume-doctor-view
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [volumedoctor.dev]
    resources: [volumediagnoses]
    verbs: [get, list, watch]
---
# Aggregated into no built-in role: an incident names the workloads of several tenants.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: volume-doctor-history
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups: [volumedoctor.dev]
    resources: [volumeincidents]
    verbs: [get, list, watch]
---
# Aggregated into no built-in role: to approve is to stop a Pod or detach a disk with the controller's rights.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: volume-doctor-approver
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups: [volumedoctor.dev]
    resources: [volumediagnoses]
    verbs: [get, list, watch, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: volume-doctor-cluster
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: volume-doctor-cluster
subjects:
  - kind: ServiceAccount
    name: volume-doctor
    namespace: "volume-doctor"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: volume-doctor-workloads
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: volume-doctor-workloads
subjects:
  - kind: ServiceAccount
    name: volume-doctor
    namespace: "volume-doctor"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: volume-doctor-home
  namespace: "volume-doctor"
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups: [volumedoctor.dev]
    resources: [volumediagnoses]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [volumedoctor.dev]
    resources: [volumediagnoses/status]
    verbs: [update, patch]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create, patch]
  - apiGroups: [volumedoctor.dev]
    resources: [volumeincidents]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [volumedoctor.dev]
    resources: [volumeincidents/status]
    verbs: [update]
  # RBAC cannot limit create by name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [volume-doctor]
    verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: volume-doctor-home
  namespace: "volume-doctor"
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: volume-doctor-home
subjects:
  - kind: ServiceAccount
    name: volume-doctor
    namespace: "volume-doctor"
---
apiVersion: v1
kind: Service
metadata:
  name: volume-doctor
  namespace: "volume-doctor"
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
spec:
  # Replicas export different metrics, so each is scraped by its own address.
  clusterIP: None
  selector:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
  ports:
    - name: metrics
      port: 8080
      targetPort: metrics
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: volume-doctor
  namespace: "volume-doctor"
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: volume-doctor
      app.kubernetes.io/instance: "volume-doctor"
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: volume-doctor
        app.kubernetes.io/name: volume-doctor
        app.kubernetes.io/version: 0.1.0
    spec:
      serviceAccountName: volume-doctor
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: controller
          image: "volume-doctor:0.1.0"
          imagePullPolicy: IfNotPresent
          args:
            - run
            # Also with one replica, since a rollout runs two for a moment.
            - --leader-elect
            - "--listen=[::]:8080"
            - --stuck-after=60s
            - --resolve-after=75s
            - --keep-incidents=168h
            - --max-writes-per-second=100
            - --log-format=json
            - --log-level=info
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
          ports:
            - name: metrics
              containerPort: 8080
          livenessProbe:
            httpGet:
              path: /healthz
              port: metrics
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet:
              path: /readyz
              port: metrics
            periodSeconds: 5
            timeoutSeconds: 5
          # A start-up error, with its remedy, then shows in `kubectl describe pod`.
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            limits:
              memory: 192Mi
            requests:
              cpu: 30m
              memory: 96Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: volume-doctor
              app.kubernetes.io/instance: "volume-doctor"
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: volume-doctor
              app.kubernetes.io/instance: "volume-doctor"
      nodeSelector:
        kubernetes.io/os: linux
