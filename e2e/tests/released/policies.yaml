apiVersion: v1
items:
- apiVersion: volumedoctor.dev/v1alpha1
  kind: VolumeRemediationPolicy
  metadata:
    creationTimestamp: "2026-12-26T11:54:40Z"
    generation: 1
    name: approved
    resourceVersion: "571"
    uid: 5bb6e196-5e6f-4b15-bb5e-85ac48c5572a
  spec:
    actions:
    - after: 1s
      type: SwitchToRecreate
    budget:
      maxActions: 3
      per: 1h
    mode: Approve
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: approved
    paused: false
    verifyWithin: 5m
  status:
    conditions:
    - lastTransitionTime: "2026-12-26T11:54:40Z"
      message: It is understood, and the controller has the permissions for its actions.
      observedGeneration: 1
      reason: Valid
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-26T11:54:40Z"
      message: Nothing has halted it.
      observedGeneration: 1
      reason: Running
      status: "False"
      type: Halted
    recentActions: []
- apiVersion: volumedoctor.dev/v1alpha1
  kind: VolumeRemediationPolicy
  metadata:
    creationTimestamp: "2026-12-26T11:54:40Z"
    generation: 2
    name: halted
    resourceVersion: "762"
    uid: 8d9522c7-7515-4a03-872d-3932a12f05fd
  spec:
    actions:
    - after: 1s
      type: ScaleDownOldReplicaSet
    budget:
      maxActions: 3
      per: 1h
    mode: Auto
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: halted
    paused: false
    verifyWithin: 5m
  status:
    conditions:
    - lastTransitionTime: "2026-12-26T11:54:40Z"
      message: It is understood, and the controller has the permissions for its actions.
      observedGeneration: 2
      reason: Valid
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-26T11:54:45Z"
      message: 'policy halted is halted, since a ScaleDownOldReplicaSet did not bring
        its new Pod up. To resume: kubectl annotate vrp halted volumedoctor.dev/resume=03d4fca2dc640a6f
        --overwrite'
      observedGeneration: 2
      reason: ActionIneffective
      status: "True"
      type: Halted
    recentActions:
    - action: ScaleDownOldReplicaSet
      deployment: web
      message: 'The old Pod was stopped, and the new one was not ready within 5s,
        so the workload is down. The policy is halted. To roll back: kubectl rollout
        undo deployment/web -n halted && kubectl scale replicaset/web-54547d4659 -n
        halted --replicas=0'
      planID: 03d4fca2dc640a6f
      state: Ineffective
      subject:
        apiVersion: v1
        kind: Pod
        name: web-54547d4659-jh4q8
        namespace: halted
        uid: 21ecfbcb-ad89-473e-b93d-34d54aaf46c3
      target:
        apiVersion: apps/v1
        kind: ReplicaSet
        name: web-cffd7f644
        namespace: halted
        uid: cad4903a-4909-4150-8a02-43b025b6250c
      time: "2026-12-26T11:54:40Z"
      undo: kubectl rollout undo deployment/web -n halted && kubectl scale replicaset/web-54547d4659
        -n halted --replicas=0
- apiVersion: volumedoctor.dev/v1alpha1
  kind: VolumeRemediationPolicy
  metadata:
    creationTimestamp: "2026-12-26T11:54:40Z"
    generation: 1
    name: orphan
    resourceVersion: "507"
    uid: 7f396897-18cf-4cba-9ca8-33d8c0ec188d
  spec:
    actions:
    - after: 1s
      type: DetachOrphanedAttachment
    budget:
      maxActions: 3
      per: 1h
    mode: Auto
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: orphan
    paused: false
    verifyWithin: 5m
  status:
    conditions:
    - lastTransitionTime: "2026-12-26T11:54:40Z"
      message: It is understood, and the controller has the permissions for its actions.
      observedGeneration: 1
      reason: Valid
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-26T11:54:40Z"
      message: Nothing has halted it.
      observedGeneration: 1
      reason: Running
      status: "False"
      type: Halted
    recentActions: []
