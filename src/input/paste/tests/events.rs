use super::*;

const MESSAGE: &str = "MountVolume.SetUp failed for volume \"data\" : secret \"key\" not found";

#[test]
fn every_layout_gives_the_same_event() {
    for layout in [
        "  Warning  FailedMount  2m (x4 over 1h5m)  kubelet  MSG",
        "  Warning  FailedMount  2m (x4 over 65m)  kubelet, n1  MSG",
        "| Warning | FailedMount | 2m (x4 over 65m) | kubelet | MSG |",
        "> Warning FailedMount 120s (x4 over 65m) kubelet MSG",
        "  65m\t2m\t4\t{kubelet n1}\t\t\tWarning\t\tFailedMount\tMSG",
        "  65m  2m  4  kubelet, n1  spec.containers{app}  Warning  FailedMount  MSG",
        "  65m  2m  4  {kubelet n1}    FailedMount  MSG",
        "2m (x4 over 65m)   Warning   FailedMount   Pod/web   MSG",
        "shop   2m   Warning   FailedMount   pod/web      kubelet, n1   MSG   65m   4   web.17a0b1c2d3e4f5a6",
        "2m   65m   4   web.17a0b1c2d3e4f5a6   Pod      Warning   FailedMount   kubelet, n1   MSG",
        "2026-06-01 11:58:00 +0000 UTC  2026-06-01 10:55:00 +0000 UTC  4  web  Pod  Warning  FailedMount  {kubelet n1}  MSG",
    ] {
        let text = layout.replace("MSG", MESSAGE);
        for text in [collapsed(&text), text] {
            let event = only(&text, Kind::Event);
            let fields =
                ["type", "reason", "message", "count", "firstTimestamp", "lastTimestamp"].map(|field| &event[field]);
            let expected =
                json!(["Warning", "FailedMount", MESSAGE, 4, "2026-06-01T10:55:00Z", "2026-06-01T11:58:00Z"]);
            assert_eq!(json!(fields), expected, "{text}");
            assert_eq!(only(&text, Kind::Pod)["metadata"]["creationTimestamp"], "2026-06-01T10:55:00Z");
        }
    }
}

#[test]
fn the_source_column_is_told_from_the_message() {
    for (from, message) in [
        ("persistentvolume-controller", "storageclass.storage.k8s.io \"fast\" not found"),
        ("", "storageclass.storage.k8s.io \"fast\" not found"),
        ("disk.example.com_ctl-0_5b1e", "failed to provision volume"),
        ("example.com/nfs nfs-0 5b1e-77", "failed to provision volume"),
        ("", "failed to provision volume"),
        ("stork", "failed to provision volume"),
    ] {
        assert_eq!(
            only(&format!("Warning  ProvisioningFailed  5s  {from}  {message}"), Kind::Event)["message"],
            message
        );
    }
}

#[test]
fn a_table_of_many_objects_gives_each_its_own_events() {
    let table = "NAMESPACE  LAST SEEN  TYPE  REASON  OBJECT  MESSAGE
a  5m  Warning  FailedMount  pod/web  timed out
b  5m  Warning  FailedMount  pod/web  timed out
a  4m  Normal  ScalingReplicaSet  deployment/web  Scaled up
a  3m  Warning  ProvisioningFailed  persistentvolumeclaim/data  storageclass.storage.k8s.io \"fast\" not found
a  1m  Warning  FailedMount  pod/web  again";
    assert_eq!(names(table, Kind::Pod), ["a/web", "b/web"]);
    assert_eq!(names(table, Kind::Event), ["a/web.000001", "a/web.000002", "b/web.000004", "a/data.000006"]);
    let claim = only(table, Kind::PersistentVolumeClaim);
    assert_eq!((&claim["status"]["phase"], &claim["spec"]["storageClassName"]), (&json!("Pending"), &json!("fast")));
}

#[test]
fn the_name_comes_from_the_events_or_the_command() {
    let row = format!("Warning FailedMount 1m kubelet {MESSAGE}\n");
    let assigned = format!("Normal Scheduled <unknown> Successfully assigned shop/web to n1\n{row}");
    assert_eq!(names(&assigned, Kind::Pod), ["shop/web"]);
    assert_eq!(only(&assigned, Kind::Pod)["spec"]["nodeName"], "n1");
    assert_eq!(names(&format!("$ kubectl -n shop describe po/db | tail\n{row}"), Kind::Pod), ["shop/db"]);
    assert_eq!(names(&format!("Events:\n{row}Events:\n{row}"), Kind::Pod), ["/(not shown)", "/(not shown; no. 2)"]);
    assert_eq!(only(&row, Kind::Pod)["spec"].get("nodeName"), None);
}

