apiVersion: v1
kind: Namespace
metadata:
  name: volume-doctor
  labels:
    pod-security.kubernetes.io/enforce: restricted
