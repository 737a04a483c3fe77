# Lean objects, so that reading them does not hide what the rules cost. The format is that of ../objects.yaml.
Namespace: {apiVersion: v1, kind: Namespace, metadata: {name: "${name}"}, status: {phase: Active}}
CSIDriver: {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: "${name}"}, spec: {attachRequired: true}}
StorageClass:
  {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: "${name}"}, provisioner: "${provisioner}", volumeBindingMode: "${binding}"}

Node:
  apiVersion: v1
  kind: Node
  metadata:
    name: "${name}"
    creationTimestamp: "${long_ago}"
    labels: {kubernetes.io/hostname: "${name}", topology.kubernetes.io/zone: north}
    annotations: {volumes.kubernetes.io/controller-managed-attach-detach: "true"}
  status:
    allocatable: {cpu: "96", memory: 384Gi, pods: "250"}
    conditions: [{type: Ready, status: "True", lastHeartbeatTime: "${now}", lastTransitionTime: "${long_ago}"}]
    volumesInUse: "${#in_use}"
    volumesAttached: "${#attached}"
TaintedNode: {base: Node, spec: {taints: [{key: reserved, value: analytics, effect: NoSchedule}]}}
SouthernNode: {base: Node, metadata: {labels: {topology.kubernetes.io/zone: south}}}
GpuNode: {base: SouthernNode, status: {allocatable: {nvidia.com/gpu: "4"}}}
UnreachableNode:
  base: Node
  spec: {taints: [{key: node.kubernetes.io/unreachable, effect: NoSchedule}, {key: node.kubernetes.io/unreachable, effect: NoExecute}]}
  status: {conditions: [{type: Ready, status: Unknown, lastHeartbeatTime: "${past}", lastTransitionTime: "${past}"}]}
CSINode:
  apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata: {name: "${name}", creationTimestamp: "${long_ago}"}
  spec: {drivers: [{name: block.csi.example.org, nodeID: "${name}"}]}

PendingClaim:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: "${name}", namespace: "${namespace}", creationTimestamp: "${long_ago}"}
  spec: &request {accessModes: ["${access}"], resources: {requests: {storage: 20Gi}}, storageClassName: "${class}"}
  status: {phase: Pending}
Claim:
  base: PendingClaim
  metadata: {annotations: {pv.kubernetes.io/bind-completed: "yes"}}
  spec: {volumeName: "${volume}"}
  status: {phase: Bound, accessModes: ["${access}"], capacity: {storage: 20Gi}}

FreeVolume:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: "${name}", creationTimestamp: "${long_ago}"}
  spec:
    accessModes: ["${access}"]
    capacity: {storage: 20Gi}
    storageClassName: "${class}"
    csi: {driver: block.csi.example.org, volumeHandle: "${handle}"}
  status: {phase: Available}
SmallVolume: {base: FreeVolume, spec: {capacity: {storage: 5Gi}}}
FreeLocalVolume:
  base: FreeVolume
  spec:
    csi: null
    local: {path: "/srv/${handle}"}
    nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: ["${node}"]}]}]}}
Volume:
  base: FreeVolume
  spec: &bound {claimRef: {kind: PersistentVolumeClaim, namespace: "${namespace}", name: "${claim}", uid: "${claim_uid}"}}
  status: {phase: Bound}
LocalVolume: {base: FreeLocalVolume, spec: *bound, status: {phase: Bound}}
NorthernVolume:
  base: Volume
  spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [north]}]}]}}}

UnansweredAttachment:
  apiVersion: storage.k8s.io/v1
  kind: VolumeAttachment
  metadata: {name: "${name}"}
  spec: {attacher: block.csi.example.org, nodeName: "${node}", source: {persistentVolumeName: "${volume}"}}
  status: {attached: false}
FailingAttachment:
  base: UnansweredAttachment
  metadata: {finalizers: [external-attacher/block-csi-example-org]}
  status: {attachError: {time: "${now}", message: "${error}"}}
