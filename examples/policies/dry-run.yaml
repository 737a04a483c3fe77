# Says on each diagnosis what would be done, and touches nothing. It needs no extra permission.
# Delete it before you add a policy that acts: it matches everything, and the most restrictive policy wins.
apiVersion: volumedoctor.dev/v1alpha1
kind: VolumeRemediationPolicy
metadata:
  name: dry-run
spec:
  mode: DryRun
  namespaceSelector: {}
  actions:
    - type: SwitchToRecreate
    - type: ScaleDownOldReplicaSet
    - type: DetachOrphanedAttachment
    - type: RemoveOrphanFinalizer
