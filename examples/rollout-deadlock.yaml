apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T06:06:53Z"
    generateName: web-6c97fbdf4b-
    generation: 1
    labels:
      app: web
      pod-template-hash: 6c97fbdf4b
    name: web-6c97fbdf4b-mqwqt
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-6c97fbdf4b
      uid: 68a9670e-5d93-4998-8ce3-559138d38fbf
    resourceVersion: "258"
    uid: c40a878a-ca7b-4cd0-8e66-212b915e327c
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
        name: kube-api-access-psccz
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: shop-2
    nodeSelector:
      example.com/pool: shop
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
        claimName: web
    - name: kube-api-access-psccz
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
      lastTransitionTime: "2026-12-25T06:06:53Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:06:53Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:06:53Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:06:53Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:06:53Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/app:1
      imageID: ""
      lastState: {}
      name: app
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: "2026-12-25T06:06:53Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-25T06:06:53Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T06:06:54Z"
    generateName: web-84c6b79455-
    generation: 1
    labels:
      app: web
      pod-template-hash: 84c6b79455
    name: web-84c6b79455-rh8nx
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-84c6b79455
      uid: ede86616-65ce-4eae-83ae-e25416304522
    resourceVersion: "276"
    uid: ff3e9c42-9a07-468a-b4ac-ed191a35d4ec
  spec:
    containers:
    - image: registry.example/app:2
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /data
        name: data
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-txk5r
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: shop-1
    nodeSelector:
      example.com/pool: shop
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
        claimName: web
    - name: kube-api-access-txk5r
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
      lastTransitionTime: "2026-12-25T06:06:54Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:06:54Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:06:54Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:06:54Z"
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:06:54Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/app:2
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
    startTime: "2026-12-25T06:06:54Z"
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
      pv.kubernetes.io/bound-by-controller: "yes"
    creationTimestamp: "2026-12-25T06:06:52Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: web
    namespace: shop
    resourceVersion: "237"
    uid: 3d588882-cd57-42d5-8e79-e1473c431c2c
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    storageClassName: ""
    volumeMode: Filesystem
    volumeName: pv-shop-web
  status:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 1Gi
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2026-12-25T06:06:52Z"
    finalizers:
    - kubernetes.io/pv-protection
    - external-attacher/shop-csi-example-com
    name: pv-shop-web
    resourceVersion: "252"
    uid: b9d7121b-8ff3-4c86-94db-4f918ee1c709
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 1Gi
    claimRef:
      apiVersion: v1
      kind: PersistentVolumeClaim
      name: web
      namespace: shop
      resourceVersion: "232"
      uid: 3d588882-cd57-42d5-8e79-e1473c431c2c
    csi:
      driver: shop.csi.example.com
      volumeHandle: pv-shop-web
    persistentVolumeReclaimPolicy: Retain
    volumeMode: Filesystem
  status:
    lastPhaseTransitionTime: "2026-12-25T06:06:52Z"
    phase: Bound
