apiVersion: v1
items:
- apiVersion: volumedoctor.dev/v1alpha1
  kind: SnapshotScope
  metadata:
    name: scope
  namespace: ""
  synced:
  - Pod
  - PersistentVolumeClaim
  - PersistentVolume
  - VolumeAttachment
  - Node
  - CSINode
  - CSIDriver
  - StorageClass
  - Deployment
  - ReplicaSet
  - StatefulSet
  - DaemonSet
  - Event
  - Lease
  - VolumeSnapshot
  - HorizontalPodAutoscaler
  - PodDisruptionBudget
  - Namespace
  - SubjectAccessReview
  - SnapshotScope
  takenAt: "2026-12-26T11:54:49Z"
  whole: true
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-26T11:54:40Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 677f5558bb
    name: web-677f5558bb-56fg6
    namespace: approved
    ownerReferences:
    - controller: true
      kind: ReplicaSet
      name: web-677f5558bb
      uid: 11708a9d-153b-4956-b361-80ab542d6181
    resourceVersion: "572"
    uid: 1b30ceba-ccc7-4089-9c92-252b870db69d
  spec:
    containers:
    - image: registry.example/app:2
      name: app
      volumeMounts:
      - name: data
      - name: kube-api-access-42hb2
    nodeName: approved-2
    nodeSelector:
      example.com/pool: approved
    serviceAccountName: default
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: web
    - name: kube-api-access-42hb2
      projected: {}
  status:
    conditions:
    - lastTransitionTime: "2026-12-26T11:54:40Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastTransitionTime: "2026-12-26T11:54:40Z"
      status: "True"
      type: Initialized
    - lastTransitionTime: "2026-12-26T11:54:40Z"
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-26T11:54:40Z"
      status: "False"
      type: ContainersReady
    - lastTransitionTime: "2026-12-26T11:54:40Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - name: app
      state:
        waiting:
          reason: ContainerCreating
    phase: Pending
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 7dcdd85975
    name: web-7dcdd85975-jkx4l
    namespace: approved
    ownerReferences:
    - controller: true
      kind: ReplicaSet
      name: web-7dcdd85975
      uid: d7941bd6-9c7c-4f1e-b75a-3c2bfd9b021f
    resourceVersion: "469"
    uid: f3b1c801-d72a-4ce5-939d-1ed752bf7574
  spec:
    containers:
    - image: registry.example/app:1
      name: app
      volumeMounts:
      - name: data
      - name: kube-api-access-z67xt
    nodeName: approved-1
    nodeSelector:
      example.com/pool: approved
    serviceAccountName: default
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: web
    - name: kube-api-access-z67xt
      projected: {}
  status:
    conditions:
    - lastTransitionTime: "2026-12-26T11:54:39Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastTransitionTime: "2026-12-26T11:54:39Z"
      status: "True"
      type: Initialized
    - lastTransitionTime: "2026-12-26T11:54:39Z"
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-26T11:54:39Z"
      status: "True"
      type: ContainersReady
    - lastTransitionTime: "2026-12-26T11:54:38Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - name: app
      state:
        running: {}
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-26T11:54:47Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 7764d4f5d5
    name: web-7764d4f5d5-pw9sz
    namespace: halted
    ownerReferences:
    - controller: true
      kind: ReplicaSet
      name: web-7764d4f5d5
      uid: ff12d80a-0669-4be1-a942-7e2eafd7c3d5
    resourceVersion: "866"
    uid: 3ecaec7c-f269-4d85-9bbe-43a76d397202
  spec:
    containers:
    - image: registry.example/app:2
      name: app
      volumeMounts:
      - name: data
      - name: kube-api-access-fznp9
    nodeName: halted-2
    nodeSelector:
      example.com/pool: halted
    serviceAccountName: default
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: web
    - name: kube-api-access-fznp9
      projected: {}
  status:
    conditions:
    - lastTransitionTime: "2026-12-26T11:54:47Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastTransitionTime: "2026-12-26T11:54:47Z"
      status: "True"
      type: Initialized
    - lastTransitionTime: "2026-12-26T11:54:47Z"
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-26T11:54:47Z"
      status: "False"
      type: ContainersReady
    - lastTransitionTime: "2026-12-26T11:54:47Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - name: app
      state:
        waiting:
          reason: ContainerCreating
    phase: Pending
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-26T11:54:45Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: cffd7f644
    name: web-cffd7f644-722vn
    namespace: halted
    ownerReferences:
    - controller: true
      kind: ReplicaSet
      name: web-cffd7f644
      uid: cad4903a-4909-4150-8a02-43b025b6250c
    resourceVersion: "849"
    uid: a798fc92-8074-44c0-bc75-57a71344fe0f
  spec:
    containers:
    - image: registry.example/app:1
      name: app
      volumeMounts:
      - name: data
      - name: kube-api-access-bhvwt
    nodeName: halted-1
    nodeSelector:
      example.com/pool: halted
    serviceAccountName: default
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: web
    - name: kube-api-access-bhvwt
      projected: {}
  status:
    conditions:
    - lastTransitionTime: "2026-12-26T11:54:47Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastTransitionTime: "2026-12-26T11:54:45Z"
      status: "True"
      type: Initialized
    - lastTransitionTime: "2026-12-26T11:54:47Z"
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-26T11:54:47Z"
      status: "True"
      type: ContainersReady
    - lastTransitionTime: "2026-12-26T11:54:45Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - name: app
      state:
        running: {}
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    generation: 1
    labels:
      app: web
    name: web
    namespace: missing
    resourceVersion: "526"
    uid: 02e0aff7-8fbf-46a0-8006-63b2035f5d16
  spec:
    containers:
    - image: registry.example/app:1
      name: app
      volumeMounts:
      - name: data
      - name: kube-api-access-qkr86
    nodeSelector:
      example.com/pool: missing
    serviceAccountName: default
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: data
    - name: kube-api-access-qkr86
      projected: {}
  status:
    conditions:
    - lastTransitionTime: "2026-12-26T11:54:38Z"
      message: "0/9 nodes are available: persistentvolumeclaim \"data\" not found. not found"
      reason: Unschedulable
      status: "False"
      type: PodScheduled
    phase: Pending
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-26T11:54:46Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: "876578757"
    name: web-876578757-kg69g
    namespace: resumed
    ownerReferences:
    - controller: true
      kind: ReplicaSet
      name: web-876578757
      uid: 0f41dafd-5e72-43ae-b2d9-889b34cd0ce8
    resourceVersion: "881"
    uid: d67a0dec-2cf2-4adc-a1ac-21a974218ef5
  spec:
    containers:
    - image: registry.example/app:1
      name: app
      volumeMounts:
      - name: data
      - name: kube-api-access-twdfh
    nodeName: resumed-2
    nodeSelector:
      example.com/pool: resumed
    serviceAccountName: default
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: web
    - name: kube-api-access-twdfh
      projected: {}
  status:
    conditions:
    - lastTransitionTime: "2026-12-26T11:54:48Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastTransitionTime: "2026-12-26T11:54:46Z"
      status: "True"
      type: Initialized
    - lastTransitionTime: "2026-12-26T11:54:48Z"
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-26T11:54:48Z"
      status: "True"
      type: ContainersReady
    - lastTransitionTime: "2026-12-26T11:54:46Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - name: app
      state:
        running: {}
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-26T11:54:40Z"
    generation: 1
    labels:
      app: first
      pod-template-hash: 694d88d9b9
    name: first-694d88d9b9-77bb4
    namespace: spent
    ownerReferences:
    - controller: true
      kind: ReplicaSet
      name: first-694d88d9b9
      uid: 951de12c-118f-4ebd-9f04-4c702fe3d5fb
    resourceVersion: "695"
    uid: 3681e2fe-b890-4b3d-afce-bd08798128ba
  spec:
    containers:
    - image: registry.example/app:2
      name: app
      volumeMounts:
      - name: data
      - name: kube-api-access-zm5pb
    nodeName: spent-1
    nodeSelector:
      example.com/pool: spent
    serviceAccountName: default
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: first
    - name: kube-api-access-zm5pb
      projected: {}
  status:
    conditions:
    - lastTransitionTime: "2026-12-26T11:54:43Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastTransitionTime: "2026-12-26T11:54:40Z"
      status: "True"
      type: Initialized
    - lastTransitionTime: "2026-12-26T11:54:43Z"
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-26T11:54:43Z"
      status: "True"
      type: ContainersReady
    - lastTransitionTime: "2026-12-26T11:54:40Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - name: app
      state:
        running: {}
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-26T11:54:43Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 6c68b8ff66
    name: web-6c68b8ff66-dcqvx
    namespace: spent
    ownerReferences:
    - controller: true
      kind: ReplicaSet
      name: web-6c68b8ff66
      uid: 73d2f02a-0bec-468e-8d3b-e8a268f23cca
    resourceVersion: "731"
    uid: 8c4589e3-58e8-49e6-95de-4d5696f29749
  spec:
    containers:
    - image: registry.example/app:1
      name: app
      volumeMounts:
      - name: data
      - name: kube-api-access-f5jkm
    nodeName: spent-2
    nodeSelector:
      example.com/pool: spent
    serviceAccountName: default
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: web
    - name: kube-api-access-f5jkm
      projected: {}
  status:
    conditions:
    - lastTransitionTime: "2026-12-26T11:54:44Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastTransitionTime: "2026-12-26T11:54:43Z"
      status: "True"
      type: Initialized
    - lastTransitionTime: "2026-12-26T11:54:44Z"
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-26T11:54:44Z"
      status: "True"
      type: ContainersReady
    - lastTransitionTime: "2026-12-26T11:54:43Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - name: app
      state:
        running: {}
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-26T11:54:44Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 7cdc7dd4d9
    name: web-7cdc7dd4d9-t7qtt
    namespace: spent
    ownerReferences:
    - controller: true
      kind: ReplicaSet
      name: web-7cdc7dd4d9
      uid: f44542c5-3834-4418-b825-5c06f2eb4486
    resourceVersion: "754"
    uid: 9c4bb2a2-a331-4257-ae77-41b0412a9416
  spec:
    containers:
    - image: registry.example/app:2
      name: app
      volumeMounts:
      - name: data
      - name: kube-api-access-w7ldf
    nodeName: spent-1
    nodeSelector:
      example.com/pool: spent
    serviceAccountName: default
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: web
    - name: kube-api-access-w7ldf
      projected: {}
  status:
    conditions:
    - lastTransitionTime: "2026-12-26T11:54:44Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastTransitionTime: "2026-12-26T11:54:44Z"
      status: "True"
      type: Initialized
    - lastTransitionTime: "2026-12-26T11:54:44Z"
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-26T11:54:44Z"
      status: "False"
      type: ContainersReady
    - lastTransitionTime: "2026-12-26T11:54:44Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - name: app
      state:
        waiting:
          reason: ContainerCreating
    phase: Pending
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: web
    namespace: approved
    resourceVersion: "364"
    uid: 6dbbde46-1dca-4d58-90ac-66ddd1a2e2fe
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    storageClassName: ""
    volumeMode: Filesystem
    volumeName: pv-approved-web
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: web
    namespace: halted
    resourceVersion: "359"
    uid: 0ad0bf73-c19a-4050-80a2-046f32b18cca
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    storageClassName: ""
    volumeMode: Filesystem
    volumeName: pv-halted-web
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: data
    namespace: orphan
    resourceVersion: "388"
    uid: 4b19ad74-ca8a-49c4-b2b0-8a29d9df5220
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    storageClassName: ""
    volumeMode: Filesystem
    volumeName: pv-orphan-data
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: web
    namespace: resumed
    resourceVersion: "347"
    uid: 166650c8-0124-4ea3-be35-d37bcd893298
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    storageClassName: ""
    volumeMode: Filesystem
    volumeName: pv-resumed-web
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: first
    namespace: spent
    resourceVersion: "354"
    uid: ac7741ec-c894-471e-a0b7-25c39cc692a6
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    storageClassName: ""
    volumeMode: Filesystem
    volumeName: pv-spent-first
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: "2026-12-26T11:54:43Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: web
    namespace: spent
    resourceVersion: "706"
    uid: b3e44228-b8fd-436f-ae8c-9ef359923af9
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    storageClassName: ""
    volumeMode: Filesystem
    volumeName: pv-spent-web
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    finalizers:
    - kubernetes.io/pv-protection
    - external-attacher/approved-csi-example-com
    name: pv-approved-web
    resourceVersion: "436"
    uid: d11c0a59-b431-4dbd-a3fc-74bae41b4fe4
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 1Gi
    claimRef:
      kind: PersistentVolumeClaim
      name: web
      namespace: approved
      uid: 6dbbde46-1dca-4d58-90ac-66ddd1a2e2fe
    csi:
      driver: approved.csi.example.com
      volumeHandle: pv-approved-web
    persistentVolumeReclaimPolicy: Retain
    volumeMode: Filesystem
  status:
    lastPhaseTransitionTime: "2026-12-26T11:54:38Z"
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    finalizers:
    - kubernetes.io/pv-protection
    - external-attacher/halted-csi-example-com
    name: pv-halted-web
    resourceVersion: "431"
    uid: 12baf51f-0def-415b-bc3d-a0f9026ae5b9
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 1Gi
    claimRef:
      kind: PersistentVolumeClaim
      name: web
      namespace: halted
      uid: 0ad0bf73-c19a-4050-80a2-046f32b18cca
    csi:
      driver: halted.csi.example.com
      volumeHandle: pv-halted-web
    persistentVolumeReclaimPolicy: Retain
    volumeMode: Filesystem
  status:
    lastPhaseTransitionTime: "2026-12-26T11:54:38Z"
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    finalizers:
    - kubernetes.io/pv-protection
    - external-attacher/orphan-csi-example-com
    name: pv-orphan-data
    resourceVersion: "435"
    uid: 739ee46b-893c-4b89-a58f-b7ff62c4cb26
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 1Gi
    claimRef:
      kind: PersistentVolumeClaim
      name: data
      namespace: orphan
      uid: 4b19ad74-ca8a-49c4-b2b0-8a29d9df5220
    csi:
      driver: orphan.csi.example.com
      volumeHandle: pv-orphan-data
    persistentVolumeReclaimPolicy: Retain
    volumeMode: Filesystem
  status:
    lastPhaseTransitionTime: "2026-12-26T11:54:38Z"
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    finalizers:
    - kubernetes.io/pv-protection
    - external-attacher/resumed-csi-example-com
    name: pv-resumed-web
    resourceVersion: "438"
    uid: 47a80a88-f93f-44d0-80cd-f0074c04b09d
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 1Gi
    claimRef:
      kind: PersistentVolumeClaim
      name: web
      namespace: resumed
      uid: 166650c8-0124-4ea3-be35-d37bcd893298
    csi:
      driver: resumed.csi.example.com
      volumeHandle: pv-resumed-web
    persistentVolumeReclaimPolicy: Retain
    volumeMode: Filesystem
  status:
    lastPhaseTransitionTime: "2026-12-26T11:54:38Z"
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    finalizers:
    - kubernetes.io/pv-protection
    - external-attacher/spent-csi-example-com
    name: pv-spent-first
    resourceVersion: "437"
    uid: 6330eae1-d7f8-40f7-ab4e-bd4297eaa3c1
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 1Gi
    claimRef:
      kind: PersistentVolumeClaim
      name: first
      namespace: spent
      uid: ac7741ec-c894-471e-a0b7-25c39cc692a6
    csi:
      driver: spent.csi.example.com
      volumeHandle: pv-spent-first
    persistentVolumeReclaimPolicy: Retain
    volumeMode: Filesystem
  status:
    lastPhaseTransitionTime: "2026-12-26T11:54:38Z"
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2026-12-26T11:54:43Z"
    finalizers:
    - kubernetes.io/pv-protection
    - external-attacher/spent-csi-example-com
    name: pv-spent-web
    resourceVersion: "723"
    uid: e8a06c0c-29bc-425d-a233-46bfc116c71e
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 1Gi
    claimRef:
      kind: PersistentVolumeClaim
      name: web
      namespace: spent
      uid: b3e44228-b8fd-436f-ae8c-9ef359923af9
    csi:
      driver: spent.csi.example.com
      volumeHandle: pv-spent-web
    persistentVolumeReclaimPolicy: Retain
    volumeMode: Filesystem
  status:
    lastPhaseTransitionTime: "2026-12-26T11:54:43Z"
    phase: Bound
