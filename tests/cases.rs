//! What users see: the terminal's output for each input in `tests/cases/<Cause>/`, against the snapshot beside it.
//!
//! A `faulty*` input must have its folder's cause, and a `healthy*` one none. A `.yaml` input is read on top of
//! `cluster.yaml`; a `.dump.yaml` or `.txt` one is read alone, as a user's own dump or paste is.

use libtest_mimic::{Arguments, Failed, Trial};
use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode, Output},
};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");
/// Twenty minutes after the cases' objects were made.
const NOW: &str = "2026-12-01T10:20:00Z";

fn main() -> ExitCode {
    let mut trials = vec![Trial::test("every_cause_has_a_faulty_and_a_healthy_case", every_cause_has_cases)];
    for input in entries(Path::new(CASES)).iter().flat_map(|folder| inputs(folder)) {
        let name = format!("{}::{}", text(input.parent().and_then(Path::file_name)), text(input.file_stem()));
        trials.push(Trial::test(name, move || check(&input)));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn every_cause_has_cases() -> Result<(), Failed> {
    let listing = String::from_utf8(doctor().arg("explain").output()?.stdout)?;
    let causes: Vec<&str> = listing.lines().map_while(|line| line.split_whitespace().next()).collect();
    assert!(causes.contains(&"Unknown"), "{listing}");
    let mut missing = Vec::new();
    for (cause, kind) in causes.iter().flat_map(|cause| [(cause, "faulty"), (cause, "healthy")]) {
        if !inputs(&Path::new(CASES).join(cause)).iter().any(|input| text(input.file_name()).starts_with(kind)) {
            missing.push(format!("tests/cases/{cause}/{kind}.yaml"));
        }
    }
    assert!(missing.is_empty(), "add {}", missing.join(", "));
    Ok(())
}

fn check(input: &Path) -> Result<(), Failed> {
    let (folder, name) = (input.parent().ok_or("no folder")?, text(input.file_stem()));
    let mut diagnose = doctor();
    diagnose.args(["diagnose", "--now", NOW]);
    if text(input.extension()) == "yaml" && !name.ends_with(".dump") {
        diagnose.args(["-f", "cluster.yaml"]);
    }
    let Output { status, stdout, stderr } = diagnose.arg("-f").arg(input.strip_prefix(CASES)?).output()?;
    let shown = String::from_utf8([stderr, stdout].concat())?;
    if name.starts_with("healthy") {
        assert_eq!(status.code(), Some(0), "a healthy case has a finding:\n{shown}");
    } else {
        let heading = format!("{}  ", text(folder.file_name()));
        assert!(shown.lines().any(|line| line.starts_with(&heading)), "it lacks its folder's cause:\n{shown}");
        assert_eq!(status.code(), Some(1));
    }
    insta::with_settings!(
        {snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true},
        { insta::assert_snapshot!(name, shown) }
    );
    Ok(())
}

fn doctor() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_volume-doctor"));
    command.env_clear().current_dir(CASES);
    command
}

fn inputs(folder: &Path) -> Vec<PathBuf> {
    entries(folder).into_iter().filter(|path| ["yaml", "txt"].contains(&text(path.extension()))).collect()
}

/// None for a file, or for a folder that does not exist.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn text(part: Option<&OsStr>) -> &str {
    part.and_then(OsStr::to_str).unwrap_or("")
}
