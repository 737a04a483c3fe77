# Frees disks from deleted Nodes. Even under Auto each action waits for approval, unless no claim is bound to the PV
# and its reclaim policy is Delete.
apiVersion: volumedoctor.dev/v1alpha1
kind: VolumeRemediationPolicy
metadata:
  name: orphaned-attachments
spec:
  mode: Auto
  namespaceSelector: {}
  drivers: [ebs.csi.aws.com]
  actions:
    - {type: DetachOrphanedAttachment, after: 2m}
    - {type: RemoveOrphanFinalizer, after: 30m}
  budget: {maxActions: 5, per: 1h}
