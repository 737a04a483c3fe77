apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: volumeincidents.volumedoctor.dev
spec:
  group: volumedoctor.dev
  names:
    kind: VolumeIncident
    plural: volumeincidents
    shortNames:
    - vinc
    singular: volumeincident
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.cause
      name: Cause
      type: string
    - jsonPath: .spec.root.name
      name: Root
      type: string
    - jsonPath: .status.state
      name: State
      type: string
    - jsonPath: .status.affected.subjects
      name: Affected
      type: integer
    - jsonPath: .status.startedAt
      name: Started
      type: date
    - jsonPath: .status.lasted
      name: Lasted
      type: string
    - jsonPath: .status.resolution
      name: Resolution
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
          One thing that a person has to fix, however many Pods it blocks. It outlives
          the fault, as its record.
        properties:
          spec:
            description: What has to be fixed.
            properties:
              root:
                description: "Where the fix goes: a workload, claim, PV, Node, CSIDriver or StorageClass. It follows a change of cause."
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
            - root
            type: object
          status:
            description: What happened, and how it ended.
            nullable: true
            properties:
              actions:
                description: The latest 10 actions of policies on its subjects.
                items:
                  properties:
                    action:
                      description: The action.
                      type: string
                    planID:
                      description: The plan, as in the policy's recentActions.
                      type: string
                    state:
                      description: "What came of it: Intended, Abandoned, Failed, Applied, Effective or Ineffective."
                      enum:
                      - Intended
                      - Abandoned
                      - Failed
                      - Applied
                      - Effective
                      - Ineffective
                      type: string
                  required:
                  - action
                  - planID
                  - state
                  type: object
                type: array
              affected:
                default:
                  namespaces: []
                  subjects: 0
                  workloads: []
                description: What it has blocked.
                properties:
                  moreWorkloads:
                    description: Whether it blocked more workloads than that.
                    type: boolean
                  namespaces:
                    default: []
                    description: The first 500 namespaces that it touched.
                    items:
                      type: string
                    type: array
                  scope:
                    description: "Set where a node, driver or class has blocked several workloads: Node, Zone, Image or Driver."
                    enum:
                    - Node
                    - Zone
                    - Image
                    - Driver
                    - null
                    nullable: true
                    type: string
                  subjects:
                    default: 0
                    description: The most Pods, claims, PVs and attachments that were stuck at one time.
                    format: uint32
                    minimum: 0.0
                    type: integer
                  workloads:
                    default: []
                    description: >-
                      The first 20 workloads that it blocked. A subject that has no workload stands
                      for itself.
                    items:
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
                    type: array
                type: object
              cause:
                description: >-
                  The code of its latest cause. `volume-doctor explain CODE` describes it; later
                  versions may add codes.
                type: string
              clearing:
                description: Set while nothing is stuck, and it waits to see whether the fault comes back.
                nullable: true
                properties:
                  resolution:
                    description: How it will have ended, unless a repair or a replacement is seen to work.
                    enum:
                    - Recovered
                    - Repaired
                    - Removed
                    type: string
                  since:
                    description: When its last subject cleared.
                    format: date-time
                    type: string
                required:
                - resolution
                - since
                type: object
              earlierCauses:
                description: The time that it spent under other causes. The rest belongs to the latest.
                items:
                  properties:
                    cause:
                      description: The cause's code.
                      type: string
                    seconds:
                      description: For how long it was the cause.
                      format: uint32
                      minimum: 0.0
                      type: integer
                  required:
                  - cause
                  - seconds
                  type: object
                type: array
              firstStep:
                description: The first step of that subject's diagnosis, which has the others.
                nullable: true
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
              lasted:
                description: From startedAt to resolvedAt, such as 12m.
                nullable: true
                type: string
              omittedEntries:
                description: How many entries have made way.
                format: uint32
                minimum: 0.0
                nullable: true
                type: integer
              outlook:
                description: "Whether waiting helps its most pressing subject: NeedsAction, ClearsByItself or Unknown. Absent once it is resolved."
                enum:
                - NeedsAction
                - ClearsByItself
                - Unknown
                - null
                nullable: true
                type: string
              resolution:
                description: >-
                  Recovered, Repaired (by an action of a policy) or Removed (what was stuck was
                  deleted).
                enum:
                - Recovered
                - Repaired
                - Removed
                - null
                nullable: true
                type: string
              resolvedAt:
                description: When its last subject cleared.
                format: date-time
                nullable: true
                type: string
              startedAt:
                description: The earliest stuckSince of its subjects.
                format: date-time
                type: string
              state:
                description: Open or Resolved.
                enum:
                - Open
                - Resolved
                type: string
              summary:
                default: ""
                description: The verdict on its most pressing subject.
                type: string
              timeline:
                default: []
                description: Oldest first. Past 40 entries, some from the middle make way.
                items:
                  properties:
                    message:
                      description: What happened. It can quote drivers and Events.
                      type: string
                    time:
                      description: When it happened.
                      format: date-time
                      type: string
                  required:
                  - message
                  - time
                  type: object
                type: array
            required:
            - cause
            - startedAt
            - state
            type: object
        required:
        - spec
        title: VolumeIncident
        type: object
    served: true
    storage: true
    subresources:
      status: {}
