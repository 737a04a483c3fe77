use super::*;

fn klog(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("I0601 11:00:00.000001       1 csi_handler.go:9] {line}\n")).collect()
}

const FAILED: &str = r#"Error processing "csi-1": failed to attach: disk "a" is busy"#;

#[test]
fn every_format_gives_the_same_error() {
    let structured =
        klog(&[r#""Error processing" driver="d" VolumeAttachment="csi-1" err="failed to attach: disk \"a\" is busy""#]);
    for log in [
        klog(&[FAILED]),
        format!("[pod/ctl-0/csi-attacher] 2026-06-01T11:00:00.123456789Z {structured}"),
        format!("ctl-0 csi-attacher {structured}"),
        structured,
        klog(&["\"Error processing\" VolumeAttachment=\"csi-1\" err=<\n\tfailed to attach: disk \"a\" is busy\n >"]),
        r#"{"ts":1780311600000.5,"caller":"controller/csi_handler.go:9","msg":"Error processing","VolumeAttachment":"csi-1","err":"failed to attach: disk \"a\" is busy"}"#.to_owned(),
    ] {
        let status = json!({"attached": false, "attachError": {"message": "disk \"a\" is busy", "time": "2026-06-01T11:00:00Z"}});
        assert_eq!(only(&log, Kind::VolumeAttachment)["status"], status, "{log}");
    }
}

#[test]
fn a_detach_error_marks_the_attachment_as_deleted() {
    let log = klog(&[
        r#"Error processing "csi-1": failed to detach: node "n1" not found"#,
        r#"CSIHandler: processing PV "pv-1": VA "csi-1" found"#,
    ]);
    let attachment = only(&log, Kind::VolumeAttachment);
    assert_eq!(attachment["spec"], json!({"nodeName": "n1", "source": {"persistentVolumeName": "pv-1"}}));
    assert_eq!(attachment["metadata"]["deletionTimestamp"], "2026-06-01T11:00:00Z");
    assert_eq!(attachment["status"]["detachError"]["message"], "node \"n1\" not found");
}

#[test]
fn only_success_ends_an_error() {
    let seen = read(klog(&[FAILED, r#"Attaching "csi-1""#, r#"Attached "csi-1""#]));
    assert!(seen.pasted.is_empty() && seen.notes[0].contains("no attachment"), "{seen:?}");

    let forbidden = r#"Error processing "csi-1": failed to mark as attached: forbidden"#;
    for log in
        [klog(&[FAILED, r#"Attaching "csi-1""#, r#"Attached "csi-2""#]), klog(&[forbidden, r#"Attached "csi-1""#])]
    {
        assert_eq!(names(&log, Kind::VolumeAttachment), ["/csi-1"]);
    }
    assert_eq!(read(klog(&[forbidden, r#"Fully attached "csi-1""#])).pasted, []);
}

#[test]
fn a_last_line_cut_short_changes_nothing() {
    let log = klog(&[FAILED, FAILED]);
    let expected = only(&log, Kind::VolumeAttachment);
    for cut in log.len() / 2..log.len() {
        assert_eq!(only(&log[..cut], Kind::VolumeAttachment), expected, "{}", &log[..cut]);
    }
}

#[test]
fn a_line_that_names_no_attachment_counts_only_when_one_is_at_work() {
    let (first, second, node) = (r#"Attaching "csi-1""#, r#"Attaching "csi-2""#, "Found NodeID i-1 in CSINode n1");
    assert_eq!(only(&klog(&[first, node, FAILED]), Kind::VolumeAttachment)["spec"]["nodeName"], "n1");
    assert_eq!(only(&klog(&[second, first, node, FAILED]), Kind::VolumeAttachment)["spec"].get("nodeName"), None);
}

#[test]
fn a_date_without_a_year_is_in_the_past() {
    let log = klog(&[FAILED]).replace("I0601", "I1231");
    assert_eq!(only(&log, Kind::VolumeAttachment)["metadata"]["creationTimestamp"], "2025-12-31T11:00:00Z");
}

#[test]
fn another_programs_log_is_not_recognised() {
    assert_refused("I0601 11:00:00.000001 1 main.go:9] Error processing \"job\": no\n", "holds no Kubernetes objects");
}
