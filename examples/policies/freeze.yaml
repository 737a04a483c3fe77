# Stops every other policy for as long as it exists, as during a change freeze or an incident.
apiVersion: volumedoctor.dev/v1alpha1
kind: VolumeRemediationPolicy
metadata:
  name: freeze
spec:
  paused: true
  namespaceSelector: {}
  actions:
    - type: SwitchToRecreate
    - type: ScaleDownOldReplicaSet
    - type: DetachOrphanedAttachment
    - type: RemoveOrphanFinalizer
