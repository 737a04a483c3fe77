//! What `diagnose -f` says of pasted text: nothing that the text does not show.

use std::process::Command;

use serde_json::json;

const MISSING: &str = "MountVolume.SetUp failed for volume \"tls\" : secret \"web-tls\" not found";

/// The exit status, and all that was printed on one line.
fn diagnose(inputs: &[&str], flags: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_volume-doctor"));
    command.arg("diagnose").args(flags);
    for (number, input) in inputs.iter().enumerate() {
        let path = folder.path().join(number.to_string());
        std::fs::write(&path, input).unwrap();
        command.arg("-f").arg(path);
    }
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[track_caller]
fn assert_says((code, text): (i32, String), expected_code: i32, said: &[&str], unsaid: &[&str]) {
    assert_eq!(code, expected_code, "{text}");
    said.iter().for_each(|words| assert!(text.contains(words), "lacks {words}: {text}"));
    unsaid.iter().for_each(|words| assert!(!text.contains(words), "has {words}: {text}"));
}

#[test]
fn no_name_or_namespace_is_invented() {
    let said = ["SecretNotFound Pod (not shown) (", "in its namespace", "kubectl get secrets 2."];
    assert_says(diagnose(&[MISSING], &[]), 1, &said, &["default", "unnamed", "'(not"]);
    assert_says(diagnose(&[MISSING], &["-n", "shop"]), 1, &["in namespace shop", "get secrets -n shop"], &[]);
    assert_says(diagnose(&[MISSING], &["-o", "json"]), 1, &[r#""namespace": """#], &["default", "stuckSince"]);
}

#[test]
fn a_namespace_comes_from_the_one_object_of_the_same_name() {
    let row = format!("1m Warning FailedMount pod/web {MISSING}");
    let pod = |name: &str, namespace: &str| {
        format!(
            "kind: Pod\nmetadata: {{name: {name}, namespace: {namespace}}}\nspec: {{nodeName: n1}}\nstatus: {{phase: Pending}}\n"
        )
    };
    let (web, twin, other) = (pod("web", "shop"), pod("web", "test"), pod("db", "shop"));
    for inputs in [[&*row, &web], [&web, &row]] {
        assert_says(diagnose(&inputs, &[]), 1, &["SecretNotFound Pod shop/web", "taken to be shop", "1 object"], &[]);
    }
    for inputs in [&[&*row, &web, &twin][..], &[&row, &other]] {
        assert_says(diagnose(inputs, &[]), 1, &["SecretNotFound Pod web"], &["-n shop"]);
    }
}

#[test]
fn an_age_is_given_only_where_the_text_shows_one() {
    let row = |age: &str| format!("Warning FailedMount {age} kubelet {MISSING}\n");
    assert_says(diagnose(&[&row("1m (x4 over 9m)")], &[]), 1, &["stuck for at least 9m"], &[]);
    assert_says(diagnose(&[&row("<unknown>").repeat(3)], &[]), 1, &[], &["stuck for"]);
    let dated = row("2020-06-01T11:00:00Z");
    assert_says(diagnose(&[&dated], &[]), 1, &[], &["stuck for"]);
    assert_says(diagnose(&[&dated], &["--now", "2020-06-01T11:05:00Z"]), 1, &["stuck for at least 5m"], &[]);
}

const STARTED: &str = "1m Normal Started pod/web Started container web\n";

#[test]
fn what_shows_no_cluster_is_no_all_clear() {
    let manifest = |kind: &str| format!("apiVersion: v1\nkind: {kind}\nmetadata:\n  name: web\nspec: {{}}\n");
    for input in [
        manifest("Service"),
        manifest("Pod"),
        manifest("PersistentVolume"),
        format!("apiVersion: v1\nkind: List\nitems:\n- {}", manifest("Service").replace('\n', "\n  ")),
        format!("# When a Pod waits\n\nIt should end so:\n\n```\n{STARTED}```\n"),
        format!("Look for FailedMount.\n\n{STARTED}"),
        format!("{STARTED}1m Warning FileSystemResizeFailed pod/web no"),
        format!("{STARTED}1m Warning VolumeFailedDelete persistentvolume/pv-1 no"),
        "1m Normal ScalingReplicaSet deployment/web Scaled up".into(),
    ] {
        assert_says(diagnose(&[&input], &[]), 2, &["error:"], &["Nothing is stuck"]);
    }
    assert_says(diagnose(&[&format!("shop {STARTED}")], &["-n", "test"]), 2, &["check the namespace"], &[]);
    for input in ["apiVersion: v1\nitems: []\nkind: List\n".into(), manifest("Pod") + "status: {phase: Running}\n"] {
        assert_says(diagnose(&[&input], &[]), 0, &["Nothing is stuck"], &[]);
    }
}

#[test]
fn recovery_in_text_says_what_it_rests_on() {
    let failed = |name: &str| format!("5m Warning FailedMount pod/{name} {MISSING}\n");
    let said = ["not the cluster", "Past its volumes, by its state or its latest events: Pod web"];
    for input in [STARTED.into(), format!("# It is over\n{}{STARTED}", failed("web"))] {
        assert_says(diagnose(&[&input], &[]), 0, &said, &["Nothing is stuck"]);
    }
    assert_says(diagnose(&[&(failed("db") + STARTED)], &["web"]), 0, &said, &["db"]);
}

#[test]
fn a_dump_of_events_alone_gives_what_their_table_does() {
    let event = |name: &str, uid: &str, minute: u8, reason: &str, message: &str| {
        let about = json!({"kind": "Pod", "namespace": "shop", "name": name, "uid": uid});
        json!({
            "kind": "Event", "metadata": {"name": format!("{name}.{minute}"), "namespace": "shop"}, "involvedObject": about,
            "reason": reason, "message": message, "lastTimestamp": format!("2026-06-01T11:0{minute}:00Z"),
        })
    };
    let mut forged = event("victim", "5", 1, "FailedMount", MISSING);
    forged["metadata"]["namespace"] = "other".into();
    let events = json!([
        event("web", "1", 1, "FailedMount", MISSING),
        event("recovered", "2", 3, "Started", "Started container"),
        event("recovered", "2", 2, "FailedMount", MISSING),
        event("replaced", "3", 1, "FailedMount", MISSING),
        event("replaced", "4", 2, "Scheduled", "Successfully assigned shop/replaced to n1"),
        forged,
    ])
    .to_string();
    let newer = events.replace("involvedObject", "regarding").replace("\"message\"", "\"note\"");
    for events in [&events, &newer] {
        assert_says(diagnose(&[events], &[]), 1, &["SecretNotFound Pod shop/web", " 1 object stuck"], &["victim"]);
    }
    // Beside Pods, these are the Events of one that has gone.
    let pod = "kind: Pod\nmetadata: {name: db, namespace: shop}\nstatus: {phase: Running}\n";
    assert_says(diagnose(&[&events, pod], &[]), 0, &[], &["web"]);
}

#[test]
fn the_events_of_a_dumped_stateful_set_are_not_taken_for_text() {
    let dump = include_str!("cases/ClaimNotCreated/faulty.yaml");
    assert_says(diagnose(&[dump], &[]), 1, &["ClaimNotCreated StatefulSet shop/db"], &["from text"]);
    let events = dump.split_once("---").unwrap().1;
    assert_says(diagnose(&[events], &[]), 1, &["ClaimNotCreated StatefulSet shop/db", "from text"], &[]);
}

#[test]
fn the_driver_comes_from_the_text_where_no_object_names_it() {
    let path = format!("/var/lib/kubelet/plugins/kubernetes.io/csi/smb.example.com/{}/globalmount", "0".repeat(64));
    let failed = format!("MountVolume.MountDevice failed for volume \"pv-1\" : mount {path}: permission denied");
    let refused = "Warning ProvisioningFailed 1m smb.example.com_ctl-0_5b1e failed to provision volume: quota exceeded";
    let (row, named) = (format!("shop 1m Warning FailedMount pod/web {failed}"), r#""driver": "smb.example.com""#);
    for input in [&failed, &row, refused] {
        assert_says(diagnose(&[input], &["-o", "json"]), 1, &[named], &[]);
    }
    let pod =
        "kind: Pod\nmetadata: {name: web, namespace: shop, uid: a}\nspec: {nodeName: n1}\nstatus: {phase: Pending}\n";
    let two = format!("{row}\n{}", row.replace("smb.", "nfs."));
    for inputs in [&[pod, &row][..], &[&two], &[&failed.replace("smb.example.com", "pv")]] {
        assert_says(diagnose(inputs, &["-o", "json"]), 1, &[], &["\"driver\""]);
    }
}

#[test]
fn a_path_shows_that_a_pasted_volume_is_storage() {
    let row = |plugin: &str| {
        format!(
            "Warning FailedMount 1m kubelet, n1 MountVolume.SetUp failed for volume \"a\" : \
             mount /var/lib/kubelet/pods/1/volumes/kubernetes.io~{plugin}/a: no space left on device"
        )
    };
    assert_says(diagnose(&[&row("nfs")], &[]), 1, &["n1 cannot mount it"], &[]);
    assert_says(diagnose(&[&row("empty-dir")], &[]), 1, &[], &["cannot mount it"]);
}
