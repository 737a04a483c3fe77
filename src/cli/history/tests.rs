use super::{query::Fit, record::State, *};
use crate::time::Time;
use serde_json::{Value, json};
use std::time::Duration;

const DAY: i64 = 24 * 60;

fn now() -> Time {
    "2026-12-01T12:00:00Z".parse().unwrap()
}

fn ago(minutes: i64) -> Time {
    now().shifted(-minutes * 60_000)
}

/// From `Deployment shop/web` or `Node node-2`.
fn reference(text: &str) -> Value {
    let (kind, key) = text.split_once(' ').unwrap();
    let (namespace, name) = key.split_once('/').map_or((None, key), |(namespace, name)| (Some(namespace), name));
    json!({"kind": kind, "namespace": namespace, "name": name})
}

/// It began so many minutes ago, and ended so many ago.
fn incident(name: &str, cause: &str, root: &str, workloads: &[&str], minutes: (i64, Option<i64>)) -> Value {
    let workloads: Vec<_> = workloads.iter().map(|it| reference(it)).collect();
    let namespaces: std::collections::BTreeSet<_> =
        workloads.iter().filter_map(|it| it["namespace"].as_str()).collect();
    json!({
        "metadata": {"name": name, "namespace": "volume-doctor", "creationTimestamp": ago(minutes.0)},
        "spec": {"root": reference(root)},
        "status": {
            "state": if minutes.1.is_some() { "Resolved" } else { "Open" }, "cause": cause,
            "startedAt": ago(minutes.0), "resolvedAt": minutes.1.map(ago), "resolution": minutes.1.map(|_| "Recovered"),
            "affected": {"subjects": workloads.len(), "workloads": workloads, "namespaces": namespaces},
        },
    })
}

/// Sets the fields at these dotted paths.
fn with(mut object: Value, fields: Value) -> Value {
    for (path, value) in fields.as_object().unwrap() {
        *path.split('.').fold(&mut object, |object, name| &mut object[name]) = value.clone();
    }
    object
}

fn deadlock(name: &str, minutes: (i64, Option<i64>)) -> Value {
    incident(name, "RollingUpdateDeadlock", "Deployment shop/web", &["Deployment shop/web"], minutes)
}

fn dead_node() -> Value {
    let workloads = ["Deployment shop/web", "StatefulSet bank/db", "CronJob bank/report", "Rollout blog/site"];
    incident("node-2-3fa9c1d2", "VolumeHeldByUnreachableNode", "Node node-2", &workloads, (180, Some(105)))
}

fn morning() -> Vec<Value> {
    let (claim, db) = ("PersistentVolumeClaim bank/data-db-0", ["StatefulSet bank/db"]);
    let disk = incident("data-db-0-77aa01bc", "DiskNotFound", claim, &db, (42, None));
    let class = incident("fast-0b1c2d3e", "CapacityExhausted", "StorageClass fast", &["Pod shop/tool"], (20, None));
    vec![
        deadlock("web-00000001", (9 * DAY, Some(9 * DAY - 5))),
        with(deadlock("web-00000002", (DAY + 10, Some(DAY - 2))), json!({"status.resolution": "Repaired"})),
        with(disk, json!({"status.earlierCauses": [{"cause": "Unknown", "seconds": 120}]})),
        dead_node(),
        with(class, json!({"status.clearing": {"since": ago(1), "resolution": "Recovered"}})),
    ]
}

fn filter(namespace: &str, target: &str, since: &str) -> Filter {
    let target = match Wanted::parse(Some(target).filter(|it| !it.is_empty()), None).unwrap() {
        Wanted::Object(target) => Some(target),
        _ => None,
    };
    Filter::new(namespace, target, since.parse().unwrap())
}

fn listed(objects: &[Value], filter: Filter) -> String {
    let mut selection = Selection::new(filter);
    objects.iter().for_each(|object| selection.offer(Record::read(object, false), now()));
    selection.sort();
    plain(&listing::page(&selection, now(), None))
}

fn told(object: &Value) -> String {
    timeline::page(&Record::read(object, false), object, now())
}

fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

#[track_caller]
fn says(text: &str, phrase: &str) {
    assert!(text.split_whitespace().collect::<Vec<_>>().join(" ").contains(phrase), "no {phrase:?} in:\n{text}");
}

