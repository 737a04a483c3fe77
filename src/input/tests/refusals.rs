use super::*;
use crate::input::limits;

#[test]
fn a_list_cut_anywhere_is_refused() {
    let end_of_kind = LIST_YAML.find("kind: List").unwrap() + "kind: List".len();
    for (list, whole) in [(LIST_YAML, end_of_kind), (LIST_JSON, LIST_JSON.trim_end().len())] {
        for cut in 0..whole {
            assert!(try_read(&list.as_bytes()[..cut]).is_err(), "cut at {cut}");
        }
    }
    assert_refused(format!("{LIST_YAML}---\napiVer"), "line 22: the input is cut short");
    let packed = gzip(LIST_YAML.as_bytes());
    assert!((0..packed.len()).all(|cut| try_read(&packed[..cut]).is_err()));
    assert_refused(&LIST_YAML[..end_of_kind - 10], "in, line 1: the input is cut short");
}

#[test]
fn a_list_without_its_first_lines_is_refused() {
    for list in [LIST_YAML, LIST_JSON] {
        for skipped in 2..list.lines().count() {
            let rest = list.lines().skip(skipped).collect::<Vec<_>>().join("\n");
            assert!(try_read(&rest).is_err(), "{rest}");
        }
    }
}

#[test]
fn a_stored_pod_without_its_status_is_cut_short_but_a_manifest_is_not() {
    let pod = |metadata| format!("kind: Pod\nmetadata:\n  name: web\n  {metadata}\nspec:\n  nodeName: n1\n");
    let stored = pod("creationTimestamp: \"2026-06-01T11:00:00Z\"\n  resourceVersion: \"7\"");
    assert_refused(&stored, "no `status.phase`");
    assert_eq!(read(stored + "status:\n  phase: Pending\n").objects.len(), 1);
    assert_eq!(read(pod("creationTimestamp: null")).objects.len(), 1);
}

#[test]
fn malformed_input_is_refused_with_its_line() {
    assert_refused(LIST_YAML.replace("    namespace", "   namespace"), "line 7: malformed YAML");
    assert_refused(LIST_YAML.replace("- apiVersion: v1\n  kind: Node", "  kind: Node"), "line 14: malformed YAML");
    assert_refused(LIST_JSON.replace("\"web\", ", "\"web\" "), "line 7: malformed JSON");
    assert_refused(LIST_JSON.replace("\"shop\"}", "\"shop\""), "line 10: malformed JSON");
    assert_refused(LIST_JSON.replace("\"Service\"", "Service"), "line 10: malformed JSON");
    assert_refused("kind: Node\nmetadata:\n  name: a\n...\n  labels: {}\n", "line 5: malformed YAML");
    assert_refused("kind: Pod\nmetadata:\n  {{- include \"labels\" . }}\n  name: a\n", "render it first");
}

#[test]
fn other_things_are_refused_with_what_to_run() {
    for (input, expected) in [
        ("", "is empty"),
        (" \n\n", "is empty"),
        ("hello\n", "holds no Kubernetes objects"),
        ("replicas: 2\nimage:\n  tag: v1\n", "holds no Kubernetes objects"),
        ("[]", "is empty"),
        ("{\"name\": \"app\"}", "not a Kubernetes object"),
        ("NAME READY STATUS\nweb 0/1 ContainerCreating\n", "use `kubectl describe pod`"),
        ("error: You must be logged in to the server (Unauthorized)\n", "error or notice from kubectl"),
        ("{\"kind\":\"Status\",\"metadata\":{},\"code\":403}", "error or notice from kubectl"),
        ("[{\"metadata\":{\"name\":\"a\"}}]", "no `kind`"),
        ("\x7fELF\0\0", "is not text"),
        ("kind: pod\nmetadata: {name: a}\n", "`kind` is misspelt"),
        ("kind: Pod.\nmetadata: {name: a}\n", "`kind` is misspelt"),
        ("PK\x03\x04", "is a zip file"),
    ] {
        assert_refused(input, expected);
    }
}

#[test]
fn errors_hold_no_values_and_no_control_characters() {
    for input in [
        "kind: Secret\nmetadata: {}\ndata:\n  a: \"hunter2\n",
        "kind: Secret\nmetadata: {}\ndata: *hunter2\n",
        "kind: Secret\nmetadata: {}\ndata: !!int hunter2\n",
        "kind: List\nitems:\n- hunter2: 1\n  hunter2: 2\n",
        r#"{"kind":"Secret","metadata":{},"data":hunter2}"#,
        r#"{"kind":"Deployment","metadata":{"name":"a\u001b[2J"},"spec":{"replicas":"hunter2"}}"#,
    ] {
        let error = try_read(input).unwrap_err();
        assert!(!error.contains("hunter2") && !error.contains(char::is_control), "{error}");
    }
}

#[test]
fn nesting_is_limited() {
    let nested = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    let json = |depth| format!(r#"{{"kind":"Node","metadata":{{}},"x":{}}}"#, nested(depth));
    let yaml = |depth| format!("kind: Node\nmetadata: {{}}\nx: {}\n", nested(depth));
    let block = |depth| format!("kind: Node\nmetadata: {{}}\nx:\n{}a\n", "- ".repeat(depth));
    for form in [&json as &dyn Fn(usize) -> String, &yaml, &block] {
        assert_eq!(read(form(limits::DEPTH - 1)).objects.len(), 1);
        assert_refused(form(limits::DEPTH), "nesting is deeper");
        assert_refused(form(50_000), "nesting is deeper");
    }
    assert_refused("{\"items\":[".repeat(50_000), "nesting is deeper");
}

#[test]
fn aliases_are_limited() {
    let mut bomb = "kind: Node\nmetadata: {}\na0: &a0 [x]\n".to_owned();
    for level in 1..12 {
        bomb += &format!("a{level}: &a{level} [{}]\n", format!("*a{},", level - 1).repeat(9));
    }
    assert_refused(bomb, "aliases expand past the limit");
    let wide = format!("kind: Node\nmetadata: {{}}\na: &a {}\nb: [{}]\n", "x".repeat(100_000), "*a,".repeat(1000));
    assert_refused(wide, "over the size limit");
}

#[test]
fn the_size_of_an_object_and_of_text_is_limited() {
    let long = "x".repeat(limits::OBJECT_BYTES);
    assert_refused(format!(r#"{{"kind":"Pod","x":"{long}"}}"#), "over the size limit");
    assert_refused(format!("kind: Pod\nx: {long}\n"), "over the size limit");
    assert_refused("\n".repeat(limits::TEXT_LINES + 1), "over the limit of 64 MiB or 1000000 lines");
}
