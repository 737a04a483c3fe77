# Heals rollout deadlocks in namespaces labelled tier=dev, for good where the Deployment's owner allows it.
apiVersion: volumedoctor.dev/v1alpha1
kind: VolumeRemediationPolicy
metadata:
  name: heal-dev-deadlocks
spec:
  mode: Auto
  namespaceSelector:
    matchLabels: {tier: dev}
  actions:
    - {type: SwitchToRecreate, after: 30s}
    - {type: ScaleDownOldReplicaSet, after: 30s}
  budget: {maxActions: 10, per: 1h}