- apiVersion: storage.k8s.io/v1
  kind: VolumeAttachment
  metadata:
    annotations:
      csi.alpha.kubernetes.io/node-id: halted-1
    creationTimestamp: "2026-12-26T11:54:46Z"
    finalizers:
    - external-attacher/halted-csi-example-com
    name: csi-2fc1ec5b84cee36bd4f2b1a632e56341fba1c07587651ab77dca9b1e67e0bdef
    resourceVersion: "838"
    uid: 4f1ec978-74ce-4edf-9706-22f3203c3167
  spec:
    attacher: halted.csi.example.com
    nodeName: halted-1
    source:
      persistentVolumeName: pv-halted-web
  status:
    attached: true
- apiVersion: storage.k8s.io/v1
  kind: VolumeAttachment
  metadata:
    annotations:
      csi.alpha.kubernetes.io/node-id: resumed-2
    creationTimestamp: "2026-12-26T11:54:47Z"
    finalizers:
    - external-attacher/resumed-csi-example-com
    name: csi-847a1ec9650cdce4a9c9bc11a610bdf836b1b8ac4b7fd6f7b087c245b471521c
    resourceVersion: "878"
    uid: a8e235f5-e849-4d33-9f25-29f1eb4150b9
  spec:
    attacher: resumed.csi.example.com
    nodeName: resumed-2
    source:
      persistentVolumeName: pv-resumed-web
  status:
    attached: true
