# One incident is one page, whatever changes in it. For `promtool test rules`, like alerts.test.yaml.
#
# Most tests count the evaluations in which each alert has fired. One that fires from 5m30s to 20m with no gap has 30.
rule_files: [../../../charts/volume-doctor/files/alerts.yaml]
evaluation_interval: 30s

tests:
  - name: a failover neither resets nor doubles it, even where the replicas disagree
    interval: 30s
    input_series:
      # A gap from 10m to 11m, then both at once from 15m to 16m.
      - series: 'volume_doctor_incident_since_timestamp_seconds{instance="a",incident="i",cause="DiskNotFound",outlook="NeedsAction"}'
        values: 0x19 stale _x9 0x10
      - series: 'volume_doctor_incident_subjects{instance="a",incident="i",kind="Pod",namespace="shop",workload="Deployment/web"}'
        values: 1x19 stale _x9 1x10
      - series: 'volume_doctor_incident_info{instance="a",incident="i",summary="From a.",step="Step a."}'
        values: 1x19 stale _x9 1x10
      - series: 'volume_doctor_incident_since_timestamp_seconds{instance="b",incident="i",cause="DiskNotFound",outlook="Unknown"}'
        values: _x22 0x10 stale
      - series: 'volume_doctor_incident_subjects{instance="b",incident="i",kind="Pod",namespace="shop",workload="Deployment/web"}'
        values: _x22 1x7 stale
      - series: 'volume_doctor_incident_subjects{instance="b",incident="i",kind="Pod",namespace="shop",workload="Deployment/blog"}'
        values: _x30 1x2 stale
      - series: 'volume_doctor_incident_info{instance="b",incident="i",summary="From b.",step="Step b."}'
        values: _x22 1x10 stale
    promql_expr_test:
      - eval_time: 20m
        expr: sum without (alertstate, severity) (count_over_time(ALERTS{alertname!="VolumeDoctorDown"}[2h]))
        exp_samples:
          - {labels: '{alertname="VolumeStuck",namespace="shop",workload="Deployment/web",cause="DiskNotFound"}', value: 30}
    alert_rule_test:
      - eval_time: 10m30s
        alertname: VolumeStuck
        exp_alerts:
          - exp_labels: {severity: critical, namespace: shop, workload: Deployment/web, cause: DiskNotFound}
            exp_annotations:
              summary: "Deployment/web in shop is stuck on a volume: DiskNotFound"
              description: |-
                From a.
                First step: Step a.
                Incident i: kubectl volume-doctor history i
                Stuck for 9m 30s. For the evidence and the fix: kubectl volume-doctor diagnose -n shop
              runbook_url: docs/causes.md#disknotfound
      - eval_time: 11m
        alertname: VolumeStuck
        exp_alerts:
          - exp_labels: {severity: critical, namespace: shop, workload: Deployment/web, cause: DiskNotFound}
            exp_annotations:
              summary: "Deployment/web in shop is stuck on a volume: DiskNotFound"
              description: |-
                From b.
                First step: Step b.
                Incident i: kubectl volume-doctor history i
                Stuck for 11m 0s. For the evidence and the fix: kubectl volume-doctor diagnose -n shop
              runbook_url: docs/causes.md#disknotfound
      - eval_time: 15m30s
        alertname: VolumeStuck
        exp_alerts:
          - exp_labels: {severity: critical, namespace: shop, workload: Deployment/web, cause: DiskNotFound}
            exp_annotations:
              summary: "Deployment/web in shop is stuck on a volume: DiskNotFound"
              description: |-
                From a.
                First step: Step a.
                Incident i: kubectl volume-doctor history i
                Stuck for 15m 30s. For the evidence and the fix: kubectl volume-doctor diagnose -n shop
              runbook_url: docs/causes.md#disknotfound

  - name: old labels that were never marked stale break no join
    interval: 30s
    input_series:
      # As after a restart of Prometheus: they linger for five minutes.
      - series: 'volume_doctor_incident_since_timestamp_seconds{instance="a",root="Deployment/shop/web",incident="i",cause="DiskNotFound",outlook="NeedsAction"}'
        values: 0x14
      - series: 'volume_doctor_incident_since_timestamp_seconds{instance="a",root="PersistentVolumeClaim/shop/web",incident="i",cause="DiskNotFound",outlook="Unknown"}'
        values: _x15 0x25
      - series: 'volume_doctor_incident_subjects{instance="a",incident="i",kind="Pod",namespace="shop",workload="Deployment/web"}'
        values: 1x40
    promql_expr_test:
      - eval_time: 20m
        expr: sum without (alertstate, severity) (count_over_time(ALERTS{alertname!="VolumeDoctorDown"}[2h]))
        exp_samples:
          - {labels: '{alertname="VolumeStuck",namespace="shop",workload="Deployment/web",cause="DiskNotFound"}', value: 30}

  - name: a better outlook does not resolve it, and adds no warning after an hour
    interval: 30s
    input_series:
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="i",cause="DiskNotFound",outlook="NeedsAction"}'
        values: 0x13 stale
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="i",cause="DiskNotFound",outlook="Unknown"}'
        values: _x14 0x9 stale
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="i",cause="DiskNotFound",outlook="ClearsByItself"}'
        values: _x24 0x110
      - series: 'volume_doctor_incident_subjects{incident="i",kind="Pod",namespace="shop",workload="Deployment/web"}'
        values: 1x134
    promql_expr_test:
      - eval_time: 65m
        expr: sum without (alertstate, severity) (count_over_time(ALERTS{alertname!="VolumeDoctorDown"}[2h]))
        exp_samples:
          - {labels: '{alertname="VolumeStuck",namespace="shop",workload="Deployment/web",cause="DiskNotFound"}', value: 120}

  - name: Pods that come and go page on the incident's clock, until it ends
    interval: 30s
    input_series:
      # Each Pod is stuck for 90 s. From 10m to 15m there is none, as with a long --resolve-after.
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="i",cause="DiskNotFound",outlook="NeedsAction"}'
        values: 0x40 stale
      - series: 'volume_doctor_incident_subjects{incident="i",kind="Pod",namespace="shop",workload="CronJob/backup"}'
        values: 1x2 stale 1x2 stale 1x2 stale 1x2 stale 1x3 stale _x9 1x2 stale
    promql_expr_test:
      - eval_time: 30m
        expr: sum without (alertstate, severity) (count_over_time(ALERTS{alertname!="VolumeDoctorDown"}[2h]))
        exp_samples:
          - {labels: '{alertname="VolumeStuck",namespace="shop",workload="CronJob/backup",cause="DiskNotFound"}', value: 29}

  - name: the next incident of the same workload starts from nothing
    interval: 30s
    input_series:
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="first",cause="DiskNotFound",outlook="NeedsAction"}'
        values: 0x13 stale
      - series: 'volume_doctor_incident_subjects{incident="first",kind="Pod",namespace="shop",workload="Deployment/web"}'
        values: 1x11 stale
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="second",cause="DiskNotFound",outlook="NeedsAction"}'
        values: _x15 450x25
      - series: 'volume_doctor_incident_subjects{incident="second",kind="Pod",namespace="shop",workload="Deployment/web"}'
        values: _x15 1x25
    alert_rule_test:
      - {eval_time: 9m, alertname: VolumeStuck}
      - {eval_time: 12m30s, alertname: VolumeStuck}
      - eval_time: 13m
        alertname: VolumeStuck
        exp_alerts:
          - exp_labels: {severity: critical, namespace: shop, workload: Deployment/web, cause: DiskNotFound}
            exp_annotations:
              summary: "Deployment/web in shop is stuck on a volume: DiskNotFound"
              description: |-
                Incident second: kubectl volume-doctor history second
                Stuck for 5m 30s. For the evidence and the fix: kubectl volume-doctor diagnose -n shop
              runbook_url: docs/causes.md#disknotfound

  - name: its text follows the incident's
    interval: 30s
    input_series:
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="i",cause="DiskNotFound",outlook="NeedsAction"}'
        values: 0x20
      - series: 'volume_doctor_incident_subjects{incident="i",kind="Pod",namespace="shop",workload="Deployment/web"}'
        values: 1x20
      - series: 'volume_doctor_incident_info{incident="i",summary="Pod a waits.",step="Look at a."}'
        values: 1x12 stale
      - series: 'volume_doctor_incident_info{incident="i",summary="Pod b waits.",step="Look at b."}'
        values: _x13 1x7
    promql_expr_test:
      - eval_time: 10m
        expr: sum without (alertstate, severity) (count_over_time(ALERTS{alertname!="VolumeDoctorDown"}[2h]))
        exp_samples:
          - {labels: '{alertname="VolumeStuck",namespace="shop",workload="Deployment/web",cause="DiskNotFound"}', value: 10}
    alert_rule_test:
      - eval_time: 6m30s
        alertname: VolumeStuck
        exp_alerts:
          - exp_labels: {severity: critical, namespace: shop, workload: Deployment/web, cause: DiskNotFound}
            exp_annotations:
              summary: "Deployment/web in shop is stuck on a volume: DiskNotFound"
              description: |-
                Pod b waits.
                First step: Look at b.
                Incident i: kubectl volume-doctor history i
                Stuck for 6m 30s. For the evidence and the fix: kubectl volume-doctor diagnose -n shop
              runbook_url: docs/causes.md#disknotfound

  - name: a cause or a first workload that flaps keeps its labels
    interval: 30s
    input_series:
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="i",cause="DiskNotFound",outlook="NeedsAction"}'
        values: 0x13 stale _ 0 0 stale _ 0x20
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="i",cause="AttachFailed",outlook="NeedsAction"}'
        values: _x14 0 0 stale _ 0 0 stale
      - series: 'volume_doctor_incident_subjects{incident="i",kind="Pod",namespace="shop",workload="Deployment/web"}'
        values: 1x25 stale _ 1 1 stale _ 1x8
      - series: 'volume_doctor_incident_subjects{incident="i",kind="Pod",namespace="shop",workload="StatefulSet/db"}'
        values: _x26 1 1 stale _ 1 1 stale
    promql_expr_test:
      - eval_time: 20m
        expr: sum without (alertstate, severity) (count_over_time(ALERTS{alertname!="VolumeDoctorDown"}[2h]))
        exp_samples:
          - {labels: '{alertname="VolumeStuck",namespace="shop",workload="Deployment/web",cause="DiskNotFound"}', value: 30}

  - name: a lasting change of cause moves it, with no overlap and no gap
    interval: 30s
    input_series:
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="i",cause="DiskNotFound",outlook="NeedsAction"}'
        values: 0x19 stale
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="i",cause="AttachFailed",outlook="NeedsAction"}'
        values: _x20 0x20
      - series: 'volume_doctor_incident_subjects{incident="i",kind="Pod",namespace="shop",workload="Deployment/web"}'
        values: 1x40
    promql_expr_test:
      - eval_time: 20m
        expr: count_over_time((count(ALERTS{severity="critical",alertname!="VolumeDoctorDown"}) == 1)[20m:30s])
        exp_samples:
          - {labels: '{}', value: 30}
      - eval_time: 12m
        expr: count by (cause) (ALERTS{alertname="VolumeStuck"})
        exp_samples:
          - {labels: '{cause="AttachFailed"}', value: 1}

  - name: a fault that spreads trades the workload's page for the node's at once
    interval: 30s
    input_series:
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="i",cause="VolumeHeldByUnreachableNode",outlook="NeedsAction"}'
        values: 0x40
      - series: 'volume_doctor_incident_subjects{incident="i",kind="Pod",namespace="shop",workload="Deployment/web",node="node-1"}'
        values: 1x19 stale
      - series: 'volume_doctor_incident_subjects{incident="i",kind="Pod",namespace="shop",workload="Deployment/web",node="node-1",scope="node"}'
        values: _x20 5x20
    promql_expr_test:
      - eval_time: 20m
        expr: sum without (alertstate, severity) (count_over_time(ALERTS{alertname!="VolumeDoctorDown"}[2h]))
        exp_samples:
          - {labels: '{alertname="VolumeStuck",namespace="shop",workload="Deployment/web",cause="VolumeHeldByUnreachableNode"}', value: 9}
          - {labels: '{alertname="VolumesStuckOnNode",node="node-1",cause="VolumeHeldByUnreachableNode"}', value: 21}

  - name: one that spreads just before the threshold pages only for the node, whichever workload is first
    interval: 30s
    input_series:
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="i",cause="VolumeHeldByUnreachableNode",outlook="NeedsAction"}'
        values: 0x40
      - series: 'volume_doctor_incident_subjects{incident="i",kind="Pod",namespace="shop",workload="Deployment/web",node="node-1"}'
        values: 1x9 stale
      - series: 'volume_doctor_incident_subjects{incident="i",kind="Pod",namespace="shop",workload="Deployment/web",node="node-1",scope="node"}'
        values: _x10 5x9 stale
      - series: 'volume_doctor_incident_subjects{incident="i",kind="Pod",namespace="till",workload="Deployment/pay",node="node-1",scope="node"}'
        values: _x20 4x20
    promql_expr_test:
      - eval_time: 20m
        expr: sum without (alertstate, severity) (count_over_time(ALERTS{alertname!="VolumeDoctorDown"}[2h]))
        exp_samples:
          - {labels: '{alertname="VolumesStuckOnNode",node="node-1",cause="VolumeHeldByUnreachableNode"}', value: 30}

  - name: two unrelated nodes are two pages, and nothing wide
    interval: 30s
    input_series:
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="i1",cause="VolumeHeldByUnreachableNode",outlook="NeedsAction"}'
        values: 0x40
      - series: 'volume_doctor_incident_subjects{incident="i1",kind="Pod",namespace="shop",workload="Deployment/web",node="node-1",driver="d",scope="node"}'
        values: 3x40
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="i2",cause="VolumeHeldByUnreachableNode",outlook="NeedsAction"}'
        values: 0x40
      - series: 'volume_doctor_incident_subjects{incident="i2",kind="Pod",namespace="shop",workload="Deployment/web",node="node-2",driver="d",scope="node"}'
        values: 3x40
    promql_expr_test:
      - eval_time: 20m
        expr: sum without (alertstate, severity) (count_over_time(ALERTS{alertname!="VolumeDoctorDown"}[2h]))
        exp_samples:
          - {labels: '{alertname="VolumesStuckOnNode",node="node-1",cause="VolumeHeldByUnreachableNode"}', value: 30}
          - {labels: '{alertname="VolumesStuckOnNode",node="node-2",cause="VolumeHeldByUnreachableNode"}', value: 30}

  - name: the page ends with the last Pod, though an attachment keeps the incident open
    interval: 30s
    input_series:
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="i",cause="OrphanedAttachment",outlook="NeedsAction"}'
        values: 0x40
      - series: 'volume_doctor_incident_subjects{incident="i",kind="Pod",namespace="shop",workload="Deployment/web",driver="d"}'
        values: 1x19 stale
      - series: 'volume_doctor_incident_subjects{incident="i",kind="VolumeAttachment",driver="d"}'
        values: 1x40
    promql_expr_test:
      - eval_time: 9m
        expr: count(ALERTS{severity="critical",alertname!="VolumeDoctorDown"})
        exp_samples:
          - {labels: '{}', value: 1}
      - eval_time: 12m
        expr: count by (alertname) (ALERTS{alertname!="VolumeDoctorDown"})
        exp_samples:
          - {labels: '{alertname="VolumeAttachmentOrphaned"}', value: 1}

  - name: a label with quotes in it still finds its incident
    interval: 30s
    input_series:
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="i",cause="DiskNotFound",outlook="NeedsAction"}'
        values: 0x20
      - series: 'volume_doctor_incident_subjects{incident="i",kind="Pod",namespace="shop",workload="Pod/a\"b\\c"}'
        values: 1x20
      - series: 'volume_doctor_incident_info{incident="i",summary="Found."}'
        values: 1x20
    alert_rule_test:
      - eval_time: 6m
        alertname: VolumeStuck
        exp_alerts:
          - exp_labels: {severity: critical, namespace: shop, workload: "Pod/a\"b\\c", cause: DiskNotFound}
            exp_annotations:
              summary: "Pod/a\"b\\c in shop is stuck on a volume: DiskNotFound"
              description: |-
                Found.
                Incident i: kubectl volume-doctor history i
                Stuck for 6m 0s. For the evidence and the fix: kubectl volume-doctor diagnose -n shop
              runbook_url: docs/causes.md#disknotfound
