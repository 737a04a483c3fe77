apiVersion: v1
items:
- apiVersion: volumedoctor.dev/v1alpha1
  kind: VolumeDiagnosis
  metadata:
    creationTimestamp: "2026-12-26T11:54:40Z"
    generation: 2
    labels:
      volumedoctor.dev/cause: RollingUpdateDeadlock
    name: web-677f5558bb-56fg6
    namespace: approved
    ownerReferences:
    - apiVersion: v1
      kind: Pod
      name: web-677f5558bb-56fg6
      uid: 1b30ceba-ccc7-4089-9c92-252b870db69d
    resourceVersion: "908"
    uid: ed094557-b3ef-4cb2-9b9a-8b2c5b13d140
  spec:
    approval:
      planID: 563d4d89650d5249
    subject:
      apiVersion: v1
      kind: Pod
      name: web-677f5558bb-56fg6
      namespace: approved
      uid: 1b30ceba-ccc7-4089-9c92-252b870db69d
  status:
    cause: RollingUpdateDeadlock
    confidence: Confirmed
    driver: approved.csi.example.com
    findings:
    - cause: RollingUpdateDeadlock
      claim: web
      confidence: Confirmed
      driver: approved.csi.example.com
      evidence:
      - fact: attached to approved-1
        object:
          kind: VolumeAttachment
          name: csi-8c1391d4c34a19975216f07402815a00b2e33a1ab0e3e88c75e2baff4dad0f38
      - fact: is ReadWriteOnce, for one node at a time
        object:
          kind: PersistentVolumeClaim
          name: web
      - fact: runs the holder, Pod web-7dcdd85975-jkx4l
        object:
          kind: Node
          name: approved-1
      - fact: has 1 replica; maxSurge 25% and maxUnavailable 25% come to 1 and 0,
          so it keeps 1 old Pod until a new one is ready
        object:
          kind: Deployment
          name: web
      persistentVolume: pv-approved-web
      stage: Attach
      steps:
      - description: 'Do not delete the old Pod: it is replaced at once, and its replacement
          takes the volume again.'
        risk: None
      - command: kubectl scale replicaset/web-7dcdd85975 -n approved --replicas=0
        description: For now, scale the old ReplicaSet to zero. The app is down until
          the new Pod is ready, so check the new image first.
        risk: Downtime
      - command: kubectl patch deployment/web -n approved --type=merge -p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'
        description: For good, switch the strategy to Recreate, here and in the Deployment's
          manifest. This also ends a stall.
        risk: Downtime
      - command: kubectl get pods -n approved -o wide
        description: Verify that the Pod, or the one that replaces it, becomes Ready.
        risk: None
      summary: Old Pod web-7dcdd85975-jkx4l keeps claim web on approved-1 until this
        Pod is ready on approved-2.
      volume: data
    node: approved-2
    outlook: NeedsAction
    remediation:
      action: SwitchToRecreate
      message: Will switch Deployment web to the Recreate strategy, which stops the
        old Pod, once approved with `volume-doctor approve`.
      planID: 563d4d89650d5249
      policy: approved
      state: AwaitingApproval
    stage: Attach
    stuckSince: "2026-12-26T11:54:40Z"
    summary: Old Pod web-7dcdd85975-jkx4l keeps claim web on approved-1 until this
      Pod is ready on approved-2.
    workload:
      kind: Deployment
      name: web