- apiVersion: volumedoctor.dev/v1alpha1
  kind: VolumeRemediationPolicy
  metadata:
    annotations:
      volumedoctor.dev/resume: bedbacb72aed3686
    creationTimestamp: "2026-12-26T11:54:40Z"
    generation: 2
    name: resumed
    resourceVersion: "888"
    uid: 3128df08-d9cd-4a08-98e1-c5e94afc512c
  spec:
    actions:
    - after: 1s
      type: ScaleDownOldReplicaSet
    budget:
      maxActions: 3
      per: 1h
    mode: Auto
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: resumed
    paused: false
    verifyWithin: 5m
  status:
    conditions:
    - lastTransitionTime: "2026-12-26T11:54:40Z"
      message: It is understood, and the controller has the permissions for its actions.
      observedGeneration: 2
      reason: Valid
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-26T11:54:48Z"
      message: Nothing has halted it.
      observedGeneration: 2
      reason: Running
      status: "False"
      type: Halted
    recentActions:
    - action: ScaleDownOldReplicaSet
      deployment: web
      message: 'The old Pod was stopped, and the new one was not ready within 5s,
        so the workload is down. The policy is halted. To roll back: kubectl rollout
        undo deployment/web -n resumed && kubectl scale replicaset/web-56b8dbddc6
        -n resumed --replicas=0'
      planID: bedbacb72aed3686
      state: Ineffective
      subject:
        apiVersion: v1
        kind: Pod
        name: web-56b8dbddc6-sf6vd
        namespace: resumed
        uid: 5b320c5f-60ae-43c4-9fec-e4e22b6c48ba
      target:
        apiVersion: apps/v1
        kind: ReplicaSet
        name: web-876578757
        namespace: resumed
        uid: 0f41dafd-5e72-43ae-b2d9-889b34cd0ce8
      time: "2026-12-26T11:54:41Z"
      undo: kubectl rollout undo deployment/web -n resumed && kubectl scale replicaset/web-56b8dbddc6
        -n resumed --replicas=0
- apiVersion: volumedoctor.dev/v1alpha1
  kind: VolumeRemediationPolicy
  metadata:
    creationTimestamp: "2026-12-26T11:54:40Z"
    generation: 1
    name: spent
    resourceVersion: "699"
    uid: 3e6de27e-518a-47d5-9983-5bce386a251d
  spec:
    actions:
    - after: 1s
      type: SwitchToRecreate
    budget:
      maxActions: 1
      per: 1h
    mode: Auto
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: spent
    paused: false
    verifyWithin: 5m
  status:
    conditions:
    - lastTransitionTime: "2026-12-26T11:54:40Z"
      message: It is understood, and the controller has the permissions for its actions.
      observedGeneration: 1
      reason: Valid
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-26T11:54:40Z"
      message: Nothing has halted it.
      observedGeneration: 1
      reason: Running
      status: "False"
      type: Halted
    recentActions:
    - action: SwitchToRecreate
      deployment: first
      message: 'It worked: nothing waits any more.'
      planID: dbe2a06693edf8f6
      state: Effective
      subject:
        apiVersion: v1
        kind: Pod
        name: first-694d88d9b9-77bb4
        namespace: spent
        uid: 3681e2fe-b890-4b3d-afce-bd08798128ba
      target:
        apiVersion: apps/v1
        kind: Deployment
        name: first
        namespace: spent
        uid: b844b7f9-0c96-42d3-882d-cd1c7f324ab8
      time: "2026-12-26T11:54:41Z"
      undo: kubectl patch deployment/first -n spent --type=merge -p '{"spec":{"strategy":{"rollingUpdate":{"maxSurge":"25%","maxUnavailable":"25%"},"type":"RollingUpdate"}}}'
kind: List
metadata:
  resourceVersion: ""
