# Unit tests for `promtool test rules`. Series are scraped each 30 s, and most incidents start at time 0.
rule_files: [../../../charts/volume-doctor/files/alerts.yaml]
evaluation_interval: 30s

tests:
  - name: a workload's incident is one alert with its name, summary and first step, and says what it can without them
    interval: 30s
    input_series:
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="web-1",cause="DiskNotFound",outlook="NeedsAction"}'
        values: 0x20 stale
      - series: 'volume_doctor_incident_subjects{incident="web-1",kind="Pod",namespace="shop",workload="Deployment/web",driver="d"}'
        values: 2x20 stale
      - series: 'volume_doctor_incident_subjects{incident="web-1",kind="Pod",namespace="shop",workload="Deployment/web",driver="e"}'
        values: 1x20 stale
      - series: 'volume_doctor_incident_info{incident="web-1",summary="The disk is gone.",step="Look for it: kubectl get pv"}'
        values: 1x20 stale
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="debug-1",cause="ConfigMapNotFound",outlook="NeedsAction"}'
        values: 0x20 stale
      - series: 'volume_doctor_incident_subjects{incident="debug-1",kind="Pod",namespace="shop",workload="Pod/debug"}'
        values: 1x20 stale
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="db-1",cause="Unknown",outlook="NeedsAction"}'
        values: 0x20 stale
      - series: 'volume_doctor_incident_subjects{incident="db-1",kind="Pod",namespace="shop",workload="StatefulSet/db"}'
        values: 1x20 stale
      - series: 'volume_doctor_incident_info{incident="db-1",summary="Nothing says why."}'
        values: 1x20 stale
    alert_rule_test:
      - {eval_time: 5m, alertname: VolumeStuck}
      - eval_time: 6m
        alertname: VolumeStuck
        exp_alerts:
          - exp_labels: {severity: critical, namespace: shop, workload: Deployment/web, cause: DiskNotFound}
            exp_annotations:
              summary: "Deployment/web in shop is stuck on a volume: DiskNotFound"
              description: |-
                The disk is gone.
                First step: Look for it: kubectl get pv
                Incident web-1: kubectl volume-doctor history web-1
                Stuck for 6m 0s. For the evidence and the fix: kubectl volume-doctor diagnose -n shop
              runbook_url: docs/causes.md#disknotfound
          - exp_labels: {severity: critical, namespace: shop, workload: Pod/debug, cause: ConfigMapNotFound}
            exp_annotations:
              summary: "Pod/debug in shop is stuck on a volume: ConfigMapNotFound"
              description: |-
                Incident debug-1: kubectl volume-doctor history debug-1
                Stuck for 6m 0s. For the evidence and the fix: kubectl volume-doctor diagnose -n shop
              runbook_url: docs/causes.md#configmapnotfound
          - exp_labels: {severity: critical, namespace: shop, workload: StatefulSet/db, cause: Unknown}
            exp_annotations:
              summary: "StatefulSet/db in shop is stuck on a volume: Unknown"
              description: |-
                Nothing says why.
                Incident db-1: kubectl volume-doctor history db-1
                Stuck for 6m 0s. For the evidence and the fix: kubectl volume-doctor diagnose -n shop
              runbook_url: docs/causes.md#unknown
      - {eval_time: 13m, alertname: VolumeStuck}

  - name: what clears by itself or recovers in time does not page
    interval: 30s
    input_series:
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="throttled",cause="ProviderThrottled",outlook="ClearsByItself"}'
        values: 0x130
      - series: 'volume_doctor_incident_subjects{incident="throttled",kind="Pod",namespace="shop",workload="Deployment/web",driver="d"}'
        values: 3x130
      - series: 'volume_doctor_incident_info{incident="throttled",summary="The provider throttles.",step="Wait."}'
        values: 1x130
      # Still open, with nothing stuck, when it passes the threshold.
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="mended",cause="SecretNotFound",outlook="NeedsAction"}'
        values: 0x13 stale
      - series: 'volume_doctor_incident_subjects{incident="mended",kind="Pod",namespace="shop",workload="Deployment/web"}'
        values: 1x10 stale
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="slow",cause="Unknown",outlook="Unknown"}'
        values: 0x32 stale
      - series: 'volume_doctor_incident_subjects{incident="slow",kind="Pod",namespace="shop",workload="Deployment/web"}'
        values: 1x29 stale
    promql_expr_test:
      - eval_time: 59m
        expr: sum without (alertstate, severity) (count_over_time(ALERTS{alertname!="VolumeDoctorDown"}[2h]))
    alert_rule_test:
      - eval_time: 62m
        alertname: VolumeSlowToClear
        exp_alerts:
          - exp_labels: {severity: warning, driver: d, cause: ProviderThrottled}
            exp_annotations:
              summary: "ProviderThrottled usually clears by itself, but has lasted over an hour"
              description: |-
                The provider throttles.
                First step: Wait.
                Incident throttled: kubectl volume-doctor history throttled
                Stuck objects: 3. To list them: kubectl get vdiag -A -l volumedoctor.dev/cause=ProviderThrottled
              runbook_url: docs/causes.md#providerthrottled

  - name: an unknown outlook pages later
    interval: 30s
    input_series:
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="slow",cause="Unknown",outlook="Unknown"}'
        values: 0x40
      - series: 'volume_doctor_incident_subjects{incident="slow",kind="Pod",namespace="shop",workload="Deployment/web"}'
        values: 1x40
    promql_expr_test:
      - eval_time: 15m
        expr: sum without (alertstate, severity) (count_over_time(ALERTS{alertname!="VolumeDoctorDown"}[2h]))
      - eval_time: 15m30s
        expr: sum without (alertstate, severity) (count_over_time(ALERTS{alertname!="VolumeDoctorDown"}[2h]))
        exp_samples:
          - {labels: '{alertname="VolumeStuck",namespace="shop",workload="Deployment/web",cause="Unknown"}', value: 1}

  - name: a failure of a node or a driver makes one alert, and so does a catch-all incident
    interval: 30s
    input_series:
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="node-1",cause="DriverNotOnNode",outlook="NeedsAction"}'
        values: 0x20
      - series: 'volume_doctor_incident_subjects{incident="node-1",kind="Pod",namespace="shop",workload="Deployment/web",node="node-1",driver="d",scope="node"}'
        values: 3x20
      - series: 'volume_doctor_incident_subjects{incident="node-1",kind="Pod",namespace="shop",workload="Deployment/web",node="node-1",driver="e",scope="node"}'
        values: 2x20
      - series: 'volume_doctor_incident_info{incident="node-1",summary="The plugin is down.",step="Restart it."}'
        values: 1x20
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="d-1",cause="ProviderUnauthorized",outlook="NeedsAction"}'
        values: 0x20
      - series: 'volume_doctor_incident_subjects{incident="d-1",kind="Pod",namespace="shop",workload="Deployment/web",driver="d",scope="driver"}'
        values: 4x20
      - series: 'volume_doctor_incident_info{incident="d-1",summary="The key has expired.",step="Renew it."}'
        values: 1x20
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="rest",cause="SecretNotFound",outlook="NeedsAction"}'
        values: 0x20
      - series: 'volume_doctor_incident_subjects{incident="rest",kind="Pod",namespace="shop",workload="Deployment/web",scope="cluster"}'
        values: 70x20
    alert_rule_test:
      - {eval_time: 6m, alertname: VolumeStuck}
      - eval_time: 6m
        alertname: VolumesStuckOnNode
        exp_alerts:
          - exp_labels: {severity: critical, node: node-1, cause: DriverNotOnNode}
            exp_annotations:
              summary: "Several workloads are stuck on volumes on node node-1: DriverNotOnNode"
              description: |-
                The plugin is down.
                First step: Restart it.
                Incident node-1: kubectl volume-doctor history node-1
                Stuck Pods: 5. For the evidence and the fix: kubectl volume-doctor diagnose -A
              runbook_url: docs/causes.md#drivernotonnode
      - eval_time: 6m
        alertname: VolumesStuckWidely
        exp_alerts:
          - exp_labels: {severity: critical, scope: driver, driver: d, cause: ProviderUnauthorized}
            exp_annotations:
              summary: "Several workloads that share their driver are stuck on volumes of d: ProviderUnauthorized"
              description: |-
                The key has expired.
                First step: Renew it.
                Incident d-1: kubectl volume-doctor history d-1
                Stuck Pods: 4. For the evidence and the fix: kubectl volume-doctor diagnose -A
              runbook_url: docs/causes.md#providerunauthorized
          - exp_labels: {severity: critical, scope: cluster, cause: SecretNotFound}
            exp_annotations:
              summary: "More workloads are stuck on volumes than can be told apart: SecretNotFound"
              description: |-
                Incident rest: kubectl volume-doctor history rest
                Stuck Pods: 70. For the evidence and the fix: kubectl volume-doctor diagnose -A
              runbook_url: docs/causes.md#secretnotfound

  - name: objects that block no Pod warn, and do not page
    interval: 30s
    input_series:
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="gone-2",cause="OrphanedAttachment",outlook="NeedsAction"}'
        values: 0x20
      - series: 'volume_doctor_incident_subjects{incident="gone-2",kind="VolumeAttachment",node="gone-2",driver="d"}'
        values: 1x20
      - series: 'volume_doctor_incident_info{incident="gone-2",summary="Node gone-2 was deleted.",step="Check machine 2."}'
        values: 1x20
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="gone-1",cause="OrphanedAttachment",outlook="NeedsAction"}'
        values: 0x20
      - series: 'volume_doctor_incident_subjects{incident="gone-1",kind="VolumeAttachment",node="gone-1",driver="d"}'
        values: 2x20
      - series: 'volume_doctor_incident_info{incident="gone-1",summary="Node gone-1 was deleted.",step="Check machine 1."}'
        values: 1x20
      # Too young to count, or to lend its text.
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="gone-0",cause="OrphanedAttachment",outlook="NeedsAction"}'
        values: _x8 240x12
      - series: 'volume_doctor_incident_subjects{incident="gone-0",kind="VolumeAttachment",node="gone-0",driver="d"}'
        values: _x8 1x12
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="pv-1",cause="DeletionBlocked",outlook="NeedsAction"}'
        values: 0x20
      - series: 'volume_doctor_incident_subjects{incident="pv-1",kind="PersistentVolume",driver="d"}'
        values: 1x20
      - series: 'volume_doctor_incident_info{incident="pv-1",summary="A finalizer holds it.",step="Find its owner."}'
        values: 1x20
    promql_expr_test:
      - eval_time: 6m
        expr: ALERTS{severity="critical",alertname!="VolumeDoctorDown"}
    alert_rule_test:
      - eval_time: 6m
        alertname: VolumeAttachmentOrphaned
        exp_alerts:
          - exp_labels: {severity: warning, driver: d, cause: OrphanedAttachment}
            exp_annotations:
              summary: "Volumes of d are still attached to nodes that no longer exist"
              description: |-
                Node gone-1 was deleted.
                First step: Check machine 1.
                Incident gone-1, one of 2: kubectl volume-doctor history gone-1
                Orphaned attachments: 3. To list them: kubectl get vdiag -A -l volumedoctor.dev/cause=OrphanedAttachment
              runbook_url: docs/causes.md#orphanedattachment
      - eval_time: 6m
        alertname: VolumeObjectStuck
        exp_alerts:
          - exp_labels: {severity: warning, kind: PersistentVolume, driver: d, cause: DeletionBlocked}
            exp_annotations:
              summary: "A PersistentVolume cannot finish deleting: DeletionBlocked"
              description: |-
                A finalizer holds it.
                First step: Find its owner.
                Incident pv-1: kubectl volume-doctor history pv-1
                Stuck objects: 1. To list them: kubectl get vdiag -A -l volumedoctor.dev/cause=DeletionBlocked
              runbook_url: docs/causes.md#deletionblocked

  - name: a StatefulSet with no Pod pages, and what stops no Pod only warns
    interval: 30s
    input_series:
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="db-1",cause="ClaimNotCreated",outlook="NeedsAction"}'
        values: 0x20
      - series: 'volume_doctor_incident_subjects{incident="db-1",kind="StatefulSet",namespace="shop",workload="StatefulSet/db"}'
        values: 1x20
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="data-1",cause="ResizeFailed",outlook="NeedsAction"}'
        values: 0x20
      - series: 'volume_doctor_incident_subjects{incident="data-1",kind="PersistentVolumeClaim",namespace="shop",driver="d"}'
        values: 1x20
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="nightly-1",cause="SnapshotFailed",outlook="NeedsAction"}'
        values: 0x20
      - series: 'volume_doctor_incident_subjects{incident="nightly-1",kind="VolumeSnapshot",namespace="shop",driver="d"}'
        values: 1x20
      - series: 'volume_doctor_incident_since_timestamp_seconds{incident="csi-1",cause="DetachStuck",outlook="NeedsAction"}'
        values: 0x20
      - series: 'volume_doctor_incident_subjects{incident="csi-1",kind="VolumeAttachment",driver="d"}'
        values: 1x20
    alert_rule_test:
      - eval_time: 6m
        alertname: VolumeStuck
        exp_alerts:
          - exp_labels: {severity: critical, namespace: shop, workload: StatefulSet/db, cause: ClaimNotCreated}
            exp_annotations:
              summary: "StatefulSet/db in shop is stuck on a volume: ClaimNotCreated"
              description: |-
                Incident db-1: kubectl volume-doctor history db-1
                Stuck for 6m 0s. For the evidence and the fix: kubectl volume-doctor diagnose -n shop
              runbook_url: docs/causes.md#claimnotcreated
      - eval_time: 6m
        alertname: VolumeObjectStuck
        exp_alerts:
          - exp_labels: {severity: warning, kind: PersistentVolumeClaim, driver: d, cause: ResizeFailed}
            exp_annotations:
              summary: "A PersistentVolumeClaim cannot bind, grow or finish deleting: ResizeFailed"
              description: |-
                Incident data-1: kubectl volume-doctor history data-1
                Stuck objects: 1. To list them: kubectl get vdiag -A -l volumedoctor.dev/cause=ResizeFailed
              runbook_url: docs/causes.md#resizefailed
          - exp_labels: {severity: warning, kind: VolumeSnapshot, driver: d, cause: SnapshotFailed}
            exp_annotations:
              summary: "A VolumeSnapshot does not become ready: SnapshotFailed"
              description: |-
                Incident nightly-1: kubectl volume-doctor history nightly-1
                Stuck objects: 1. To list them: kubectl get vdiag -A -l volumedoctor.dev/cause=SnapshotFailed
              runbook_url: docs/causes.md#snapshotfailed
          - exp_labels: {severity: warning, kind: VolumeAttachment, driver: d, cause: DetachStuck}
            exp_annotations:
              summary: "A VolumeAttachment cannot detach: DetachStuck"
              description: |-
                Incident csi-1: kubectl volume-doctor history csi-1
                Stuck objects: 1. To list them: kubectl get vdiag -A -l volumedoctor.dev/cause=DetachStuck
              runbook_url: docs/causes.md#detachstuck

  - name: the recorded ages of diagnoses keep their own clocks and labels
    interval: 30s
    input_series:
      - series: volume_doctor_stuck_since_timestamp_seconds{instance="a",namespace="shop",kind="Pod",name="old",cause="X",outlook="NeedsAction"}
        values: 0x20
      - series: volume_doctor_stuck_since_timestamp_seconds{instance="b",namespace="shop",kind="Pod",name="old",cause="X",outlook="NeedsAction"}
        values: 0x20
      - series: volume_doctor_stuck_since_timestamp_seconds{instance="a",namespace="shop",kind="Pod",name="slow",cause="X",outlook="Unknown"}
        values: 0x20
    promql_expr_test:
      - eval_time: 6m
        expr: sum by (workload) (volume_doctor:stuck_seconds)
        exp_samples:
          - {labels: '{workload="Pod/old"}', value: 360}
          - {labels: '{workload="Pod/slow"}', value: 360}
      - eval_time: 6m
        expr: volume_doctor:overdue_seconds
        exp_samples:
          - {labels: '{__name__="volume_doctor:overdue_seconds",namespace="shop",kind="Pod",name="old",workload="Pod/old",cause="X",outlook="NeedsAction"}', value: 360}

  - name: refused writes of incidents warn, alone or beside those of diagnoses, and a missing CRD does not
    interval: 30s
    input_series:
      - {series: 'volume_doctor_incident_writes_total{instance="a",result="error"}', values: 0x40 0+1x80}
      - {series: 'volume_doctor_incident_writes_total{instance="a",result="conflict"}', values: 0+1x120}
      - {series: 'volume_doctor_writes_total{instance="a",result="error"}', values: 0x90 0+1x30}
      - {series: 'volume_doctor_optional_watch_synced{instance="a",kind="VolumeIncident"}', values: 0x30 1x90}
    promql_expr_test:
      - eval_time: 20m
        expr: sum without (alertstate, severity) (count_over_time(ALERTS{alertname!="VolumeDoctorDown"}[2h]))
      - eval_time: 40m
        expr: count(ALERTS{alertname="VolumeDoctorWritesFailing",alertstate="firing"})
        exp_samples:
          - {labels: '{}', value: 1}
      - eval_time: 60m
        expr: count(ALERTS{alertname="VolumeDoctorWritesFailing",alertstate="firing"})
        exp_samples:
          - {labels: '{}', value: 1}

  - name: an app that an action left down pages at once, with the way back, through a crash loop's ready moments
    interval: 30s
    input_series:
      - series: volume_doctor_remediation_left_down{instance="a",namespace="shop",workload="Deployment/web",action="SwitchToRecreate",policy="deadlocks",way_back="kubectl rollout undo && more"}
        values: 1 1 stale 1 stale
    alert_rule_test:
      - eval_time: 1m
        alertname: VolumeRemediationLeftAppDown
        exp_alerts:
          - exp_labels: {severity: critical, namespace: shop, workload: Deployment/web, action: SwitchToRecreate, policy: deadlocks, way_back: kubectl rollout undo && more}
            exp_annotations:
              summary: "Deployment/web in shop is down: a SwitchToRecreate stopped its old Pod, and no other has stayed ready"
              description: "If Helm or a GitOps tool owns it, revert it there too. To roll back: kubectl rollout undo && more"
              runbook_url: docs/alerts.md#volumeremediationleftappdown
      - {eval_time: 5m, alertname: VolumeRemediationLeftAppDown}

  - name: a halted policy and a waiting plan warn across a failover
    interval: 30s
    input_series:
      - {series: 'volume_doctor_remediation_halted{instance="a",policy="deadlocks"}', values: 1x5 stale}
      - {series: 'volume_doctor_remediation_halted{instance="b",policy="deadlocks"}', values: _x8 1x10}
      - {series: 'volume_doctor_remediation_halted{instance="b",policy="working"}', values: 0x20}
      - {series: 'volume_doctor_remediation_states{instance="a",action="DetachOrphanedAttachment",state="AwaitingApproval"}', values: 2x5 stale}
      - {series: 'volume_doctor_remediation_states{instance="a",action="SwitchToRecreate",state="AwaitingApproval"}', values: 0x5 stale}
      - {series: 'volume_doctor_remediation_states{instance="a",action="SwitchToRecreate",state="DryRun"}', values: 3x5 stale}
    alert_rule_test:
      - eval_time: 5m
        alertname: VolumeRemediationHalted
        exp_alerts:
          - exp_labels: {severity: warning, policy: deadlocks}
            exp_annotations:
              summary: Policy deadlocks has halted and repairs nothing
              description: "Its Halted condition says why, and how to resume: kubectl describe vrp deadlocks"
              runbook_url: docs/alerts.md#volumeremediationhalted
      - eval_time: 3m30s
        alertname: VolumeRemediationAwaitingApproval
        exp_alerts:
          - exp_labels: {severity: warning, action: DetachOrphanedAttachment}
            exp_annotations:
              summary: A plan to DetachOrphanedAttachment waits for approval
              description: "Waiting plans: 2. Find them with `kubectl get vdiag -A`, read each, then: kubectl volume-doctor approve NAME -n NAMESPACE"
              runbook_url: docs/alerts.md#volumeremediationawaitingapproval

  - name: a failover, a blind standby, conflicts and one failed write raise nothing
    interval: 30s
    input_series:
      - {series: 'volume_doctor_build_info{instance="b"}', values: 1x60}
      - {series: 'volume_doctor_leader{instance="a"}', values: 1x5 stale}
      - {series: 'volume_doctor_leader{instance="b"}', values: 0x7 1x52}
      - {series: 'volume_doctor_leader{instance="c"}', values: 0x60}
      - {series: 'volume_doctor_watch_synced{instance="b",kind="Pod"}', values: 1x60}
      - {series: 'volume_doctor_watch_synced{instance="c",kind="Pod"}', values: 0x60}
      - {series: 'volume_doctor_oldest_pending_seconds{instance="b"}', values: 0x10 0+30x4 0x44}
      - {series: 'volume_doctor_oldest_pending_seconds{instance="c"}', values: 0+30x60}
      - {series: 'volume_doctor_optional_watch_synced{instance="b",kind="VolumeSnapshot"}', values: 0x60}
      - {series: 'volume_doctor_writes_total{instance="b",result="conflict"}', values: 0+1x60}
      - {series: 'volume_doctor_writes_total{instance="b",result="error"}', values: 0x4 1x55}
    promql_expr_test:
      - {eval_time: 30m, expr: 'count_over_time(ALERTS{alertstate="firing"}[1h])'}

  - name: a controller that is behind, or may not watch Events, warns and is not called blind
    interval: 30s
    input_series:
      - {series: 'volume_doctor_build_info{instance="a"}', values: 1x60}
      - {series: 'volume_doctor_leader{instance="a"}', values: 1x60}
      - {series: 'volume_doctor_oldest_pending_seconds{instance="a"}', values: 0+30x20 0x39}
      - {series: 'volume_doctor_watch_synced{instance="a",kind="Event"}', values: 0x60}
      - {series: 'volume_doctor_optional_watch_synced{instance="a",kind="Event"}', values: 0x60}
    promql_expr_test:
      - eval_time: 6m
        expr: group by (alertname, severity) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="VolumeDoctorBehind",severity="warning"}', value: 1}
      - eval_time: 16m
        expr: group by (alertname, severity) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="VolumeDoctorWithoutEvents",severity="warning"}', value: 1}

  - name: a controller that is blind, then leaderless, then down says so each time
    interval: 30s
    input_series:
      - {series: 'volume_doctor_build_info{instance="a"}', values: 1x59 stale}
      - {series: 'volume_doctor_leader{instance="a"}', values: 1x39 0x19 stale}
      - {series: 'volume_doctor_watch_synced{instance="a",kind="Pod"}', values: 0x59 stale}
      - {series: 'volume_doctor_watch_synced{instance="a",kind="Node"}', values: 1x59 stale}
      - {series: 'volume_doctor_writes_total{instance="a",result="error"}', values: 0+1x39 stale}
    promql_expr_test:
      - eval_time: 6m
        expr: group by (alertname, severity) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="VolumeDoctorBlind",severity="critical"}', value: 1}
      - eval_time: 26m
        expr: group by (alertname, severity) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="VolumeDoctorLeaderless",severity="critical"}', value: 1}
          - {labels: '{alertname="VolumeDoctorWritesFailing",severity="warning"}', value: 1}
      - eval_time: 36m
        expr: group by (alertname, severity) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="VolumeDoctorDown",severity="critical"}', value: 1}