- apiVersion: storage.k8s.io/v1
  kind: VolumeAttachment
  metadata:
    annotations:
      csi.alpha.kubernetes.io/node-id: approved-1
    creationTimestamp: "2026-12-26T11:54:39Z"
    finalizers:
    - external-attacher/approved-csi-example-com
    name: csi-8c1391d4c34a19975216f07402815a00b2e33a1ab0e3e88c75e2baff4dad0f38
    resourceVersion: "449"
    uid: 594f2d21-c9ec-4c68-a7b9-25f7dae6f7fd
  spec:
    attacher: approved.csi.example.com
    nodeName: approved-1
    source:
      persistentVolumeName: pv-approved-web
  status:
    attached: true
- apiVersion: storage.k8s.io/v1
  kind: VolumeAttachment
  metadata:
    annotations:
      csi.alpha.kubernetes.io/node-id: spent-2
    creationTimestamp: "2026-12-26T11:54:43Z"
    finalizers:
    - external-attacher/spent-csi-example-com
    name: csi-9ced61c5948d4e518a5b56ac5924cbe3528d5d7aae1d577aaae75198957104e4
    resourceVersion: "728"
    uid: 8fa73e85-a1dd-4a83-8a6f-495a95d7ad79
  spec:
    attacher: spent.csi.example.com
    nodeName: spent-2
    source:
      persistentVolumeName: pv-spent-web
  status:
    attached: true
