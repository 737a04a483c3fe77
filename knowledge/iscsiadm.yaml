drivers: [kubernetes.io/iscsi, kubernetes.io/fc, iscsi]
signs:
- iscsiadm|iscsid|iscsi|sendtargets|open-iscsi|discoverydb|iscsi_tcp
- no fc disk found
- last error seen
fixes:
  DeviceNotFound:
    fix: >-
      From the node, check that the portal answers on TCP 3260, that the target admits the name in
      /etc/iscsi/initiatorname.iscsi, and that the PV's IQN and LUN are right. iscsiadm -m session -P 3 shows the
      sessions and their disks.
  MountHelperMissing:
    fix: >-
      Install open-iscsi (Debian, Ubuntu, SUSE) or iscsi-initiator-utils (Red Hat) on every node and enable iscsid.
      Talos needs the iscsi-tools extension.
entries:
- pattern:
  - iscsiadm executable_file_not_found|command_not_found|not_found|no_such_file
  - <cannot> execute|find|locate ~ iscsiadm
  - failed to run command iscsiadm
  - open-iscsi ~ tools|package ~ not_found|not_installed|missing
  - open-iscsi ~ not_installed|missing
  - iscsiadm error while loading shared libraries
  cause: MountHelperMissing
  source: from memory of reports, not checked against source
  example:
  - 'rpc error: code = Internal desc = exec: "iscsiadm": executable file not found in $PATH'
  - 'rpc error: code = Internal desc = nsenter: failed to execute iscsiadm: No such file or directory'
  fix: >-
    Install open-iscsi (Debian, Ubuntu, SUSE) or iscsi-initiator-utils (Red Hat) on every node and enable iscsid; Talos
    needs the iscsi-tools extension. If it is there, check the path at which the driver or a containerized kubelet looks
    for it.
- pattern:
  - can not connect to iSCSI daemon
  - <cannot> connect|communicate to iscsid
  - iscsid ~ not running
  - read error .. daemon died
  - iscsid request timed out
  - failed to find iscsid pid
  cause: MountHelperMissing
  source: open-iscsi/open-iscsi usr/iscsid_req.c, usr/iscsi_err.c
  example: >-
    rpc error: code = Internal desc = iscsiadm: can not connect to iSCSI daemon (111)! iscsiadm: Could not perform
    SendTargets discovery: could not connect to iscsid
  fix: >-
    Run systemctl enable --now iscsid on the node. If it already runs, check that the node plugin has hostNetwork: true,
    and that its iscsiadm is of the same version as the host's iscsid.
- pattern:
  - iSCSI driver * not found
  - '@module no such file or directory'
  - module iscsi_tcp not found|loaded
  - could not load transport
  - iscsiadm failed to load module
  cause: MountHelperMissing
  source: open-iscsi/open-iscsi usr/iscsi_err.c
  example: >-
    rpc error: code = Internal desc = iscsiadm: initiator reported error (12 - iSCSI driver not found. Please make sure
    it is loaded, and retry the operation)
  fix: >-
    Check that the iscsi_tcp module is loaded on the node; if not, run modprobe iscsi_tcp and list it in
    /etc/modules-load.d. Some kernels ship it in a separate package, such as linux-modules-extra.
- pattern: iscsi|iscsiadm|sendtargets
  code: [exit 12, exit 18, exit 20, exit 127]
  cause: MountHelperMissing
  tier: general
  source: open-iscsi/open-iscsi usr/iscsi_err.c
  example: 'rpc error: code = Internal desc = iscsi: error adding node record: exit status 20'
- pattern:
  - sendtargets .. exit status 12|18|20|127
  - get any path for iscsi disk .. executable file not found
  cause: MountHelperMissing
  source: kubernetes-csi/csi-lib-iscsi iscsi/iscsiadm.go; kubernetes-csi/drivers pkg/iscsi/iscsi_util.go
  example: >-
    rpc error: code = Internal desc = failed to find device path: [], last error seen: failed to sendtargets to portal
    192.0.2.1:3260, err: exit status 127
