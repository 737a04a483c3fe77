//! `diagnose -f` on the logs in `tests/logs/`, alone and beside a dump.
//!
//! A case there begins with `=== title`. Lines of `# key: value` follow, then the log, in which `--- next file` may stand.
//!
//! | Key | Value |
//! |---|---|
//! | `finds` | A diagnosis that it must give: kind, name, cause and stage. It must give no others |
//! | `says`, `omits` | Text that the terminal must and must not show |
//! | `beside` | A file in `tests/logs/`, which is laid over `tests/cases/cluster.yaml` |
//! | `exit` | The status, where it is 2 |

use libtest_mimic::{Arguments, Failed, Trial};
use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode, Output},
};

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");
/// What the cases abbreviate.
const WORDS: [(&str, &str); 9] = [
    (
        "$FAILED",
        r#"nestedpendingoperations.go:348] Operation for "{volumeName:x podName: nodeName:}" failed. No retries permitted until (durationBeforeRetry 2m2s). Error:"#,
    ),
    ("$DISK", r#"for volume "pv-data" (UniqueName: "kubernetes.io/csi/ebs.csi.aws.com^vol-0a1b2c")"#),
    ("$APP", r#"pod "app" (UID: "$UID")"#),
    (
        "$FSCK",
        "rpc error: code = Internal desc = 'fsck' found errors on device /dev/nvme1n1 but could not correct them",
    ),
    (
        "$DENIED",
        "rpc error: code = Internal desc = UnauthorizedOperation: You are not authorized to perform this operation.",
    ),
    ("$UID", "11111111-1111-4111-8111-111111111111"),
    ("$OTHER", "22222222-2222-4222-8222-222222222222"),
    ("$CLAIM", "33333333-3333-4333-8333-333333333333"),
    ("$VA", "csi-4444444444444444444444444444444444444444444444444444444444444444"),
];

fn main() -> ExitCode {
    let mut trials = Vec::new();
    for path in fs::read_dir(Path::new(TESTS).join("logs")).unwrap().map(|entry| entry.unwrap().path()) {
        let (topic, text) = (path.file_stem().unwrap().display().to_string(), expanded(&path));
        for case in text.split("\n=== ").skip(1).map(str::to_owned) {
            let title = case.lines().next().unwrap().replace(' ', "_");
            trials.push(Trial::test(format!("{topic}::{title}"), move || check(&case)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn expanded(path: &Path) -> String {
    WORDS.iter().fold(fs::read_to_string(path).unwrap(), |text, (word, meaning)| text.replace(word, meaning))
}

fn check(case: &str) -> Result<(), Failed> {
    let (head, log): (Vec<_>, Vec<_>) = case.lines().skip(1).partition(|line| line.starts_with("# "));
    let values = |key| Vec::from_iter(head.iter().filter_map(|line| line.strip_prefix(&format!("# {key}: "))));
    let folder = tempfile::tempdir()?;
    let dumps = values("beside").into_iter().map(|name| expanded(&Path::new(TESTS).join("logs").join(name)));
    let dump = dumps
        .reduce(|all, more| all + "\n---\n" + &more)
        .map(|dump| expanded(&Path::new(TESTS).join("cases/cluster.yaml")) + "---\n" + &dump);
    let mut files = Vec::new();
    for text in log.join("\n").split("--- next file\n").chain(dump.as_deref()) {
        files.push(folder.path().join(files.len().to_string()));
        fs::write(&files[files.len() - 1], text)?;
    }
    let Output { status, stdout, stderr } = diagnose(&files, &[]);
    let shown = String::from_utf8([stderr, stdout].concat())?;
    let words = shown.split_whitespace().collect::<Vec<_>>().join(" ");
    values("says").iter().for_each(|text| assert!(words.contains(text), "it does not say {text}:\n{shown}"));
    values("omits").iter().for_each(|text| assert!(!words.contains(text), "it says {text}:\n{shown}"));
    assert_eq!(status.code() == Some(2), values("exit") == ["2"], "{shown}");
    // The order of the files does not matter.
    files.reverse();
    let list: Value = serde_json::from_slice(&diagnose(&files, &["-o", "json"]).stdout).unwrap_or_default();
    assert_eq!(Vec::from_iter(list["items"].as_array().into_iter().flatten().map(verdict)), values("finds"), "{shown}");
    Ok(())
}

fn diagnose(files: &[PathBuf], more: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_volume-doctor"));
    command.env_clear().args(["diagnose", "--now", "2026-12-01T10:20:00Z"]).args(more);
    command.args(files.iter().flat_map(|file| [Path::new("-f"), file])).output().unwrap()
}

/// A name that is not shown is `?`.
fn verdict(diagnosis: &Value) -> String {
    let (subject, status) = (&diagnosis["spec"]["subject"], &diagnosis["status"]);
    let parts = [&subject["kind"], &subject["name"], &status["cause"], &status["stage"]].map(|it| it.as_str().unwrap());
    parts.map(|part| if part.starts_with('(') { "?" } else { part }).join(" ")
}
