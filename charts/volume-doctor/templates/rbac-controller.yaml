{{- if .Values.rbac.create }}
{{- include "volume-doctor.grant" (dict "root" . "suffix" "cluster" "rules" (include "volume-doctor.rules.cluster" .)) }}
{{- include "volume-doctor.grantWhereWatched" (dict "root" . "suffix" "workloads" "rules" (include "volume-doctor.rules.workloads" .)) }}
{{- include "volume-doctor.grant" (dict "root" . "suffix" "home" "namespace" .Release.Namespace "rules" (include "volume-doctor.rules.home" .)) }}
{{- if .Values.watchNamespaces }}
{{- /* Kubernetes keeps Events about cluster-scoped objects in the namespace `default`. */}}
{{- include "volume-doctor.grant" (dict "root" . "suffix" "events" "namespace" "default" "rules" (include "volume-doctor.rules.events" .)) }}
{{- end }}
{{- end }}
