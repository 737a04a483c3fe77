//! Each entry's examples are its tests.

use super::{format::Library, *};
use crate::messages::{Source, classify::judge, normalize, request_id};
use std::path::Path;

pub fn library() -> Library {
    Library::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("knowledge")).unwrap()
}

fn leaked(library: Library) -> &'static Knowledge {
    Box::leak(Box::new(Knowledge::new(library)))
}

/// The circumstances in which an entry's example could be met.
fn settings<'a>(file: &'a format::File, entry: &format::Entry) -> Vec<Context<'a>> {
    let stages = if entry.stages.is_empty() { &[Stage::Attach, Stage::Mount, Stage::Claim] } else { &*entry.stages };
    let driver = Some(file.drivers.first().map_or("unlisted.example", String::as_str));
    stages.iter().map(|&stage| Context { stage, source: Source::Csi, driver, names: &[] }).collect()
}

fn faults_of_form(entry: &format::Entry) -> impl Iterator<Item = &'static str> {
    [
        (entry.pattern.is_empty() && entry.code.is_empty(), "has neither a pattern nor a code"),
        (entry.code.iter().any(|code| Code::parse(code).is_none()), "has a code that is not like `http 429`"),
        (entry.source.is_empty(), "has no source"),
        (entry.example.is_empty(), "has no example"),
        (entry.pattern.iter().chain(&entry.unless).any(|it| it.contains('%')), "has a % in a pattern: write *"),
    ]
    .into_iter()
    .filter_map(|(is_wrong, fault)| is_wrong.then_some(fault))
}

fn fault_of_fix(fix: &str, risk: Option<Risk>) -> Option<&'static str> {
    match fix {
        _ if risk == Some(Risk::DataLoss) => Some("has a fix that can lose data"),
        _ if !fix.starts_with(char::is_uppercase) || !fix.ends_with('.') => Some("has a fix that is no sentence"),
        _ if fix.len() > 400 => Some("has a fix of over 400 characters"),
        _ => None,
    }
}

/// What is wrong with the files. The knowledge is made from the same library.
pub fn faults(library: &Library, knowledge: &'static Knowledge) -> Vec<String> {
    let stray = knowledge.vocabulary.unmatchable().into_iter();
    let mut faults: Vec<_> = stray.map(|word| format!("{word} is no group of synonyms or kind of path")).collect();
    for (file, compiled) in library.files.iter().zip(&knowledge.files) {
        let usual = file.fixes.values().filter_map(|usual| fault_of_fix(&usual.fix, usual.risk));
        faults.extend(usual.map(|fault| format!("{}: `fixes` {fault}", file.name)));
        for (entry, compiled) in file.entries.iter().zip(&compiled.entries) {
            let title = format!("{}: {:?}", file.name, entry.pattern.iter().chain(&entry.code).next());
            let of_fix = entry.fix.as_ref().and_then(|fix| fault_of_fix(fix, entry.risk));
            faults.extend(faults_of_form(entry).chain(of_fix).map(|fault| format!("{title} {fault}")));
            for example in &entry.example {
                let on_one_line = example.split_whitespace().collect::<Vec<_>>().join(" ");
                let judged = settings(file, entry).into_iter().map(|setting| judge(knowledge, &on_one_line, &setting));
                let own = judged.filter(|(_, matches)| matches.iter().any(|it| std::ptr::eq(it.entry, compiled)));
                let causes: Vec<_> = own.map(|(reading, _)| reading.cause).collect();
                match causes.first() {
                    None => faults.push(format!("{title} does not match its example: {example}")),
                    Some(_) if causes.contains(&entry.cause) => {}
                    Some(cause) => faults.push(format!("{title} loses to {cause}: {example}")),
                }
            }
        }
    }
    faults
}