#[test]
fn a_morning_is_listed_and_added_up() {
    insta::assert_snapshot!("list", listed(&morning(), filter("", "", "24h")));
}

#[test]
fn an_incident_reads_as_a_post_mortem() {
    let entry = |minutes, message: &str| json!({"time": ago(minutes), "message": message});
    let mut timeline: Vec<_> = (0..10).map(|n| entry(180 - n, &format!("Pod shop/web-{n} became stuck."))).collect();
    timeline.push(entry(170, &format!("The cause changed from Unknown: {}", "the driver said <nil> and ".repeat(4))));
    timeline.push(entry(105, "Resolved after 1h15m: Recovered."));
    let fields = json!({
        "status.summary": "Node node-2 is unreachable, and still has claim web.", "status.omittedEntries": 7,
        "status.timeline": timeline, "status.affected.moreWorkloads": true,
        "status.earlierCauses": [{"cause": "Unknown", "seconds": 600}],
    });
    insta::assert_snapshot!("timeline", told(&with(dead_node(), fields)));
}

#[test]
fn an_open_incident_says_as_of_when() {
    let open = with(deadlock("web-1", (30, None)), json!({"status.outlook": "NeedsAction"}));
    says(&told(&open), "Open as of 2026-12-01 12:00:00 UTC; waiting will not help - Duration: 30m so far");
    let clearing = with(open, json!({"status.clearing": {"since": ago(10), "resolution": "Removed"}}));
    says(&told(&clearing), "nothing has been stuck since 2026-12-01 11:50:00 UTC - Duration: 20m -");
}

#[test]
fn an_incident_counts_if_it_was_open_in_the_period() {
    let objects = [deadlock("open", (9 * DAY, None)), deadlock("in", (999, Some(60))), deadlock("out", (62, Some(61)))];
    let text = listed(&objects, filter("", "", "1h"));
    says(&text, "2 incidents in the last 1h; 1 open.");
    says(&text, "Not shown: 1 older incident. Use --since 1d.");
}

#[test]
fn an_empty_list_says_where_else_to_look_and_claims_nothing() {
    says(
        &listed(&morning(), filter("default", "", "24h")),
        "Not shown: 4 incidents outside namespace default. Add -A.",
    );
    let only_old = listed(&morning()[..1], filter("default", "", "24h"));
    says(&only_old, "Not shown: 1 older incident outside namespace default. Use -A --since 10d.");
    says(
        &listed(&[], filter("", "", "24h")),
        "None is stored at all. Incidents are recorded only while the controller",
    );
    says(&listed(&morning(), filter("", "deploymnet/web", "24h")), "kind deploymnet; check its spelling");
    assert!(!listed(&morning(), filter("", "rollout/other", "24h")).contains("spelling"));
    says(&listed(&morning(), filter("", "pod/web-1", "24h")), "try the workload");
}

#[test]
fn a_namespace_is_touched_by_the_list_a_workload_or_the_root() {
    let fields = json!({"status.affected.namespaces": ["listed"]});
    let object = with(incident("a", "Unknown", "Deployment root/a", &["Job blocked/b"], (1, None)), fields);
    let fit = |object: &Value, namespace| filter(namespace, "", "1h").fit(&Record::read(object, false));
    assert_eq!(["listed", "root", "blocked", ""].map(|namespace| fit(&object, namespace)), [Fit::Yes; 4]);
    assert_eq!(fit(&object, "other"), Fit::Elsewhere);
    let full = with(object, json!({"status.affected.namespaces": vec!["n"; query::MOST_NAMESPACES]}));
    assert_eq!(fit(&full, "other"), Fit::Perhaps);
}

