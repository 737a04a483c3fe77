# Generated from the chart by: UPDATE_GENERATED=1 cargo test --workspace --test packaging generated
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: volume-doctor
  namespace: "volume-doctor"
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: volume-doctor
      app.kubernetes.io/instance: "volume-doctor"
  policyTypes: [Ingress, Egress]
  ingress:
    - ports:
        - port: metrics
  egress:
    - ports:
        - port: 443
        - port: 6443
    # Some providers give Pods the API server's name instead of its address.
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
