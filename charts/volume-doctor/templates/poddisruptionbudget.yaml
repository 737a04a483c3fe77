{{- if and .Values.podDisruptionBudget.enabled (gt (int .Values.replicas) 1) }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "volume-doctor.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  # A broken controller must not block a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "volume-doctor.selectorLabels" . | nindent 6 }}
{{- end }}