#[test]
fn every_entry_is_whole_and_its_examples_give_its_cause() {
    let faults = faults(&library(), &BUILT_IN);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_order_of_files_entries_and_patterns_changes_nothing() {
    let (forward, mut backward) = (library(), library());
    backward.files.reverse();
    for file in &mut backward.files {
        file.entries.reverse();
        file.entries.iter_mut().for_each(|entry| entry.pattern.reverse());
    }
    let backward = leaked(backward);
    for (file, entry) in forward.files.iter().flat_map(|file| file.entries.iter().map(move |entry| (file, entry))) {
        let setting = &settings(file, entry)[0];
        for example in &entry.example {
            assert_eq!(judge(&BUILT_IN, example, setting).0, judge(backward, example, setting).0, "{example}");
        }
    }
}

#[test]
fn no_examples_request_id_would_be_stored() {
    for example in library().files.iter().flat_map(|file| &file.entries).flat_map(|entry| &entry.example) {
        assert!(request_id(example).is_none_or(|id| !normalize(example).contains(id)), "{example}");
    }
}

/// Knowledge of these files alone.
fn knowing(files: &[&str]) -> &'static Knowledge {
    let files = files.iter().map(|text| serde_saphyr::from_str(text).unwrap()).collect();
    leaked(Library { synonyms: BTreeMap::new(), files })
}

fn read(knowledge: &'static Knowledge, driver: Option<&str>, message: &str) -> Reading {
    judge(knowledge, message, &Context { stage: Stage::Attach, source: Source::Csi, driver, names: &[] }).0
}

fn verdict(knowledge: &'static Knowledge, message: &str) -> String {
    let reading = read(knowledge, Some("a.example"), message);
    format!("{} {}", reading.cause, reading.confidence)
}

const TIERS: &str = "entries:
- {pattern: DiskGone, cause: DiskNotFound}
- {pattern: slow down, cause: ProviderThrottled, tier: general}
- {pattern: over quota, cause: QuotaExceeded, tier: general}
- {pattern: over quota per minute, cause: ProviderThrottled, tier: general}
- {code: http 401, cause: ProviderUnauthorized, tier: general}
- {pattern: is busy, cause: InstanceBusy, tier: loose, confidence: Confirmed}
- {pattern: is odd, cause: DiskNotReady, tier: loose}
- {pattern: timed out, cause: OperationTimedOut, tier: fallback}
- {pattern: not found, cause: InstanceNotFound, tier: loose, unless: cache}
- {code: grpc NotFound, cause: DiskNotFound, tier: fallback}";

#[test]
fn a_better_tier_wins_wherever_it_stands() {
    let knowledge = knowing(&[TIERS]);
    assert_eq!(verdict(knowledge, "DiskGone: slow down: it is busy"), "DiskNotFound Likely");
    assert_eq!(verdict(knowledge, "slow down: it is busy: timed out"), "ProviderThrottled Likely");
}

#[test]
fn within_a_tier_the_innermost_link_wins_and_loose_wording_is_only_possible() {
    let knowledge = knowing(&[TIERS]);
    assert_eq!(verdict(knowledge, "it is odd: it is busy"), "InstanceBusy Possible");
    assert_eq!(verdict(knowledge, "it is busy: it is odd"), "DiskNotReady Possible");
}

#[test]
fn a_tie_lowers_the_confidence_and_a_covered_match_is_none() {
    let knowledge = knowing(&[TIERS]);
    assert_eq!(verdict(knowledge, "over quota"), "QuotaExceeded Likely");
    assert_eq!(verdict(knowledge, "over quota per minute"), "ProviderThrottled Likely");
    assert_eq!(verdict(knowledge, "over quota so slow down"), verdict(knowledge, "slow down as over quota"));
    assert!(verdict(knowledge, "over quota so slow down").ends_with("Possible"));
    assert_eq!(verdict(knowledge, "slow down: over quota"), "QuotaExceeded Possible");
}

