apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    name: web
- metadata: &a
    name: db
kind: PodList
metadata:
  resourceVersion: ""
