# The benchmark's objects, as an API server would have stored them. `${NAME}` is filled in for each object.
# templates.rs adds managedFields. A `base` names an earlier template that this one patches.
Namespace:
  apiVersion: v1
  kind: Namespace
  metadata: {name: "${name}", labels: {kubernetes.io/metadata.name: "${name}", pod-security.kubernetes.io/enforce: baseline}}
  spec: {finalizers: [kubernetes]}
  status: {phase: Active}

Pod:
  apiVersion: v1
  kind: Pod
  metadata:
    name: "${name}"
    generateName: "${owner}-"
    namespace: "${namespace}"
    labels: &labels
      app.kubernetes.io/name: "${app}"
      app.kubernetes.io/instance: "${namespace}"
      app.kubernetes.io/version: 2.14.1
      app.kubernetes.io/managed-by: Helm
      pod-template-hash: "${hash}"
    annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9090"}
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: "${owner}", uid: "${owner_uid}", controller: true, blockOwnerDeletion: true}
  spec:
    containers:
    - &container
      name: app
      image: registry.example.com/${app}:2.14.1
      ports: [{name: http, containerPort: 8080, protocol: TCP}]
      env: [{name: LOG_LEVEL, value: info}, {name: DATABASE_URL, value: "postgres://db.${namespace}.svc:5432/app"}]
      resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 512Mi}}
      readinessProbe: {httpGet: {path: /ready, port: 8080, scheme: HTTP}, periodSeconds: 10, timeoutSeconds: 1}
      volumeMounts:
      - &token-mount {name: kube-api-access-7x2kq, readOnly: true, mountPath: /var/run/secrets/kubernetes.io/serviceaccount}
    volumes:
    - &token
      name: kube-api-access-7x2kq
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken: {expirationSeconds: 3607, path: token}
        - configMap: {name: kube-root-ca.crt, items: [{key: ca.crt, path: ca.crt}]}
        - downwardAPI: {items: [{path: namespace, fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}}]}
    nodeName: "${node}"
    serviceAccountName: default
    tolerations:
    - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
    - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
  status:
    phase: Running
    conditions:
    - {type: PodReadyToStartContainers, status: "True", lastTransitionTime: "${past}"}
    - {type: Initialized, status: "True", lastTransitionTime: "${past}"}
    - {type: Ready, status: "${ready}", lastTransitionTime: "${past}"}
    - {type: ContainersReady, status: "${ready}", lastTransitionTime: "${past}"}
    - &scheduled {type: PodScheduled, status: "True", lastTransitionTime: "${past}"}
    hostIP: 10.0.12.34
    podIP: 10.1.56.78
    startTime: "${past}"
    qosClass: Burstable
    containerStatuses:
    - &running
      name: app
      ready: true
      started: true
      restartCount: 0
      state: {running: {startedAt: "${past}"}}
      image: registry.example.com/${app}:2.14.1
      imageID: registry.example.com/${app}@sha256:${digest}
      containerID: containerd://${digest}

ClaimPod:
  base: Pod
  spec: &with-claim
    containers:
    - <<: *container
      volumeMounts: [{name: data, mountPath: /data}, *token-mount]
    volumes: [{name: data, persistentVolumeClaim: {claimName: "${claim}"}}, *token]

StatefulPod:
  base: ClaimPod
  metadata:
    labels:
      pod-template-hash: null
      controller-revision-hash: "${app}-${hash}"
      statefulset.kubernetes.io/pod-name: "${name}"
      apps.kubernetes.io/pod-index: "${ordinal}"
    ownerReferences:
    - {apiVersion: apps/v1, kind: StatefulSet, name: "${owner}", uid: "${owner_uid}", controller: true, blockOwnerDeletion: true}

EvictedClaimPod:
  base: ClaimPod
  metadata: &evicted {deletionTimestamp: "${past}", deletionGracePeriodSeconds: 30}

EvictedStatefulPod:
  base: StatefulPod
  metadata: *evicted

WaitingPod:
  base: ClaimPod
  status:
    phase: Pending
    podIP: null
    conditions: [{type: PodReadyToStartContainers, status: "False", lastTransitionTime: "${past}"}, *scheduled]
    containerStatuses: [{name: app, state: {waiting: {reason: ContainerCreating}}}]

