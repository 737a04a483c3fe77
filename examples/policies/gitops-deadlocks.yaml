# Ends each stall and never edits a Deployment, so nothing drifts from Git. Workloads opt in with a label.
apiVersion: volumedoctor.dev/v1alpha1
kind: VolumeRemediationPolicy
metadata:
  name: gitops-deadlocks
spec:
  mode: Auto
  namespaceSelector: {}
  workloadSelector:
    matchLabels: {example.com/downtime: tolerated}
  actions:
    - {type: ScaleDownOldReplicaSet, after: 2m}