#[test]
fn a_target_is_a_root_or_a_workload_of_any_kind() {
    let fit = |object: &Value, namespace, target| filter(namespace, target, "1h").fit(&Record::read(object, false));
    for (root, targets) in [
        ("StorageClass x", ["sc/x", "storageclasses.storage.k8s.io/x"]),
        ("CSIDriver x.io", ["csidriver/x.io", "CSIDrivers/x.io"]),
        ("Node x", ["no/x", "nodes/x"]),
        ("CronJob shop/x", ["cj/x", "cronjob.batch/x"]),
        ("Rollout shop/x", ["rollout/x", "rollouts.argoproj.io/x"]),
        ("Cluster x", ["cluster/x", "Cluster/x"]),
    ] {
        let object = incident("a", "Unknown", root, &[], (1, None));
        assert_eq!(targets.map(|target| fit(&object, "shop", target)), [Fit::Yes; 2], "{root}");
    }
    let asked = [("bank", "sts/db"), ("", "sts/db"), ("shop", "sts/db"), ("bank", "deploy/db"), ("bank", "sts/d")];
    let fits = asked.map(|(namespace, target)| fit(&dead_node(), namespace, target));
    assert_eq!(fits, [Fit::Yes, Fit::Yes, Fit::Elsewhere, Fit::No, Fit::No]);
    says(&listed(&morning(), filter("other", "node/node-2", "24h")), "1 incident for Node node-2 in the last 24h");
}

#[test]
fn a_capped_list_of_workloads_does_not_clear_a_target() {
    let wide = [with(dead_node(), json!({"status.affected.moreWorkloads": true}))];
    says(&listed(&wide, filter("shop", "deploy/cart", "24h")), "Not shown: node-2-3fa9c1d2, which blocked more");
    for (namespace, target) in [("untouched", "deploy/cart"), ("shop", "node/node-3")] {
        assert!(!listed(&wide, filter(namespace, target, "24h")).contains("Not shown"), "{target}");
    }
}

#[test]
fn only_workloads_of_the_namespace_come_back_and_only_the_first_ten() {
    let text = listed(&morning(), filter("bank", "", "30d"));
    says(&text, "StatefulSet bank/db 2 ");
    let names: Vec<_> = (0..13).map(|n| format!("Job shop/j{n}")).collect();
    let wide = incident("a", "Unknown", "Node a", &names.iter().map(|it| &**it).collect::<Vec<_>>(), (1, None));
    let twice = [wide.clone(), with(wide, json!({"status.affected.moreWorkloads": true}))];
    says(&listed(&twice, filter("", "", "1h")), "and 3 more These are the least counts");
    assert!(!listed(&[dead_node(), dead_node()], filter("bank", "", "24h")).contains("shop/web"));
    let repeated = incident("a", "Unknown", "Node a", &["Job a/b", "Job a/b"], (1, None));
    assert!(!listed(&[repeated], filter("", "", "1h")).contains("CAME BACK"));
}

#[test]
fn the_shares_of_the_causes_add_up_to_the_duration() {
    let shares = |earlier: &[(&str, u32)]| {
        let earlier: Vec<_> =
            earlier.iter().map(|(cause, seconds)| json!({"cause": cause, "seconds": seconds})).collect();
        let object = with(incident("a", "Z", "Node a", &[], (10, None)), json!({"status.earlierCauses": earlier}));
        let record = Record::read(&object, false);
        record
            .time_by_cause(now())
            .iter()
            .map(|(cause, time)| format!("{cause} {} ", time.as_secs()))
            .collect::<String>()
    };
    assert_eq!(shares(&[("A", 60), ("Z", 100), ("A", 40)]), "Z 500 A 100 ");
    assert_eq!(shares(&[("A", u32::MAX), ("B", 1)]), "Z 0 A 600 B 0 ");
}

#[test]
fn a_missing_or_unreadable_status_breaks_nothing() {
    let unwritten = with(deadlock("new", (1, None)), json!({"status": null}));
    let unreadable = with(dead_node(), json!({"status.resolution": "Novel"}));
    let objects =
        [unwritten.clone(), unreadable.clone(), json!(7), json!({"metadata": [], "spec": 1, "status": {"a": 1}})];
    let text = listed(&objects, filter("", "", "1h"));
    says(&text, "Dec 01 11:59 ? ? ? Deployment shop/web ? new");
    says(&text, "has not yet written the status of new");
    assert!(!text.contains("TIME LOST"), "{text}");
    says(&listed(&objects[1..2], filter("shop", "", "1h")), "cannot read the status of node-2-3fa9c1d2");
    says(&told(&unwritten), "has not yet written");
    says(&told(&unreadable), "cannot read its status");
    let state = |fields| Record::read(&with(dead_node(), fields), false).state;
    assert!(state(json!({"status.resolvedAt": null})) == State::Unreadable);
    let action = json!({"planID": "1", "action": "Novel", "state": "Applied"});
    assert_eq!(state(json!({"status.actions": [action]})).word(), "Recovered");
}

