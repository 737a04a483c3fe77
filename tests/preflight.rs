//! `preflight -f`, as a user runs it.

use std::{
    io::Write,
    process::{Command, Stdio},
};

const CLUSTER: &str = include_str!("cases/cluster.yaml");
const POOL: &str = include_str!("preflight.yaml");

/// The exit code, and all that was printed.
fn run(arguments: &str, input: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_volume-doctor"));
    command.args(arguments.split(' ')).args(["-f", "-"]).env_clear();
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command that rejects its arguments does not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stderr, output.stdout].concat()).unwrap())
}

fn cluster() -> String {
    format!("{CLUSTER}---\n{POOL}")
}

#[test]
fn it_says_what_would_get_stuck_and_what_to_do_first() {
    let (code, shown) = run("preflight node-1", &cluster());
    assert_eq!(code, 1, "{shown}");
    insta::with_settings!({snapshot_path => ".", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!("preflight", shown)
    });
}

#[test]
fn nodes_are_named_as_for_kubectl() {
    let expected = run("preflight node-1", &cluster());
    for nodes in ["node/node-1", "nodes node-1", "node-1 node-1", "-l topology.kubernetes.io/zone=eu-west-1a"] {
        assert_eq!(run(&format!("preflight {nodes}"), &cluster()), expected, "{nodes}");
    }
}

#[test]
fn scratch_space_does_not_fail_a_pipeline() {
    let (code, shown) = run("preflight node-2 -o json", &cluster());
    assert!(code == 0 && shown.contains("emptyDir") && shown.contains(r#""items": []"#), "{shown}");
}

#[test]
fn a_snapshot_foresees_like_its_source_and_leaves_out_idle_pods() {
    let (_, snapshot) = run("snapshot", &cluster());
    assert!(!snapshot.contains("idle") && !snapshot.contains("hunter2"), "{snapshot}");
    for arguments in ["preflight node-1 -o yaml", "preflight node-2"] {
        assert_eq!(run(arguments, &snapshot), run(arguments, &cluster()));
    }
    assert_eq!(run("snapshot", &snapshot).1, snapshot);
}

#[test]
fn what_cannot_be_checked_is_an_error() {
    let without_claims = POOL.split("---").filter(|it| it.contains("kind: Pod")).collect::<Vec<_>>().join("---");
    let nodes = CLUSTER.split("---").filter(|it| it.contains("kind: Node\n")).collect::<Vec<_>>().join("---");
    let plain = without_claims.replace("podAntiAffinity", "unread");
    for (arguments, input, phrase) in [
        ("preflight node-1 node-9", cluster(), "has no node node-9"),
        ("preflight -l pool=none", cluster(), "matches pool=none"),
        ("preflight --selector=", cluster(), "selector is empty"),
        ("preflight", cluster(), "<NODE>"),
        ("preflight node-1", without_claims, "has no nodes"),
        ("preflight node-1", nodes.clone(), "has no pods"),
        ("preflight node-1", format!("{nodes}---{plain}"), "without the persistentvolumeclaims"),
        ("preflight node-1", run("snapshot -n shop", &cluster()).1, "namespace shop only"),
    ] {
        let (code, shown) = run(arguments, &input);
        assert!(code == 2 && shown.contains(phrase), "{arguments}: {shown}");
    }
}
