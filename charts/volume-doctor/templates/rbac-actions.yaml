{{- /* One role for each action, so that a reviewer sees what each switch grants. */}}
{{- if and .Values.rbac.create .Values.remediation.enabled }}
{{- $actions := .Values.remediation.actions }}
{{- if $actions.switchToRecreate }}
{{- $rules := include "volume-doctor.rules.one" (list "apps" "deployments" "patch") }}
{{- include "volume-doctor.grantWhereWatched" (dict "root" . "suffix" "switch-to-recreate" "rules" $rules) }}
{{- end }}
{{- if $actions.scaleDownOldReplicaSet }}
{{- $rules := include "volume-doctor.rules.one" (list "apps" "replicasets/scale" "patch") }}
{{- include "volume-doctor.grantWhereWatched" (dict "root" . "suffix" "scale-down-old-replicaset" "rules" $rules) }}
{{- end }}
{{- if $actions.detachOrphanedAttachment }}
{{- $rules := include "volume-doctor.rules.one" (list "storage.k8s.io" "volumeattachments" "delete") }}
{{- include "volume-doctor.grant" (dict "root" . "suffix" "detach-orphaned-attachment" "rules" $rules) }}
{{- end }}
{{- if $actions.removeOrphanFinalizer }}
{{- $rules := include "volume-doctor.rules.one" (list "storage.k8s.io" "volumeattachments" "patch") }}
{{- include "volume-doctor.grant" (dict "root" . "suffix" "remove-orphan-finalizer" "rules" $rules) }}
{{- end }}
{{- end }}
