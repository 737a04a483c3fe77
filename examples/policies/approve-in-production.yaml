# In namespaces labelled tier=production, a person approves each fix with `volume-doctor approve`.
apiVersion: volumedoctor.dev/v1alpha1
kind: VolumeRemediationPolicy
metadata:
  name: approve-in-production
spec:
  mode: Approve
  namespaceSelector:
    matchLabels: {tier: production}
  actions:
    - {type: ScaleDownOldReplicaSet, after: 2m}
  verifyWithin: 10m