- apiVersion: volumedoctor.dev/v1alpha1
  kind: VolumeDiagnosis
  metadata:
    creationTimestamp: "2026-12-26T11:54:47Z"
    generation: 1
    labels:
      volumedoctor.dev/cause: RollingUpdateDeadlock
    name: web-7764d4f5d5-pw9sz
    namespace: halted
    ownerReferences:
    - apiVersion: v1
      kind: Pod
      name: web-7764d4f5d5-pw9sz
      uid: 3ecaec7c-f269-4d85-9bbe-43a76d397202
    resourceVersion: "874"
    uid: 352ef327-57ab-4556-a9d4-21738720a9d9
  spec:
    subject:
      apiVersion: v1
      kind: Pod
      name: web-7764d4f5d5-pw9sz
      namespace: halted
      uid: 3ecaec7c-f269-4d85-9bbe-43a76d397202
  status:
    cause: RollingUpdateDeadlock
    confidence: Confirmed
    driver: halted.csi.example.com
    findings:
    - cause: RollingUpdateDeadlock
      claim: web
      confidence: Confirmed
      driver: halted.csi.example.com
      evidence:
      - fact: attached to halted-1
        object:
          kind: VolumeAttachment
          name: csi-2fc1ec5b84cee36bd4f2b1a632e56341fba1c07587651ab77dca9b1e67e0bdef
      - fact: is ReadWriteOnce, for one node at a time
        object:
          kind: PersistentVolumeClaim
          name: web
      - fact: runs the holder, Pod web-cffd7f644-722vn
        object:
          kind: Node
          name: halted-1
      - fact: has 1 replica; maxSurge 25% and maxUnavailable 25% come to 1 and 0,
          so it keeps 1 old Pod until a new one is ready
        object:
          kind: Deployment
          name: web
      persistentVolume: pv-halted-web
      stage: Attach
      steps:
      - description: 'Do not delete the old Pod: it is replaced at once, and its replacement
          takes the volume again.'
        risk: None
      - command: kubectl scale replicaset/web-cffd7f644 -n halted --replicas=0
        description: For now, scale the old ReplicaSet to zero. The app is down until
          the new Pod is ready, so check the new image first.
        risk: Downtime
      - command: kubectl patch deployment/web -n halted --type=merge -p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'
        description: For good, switch the strategy to Recreate, here and in the Deployment's
          manifest. This also ends a stall.
        risk: Downtime
      - command: kubectl get pods -n halted -o wide
        description: Verify that the Pod, or the one that replaces it, becomes Ready.
        risk: None
      summary: Old Pod web-cffd7f644-722vn keeps claim web on halted-1 until this
        Pod is ready on halted-2.
      volume: data
    node: halted-2
    outlook: NeedsAction
    remediation:
      action: ScaleDownOldReplicaSet
      message: 'Refused: policy halted is halted, since a ScaleDownOldReplicaSet did
        not bring its new Pod up. To resume: kubectl annotate vrp halted volumedoctor.dev/resume=03d4fca2dc640a6f
        --overwrite'
      policy: halted
      state: Refused
    stage: Attach
    stuckSince: "2026-12-26T11:54:47Z"
    summary: Old Pod web-cffd7f644-722vn keeps claim web on halted-1 until this Pod
      is ready on halted-2.
    workload:
      kind: Deployment
      name: web
- apiVersion: volumedoctor.dev/v1alpha1
  kind: VolumeDiagnosis
  metadata:
    creationTimestamp: "2026-12-26T11:54:39Z"
    generation: 1
    labels:
      volumedoctor.dev/cause: ClaimNotFound
    name: web
    namespace: missing
    ownerReferences:
    - apiVersion: v1
      kind: Pod
      name: web
      uid: 02e0aff7-8fbf-46a0-8006-63b2035f5d16
    resourceVersion: "410"
    uid: 4ce3aa11-88e8-4017-b49b-895140fab42f
  spec:
    subject:
      apiVersion: v1
      kind: Pod
      name: web
      namespace: missing
      uid: 02e0aff7-8fbf-46a0-8006-63b2035f5d16
  status:
    cause: ClaimNotFound
    confidence: Confirmed
    findings:
    - cause: ClaimNotFound
      claim: data
      confidence: Confirmed
      evidence:
      - fact: does not exist in namespace missing
        object:
          kind: PersistentVolumeClaim
          name: data
      stage: Claim
      steps:
      - command: kubectl get pvc -n missing
        description: Look for a misspelt name, or a claim in another namespace. A
          Pod can only use those of its own.
        risk: None
      - description: Create the claim, or correct claimName in the workload's template.
          The Pod is then scheduled by itself.
        risk: None
      - command: kubectl get pods -n missing -o wide
        description: Verify that the Pod, or the one that replaces it, becomes Ready.
        risk: None
      summary: The Pod names claim data, which does not exist in namespace missing.
      volume: data
    outlook: NeedsAction
    stage: Claim
    stuckSince: "2026-12-26T11:54:38Z"
    summary: The Pod names claim data, which does not exist in namespace missing.
