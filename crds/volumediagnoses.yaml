apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: volumediagnoses.volumedoctor.dev
spec:
  group: volumedoctor.dev
  names:
    kind: VolumeDiagnosis
    plural: volumediagnoses
    shortNames:
    - vdiag
    singular: volumediagnosis
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.cause
      name: Cause
      type: string
    - jsonPath: .status.outlook
      name: Outlook
      type: string
    - jsonPath: .status.workload.name
      name: Workload
      type: string
    - jsonPath: .status.node
      name: Node
      type: string
    - jsonPath: .status.stuckSince
      name: Since
      type: date
    - jsonPath: .status.remediation.state
      name: Remediation
      type: string
    - jsonPath: .status.stage
      name: Stage
      priority: 1
      type: string
    - jsonPath: .status.driver
      name: Driver
      priority: 1
      type: string
    - jsonPath: .status.summary
      name: Summary
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: >-
          Says why a Pod, attachment, PV or claim is stuck on a volume, and what to do.
          It is deleted on recovery.
        properties:
          spec:
            description: What is stuck.
            properties:
              approval:
                description: >-
                  A person's consent to the plan in status.remediation. Written by `volume-doctor
                  approve`, and used once.
                nullable: true
                properties:
                  approvedBy:
                    description: >-
                      Who approved, as the API server named them to `volume-doctor approve`. Only an
                      admission policy can vouch for it.
                    nullable: true
                    type: string
                  planID:
                    description: The plan that is approved, as status.remediation.planID gave it.
                    type: string
                required:
                - planID
                type: object
              subject:
                description: The object that is stuck.
                properties:
                  apiVersion:
                    description: The object's API group and version.
                    nullable: true
                    type: string
                  kind:
                    description: The object's kind.
                    type: string
                  name:
                    description: The object's name.
                    type: string
                  namespace:
                    description: The object's namespace, if it has one.
                    nullable: true
                    type: string
                  uid:
                    description: The object's UID, which tells it from a later object of the same name.
                    nullable: true
                    type: string
                required:
                - kind
                - name
                type: object
            required:
            - subject
            type: object
          status:
            description: The verdict. The top fields repeat the main finding.
            nullable: true
            properties:
              cause:
                description: >-
                  The cause's code. `volume-doctor explain CODE` describes it; later versions may
                  add codes.
                type: string
              confidence:
                description: "How sure the cause is: Confirmed, Likely or Possible."
                enum:
                - Confirmed
                - Likely
                - Possible
                type: string
              driver:
                description: The CSI driver of the blocked volume.
                nullable: true
                type: string
              expectedBy:
                description: >-
                  When it should have cleared by itself. After that the outlook becomes
                  NeedsAction.
                format: date-time
                nullable: true
                type: string
              findings:
                description: One finding for each fault of each blocked volume, the main one first.
                items:
                  properties:
                    cause:
                      description: The cause's code.
                      type: string
                    claim:
                      description: The PersistentVolumeClaim behind it.
                      nullable: true
                      type: string
                    confidence:
                      description: How sure the cause is.
                      enum:
                      - Confirmed
                      - Likely
                      - Possible
                      type: string
                    driver:
                      description: The CSI driver that serves it.
                      nullable: true
                      type: string
                    evidence:
                      description: >-
                        The facts that it rests on. Quoted messages come from drivers and Events, and
                        are not to be trusted as commands.
                      items:
                        properties:
                          fact:
                            description: What it shows.
                            type: string
                          object:
                            description: Where the fact can be seen.
                            properties:
                              apiVersion:
                                description: The object's API group and version.
                                nullable: true
                                type: string
                              kind:
                                description: The object's kind.
                                type: string
                              name:
                                description: The object's name.
                                type: string
                              namespace:
                                description: The object's namespace, if it has one.
                                nullable: true
                                type: string
                              uid:
                                description: The object's UID, which tells it from a later object of the same name.
                                nullable: true
                                type: string
                            required:
                            - kind
                            - name
                            type: object
                        required:
                        - fact
                        - object
                        type: object
                      type: array
                    persistentVolume:
                      description: The PersistentVolume behind it.
                      nullable: true
                      type: string
                    root:
                      description: Where the fix goes.
                      nullable: true
                      properties:
                        apiVersion:
                          description: The object's API group and version.
                          nullable: true
                          type: string
                        kind:
                          description: The object's kind.
                          type: string
                        name:
                          description: The object's name.
                          type: string
                        namespace:
                          description: The object's namespace, if it has one.
                          nullable: true
                          type: string
                        uid:
                          description: The object's UID, which tells it from a later object of the same name.
                          nullable: true
                          type: string
                      required:
                      - kind
                      - name
                      type: object
                    stage:
                      description: Where this volume is stuck.
                      enum:
                      - Claim
                      - Schedule
                      - Attach
                      - Mount
                      - Container
                      - Release
                      type: string
                    steps:
                      description: What to do, safest first. The last step says how to verify recovery.
                      items:
                        description: One thing to do about a finding.
                        properties:
                          command:
                            description: A shell command that does it, built from object fields only.
                            nullable: true
                            type: string
                          description:
                            description: What to do, and what to look for.
                            type: string
                          risk:
                            description: "The worst that this step can do: None, Downtime or DataLoss."
                            enum:
                            - None
                            - Downtime
                            - DataLoss
                            type: string
                        required:
                        - description
                        - risk
                        type: object
                      type: array
                    summary:
                      description: The finding in one sentence.
                      type: string
                    volume:
                      description: The volume's name in the Pod.
                      nullable: true
                      type: string
                  required:
                  - cause
                  - confidence
                  - evidence
                  - stage
                  - steps
                  - summary
                  type: object
                type: array
              incident:
                description: The name of its VolumeIncident, in the controller's namespace.
                nullable: true
                type: string
              node:
                description: The node of the Pod or attachment.
                nullable: true
                type: string
              outlook:
                description: "Whether waiting helps: NeedsAction, ClearsByItself or Unknown."
                enum:
                - NeedsAction
                - ClearsByItself
                - Unknown
                type: string
              remediation:
                description: What a VolumeRemediationPolicy makes of it. Absent where no policy applies.
                nullable: true
                properties:
                  action:
                    description: The action that is planned, refused or done.
                    enum:
                    - SwitchToRecreate
                    - ScaleDownOldReplicaSet
                    - DetachOrphanedAttachment
                    - RemoveOrphanFinalizer
                    type: string
                  message:
                    description: >-
                      Why it is in this state. For a plan that awaits approval, further lines give
                      its risk and its undo.
                    type: string
                  planID:
                    description: >-
                      Names this action on this version of its target under this version of the
                      policy.
                    nullable: true
                    type: string
                  policy:
                    description: The VolumeRemediationPolicy that decides.
                    type: string
                  state:
                    description: DryRun, Waiting, AwaitingApproval, Refused, Applied, Ineffective or Failed.
                    enum:
                    - DryRun
                    - Waiting
                    - AwaitingApproval
                    - Refused
                    - Applied
                    - Ineffective
                    - Failed
                    type: string
                required:
                - action
                - message
                - policy
                - state
                type: object
              root:
                description: "Where the fix goes: a workload, claim, PV, Node, CSIDriver or StorageClass. Diagnoses with one root and cause are one incident."
                nullable: true
                properties:
                  apiVersion:
                    description: The object's API group and version.
                    nullable: true
                    type: string
                  kind:
                    description: The object's kind.
                    type: string
                  name:
                    description: The object's name.
                    type: string
                  namespace:
                    description: The object's namespace, if it has one.
                    nullable: true
                    type: string
                  uid:
                    description: The object's UID, which tells it from a later object of the same name.
                    nullable: true
                    type: string
                required:
                - kind
                - name
                type: object
              sharedFate:
                description: >-
                  Set where the same incident blocks other workloads, so that recreating this one
                  will not help.
                nullable: true
                properties:
                  message:
                    description: The same in a sentence.
                    type: string
                  name:
                    description: Which node, zone, node image or driver.
                    type: string
                  scope:
                    description: "What the failures have in common: Node, Zone, Image or Driver."
                    enum:
                    - Node
                    - Zone
                    - Image
                    - Driver
                    type: string
                required:
                - message
                - name
                - scope
                type: object
              stage:
                description: "Where it is stuck: Claim, Schedule, Attach, Mount, Container or Release."
                enum:
                - Claim
                - Schedule
                - Attach
                - Mount
                - Container
                - Release
                type: string
              stuckSince:
                description: When it became stuck. Survives restarts of the controller and changes of cause.
                format: date-time
                nullable: true
                type: string
              summary:
                description: The verdict in one sentence.
                type: string
              workload:
                description: The workload that the Pod belongs to.
                nullable: true
                properties:
                  kind:
                    description: The workload's kind, such as Deployment.
                    type: string
                  managedBy:
                    description: "What declares the workload, and so where a lasting fix belongs: Helm, ArgoCD, Flux or Operator."
                    nullable: true
                    type: string
                  name:
                    description: The workload's name.
                    type: string
                required:
                - kind
                - name
                type: object
            required:
            - cause
            - confidence
            - findings
            - outlook
            - stage
            - summary
            type: object
        required:
        - spec
        title: VolumeDiagnosis
        type: object
    served: true
    storage: true
    subresources:
      status: {}
