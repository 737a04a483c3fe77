{{/* Short enough for a Service, and the same as the release's name when that already says what it is. */}}
{{- define "volume-doctor.fullname" -}}
{{- $name := ternary .Release.Name (printf "%s-%s" .Release.Name .Chart.Name) (contains .Chart.Name .Release.Name) -}}
{{- .Values.fullnameOverride | default $name | trunc 63 | trimSuffix "-" -}}
{{- end }}

{{- define "volume-doctor.serviceAccountName" -}}
{{- if .Values.serviceAccount.create -}}
{{- .Values.serviceAccount.name | default (include "volume-doctor.fullname" .) -}}
{{- else -}}
{{- required "serviceAccount.create is false, so set serviceAccount.name to the account to run as" .Values.serviceAccount.name -}}
{{- end -}}
{{- end }}

{{- define "volume-doctor.selectorLabels" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "volume-doctor.labels" -}}
{{ include "volume-doctor.selectorLabels" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" }}
{{- end }}

{{/* The metadata of an object that is named after the release and lives in its namespace. */}}
{{- define "volume-doctor.metadata" -}}
name: {{ include "volume-doctor.fullname" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "volume-doctor.labels" . | nindent 2 }}
{{- end }}

{{- define "volume-doctor.image" -}}
{{- with .Values.image -}}
{{- .repository }}{{ if .digest }}@{{ .digest }}{{ else }}:{{ .tag | default $.Chart.AppVersion }}{{ end -}}
{{- end -}}
{{- end }}
