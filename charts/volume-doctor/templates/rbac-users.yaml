{{- if .Values.rbac.create }}
{{- $name := include "volume-doctor.fullname" . }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-view
  labels:
    {{- include "volume-doctor.labels" . | nindent 4 }}
    {{- if .Values.rbac.aggregateToView }}
    rbac.authorization.k8s.io/aggregate-to-view: "true"
    {{- end }}
rules:
  - apiGroups: [volumedoctor.dev]
    resources: [volumediagnoses]
    verbs: [get, list, watch]
---
# Aggregated into no built-in role: an incident names the workloads of several tenants.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-history
  labels:
    {{- include "volume-doctor.labels" . | nindent 4 }}
rules:
  - apiGroups: [volumedoctor.dev]
    resources: [volumeincidents]
    verbs: [get, list, watch]
---
# Aggregated into no built-in role: to approve is to stop a Pod or detach a disk with the controller's rights.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-approver
  labels:
    {{- include "volume-doctor.labels" . | nindent 4 }}
rules:
  - apiGroups: [volumedoctor.dev]
    resources: [volumediagnoses]
    verbs: [get, list, watch, patch]
{{- with .Values.rbac.approvers }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name }}-approver
  labels:
    {{- include "volume-doctor.labels" $ | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ $name }}-approver
subjects:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