#[test]
fn the_phase_follows_from_the_order_of_events() {
    let sub_path = "Failed Error: failed to prepare subPath for volumeMount \"a\"";
    for (events, phase) in [
        (&["Scheduled x", "FailedMount x"][..], "Pending"),
        (&["FailedAttachVolume x", "SuccessfulAttachVolume x"], "Pending"),
        (&["FailedMount x", "Pulled x", "Started x"], "Running"),
        (&["Started x", "Scheduled x", "FailedMount x"], "Pending"),
        (&[sub_path, "Pulled x"], "Pending"),
        (&[sub_path, "Started x"], "Running"),
        (&["Unhealthy x"], "Running"),
    ] {
        let text: String =
            events.iter().map(|event| format!("Warning {}\n", event.replacen(' ', " 5m kubelet ", 1))).collect();
        assert_eq!(only(&text, Kind::Pod)["status"], json!({ "phase": phase }), "{text}");
    }
}

#[test]
fn a_pod_is_unschedulable_until_it_is_scheduled() {
    let refused = "Warning FailedScheduling 9m default-scheduler 0/3 nodes are available: 3 Insufficient cpu.\n";
    let condition = &only(refused, Kind::Pod)["status"]["conditions"][0];
    assert_eq!(
        (&condition["status"], &condition["message"]),
        (&json!("False"), &json!("0/3 nodes are available: 3 Insufficient cpu."))
    );
    let scheduled = format!("{refused}Normal Scheduled 9m default-scheduler Successfully assigned a/b to n1");
    assert_eq!(only(&scheduled, Kind::Pod)["status"].get("conditions"), None);
}

#[test]
fn a_message_keeps_its_lines_and_loses_its_wrapping() {
    let message = |text: &str| only(&format!("Warning FailedMount 1m kubelet {text}"), Kind::Event)["message"].clone();
    let output = "mount failed: exit status 32\nMounting command: mount\nOutput: mount.nfs: timed out";
    assert_eq!(message(&format!("{output}\n$ ls\nfile")), output);
    assert_eq!(message(&format!("{}\n\nAny ideas?", MESSAGE.replace(" : ", " :\n      "))), MESSAGE);
    assert_eq!(message(&format!("\n{MESSAGE}")), MESSAGE);
    assert_eq!(message("error:\n{\n  \"code\": \"Conflict\"\n}"), "error: { \"code\": \"Conflict\" }");

    let long = format!("{MESSAGE}, {MESSAGE}, {MESSAGE}");
    let row = format!("Warning FailedMount 1m kubelet {long}");
    let broken: Vec<_> = row.as_bytes().chunks(80).map(String::from_utf8_lossy).collect();
    assert_eq!(only(&broken.join("\n"), Kind::Event)["message"], long);
}

#[test]
fn a_lone_message_is_enough_but_yields_to_better_evidence() {
    for text in [
        MESSAGE.to_owned(),
        format!("We see: {MESSAGE}"),
        format!("`{MESSAGE}`"),
        MESSAGE.replace("\"data\"", "“data”"),
    ] {
        assert_eq!(only(&text, Kind::Event)["message"], MESSAGE);
    }
    let claim = "failed to provision volume with StorageClass \"fast\": no room";
    assert_eq!(only(claim, Kind::Event)["involvedObject"]["kind"], "PersistentVolumeClaim");
    assert_eq!(only(&format!("{MESSAGE}\n\nWarning FailedMount 1m kubelet other"), Kind::Event)["message"], "other");
    assert_eq!(read(format!("{MESSAGE}\n\nkind: Pod\nmetadata:\n  name: web\n")).pasted, []);
    assert_refused("MountVolume.SetUp succeeded for volume \"data\"", "holds no Kubernetes objects");
    assert_refused("Warning This is only a sentence", "holds no Kubernetes objects");
}

#[test]
fn a_drivers_bare_error_counts_if_it_is_about_a_volume() {
    assert_eq!(
        only("rpc error: code = Internal desc = could not attach disk", Kind::Event)["reason"],
        "FailedAttachVolume"
    );
    assert_refused("rpc error: code = NotFound desc = failed to pull image", "holds no Kubernetes objects");
}

#[test]
fn a_components_log_names_the_object_of_its_message() {
    let kubelet = format!("kubelet.go:1] \"Error syncing pod\" err={MESSAGE:?} pod=\"shop/web\"");
    assert_eq!(names(&kubelet, Kind::Pod), ["shop/web"]);
    let provisioner = r#"Event(v1.ObjectReference{Kind:"PersistentVolumeClaim", Namespace:"shop", Name:"data"}): failed to provision volume with StorageClass "a": no"#;
    assert_eq!(names(provisioner, Kind::PersistentVolumeClaim), ["shop/data"]);
}

#[test]
fn rows_that_lost_their_line_ends_are_parted() {
    let text = format!(
        "Events: Type Reason Age From Message Normal Scheduled 5m stork done Warning FailedMount 1m kubelet {MESSAGE}"
    );
    assert_eq!(all(&text, Kind::Event)[1]["message"], MESSAGE);
}