- pattern: initiatorname required
  unless: connect to iscsid|iSCSI_daemon
  cause: MountHelperMissing
  confidence: Possible
  source: open-iscsi/open-iscsi usr/discovery.c
  example: 'rpc error: code = Internal desc = iscsiadm: Cannot perform discovery. Initiatorname required.'
  fix: >-
    Check that iscsid runs on the node, and that /etc/iscsi/initiatorname.iscsi holds an InitiatorName that no other
    node has.
- pattern:
  - login failed due to authorization failure
  - iscsiadm .. failed authorization
  - iscsiadm .. login failed to authenticate
  cause: DeviceNotFound
  source: open-iscsi/open-iscsi usr/iscsi_err.c, usr/discovery.c, usr/login.c
  example: >-
    rpc error: code = Internal desc = iscsiadm: initiator reported error (24 - iSCSI login failed due to authorization
    failure)
  fix: >-
    The target refused the node. Check that its ACL or initiator group has the name in /etc/iscsi/initiatorname.iscsi,
    and check the CHAP user and password in the Secret, for discovery and for the session.
- pattern: iscsi|iscsiadm|sendtargets
  code: exit 24
  cause: DeviceNotFound
  tier: general
  source: open-iscsi/open-iscsi usr/iscsi_err.c
  example: 'rpc error: code = Internal desc = iscsi: error logging in target: exit status 24'
  fix: >-
    Exit status 24 means that the target refused the node. Add the node's initiator name to the target's ACL or
    initiator group, and check the CHAP user and password in the Secret.
- pattern:
  - iscsiadm .. cannot make connection to
  - connection login retries .. exceeded
  - initiator reported error 4|8|11
  - iscsiadm connect|connection to .. <timeout>|<no-route>|failed
  - encountered connection failure
  - iSCSI PDU timed out
  - sendtargets to portal .. <no-route>
  - iscsiadm cannot resolve host
  cause: DeviceNotFound
  source: open-iscsi/open-iscsi usr/io.c, usr/discovery.c, usr/iscsi_err.c
  example:
  - 'rpc error: code = Internal desc = iscsiadm: cannot make connection to 192.0.2.1: No route to host'
  - 'rpc error: code = Internal desc = iscsiadm: initiator reported error (8 - connection timed out)'
  fix: >-
    The node gets no answer from the portal. Check its address, that the target service runs, and that routes and
    firewalls let the node reach TCP 3260. Discovery can also return portals on networks that the node is not on.
- pattern: iscsi|iscsiadm|sendtargets
  code: [exit 4, exit 8, exit 11]
  cause: DeviceNotFound
  tier: general
  source: open-iscsi/open-iscsi usr/iscsi_err.c
  example: 'rpc error: code = Internal desc = iscsi: error logging in target: exit status 8'
  fix: >-
    This exit status means that the connection to the portal failed or timed out. Check its address, that the target
    service runs, and that the node can reach TCP 3260.
- pattern:
  - iscsiadm no portals|records found
  - initiator reported error 5|19|21
  - encountered ~ iSCSI login failure
  - non-retryable iSCSI login failure
  unless:
  - connect to iscsid|iSCSI_daemon
  - iSCSI driver * not found
  - authorization failure
  - could not load transport
  cause: DeviceNotFound
  source: open-iscsi/open-iscsi usr/iscsiadm.c, usr/iscsi_err.c
  example: >-
    rpc error: code = Internal desc = iscsi: failed to attach disk: Error: iscsiadm: No records found (exit status 21)
  fix: >-
    Compare the PV's IQN and portal with the targets that the storage system offers, and check that the target admits
    the name in the node's /etc/iscsi/initiatorname.iscsi.
- pattern: iscsi|iscsiadm|sendtargets
  code: [exit 5, exit 15, exit 19, exit 21]
  cause: DeviceNotFound
  tier: general
  source: open-iscsi/open-iscsi usr/iscsi_err.c
  example: 'rpc error: code = Internal desc = iscsi: error logging in target: exit status 15'
  fix: >-
    Run iscsiadm -m session -P 3 on the node. Status 15 means that a session already exists, so check that it shows the
    LUN's disk; 21 that no such target was discovered; 5 and 19 that the target refused the login.
