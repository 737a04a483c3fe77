{{/*
A role and its binding to the controller's service account.
Takes root, suffix, rules (YAML text) and namespace, which is empty for a ClusterRole.
*/}}
{{- define "volume-doctor.grant" -}}
{{- $kind := ternary "ClusterRole" "Role" (empty .namespace) -}}
{{- $name := printf "%s-%s" (include "volume-doctor.fullname" .root) .suffix }}
{{- range $object := list $kind (printf "%sBinding" $kind) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $object }}
metadata:
  name: {{ $name }}
  {{- with $.namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels:
    {{- include "volume-doctor.labels" $.root | nindent 4 }}
{{- if eq $object $kind }}
rules:
  {{- $.rules | nindent 2 }}
{{- else }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ $name }}
subjects:
  - kind: ServiceAccount
    name: {{ include "volume-doctor.serviceAccountName" $.root }}
    namespace: {{ $.root.Release.Namespace | quote }}
{{- end }}
{{- end }}
{{- end }}

{{/* The same, in each watched namespace, or for the whole cluster when all are watched. */}}
{{- define "volume-doctor.grantWhereWatched" -}}
{{- range .root.Values.watchNamespaces | default (list "") }}
{{- include "volume-doctor.grant" (dict "root" $.root "suffix" $.suffix "rules" $.rules "namespace" .) }}
{{- end }}
{{- end }}

{{- define "volume-doctor.rules.cluster" -}}
- apiGroups: [""]
  resources: [namespaces, nodes, persistentvolumes]
  verbs: [get, list, watch]
- apiGroups: [storage.k8s.io]
  resources: [csidrivers, csinodes, storageclasses, volumeattachments]
  verbs: [get, list, watch]
- apiGroups: [snapshot.storage.k8s.io]
  resources: [volumesnapshotclasses, volumesnapshotcontents]
  verbs: [get, list, watch]
- apiGroups: [volumedoctor.dev]
  resources: [volumeremediationpolicies]
  verbs: [get, list, watch]
- apiGroups: [volumedoctor.dev]
  resources: [volumeremediationpolicies/status]
  verbs: [update, patch]
# Asks whether a silent storage driver lacks a permission. A review stores nothing.
- apiGroups: [authorization.k8s.io]
  resources: [subjectaccessreviews]
  verbs: [create]
{{- end }}

{{- define "volume-doctor.rules.workloads" -}}
- apiGroups: [""]
  resources: [events, persistentvolumeclaims, pods]
  verbs: [get, list, watch]
- apiGroups: [apps]
  resources: [daemonsets, deployments, replicasets, statefulsets]
  verbs: [get, list, watch]
- apiGroups: [autoscaling]
  resources: [horizontalpodautoscalers]
  verbs: [get, list, watch]
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [get, list, watch]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [get, list, watch]
- apiGroups: [snapshot.storage.k8s.io]
  resources: [volumesnapshots]
  verbs: [get, list, watch]
# For the UID that an Event on one needs.
- apiGroups: [batch]
  resources: [cronjobs, jobs]
  verbs: [get]
{{ include "volume-doctor.rules.diagnoses" . }}
{{- end }}

{{- define "volume-doctor.rules.diagnoses" -}}
- apiGroups: [volumedoctor.dev]
  resources: [volumediagnoses]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [volumedoctor.dev]
  resources: [volumediagnoses/status]
  verbs: [update, patch]
{{ include "volume-doctor.rules.events" . }}
{{- end }}

{{- define "volume-doctor.rules.events" -}}
- apiGroups: [events.k8s.io]
  resources: [events]
  verbs: [create, patch]
{{- end }}

{{/* Incidents, and the diagnoses of cluster-scoped objects, live in the controller's namespace, beside its Lease. */}}
{{- define "volume-doctor.rules.home" -}}
{{ include "volume-doctor.rules.diagnoses" . }}
- apiGroups: [volumedoctor.dev]
  resources: [volumeincidents]
  verbs: [get, list, watch, create, patch, delete]
- apiGroups: [volumedoctor.dev]
  resources: [volumeincidents/status]
  verbs: [update]
# RBAC cannot limit create by name.
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [volume-doctor]
  verbs: [get, update]
{{- end }}

{{/* Takes a list: API group, resource, verb. */}}
{{- define "volume-doctor.rules.one" -}}
- apiGroups: [{{ index . 0 }}]
  resources: [{{ index . 1 }}]
  verbs: [{{ index . 2 }}]
{{- end }}
