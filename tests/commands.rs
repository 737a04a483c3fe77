//! The commands that need no cluster, as a user runs them.

use serde_json::{Value, json};
use std::{
    io::Write,
    process::{Command, Stdio},
};

const DEADLOCK: &str = include_str!("../examples/rollout-deadlock.yaml");
const ORPHAN: &str = include_str!("../examples/orphaned-attachment.yaml");

const MANIFESTS: &str = "
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template: {spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}
";

struct Outcome {
    code: i32,
    stdout: String,
    stderr: String,
}

fn run_with(arguments: &str, input: &str, environment: &[(&str, &str)]) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_volume-doctor"));
    command.args(arguments.split(' ')).env_clear().envs(environment.iter().copied());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command that rejects its arguments does not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { code: output.status.code().unwrap(), stdout, stderr }
}

fn run(arguments: &str, input: &str) -> Outcome {
    run_with(arguments, input, &[])
}

fn items(outcome: &Outcome) -> Vec<Value> {
    let list: Value = serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{}", outcome.stderr));
    list["items"].as_array().unwrap().clone()
}

/// A Pod that waits for a ConfigMap, and the Event that says so.
fn stuck_pod(name: &str, message: &str) -> [Value; 2] {
    let owner = json!({"kind": "StatefulSet", "name": "db", "controller": true});
    let pod = json!({
        "kind": "Pod", "apiVersion": "v1",
        "metadata": {"name": name, "namespace": "shop", "uid": name, "ownerReferences": [owner]},
        "spec": {"nodeName": "node-1", "volumes": [{"name": "config", "configMap": {"name": "settings"}}]},
        "status": {"phase": "Pending"},
    });
    let event = json!({
        "kind": "Event", "apiVersion": "v1", "metadata": {"name": name, "namespace": "shop"},
        "involvedObject": {"kind": "Pod", "name": name}, "reason": "FailedMount",
        "message": format!("MountVolume.SetUp failed for volume \"config\" : configmap \
    \"settings\" not found{message}"),
    });
    [pod, event]
}

#[test]
fn the_terminal_gets_the_verdict_the_chain_the_outlook_and_the_steps_in_that_order() {
    let Outcome { code, stdout, .. } = run("diagnose -f -", DEADLOCK);
    let parts = [
        "RollingUpdateDeadlock",
        "Old Pod",
        "→ claim",
        "→ attachment",
        "✗ holder",
        "Waiting will not help",
        "kubectl scale",
    ];
    let positions = parts.map(|part| stdout.find(part).unwrap_or_else(|| panic!("no {part} in {stdout}")));
    assert!(code == 1 && positions.is_sorted(), "{stdout}");
}

