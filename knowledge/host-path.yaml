# For a hostPath or local volume, a file error is about the path itself.
drivers: [kubernetes.io/host-path, kubernetes.io/local-volume]
entries:
- pattern:
  - is a directory
  - invalid HostPath
  - stat|lstat .. <denied>
  - not a device node
  - <no-file>
  - not a directory
  - file exists
  - EvalHostSymlinks
  - mkdir|open .. <denied>
  - special device ~ does not exist
  - only directory and block device are supported
  unless: [SubPath|@subpath|NewMounter, error retrieving node]
  stages: [Mount]
  cause: HostPathInvalid
  source: kubernetes/kubernetes pkg/volume/hostpath, pkg/volume/local
  example: 'mount: special device /mnt/a does not exist'
- pattern: mkdir|open .. read-only file system
  stages: [Mount]
  cause: HostPathInvalid
  source: kubernetes/kubernetes pkg/volume/hostpath, pkg/volume/local
  example: 'mkdir /srv/a: read-only file system'
  fix: >-
    The node's system is read-only at this path, as on Talos, Flatcar, Bottlerocket and Container-Optimized OS. Use a
    path under /var.
