//! `diagnose -f` and `audit -f` as a user runs them: one verdict whatever the form, and exit 2 for what cannot be used.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

const DUMP: &str = include_str!("../examples/rollout-deadlock.yaml");

struct Outcome {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Outcome {
    /// The subject and cause of each diagnosis.
    #[track_caller]
    fn verdicts(&self) -> Vec<String> {
        let list: Value = serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{}", self.stderr));
        let diagnoses = list["items"].as_array().unwrap();
        assert_eq!(self.code, Some(i32::from(!diagnoses.is_empty())));
        let verdict = |diagnosis: &Value| {
            let subject = &diagnosis["spec"]["subject"];
            [&subject["kind"], &subject["name"], &diagnosis["status"]["cause"]]
                .map(|part| part.as_str().unwrap())
                .join(" ")
        };
        diagnoses.iter().map(verdict).collect()
    }
}

fn run(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { code: output.status.code(), stdout, stderr }
}

fn command(verb: &str, path: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_volume-doctor"));
    command.args([verb, "-o", "json", "-f"]).arg(path);
    command
}

fn on_file(verb: &str, content: impl AsRef<[u8]>) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("capture");
    fs::write(&path, content).unwrap();
    run(&mut command(verb, &path))
}

fn diagnose(content: impl AsRef<[u8]>) -> Outcome {
    on_file("diagnose", content)
}

fn list() -> Value {
    serde_saphyr::from_str_with_options(DUMP, serde_saphyr::options! { strict_booleans: true }).unwrap()
}