#[test]
fn colour_is_for_terminals_and_yields_to_no_color() {
    let is_coloured = |environment| run_with("diagnose -f -", DEADLOCK, environment).stdout.contains('\u{1b}');
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn many_pods_with_one_fault_are_one_entry_but_stay_apart_in_json() {
    let dump = Value::from_iter((0..20).flat_map(|number| stuck_pod(&format!("db-{number}"), ""))).to_string();
    let stdout = run("diagnose -f -", &dump).stdout;
    assert!(stdout.matches("What to do").count() == 1 && stdout.contains("19 more"), "{stdout}");
    assert_eq!(items(&run("diagnose -f - -o json", &dump)).len(), 20);
}

#[test]
fn a_target_or_namespace_narrows_it_and_a_mistyped_one_is_an_error() {
    let dump = Value::from_iter(["db-0", "db-1"].into_iter().flat_map(|name| stuck_pod(name, ""))).to_string();
    for (narrowing, found) in [("db-1", 1), ("pod/db-1", 1), ("sts/db", 2), ("node/node-1", 2), ("-n shop", 2)] {
        assert_eq!(items(&run(&format!("diagnose -f - -o json {narrowing}"), &dump)).len(), found, "{narrowing}");
    }
    for mistake in ["db-2", "deployment/db", "-n shpo", "secret/db"] {
        assert_eq!(run(&format!("diagnose -f - {mistake}"), &dump).code, 2, "{mistake}");
    }
}

#[test]
fn hostile_names_and_messages_stay_short_harmless_text() {
    let hostile = format!("\u{1b}]0;title\u{7}'$(reboot)\u{202e}{}", "x".repeat(1 << 20));
    let dump = json!(stuck_pod(&hostile, &hostile)).to_string();
    for arguments in ["diagnose -f -", "diagnose -f - -o yaml", "snapshot -f - -o json"] {
        let Outcome { stdout, stderr, .. } = run(arguments, &dump);
        assert!(stdout.contains("settings") && stdout.len() < 30_000, "{arguments}: {} bytes", stdout.len());
        assert!(!(stdout + &stderr).contains(['\u{1b}', '\u{7}', '\u{202e}']), "{arguments}");
    }
    let diagnoses = items(&run("diagnose -f - -o json", &dump));
    let steps = diagnoses[0]["status"]["findings"][0]["steps"].as_array().unwrap();
    assert!(steps.iter().all(|step| !step["command"].to_string().contains("reboot")), "{steps:?}");
}

#[test]
fn a_snapshot_diagnoses_like_its_source() {
    for dump in [DEADLOCK, ORPHAN] {
        let expected = items(&run("diagnose -f - -o json", dump));
        assert!(!expected.is_empty());
        for format in ["yaml", "json"] {
            let snapshot = run(&format!("snapshot -f - -o {format}"), dump).stdout;
            assert_eq!(items(&run("diagnose -f - -o json", &snapshot)), expected);
        }
    }
}

#[test]
fn a_waiting_pod_without_a_name_is_no_all_clear() {
    let pod = |status| json!({"kind": "Pod", "metadata": {"generateName": "web-"}, "status": status}).to_string();
    let Outcome { code, stderr, .. } = run("diagnose -f -", &pod(json!({"phase": "Pending"})));
    assert!(code == 2 && stderr.contains("no `metadata.name`"), "{stderr}");
    assert_eq!(run("audit -f -", &format!("{MANIFESTS}---\n{}", pod(json!({})))).code, 1);
}

#[test]
fn a_snapshot_with_an_access_review_can_be_read() {
    let review = include_str!("cases/DriverForbidden/faulty-attacher.yaml");
    let snapshot = run("snapshot -f -", &format!("{}\n---\n{review}", include_str!("cases/cluster.yaml"))).stdout;
    let nameless = snapshot
        .replace("  kind: SubjectAccessReview\n  metadata:\n    name: attacher\n", "  kind: SubjectAccessReview\n");
    assert!(nameless.contains("  kind: SubjectAccessReview\n  spec:"), "{nameless}");
    let diagnoses = items(&run("diagnose -f - -o json --now 2026-12-01T10:20:00Z", &nameless));
    assert_eq!(diagnoses[0]["status"]["cause"], "DriverForbidden");
}

#[test]
fn a_snapshot_keeps_a_drivers_name_and_a_workloads_writers_and_nothing_beside_them() {
    let pod = |name: &str, sidecar: &str| {
        let env = json!([{"name": "DRIVER_NAME", "value": format!("{name}.example.com")}, {"name": "KEY", "value": "hunter2"}]);
        let containers = json!([{"name": "main", "args": ["--token=hunter2"], "env": env}, {"name": sidecar}]);
        json!({"kind": "Pod", "metadata": {"name": name}, "spec": {"containers": containers}, "status": {"phase": "Pending"}})
    };
    let writer =
        json!({"manager": "argocd-controller", "fieldsV1": {"f:metadata": {"f:annotations": {"f:hunter2": {}}}}});
    let metadata = json!({"name": "web", "labels": {"app.kubernetes.io/instance": "shop"}, "managedFields": [writer]});
    let dump =
        json!([pod("granite", "csi-attacher"), pod("app", "proxy"), {"kind": "Deployment", "metadata": metadata}]);
    let snapshot = run("snapshot -f -", &dump.to_string()).stdout;
    assert!(
        snapshot.contains("--drivername=granite.example.com") && snapshot.contains("argocd-controller"),
        "{snapshot}"
    );
    assert!(!snapshot.contains("hunter2") && !snapshot.contains("app.example.com"), "{snapshot}");
    assert_eq!(run("snapshot -f -", &snapshot).stdout, snapshot);
}

#[test]
fn a_snapshot_leaves_out_whatever_could_be_secret() {
    let [mut pod, event] = stuck_pod("db-0", " with password=SECRET");
    let csi = json!({"driver": "d", "volumeHandle": "disk-1", "volumeAttributes": {"key": "SECRET"}, "nodeStageSecretRef": {"name": "SECRET"}});
    pod["metadata"]["annotations"] = json!({"kubectl.kubernetes.io/last-applied-configuration": "SECRET"});
    pod["spec"]["containers"] =
        json!([{"name": "app", "env": [{"value": "SECRET"}], "args": ["SECRET"], "command": ["SECRET"]}]);
    pod["status"]["containerStatuses"] =
        json!([{"lastState": {"terminated": {"reason": "Error", "message": "SECRET"}}}]);
    let volume = json!({"kind": "PersistentVolume", "metadata": {"name": "pv"}, "spec": {"csi": csi, "mountOptions": ["SECRET"]}});
    let class = json!({"kind": "StorageClass", "metadata": {"name": "fast"}, "parameters": {"key": "SECRET"}});
    let secret =
        json!({"kind": "Secret", "apiVersion": "v1", "metadata": {"name": "s"}, "stringData": {"key": "SECRET"}});
    let Outcome { stdout, stderr, .. } = run("snapshot -f -", &json!([pod, event, volume, class, secret]).to_string());
    assert!(stdout.contains("disk-1") && stdout.contains("db-0") && !stdout.contains("SECRET"), "{stdout}{stderr}");
}

#[test]
fn audit_warns_of_a_deadlock_in_rendered_manifests() {
    let outcome = run("audit -f - -o json", MANIFESTS);
    assert_eq!((outcome.code, &items(&outcome)[0]["cause"]), (1, &json!("RollingUpdateDeadlock")));
    assert!(run("audit -f - -n shop", MANIFESTS).stdout.contains("shop/web"));
    assert_eq!(run("audit -f -", &format!("{MANIFESTS}  strategy: {{type: Recreate}}\n")).code, 0);
    let unseen = run("audit -f -", MANIFESTS.split_once("---").unwrap().1);
    assert!(unseen.stderr.contains("default/data"), "{}", unseen.stderr);
    assert!(unseen.stdout.contains("that could be checked"), "{}", unseen.stdout);
}

#[test]
fn a_log_or_a_dump_without_workloads_does_not_pass_the_audit() {
    let log = "I0101 10:00:00.000000       1 csi_handler.go:251] Attaching \"csi-1\"\n".repeat(3);
    let dump = json!(stuck_pod("db-0", "it waits")).to_string();
    for (input, why) in [(log, "a log"), (dump, "no workloads")] {
        let Outcome { code, stdout, stderr } = run("audit -f -", &input);
        assert!(code == 2 && stdout.is_empty() && stderr.contains(why), "{stdout}{stderr}");
    }
    assert_eq!(run("audit -f -", MANIFESTS.split_once("---").unwrap().0).stdout, "Nothing was checked.\n");
}

#[test]
fn audit_owns_up_to_a_template_or_a_kind_that_it_did_not_see() {
    let rollout = "{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: shop}, \
        spec: {workloadRef: {kind: Deployment, name: base}}}\n";
    let Outcome { stdout, stderr, .. } = run("audit -f -", &format!("---\n{rollout}"));
    assert!(stderr.contains("default/shop") && stdout.contains("that could be checked"), "{stdout}{stderr}");
    let base = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: base}}\n";
    assert_eq!(run("audit -f -", &format!("---\n{rollout}---\n{base}")).stderr, "");

    let released = run("audit -f -", include_str!("../e2e/tests/released/snapshot.yaml"));
    assert!(released.stderr.contains("could not be read: rollouts, cronjobs, jobs"), "{}", released.stderr);
}