UnschedulablePod:
  base: WaitingPod
  spec: {nodeName: null}
  status:
    containerStatuses: null
    conditions:
    - type: PodScheduled
      status: "False"
      reason: Unschedulable
      lastTransitionTime: "${past}"
      message: >-
        0/500 nodes are available: 166 node(s) didn't match PersistentVolume's node affinity,
        334 node(s) had untolerated taint {node.kubernetes.io/unreachable: }.

PluginPod:
  base: Pod
  metadata:
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: "${owner}", uid: "${owner_uid}", controller: true, blockOwnerDeletion: true}
  spec:
    containers:
    - {name: ebs-plugin, image: "registry.example.com/aws-ebs-csi-driver:v1.48.0", volumeMounts: [{name: plugin-dir, mountPath: /csi}]}
    - {name: node-driver-registrar, image: "registry.example.com/csi-node-driver-registrar:v2.14.0"}
    - {name: liveness-probe, image: "registry.example.com/livenessprobe:v2.16.0"}
    volumes: [{name: plugin-dir, hostPath: {path: /var/lib/kubelet/plugins/ebs.csi.aws.com/}}, *token]
  status:
    containerStatuses:
    - {<<: *running, name: ebs-plugin}
    - {<<: *running, name: node-driver-registrar}
    - {<<: *running, name: liveness-probe}

Deployment:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: "${name}"
    namespace: "${namespace}"
    generation: 2
    labels: {<<: *labels, pod-template-hash: null}
    annotations: {deployment.kubernetes.io/revision: "2", meta.helm.sh/release-name: "${app}", meta.helm.sh/release-namespace: "${namespace}"}
  spec:
    replicas: "${#replicas}"
    selector: {matchLabels: {app.kubernetes.io/name: "${app}"}}
    template: {metadata: {labels: *labels}, spec: {containers: [*container], volumes: [*token]}}
  status: {observedGeneration: 2, replicas: "${#replicas}", readyReplicas: "${#replicas}", availableReplicas: "${#replicas}"}

ClaimDeployment:
  base: Deployment
  spec: {template: {spec: *with-claim}}

ReplicaSet:
  base: Deployment
  kind: ReplicaSet
  metadata:
    annotations: {deployment.kubernetes.io/revision: "${revision}"}
    ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: "${app}", uid: "${app_uid}", controller: true, blockOwnerDeletion: true}

ClaimReplicaSet:
  base: ReplicaSet
  spec: {template: {spec: *with-claim}}

StatefulSet:
  base: Deployment
  kind: StatefulSet
  spec:
    serviceName: "${app}"
    volumeClaimTemplates:
    - metadata: {name: data}
      spec: &request {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}, storageClassName: gp3, volumeMode: Filesystem}

DaemonSet:
  base: Deployment
  kind: DaemonSet
  spec: {replicas: null}
  status: null

PersistentVolumeClaim:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: "${name}"
    namespace: "${namespace}"
    labels: {app.kubernetes.io/name: "${app}"}
    finalizers: [kubernetes.io/pvc-protection]
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
      pv.kubernetes.io/bound-by-controller: "yes"
      volume.kubernetes.io/selected-node: "${node}"
      volume.kubernetes.io/storage-provisioner: ebs.csi.aws.com
  spec: {<<: *request, volumeName: "${volume}"}
  status: {phase: Bound, accessModes: [ReadWriteOnce], capacity: {storage: 20Gi}}

PersistentVolume:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: "${name}"
    annotations: {pv.kubernetes.io/provisioned-by: ebs.csi.aws.com}
    finalizers: [kubernetes.io/pv-protection, external-attacher/ebs-csi-aws-com]
  spec:
    accessModes: [ReadWriteOnce]
    capacity: {storage: 20Gi}
    claimRef: {apiVersion: v1, kind: PersistentVolumeClaim, namespace: "${namespace}", name: "${claim}", uid: "${claim_uid}"}
    csi:
      driver: ebs.csi.aws.com
      volumeHandle: "${handle}"
      fsType: ext4
      volumeAttributes: {storage.kubernetes.io/csiProvisionerIdentity: 1733049600000-8081-ebs.csi.aws.com}
    nodeAffinity:
      required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: ["${zone}"]}]}]}
    persistentVolumeReclaimPolicy: Delete
    storageClassName: gp3
  status: {phase: Bound, lastPhaseTransitionTime: "${past}"}