- apiVersion: storage.k8s.io/v1
  kind: VolumeAttachment
  metadata:
    annotations:
      csi.alpha.kubernetes.io/node-id: spent-1
    creationTimestamp: "2026-12-26T11:54:42Z"
    finalizers:
    - external-attacher/spent-csi-example-com
    name: csi-b741dd81dd1ade8e98412bd8e43e7dc6bee9b795182da89b29175d91634c9a2a
    resourceVersion: "685"
    uid: 55c9f634-353f-4bd9-b5c0-be7fdb64bb72
  spec:
    attacher: spent.csi.example.com
    nodeName: spent-1
    source:
      persistentVolumeName: pv-spent-first
  status:
    attached: true
- apiVersion: storage.k8s.io/v1
  kind: VolumeAttachment
  metadata:
    annotations:
      csi.alpha.kubernetes.io/node-id: orphan-2
    creationTimestamp: "2026-12-26T11:54:39Z"
    finalizers:
    - external-attacher/orphan-csi-example-com
    name: csi-e12c5ee537d9964eac3169a4c64844d687be3429b10f2688043727c04bd6a531
    resourceVersion: "447"
    uid: e8c6ddb0-4117-420d-8567-5afcc2895602
  spec:
    attacher: orphan.csi.example.com
    nodeName: orphan-2
    source:
      persistentVolumeName: pv-orphan-data
  status:
    attached: true
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      example.com/pool: approved
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: approved-1
      kubernetes.io/os: linux
    name: approved-1
    resourceVersion: "564"
    uid: 41bcedf8-dc44-4613-b2c4-d726250c150a
  status:
    allocatable:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-26T11:54:38Z"
      lastTransitionTime: "2026-12-26T11:54:38Z"
      message: kubelet is posting ready status
      reason: KubeletReady
      status: "True"
      type: Ready
    volumesAttached:
    - name: kubernetes.io/csi/approved.csi.example.com^pv-approved-web
    volumesInUse:
    - kubernetes.io/csi/approved.csi.example.com^pv-approved-web
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      example.com/pool: approved
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: approved-2
      kubernetes.io/os: linux
    name: approved-2
    resourceVersion: "570"
    uid: 755b4702-c41a-4c0f-8e86-b9e81efd9828
  status:
    allocatable:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-26T11:54:38Z"
      lastTransitionTime: "2026-12-26T11:54:38Z"
      message: kubelet is posting ready status
      reason: KubeletReady
      status: "True"
      type: Ready
    volumesInUse:
    - kubernetes.io/csi/approved.csi.example.com^pv-approved-web
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      example.com/pool: halted
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: halted-1
      kubernetes.io/os: linux
    name: halted-1
    resourceVersion: "877"
    uid: 1399a051-4cbc-4172-b6db-bdc12daad693
  status:
    allocatable:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-26T11:54:38Z"
      lastTransitionTime: "2026-12-26T11:54:38Z"
      message: kubelet is posting ready status
      reason: KubeletReady
      status: "True"
      type: Ready
    volumesAttached:
    - name: kubernetes.io/csi/halted.csi.example.com^pv-halted-web
    volumesInUse:
    - kubernetes.io/csi/halted.csi.example.com^pv-halted-web
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      example.com/pool: halted
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: halted-2
      kubernetes.io/os: linux
    name: halted-2
    resourceVersion: "863"
    uid: 5e2e9c3a-1d9f-405f-8dc8-b5f38cab75bf
  status:
    allocatable:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-26T11:54:38Z"
      lastTransitionTime: "2026-12-26T11:54:38Z"
      message: kubelet is posting ready status
      reason: KubeletReady
      status: "True"
      type: Ready
    volumesInUse:
    - kubernetes.io/csi/halted.csi.example.com^pv-halted-web
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      example.com/pool: orphan
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: orphan-1
      kubernetes.io/os: linux
    name: orphan-1
    resourceVersion: "305"
    uid: f7d2221d-e9dd-4122-b29a-84a376098761
  status:
    allocatable:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-26T11:54:38Z"
      lastTransitionTime: "2026-12-26T11:54:38Z"
      message: kubelet is posting ready status
      reason: KubeletReady
      status: "True"
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      example.com/pool: resumed
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: resumed-1
      kubernetes.io/os: linux
    name: resumed-1
    resourceVersion: "841"
    uid: 108c1125-90f7-430e-b6ab-72657634e828
  status:
    allocatable:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-26T11:54:38Z"
      lastTransitionTime: "2026-12-26T11:54:38Z"
      message: kubelet is posting ready status
      reason: KubeletReady
      status: "True"
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      example.com/pool: resumed
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: resumed-2
      kubernetes.io/os: linux
    name: resumed-2
    resourceVersion: "880"
    uid: 023ba238-256e-4341-b3d4-2d15ce3fcf23
  status:
    allocatable:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-26T11:54:38Z"
      lastTransitionTime: "2026-12-26T11:54:38Z"
      message: kubelet is posting ready status
      reason: KubeletReady
      status: "True"
      type: Ready
    volumesAttached:
    - name: kubernetes.io/csi/resumed.csi.example.com^pv-resumed-web
    volumesInUse:
    - kubernetes.io/csi/resumed.csi.example.com^pv-resumed-web
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      example.com/pool: spent
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: spent-1
      kubernetes.io/os: linux
    name: spent-1
    resourceVersion: "753"
    uid: 6ac82b41-b050-418a-b182-a86bf328a96b
  status:
    allocatable:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-26T11:54:38Z"
      lastTransitionTime: "2026-12-26T11:54:38Z"
      message: kubelet is posting ready status
      reason: KubeletReady
      status: "True"
      type: Ready
    volumesAttached:
    - name: kubernetes.io/csi/spent.csi.example.com^pv-spent-first
    volumesInUse:
    - kubernetes.io/csi/spent.csi.example.com^pv-spent-first
    - kubernetes.io/csi/spent.csi.example.com^pv-spent-web
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      example.com/pool: spent
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: spent-2
      kubernetes.io/os: linux
    name: spent-2
    resourceVersion: "756"
    uid: 8790b018-017a-4827-ab17-71a74277852b
  status:
    allocatable:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-26T11:54:38Z"
      lastTransitionTime: "2026-12-26T11:54:38Z"
      message: kubelet is posting ready status
      reason: KubeletReady
      status: "True"
      type: Ready
    volumesAttached:
    - name: kubernetes.io/csi/spent.csi.example.com^pv-spent-web
    volumesInUse:
    - kubernetes.io/csi/spent.csi.example.com^pv-spent-web
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    name: approved-1
    ownerReferences:
    - kind: Node
      name: approved-1
      uid: 41bcedf8-dc44-4613-b2c4-d726250c150a
    resourceVersion: "291"
    uid: fbab181c-6905-4aa9-9d16-fd9b6d37236c
  spec:
    drivers:
    - name: approved.csi.example.com
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    name: approved-2
    ownerReferences:
    - kind: Node
      name: approved-2
      uid: 755b4702-c41a-4c0f-8e86-b9e81efd9828
    resourceVersion: "295"
    uid: 708d362c-63d4-436c-b237-07ae1c74d1c2
  spec:
    drivers:
    - name: approved.csi.example.com
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    name: halted-1
    ownerReferences:
    - kind: Node
      name: halted-1
      uid: 1399a051-4cbc-4172-b6db-bdc12daad693
    resourceVersion: "274"
    uid: ce1f7c1b-4c89-4023-b5a4-8aafc30a26ae
  spec:
    drivers:
    - name: halted.csi.example.com
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    name: halted-2
    ownerReferences:
    - kind: Node
      name: halted-2
      uid: 5e2e9c3a-1d9f-405f-8dc8-b5f38cab75bf
    resourceVersion: "263"
    uid: d5e79c68-dca1-4e37-84a6-506a9b799c78
  spec:
    drivers:
    - name: halted.csi.example.com
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    name: orphan-1
    ownerReferences:
    - kind: Node
      name: orphan-1
      uid: f7d2221d-e9dd-4122-b29a-84a376098761
    resourceVersion: "307"
    uid: 26679b16-ce95-49c7-a67e-46773fc90a18
  spec:
    drivers:
    - name: orphan.csi.example.com
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    name: resumed-1
    ownerReferences:
    - kind: Node
      name: resumed-1
      uid: 108c1125-90f7-430e-b6ab-72657634e828
    resourceVersion: "261"
    uid: 550df7ab-ef8d-4b1d-a205-5ccbc804d4c0
  spec:
    drivers:
    - name: resumed.csi.example.com
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    name: resumed-2
    ownerReferences:
    - kind: Node
      name: resumed-2
      uid: 023ba238-256e-4341-b3d4-2d15ce3fcf23
    resourceVersion: "273"
    uid: 31f016e8-48be-4d9f-b129-2667d68ba925
  spec:
    drivers:
    - name: resumed.csi.example.com
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    name: spent-1
    ownerReferences:
    - kind: Node
      name: spent-1
      uid: 6ac82b41-b050-418a-b182-a86bf328a96b
    resourceVersion: "284"
    uid: 3792e99f-49fd-49d8-8a05-ca96e5b24943
  spec:
    drivers:
    - name: spent.csi.example.com
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    name: spent-2
    ownerReferences:
    - kind: Node
      name: spent-2
      uid: 8790b018-017a-4827-ab17-71a74277852b
    resourceVersion: "294"
    uid: 6f2a40db-5e1c-4afd-a63d-ef3560a570bb
  spec:
    drivers:
    - name: spent.csi.example.com
- apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    name: approved.csi.example.com
    resourceVersion: "275"
    uid: dc32d922-1a5c-4742-a4f2-0de03003e5fb
  spec:
    attachRequired: true
- apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    name: halted.csi.example.com
    resourceVersion: "251"
    uid: 9cea3913-61d0-46bb-b721-dc419b58c260
  spec:
    attachRequired: true
- apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    name: missing.csi.example.com
    resourceVersion: "276"
    uid: 74d05389-376b-4c40-a373-2ef11ffe59db
  spec:
    attachRequired: true
- apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    name: orphan.csi.example.com
    resourceVersion: "277"
    uid: 22a6c397-069f-4b5c-aafe-c368b0345a53
  spec:
    attachRequired: true
- apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    name: resumed.csi.example.com
    resourceVersion: "250"
    uid: 4c6c6f45-5c70-49b4-8c76-43e626b83344
  spec:
    attachRequired: true
- apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata:
    creationTimestamp: "2026-12-26T11:54:38Z"
    name: spent.csi.example.com
    resourceVersion: "278"
    uid: 63cbf670-faec-4a68-86f3-f2749786108e
  spec:
    attachRequired: true
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-26T11:54:38Z"
    generation: 2
    labels:
      app: web
    name: web
    namespace: approved
    resourceVersion: "549"
    uid: ccdc8c7a-ebc6-40a8-9542-272127a1ddb2
  spec:
    replicas: 1
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: registry.example/app:2
          name: app
          volumeMounts:
          - name: data
        nodeSelector:
          example.com/pool: approved
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: web
  status:
    availableReplicas: 1
    observedGeneration: 2
    replicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "4"
    creationTimestamp: "2026-12-26T11:54:38Z"
    generation: 4
    labels:
      app: web
    name: web
    namespace: halted
    resourceVersion: "875"
    uid: e9a97b92-e972-48ca-9a1f-80e818a967b1
  spec:
    replicas: 1
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: registry.example/app:2
          name: app
          volumeMounts:
          - name: data
        nodeSelector:
          example.com/pool: halted
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: web
  status:
    availableReplicas: 1
    observedGeneration: 4
    replicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "3"
    creationTimestamp: "2026-12-26T11:54:38Z"
    generation: 3
    labels:
      app: web
    name: web
    namespace: resumed
    resourceVersion: "884"
    uid: 4cef7891-f064-4478-b0dd-804f06474a84
  spec:
    replicas: 1
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: registry.example/app:1
          name: app
          volumeMounts:
          - name: data
        nodeSelector:
          example.com/pool: resumed
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: web
  status:
    availableReplicas: 1
    observedGeneration: 3
    replicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
      volumedoctor.dev/previous-strategy: "{\"rollingUpdate\":{\"maxSurge\":\"25%\",\"maxUnavailable\":\"25%\"},\"type\":\"RollingUpdate\"}"
    creationTimestamp: "2026-12-26T11:54:38Z"
    generation: 3
    labels:
      app: first
    name: first
    namespace: spent
    resourceVersion: "698"
    uid: b844b7f9-0c96-42d3-882d-cd1c7f324ab8
  spec:
    replicas: 1
    strategy:
      type: Recreate
    template:
      metadata:
        labels:
          app: first
      spec:
        containers:
        - image: registry.example/app:2
          name: app
          volumeMounts:
          - name: data
        nodeSelector:
          example.com/pool: spent
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: first
  status:
    availableReplicas: 1
    observedGeneration: 3
    replicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-26T11:54:43Z"
    generation: 2
    labels:
      app: web
    name: web
    namespace: spent
    resourceVersion: "750"
    uid: b7d6ecda-2f01-4a85-9ed2-97e9736a899d
  spec:
    replicas: 1
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: registry.example/app:2
          name: app
          volumeMounts:
          - name: data
        nodeSelector:
          example.com/pool: spent
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: web
  status:
    availableReplicas: 1
    observedGeneration: 2
    replicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-26T11:54:40Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 677f5558bb
    name: web-677f5558bb
    namespace: approved
    ownerReferences:
    - controller: true
      kind: Deployment
      name: web
      uid: ccdc8c7a-ebc6-40a8-9542-272127a1ddb2
    resourceVersion: "543"
    uid: 11708a9d-153b-4956-b361-80ab542d6181
  spec:
    replicas: 1
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 677f5558bb
      spec:
        containers:
        - image: registry.example/app:2
          name: app
          volumeMounts:
          - name: data
        nodeSelector:
          example.com/pool: approved
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: web
  status:
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-26T11:54:38Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 7dcdd85975
    name: web-7dcdd85975
    namespace: approved
    ownerReferences:
    - controller: true
      kind: Deployment
      name: web
      uid: ccdc8c7a-ebc6-40a8-9542-272127a1ddb2
    resourceVersion: "472"
    uid: d7941bd6-9c7c-4f1e-b75a-3c2bfd9b021f
  spec:
    replicas: 1
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 7dcdd85975
      spec:
        containers:
        - image: registry.example/app:1
          name: app
          volumeMounts:
          - name: data
        nodeSelector:
          example.com/pool: approved
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: web
  status:
    availableReplicas: 1
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "4"
    creationTimestamp: "2026-12-26T11:54:47Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 7764d4f5d5
    name: web-7764d4f5d5
    namespace: halted
    ownerReferences:
    - controller: true
      kind: Deployment
      name: web
      uid: e9a97b92-e972-48ca-9a1f-80e818a967b1
    resourceVersion: "870"
    uid: ff12d80a-0669-4be1-a942-7e2eafd7c3d5
  spec:
    replicas: 1
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 7764d4f5d5
      spec:
        containers:
        - image: registry.example/app:2
          name: app
          volumeMounts:
          - name: data
        nodeSelector:
          example.com/pool: halted
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: web
  status:
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "3"
    creationTimestamp: "2026-12-26T11:54:38Z"
    generation: 3
    labels:
      app: web
      pod-template-hash: cffd7f644
    name: web-cffd7f644
    namespace: halted
    ownerReferences:
    - controller: true
      kind: Deployment
      name: web
      uid: e9a97b92-e972-48ca-9a1f-80e818a967b1
    resourceVersion: "850"
    uid: cad4903a-4909-4150-8a02-43b025b6250c
  spec:
    replicas: 1
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: cffd7f644
      spec:
        containers:
        - image: registry.example/app:1
          name: app
          volumeMounts:
          - name: data
        nodeSelector:
          example.com/pool: halted
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: web
  status:
    availableReplicas: 1
    observedGeneration: 3
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "3"
    creationTimestamp: "2026-12-26T11:54:38Z"
    generation: 3
    labels:
      app: web
      pod-template-hash: "876578757"
    name: web-876578757
    namespace: resumed
    ownerReferences:
    - controller: true
      kind: Deployment
      name: web
      uid: 4cef7891-f064-4478-b0dd-804f06474a84
    resourceVersion: "882"
    uid: 0f41dafd-5e72-43ae-b2d9-889b34cd0ce8
  spec:
    replicas: 1
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: "876578757"
      spec:
        containers:
        - image: registry.example/app:1
          name: app
          volumeMounts:
          - name: data
        nodeSelector:
          example.com/pool: resumed
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: web
  status:
    availableReplicas: 1
    observedGeneration: 3
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
      volumedoctor.dev/previous-strategy: "{\"rollingUpdate\":{\"maxSurge\":\"25%\",\"maxUnavailable\":\"25%\"},\"type\":\"RollingUpdate\"}"
    creationTimestamp: "2026-12-26T11:54:40Z"
    generation: 1
    labels:
      app: first
      pod-template-hash: 694d88d9b9
    name: first-694d88d9b9
    namespace: spent
    ownerReferences:
    - controller: true
      kind: Deployment
      name: first
      uid: b844b7f9-0c96-42d3-882d-cd1c7f324ab8
    resourceVersion: "696"
    uid: 951de12c-118f-4ebd-9f04-4c702fe3d5fb
  spec:
    replicas: 1
    template:
      metadata:
        labels:
          app: first
          pod-template-hash: 694d88d9b9
      spec:
        containers:
        - image: registry.example/app:2
          name: app
          volumeMounts:
          - name: data
        nodeSelector:
          example.com/pool: spent
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: first
  status:
    availableReplicas: 1
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-26T11:54:43Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 6c68b8ff66
    name: web-6c68b8ff66
    namespace: spent
    ownerReferences:
    - controller: true
      kind: Deployment
      name: web
      uid: b7d6ecda-2f01-4a85-9ed2-97e9736a899d
    resourceVersion: "732"
    uid: 73d2f02a-0bec-468e-8d3b-e8a268f23cca
  spec:
    replicas: 1
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 6c68b8ff66
      spec:
        containers:
        - image: registry.example/app:1
          name: app
          volumeMounts:
          - name: data
        nodeSelector:
          example.com/pool: spent
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: web
  status:
    availableReplicas: 1
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-26T11:54:44Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 7cdc7dd4d9
    name: web-7cdc7dd4d9
    namespace: spent
    ownerReferences:
    - controller: true
      kind: Deployment
      name: web
      uid: b7d6ecda-2f01-4a85-9ed2-97e9736a899d
    resourceVersion: "746"
    uid: f44542c5-3834-4418-b825-5c06f2eb4486
  spec:
    replicas: 1
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 7cdc7dd4d9
      spec:
        containers:
        - image: registry.example/app:2
          name: app
          volumeMounts:
          - name: data
        nodeSelector:
          example.com/pool: spent
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: web
  status:
    observedGeneration: 1
    replicas: 1