#[test]
fn a_diagnosis_passes_over_the_kinds_that_only_audit_reads() {
    let job = "{apiVersion: batch/v1, kind: Job, metadata: {name: a}, spec: {parallelism: many}}";
    let input = format!("{DEADLOCK}\n---\n{job}\n");
    assert_eq!(run("diagnose -f -", &input).stdout, run("diagnose -f -", DEADLOCK).stdout);
    assert_eq!(run("audit -f -", &input).code, 2);
}

#[test]
fn no_command_has_a_namespace_that_the_input_does_not_name() {
    let audit = run("audit -f -", MANIFESTS).stdout;
    assert!(audit.contains("Deployment web\n") && !audit.contains("default"), "{audit}");

    let pasted = "Warning FailedMount 2m (x9 over 9m) kubelet MountVolume.SetUp failed for volume \"c\" : configmap \"c\" not found\n";
    let Outcome { stdout, stderr, .. } = run("diagnose -f -", pasted);
    assert!(stdout.contains("kubectl get configmaps\n") && !stdout.contains("-n default"), "{stdout}");
    assert!(stderr.contains("names no namespace"), "{stderr}");
    assert!(run("diagnose -f - -n shop", pasted).stdout.contains("kubectl get configmaps -n shop"));
    let named = format!("Normal Scheduled 9m default-scheduler Successfully assigned default/web to n1\n{pasted}");
    assert!(run("diagnose -f -", &named).stdout.contains("kubectl get configmaps -n default"));
}

