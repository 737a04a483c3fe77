# The chart's default install, for `kubectl apply -k`. Name your image and add any of components/
# in an overlay: see docs/install.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - crds/volumediagnoses.yaml
  - crds/volumeincidents.yaml
  - crds/volumeremediationpolicies.yaml
  - controller.yaml
