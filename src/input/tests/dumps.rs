use super::*;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn a_list_reads_the_same_however_it_travelled() {
    let expected = read(LIST_JSON);
    assert_eq!(expected.names(), ["Pod/web", "Node/n1"]);
    for list in [LIST_YAML, LIST_JSON] {
        let windows = format!("\u{feff}{}", list.replace('\n', "\r\n"));
        let texts = [
            list.to_owned(),
            list.trim_end().to_owned(),
            list.replace('\n', "\r"),
            windows.clone(),
            format!("ops@jump:~$ kubectl get all -o yaml\nWarning: v1 Endpoints is deprecated\n{list}ops@jump:~$ "),
            format!("[root@n1 ~]# k get po\nE0601 11:59:00.000001 7 memcache.go:287] no metrics\n{list}[root@n1 ~]#\n"),
            format!("PS C:\\Users\\ops> kubectl get pods\n{list}\nPS C:\\Users\\ops>\n"),
            format!("```yaml\n{list}```\n"),
            format!("  ```\n{}  ```\n", each_line(list, |line| format!("  {line}"))),
            each_line(list, |line| format!("\x1b[36m{line}\x1b[0m")),
            each_line(list, |line| format!("{line}  \n")),
            each_line(list, |line| line.replace("  ", "\u{a0} ")),
        ];
        for text in texts {
            assert_eq!(read(&text), expected, "{text}");
        }
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(read(utf16(&windows, bytes)), expected);
            assert_refused(utf16(list, bytes), "UTF-16 with a byte order mark; save it as UTF-8");
        }
        assert_eq!(read(gzip(list.as_bytes())), expected);
    }
}

#[test]
fn outputs_in_a_row_are_all_read() {
    let single = "apiVersion: v1\nkind: Node\nmetadata:\n  name: n1\n";
    for between in ["", "\n", "---\n", "...\n", "$ kubectl get nodes\n", "Warning: old\n", "\u{feff}"] {
        let text = [LIST_YAML, single, single, LIST_JSON, LIST_JSON, LIST_YAML].join(between);
        assert_eq!(read(&text).objects.len(), 10, "{between:?}");
    }
    assert_eq!(read(LIST_JSON.replace('\n', "").repeat(2)).objects.len(), 4);
}

#[test]
fn keys_that_sort_before_api_version_stay_with_their_object() {
    let class = "apiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata:\n  name: fast\n";
    let seen = read(format!("{class}allowVolumeExpansion: true\nallowedTopologies:\n- a: b\n{class}"));
    let has_topologies =
        |seen: Seen| seen.objects.iter().map(|(_, class)| class["allowedTopologies"].is_array()).collect::<Vec<_>>();
    assert_eq!(has_topologies(seen), [false, true]);
    assert_eq!(has_topologies(read(format!("{class}allowedTopologies:\n- a: b\n---\n{class}"))), [true, false]);
}