- apiVersion: v1
  firstTimestamp: "2026-12-26T11:54:40Z"
  involvedObject:
    kind: Pod
    name: web-677f5558bb-56fg6
    namespace: approved
    uid: 1b30ceba-ccc7-4089-9c92-252b870db69d
  kind: Event
  lastTimestamp: "2026-12-26T11:54:40Z"
  message: >-
    Multi-Attach error for volume "pv-approved-web" Volume is already used by
    pod(s) web-7dcdd85975-jkx4l
  metadata:
    creationTimestamp: "2026-12-26T11:54:40Z"
    name: web-677f5558bb-56fg6.18f4cba9870280d5
    namespace: approved
    resourceVersion: "551"
    uid: d41a4cf6-4456-4199-a913-b9f91d40147c
  reason: FailedAttachVolume
- apiVersion: v1
  firstTimestamp: "2026-12-26T11:54:39Z"
  involvedObject:
    kind: Pod
    name: web-54547d4659-jh4q8
    namespace: halted
    uid: 21ecfbcb-ad89-473e-b93d-34d54aaf46c3
  kind: Event
  lastTimestamp: "2026-12-26T11:54:39Z"
  message: >-
    Multi-Attach error for volume "pv-halted-web" Volume is already used by pod(s)
    web-cffd7f644-7d9z8
  metadata:
    creationTimestamp: "2026-12-26T11:54:40Z"
    name: web-54547d4659-jh4q8.18f4cba97aa8702a
    namespace: halted
    resourceVersion: "495"
    uid: 855511dd-7adf-40c5-880c-219623cda172
  reason: FailedAttachVolume
