apiVersion: v1
kind: Service
metadata:
  {{- include "volume-doctor.metadata" . | nindent 2 }}
spec:
  # Replicas export different metrics, so each is scraped by its own address.
  clusterIP: None
  selector:
    {{- include "volume-doctor.selectorLabels" . | nindent 4 }}
  ports:
    - name: metrics
      port: 8080
      targetPort: metrics
