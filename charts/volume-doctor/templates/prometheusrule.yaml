{{- with .Values.prometheusRule }}
{{- if .enabled }}
{{- $text := $.Files.Get "files/alerts.yaml" }}
{{- $text = replace "NeedsAction\"}[2m]) > 300" (printf "NeedsAction\"}[2m]) > %d" (int .needsActionAfterSeconds)) $text }}
{{- $text = replace "Unknown\"}[2m]) > 900" (printf "Unknown\"}[2m]) > %d" (int .unknownAfterSeconds)) $text }}
{{- $text = replace "[2m]" (printf "[%s]" .failoverWindow) $text }}
{{- $text = replace "\"docs/" (printf "\"%s/" (trimSuffix "/" .docsURL)) $text }}
{{- $settings := . }}
{{- $groups := (fromYaml $text).groups }}
{{- $known := list }}
{{- range $group := $groups }}
  {{- $kept := list }}
  {{- range $group.rules }}
    {{- if .alert }}
      {{- $known = append $known .alert }}
      {{- $_ := mergeOverwrite .labels $settings.alertLabels }}
    {{- end }}
    {{- if not (has .alert $settings.disabled) }}
      {{- $kept = append $kept . }}
    {{- end }}
  {{- end }}
  {{- $_ := set $group "rules" $kept }}
{{- end }}
{{- range .disabled }}
  {{- if not (has . $known) }}
    {{- fail (printf "prometheusRule.disabled names %s, but the alerts are %s" . (join ", " $known)) }}
  {{- end }}
{{- end }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "volume-doctor.metadata" $ | nindent 2 }}
    {{- with .labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  groups:
    {{- toYaml $groups | nindent 4 }}
{{- end }}
{{- end }}