- apiVersion: storage.k8s.io/v1
  kind: VolumeAttachment
  metadata:
    annotations:
      csi.alpha.kubernetes.io/node-id: shop-2
    creationTimestamp: "2026-12-25T06:06:53Z"
    finalizers:
    - external-attacher/shop-csi-example-com
    name: csi-0f0b5f663e8d8daa3e56f6222178cf7f81c3a94ed828132f3cc41de976b1a4b2
    resourceVersion: "255"
    uid: 0712b72a-516d-44fd-ae14-2e020bea544b
  spec:
    attacher: shop.csi.example.com
    nodeName: shop-2
    source:
      persistentVolumeName: pv-shop-web
  status:
    attached: true
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
      volumes.kubernetes.io/controller-managed-attach-detach: "true"
    creationTimestamp: "2026-12-25T06:06:52Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      example.com/pool: shop
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: shop-1
      kubernetes.io/os: linux
    name: shop-1
    resourceVersion: "273"
    uid: 2040cb7d-b19d-464b-887b-580ebab7c4b1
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
    - lastHeartbeatTime: "2026-12-25T06:06:52Z"
      lastTransitionTime: "2026-12-25T06:06:52Z"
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
    - kubernetes.io/csi/shop.csi.example.com^pv-shop-web
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
      volumes.kubernetes.io/controller-managed-attach-detach: "true"
    creationTimestamp: "2026-12-25T06:06:52Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      example.com/pool: shop
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: shop-2
      kubernetes.io/os: linux
    name: shop-2
    resourceVersion: "278"
    uid: b33587ac-c271-4190-bb4e-085c381d4700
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
    - lastHeartbeatTime: "2026-12-25T06:06:52Z"
      lastTransitionTime: "2026-12-25T06:06:52Z"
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
    volumesAttached:
    - devicePath: ""
      name: kubernetes.io/csi/shop.csi.example.com^pv-shop-web
    volumesInUse:
    - kubernetes.io/csi/shop.csi.example.com^pv-shop-web
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    annotations:
      storage.alpha.kubernetes.io/migrated-plugins: kubernetes.io/cinder
    creationTimestamp: "2026-12-25T06:06:52Z"
    name: shop-1
    ownerReferences:
    - apiVersion: v1
      kind: Node
      name: shop-1
      uid: 2040cb7d-b19d-464b-887b-580ebab7c4b1
    resourceVersion: "224"
    uid: b435e9ac-f860-40a3-ad18-10f3730114aa
  spec:
    drivers:
    - name: shop.csi.example.com
      nodeID: shop-1
      topologyKeys: null
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    annotations:
      storage.alpha.kubernetes.io/migrated-plugins: kubernetes.io/cinder
    creationTimestamp: "2026-12-25T06:06:52Z"
    name: shop-2
    ownerReferences:
    - apiVersion: v1
      kind: Node
      name: shop-2
      uid: b33587ac-c271-4190-bb4e-085c381d4700
    resourceVersion: "221"
    uid: 6e82860e-f7c6-4c27-aca5-fd47eca65cb2
  spec:
    drivers:
    - name: shop.csi.example.com
      nodeID: shop-2
      topologyKeys: null
- apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata:
    creationTimestamp: "2026-12-25T06:06:52Z"
    name: shop.csi.example.com
    resourceVersion: "218"
    uid: 1ad2c812-7699-4270-be38-abd93fb50770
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
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-25T06:06:53Z"
    generation: 2
    labels:
      app: web
    name: web
    namespace: shop
    resourceVersion: "275"
    uid: ff33bdc6-3d57-4c52-b8cf-04479450f909
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: web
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
          example.com/pool: shop
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: web
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: "2026-12-25T06:06:53Z"
      lastUpdateTime: "2026-12-25T06:06:53Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-25T06:06:53Z"
      lastUpdateTime: "2026-12-25T06:06:54Z"
      message: Created new replica set "web-84c6b79455"
      reason: NewReplicaSetCreated
      status: "True"
      type: Progressing
    observedGeneration: 2
    readyReplicas: 1
    replicas: 2
    unavailableReplicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "1"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T06:06:53Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 6c97fbdf4b
    name: web-6c97fbdf4b
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: web
      uid: ff33bdc6-3d57-4c52-b8cf-04479450f909
    resourceVersion: "259"
    uid: 68a9670e-5d93-4998-8ce3-559138d38fbf
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
        pod-template-hash: 6c97fbdf4b
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 6c97fbdf4b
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
          example.com/pool: shop
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: web
  status:
    availableReplicas: 1
    fullyLabeledReplicas: 1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "1"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-25T06:06:54Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 84c6b79455
    name: web-84c6b79455
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: web
      uid: ff33bdc6-3d57-4c52-b8cf-04479450f909
    resourceVersion: "271"
    uid: ede86616-65ce-4eae-83ae-e25416304522
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
        pod-template-hash: 84c6b79455
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 84c6b79455
      spec:
        containers:
        - image: registry.example/app:2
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
          example.com/pool: shop
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: web
  status:
    fullyLabeledReplicas: 1
    observedGeneration: 1
    replicas: 1
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T06:06:53.101228Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-6c97fbdf4b-mqwqt
    namespace: shop
    resourceVersion: "240"
    uid: c40a878a-ca7b-4cd0-8e66-212b915e327c
  kind: Event
  lastTimestamp: null
  message: Successfully assigned shop/web-6c97fbdf4b-mqwqt to shop-2
  metadata:
    creationTimestamp: "2026-12-25T06:06:53Z"
    name: web-6c97fbdf4b-mqwqt.18f46a1a75887812
    namespace: shop
    resourceVersion: "246"
    uid: 5a9dac0f-5f14-4a55-8411-8fc1aa61dbe5
  reason: Scheduled
  reportingComponent: default-scheduler
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T06:06:53Z"
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-6c97fbdf4b-mqwqt
    namespace: shop
    resourceVersion: "244"
    uid: c40a878a-ca7b-4cd0-8e66-212b915e327c
  kind: Event
  lastTimestamp: "2026-12-25T06:06:53Z"
  message: 'AttachVolume.Attach succeeded for volume "pv-shop-web" '
  metadata:
    creationTimestamp: "2026-12-25T06:06:53Z"
    name: web-6c97fbdf4b-mqwqt.18f46a1a98ada93f
    namespace: shop
    resourceVersion: "256"
    uid: 9d0b27c1-3afe-4da1-8cb4-d7f9cfa40aa4
  reason: SuccessfulAttachVolume
  reportingComponent: attachdetach-controller
  reportingInstance: ""
  source:
    component: attachdetach-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T06:06:53Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: web-6c97fbdf4b
    namespace: shop
    resourceVersion: "239"
    uid: 68a9670e-5d93-4998-8ce3-559138d38fbf
  kind: Event
  lastTimestamp: "2026-12-25T06:06:53Z"
  message: 'Created pod: web-6c97fbdf4b-mqwqt'
  metadata:
    creationTimestamp: "2026-12-25T06:06:53Z"
    name: web-6c97fbdf4b.18f46a1a74b00e57
    namespace: shop
    resourceVersion: "245"
    uid: 537fb1fc-7394-43ac-88a4-6dc845df4068
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T06:06:54.055862Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-84c6b79455-rh8nx
    namespace: shop
    resourceVersion: "266"
    uid: ff3e9c42-9a07-468a-b4ac-ed191a35d4ec
  kind: Event
  lastTimestamp: null
  message: Successfully assigned shop/web-84c6b79455-rh8nx to shop-1
  metadata:
    creationTimestamp: "2026-12-25T06:06:54Z"
    name: web-84c6b79455-rh8nx.18f46a1aae6ef26c
    namespace: shop
    resourceVersion: "272"
    uid: 8b080034-80e1-48a0-b730-b0ac6c5350e9
  reason: Scheduled
  reportingComponent: default-scheduler
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T06:06:54Z"
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-84c6b79455-rh8nx
    namespace: shop
    resourceVersion: "270"
    uid: ff3e9c42-9a07-468a-b4ac-ed191a35d4ec
  kind: Event
  lastTimestamp: "2026-12-25T06:06:54Z"
  message: Multi-Attach error for volume "pv-shop-web" Volume is already used by pod(s)
    web-6c97fbdf4b-mqwqt
  metadata:
    creationTimestamp: "2026-12-25T06:06:54Z"
    name: web-84c6b79455-rh8nx.18f46a1aaecacf47
    namespace: shop
    resourceVersion: "274"
    uid: 4854e0e0-79c3-4081-8e0a-9131df3d4066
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
    name: web-84c6b79455
    namespace: shop
    resourceVersion: "264"
    uid: ede86616-65ce-4eae-83ae-e25416304522
  kind: Event
  lastTimestamp: "2026-12-25T06:06:54Z"
  message: 'Created pod: web-84c6b79455-rh8nx'
  metadata:
    creationTimestamp: "2026-12-25T06:06:54Z"
    name: web-84c6b79455.18f46a1aadc80f1b
    namespace: shop
    resourceVersion: "269"
    uid: 6d5957c9-e148-4a7d-8748-46d371456d26
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T06:06:53Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: web
    namespace: shop
    resourceVersion: "238"
    uid: ff33bdc6-3d57-4c52-b8cf-04479450f909
  kind: Event
  lastTimestamp: "2026-12-25T06:06:53Z"
  message: Scaled up replica set web-6c97fbdf4b from 0 to 1
  metadata:
    creationTimestamp: "2026-12-25T06:06:53Z"
    name: web.18f46a1a745782ad
    namespace: shop
    resourceVersion: "243"
    uid: aa606057-7d84-4ebd-ab40-d26d854b9705
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T06:06:54Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: web
    namespace: shop
    resourceVersion: "263"
    uid: ff33bdc6-3d57-4c52-b8cf-04479450f909
  kind: Event
  lastTimestamp: "2026-12-25T06:06:54Z"
  message: Scaled up replica set web-84c6b79455 from 0 to 1
  metadata:
    creationTimestamp: "2026-12-25T06:06:54Z"
    name: web.18f46a1aad2e2825
    namespace: shop
    resourceVersion: "265"
    uid: e5492dc2-5b7a-40ae-9a26-ab8ae634baae
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
kind: List
metadata:
  resourceVersion: ""
