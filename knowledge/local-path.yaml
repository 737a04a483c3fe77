product: Local Path Provisioner
drivers: [local-path]
signs: [nodePathMap, DEFAULT_PATH_FOR_NON_LISTED_NODES, NodePath only supports]
fixes:
  ProvisionerNotResponding:
    fix: >-
      Check the local-path-provisioner Pod (in kube-system on k3s, otherwise local-path-storage) and its log, and that
      its provisioner name is the StorageClass's.
  DriverForbidden:
    fix: >-
      Check that the provisioner may create Pods in its own namespace, and that the helper Pod's service account exists
      there.
entries:
- pattern: create process timeout after
  cause: OperationTimedOut
  source: rancher/local-path-provisioner provisioner.go
  example: 'failed to create volume pvc-1: create process timeout after 120 seconds'
  fix: >-
    Read the events and log of the helper-pod-create Pod in the provisioner's namespace. Check that the node can pull
    its image (helperPod.yaml in local-path-config), and that the path is not read-only or denied by SELinux.
- pattern:
  - violates PodSecurity
  - unable to validate against any pod security policy
  - unable to validate against any security context constraint
  cause: DriverForbidden
  source: from memory of reports, not checked against source
  example: >-
    failed to create volume pvc-1: pods "helper-pod-create-pvc-1" is forbidden: violates PodSecurity "baseline:latest":
    hostPath volumes (volume "data")
  fix: >-
    The helper Pod needs a hostPath. Keep the provisioner in a namespace of its own and allow that there, with the label
    pod-security.kubernetes.io/enforce=privileged or a policy for its service account.
- pattern:
  - NodePath only supports ReadWriteOnce
  - Only support ReadWriteOnce access mode
  cause: InvalidVolumeConfig
  source: rancher/local-path-provisioner provisioner.go
  example: NodePath only supports ReadWriteOnce and ReadWriteOncePod (1.22+) access modes
  fix: >-
    Ask for ReadWriteOnce. ReadWriteMany works only with sharedFileSystemPath in local-path-config, on a filesystem that
    every node mounts.
- pattern: configuration error no node was specified
  cause: InvalidVolumeConfig
  source: rancher/local-path-provisioner provisioner.go
  example: configuration error, no node was specified
  fix: >-
    Use a StorageClass whose volumeBindingMode is WaitForFirstConsumer, and place the Pod with a nodeSelector, not
    nodeName.
- pattern: claim.Spec.Selector is not supported
  cause: InvalidVolumeConfig
  source: rancher/local-path-provisioner provisioner.go
  example: claim.Spec.Selector is not supported
  fix: >-
    Leave the selector out of the claim. To bind a PV that exists, give both the same storageClassName and set
    volumeName.
- pattern: does not support block volume provisioning
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: rancher.io/local-path does not support block volume provisioning
  fix: >-
    This provisioner makes directories. Set the claim's volumeMode to Filesystem, or use a class that offers raw
    devices.
- pattern:
  - config doesn't contain node|path
  - no local path available on node
  cause: DriverMisconfigured
  source: rancher/local-path-provisioner provisioner.go
  example: config doesn't contain node node-1, and no DEFAULT_PATH_FOR_NON_LISTED_NODES available
  fix: >-
    In config.json of local-path-config, give this node or DEFAULT_PATH_FOR_NON_LISTED_NODES a path in nodePathMap. A
    StorageClass's nodePath must be one of those paths.
- pattern:
  - no valid config available
  - both nodePathMap and sharedFileSystemPath
  - Got request for unexpected storage class
  - volume path .. is not absolute
  - path must start with .. on node
  cause: DriverMisconfigured
  source: rancher/local-path-provisioner provisioner.go
  example: both nodePathMap and sharedFileSystemPath are defined. Please make sure only one is in use
  fix: >-
    Check config.json in local-path-config: it must be valid, set either nodePathMap or sharedFileSystemPath with
    absolute paths, and list this class if it has storageClassConfigs.
- pattern:
  - pathPattern must start with
  - failed to create path from pattern
  - folder path contains invalid references
  - is not a recognised volume type
  cause: InvalidVolumeConfig
  source: rancher/local-path-provisioner provisioner.go
  example: 'pathPattern must start with {{ .PVC.Namespace }}/{{ .PVC.Name }}/: data'
  fix: >-
    The StorageClass's pathPattern must begin with the claim's namespace and name and stay inside the base path. A
    volumeType annotation must be hostPath or local.
