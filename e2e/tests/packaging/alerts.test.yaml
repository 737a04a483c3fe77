# Unit tests for `promtool test rules`. Every subject has been stuck since time 0, and is scraped each 30 s.
rule_files: [../../../charts/volume-doctor/files/alerts.yaml]
evaluation_interval: 30s

tests:
  - name: the Pods of a workload make one alert, and a bare Pod its own
    interval: 30s
    input_series:
      - series: volume_doctor_stuck_since_timestamp_seconds{instance="a",namespace="shop",kind="Pod",name="web-1",workload="Deployment/web",cause="DiskNotFound",outlook="NeedsAction",node="node-1"}
        values: 0x20 stale
      - series: volume_doctor_stuck_since_timestamp_seconds{instance="a",namespace="shop",kind="Pod",name="web-2",workload="Deployment/web",cause="DiskNotFound",outlook="NeedsAction",node="node-2"}
        values: 0x20 stale
      - series: volume_doctor_stuck_since_timestamp_seconds{instance="a",namespace="shop",kind="Pod",name="debug",cause="ConfigMapNotFound",outlook="NeedsAction"}
        values: 0x20 stale
    alert_rule_test:
      - {eval_time: 5m, alertname: VolumeStuck}
      - eval_time: 6m
        alertname: VolumeStuck
        exp_alerts:
          - exp_labels: {severity: critical, namespace: shop, workload: Deployment/web, cause: DiskNotFound}
            exp_annotations:
              summary: "Deployment/web in shop is stuck on a volume: DiskNotFound"
              description: "Stuck for 6m 0s. For the evidence and the fix: kubectl volume-doctor diagnose -n shop"
              runbook_url: docs/causes.md#disknotfound
          - exp_labels: {severity: critical, namespace: shop, workload: Pod/debug, cause: ConfigMapNotFound}
            exp_annotations:
              summary: "Pod/debug in shop is stuck on a volume: ConfigMapNotFound"
              description: "Stuck for 6m 0s. For the evidence and the fix: kubectl volume-doctor diagnose -n shop"
              runbook_url: docs/causes.md#configmapnotfound
      - {eval_time: 13m, alertname: VolumeStuck}

  - name: a failover neither resets nor doubles an alert
    interval: 30s
    input_series:
      # A gap from 10m to 11m, then both at once from 15m to 16m.
      - series: volume_doctor_stuck_since_timestamp_seconds{instance="a",namespace="shop",kind="Pod",name="web-1",workload="Deployment/web",cause="DiskNotFound",outlook="NeedsAction"}
        values: 0x19 stale _x9 0x10
      - series: volume_doctor_stuck_since_timestamp_seconds{instance="b",namespace="shop",kind="Pod",name="web-1",workload="Deployment/web",cause="DiskNotFound",outlook="NeedsAction"}
        values: _x22 0x10 stale
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertname="VolumeStuck",alertstate="firing"}[11m59s])
        eval_time: 19m
        exp_samples:
          - {labels: '{alertname="VolumeStuck",alertstate="firing",severity="critical",namespace="shop",workload="Deployment/web",cause="DiskNotFound"}', value: 24}

  - name: what clears by itself or recovers in time does not page
    interval: 30s
    input_series:
      - series: volume_doctor_stuck_since_timestamp_seconds{namespace="shop",kind="Pod",name="throttled",driver="d",cause="ProviderThrottled",outlook="ClearsByItself"}
        values: 0x130
      - series: volume_doctor_stuck_since_timestamp_seconds{namespace="shop",kind="Pod",name="mended",cause="SecretNotFound",outlook="NeedsAction"}
        values: 0x9 stale
      - series: volume_doctor_stuck_since_timestamp_seconds{namespace="shop",kind="Pod",name="slow",cause="Unknown",outlook="Unknown"}
        values: 0x29 stale
    promql_expr_test:
      - {eval_time: 59m, expr: 'count_over_time(ALERTS{alertname!="VolumeDoctorDown"}[1h])'}
    alert_rule_test:
      - eval_time: 62m
        alertname: VolumeSlowToClear
        exp_alerts:
          - exp_labels: {severity: warning, driver: d, cause: ProviderThrottled}
            exp_annotations:
              summary: ProviderThrottled usually clears by itself, but has lasted over an hour
              description: "Stuck objects: 1. To list them: kubectl get vdiag -A -l volumedoctor.dev/cause=ProviderThrottled"
              runbook_url: docs/causes.md#providerthrottled

  - name: an unknown outlook pages later
    interval: 30s
    input_series:
      - series: volume_doctor_stuck_since_timestamp_seconds{namespace="shop",kind="Pod",name="slow",cause="Unknown",outlook="Unknown"}
        values: 0x40
    promql_expr_test:
      - {eval_time: 15m, expr: 'ALERTS{alertname="VolumeStuck"}'}
      - {eval_time: 16m, expr: 'count(ALERTS{alertname="VolumeStuck"})', exp_samples: [{labels: "{}", value: 1}]}

  - name: a failure of a node or a driver makes one alert
    interval: 30s
    input_series:
      - series: volume_doctor_stuck_since_timestamp_seconds{namespace="a",kind="Pod",name="p1",workload="Deployment/x",cause="DriverNotOnNode",outlook="NeedsAction",driver="d",node="node-1",scope="node"}
        values: 0x20
      - series: volume_doctor_stuck_since_timestamp_seconds{namespace="b",kind="Pod",name="p1",workload="Deployment/y",cause="DriverNotOnNode",outlook="NeedsAction",driver="e",node="node-1",scope="node"}
        values: 0x20
      - series: volume_doctor_stuck_since_timestamp_seconds{namespace="a",kind="Pod",name="p2",workload="Deployment/z",cause="ProviderUnauthorized",outlook="NeedsAction",driver="d",node="node-2",scope="driver"}
        values: 0x20
      - series: volume_doctor_stuck_since_timestamp_seconds{namespace="b",kind="Pod",name="p3",workload="StatefulSet/w",cause="ProviderUnauthorized",outlook="NeedsAction",driver="d",node="node-3",scope="driver"}
        values: 0x20
    alert_rule_test:
      - {eval_time: 6m, alertname: VolumeStuck}
      - eval_time: 6m
        alertname: VolumesStuckOnNode
        exp_alerts:
          - exp_labels: {severity: critical, node: node-1, cause: DriverNotOnNode}
            exp_annotations:
              summary: "Several workloads are stuck on volumes on node node-1: DriverNotOnNode"
              description: "Stuck Pods: 2. For the evidence and the fix: kubectl volume-doctor diagnose -A"
              runbook_url: docs/causes.md#drivernotonnode
      - eval_time: 6m
        alertname: VolumesStuckWidely
        exp_alerts:
          - exp_labels: {severity: critical, scope: driver, driver: d, cause: ProviderUnauthorized}
            exp_annotations:
              summary: "Several workloads that share their driver are stuck on volumes of d: ProviderUnauthorized"
              description: "Stuck Pods: 2. For the evidence and the fix: kubectl volume-doctor diagnose -A"
              runbook_url: docs/causes.md#providerunauthorized

  - name: objects that block no Pod warn, and do not page
    interval: 30s
    input_series:
      - series: volume_doctor_stuck_since_timestamp_seconds{kind="VolumeAttachment",name="csi-1",cause="OrphanedAttachment",outlook="NeedsAction",driver="d",node="gone-1"}
        values: 0x20
      - series: volume_doctor_stuck_since_timestamp_seconds{kind="VolumeAttachment",name="csi-2",cause="OrphanedAttachment",outlook="NeedsAction",driver="d",node="gone-2"}
        values: 0x20
      - series: volume_doctor_stuck_since_timestamp_seconds{kind="PersistentVolume",name="pv-1",cause="DeletionBlocked",outlook="NeedsAction",driver="d"}
        values: 0x20
    promql_expr_test:
      - {eval_time: 6m, expr: 'ALERTS{severity="critical",alertname!="VolumeDoctorDown"}'}
    alert_rule_test:
      - eval_time: 6m
        alertname: VolumeAttachmentOrphaned
        exp_alerts:
          - exp_labels: {severity: warning, driver: d, cause: OrphanedAttachment}
            exp_annotations:
              summary: Volumes of d are still attached to nodes that no longer exist
              description: "Orphaned attachments: 2. To list them: kubectl get vdiag -A -l volumedoctor.dev/cause=OrphanedAttachment"
              runbook_url: docs/causes.md#orphanedattachment
      - eval_time: 6m
        alertname: VolumeObjectStuck
        exp_alerts:
          - exp_labels: {severity: warning, kind: PersistentVolume, driver: d, cause: DeletionBlocked}
            exp_annotations:
              summary: "A PersistentVolume cannot bind, detach or finish deleting: DeletionBlocked"
              description: "Stuck objects: 1. To list them: kubectl get vdiag -A -l volumedoctor.dev/cause=DeletionBlocked"
              runbook_url: docs/causes.md#deletionblocked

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
