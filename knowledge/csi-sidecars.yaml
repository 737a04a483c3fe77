# What the provisioner and the attacher say before they call the driver.
entries:
- pattern:
  - getting handle for DataSource
  - volumesnapshots.snapshot.storage.k8s.io|volumesnapshotcontents.snapshot.storage.k8s.io ~ <absent>
  - DataSource not bound
  - DataSource ~ must have a status
  cause: DataSourceNotReady
  source: kubernetes-csi/external-provisioner pkg/controller/controller.go
  example: 'error getting handle for DataSource Type VolumeSnapshot by Name s-1: snapshot s-1 is not Ready'
- pattern: [UnrecognizedDataSourceKind, does not match any registered VolumePopulator]
  cause: DataSourceNotReady
  source: kubernetes-csi/volume-data-source-validator; not checked against its source
  example: The datasource for this PVC does not match any registered VolumePopulator
- pattern: external populator will provision
  cause: DataSourceNotReady
  weight: Vague
  source: kubernetes-csi/external-provisioner pkg/controller/controller.go
  example: Assuming an external populator will provision the volume
- pattern:
  - less than the size .. source snapshot
  - must be greater than or equal in size
  - different than the source volume size
  cause: InvalidVolumeConfig
  source: kubernetes-csi/external-provisioner pkg/controller/controller.go
  example: requested volume size 1 is less than the size 2 for the source snapshot s-1
  fix: 'Ask for at least the size of the source: a snapshot''s restoreSize, or the source claim''s capacity.'
- pattern: [same volume mode for cloning, must be in the same storage class, modifies the mode of the source]
  cause: InvalidVolumeConfig
  source: kubernetes-csi/external-provisioner pkg/controller/controller.go
  example: the source PVC and destination PVCs must have the same volume mode for cloning
  fix: Give the new claim the volumeMode and the class of its source.
- pattern:
  - volumeattributesclasses.storage.k8s.io ~ not found
  - referenced in PVC is for driver
  - does not support block volume provisioning
  - invalid AccessModes
  - volume content source missing
  - CSI driver does not support .. capability is not reported
  - found unknown parameter key
  cause: InvalidVolumeConfig
  source: kubernetes-csi/external-provisioner pkg/controller/controller.go
  example: VAC gold referenced in PVC is for driver a.example which does not match driver name b.example
- pattern: [claim.Spec.Selector is not supported, claim Selector is not supported]
  cause: InvalidVolumeConfig
  source: kubernetes-csi/external-provisioner pkg/controller/controller.go
  example: claim Selector is not supported
  fix: >-
    A selector only picks among PVs that exist. Take it out to have one provisioned, or name the PV in volumeName and
    its class in storageClassName.
- pattern:
  - not a valid secret|namespace name
  - error resolving value
  - name and namespace for .. secrets specified
  - either namespace or name is empty
  cause: InvalidVolumeConfig
  source: kubernetes-csi/external-provisioner pkg/controller/controller.go
  example: either name and namespace for Provisioner secrets specified, Both must be specified
  fix: >-
    In the class, give each csi.storage.k8s.io/*-secret-name its *-secret-namespace, and use only templates that the
    provisioner knows.
- pattern: persistentvolume ~ still attached to node
  cause: DeletionBlocked
  source: kubernetes-csi/external-provisioner pkg/controller/controller.go
  example: persistentvolume pv-1 is still attached to node n-1
- pattern:
  - no topology key found
  - CSINode|csinodes|csinode.storage.k8s.io|csinodes.storage.k8s.io ~ <absent>
  - CSINode for selected node ~ <absent>
  - no available topology found
  - topologyKeys .. not found on any nodes
  - <cannot> get|find ~ CSINode
  cause: DriverNotOnNode
  source: kubernetes-csi/external-provisioner pkg/controller/topology.go
  example: 'error generating accessibility requirements: no topology key found on CSINode n-1'
- pattern: does not match topology keys from CSINode
  cause: DriverMisconfigured
  confidence: Possible
  source: kubernetes-csi/external-provisioner pkg/controller/topology.go
  example: topology labels from selected node map[] does not match topology keys from CSINode [zone]
- pattern: [is not in allowed topologies, is not in requisite]
  cause: TopologyConflict
  source: kubernetes-csi/external-provisioner pkg/controller/topology.go
  example: 'selected node ''n-1'' topology ''zone=a'' is not in allowed topologies: [zone=b]'
  fix: Add the node's zone to the class's allowedTopologies, or keep the Pod to the zones that it lists.
- pattern:
  - does not contain driver
  - <cannot> get ~ NodeID from node
  - no NodeID annotation
  - <cannot> find NodeID for driver
  cause: DriverNotOnNode
  source: kubernetes-csi/external-attacher pkg/controller
  example: CSINode n-1 does not contain driver a.example
- pattern: PersistentVolume ~ marked for deletion
  cause: ClaimTerminating
  confidence: Possible
  source: kubernetes-csi/external-attacher pkg/controller
  example: PersistentVolume "pv-1" is marked for deletion
