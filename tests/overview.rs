//! `diagnose` with many incidents, as a user runs it and then runs what it prints.

use serde_json::{Value, json};
use std::{collections::BTreeSet, fs, path::Path, process::Command};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");
const DIAGNOSE: &str = "volume-doctor diagnose --now 2026-12-01T10:20:00Z";

/// Standard output. Each line here has findings.
fn shell(line: &str, folder: &Path) -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_volume-doctor")).parent().unwrap();
    let mut command = Command::new("/bin/sh");
    let output = command.args(["-c", line]).env_clear().env("PATH", programs).current_dir(folder).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// A folder with the cases, and with four incidents that outrank any of them.
fn crowded() -> tempfile::TempDir {
    let pod = |(set, replica): (u32, u32)| {
        let owner = json!({"kind": "StatefulSet", "name": format!("db{set}"), "controller": true});
        let name = format!("db{set}-{replica}");
        let pod = json!({
            "kind": "Pod", "apiVersion": "v1",
            "metadata": {"name": name, "namespace": "crowd", "creationTimestamp": "2026-12-01T10:05:00Z", "ownerReferences": [owner]},
            "spec": {"nodeName": "node-1", "volumes": [{"name": "config", "configMap": {"name": "settings"}}]},
            "status": {"phase": "Pending"},
        });
        let event = json!({
            "kind": "Event", "apiVersion": "v1", "metadata": {"name": name, "namespace": "crowd"},
            "involvedObject": {"kind": "Pod", "name": name}, "reason": "FailedMount",
            "message": "MountVolume.SetUp failed for volume \"config\" : configmap \"settings\" not found",
        });
        [pod, event]
    };
    let dump = Value::from_iter((0..4).flat_map(|set| (0..9 - set).map(move |replica| (set, replica))).flat_map(pod));
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("the crowd's.json"), dump.to_string()).unwrap();
    std::os::unix::fs::symlink(CASES, folder.path().join("cases")).unwrap();
    folder
}

fn with_case(case: &str) -> String {
    format!("{DIAGNOSE} -f \"the crowd's.json\" -f cases/cluster.yaml -f cases/{case}")
}

#[test]
fn many_incidents_read_as_a_table_the_worst_and_the_rest() {
    let shown = shell(&with_case("OrphanedAttachment/faulty.yaml"), crowded().path());
    insta::with_settings!({snapshot_path => ".", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!("overview", shown)
    });
}

#[test]
fn each_printed_command_shows_its_incident_in_full() {
    let (folder, mut roots) = (crowded(), BTreeSet::new());
    let files = fs::read_dir(CASES).unwrap().flat_map(|cause| fs::read_dir(cause.unwrap().path())).flatten();
    for file in files.map(|file| file.unwrap().path()) {
        let case = file.strip_prefix(CASES).unwrap().to_str().unwrap();
        if !case.contains("/faulty") || !case.ends_with(".yaml") || case.contains(".dump") {
            continue;
        }
        let shown = shell(&with_case(case), folder.path());
        let rows = shown.lines().skip(3).take_while(|line| !line.is_empty());
        for row in rows.skip(4).map(|row| row.split_whitespace().collect::<Vec<_>>()) {
            let (_, entry) = shown.split_once(&format!("\n{}. ", row[0])).unwrap();
            let command = entry.lines().find(|line| line.starts_with("    volume-doctor diagnose")).unwrap();
            let (full, headline) = (shell(command, folder.path()), entry.lines().next().unwrap());
            assert!(full.contains(headline) && full.contains("What to do"), "{command}: {full}");
            roots.insert(row[2].to_owned());
        }
    }
    for root in ["CSIDriver", "StorageClass", "Node", "claim", "PV", "Deployment", "Pod"] {
        assert!(roots.contains(root), "no case has a {root} as its root");
    }
}

#[test]
fn a_command_keeps_what_shapes_the_answer_and_says_when_it_needs_the_input_again() {
    let shown = shell(&format!("{DIAGNOSE} --stuck-after 2m -f - < \"the crowd's.json\""), crowded().path());
    let command = "diagnose pod/db1-0 -n crowd -f - --now 2026-12-01T10:20:00Z --stuck-after 120s\n";
    assert!(shown.contains(command) && shown.replace('\n', " ").contains("same input again"), "{shown}");
}