- apiVersion: v1
  firstTimestamp: "2026-12-26T11:54:47Z"
  involvedObject:
    kind: Pod
    name: web-7764d4f5d5-pw9sz
    namespace: halted
    uid: 3ecaec7c-f269-4d85-9bbe-43a76d397202
  kind: Event
  lastTimestamp: "2026-12-26T11:54:47Z"
  message: >-
    Multi-Attach error for volume "pv-halted-web" Volume is already used by pod(s)
    web-cffd7f644-722vn
  metadata:
    creationTimestamp: "2026-12-26T11:54:47Z"
    name: web-7764d4f5d5-pw9sz.18f4cbab38b9ad50
    namespace: halted
    resourceVersion: "873"
    uid: 36af98bb-9f8c-4023-aeec-64e185642ecc
  reason: FailedAttachVolume
- apiVersion: v1
  firstTimestamp: "2026-12-26T11:54:45Z"
  involvedObject:
    kind: Pod
    name: web-cffd7f644-722vn
    namespace: halted
    uid: a798fc92-8074-44c0-bc75-57a71344fe0f
  kind: Event
  lastTimestamp: "2026-12-26T11:54:45Z"
  message: >-
    Multi-Attach error for volume "pv-halted-web" Volume is already used by pod(s)
    web-54547d4659-jh4q8
  metadata:
    creationTimestamp: "2026-12-26T11:54:45Z"
    name: web-cffd7f644-722vn.18f4cbaac55bdf39
    namespace: halted
    resourceVersion: "775"
    uid: e3a26108-8dbf-44f0-830e-626a47cdf08f
  reason: FailedAttachVolume
