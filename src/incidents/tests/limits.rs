//! An incident stays small, and so does their number.

use super::*;

fn bytes(status: &IncidentStatus) -> usize {
    serde_json::to_vec(status).unwrap().len()
}

#[test]
fn a_wide_incident_is_small() {
    let mut bench = Bench::new();
    for number in 0..10_000 {
        let workload = &mut bench.stick(&format!("app{number}-1"), NODE).workload;
        workload.key.namespace = Name::new(&format!("team-{number}"));
    }
    let status = bench.after(1).only();
    assert_eq!((status.affected.subjects, status.affected.more_workloads), (10_000, true));
    assert!(bytes(status) < 10_000, "{}", bytes(status));
    assert_eq!(bench.journal.notices.len(), 1 + 20);
}

#[test]
fn attachments_do_not_crowd_out_workloads_or_pass_for_several() {
    let mut bench = Bench::new();
    for number in 0..30 {
        bench.stick(&format!("csi{number}"), NODE).workload.kind = Name::new("VolumeAttachment");
    }
    bench.after(1).stick("web-1", NODE);
    let affected = &bench.after(1).only().affected;
    assert!(affected.workloads.iter().any(|it| it.name == "web") && affected.workloads.len() == 20);
    assert_eq!(affected.scope, None);
}

#[test]
fn a_fault_that_flaps_is_one_incident_that_keeps_its_start_and_its_end() {
    let mut bench = Bench::new();
    for round in 0..500 {
        let (pod, other) = (format!("web-{round}"), (DiskNotFound, CLAIM.1));
        bench.stick(&pod, CLAIM);
        bench.after(1).stick(&pod, other);
        bench.after(0).after(10).stick(&pod, CLAIM);
        bench.after(0).after(10).delete(&pod).after(1).after(30);
    }
    let status = bench.until_quiet().only();
    assert_eq!((status.timeline.len(), status.earlier_causes.len()), (40, 2));
    assert!(tells(status, "web-0 became stuck") && status.timeline[39].message.starts_with("Removed after 7h"));
    assert!(status.omitted_entries > Some(1000) && bytes(status) < 10_000);
}

#[test]
fn past_the_limit_new_faults_share_an_incident_for_each_cause() {
    let mut bench = Bench::new();
    for number in 0..MOST_OPEN + 500 {
        bench.stick(&format!("app{number:04}-1"), (ClaimNotFound, &format!("PersistentVolumeClaim/c{number}")));
    }
    bench.after(1).stick("late-1", NODE);
    assert_eq!(bench.after(1).fail_over().after(1).count(), MOST_OPEN + 2);
    let shared = &bench.journal.records[&bench.name("app1200-1")];
    assert!(shared.is_catch_all() && shared.status.affected.subjects == 500);
}

#[test]
fn any_root_gives_a_valid_name() {
    let pattern = regex::regex!("^[a-z0-9]([-a-z0-9]{0,60}[a-z0-9])?$");
    for name in ["ö", "-A.b-", &"x".repeat(253), "ebs.csi.aws.com"] {
        let name = Bench::with(&["a-1"], (Unknown, &format!("CSIDriver/{name}"))).name("a-1");
        assert!(pattern.is_match(&name), "{name}");
    }
}