fn items() -> Vec<Value> {
    list()["items"].as_array().unwrap().clone()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn expected_verdicts() -> Vec<String> {
    let verdicts = diagnose(DUMP).verdicts();
    assert!(verdicts.iter().any(|verdict| verdict.ends_with("RollingUpdateDeadlock")), "{verdicts:?}");
    verdicts
}

#[test]
fn every_form_of_a_dump_gives_the_same_output() {
    expected_verdicts();
    let expected = diagnose(DUMP).stdout;
    let document = |item| format!("---\n{}", serde_saphyr::to_string(item).unwrap());
    let power_shell = format!("\u{feff}{}", DUMP.replace('\n', "\r\n"));
    let forms: [(&str, Vec<u8>); 7] = [
        ("JSON", format!("{:#}", list()).into()),
        ("array", json!(items()).to_string().into()),
        ("objects in a row", items().iter().map(Value::to_string).collect::<String>().into()),
        ("documents", items().iter().map(document).collect::<String>().into()),
        ("ticket", format!("```\n$ kubectl get all -o yaml\nWarning: deprecated\n{DUMP}```\n").into()),
        ("UTF-16", power_shell.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("gzip", gzip(DUMP.as_bytes())),
    ];
    for (form, content) in forms {
        let outcome = diagnose(content);
        assert_eq!(outcome.stdout, expected, "{form}: {}", outcome.stderr);
    }
}

#[test]
fn standard_input_and_a_folder_are_read() {
    let folder = tempfile::tempdir().unwrap();
    for (number, item) in items().iter().enumerate() {
        fs::write(folder.path().join(format!("{number}.json")), item.to_string()).unwrap();
    }
    fs::write(folder.path().join("notes.md"), "It broke at three.\n").unwrap();
    let outcome = run(&mut command("diagnose", folder.path()));
    assert_eq!(outcome.verdicts(), expected_verdicts());
    assert!(outcome.stderr.contains("notes.md"), "{}", outcome.stderr);

    let dump = fs::File::open(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/rollout-deadlock.yaml")).unwrap();
    assert_eq!(run(command("diagnose", Path::new("-")).stdin(dump)).verdicts(), expected_verdicts());
}

#[test]
fn a_support_bundle_gives_the_same_verdict() {
    let mut archive = tar::Builder::new(Vec::new());
    for (kind, name) in [
        ("Pod", "pods"),
        ("PersistentVolumeClaim", "pvcs"),
        ("Deployment", "deployments"),
        ("ReplicaSet", "replicasets"),
        ("Event", "events"),
        ("Node", "nodes"),
        ("PersistentVolume", "pvs"),
        ("VolumeAttachment", "volumeattachments"),
    ] {
        let mut files = std::collections::BTreeMap::<String, Vec<Value>>::new();
        for mut item in items().into_iter().filter(|item| item["kind"] == kind) {
            item.as_object_mut().unwrap().retain(|key, _| key != "kind" && key != "apiVersion");
            let path =
                item["metadata"]["namespace"].as_str().map_or(name.into(), |namespace| format!("{name}/{namespace}"));
            files.entry(format!("bundle/cluster-resources/{path}.json")).or_default().push(item);
        }
        for (path, items) in files {
            let (mut header, content) = (tar::Header::new_gnu(), json!(items).to_string());
            header.set_size(content.len() as u64);
            archive.append_data(&mut header, path, content.as_bytes()).unwrap();
        }
    }
    assert_eq!(diagnose(gzip(&archive.into_inner().unwrap())).verdicts(), expected_verdicts());
}

#[test]
fn pasted_text_is_diagnosed() {
    let missing = "MountVolume.SetUp failed for volume \"tls\" : secret \"web-tls\" not found";
    let rows = format!(
        "Normal Scheduled 9m default-scheduler Successfully assigned shop/web to n1\nWarning FailedMount 2m (x9 over 9m) kubelet {missing}\n"
    );
    let claim =
        "3m Warning ProvisioningFailed persistentvolumeclaim/data storageclass.storage.k8s.io \"fast\" not found";
    let log =
        "I0601 11:00:00.000001 1 csi_handler.go:9] Error processing \"csi-1\": failed to detach: node \"n1\" not found";
    for (text, verdict) in [
        (rows.as_str(), "Pod web SecretNotFound"),
        (missing, "Pod (not shown) SecretNotFound"),
        (claim, "PersistentVolumeClaim data StorageClassNotFound"),
        (log, "VolumeAttachment csi-1 OrphanedAttachment"),
    ] {
        assert_eq!(diagnose(text).verdicts(), [verdict], "{text}");
    }
    let recovered = format!("{rows}Normal Started 1m kubelet Started container web\n");
    assert_eq!(diagnose(recovered).verdicts(), [""; 0]);
}

#[test]
fn manifests_without_workloads_pass_the_audit() {
    let outcome =
        on_file("audit", "---\n# Source: chart/service.yaml\napiVersion: v1\nkind: Service\nmetadata:\n  name: web\n");
    assert!(outcome.code == Some(0) && outcome.stderr.contains("has no workload"), "{}", outcome.stderr);
}

#[test]
fn unusable_input_exits_2_with_the_name_and_the_cause() {
    let cut = &DUMP[..DUMP.rfind("\n- ").unwrap() + 1];
    let undecodable = "kind: Pod\nmetadata:\n  name: web\nspec:\n  volumes: hunter2\n";
    for (content, cause) in [
        ("", "capture: is empty"),
        ("hello\n", "capture: holds no Kubernetes objects"),
        ("NAME READY STATUS\nweb 0/1 ContainerCreating\n", "capture, line 1: this is a table"),
        (cut, "the input is cut short"),
        ("{\"kind\": \"Pod\",\n\"metadata\": {,}}", "capture, line 2: malformed JSON"),
        (undecodable, "web cannot be decoded"),
    ] {
        for verb in ["diagnose", "audit"] {
            let Outcome { code, stdout, stderr } = on_file(verb, content);
            assert_eq!((code, stdout.as_str()), (Some(2), ""), "{stderr}");
            assert!(stderr.contains(cause) && !stderr.contains("hunter2"), "{stderr}");
        }
    }
    let missing = run(&mut command("diagnose", Path::new("no-such-dump.yaml")));
    assert!(
        missing.code == Some(2) && missing.stderr.contains("no-such-dump.yaml: does not exist"),
        "{}",
        missing.stderr
    );
}