- pattern:
  - failed to get any path for iscsi disk
  - failed to sendtargets to portal
  - could not log into all portals
  - could not login to iface
  - could not perform SendTargets discovery
  - could not attach disk timeout after
  - connect reported success but no path returned
  - failed to find device path .. last error seen
  - iscsiadm .. <no-route>
  - iscsi login|discovery .. <no-route>
  cause: DeviceNotFound
  tier: general
  source: >-
    kubernetes-csi/drivers pkg/iscsi/iscsi_util.go; kubernetes-csi/csi-lib-iscsi iscsi/iscsi.go;
    kubernetes-csi/csi-driver-iscsi pkg/iscsi/iscsi_util.go; open-iscsi/open-iscsi usr/iscsiadm.c, usr/session_mgmt.c
  example: 'failed to get any path for iscsi disk, last err seen: Could not attach disk: Timeout after 10s'
- pattern: no fc disk found
  cause: DeviceNotFound
  tier: general
  source: kubernetes/kubernetes pkg/volume/fc/fc_util.go
  example: 'MountVolume.WaitForAttach failed for volume "pv-1" : no fc disk found'
  fix: >-
    Check the PV's targetWWNs and lun, or its wwids, against /dev/disk/by-path and by-id on the node. The fabric's
    zoning and the array's host group must include this node's WWPNs.
- pattern:
  - iscsi ~ login|discovery|session .. failed|failure|error
  - <cannot>|error login|log_in|logging_in .. target|portal
  - iscsi .. failed to attach disk
  - <cannot> connect|attach .. iscsi target|targets|portal|devices
  stages: [Attach, Mount]
  cause: DeviceNotFound
  tier: loose
  source: kubernetes-csi/drivers pkg/iscsi/iscsi_util.go
  example: 'rpc error: code = Internal desc = iscsi: failed to attach disk: Error: (exit status 1)'
- pattern: iscsiadm
  stages: [Attach, Mount]
  cause: DeviceNotFound
  tier: fallback
  source: open-iscsi/open-iscsi usr/iscsi_err.c
  example: 'rpc error: code = Internal desc = iscsiadm: initiator reported error (9)'
- pattern:
  - could not read iface
  - could not parse iface file
  - could not find transport name in iface
  cause: InvalidVolumeConfig
  tier: loose
  source: kubernetes/kubernetes pkg/volume/iscsi/iscsi_util.go
  example: >-
    rpc error: code = Internal desc = iscsi: could not read iface eth1 error:
  fix: >-
    Compare the volume's iscsiInterface with iscsiadm -m iface on the node. It names an iSCSI interface, usually
    default, not a network card.
- pattern:
  - iscsiadm .. unknown parameter name
  - iscsiadm config file * invalid
  cause: DriverMisconfigured
  confidence: Possible
  source: open-iscsi/open-iscsi libopeniscsiusr/idbm.c
  example: >-
    rpc error: code = Internal desc = iscsiadm: Unknown parameter name node.session.a. iscsiadm: config file
    /etc/iscsi/nodes/a/default invalid.
  fix: >-
    Check whether another version of open-iscsi wrote the record that the error names, as after an upgrade or when the
    node plugin brings its own iscsiadm. Use one version on the node and in the plugin.
- pattern:
  - iscsiadm .. maybe you are not root
  - iscsiadm could not make|open .. read-only_file_system|permission_denied
  cause: DriverMisconfigured
  confidence: Possible
  source: open-iscsi/open-iscsi usr/idbm.c
  example: >-
    rpc error: code = Internal desc = iscsiadm: Maybe you are not root?
  fix: >-
    The node records cannot be written. Check that iscsiadm runs as root, that /etc/iscsi, /var/lib/iscsi and /run/lock
    are writable where it runs, and that SELinux does not deny it.
