apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: volumeremediationpolicies.volumedoctor.dev
spec:
  group: volumedoctor.dev
  names:
    kind: VolumeRemediationPolicy
    plural: volumeremediationpolicies
    shortNames:
    - vrp
    singular: volumeremediationpolicy
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.mode
      name: Mode
      type: string
    - jsonPath: .spec.paused
      name: Paused
      type: boolean
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Halted")].status
      name: Halted
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: >-
          Allows volume-doctor to repair rollout deadlocks or orphaned attachments. Where
          several policies match, the most restrictive wins.
        properties:
          spec:
            description: What volume-doctor may repair, where, and how often.
            properties:
              actions:
                description: The first of these that applies and is not refused is taken.
                items:
                  properties:
                    after:
                      description: "How long to wait first, like 90s or 2m: from when the Pod became stuck (default 2m) or the Node was seen gone (default 10m)."
                      maxLength: 16
                      minLength: 2
                      nullable: true
                      pattern: ^([0-9]{1,5}h)?([0-9]{1,5}m)?([0-9]{1,5}s)?$
                      type: string
                    type:
                      description: >-
                        SwitchToRecreate or ScaleDownOldReplicaSet for a deadlock;
                        DetachOrphanedAttachment or RemoveOrphanFinalizer for an orphan.
                      enum:
                      - SwitchToRecreate
                      - ScaleDownOldReplicaSet
                      - DetachOrphanedAttachment
                      - RemoveOrphanFinalizer
                      type: string
                  required:
                  - type
                  type: object
                maxItems: 4
                minItems: 1
                type: array
                x-kubernetes-validations:
                - message: list each action type once
                  rule: self.all(a, self.exists_one(b, b.type == a.type))
              budget:
                default:
                  maxActions: 3
                  per: 1h
                description: How many actions it may take. Every attempt counts.
                properties:
                  maxActions:
                    default: 3
                    description: The most actions within any one period.
                    format: int32
                    maximum: 100.0
                    minimum: 0.0
                    type: integer
                  per:
                    default: 1h
                    description: The period, like 30m or 24h.
                    maxLength: 16
                    pattern: ^([0-9]{1,5}h)?([0-9]{1,5}m)?([0-9]{1,5}s)?$
                    type: string
                    x-kubernetes-validations:
                    - message: must be at least 1s
                      rule: duration(self) >= duration('1s')
                type: object
              drivers:
                description: Limits it to volumes of these CSI drivers.
                items:
                  type: string
                maxItems: 64
                minItems: 1
                nullable: true
                type: array
              mode:
                default: DryRun
                description: >-
                  DryRun only says what it would do, Approve waits for `volume-doctor approve`,
                  and Auto acts.
                enum:
                - DryRun
                - Approve
                - Auto
                type: string
              namespaceSelector:
                description: >-
                  The namespaces that it covers; {} is every namespace. An orphaned attachment's
                  is that of its PV's claim.
                properties:
                  matchExpressions:
                    description: Requirements that must all hold.
                    items:
                      properties:
                        key:
                          description: The label's key.
                          maxLength: 317
                          minLength: 1
                          type: string
                        operator:
                          description: In, NotIn, Exists or DoesNotExist.
                          enum:
                          - In
                          - NotIn
                          - Exists
                          - DoesNotExist
                          type: string
                        values:
                          description: The values, for In and NotIn.
                          items:
                            type: string
                          type: array
                      required:
                      - key
                      - operator
                      type: object
                      x-kubernetes-validations:
                      - message: In and NotIn need values; Exists and DoesNotExist take none
                        rule: >-
                          (self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values) >
                          0)
                    maxItems: 32
                    type: array
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: Labels that must all be there, with these values.
                    type: object
                type: object
              paused:
                default: false
                description: >-
                  While true, nothing that this policy matches is repaired, by it or by any other
                  policy.
                type: boolean
              storageClasses:
                description: Limits it to volumes of these StorageClasses.
                items:
                  type: string
                maxItems: 64
                minItems: 1
                nullable: true
                type: array
              verifyWithin:
                default: 5m
                description: >-
                  How long after a deadlock action the new Pod must be ready. If it is not, the
                  policy halts.
                maxLength: 16
                pattern: ^([0-9]{1,5}h)?([0-9]{1,5}m)?([0-9]{1,5}s)?$
                type: string
                x-kubernetes-validations:
                - message: must be at least 1s
                  rule: duration(self) >= duration('1s')
              workloadSelector:
                description: >-
                  Limits it to Deployments with these labels. An attachment has no workload, so
                  it then matches none.
                nullable: true
                properties:
                  matchExpressions:
                    description: Requirements that must all hold.
                    items:
                      properties:
                        key:
                          description: The label's key.
                          maxLength: 317
                          minLength: 1
                          type: string
                        operator:
                          description: In, NotIn, Exists or DoesNotExist.
                          enum:
                          - In
                          - NotIn
                          - Exists
                          - DoesNotExist
                          type: string
                        values:
                          description: The values, for In and NotIn.
                          items:
                            type: string
                          type: array
                      required:
                      - key
                      - operator
                      type: object
                      x-kubernetes-validations:
                      - message: In and NotIn need values; Exists and DoesNotExist take none
                        rule: >-
                          (self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values) >
                          0)
                    maxItems: 32
                    type: array
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: Labels that must all be there, with these values.
                    type: object
                type: object
            required:
            - actions
            - namespaceSelector
            type: object
          status:
            description: Whether the policy can act, and what it has done.
            nullable: true
            properties:
              conditions:
                default: []
                description: "Ready: it is understood and has the rights for its actions. Halted: it has stopped itself."
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      format: date-time
                      type: string
                    message:
                      description: Why, and what to do.
                      type: string
                    observedGeneration:
                      default: 0
                      description: The generation of the policy that it speaks of.
                      format: int64
                      type: integer
                    reason:
                      description: Why, as a code.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: Ready or Halted.
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
              recentActions:
                default: []
                description: "Each action, written before it is taken: the audit trail, and the budget's memory."
                items:
                  properties:
                    action:
                      description: The action.
                      enum:
                      - SwitchToRecreate
                      - ScaleDownOldReplicaSet
                      - DetachOrphanedAttachment
                      - RemoveOrphanFinalizer
                      type: string
                    deployment:
                      description: For a deadlock, the Deployment whose new Pod must become ready.
                      nullable: true
                      type: string
                    message:
                      description: What happened.
                      type: string
                    otherPolicies:
                      description: The other policies that matched. It counts against their budgets too.
                      items:
                        type: string
                      type: array
                    planID:
                      description: The plan. No plan is carried out twice.
                      type: string
                    state:
                      description: >-
                        Intended, then Abandoned (nothing was written), Failed or Applied; after
                        Applied, Effective or Ineffective.
                      enum:
                      - Intended
                      - Abandoned
                      - Failed
                      - Applied
                      - Effective
                      - Ineffective
                      type: string
                    subject:
                      description: The stuck object that it is meant to free.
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
                    target:
                      description: The object that it changes.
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
                    time:
                      description: When the intent was recorded.
                      format: date-time
                      type: string
                    undo:
                      description: How to undo it, or why that is not possible.
                      type: string
                    volumeHandle:
                      description: >-
                        For an orphan, the provider's ID of the disk, which the provider may still hold
                        attached.
                      nullable: true
                      type: string
                  required:
                  - action
                  - message
                  - planID
                  - state
                  - subject
                  - target
                  - time
                  - undo
                  type: object
                type: array
            type: object
        required:
        - spec
        title: VolumeRemediationPolicy
        type: object
    served: true
    storage: true
    subresources:
      status: {}