#[test]
fn a_typed_list_gives_its_kind_to_its_items_and_is_complete() {
    for list in [
        r#"{"kind":"PodList","apiVersion":"v1","items":[{"metadata":{"name":"web"}}]}"#,
        r#"{"items":[{"metadata":{"name":"web"}}],"kind":"PodList"}"#,
        "apiVersion: v1\nitems:\n- metadata:\n    name: web\nkind: PodList\n",
        "kind: PodList\nitems:\n  # first\n  -\n    metadata: {name: web}\n",
    ] {
        let seen = read(list);
        assert_eq!((seen.names(), seen.listed), (vec!["Pod/web".to_owned()], vec![(Kind::Pod, None)]), "{list}");
    }
    assert_eq!(read(r#"{"kind":"NodeList","items":null}"#).listed, [(Kind::Node, None)]);
    assert_eq!(read(LIST_YAML).listed, []);
}

#[test]
fn one_page_of_a_list_is_not_complete() {
    let seen = read(r#"{"kind":"PodList","metadata":{"continue":"abc"},"items":[{"metadata":{"name":"web"}}]}"#);
    assert_eq!((seen.objects.len(), seen.listed.len()), (1, 0));
    assert!(seen.notes[0].contains("one page"));
}

#[test]
fn nested_lists_bare_arrays_and_flow_style_are_read() {
    for text in [
        format!(r#"{{"kind":"List","items":[{LIST_JSON}]}}"#),
        format!("[{LIST_JSON}]"),
        format!("kind: List\nitems:\n-\n{}", each_line(LIST_YAML, |line| format!("  {line}"))),
        "- kind: Pod\n  metadata:\n    name: web\n- kind: Node\n  metadata:\n    name: n1\n".to_owned(),
        "---\n{\n  apiVersion: \"v1\",\n  items: [{\n    kind: \"Pod\",\n    metadata: {name: \"web\"},\n  }, {\n    \
         kind: \"Node\",\n    metadata: {name: \"n1\"},\n  }],\n  kind: \"List\",\n}\n"
            .to_owned(),
    ] {
        assert_eq!(read(&text).names(), ["Pod/web", "Node/n1"], "{text}");
    }
}

#[test]
fn a_watch_gives_each_object_as_it_ended() {
    let event = |change, name, phase| {
        format!(r#"{{"type":"{change}","object":{{"kind":"Pod","metadata":{{"name":"{name}"}},"status":"{phase}"}}}}"#)
    };
    let events = [
        event("ADDED", "a", "Pending"),
        event("ADDED", "b", "Pending"),
        event("MODIFIED", "a", "Running"),
        event("DELETED", "b", ""),
    ];
    let seen = read(events.join("\n"));
    assert_eq!(seen.names(), ["Pod/a"]);
    assert_eq!(seen.objects[0].1["status"], "Running");
}

#[test]
fn rendered_manifests_may_have_comments_anchors_and_repeated_keys() {
    let seen = read(
        "---\n# Source: a.yaml\n---\n\n--- # web\nkind: Deployment\n# why\napiVersion: apps/v1\nmetadata:\n  name: web\n  \
         labels: &labels {app: a, app: web}\nspec:\n  selector: {<<: *labels}\n  script: |\n    ---\n    ```\n  paused: no\n",
    );
    assert_eq!(
        seen.objects[0].1["spec"],
        serde_json::json!({"selector": {"app": "web"}, "script": "---\n```\n", "paused": "no"})
    );
    assert_eq!(seen.notes, [""; 0]);
}

#[test]
fn an_anchor_reaches_later_items() {
    let seen = read(
        "items:\n- metadata: {name: a}\n- metadata: {name: b}\n  spec: &same {x: 1}\n- metadata: {name: c}\n  spec: *same\nkind: PodList\n",
    );
    assert_eq!(seen.names(), ["Pod/a", "Pod/b", "Pod/c"]);
    assert_eq!(seen.objects[2].1["spec"]["x"], 1);
}

#[test]
fn other_kinds_and_empty_lists_are_valid_input() {
    for text in [
        "apiVersion: v1\nkind: Service\nmetadata:\n  name: web\n",
        "apiVersion: longhorn.io/v1beta2\nkind: Node\nmetadata:\n  name: n1\n",
        "apiVersion: dynamodb.example.com/v1\nkind: Table\nmetadata:\n  name: orders\n",
        "apiVersion: v1\nitems: []\nkind: List\n",
        r#"{"kind":"ServiceList","items":[{"metadata":{"name":"web"}}]}"#,
    ] {
        assert_eq!(read(text), Seen::default());
    }
}

#[test]
fn the_logs_in_a_cluster_info_dump_are_not_input() {
    let log = "==== START logs for container a of pod b/c ====\n{\"kind\": \"Pod\"\nMountVolume.SetUp failed for volume \"x\"\
               ==== END logs for container a of pod b/c ====\n";
    assert_eq!(read(format!("{LIST_JSON}{log}{LIST_JSON}")), read(LIST_JSON.repeat(2)));
    assert_refused(format!("{LIST_JSON}{}", &log[..70]), "line 16: the input is cut short");
}

#[test]
fn what_is_passed_over_beside_a_dump_is_noted() {
    let seen = read(format!("Error from server (Forbidden): nodes is forbidden\nHere is the dump:\n{LIST_YAML}"));
    assert_eq!(seen.objects.len(), 2);
    assert!(seen.notes[0].contains("first at line 2") && seen.notes[1].contains("line 1 is an error"), "{seen:?}");
}

#[test]
fn objects_survive_the_ends_of_buffers_and_progress_is_reported() {
    let note = r#"\\\" } \\"#.repeat(5000);
    let item = format!(r#"{{"kind":"Pod","metadata":{{"name":"web"}},"note":"{note}"}}"#);
    let seen = read(format!("[{}]", vec![item; 60].join(",")));
    assert_eq!((seen.objects.len(), seen.progress.len()), (60, 2));
    assert!(seen.objects.iter().all(|object| *object == seen.objects[0]));
}

#[test]
fn events_picked_with_jq_need_an_object_a_reason_and_a_message() {
    let about = r#""involvedObject": {"kind": "Pod", "name": "web", "namespace": "shop"}"#;
    let event = |message| format!(r#"{{{about}, "reason": "FailedMount", "message": "{message}"}}"#);
    let seen = super::read(format!("[{}, {}]", event("a"), event("b")));
    let [(Kind::Event, first), (Kind::Event, second)] = &seen.objects[..] else { panic!("{seen:?}") };
    assert_eq!(first["metadata"]["namespace"], "shop");
    assert_ne!(first["metadata"]["name"], second["metadata"]["name"]);
    super::assert_refused(format!(r#"{{{about}, "reason": "FailedMount"}}"#), "Kubernetes");
}
