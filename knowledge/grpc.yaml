# The connection to the driver, and the status codes of the CSI specification. Drivers pick their codes freely, so any
# text comes before one.
entries:
# A socket other than the driver's own.
- pattern: dial unix .. <no-route>|<no-file>
  stages: [Mount, Release]
  cause: MountHelperMissing
  tier: general
  confidence: Possible
  source: grpc/grpc-go internal/transport/http2_client.go
  example: 'cannot reach the daemon: dial unix /run/a.sock: connect: connection refused'
- pattern:
  - while dialing dial unix .. <no-route>|<no-file>|resource_temporarily_unavailable
  - dial unix @csi-socket .. <no-route>|<no-file>
  - error reading server preface .. closed
  stages: [Mount, Release]
  cause: DriverNotOnNode
  tier: general
  source: grpc/grpc-go internal/transport/http2_client.go
  example: >-
    rpc error: code = Unavailable desc = connection error: desc = "transport: Error while dialing: dial unix
    /var/lib/kubelet/plugins/a/csi.sock: connect: connection refused"
- pattern:
  - dialing open .. csi-proxy
  - pipe csi-proxy-disk-v1|csi-proxy-filesystem-v1|csi-proxy-volume-v1|csi-proxy-smb-v1
  stages: [Mount]
  cause: DriverMisconfigured
  source: kubernetes-csi/csi-proxy client
  example: 'transport: Error while dialing open \\.\pipe\csi-proxy-disk-v1: The system cannot find the file specified.'
  fix: Start csi-proxy on this Windows node, in a version that offers the API that the error names.
# The driver's container is down, and its Pod tells more than this.
- pattern: dial unix .. <no-route>|<no-file>
  unless: dbus
  stages: [Claim, Attach]
  cause: DriverCrashed
  tier: general
  weight: Vague
  source: grpc/grpc-go internal/transport/http2_client.go
  example: 'rpc error: code = Unavailable desc = dial unix /csi/csi.sock: connect: connection refused'
- pattern:
  - error reading from server unexpected EOF
  - error reading from server EOF
  - error reading from server .. connection reset
  - transport is closing
  - read|write unix .. connection_reset|broken_pipe
  - connection closed before server preface
  - server closed the stream without sending trailers
  - the connection is draining
  - received prior goaway
  cause: DriverCrashed
  tier: general
  source: grpc/grpc-go internal/transport/http2_client.go
  example: 'rpc error: code = Unavailable desc = error reading from server: EOF'
- pattern: desc ~ EOF|unexpected_EOF
  code: grpc Unavailable
  cause: DriverCrashed
  tier: general
  source: grpc/grpc-go internal/transport/http2_client.go
  example: 'rpc error: code = Unavailable desc = EOF'
- pattern:
  - the connection is unavailable
  - failed fast due to transport failure
  - all SubConns are in TransientFailure
  - the client connection is closing
  stages: [Mount, Release]
  cause: DriverNotOnNode
  tier: loose
  source: grpc/grpc-go internal/transport/http2_client.go
  example: 'rpc error: code = Unavailable desc = grpc: the connection is unavailable'
- pattern:
  - the connection is unavailable
  - failed fast due to transport failure
  - all SubConns are in TransientFailure
  - the client connection is closing
  stages: [Claim, Attach]
  cause: DriverCrashed
  tier: loose
  weight: Vague
  source: grpc/grpc-go internal/transport/http2_client.go
  example: 'rpc error: code = Unavailable desc = grpc: the connection is unavailable'
- pattern:
  - RST_STREAM .. INTERNAL_ERROR
  - panic .. runtime error
  - nil pointer dereference
  - index out of range
  - slice bounds out of range
  - assignment to entry in nil map
  - recovered from panic
  - panic occurred|recovered
  - SIGSEGV
  - segmentation fault
  - core dumped
  - OOMKilled
  cause: DriverCrashed
  tier: loose
  source: golang/go src/runtime; not checked against its source
  example: 'rpc error: code = Internal desc = panic: runtime error: invalid memory address or nil pointer dereference'
# A bug in the driver, whatever words follow.
- pattern:
  - TypeError|ReferenceError|NullPointerException
  - TypeError|ReferenceError .. <unsupported>|not_defined|not_a_function|undefined
  cause: Unknown
  tier: loose
  source: common wording
  example: 'TypeError: this operand is not supported'
- pattern: unknown service|method csi.v1.Node|csi.v1.Controller|csi.v0.Node|csi.v0.Controller|csi.v1.Identity
  cause: DriverMisconfigured
  source: grpc/grpc-go server.go
  example: 'rpc error: code = Unimplemented desc = unknown service csi.v1.Controller'
  fix: >-
    The sidecar calls a service that this container does not offer. Check the driver's mode flag, attachRequired in its
    CSIDriver, and that sidecars and driver come from one release.
- code: grpc ResourceExhausted
  stages: [Attach]
  cause: AttachLimitReached
  tier: fallback
  source: container-storage-interface/spec spec.md
  example: 'rpc error: code = ResourceExhausted desc = no'
- code: grpc ResourceExhausted
  stages: [Claim]
  cause: CapacityExhausted
  tier: fallback
  source: container-storage-interface/spec spec.md
  example: 'rpc error: code = ResourceExhausted desc = no'
- code: [grpc InvalidArgument, grpc OutOfRange]
  cause: InvalidVolumeConfig
  tier: fallback
  source: container-storage-interface/spec spec.md
  example: 'rpc error: code = InvalidArgument desc = no'
# There is no disk yet, so what is missing is something that the class names.
- code: grpc NotFound
  stages: [Claim]
  cause: InvalidVolumeConfig
  tier: fallback
  source: container-storage-interface/spec spec.md
  example: 'rpc error: code = NotFound desc = shelf 4 is not known'
- code: grpc NotFound
  stages: [Attach, Mount, Release]
  cause: DiskNotFound
  tier: fallback
  source: container-storage-interface/spec spec.md
  example: 'rpc error: code = NotFound desc = no'
- code: [grpc PermissionDenied, grpc Unauthenticated]
  cause: ProviderUnauthorized
  tier: fallback
  source: container-storage-interface/spec spec.md
  example: 'rpc error: code = PermissionDenied desc = no'
- code: grpc Unimplemented
  cause: DriverMisconfigured
  tier: fallback
  source: container-storage-interface/spec spec.md
  example: 'rpc error: code = Unimplemented desc = no'
- code: [grpc Aborted, grpc DeadlineExceeded, grpc Canceled]
  cause: OperationTimedOut
  tier: fallback
  source: container-storage-interface/spec spec.md
  example: 'rpc error: code = Aborted desc = no'