- apiVersion: v1
  firstTimestamp: "2026-12-26T11:54:40Z"
  involvedObject:
    kind: Pod
    name: web-56b8dbddc6-sf6vd
    namespace: resumed
    uid: 5b320c5f-60ae-43c4-9fec-e4e22b6c48ba
  kind: Event
  lastTimestamp: "2026-12-26T11:54:40Z"
  message: >-
    Multi-Attach error for volume "pv-resumed-web" Volume is already used by pod(s)
    web-876578757-qc9dl
  metadata:
    creationTimestamp: "2026-12-26T11:54:40Z"
    name: web-56b8dbddc6-sf6vd.18f4cba981039e22
    namespace: resumed
    resourceVersion: "522"
    uid: 6e3f61c3-365b-4dd9-a116-96d6a5142058
  reason: FailedAttachVolume
- apiVersion: v1
  firstTimestamp: "2026-12-26T11:54:46Z"
  involvedObject:
    kind: Pod
    name: web-876578757-kg69g
    namespace: resumed
    uid: d67a0dec-2cf2-4adc-a1ac-21a974218ef5
  kind: Event
  lastTimestamp: "2026-12-26T11:54:46Z"
  message: >-
    Multi-Attach error for volume "pv-resumed-web" Volume is already used by pod(s)
    web-56b8dbddc6-sf6vd
  metadata:
    creationTimestamp: "2026-12-26T11:54:46Z"
    name: web-876578757-kg69g.18f4cbaafc0e596b
    namespace: resumed
    resourceVersion: "818"
    uid: c2afa6cc-a78a-4b55-9a28-3ec18d72c12e
  reason: FailedAttachVolume
- apiVersion: v1
  firstTimestamp: "2026-12-26T11:54:40Z"
  involvedObject:
    kind: Pod
    name: first-694d88d9b9-77bb4
    namespace: spent
    uid: 3681e2fe-b890-4b3d-afce-bd08798128ba
  kind: Event
  lastTimestamp: "2026-12-26T11:54:40Z"
  message: >-
    Multi-Attach error for volume "pv-spent-first" Volume is already used by pod(s)
    first-5889c54846-m2dx7
  metadata:
    creationTimestamp: "2026-12-26T11:54:40Z"
    name: first-694d88d9b9-77bb4.18f4cba98705b2ee
    namespace: spent
    resourceVersion: "554"
    uid: a10738f1-c6d6-4fa7-8750-ec7cdefcda86
  reason: FailedAttachVolume
- apiVersion: v1
  firstTimestamp: "2026-12-26T11:54:44Z"
  involvedObject:
    kind: Pod
    name: web-7cdc7dd4d9-t7qtt
    namespace: spent
    uid: 9c4bb2a2-a331-4257-ae77-41b0412a9416
  kind: Event
  lastTimestamp: "2026-12-26T11:54:44Z"
  message: >-
    Multi-Attach error for volume "pv-spent-web" Volume is already used by pod(s)
    web-6c68b8ff66-dcqvx
  metadata:
    creationTimestamp: "2026-12-26T11:54:44Z"
    name: web-7cdc7dd4d9-t7qtt.18f4cbaa955e273b
    namespace: spent
    resourceVersion: "749"
    uid: c0f4f140-04d6-4d85-9de5-1c812a9a2b02
  reason: FailedAttachVolume
kind: List
