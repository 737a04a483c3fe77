{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "volume-doctor.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "volume-doctor.selectorLabels" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports:
        - port: metrics
      {{- with .Values.networkPolicy.metricsFrom }}
      from:
        {{- toYaml . | nindent 8 }}
      {{- end }}
  egress:
    - ports:
        {{- range .Values.networkPolicy.apiServerPorts }}
        - port: {{ . }}
        {{- end }}
      {{- with .Values.networkPolicy.apiServerTo }}
      to:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    # Some providers give Pods the API server's name instead of its address.
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
{{- end }}