#[test]
fn text_comes_before_the_status_that_carries_it() {
    let knowledge = knowing(&[TIERS]);
    assert_eq!(verdict(knowledge, "rpc error: code = NotFound desc = no"), "DiskNotFound Possible");
    assert_eq!(verdict(knowledge, "rpc error: code = NotFound desc = timed out"), "OperationTimedOut Possible");
    assert_eq!(verdict(knowledge, "no: status code: 401"), "ProviderUnauthorized Likely");
    assert_eq!(verdict(knowledge, "over quota: status code: 401"), "QuotaExceeded Likely");
}

#[test]
fn advice_a_false_field_and_an_exception_are_no_error() {
    let knowledge = knowing(&[TIERS]);
    assert_eq!(verdict(knowledge, "it is odd. Please check that you are not over quota"), "DiskNotReady Possible");
    assert_eq!(verdict(knowledge, r#"{"DiskGone": false}"#), "Unknown Possible");
    assert_eq!(verdict(knowledge, "not found in the cache"), "Unknown Possible");
}

const ACME: &str = "product: Acme
drivers: [disk.acme.example]
signs: [acmectl]
fixes: {DiskNotFound: {fix: Usual.}}
entries:
- {pattern: shelf is on fire, cause: DiskNotReady, fix: Own.}
- {pattern: code red, cause: InstanceBusy}";

#[test]
fn a_drivers_file_speaks_firmly_only_for_that_driver() {
    let knowledge = knowing(&[ACME, "{product: Other, drivers: [other.example]}"]);
    let said = |driver, message| {
        let Reading { cause, confidence, fixes, .. } = read(knowledge, driver, message);
        let fixes: Vec<_> = fixes.iter().flatten().map(|fix| (fix.text, fix.only_for)).collect();
        format!("{cause} {confidence} {fixes:?}")
    };
    let fire = "shelf is on fire";
    assert_eq!(said(Some("east.disk.acme.example"), fire), r#"DiskNotReady Likely [("Own.", None)]"#);
    assert_eq!(said(None, "acmectl: shelf is on fire"), r#"DiskNotReady Likely [("Own.", None)]"#);
    assert_eq!(said(Some("b.example"), "acmectl: shelf is on fire"), r#"DiskNotReady Likely [("Own.", Some("Acme"))]"#);
    assert_eq!(said(None, fire), r#"DiskNotReady Possible [("Own.", Some("Acme"))]"#);
    assert_eq!(said(Some("ramdisk.acme.example"), fire), "DiskNotReady Possible []");
    assert_eq!(said(Some("other.example"), fire), "Unknown Possible []");
    assert_eq!(said(None, "code red"), "Unknown Possible []");
}

#[test]
fn a_driver_adds_its_usual_fix_to_a_general_error() {
    let knowledge = knowing(&[TIERS, ACME]);
    let fixes = |driver| read(knowledge, Some(driver), "DiskGone").fixes.map(|fix| fix.map(|fix| fix.text));
    assert_eq!(fixes("disk.acme.example"), [None, Some("Usual.")]);
    assert_eq!(fixes("a.example"), [None, None]);
}

#[test]
fn a_driver_is_recognised_only_where_the_text_shows_just_one() {
    let knowledge = knowing(&[ACME, "{product: Other, drivers: [other.example], signs: [otherctl]}"]);
    assert_eq!(knowledge.driver_shown_by("acmectl failed"), Some("disk.acme.example"));
    assert_eq!(knowledge.driver_shown_by("open /plugins/other.example/a"), Some("other.example"));
    assert_eq!(knowledge.driver_shown_by("acmectl and otherctl failed"), None);
}

#[test]
fn a_faulty_entry_is_reported() {
    let file = "entries: [{pattern: 'is <abscent>', code: htp 4, cause: DiskNotFound, example: gone, risk: DataLoss, fix: Wipe.}]";
    let library = Library { synonyms: BTreeMap::new(), files: vec![serde_saphyr::from_str(file).unwrap()] };
    let said = faults(&library, knowing(&[file])).join("\n");
    for fault in ["<abscent> is no group", "has a code that", "has no source", "can lose data", "does not match"] {
        assert!(said.contains(fault), "{said}");
    }
}