#[test]
fn manifests_of_which_only_some_name_a_namespace_get_a_note() {
    let elsewhere = "---\n{kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: logs, namespace: shop}}\n";
    let split = format!("{MANIFESTS}\n{elsewhere}");
    assert!(run("audit -f -", &split).stderr.contains("pass -n"));
    assert!(!run("audit -f - -n shop", &split).stderr.contains("pass -n"));
    assert!(!run("audit -f -", MANIFESTS).stderr.contains("pass -n"));
}

#[test]
fn manifests_are_no_clean_bill_of_health() {
    let outcome = run("diagnose -f -", MANIFESTS);
    assert!(outcome.code == 2 && outcome.stderr.contains("audit"), "{}", outcome.stderr);
}

#[test]
fn without_a_cluster_it_says_so() {
    for command in ["diagnose", "audit", "snapshot", "approve web", "run"] {
        let Outcome { code, stderr, .. } = run_with(command, "", &[("KUBECONFIG", "/nonexistent")]);
        assert!(code == 2 && stderr.contains("KUBECONFIG"), "{command}: {stderr}");
    }
}

#[test]
fn explain_and_completion_know_the_causes() {
    assert!(run("explain detachstuck", "").stdout.starts_with("DetachStuck\n"));
    assert!(run("explain", "").stdout.contains("SubPathInvalid"));
    let mistyped = run("explain deadlock", "");
    assert!(mistyped.code == 2 && mistyped.stderr.contains("RollingUpdateDeadlock"), "{}", mistyped.stderr);
    assert!(run("completion bash", "").stdout.contains("OrphanedAttachment"));
}

#[test]
fn the_request_id_is_shown_at_the_terminal_and_kept_out_of_the_status() {
    let id = "4f0c2a91-77b2-4e0d-9c11-0a5de1f3b8c6";
    let error = format!(
        "AttachVolume.Attach failed for volume \"pvc-1\" : rpc error: code = Internal desc = operation error EC2: \
         AttachVolume, https response error StatusCode: 403, RequestID: {id}, api error UnauthorizedOperation: no"
    );
    assert!(run("diagnose -f -", &error).stdout.contains(id));
    let stored = run("diagnose -f - -o json", &error).stdout;
    assert!(stored.contains("ProviderUnauthorized") && !stored.contains(id), "{stored}");
}
