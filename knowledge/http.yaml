# HTTP's statuses, and what Go's client says when it gets no answer. A status wraps its reply, so the reply's text of
# the same tier comes first.
entries:
- code: http 429
  cause: ProviderThrottled
  tier: general
  source: RFC 9110
  example: the array answered with status 429
- code: http 401
  cause: ProviderUnauthorized
  tier: general
  source: RFC 9110
  example: the array answered with status 401
# Providers also refuse with it over quotas, locks and policies.
- code: http 403
  cause: ProviderUnauthorized
  tier: loose
  source: RFC 9110
  example: the array answered with status 403
- code: [http 502, http 503, http 504]
  cause: ProviderUnreachable
  tier: loose
  source: RFC 9110
  example: the array answered with status 503
- code: http 507
  cause: CapacityExhausted
  tier: general
  source: RFC 9110
  example: the array answered with status 507
- code: http 413
  cause: QuotaExceeded
  tier: loose
  source: RFC 9110
  example: the array answered with status 413
- code: http 423
  cause: InstanceBusy
  tier: loose
  source: RFC 9110
  example: the array answered with status 423
- code: [http 400, http 422]
  stages: [Claim]
  cause: InvalidVolumeConfig
  tier: fallback
  source: RFC 9110
  example: the array answered with status 422
- pattern:
  - dial tcp|udp
  - dial tcp|udp .. <no-route>
  - get|post|put|delete|patch @url .. <no-route>
  - proxyconnect
  - Client.Timeout
  - get|post|put|delete @url EOF
  - ECONNREFUSED|EHOSTUNREACH|ENETUNREACH|ETIMEDOUT|ECONNRESET
  - socket hang up
  - TLS handshake timeout
  - no endpoints available
  - tcp connect error
  cause: ProviderUnreachable
  tier: general
  source: golang/go src/net, src/crypto; not checked against its source
  example: 'Post "https://api.example/v1": dial tcp 192.0.2.1:443: connect: connection refused'
# On a node, these may as well be about the path to the data.
- pattern: [connection refused, no route to host, network is unreachable, i/o timeout]
  stages: [Claim, Attach, Release]
  cause: ProviderUnreachable
  tier: general
  source: golang/go src/net, src/crypto; not checked against its source
  example: 'the array: connection refused'
- pattern:
  - no such host
  - server misbehaving
  - name or service not known
  - failure in name resolution
  - could not resolve host
  - ENOTFOUND|EAI_AGAIN
  - lookup .. udp .. i/o_timeout|connection_refused
  - dns error
  cause: ProviderUnreachable
  tier: general
  source: golang/go src/net, src/crypto; not checked against its source
  example: 'dial tcp: lookup api.example on 192.0.2.53:53: no such host'
  fix: >-
    The name does not resolve from the driver's Pod. Check its spelling in the driver's configuration, the cluster's
    DNS, and the Pod's dnsPolicy if it has hostNetwork.
- pattern:
  - certificate signed by unknown authority
  - self_signed|self-signed certificate
  - certificate verify failed
  - unable to verify the first certificate
  - unable to get local issuer
  cause: ProviderUnreachable
  tier: general
  source: golang/go src/net, src/crypto; not checked against its source
  example: 'Get "https://array.example": x509: certificate signed by unknown authority'
  fix: Give the driver the certificate of the CA that signed the endpoint's, or that of a proxy on the way.
- pattern: [x509, certificate has expired, tls handshake|failed|bad|first|internal, server gave HTTP response]
  cause: ProviderUnreachable
  tier: general
  source: golang/go src/net, src/crypto; not checked against its source
  example: 'Get "https://array.example": x509: certificate has expired or is not yet valid'
  fix: >-
    Check the endpoint's scheme and port, that its certificate is current and lists the name that the driver uses, and
    the node's clock.
- pattern: '@target .. <no-route>|<timeout>'
  stages: [Mount]
  cause: DeviceNotFound
  tier: general
  source: golang/go src/net, src/crypto; not checked against its source
  example: 'failed to connect to nvmf://192.0.2.1:4420/a: connection refused'
- pattern:
  - <no-route>
  - get|post|put|delete|patch @url .. <timeout>
  - send request failed
  - request send failed
  - service unavailable
  - bad gateway
  - gateway <timeout>|time-out
  cause: ProviderUnreachable
  tier: loose
  source: golang/go src/net, src/crypto; not checked against its source
  example: 'Post "https://api.example/v1": context deadline exceeded'
