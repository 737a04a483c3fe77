apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T06:06:55Z"
    generateName: ledger-84b5dd85fd-
    generation: 1
    labels:
      app: ledger
      pod-template-hash: 84b5dd85fd
    name: ledger-84b5dd85fd-s7pwk
    namespace: bank
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: ledger-84b5dd85fd
      uid: 4cac19e3-9c1c-4c6f-bccc-0a15c044fef0
    resourceVersion: "275"
    uid: 3ffdb633-eac0-43a1-aee3-a1b6778ad41d
  spec:
    containers:
    - image: registry.example/app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /data
        name: data
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-dd5bg
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: bank-1
    nodeSelector:
      example.com/pool: bank
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 1
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: ledger
    - name: kube-api-access-dd5bg
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:06:55Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:06:55Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:06:55Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:06:55Z"
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:06:55Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/app:1
      imageID: ""
      lastState: {}
      name: app
      ready: false
      restartCount: 0
      started: false
      state:
        waiting:
          reason: ContainerCreating
    phase: Pending
    qosClass: BestEffort
    startTime: "2026-12-25T06:06:55Z"
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
      pv.kubernetes.io/bound-by-controller: "yes"
    creationTimestamp: "2026-12-25T06:06:54Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: ledger
    namespace: bank
    resourceVersion: "236"
    uid: 141e7c49-957a-4122-b9f0-2703d709de09
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    storageClassName: ""
    volumeMode: Filesystem
    volumeName: pv-bank-ledger
  status:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 1Gi
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2026-12-25T06:06:54Z"
    finalizers:
    - kubernetes.io/pv-protection
    - external-attacher/bank-csi-example-com
    name: pv-bank-ledger
    resourceVersion: "252"
    uid: 69ed0b5e-f57a-4a9c-8373-16be453e6916
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 1Gi
    claimRef:
      apiVersion: v1
      kind: PersistentVolumeClaim
      name: ledger
      namespace: bank
      resourceVersion: "232"
      uid: 141e7c49-957a-4122-b9f0-2703d709de09
    csi:
      driver: bank.csi.example.com
      volumeHandle: pv-bank-ledger
    persistentVolumeReclaimPolicy: Retain
    volumeMode: Filesystem
  status:
    lastPhaseTransitionTime: "2026-12-25T06:06:54Z"
    phase: Bound
- apiVersion: storage.k8s.io/v1
  kind: VolumeAttachment
  metadata:
    annotations:
      csi.alpha.kubernetes.io/node-id: bank-2
    creationTimestamp: "2026-12-25T06:06:54Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T06:06:55Z"
    finalizers:
    - external-attacher/bank-csi-example-com
    name: csi-2409ca8cc674842158fcb549983a98eb2680efe39e18f9faf6af091cc110c904
    resourceVersion: "278"
    uid: 87e09213-87b8-437b-8cfd-74b7f5c082ae
  spec:
    attacher: bank.csi.example.com
    nodeName: bank-2
    source:
      persistentVolumeName: pv-bank-ledger
  status:
    attached: true
    detachError:
      message: 'rpc error: code = NotFound desc = instance bank-2 does not exist'
      time: "2026-12-25T06:06:55Z"
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
      volumes.kubernetes.io/controller-managed-attach-detach: "true"
    creationTimestamp: "2026-12-25T06:06:54Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      example.com/pool: bank
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: bank-1
      kubernetes.io/os: linux
    name: bank-1
    resourceVersion: "273"
    uid: 2c47d825-9670-4049-bd64-c91b88adfe29
  spec: {}
  status:
    allocatable:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    capacity:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-25T06:06:54Z"
      lastTransitionTime: "2026-12-25T06:06:54Z"
      message: kubelet is posting ready status
      reason: KubeletReady
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
    volumesInUse:
    - kubernetes.io/csi/bank.csi.example.com^pv-bank-ledger
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    annotations:
      storage.alpha.kubernetes.io/migrated-plugins: kubernetes.io/cinder
    creationTimestamp: "2026-12-25T06:06:54Z"
    name: bank-1
    ownerReferences:
    - apiVersion: v1
      kind: Node
      name: bank-1
      uid: 2c47d825-9670-4049-bd64-c91b88adfe29
    resourceVersion: "220"
    uid: 5e8947f8-9b84-4d20-a6c5-772cc148c872
  spec:
    drivers:
    - name: bank.csi.example.com
      nodeID: bank-1
      topologyKeys: null
- apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata:
    creationTimestamp: "2026-12-25T06:06:54Z"
    name: bank.csi.example.com
    resourceVersion: "217"
    uid: fc32091e-4523-441b-ae90-af30bdcb427b
  spec:
    attachRequired: true
    fsGroupPolicy: ReadWriteOnceWithFSType
    podInfoOnMount: false
    requiresRepublish: false
    seLinuxMount: false
    storageCapacity: false
    volumeLifecycleModes:
    - Persistent
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T06:06:54Z"
    generation: 1
    labels:
      app: ledger
    name: ledger
    namespace: bank
    resourceVersion: "274"
    uid: 00c2ea93-37c1-4568-ad6e-6c1ae63a569a
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: ledger
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: ledger
      spec:
        containers:
        - image: registry.example/app:1
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /data
            name: data
        dnsPolicy: ClusterFirst
        nodeSelector:
          example.com/pool: bank
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: ledger
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T06:06:54Z"
      lastUpdateTime: "2026-12-25T06:06:55Z"
      message: ReplicaSet "ledger-84b5dd85fd" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    - lastTransitionTime: "2026-12-25T06:06:55Z"
      lastUpdateTime: "2026-12-25T06:06:55Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    observedGeneration: 1
    replicas: 1
    unavailableReplicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "1"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T06:06:54Z"
    generation: 1
    labels:
      app: ledger
      pod-template-hash: 84b5dd85fd
    name: ledger-84b5dd85fd
    namespace: bank
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: ledger
      uid: 00c2ea93-37c1-4568-ad6e-6c1ae63a569a
    resourceVersion: "272"
    uid: 4cac19e3-9c1c-4c6f-bccc-0a15c044fef0
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: ledger
        pod-template-hash: 84b5dd85fd
    template:
      metadata:
        labels:
          app: ledger
          pod-template-hash: 84b5dd85fd
      spec:
        containers:
        - image: registry.example/app:1
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /data
            name: data
        dnsPolicy: ClusterFirst
        nodeSelector:
          example.com/pool: bank
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: ledger
  status:
    fullyLabeledReplicas: 1
    observedGeneration: 1
    replicas: 1
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T06:06:54.852771Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: ledger-84b5dd85fd-fp4m7
    namespace: bank
    resourceVersion: "239"
    uid: 9fd1623d-6b23-4266-9c11-d36a2bac4334
  kind: Event
  lastTimestamp: null
  message: Successfully assigned bank/ledger-84b5dd85fd-fp4m7 to bank-2
  metadata:
    creationTimestamp: "2026-12-25T06:06:54Z"
    name: ledger-84b5dd85fd-fp4m7.18f46a1addeee3b0
    namespace: bank
    resourceVersion: "246"
    uid: 6092d2f4-18ac-4e94-9c4d-54b462046cb5
  reason: Scheduled
  reportingComponent: default-scheduler
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T06:06:55Z"
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: ledger-84b5dd85fd-fp4m7
    namespace: bank
    resourceVersion: "242"
    uid: 9fd1623d-6b23-4266-9c11-d36a2bac4334
  kind: Event
  lastTimestamp: "2026-12-25T06:06:55Z"
  message: 'AttachVolume.Attach succeeded for volume "pv-bank-ledger" '
  metadata:
    creationTimestamp: "2026-12-25T06:06:55Z"
    name: ledger-84b5dd85fd-fp4m7.18f46a1b004574a3
    namespace: bank
    resourceVersion: "255"
    uid: c7fbfc94-a3a6-48cc-99ae-b28071620abb
  reason: SuccessfulAttachVolume
  reportingComponent: attachdetach-controller
  reportingInstance: ""
  source:
    component: attachdetach-controller
  type: Normal
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T06:06:55.734067Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: ledger-84b5dd85fd-s7pwk
    namespace: bank
    resourceVersion: "266"
    uid: 3ffdb633-eac0-43a1-aee3-a1b6778ad41d
  kind: Event
  lastTimestamp: null
  message: Successfully assigned bank/ledger-84b5dd85fd-s7pwk to bank-1
  metadata:
    creationTimestamp: "2026-12-25T06:06:55Z"
    name: ledger-84b5dd85fd-s7pwk.18f46a1b12763dec
    namespace: bank
    resourceVersion: "269"
    uid: 0d65b5ea-744e-41d6-b191-6fa8f20680b7
  reason: Scheduled
  reportingComponent: default-scheduler
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T06:06:55Z"
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: ledger-84b5dd85fd-s7pwk
    namespace: bank
    resourceVersion: "267"
    uid: 3ffdb633-eac0-43a1-aee3-a1b6778ad41d
  kind: Event
  lastTimestamp: "2026-12-25T06:06:55Z"
  message: Multi-Attach error for volume "pv-bank-ledger" Volume is already exclusively
    attached to one node and can't be attached to another
  metadata:
    creationTimestamp: "2026-12-25T06:06:55Z"
    name: ledger-84b5dd85fd-s7pwk.18f46a1b1813bdff
    namespace: bank
    resourceVersion: "276"
    uid: 070f739c-fdbb-45a3-96aa-c16026c84024
  reason: FailedAttachVolume
  reportingComponent: attachdetach-controller
  reportingInstance: ""
  source:
    component: attachdetach-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T06:06:54Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: ledger-84b5dd85fd
    namespace: bank
    resourceVersion: "238"
    uid: 4cac19e3-9c1c-4c6f-bccc-0a15c044fef0
  kind: Event
  lastTimestamp: "2026-12-25T06:06:54Z"
  message: 'Created pod: ledger-84b5dd85fd-fp4m7'
  metadata:
    creationTimestamp: "2026-12-25T06:06:54Z"
    name: ledger-84b5dd85fd.18f46a1add884b2b
    namespace: bank
    resourceVersion: "244"
    uid: 2824fb65-d2b4-4f21-8117-9f29cd8d7e66
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T06:06:55Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: ledger-84b5dd85fd
    namespace: bank
    resourceVersion: "258"
    uid: 4cac19e3-9c1c-4c6f-bccc-0a15c044fef0
  kind: Event
  lastTimestamp: "2026-12-25T06:06:55Z"
  message: 'Created pod: ledger-84b5dd85fd-s7pwk'
  metadata:
    creationTimestamp: "2026-12-25T06:06:55Z"
    name: ledger-84b5dd85fd.18f46a1b1217ee93
    namespace: bank
    resourceVersion: "268"
    uid: 5bf8b375-cafa-4528-bfd2-8d2da875c64b
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T06:06:54Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: ledger
    namespace: bank
    resourceVersion: "237"
    uid: 00c2ea93-37c1-4568-ad6e-6c1ae63a569a
  kind: Event
  lastTimestamp: "2026-12-25T06:06:54Z"
  message: Scaled up replica set ledger-84b5dd85fd from 0 to 1
  metadata:
    creationTimestamp: "2026-12-25T06:06:54Z"
    name: ledger.18f46a1adce99a14
    namespace: bank
    resourceVersion: "241"
    uid: d2c5d774-7d12-4199-ba8b-1327a173aa97
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
kind: List
metadata:
  resourceVersion: ""
