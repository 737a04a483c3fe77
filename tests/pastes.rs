//! What `diagnose -f` says of pasted text: nothing that the text does not show.

use std::process::Command;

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
