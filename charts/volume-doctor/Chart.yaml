apiVersion: v2
name: volume-doctor
description: Names the cause when a Kubernetes Pod is stuck on a volume, and repairs what a policy allows
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.29.0-0"
keywords: [csi, storage, volume, diagnostics]
annotations:
  artifacthub.io/license: Apache-2.0
  artifacthub.io/operator: "true"
