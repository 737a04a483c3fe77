# For a ConfigMap, Secret or projected volume, the kubelet calls nobody but the API server, and writes only to the
# node's own disk.
drivers: [kubernetes.io/configmap, kubernetes.io/secret, kubernetes.io/projected]
entries:
- pattern:
  - database is locked
  - unable to transform key
  - internal error occurred
  - '@kube-api'
  - <no-route>
  - unauthorized|forbidden|x509|etcdserver
  - too many requests
  - provide credentials
  - server .. unable to handle|return
  unless: [failed to fetch token, mount failed]
  stages: [Mount]
  cause: KubeletLookupFailed
  source: kubernetes/kubernetes pkg/kubelet/util/manager
  example: Unauthorized
- pattern: read-only file system
  stages: [Mount]
  cause: FilesystemReadOnly
  source: kubernetes/kubernetes pkg/volume/util/atomic_writer.go
  example: 'mkdir /var/lib/kubelet/pods/1/volumes/a: read-only file system'
  fix: >-
    The node's own disk, which holds the kubelet's directory, has gone read-only. Cordon the node and have its disk
    checked.