#[test]
fn absurd_ages_and_counts_do_not_overflow() {
    let event = only("Warning FailedMount 4000000000y (x4000000000 over 4000000000y) kubelet x", Kind::Event);
    assert_eq!((&event["firstTimestamp"], &event["count"]), (&json!("1970-01-01T00:00:00Z"), &json!(i32::MAX)));
}

#[test]
fn a_remark_is_no_part_of_the_message_but_a_tools_sentence_is() {
    let message = |text: &str| only(&format!("Warning FailedMount 1m kubelet {text}"), Kind::Event)["message"].clone();
    let output = "fsck found errors\nOutput: /dev/sdb contains a file system with errors, check forced.";
    for remark in [
        "\nLast week another cluster said \"no space left on device\".\nno space left on device",
        "\nThe disk is brand new.",
        "\nand i checked the quota",
        "\nis the disk full?",
        "\n\nsame thing happened in March",
        "\nThanks!",
        "\n- tried restarting the node",
        "\n@kim see above",
        "\nNote: the node is new",
        "\nSource\nkubelet n1",
        ". Yesterday the disk was full.",
        "  <- I think the disk is full",
    ] {
        assert_eq!(message(&format!("{MESSAGE}{remark}")), MESSAGE, "{remark}");
        assert_eq!(message(&format!("{output}{remark}")), output, "{remark}");
    }
    for more in [
        "\nRefer to the mount.cifs(8) manual page (e.g. man mount.cifs)",
        "\n\n/dev/sdb: UNEXPECTED INCONSISTENCY; RUN fsck MANUALLY.",
        "\nInodes that were part of a corrupted orphan linked list found. Fix? no",
        "\nIf you are unable to mount the filesystem, then use the -L option",
        "\nFailed to start transient scope unit",
        "\nWe encountered an internal error: please try again",
        "\nI/O error",
        "\nthe reason is:\nNothing was left to give",
    ] {
        let whole = message(&format!("{output}{more}"));
        assert!(whole.as_str().unwrap().ends_with(more.rsplit('\n').next().unwrap()), "{whole}");
    }
    for mark in ['`', '"'] {
        assert_eq!(only(&format!("It says {mark}{MESSAGE}{mark} though it is full"), Kind::Event)["message"], MESSAGE);
    }
}

#[test]
fn a_runtimes_error_holds_a_pod_only_if_it_is_about_a_mount() {
    let phase = |text: &str| only(text, Kind::Pod)["status"]["phase"].clone();
    let unshared = "Error: failed to generate spec: path \"/a\" is mounted on \"/\" but it is not a shared mount";
    assert_eq!(phase(unshared), "Pending");
    assert_refused("Error: failed to generate spec: no command specified", "");
    for (message, expected) in [
        (unshared, "Pending"),
        ("Error: Error response from daemon: Duplicate mount point: /a", "Pending"),
        ("Error: stat /a: no such file or directory", "Pending"),
        ("Error: secret \"volume-subpaths\" not found", "Running"),
        ("Failed to pull image \"volume-subpaths\": not found", "Running"),
    ] {
        assert_eq!(phase(&format!("Warning Failed 1m kubelet {message}")), expected, "{message}");
    }
}

#[test]
fn output_that_is_announced_or_goes_on_is_no_remark() {
    let message = |text: &str| only(&format!("Warning FailedMount 1m kubelet {text}"), Kind::Event)["message"].clone();
    let (failed, busy, vault) = ("output: map failed", "output: rbd: busy", "login: Error making API request.");
    for (start, more) in [
        (failed, "\nRBD image feature set mismatch."),
        (busy, "\nRBD image feature set mismatch.\nrbd: map failed"),
        (vault, "\n\nURL: PUT /v1/login\nCode: 403. Errors:\n\n* permission denied"),
    ] {
        let whole = format!("{start}{more}");
        assert_eq!(message(&whole), whole.split_whitespace().collect::<Vec<_>>().join(" "));
    }
    for (start, remark) in [
        (failed, "\nThe disk is brand new."),
        (failed, "\n\nRestarting did not help."),
        (busy, "\nRestarting did not help."),
        (busy, "\nAnother node has this\nkernel: no space left on device"),
        (vault, "\n\nVault is up and unsealed."),
    ] {
        assert_eq!(message(&format!("{start}{remark}")), start);
    }
}

#[test]
fn an_underlined_heading_marks_an_article() {
    let is_article = |above: &str| {
        let text = format!("{above}\n\nNormal Started 3s kubelet Started container app");
        crate::input::paste::read(&crate::input::paste::lines(&text), crate::input::tests::NOW, false)
            .unwrap()
            .has_unread_fault
    };
    assert!(is_article("Using volumes\n=============") && is_article("Check it\n--------"));
    for output in ["Data\n====", "Type Reason Age From Message\n--------", "Events: <none>\n=====", "\n====="] {
        assert!(!is_article(output), "{output}");
    }
}