Attachment: {base: FailingAttachment, metadata: {creationTimestamp: "${long_ago}"}, status: {attached: true, attachError: null}}
UndetachableAttachment:
  base: Attachment
  metadata: {deletionTimestamp: "${past}"}
  status: {detachError: {time: "${now}", message: "rpc error: code = NotFound desc = instance ${node} not found"}}

Deployment:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: "${name}"
    namespace: "${namespace}"
    generation: 1
    creationTimestamp: "${long_ago}"
    annotations: {deployment.kubernetes.io/revision: "${revision}"}
  spec:
    replicas: "${#replicas}"
    strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}}
    selector: {matchLabels: {app: "${app}"}}
    template: {metadata: {labels: {app: "${app}"}}, spec: "${#spec}"}
  status: {observedGeneration: 1, replicas: "${#pods}", readyReplicas: "${#ready}", availableReplicas: "${#ready}"}
ReplicaSet:
  base: Deployment
  kind: ReplicaSet
  metadata: {ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: "${app}", uid: "${app_uid}", controller: true}]}
  spec: {strategy: null}
  status: {replicas: "${#replicas}"}
StatefulSet: {base: Deployment, kind: StatefulSet, metadata: {annotations: null}, spec: {strategy: null}, status: {replicas: "${#replicas}"}}
ShardedStatefulSet:
  base: StatefulSet
  spec: {template: {spec: {containers: [{name: main}]}}, volumeClaimTemplates: [{metadata: {name: data}, spec: *request}]}
DaemonSet: {base: StatefulSet, kind: DaemonSet, spec: {replicas: null}, status: null}

EvictedPod:
  apiVersion: v1
  kind: Pod
  metadata:
    name: "${name}"
    namespace: "${namespace}"
    labels: {app: "${app}"}
    ownerReferences: [{apiVersion: "${owner_api}", kind: "${owner_kind}", name: "${owner}", uid: "${owner_uid}", controller: true}]
  spec: "${#spec}"
  status: {phase: Failed, reason: Evicted}
UnschedulablePod:
  base: EvictedPod
  status:
    phase: Pending
    reason: null
    conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: "${refusal}", lastTransitionTime: "${past}"}]
WaitingPod:
  base: UnschedulablePod
  status:
    startTime: "${past}"
    conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "${past}"}
    - {type: PodReadyToStartContainers, status: "False", lastTransitionTime: "${past}"}
    - &unready {type: Ready, status: "False", lastTransitionTime: "${past}"}
    containerStatuses: [{name: main, ready: false, state: {waiting: {reason: ContainerCreating}}}]
RunningPod:
  base: WaitingPod
  metadata: {creationTimestamp: "${long_ago}"}
  status:
    phase: Running
    startTime: "${long_ago}"
    conditions:
    - &scheduled {type: PodScheduled, status: "True", lastTransitionTime: "${long_ago}"}
    - &mounted {type: PodReadyToStartContainers, status: "True", lastTransitionTime: "${long_ago}"}
    - {type: Ready, status: "True", lastTransitionTime: "${long_ago}"}
    containerStatuses: [{name: main, ready: true, state: {running: {startedAt: "${long_ago}"}}}]
TerminatingPod: {base: RunningPod, metadata: {deletionTimestamp: "${past}", deletionGracePeriodSeconds: 30}}
CrashingPod:
  base: RunningPod
  status:
    conditions: [*scheduled, *mounted, *unready]
    containerStatuses:
    - {name: main, ready: false, restartCount: 12, state: {waiting: {reason: CrashLoopBackOff}}}
    - {name: "${sidecar}", ready: false, restartCount: 12, state: {waiting: {reason: CrashLoopBackOff}}}

Event:
  apiVersion: v1
  kind: Event
  metadata: {name: "${name}", namespace: "${namespace}"}
  involvedObject: {apiVersion: v1, kind: Pod, namespace: "${namespace}", name: "${pod}", uid: "${pod_uid}"}
  type: Warning
  reason: "${reason}"
  message: "${message}"
  source: {component: "${component}"}
  count: 14
  firstTimestamp: "${past}"
  lastTimestamp: "${now}"