- apiVersion: volumedoctor.dev/v1alpha1
  kind: VolumeDiagnosis
  metadata:
    creationTimestamp: "2026-12-26T11:54:44Z"
    generation: 1
    labels:
      volumedoctor.dev/cause: RollingUpdateDeadlock
    name: web-7cdc7dd4d9-t7qtt
    namespace: spent
    ownerReferences:
    - apiVersion: v1
      kind: Pod
      name: web-7cdc7dd4d9-t7qtt
      uid: 9c4bb2a2-a331-4257-ae77-41b0412a9416
    resourceVersion: "758"
    uid: 3a95fcf8-3130-49f8-bf05-679d1eab1d17
  spec:
    subject:
      apiVersion: v1
      kind: Pod
      name: web-7cdc7dd4d9-t7qtt
      namespace: spent
      uid: 9c4bb2a2-a331-4257-ae77-41b0412a9416
  status:
    cause: RollingUpdateDeadlock
    confidence: Confirmed
    driver: spent.csi.example.com
    findings:
    - cause: RollingUpdateDeadlock
      claim: web
      confidence: Confirmed
      driver: spent.csi.example.com
      evidence:
      - fact: attached to spent-2
        object:
          kind: VolumeAttachment
          name: csi-9ced61c5948d4e518a5b56ac5924cbe3528d5d7aae1d577aaae75198957104e4
      - fact: is ReadWriteOnce, for one node at a time
        object:
          kind: PersistentVolumeClaim
          name: web
      - fact: runs the holder, Pod web-6c68b8ff66-dcqvx
        object:
          kind: Node
          name: spent-2
      - fact: has 1 replica; maxSurge 25% and maxUnavailable 25% come to 1 and 0,
          so it keeps 1 old Pod until a new one is ready
        object:
          kind: Deployment
          name: web
      persistentVolume: pv-spent-web
      stage: Attach
      steps:
      - description: 'Do not delete the old Pod: it is replaced at once, and its replacement
          takes the volume again.'
        risk: None
      - command: kubectl scale replicaset/web-6c68b8ff66 -n spent --replicas=0
        description: For now, scale the old ReplicaSet to zero. The app is down until
          the new Pod is ready, so check the new image first.
        risk: Downtime
      - command: kubectl patch deployment/web -n spent --type=merge -p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'
        description: For good, switch the strategy to Recreate, here and in the Deployment's
          manifest. This also ends a stall.
        risk: Downtime
      - command: kubectl get pods -n spent -o wide
        description: Verify that the Pod, or the one that replaces it, becomes Ready.
        risk: None
      summary: Old Pod web-6c68b8ff66-dcqvx keeps claim web on spent-2 until this
        Pod is ready on spent-1.
      volume: data
    node: spent-1
    outlook: NeedsAction
    remediation:
      action: SwitchToRecreate
      message: 'Refused: the budget of policy spent (1 in 1h) is used up until 2026-12-26T12:54:42Z.'
      policy: spent
      state: Refused
    stage: Attach
    stuckSince: "2026-12-26T11:54:44Z"
    summary: Old Pod web-6c68b8ff66-dcqvx keeps claim web on spent-2 until this Pod
      is ready on spent-1.
    workload:
      kind: Deployment
      name: web
- apiVersion: volumedoctor.dev/v1alpha1
  kind: VolumeDiagnosis
  metadata:
    creationTimestamp: "2026-12-26T11:54:41Z"
    generation: 1
    labels:
      volumedoctor.dev/cause: OrphanedAttachment
    name: volumeattachment-csi-e12c5ee537d9964eac31--ff4e6982
    namespace: volume-doctor
    ownerReferences:
    - apiVersion: storage.k8s.io/v1
      kind: VolumeAttachment
      name: csi-e12c5ee537d9964eac3169a4c64844d687be3429b10f2688043727c04bd6a531
      uid: e8c6ddb0-4117-420d-8567-5afcc2895602
    resourceVersion: "608"
    uid: 7944b685-b072-4e3c-8f44-310a4d900e9c
  spec:
    subject:
      apiVersion: storage.k8s.io/v1
      kind: VolumeAttachment
      name: csi-e12c5ee537d9964eac3169a4c64844d687be3429b10f2688043727c04bd6a531
      uid: e8c6ddb0-4117-420d-8567-5afcc2895602
  status:
    cause: OrphanedAttachment
    confidence: Confirmed
    driver: orphan.csi.example.com
    findings:
    - cause: OrphanedAttachment
      claim: data
      confidence: Confirmed
      driver: orphan.csi.example.com
      evidence:
      - fact: attached to orphan-2
        object:
          kind: VolumeAttachment
          name: csi-e12c5ee537d9964eac3169a4c64844d687be3429b10f2688043727c04bd6a531
      - fact: does not exist
        object:
          kind: Node
          name: orphan-2
      persistentVolume: pv-orphan-data
      stage: Release
      steps:
      - description: Verify at the provider that the machine behind orphan-2 is off
          or gone. A deleted Node is no proof that it has stopped writing to disk
          pv-orphan-data.
        risk: None
      - command: kubectl delete volumeattachment csi-e12c5ee537d9964eac3169a4c64844d687be3429b10f2688043727c04bd6a531
          --wait=false
        description: Then delete the attachment, so that the driver detaches the disk
          now. Kubernetes does so itself six minutes after the last Pod left the node,
          unless forced detach is turned off.
        risk: DataLoss
      - command: kubectl get volumeattachment csi-e12c5ee537d9964eac3169a4c64844d687be3429b10f2688043727c04bd6a531
        description: Verify that the VolumeAttachment has gone.
        risk: None
      summary: PV pv-orphan-data is still attached to orphan-2, a Node that no longer
        exists.
    node: orphan-2
    outlook: NeedsAction
    remediation:
      action: DetachOrphanedAttachment
      message: 'Will delete the attachment, so that the driver detaches disk pv-orphan-data
        from orphan-2, once approved with `volume-doctor approve`. First verify that
        the machine is off: a deleted Node is no proof.'
      planID: 00f0f45103610f0b
      policy: orphan
      state: AwaitingApproval
    stage: Release
    stuckSince: "2026-12-26T11:54:40Z"
    summary: PV pv-orphan-data is still attached to orphan-2, a Node that no longer
      exists.
kind: List
metadata:
  resourceVersion: ""
