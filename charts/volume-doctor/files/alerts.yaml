# Prometheus rules, usable as they are. The chart's values replace four literals in them: the two
# thresholds in seconds, the two-minute window, and the start of each runbook_url.
#
# Only the leader exports incidents and diagnoses, so at a failover their series vanish from one Pod and
# appear on another. Each rule therefore drops the Pod's labels and looks back over a window that spans the gap.
groups:
  - name: volume-doctor.volumes
    rules:
      # These two are each diagnosis's own clock, for users' rules. A subject that belongs to no workload stands for itself.
      - record: volume_doctor:stuck_seconds
        expr: |
          max by (namespace, kind, name, workload, cause, stage, outlook, driver, node, scope) (
            time() - (
              volume_doctor_stuck_since_timestamp_seconds{workload!=""}
              or
              label_join(volume_doctor_stuck_since_timestamp_seconds{workload=""}, "workload", "/", "kind", "name")
            )
          )
      # The window holds the greatest age that was seen, so one that recovered in time never crosses the line.
      - record: volume_doctor:overdue_seconds
        expr: |
          max_over_time(volume_doctor:stuck_seconds{outlook="NeedsAction"}[2m]) > 300
          or
          max_over_time(volume_doctor:stuck_seconds{outlook="Unknown"}[2m]) > 900

      # The topk keeps the join one-to-many while two replicas, or an incident's old and new labels, overlap.
      - record: volume_doctor:incident_subjects
        expr: |
          max by (incident, kind, namespace, workload, node, driver, scope) (volume_doctor_incident_subjects)
          * on (incident) group_left (cause, outlook)
          group by (incident, cause, outlook) (
            topk by (incident) (1, timestamp(volume_doctor_incident_since_timestamp_seconds))
          )
      # An incident has no age while it only waits to see whether the fault comes back.
      - record: volume_doctor:incident_seconds
        expr: |
          0 * volume_doctor:incident_subjects
          + on (incident) group_left ()
          max by (incident) (time() - volume_doctor_incident_since_timestamp_seconds)
      # Once overdue, always overdue: a better outlook would otherwise resolve the alert, and a worse one raise it again.
      - record: volume_doctor:incident_overdue
        expr: |
          group by (incident) (
            max_over_time(volume_doctor:incident_seconds{outlook="NeedsAction"}[2m]) > 300
            or
            max_over_time(volume_doctor:incident_seconds{outlook="Unknown"}[2m]) > 900
            or
            volume_doctor:incident_overdue and on (incident) last_over_time(volume_doctor_incident_since_timestamp_seconds[2m])
          )
      # A StatefulSet stands for the Pod that it cannot make.
      # The one set of labels under which an incident pages. In order: the set that it has, while that is seen in the
      # window and the fault has not spread; the newest; the set that it has, while it waits with nothing stuck.
      - record: volume_doctor:page_seconds
        expr: |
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
      - record: volume_doctor:page_pods
        expr: |
          0 * volume_doctor:page_seconds
          + on (incident) group_left ()
          sum by (incident) (max by (incident, driver) (last_over_time(volume_doctor:incident_subjects{kind=~"Pod|StatefulSet"}[2m])))
          or
          0 * volume_doctor:page_seconds
      - record: volume_doctor:overdue_objects
        expr: |
          max by (incident, kind, driver, cause) (last_over_time(volume_doctor:incident_subjects{kind!~"Pod|StatefulSet"}[2m]))
          and on (incident) volume_doctor:incident_overdue
      - record: volume_doctor:slow_subjects
        expr: |
          max by (incident, kind, driver, cause) (
            last_over_time(volume_doctor:incident_subjects[2m])
            and max_over_time(volume_doctor:incident_seconds{outlook="ClearsByItself"}[2m]) > 3600
          )
          unless on (incident) volume_doctor:incident_overdue

      # An incident's name and text would change an alert's identity as labels, so each description looks them up:
      # the first of its incidents by name, and that one's present text, or else one from the window.
      - alert: VolumeStuck
        expr: |
          max by (namespace, workload, cause) (volume_doctor:page_seconds{scope=""})
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.workload }} in {{ $labels.namespace }} is stuck on a volume: {{ $labels.cause }}"
          description: |-
            {{ $incidents := printf `volume_doctor:page_seconds{scope="", namespace=%q, workload=%q, cause=%q}` $labels.namespace $labels.workload $labels.cause | query | sortByLabel "incident" -}}
            {{ with $incidents }}{{ $name := first . | label "incident" -}}
            {{ with printf `volume_doctor_incident_info{incident=%q} or on () last_over_time(volume_doctor_incident_info{incident=%q}[2m])` $name $name | query -}}
            {{ $text := sortByLabel "step" . | sortByLabel "summary" | first }}{{ $text.Labels.summary }}
            {{ with $text.Labels.step }}First step: {{ . }}
            {{ end }}{{ end }}Incident {{ $name }}{{ if gt (len $incidents) 1 }}, one of {{ len $incidents }}{{ end }}: kubectl volume-doctor history {{ $name }}
            {{ end }}Stuck for {{ $value | humanizeDuration }}. For the evidence and the fix: kubectl volume-doctor diagnose -n {{ $labels.namespace }}
          runbook_url: "docs/causes.md#{{ $labels.cause | toLower }}"

      - alert: VolumesStuckOnNode
        expr: |
          sum by (node, cause) (volume_doctor:page_pods{scope="node"})
        labels:
          severity: critical
        annotations:
          summary: "Several workloads are stuck on volumes on node {{ $labels.node }}: {{ $labels.cause }}"
          description: |-
            {{ $incidents := printf `volume_doctor:page_pods{scope="node", node=%q, cause=%q}` $labels.node $labels.cause | query | sortByLabel "incident" -}}
            {{ with $incidents }}{{ $name := first . | label "incident" -}}
            {{ with printf `volume_doctor_incident_info{incident=%q} or on () last_over_time(volume_doctor_incident_info{incident=%q}[2m])` $name $name | query -}}
            {{ $text := sortByLabel "step" . | sortByLabel "summary" | first }}{{ $text.Labels.summary }}
            {{ with $text.Labels.step }}First step: {{ . }}
            {{ end }}{{ end }}Incident {{ $name }}{{ if gt (len $incidents) 1 }}, one of {{ len $incidents }}{{ end }}: kubectl volume-doctor history {{ $name }}
            {{ end }}Stuck Pods: {{ $value }}. For the evidence and the fix: kubectl volume-doctor diagnose -A
          runbook_url: "docs/causes.md#{{ $labels.cause | toLower }}"

      - alert: VolumesStuckWidely
        expr: |
          sum by (scope, driver, cause) (volume_doctor:page_pods{scope!~"|node"})
        labels:
          severity: critical
        annotations:
          summary: >-
            {{ if eq $labels.scope "cluster" }}More workloads are stuck on volumes than can be told apart
            {{- else }}Several workloads that share their {{ $labels.scope }} are stuck on volumes{{ with $labels.driver }} of {{ . }}{{ end }}
            {{- end }}: {{ $labels.cause }}
          description: |-
            {{ $incidents := printf `volume_doctor:page_pods{scope=%q, driver=%q, cause=%q}` $labels.scope $labels.driver $labels.cause | query | sortByLabel "incident" -}}
            {{ with $incidents }}{{ $name := first . | label "incident" -}}
            {{ with printf `volume_doctor_incident_info{incident=%q} or on () last_over_time(volume_doctor_incident_info{incident=%q}[2m])` $name $name | query -}}
            {{ $text := sortByLabel "step" . | sortByLabel "summary" | first }}{{ $text.Labels.summary }}
            {{ with $text.Labels.step }}First step: {{ . }}
            {{ end }}{{ end }}Incident {{ $name }}{{ if gt (len $incidents) 1 }}, one of {{ len $incidents }}{{ end }}: kubectl volume-doctor history {{ $name }}
            {{ end }}Stuck Pods: {{ $value }}. For the evidence and the fix: kubectl volume-doctor diagnose -A
          runbook_url: "docs/causes.md#{{ $labels.cause | toLower }}"

      - alert: VolumeAttachmentOrphaned
        expr: |
          sum by (driver, cause) (volume_doctor:overdue_objects{cause="OrphanedAttachment"})
        labels:
          severity: warning
        annotations:
          summary: "Volumes of {{ $labels.driver }} are still attached to nodes that no longer exist"
          description: |-
            {{ $incidents := printf `group by (incident) (volume_doctor:overdue_objects{driver=%q, cause=%q})` $labels.driver $labels.cause | query | sortByLabel "incident" -}}
            {{ with $incidents }}{{ $name := first . | label "incident" -}}
            {{ with printf `volume_doctor_incident_info{incident=%q} or on () last_over_time(volume_doctor_incident_info{incident=%q}[2m])` $name $name | query -}}
            {{ $text := sortByLabel "step" . | sortByLabel "summary" | first }}{{ $text.Labels.summary }}
            {{ with $text.Labels.step }}First step: {{ . }}
            {{ end }}{{ end }}Incident {{ $name }}{{ if gt (len $incidents) 1 }}, one of {{ len $incidents }}{{ end }}: kubectl volume-doctor history {{ $name }}
            {{ end }}Orphaned attachments: {{ $value }}. To list them: kubectl get vdiag -A -l volumedoctor.dev/cause={{ $labels.cause }}
          runbook_url: "docs/causes.md#{{ $labels.cause | toLower }}"

      - alert: VolumeObjectStuck
        expr: |
          sum by (kind, driver, cause) (volume_doctor:overdue_objects{cause!="OrphanedAttachment"})
        labels:
          severity: warning
        annotations:
          summary: >-
            A {{ $labels.kind }}
            {{ if eq $labels.kind "PersistentVolumeClaim" }}cannot bind, grow or finish deleting
            {{- else if eq $labels.kind "VolumeAttachment" }}cannot detach
            {{- else if eq $labels.kind "VolumeSnapshot" }}does not become ready
            {{- else }}cannot finish deleting
            {{- end }}: {{ $labels.cause }}
          description: |-
            {{ $incidents := printf `volume_doctor:overdue_objects{kind=%q, driver=%q, cause=%q}` $labels.kind $labels.driver $labels.cause | query | sortByLabel "incident" -}}
            {{ with $incidents }}{{ $name := first . | label "incident" -}}
            {{ with printf `volume_doctor_incident_info{incident=%q} or on () last_over_time(volume_doctor_incident_info{incident=%q}[2m])` $name $name | query -}}
            {{ $text := sortByLabel "step" . | sortByLabel "summary" | first }}{{ $text.Labels.summary }}
            {{ with $text.Labels.step }}First step: {{ . }}
            {{ end }}{{ end }}Incident {{ $name }}{{ if gt (len $incidents) 1 }}, one of {{ len $incidents }}{{ end }}: kubectl volume-doctor history {{ $name }}
            {{ end }}Stuck objects: {{ $value }}. To list them: kubectl get vdiag -A -l volumedoctor.dev/cause={{ $labels.cause }}
          runbook_url: "docs/causes.md#{{ $labels.cause | toLower }}"

      - alert: VolumeSlowToClear
        expr: |
          sum by (driver, cause) (volume_doctor:slow_subjects)
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.cause }} usually clears by itself, but has lasted over an hour"
          description: |-
            {{ $incidents := printf `group by (incident) (volume_doctor:slow_subjects{driver=%q, cause=%q})` $labels.driver $labels.cause | query | sortByLabel "incident" -}}
            {{ with $incidents }}{{ $name := first . | label "incident" -}}
            {{ with printf `volume_doctor_incident_info{incident=%q} or on () last_over_time(volume_doctor_incident_info{incident=%q}[2m])` $name $name | query -}}
            {{ $text := sortByLabel "step" . | sortByLabel "summary" | first }}{{ $text.Labels.summary }}
            {{ with $text.Labels.step }}First step: {{ . }}
            {{ end }}{{ end }}Incident {{ $name }}{{ if gt (len $incidents) 1 }}, one of {{ len $incidents }}{{ end }}: kubectl volume-doctor history {{ $name }}
            {{ end }}Stuck objects: {{ $value }}. To list them: kubectl get vdiag -A -l volumedoctor.dev/cause={{ $labels.cause }}
          runbook_url: "docs/causes.md#{{ $labels.cause | toLower }}"

  - name: volume-doctor.remediation
    rules:
      - alert: VolumeRemediationLeftAppDown
        expr: |
          max by (namespace, workload, action, policy, way_back) (max_over_time(volume_doctor_remediation_left_down[2m])) == 1
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.workload }} in {{ $labels.namespace }} is down: a {{ $labels.action }} stopped its old Pod, and no other has stayed ready"
          description: "If Helm or a GitOps tool owns it, revert it there too. To roll back: {{ $labels.way_back }}"
          runbook_url: "docs/alerts.md#volumeremediationleftappdown"

      - alert: VolumeRemediationHalted
        expr: |
          max by (policy) (max_over_time(volume_doctor_remediation_halted[2m])) == 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "Policy {{ $labels.policy }} has halted and repairs nothing"
          description: "Its Halted condition says why, and how to resume: kubectl describe vrp {{ $labels.policy }}"
          runbook_url: "docs/alerts.md#volumeremediationhalted"

      - alert: VolumeRemediationAwaitingApproval
        expr: |
          max by (action) (max_over_time(volume_doctor_remediation_states{state="AwaitingApproval"}[2m])) > 0
        labels:
          severity: warning
        annotations:
          summary: "A plan to {{ $labels.action }} waits for approval"
          description: "Waiting plans: {{ $value }}. Find them with `kubectl get vdiag -A`, read each, then: kubectl volume-doctor approve NAME -n NAMESPACE"
          runbook_url: "docs/alerts.md#volumeremediationawaitingapproval"

  - name: volume-doctor.controller
    rules:
      - alert: VolumeDoctorDown
        expr: |
          absent(volume_doctor_build_info)
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "No volume-doctor replica is being scraped, so stuck volumes raise no alert"
          description: "Look at its Pods: kubectl get pods -A -l app.kubernetes.io/name=volume-doctor"
          runbook_url: "docs/alerts.md#volumedoctordown"

      - alert: VolumeDoctorLeaderless
        expr: |
          max(volume_doctor_leader) == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "No volume-doctor replica leads, so stuck volumes raise no alert"
          description: "The replicas cannot take or renew the Lease volume-doctor. Their logs say why."
          runbook_url: "docs/alerts.md#volumedoctorleaderless"

      - alert: VolumeDoctorBlind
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
        annotations:
          summary: "volume-doctor cannot watch the cluster, so its diagnoses are out of date"
          description: "Required kinds that the leader cannot watch: {{ $value }}. Its log says why, and volume_doctor_watch_synced says which."
          runbook_url: "docs/alerts.md#volumedoctorblind"

      - alert: VolumeDoctorWithoutEvents
        expr: |
          max(volume_doctor_optional_watch_synced{kind="Event"}) == 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "volume-doctor may not watch Events, so a failing mount raises no alert and no deadlock is repaired"
          description: "Allow its service account to list and watch events, as the chart's roles do."
          runbook_url: "docs/alerts.md#volumedoctorwithoutevents"

      - alert: VolumeDoctorBehind
        expr: |
          max(volume_doctor_oldest_pending_seconds and volume_doctor_leader == 1) > 60
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: "volume-doctor is behind, so some diagnoses are missing or out of date"
          description: "The oldest change has waited {{ $value | humanizeDuration }}. For the present state: kubectl volume-doctor diagnose -A"
          runbook_url: "docs/alerts.md#volumedoctorbehind"

      - alert: VolumeDoctorWritesFailing
        expr: |
          sum(rate(volume_doctor_writes_total{result="error"}[10m])) > 0
          or
          sum(rate(volume_doctor_incident_writes_total{result="error"}[10m])) > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "The API server keeps refusing volume-doctor's writes, so some diagnoses or incidents are missing or out of date"
          description: "The leader's log has the refusal. An admission policy or a quota is the usual reason."
          runbook_url: "docs/alerts.md#volumedoctorwritesfailing"
