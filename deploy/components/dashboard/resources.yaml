# Generated from the chart by: UPDATE_GENERATED=1 cargo test --workspace --test packaging generated
apiVersion: v1
kind: ConfigMap
metadata:
  name: volume-doctor
  namespace: "volume-doctor"
  labels:
    app.kubernetes.io/name: volume-doctor
    app.kubernetes.io/instance: "volume-doctor"
    app.kubernetes.io/version: "0.1.0"
    grafana_dashboard: "1"
data:
  volume-doctor.json: |
    {
      "uid": "volume-doctor",
      "title": "volume-doctor",
      "tags": ["kubernetes", "storage"],
      "schemaVersion": 39,
      "refresh": "30s",
      "time": {"from": "now-6h", "to": "now"},
      "graphTooltip": 1,
      "templating": {
        "list": [
          {"name": "datasource", "label": "Data source", "type": "datasource", "query": "prometheus"},
          {
            "name": "namespace",
            "label": "Namespace",
            "type": "query",
            "datasource": {"type": "prometheus", "uid": "${datasource}"},
            "query": "label_values({__name__=~\"volume_doctor_(stuck_since_timestamp_seconds|at_risk_workloads)\"}, namespace)",
            "refresh": 2,
            "multi": true,
            "includeAll": true,
            "allValue": ".*",
            "current": {"text": "All", "value": "$__all"}
          }
        ]
      },
      "panels": [
        {
          "id": 1,
          "type": "stat",
          "title": "Need action",
          "gridPos": {"x": 0, "y": 0, "w": 4, "h": 4},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "thresholds": {
                "mode": "absolute",
                "steps": [{"color": "green", "value": null}, {"color": "red", "value": 1}]
              }
            }
          },
          "targets": [
            {
              "refId": "A",
              "expr": "count(group by (namespace, kind, name) (volume_doctor_stuck_since_timestamp_seconds{namespace=~\"$namespace\", outlook=\"NeedsAction\"})) or 0 * max(volume_doctor_leader == 1)",
              "instant": true
            }
          ]
        },
        {
          "id": 2,
          "type": "stat",
          "title": "Outlook unknown",
          "gridPos": {"x": 4, "y": 0, "w": 4, "h": 4},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "thresholds": {
                "mode": "absolute",
                "steps": [{"color": "green", "value": null}, {"color": "orange", "value": 1}]
              }
            }
          },
          "targets": [
            {
              "refId": "A",
              "expr": "count(group by (namespace, kind, name) (volume_doctor_stuck_since_timestamp_seconds{namespace=~\"$namespace\", outlook=\"Unknown\"})) or 0 * max(volume_doctor_leader == 1)",
              "instant": true
            }
          ]
        },
        {
          "id": 3,
          "type": "stat",
          "title": "Clear by themselves",
          "gridPos": {"x": 8, "y": 0, "w": 4, "h": 4},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "thresholds": {
                "mode": "absolute",
                "steps": [{"color": "green", "value": null}, {"color": "blue", "value": 1}]
              }
            }
          },
          "targets": [
            {
              "refId": "A",
              "expr": "count(group by (namespace, kind, name) (volume_doctor_stuck_since_timestamp_seconds{namespace=~\"$namespace\", outlook=\"ClearsByItself\"})) or 0 * max(volume_doctor_leader == 1)",
              "instant": true
            }
          ]
        },
        {
          "id": 4,
          "type": "stat",
          "title": "Halted policies",
          "gridPos": {"x": 12, "y": 0, "w": 4, "h": 4},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "thresholds": {
                "mode": "absolute",
                "steps": [{"color": "green", "value": null}, {"color": "orange", "value": 1}]
              }
            }
          },
          "targets": [
            {
              "refId": "A",
              "expr": "sum(max by (policy) (volume_doctor_remediation_halted)) or 0 * max(volume_doctor_leader == 1)",
              "instant": true
            }
          ]
        },
        {
          "id": 5,
          "type": "stat",
          "title": "Leaders",
          "gridPos": {"x": 16, "y": 0, "w": 4, "h": 4},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "thresholds": {
                "mode": "absolute",
                "steps": [{"color": "red", "value": null}, {"color": "green", "value": 1}]
              }
            }
          },
          "targets": [{"refId": "A", "expr": "sum(volume_doctor_leader) or vector(0)", "instant": true}]
        },
        {
          "id": 6,
          "type": "stat",
          "title": "Kinds not watched",
          "gridPos": {"x": 20, "y": 0, "w": 4, "h": 4},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "thresholds": {
                "mode": "absolute",
                "steps": [{"color": "green", "value": null}, {"color": "red", "value": 1}]
              }
            }
          },
          "targets": [{"refId": "A", "expr": "sum(1 - min by (kind) (volume_doctor_watch_synced))", "instant": true}]
        },
        {"id": 26, "type": "row", "title": "Incidents, in all namespaces", "gridPos": {"x": 0, "y": 4, "w": 24, "h": 1}},
        {
          "id": 27,
          "type": "table",
          "title": "Open incidents",
          "description": "An incident stays open for a short while after its last subject clears, in case the fault comes back.",
          "gridPos": {"x": 0, "y": 5, "w": 24, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "s", "custom": {"inspect": true}}},
          "transformations": [
            {
              "id": "organize",
              "options": {
                "excludeByName": {"Time": true},
                "renameByName": {"Value": "open for", "step": "first step"},
                "indexByName": {"root": 0, "cause": 1, "outlook": 2, "Value": 3, "summary": 4, "step": 5, "incident": 6}
              }
            }
          ],
          "targets": [
            {
              "refId": "A",
              "expr": "sort_desc(topk by (incident) (1, time() - min by (incident, cause, outlook, root) (volume_doctor_incident_since_timestamp_seconds)) * on (incident) group_left (summary, step) topk by (incident) (1, group by (incident, summary, step) (volume_doctor_incident_info)))",
              "instant": true,
              "format": "table"
            }
          ]
        },
        {
          "id": 28,
          "type": "bargauge",
          "title": "Resolved, by cause",
          "description": "In the time range. It adds up each step's growth, because increase() misses the first incident of each cause. One that resolves just after a gap in scraping is left out.",
          "gridPos": {"x": 0, "y": 13, "w": 8, "h": 7},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "interval": "1m",
          "maxDataPoints": 10000,
          "fieldConfig": {"defaults": {"unit": "short", "min": 0, "color": {"mode": "fixed", "fixedColor": "blue"}}},
          "options": {"orientation": "horizontal", "displayMode": "basic", "reduceOptions": {"calcs": ["lastNotNull"]}},
          "targets": [
            {
              "refId": "A",
              "expr": "sort_desc(sum_over_time(sum by (cause) ((volume_doctor_incident_duration_seconds_count - volume_doctor_incident_duration_seconds_count offset $__interval >= 0 or volume_doctor_incident_duration_seconds_count) and on (job, instance) volume_doctor_build_info offset $__interval)[$__range:$__interval]) > 0)",
              "instant": true,
              "legendFormat": "{{cause}}"
            }
          ]
        },
        {
          "id": 29,
          "type": "bargauge",
          "title": "Time lost, by cause",
          "description": "The total duration of the incidents that were resolved in the time range.",
          "gridPos": {"x": 8, "y": 13, "w": 8, "h": 7},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "interval": "1m",
          "maxDataPoints": 10000,
          "fieldConfig": {"defaults": {"unit": "s", "min": 0, "color": {"mode": "fixed", "fixedColor": "blue"}}},
          "options": {"orientation": "horizontal", "displayMode": "basic", "reduceOptions": {"calcs": ["lastNotNull"]}},
          "targets": [
            {
              "refId": "A",
              "expr": "sort_desc(sum_over_time(sum by (cause) ((volume_doctor_incident_duration_seconds_sum - volume_doctor_incident_duration_seconds_sum offset $__interval >= 0 or volume_doctor_incident_duration_seconds_sum) and on (job, instance) volume_doctor_build_info offset $__interval)[$__range:$__interval]) > 0)",
              "instant": true,
              "legendFormat": "{{cause}}"
            }
          ]
        },
        {
          "id": 30,
          "type": "bargauge",
          "title": "Mean duration, by cause",
          "description": "Of the incidents that were resolved in the time range.",
          "gridPos": {"x": 16, "y": 13, "w": 8, "h": 7},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "interval": "1m",
          "maxDataPoints": 10000,
          "fieldConfig": {"defaults": {"unit": "s", "min": 0, "color": {"mode": "fixed", "fixedColor": "blue"}}},
          "options": {"orientation": "horizontal", "displayMode": "basic", "reduceOptions": {"calcs": ["lastNotNull"]}},
          "targets": [
            {
              "refId": "A",
              "expr": "sort_desc(sum_over_time(sum by (cause) ((volume_doctor_incident_duration_seconds_sum - volume_doctor_incident_duration_seconds_sum offset $__interval >= 0 or volume_doctor_incident_duration_seconds_sum) and on (job, instance) volume_doctor_build_info offset $__interval)[$__range:$__interval]) / (sum_over_time(sum by (cause) ((volume_doctor_incident_duration_seconds_count - volume_doctor_incident_duration_seconds_count offset $__interval >= 0 or volume_doctor_incident_duration_seconds_count) and on (job, instance) volume_doctor_build_info offset $__interval)[$__range:$__interval]) > 0))",
              "instant": true,
              "legendFormat": "{{cause}}"
            }
          ]
        },
        {"id": 7, "type": "row", "title": "Volumes", "gridPos": {"x": 0, "y": 20, "w": 24, "h": 1}},
        {
          "id": 8,
          "type": "table",
          "title": "Stuck now",
          "gridPos": {"x": 0, "y": 21, "w": 24, "h": 9},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "s"}},
          "transformations": [
            {
              "id": "organize",
              "options": {
                "excludeByName": {"Time": true},
                "renameByName": {"Value": "stuck for"},
                "indexByName": {
                  "namespace": 0,
                  "workload": 1,
                  "cause": 2,
                  "outlook": 3,
                  "Value": 4,
                  "stage": 5,
                  "kind": 6,
                  "name": 7,
                  "node": 8,
                  "driver": 9
                }
              }
            }
          ],
          "targets": [
            {
              "refId": "A",
              "expr": "sort_desc(time() - min by (namespace, kind, name, workload, cause, stage, outlook, driver, node) (volume_doctor_stuck_since_timestamp_seconds{namespace=~\"$namespace\"}))",
              "instant": true,
              "format": "table"
            }
          ]
        },
        {
          "id": 9,
          "type": "timeseries",
          "title": "By cause",
          "gridPos": {"x": 0, "y": 30, "w": 8, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
          "targets": [
            {
              "refId": "A",
              "expr": "count by (cause) (group by (namespace, kind, name, cause) (volume_doctor_stuck_since_timestamp_seconds{namespace=~\"$namespace\"}))",
              "legendFormat": "{{cause}}"
            }
          ]
        },
        {
          "id": 10,
          "type": "timeseries",
          "title": "By node",
          "gridPos": {"x": 8, "y": 30, "w": 8, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
          "targets": [
            {
              "refId": "A",
              "expr": "count by (node) (group by (namespace, kind, name, node) (volume_doctor_stuck_since_timestamp_seconds{namespace=~\"$namespace\"}))",
              "legendFormat": "{{node}}"
            }
          ]
        },
        {
          "id": 11,
          "type": "timeseries",
          "title": "By driver",
          "gridPos": {"x": 16, "y": 30, "w": 8, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
          "targets": [
            {
              "refId": "A",
              "expr": "count by (driver) (group by (namespace, kind, name, driver) (volume_doctor_stuck_since_timestamp_seconds{namespace=~\"$namespace\"}))",
              "legendFormat": "{{driver}}"
            }
          ]
        },
        {"id": 12, "type": "row", "title": "Remediation and risk", "gridPos": {"x": 0, "y": 38, "w": 24, "h": 1}},
        {
          "id": 13,
          "type": "timeseries",
          "title": "Plans",
          "gridPos": {"x": 0, "y": 39, "w": 8, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
          "targets": [
            {
              "refId": "A",
              "expr": "max by (action, state) (volume_doctor_remediation_states) > 0",
              "legendFormat": "{{action}} {{state}}"
            }
          ]
        },
        {
          "id": 14,
          "type": "timeseries",
          "title": "Actions in the last hour",
          "gridPos": {"x": 8, "y": 39, "w": 8, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
          "targets": [
            {
              "refId": "A",
              "expr": "sum by (action, result) (increase(volume_doctor_remediations_total[1h])) > 0",
              "legendFormat": "{{action}} {{result}}"
            }
          ]
        },
        {
          "id": 15,
          "type": "timeseries",
          "title": "Workloads that will stall",
          "gridPos": {"x": 16, "y": 39, "w": 8, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
          "targets": [
            {
              "refId": "A",
              "expr": "sum by (risk) (max by (namespace, risk) (volume_doctor_at_risk_workloads{namespace=~\"$namespace\"}))",
              "legendFormat": "{{risk}}"
            }
          ]
        },
        {"id": 16, "type": "row", "title": "Controller", "gridPos": {"x": 0, "y": 47, "w": 24, "h": 1}},
        {
          "id": 17,
          "type": "timeseries",
          "title": "Reconciles",
          "gridPos": {"x": 0, "y": 48, "w": 8, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "ops", "min": 0}},
          "targets": [
            {
              "refId": "A",
              "expr": "sum(rate(volume_doctor_reconciles_total[$__rate_interval]))",
              "legendFormat": "reconciles"
            }
          ]
        },
        {
          "id": 18,
          "type": "timeseries",
          "title": "Reconcile time, p99",
          "gridPos": {"x": 8, "y": 48, "w": 8, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "s", "min": 0}},
          "targets": [
            {
              "refId": "A",
              "expr": "histogram_quantile(0.99, sum by (le) (rate(volume_doctor_reconcile_duration_seconds_bucket[$__rate_interval])))",
              "legendFormat": "p99"
            }
          ]
        },
        {
          "id": 19,
          "type": "timeseries",
          "title": "Backlog",
          "gridPos": {"x": 16, "y": 48, "w": 8, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
          "targets": [
            {"refId": "A", "expr": "max(volume_doctor_publish_queue_depth)", "legendFormat": "diagnoses waiting"},
            {"refId": "B", "expr": "max(volume_doctor_oldest_pending_seconds)", "legendFormat": "longest wait, seconds"}
          ]
        },
        {
          "id": 20,
          "type": "timeseries",
          "title": "Writes",
          "gridPos": {"x": 0, "y": 56, "w": 8, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "ops", "min": 0}},
          "targets": [
            {
              "refId": "A",
              "expr": "sum by (result) (rate(volume_doctor_writes_total[$__rate_interval]))",
              "legendFormat": "{{result}}"
            }
          ]
        },
        {
          "id": 21,
          "type": "timeseries",
          "title": "API requests",
          "gridPos": {"x": 8, "y": 56, "w": 8, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "reqps", "min": 0}},
          "targets": [
            {
              "refId": "A",
              "expr": "sum by (verb, code) (rate(volume_doctor_api_requests_total[$__rate_interval]))",
              "legendFormat": "{{verb}} {{code}}"
            }
          ]
        },
        {
          "id": 22,
          "type": "timeseries",
          "title": "API request time, p99",
          "gridPos": {"x": 16, "y": 56, "w": 8, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "s", "min": 0}},
          "targets": [
            {
              "refId": "A",
              "expr": "histogram_quantile(0.99, sum by (le, verb) (rate(volume_doctor_api_request_duration_seconds_bucket[$__rate_interval])))",
              "legendFormat": "{{verb}}"
            }
          ]
        },
        {
          "id": 23,
          "type": "timeseries",
          "title": "Cached objects",
          "gridPos": {"x": 0, "y": 64, "w": 8, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
          "targets": [{"refId": "A", "expr": "max by (kind) (volume_doctor_cached_objects)", "legendFormat": "{{kind}}"}]
        },
        {
          "id": 24,
          "type": "timeseries",
          "title": "Memory",
          "gridPos": {"x": 8, "y": 64, "w": 8, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "bytes", "min": 0}},
          "targets": [
            {
              "refId": "A",
              "expr": "process_resident_memory_bytes and on (job, instance) volume_doctor_build_info",
              "legendFormat": "{{instance}}"
            }
          ]
        },
        {
          "id": 25,
          "type": "timeseries",
          "title": "CPU cores",
          "gridPos": {"x": 16, "y": 64, "w": 8, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
          "targets": [
            {
              "refId": "A",
              "expr": "rate(process_cpu_seconds_total[$__rate_interval]) and on (job, instance) volume_doctor_build_info",
              "legendFormat": "{{instance}}"
            }
          ]
        }
      ]
    }
