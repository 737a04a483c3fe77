//! Each entry's examples are its tests.

use super::{format::Library, *};
use crate::messages::{Source, classify::judge};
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

/// What is wrong with the files that `is_wanted` picks. The knowledge is made from the same library.
pub fn faults(library: &Library, knowledge: &'static Knowledge, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let stray = knowledge.vocabulary.unmatchable().into_iter();
    let mut faults: Vec<_> = stray.map(|word| format!("{word} is no group of synonyms or kind of path")).collect();
    for (file, compiled) in library.files.iter().zip(&knowledge.files).filter(|(file, _)| is_wanted(&file.name)) {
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
    let faults = faults(&library(), &BUILT_IN, |_| true);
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