VolumeAttachment:
  apiVersion: storage.k8s.io/v1
  kind: VolumeAttachment
  metadata:
    name: "${name}"
    annotations: {csi.alpha.kubernetes.io/node-id: i-0123456789abcdef0}
    finalizers: [external-attacher/ebs-csi-aws-com]
  spec: {attacher: ebs.csi.aws.com, nodeName: "${node}", source: {persistentVolumeName: "${volume}"}}
  status: {attached: true, attachmentMetadata: {devicePath: /dev/xvdaa}}

Node:
  apiVersion: v1
  kind: Node
  metadata:
    name: "${name}"
    annotations: {node.alpha.kubernetes.io/ttl: "0", volumes.kubernetes.io/controller-managed-attach-detach: "true"}
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/instance-type: m6i.4xlarge
      beta.kubernetes.io/os: linux
      eks.amazonaws.com/capacityType: ON_DEMAND
      eks.amazonaws.com/nodegroup: general
      eks.amazonaws.com/nodegroup-image: ami-0123456789abcdef0
      failure-domain.beta.kubernetes.io/region: eu-west-1
      failure-domain.beta.kubernetes.io/zone: "${zone}"
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: "${name}"
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: m6i.4xlarge
      topology.ebs.csi.aws.com/zone: "${zone}"
      topology.kubernetes.io/region: eu-west-1
      topology.kubernetes.io/zone: "${zone}"
  spec: {providerID: "aws:///${zone}/i-0123456789abcdef0"}
  status:
    capacity: &resources {cpu: "16", ephemeral-storage: 104845292Ki, hugepages-1Gi: "0", hugepages-2Mi: "0", memory: 64777380Ki, pods: "110"}
    allocatable: *resources
    conditions:
    - &calm {type: MemoryPressure, status: "False", reason: KubeletHasSufficientMemory, lastHeartbeatTime: "${past}", lastTransitionTime: "${past}"}
    - {<<: *calm, type: DiskPressure, reason: KubeletHasNoDiskPressure}
    - {<<: *calm, type: PIDPressure, reason: KubeletHasSufficientPID}
    - {<<: *calm, type: Ready, status: "True", reason: KubeletReady, message: kubelet is posting ready status}
    addresses: [{type: InternalIP, address: 10.0.12.34}, {type: Hostname, address: "${name}"}]
    nodeInfo: {osImage: Amazon Linux 2023, kernelVersion: 6.12.40, kubeletVersion: v1.34.3, containerRuntimeVersion: "containerd://2.1.4"}
    images:
    - &image {names: ["registry.example.com/app@sha256:${digest}", "registry.example.com/app:2.14.1"], sizeBytes: 104857600}
    - *image
    - *image
    - *image
    - *image
    - *image
    - *image
    - *image
    - *image
    - *image
    volumesInUse: "${#in_use}"
    volumesAttached: "${#attached}"

UnreachableNode:
  base: Node
  spec:
    taints:
    - {key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: "${past}"}
    - {key: node.kubernetes.io/unreachable, effect: NoExecute, timeAdded: "${past}"}
  status:
    conditions: [{<<: *calm, type: Ready, status: Unknown, reason: NodeStatusUnknown, message: Kubelet stopped posting node status.}]

CSINode:
  apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    name: "${name}"
    ownerReferences: [{apiVersion: v1, kind: Node, name: "${name}", uid: "${node_uid}"}]
  spec:
    drivers: [{name: ebs.csi.aws.com, nodeID: i-0123456789abcdef0, topologyKeys: [topology.kubernetes.io/zone], allocatable: {count: 26}}]

CSIDriver:
  apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata: {name: "${name}"}
  spec: {attachRequired: true}

StorageClass:
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: "${name}"}
  provisioner: ebs.csi.aws.com
  volumeBindingMode: WaitForFirstConsumer

Event:
  apiVersion: v1
  kind: Event
  metadata: {name: "${name}", namespace: "${namespace}"}
  involvedObject: {apiVersion: v1, kind: Pod, namespace: "${namespace}", name: "${pod}", uid: "${pod_uid}"}
  type: "${type}"
  reason: "${reason}"
  message: "${message}"
  source: {component: kubelet, host: "${node}"}
  count: 1
  firstTimestamp: "${past}"
  lastTimestamp: "${past}"
