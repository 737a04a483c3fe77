# Generated from the chart by: UPDATE_GENERATED=1 cargo test --workspace --test packaging generated
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: volume-doctor
  namespace: "volume-doctor"
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
spec:
  groups:
    - name: volume-doctor.volumes
      rules:
      - expr: |
          max by (namespace, kind, name, workload, cause, stage, outlook, driver, node, scope) (
            time() - (
              volume_doctor_stuck_since_timestamp_seconds{workload!=""}
              or
              label_join(volume_doctor_stuck_since_timestamp_seconds{workload=""}, "workload", "/", "kind", "name")
            )
          )
        record: volume_doctor:stuck_seconds
      - expr: |
          max_over_time(volume_doctor:stuck_seconds{outlook="NeedsAction"}[2m]) > 300
          or
          max_over_time(volume_doctor:stuck_seconds{outlook="Unknown"}[2m]) > 900
        record: volume_doctor:overdue_seconds
      - expr: |
          max by (incident, kind, namespace, workload, node, driver, scope) (volume_doctor_incident_subjects)
          * on (incident) group_left (cause, outlook)
          group by (incident, cause, outlook) (
            topk by (incident) (1, timestamp(volume_doctor_incident_since_timestamp_seconds))
          )
        record: volume_doctor:incident_subjects
      - expr: |
          0 * volume_doctor:incident_subjects
          + on (incident) group_left ()
          max by (incident) (time() - volume_doctor_incident_since_timestamp_seconds)
        record: volume_doctor:incident_seconds
      - expr: |
          group by (incident) (
            max_over_time(volume_doctor:incident_seconds{outlook="NeedsAction"}[2m]) > 300
            or
            max_over_time(volume_doctor:incident_seconds{outlook="Unknown"}[2m]) > 900
            or
            volume_doctor:incident_overdue and on (incident) last_over_time(volume_doctor_incident_since_timestamp_seconds[2m])
          )
        record: volume_doctor:incident_overdue
      - expr: |
          topk by (incident) (1,
            max without (kind, outlook) (max_over_time(volume_doctor:incident_seconds{kind=~"Pod|StatefulSet"}[2m]))
            and volume_doctor:page_seconds
            unless (volume_doctor:page_seconds{scope=""} and on (incident) volume_doctor:incident_seconds{scope!=""})
          )
          or on (incident)
          topk by (incident) (1,
            max without (kind, outlook) (max_over_time(volume_doctor:incident_seconds{kind=~"Pod|StatefulSet"}[2m]))
            and on (incident) volume_doctor:incident_overdue
          )
          or on (incident)
          topk by (incident) (1,
            volume_doctor:page_seconds
            and on (incident) volume_doctor_incident_since_timestamp_seconds
            unless on (incident) volume_doctor:incident_seconds
          )
        record: volume_doctor:page_seconds
      - expr: |
          0 * volume_doctor:page_seconds
          + on (incident) group_left ()
          sum by (incident) (max by (incident, driver) (last_over_time(volume_doctor:incident_subjects{kind=~"Pod|StatefulSet"}[2m])))
          or
          0 * volume_doctor:page_seconds
        record: volume_doctor:page_pods
      - expr: |
          max by (incident, kind, driver, cause) (last_over_time(volume_doctor:incident_subjects{kind!~"Pod|StatefulSet"}[2m]))
          and on (incident) volume_doctor:incident_overdue
        record: volume_doctor:overdue_objects
      - expr: |
          max by (incident, kind, driver, cause) (
            last_over_time(volume_doctor:incident_subjects[2m])
            and max_over_time(volume_doctor:incident_seconds{outlook="ClearsByItself"}[2m]) > 3600
          )
          unless on (incident) volume_doctor:incident_overdue
        record: volume_doctor:slow_subjects
      - alert: VolumeStuck
        annotations:
          description: |-
            {{ $incidents := printf `volume_doctor:page_seconds{scope="", namespace=%q, workload=%q, cause=%q}` $labels.namespace $labels.workload $labels.cause | query | sortByLabel "incident" -}}
            {{ with $incidents }}{{ $name := first . | label "incident" -}}
            {{ with printf `volume_doctor_incident_info{incident=%q} or on () last_over_time(volume_doctor_incident_info{incident=%q}[2m])` $name $name | query -}}
            {{ $text := sortByLabel "step" . | sortByLabel "summary" | first }}{{ $text.Labels.summary }}
            {{ with $text.Labels.step }}First step: {{ . }}
            {{ end }}{{ end }}Incident {{ $name }}{{ if gt (len $incidents) 1 }}, one of {{ len $incidents }}{{ end }}: kubectl volume-doctor history {{ $name }}
            {{ end }}Stuck for {{ $value | humanizeDuration }}. For the evidence and the fix: kubectl volume-doctor diagnose -n {{ $labels.namespace }}
          runbook_url: docs/causes.md#{{ $labels.cause | toLower }}
          summary: '{{ $labels.workload }} in {{ $labels.namespace }} is stuck on a volume:
            {{ $labels.cause }}'
        expr: |
          max by (namespace, workload, cause) (volume_doctor:page_seconds{scope=""})
        labels:
          severity: critical
      - alert: VolumesStuckOnNode
        annotations:
          description: |-
            {{ $incidents := printf `volume_doctor:page_pods{scope="node", node=%q, cause=%q}` $labels.node $labels.cause | query | sortByLabel "incident" -}}
            {{ with $incidents }}{{ $name := first . | label "incident" -}}
            {{ with printf `volume_doctor_incident_info{incident=%q} or on () last_over_time(volume_doctor_incident_info{incident=%q}[2m])` $name $name | query -}}
            {{ $text := sortByLabel "step" . | sortByLabel "summary" | first }}{{ $text.Labels.summary }}
            {{ with $text.Labels.step }}First step: {{ . }}
            {{ end }}{{ end }}Incident {{ $name }}{{ if gt (len $incidents) 1 }}, one of {{ len $incidents }}{{ end }}: kubectl volume-doctor history {{ $name }}
            {{ end }}Stuck Pods: {{ $value }}. For the evidence and the fix: kubectl volume-doctor diagnose -A
          runbook_url: docs/causes.md#{{ $labels.cause | toLower }}
          summary: 'Several workloads are stuck on volumes on node {{ $labels.node }}:
            {{ $labels.cause }}'
        expr: |
          sum by (node, cause) (volume_doctor:page_pods{scope="node"})
        labels:
          severity: critical
      - alert: VolumesStuckWidely
        annotations:
          description: |-
            {{ $incidents := printf `volume_doctor:page_pods{scope=%q, driver=%q, cause=%q}` $labels.scope $labels.driver $labels.cause | query | sortByLabel "incident" -}}
            {{ with $incidents }}{{ $name := first . | label "incident" -}}
            {{ with printf `volume_doctor_incident_info{incident=%q} or on () last_over_time(volume_doctor_incident_info{incident=%q}[2m])` $name $name | query -}}
            {{ $text := sortByLabel "step" . | sortByLabel "summary" | first }}{{ $text.Labels.summary }}
            {{ with $text.Labels.step }}First step: {{ . }}
            {{ end }}{{ end }}Incident {{ $name }}{{ if gt (len $incidents) 1 }}, one of {{ len $incidents }}{{ end }}: kubectl volume-doctor history {{ $name }}
            {{ end }}Stuck Pods: {{ $value }}. For the evidence and the fix: kubectl volume-doctor diagnose -A
          runbook_url: docs/causes.md#{{ $labels.cause | toLower }}
          summary: '{{ if eq $labels.scope "cluster" }}More workloads are stuck on volumes
            than can be told apart {{- else }}Several workloads that share their {{ $labels.scope
            }} are stuck on volumes{{ with $labels.driver }} of {{ . }}{{ end }} {{- end
            }}: {{ $labels.cause }}'
        expr: |
          sum by (scope, driver, cause) (volume_doctor:page_pods{scope!~"|node"})
        labels:
          severity: critical
      - alert: VolumeAttachmentOrphaned
        annotations:
          description: |-
            {{ $incidents := printf `group by (incident) (volume_doctor:overdue_objects{driver=%q, cause=%q})` $labels.driver $labels.cause | query | sortByLabel "incident" -}}
            {{ with $incidents }}{{ $name := first . | label "incident" -}}
            {{ with printf `volume_doctor_incident_info{incident=%q} or on () last_over_time(volume_doctor_incident_info{incident=%q}[2m])` $name $name | query -}}
            {{ $text := sortByLabel "step" . | sortByLabel "summary" | first }}{{ $text.Labels.summary }}
            {{ with $text.Labels.step }}First step: {{ . }}
            {{ end }}{{ end }}Incident {{ $name }}{{ if gt (len $incidents) 1 }}, one of {{ len $incidents }}{{ end }}: kubectl volume-doctor history {{ $name }}
            {{ end }}Orphaned attachments: {{ $value }}. To list them: kubectl get vdiag -A -l volumedoctor.dev/cause={{ $labels.cause }}
          runbook_url: docs/causes.md#{{ $labels.cause | toLower }}
          summary: Volumes of {{ $labels.driver }} are still attached to nodes that no
            longer exist
        expr: |
          sum by (driver, cause) (volume_doctor:overdue_objects{cause="OrphanedAttachment"})
        labels:
          severity: warning
      - alert: VolumeObjectStuck
        annotations:
          description: |-
            {{ $incidents := printf `volume_doctor:overdue_objects{kind=%q, driver=%q, cause=%q}` $labels.kind $labels.driver $labels.cause | query | sortByLabel "incident" -}}
            {{ with $incidents }}{{ $name := first . | label "incident" -}}
            {{ with printf `volume_doctor_incident_info{incident=%q} or on () last_over_time(volume_doctor_incident_info{incident=%q}[2m])` $name $name | query -}}
            {{ $text := sortByLabel "step" . | sortByLabel "summary" | first }}{{ $text.Labels.summary }}
            {{ with $text.Labels.step }}First step: {{ . }}
            {{ end }}{{ end }}Incident {{ $name }}{{ if gt (len $incidents) 1 }}, one of {{ len $incidents }}{{ end }}: kubectl volume-doctor history {{ $name }}
            {{ end }}Stuck objects: {{ $value }}. To list them: kubectl get vdiag -A -l volumedoctor.dev/cause={{ $labels.cause }}
          runbook_url: docs/causes.md#{{ $labels.cause | toLower }}
          summary: 'A {{ $labels.kind }} {{ if eq $labels.kind "PersistentVolumeClaim"
            }}cannot bind, grow or finish deleting {{- else if eq $labels.kind "VolumeAttachment"
            }}cannot detach {{- else if eq $labels.kind "VolumeSnapshot" }}does not become
            ready {{- else }}cannot finish deleting {{- end }}: {{ $labels.cause }}'
        expr: |
          sum by (kind, driver, cause) (volume_doctor:overdue_objects{cause!="OrphanedAttachment"})
        labels:
          severity: warning
      - alert: VolumeSlowToClear
        annotations:
          description: |-
            {{ $incidents := printf `group by (incident) (volume_doctor:slow_subjects{driver=%q, cause=%q})` $labels.driver $labels.cause | query | sortByLabel "incident" -}}
            {{ with $incidents }}{{ $name := first . | label "incident" -}}
            {{ with printf `volume_doctor_incident_info{incident=%q} or on () last_over_time(volume_doctor_incident_info{incident=%q}[2m])` $name $name | query -}}
            {{ $text := sortByLabel "step" . | sortByLabel "summary" | first }}{{ $text.Labels.summary }}
            {{ with $text.Labels.step }}First step: {{ . }}
            {{ end }}{{ end }}Incident {{ $name }}{{ if gt (len $incidents) 1 }}, one of {{ len $incidents }}{{ end }}: kubectl volume-doctor history {{ $name }}
            {{ end }}Stuck objects: {{ $value }}. To list them: kubectl get vdiag -A -l volumedoctor.dev/cause={{ $labels.cause }}
          runbook_url: docs/causes.md#{{ $labels.cause | toLower }}
          summary: '{{ $labels.cause }} usually clears by itself, but has lasted over
            an hour'
        expr: |
          sum by (driver, cause) (volume_doctor:slow_subjects)
        labels:
          severity: warning
    - name: volume-doctor.remediation
      rules:
      - alert: VolumeRemediationLeftAppDown
        annotations:
          description: 'If Helm or a GitOps tool owns it, revert it there too. To roll
            back: {{ $labels.way_back }}'
          runbook_url: docs/alerts.md#volumeremediationleftappdown
          summary: '{{ $labels.workload }} in {{ $labels.namespace }} is down: a {{ $labels.action
            }} stopped its old Pod, and no other has stayed ready'
        expr: |
          max by (namespace, workload, action, policy, way_back) (max_over_time(volume_doctor_remediation_left_down[2m])) == 1
        labels:
          severity: critical
      - alert: VolumeRemediationHalted
        annotations:
          description: 'Its Halted condition says why, and how to resume: kubectl describe
            vrp {{ $labels.policy }}'
          runbook_url: docs/alerts.md#volumeremediationhalted
          summary: Policy {{ $labels.policy }} has halted and repairs nothing
        expr: |
          max by (policy) (max_over_time(volume_doctor_remediation_halted[2m])) == 1
        for: 5m
        labels:
          severity: warning
      - alert: VolumeRemediationAwaitingApproval
        annotations:
          description: 'Waiting plans: {{ $value }}. Find them with `kubectl get vdiag
            -A`, read each, then: kubectl volume-doctor approve NAME -n NAMESPACE'
          runbook_url: docs/alerts.md#volumeremediationawaitingapproval
          summary: A plan to {{ $labels.action }} waits for approval
        expr: |
          max by (action) (max_over_time(volume_doctor_remediation_states{state="AwaitingApproval"}[2m])) > 0
        labels:
          severity: warning
    - name: volume-doctor.controller
      rules:
      - alert: VolumeDoctorDown
        annotations:
          description: 'Look at its Pods: kubectl get pods -A -l app.kubernetes.io/name=volume-doctor'
          runbook_url: docs/alerts.md#volumedoctordown
          summary: No volume-doctor replica is being scraped, so stuck volumes raise no
            alert
        expr: |
          absent(volume_doctor_build_info)
        for: 5m
        labels:
          severity: critical
      - alert: VolumeDoctorLeaderless
        annotations:
          description: The replicas cannot take or renew the Lease volume-doctor. Their
            logs say why.
          runbook_url: docs/alerts.md#volumedoctorleaderless
          summary: No volume-doctor replica leads, so stuck volumes raise no alert
        expr: |
          max(volume_doctor_leader) == 0
        for: 5m
        labels:
          severity: critical
      - alert: VolumeDoctorBlind
        annotations:
          description: 'Required kinds that the leader cannot watch: {{ $value }}. Its
            log says why, and volume_doctor_watch_synced says which.'
          runbook_url: docs/alerts.md#volumedoctorblind
          summary: volume-doctor cannot watch the cluster, so its diagnoses are out of
            date
        expr: |
          count(
            min by (kind) (
              last_over_time(volume_doctor_watch_synced[2m])
              and ignoring (kind) last_over_time(volume_doctor_leader[2m]) == 1
              unless last_over_time(volume_doctor_optional_watch_synced[2m])
            ) == 0
          )
        for: 5m
        labels:
          severity: critical
      - alert: VolumeDoctorWithoutEvents
        annotations:
          description: Allow its service account to list and watch events, as the chart's
            roles do.
          runbook_url: docs/alerts.md#volumedoctorwithoutevents
          summary: volume-doctor may not watch Events, so a failing mount raises no alert
            and no deadlock is repaired
        expr: |
          max(volume_doctor_optional_watch_synced{kind="Event"}) == 0
        for: 15m
        labels:
          severity: warning
      - alert: VolumeDoctorBehind
        annotations:
          description: 'The oldest change has waited {{ $value | humanizeDuration }}.
            For the present state: kubectl volume-doctor diagnose -A'
          runbook_url: docs/alerts.md#volumedoctorbehind
          summary: volume-doctor is behind, so some diagnoses are missing or out of date
        expr: |
          max(volume_doctor_oldest_pending_seconds and volume_doctor_leader == 1) > 60
        for: 2m
        labels:
          severity: warning
      - alert: VolumeDoctorWritesFailing
        annotations:
          description: The leader's log has the refusal. An admission policy or a quota
            is the usual reason.
          runbook_url: docs/alerts.md#volumedoctorwritesfailing
          summary: The API server keeps refusing volume-doctor's writes, so some diagnoses
            or incidents are missing or out of date
        expr: |
          sum(rate(volume_doctor_writes_total{result="error"}[10m])) > 0
          or
          sum(rate(volume_doctor_incident_writes_total{result="error"}[10m])) > 0
        for: 15m
        labels:
          severity: warning
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: volume-doctor
  namespace: "volume-doctor"
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: volume-doctor
      app.kubernetes.io/instance: "volume-doctor"
  endpoints:
    - port: metrics
      interval: 30s
      # `namespace` must stay the stuck Pod's, not become the controller's.
      honorLabels: true
