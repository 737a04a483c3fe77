signs:
- nvme|nvme-cli|nvme-tcp|nvme-fabrics|nvmf|nvmeof|nvme-of|hostnqn
- failed to write to @module
- could not add new controller
- failed to open @module
entries:
- pattern:
  - failed to open nvme-fabrics device
  - failed to open @module no such file
  unless: fuse|fusermount|fusermount3|zfs
  cause: MountHelperMissing
  source: linux-nvme/libnvme src/nvme/fabrics.c, src/nvme/util.c
  example: 'rpc error: code = Internal desc = nvme connect: Failed to open /dev/nvme-fabrics: No such file or directory'
  fix: >-
    Run modprobe nvme-tcp (nvme-rdma or nvme-fc for those transports) on the node and list it in /etc/modules-load.d. On
    Ubuntu it may need the linux-modules-extra package.
- pattern:
  - nvme executable_file_not_found|command_not_found
  - <cannot> execute nvme
  cause: MountHelperMissing
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = exec: "nvme": executable file not found in $PATH'
  fix: Install nvme-cli on every node, and load the nvme-tcp module.
- pattern:
  - failed to write to @module
  - failed to write to nvme-fabrics device
  - could not add new controller
  - failed to add controller
  - failed to get discovery log
  cause: DeviceNotFound
  source: linux-nvme/libnvme src/nvme/fabrics.c, src/nvme/util.c; linux-nvme/nvme-cli libnvme/src/nvme/fabrics.c
  example: 'rpc error: code = Internal desc = Failed to write to /dev/nvme-fabrics: Connection refused'
  fix: >-
    Read dmesg on the node for why the connect failed. Check that the target answers on its port (usually 4420), that
    the subsystem admits the NQN in /etc/nvme/hostnqn, which must differ between nodes, and that nvme-tcp is loaded.
- pattern:
  - nvme connect|discover|connect-all .. failed|error|exit_status|<no-route>
  - no controller found
  unless: ['@module .. <no-file>']
  stages: [Attach, Mount]
  cause: DeviceNotFound
  tier: general
  source: linux-nvme/nvme-cli libnvme/src/nvme/fabrics.c
  example: 'rpc error: code = Internal desc = nvme connect to 192.0.2.1: exit status 1: no controller found'
  fix: >-
    Check that the node reaches the target's address and port, and that the subsystem admits the NQN in
    /etc/nvme/hostnqn. nvme list-subsys and dmesg show the state of each path.
- pattern: failed to scan topology no such file
  cause: MountHelperMissing
  tier: general
  confidence: Possible
  source: linux-nvme/nvme-cli src/fabrics.c
  example: >-
    rpc error: code = Internal desc = nvme: Failed to scan topology: No such file or directory
  fix: Check that the nvme-tcp module (nvme-rdma or nvme-fc for those transports) is loaded on the node.
