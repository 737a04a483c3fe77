image:
  # No image is published: build and push one (docs/install.md), and name it here.
  repository: volume-doctor
  # Empty means the chart's appVersion.
  tag: ""
  # sha256:...; wins over the tag.
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# One leads. The others keep warm caches and take over when it stops.
replicas: 2

# How long a volume must be stuck before it gets a diagnosis. A rollout deadlock gets one at once.
stuckAfter: 60s
# How long nothing must be stuck for an incident to be resolved. Keep it above stuckAfter.
resolveAfter: 75s
# How long a resolved incident is kept. At most 1,000 are.
keepIncidents: 168h
# Watch only these namespaces, with a Role in each. They must exist. Empty means the whole cluster.
watchNamespaces: []
# The cap on writes to the API server, which matters when a zone fails and thousands of Pods stick at once.
maxWritesPerSecond: 100
# Where metrics and probes are served, on port 8080. "[::]" is IPv4 and IPv6, whichever the Pod has; 0.0.0.0 is IPv4 only.
listenAddress: "[::]"
log:
  # text or json.
  format: json
  # error, warn, info or debug.
  level: info
# More arguments for `volume-doctor run`, and more environment variables.
extraArgs: []
extraEnv: []

remediation:
  # false passes --no-remediation, under which no policy can act.
  enabled: true
  # Each switch grants the one permission that its action needs. Nothing acts until a
  # VolumeRemediationPolicy also allows it, and DryRun policies need none of these.
  actions:
    # patch on deployments.
    switchToRecreate: false
    # patch on replicasets/scale.
    scaleDownOldReplicaSet: false
    # delete on volumeattachments.
    detachOrphanedAttachment: false
    # patch on volumeattachments.
    removeOrphanFinalizer: false

rbac:
  # false leaves every role and binding to you.
  create: true
  # Lets the built-in view, edit and admin roles read diagnoses. None of them can approve.
  aggregateToView: true
  # RBAC subjects who may approve plans in every namespace, such as {kind: Group, name: storage-oncall}.
  approvers: []

serviceAccount:
  create: true
  # Empty means the name of the Deployment. Required when create is false.
  name: ""
  annotations: {}

# The requests cover 150,000 Pods with about 90 updates a second, and the limit 15,000 stuck Pods on top (docs/performance.md).
# No CPU limit: a throttled leader can miss its Lease renewals.
resources:
  requests:
    cpu: 30m
    memory: 96Mi
  limits:
    memory: 192Mi

# These two meet the restricted Pod Security level. They fix no user, since OpenShift assigns one;
# elsewhere the image's applies, which is 65532.
podSecurityContext:
  runAsNonRoot: true
  seccompProfile:
    type: RuntimeDefault
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]

podAnnotations: {}
podLabels: {}
priorityClassName: ""
nodeSelector:
  kubernetes.io/os: linux
tolerations: []
affinity: {}
# Empty spreads the replicas over nodes and zones wherever there is more than one.
topologySpreadConstraints: []
podDisruptionBudget:
  # Made only when there is more than one replica.
  enabled: true

# Needs the Prometheus Operator's CRDs.
serviceMonitor:
  enabled: false
  # Labels that your Prometheus selects ServiceMonitors by.
  labels: {}
  interval: 30s

# The alerts of docs/alerts.md. Needs the Prometheus Operator's CRDs.
prometheusRule:
  enabled: false
  # Labels that your Prometheus selects rules by.
  labels: {}
  # Labels added to every alert, for routing.
  alertLabels: {}
  # Names of alerts to leave out.
  disabled: []
  # How old an incident must be, with something still stuck, before it alerts: if it needs action, and if its
  # outlook is unknown.
  needsActionAfterSeconds: 300
  unknownAfterSeconds: 900
  # How long an alert outlives its series, so that a failover does not reset it, and how long it keeps its labels
  # when its incident's change. Keep it above 20 seconds plus two scrape intervals.
  failoverWindow: 2m
  # Where your copy of the project's docs folder is served. Each alert's runbook_url starts with it.
  docsURL: docs

# A ConfigMap with the Grafana dashboard, for Grafana's sidecar to load.
dashboard:
  enabled: false
  labels:
    grafana_dashboard: "1"
  annotations: {}

# Lets only metrics scrapes in, and only DNS and the API server's ports out.
networkPolicy:
  enabled: false
  # NetworkPolicy peers that may scrape. Empty means any.
  metricsFrom: []
  # NetworkPolicy peers that hold the API server (ipBlocks, as a rule). Empty means any address.
  apiServerTo: []
  apiServerPorts: [443, 6443]

# Replaces the name that the chart's objects are given.
fullnameOverride: ""