#[test]
fn stored_text_is_made_printable_and_bounded() {
    let bad = format!("\u{1b}]0;x\u{7}\n# <b>\u{202e}password=hunter2 {}", "é".repeat(20_000));
    let name = bad.replace("hunter2", "");
    let object = json!({"kind": name, "namespace": name, "name": name});
    let fields = json!({
        "metadata.name": name, "spec.root": object, "status.cause": name, "status.summary": bad,
        "status.affected": {"workloads": [object], "namespaces": [name]},
        "status.earlierCauses": [{"cause": format!("a{name}"), "seconds": 1}],
        "status.startedAt": "9999-12-01T00:00:00Z", "status.timeline": [{"time": "0001-01-01T00:00:00Z", "message": bad}],
    });
    let hostile = with(dead_node(), fields);
    for text in [told(&hostile), listed(&[hostile.clone(), hostile], filter("", "", "24h"))] {
        assert!(text.len() < 30_000 && !text.contains("hunter2"), "{}", text.len());
        assert!(!text.contains(|c: char| c == '\u{202e}' || c.is_control() && c != '\n'));
        assert!(text.lines().all(|line| line.starts_with("    ") || !line.contains('<')), "{text}");
        assert!(!text.contains("volume-doctor history"), "{text}");
    }
}

#[test]
fn overlong_lists_are_cut_and_say_so() {
    let fields = json!({
        "status.timeline": vec![json!({"time": now(), "message": "It came back."}); 1110], "status.omittedEntries": 5,
        "status.affected": {"workloads": vec![reference("Job a/b"); 1000], "namespaces": vec!["a"; 500]},
    });
    let text = told(&with(dead_node(), fields));
    for phrase in ["[1005 entries are omitted here]", "a and at least 400 more", "and more, not named"] {
        says(&text, phrase);
    }
    assert!(text.lines().count() < 250);
}

#[test]
fn a_long_root_gives_way_and_a_name_stays_whole() {
    let root = format!("PersistentVolumeClaim monitoring/{}0", "data-".repeat(40));
    // The second is as long as the controller's names get.
    for (name, has_count) in [("prometheus-data-0-3fa9c1d2", true), ("ip-10-0-12-34-eu-west-1-comput-3fa9c1d2", false)]
    {
        let object = incident(name, "VolumeHeldByUnreachableNode", &root, &[], (9, Some(1)));
        let text = listed(&[object], filter("", "", "1h"));
        assert!(text.lines().all(|line| line.chars().count() <= 120), "{text}");
        assert_eq!(text.contains("STUCK"), has_count);
        says(&text, &format!("ta-0 {}{name}", if has_count { "0 " } else { "" }));
    }
}

#[test]
fn incidents_of_two_controllers_are_pointed_out() {
    let objects = [dead_node(), with(dead_node(), json!({"metadata.namespace": "ops"}))];
    says(&listed(&objects, filter("", "", "24h")), "Namespaces ops and volume-doctor each hold incidents");
}

#[test]
fn a_period_may_have_days() {
    let period = |text: &str| text.parse::<Since>().ok().map(|since| since.period);
    assert_eq!(["30d", "1d12h", "2h", "0"].map(period), [720, 36, 2, 0].map(|hours| Some(Duration::from_hours(hours))));
    assert_eq!(["", "d", "7", "-1d", "1d-1h", "1dd", "1.5d", "99999999999999999999d"].map(period), [None; 8]);
}

#[test]
fn the_words_name_an_incident_a_namespace_or_nothing() {
    for (first, second) in [("a-1", None), ("vinc/a-1", None), ("volumeincidents.volumedoctor.dev", Some("a-1"))] {
        assert!(matches!(Wanted::parse(Some(first), second), Ok(Wanted::Incident(name)) if name == "a-1"));
    }
    assert!(matches!(Wanted::parse(Some("ns"), Some("shop")), Ok(Wanted::Namespace(name)) if name == "shop"));
    for (first, second) in
        [("", None), ("a,b=c", None), ("node/", None), ("/a", None), ("a/b/c", None), ("a/b", Some("c"))]
    {
        assert!(Wanted::parse(Some(first), second).is_err(), "{first}");
    }
    assert!(store::parse_namespace("..").is_err());
}
