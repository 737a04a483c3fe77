product: DigitalOcean Block Storage
drivers: [dobs.csi.digitalocean.com, com.digitalocean.csi.dobs]
signs:
- unable to authenticate you
- dobs.csi.digitalocean.com
- droplet already has a pending event
- attached to the wrong droplet
fixes:
  ProviderUnauthorized:
    fix: >-
      Put a valid API token with write access under the key access-token of the Secret digitalocean in kube-system, then
      restart the csi-do-controller Pod.
  DeviceNotFound:
    fix: >-
      Check in the control panel that the volume is attached to this Droplet, and that udev on the node has made its
      scsi-0DO_Volume link under /dev/disk/by-id.
  DiskNotFound:
    fix: >-
      Check with doctl compute volume list that the PV's volumeHandle exists in the team that the driver's token belongs
      to.
entries:
- pattern:
  - droplet * has pending action
  - droplet * in process of another action
  - droplet already has a pending event
  cause: InstanceBusy
  source: digitalocean/csi-digitalocean driver/controller.go
  example: 'rpc error: code = Aborted desc = cannot attach because droplet 1234 has pending action for volume "vol-1"'
  fix: >-
    A Droplet takes one action at a time, so this usually clears on retry. If an action in the Droplet's history stays
    in progress, ask DigitalOcean support to clear it.
- pattern: attached to the|a wrong droplet
  cause: DiskAttachedElsewhere
  source: digitalocean/csi-digitalocean driver/controller.go
  example: >-
    rpc error: code = FailedPrecondition desc = volume "vol-1" is attached to the wrong droplet (1234), detach the
    volume to fix it
- pattern:
  - cannot attach more than * volumes
  - cannot attach more volumes to the droplet
  cause: AttachLimitReached
  source: digitalocean/csi-digitalocean driver/controller.go
  example: 'rpc error: code = ResourceExhausted desc = cannot attach more volumes to the Droplet'
  fix: >-
    The Droplet has all the volumes that it can take, counting those attached outside Kubernetes. Add a node or spread
    the Pods.
- pattern:
  - volume limit * has been reached
  - capacity limit exceeded
  cause: QuotaExceeded
  source: digitalocean/csi-digitalocean driver/controller.go
  example: 'rpc error: code = ResourceExhausted desc = volume limit has been reached. Please contact support'
  fix: >-
    Ask DigitalOcean support to raise the account's volume limit. Volumes left behind by Retain classes and old clusters
    count towards it.
- pattern: droplet * <absent>
  cause: InstanceNotFound
  source: digitalocean/csi-digitalocean driver/controller.go
  example: 'rpc error: code = NotFound desc = droplet 1234 does not exist'
  fix: Check that the Droplet still exists and that the driver's API token belongs to the same team.
- pattern: volume can be only created in region
  cause: TopologyConflict
  source: digitalocean/csi-digitalocean driver/controller.go
  example: 'rpc error: code = ResourceExhausted desc = volume can be only created in region: "fra1", got: "ams3"'
  fix: >-
    The driver creates volumes only in its controller's region. Run the Pod on a node there, or correct the driver's
    --region flag or the class's allowedTopologies.
- pattern:
  - volume capabilities cannot be satisified|satisfied
  - read only volumes are not supported
  cause: InvalidVolumeConfig
  source: digitalocean/csi-digitalocean driver/controller.go
  example: >-
    rpc error: code = InvalidArgument desc = volume capabilities cannot be satisified: unsupported access mode
    MULTI_NODE_MULTI_WRITER
  fix: >-
    DigitalOcean volumes support only ReadWriteOnce. Use that mode, or an NFS class for data that several nodes share.
- pattern: minimum|maximum supported volume size
  cause: InvalidVolumeConfig
  source: digitalocean/csi-digitalocean driver/controller.go
  example: >-
    rpc error: code = OutOfRange desc = invalid capacity range: required (20Ti) can not exceed maximum supported volume
    size (16Ti)
  fix: Request between 1Gi and 16Ti in the claim.
- pattern: error retrieving the attachement status
  cause: DeviceNotFound
  source: digitalocean/csi-digitalocean driver/node.go
  example: >-
    rpc error: code = Internal desc = error retrieving the attachement status "/dev/disk/by-id/scsi-0DO_Volume_pvc-1":
    error comparing the state file content, expected: running, got: offline
- pattern: mount propagation for target * is not enabled
  cause: DriverMisconfigured
  source: digitalocean/csi-digitalocean driver/mounter.go
  example: >-
    rpc error: code = Internal desc = mount propagation for target
    "/var/lib/kubelet/plugins/kubernetes.io/csi/pv/pvc-1/globalmount" is not enabled
  fix: >-
    Check that the kubelet's directory is a shared mount on the node, and that the node plugin mounts it with
    mountPropagation Bidirectional.
- pattern:
  - could not find the volume by name
  - could not find the volume name from the publish context
  cause: DriverMisconfigured
  confidence: Possible
  source: digitalocean/csi-digitalocean driver/node.go
  example: 'rpc error: code = InvalidArgument desc = Could not find the volume by name'
  fix: >-
    The attachment does not record the volume's name. Check that the controller and node plugin run the same version,
    and that the CSIDriver has attachRequired true.
