//! The logs of a folder, a bundle or a `cluster-info dump`. They can be of any program and any size.

use std::path::Path;

use jiff::Timestamp;
use regex::regex;

use super::error::{Error, Fault};
use super::logs::{self, Log, Recognition};
use super::objects::Objects;
use super::paste;
use super::text::{Text, utf8};

const START: &str = "==== START logs for ";
const END: &str = "==== END logs for ";
const LONGEST_ERROR_LINES: u64 = 50;

/// `kubelet.log`, `0.log.20261103.gz`, `logs.txt`, `syslog`, or any file under `logs/` that is not named as a dump.
pub fn is_named_so(path: &Path) -> bool {
    let path = path.to_string_lossy().replace('\\', "/");
    let is_log =
        regex!(r"(?:\.log|(?:^|/)(?:logs\.txt|syslog|messages))(?:[.-][0-9-]+)?(?:\.gz)?$|(?:^|/)(?:pod)?logs/");
    is_log.is_match(&path) && !regex!(r"\.(?:ya?ml|json|tar|tgz)(?:\.gz)?$").is_match(&path)
}

/// Whether it begins as a dump or a description does. What `cluster-info dump` has written never is one.
pub fn is_misnamed(name: &str, text: &mut Text<'_>) -> bool {
    let Ok(ahead) = text.ahead(4096) else { return false };
    let head = utf8(&ahead[..ahead.len().min(4096)]);
    let mut lines = head.lines().map(str::trim).take(5).take_while(|line| !logs::is_line(line));
    !name.ends_with("logs.txt")
        && lines.any(|line| regex!(r#"^\{? *"?apiVersion"?:"#).is_match(line) || paste::begins_section(line))
}

/// Returns whether it tells of volumes, and a note if it could not be read to its end.
pub fn read(name: &str, text: &mut Text<'_>, objects: &mut Objects<'_>, now: Timestamp) -> (bool, Option<String>) {
    let mut is_recognised = false;
    loop {
        let container = text.peek_line().ok().flatten().and_then(|(line, _)| container_in(&line));
        let (recognition, outcome) = read_to_end_mark(container.as_deref().unwrap_or(name), text, objects, now);
        is_recognised |= recognition > Recognition::Nothing;
        match outcome {
            Ok(true) => {}
            Ok(false) => return (is_recognised, None),
            Err(error) => return (is_recognised, Some(format!("read only the start of a log: {}", error.of(name)))),
        }
    }
}

/// `kubectl cluster-info dump` puts every container's log between its lists.
pub fn read_section(text: &mut Text<'_>, objects: &mut Objects<'_>, now: Timestamp) -> Result<(), Error> {
    let (start, name) = (text.line_number(), text.peek_line()?.and_then(|(line, _)| container_in(&line)));
    let has_ended = read_to_end_mark(&name.unwrap_or_default(), text, objects, now).1?;
    if has_ended { Ok(()) } else { Err(Fault::CutShort("the container log that begins here never ends").at(start)) }
}

fn container_in(line: &str) -> Option<String> {
    Some(line.strip_prefix(START)?.split(' ').nth(1)?.to_owned())
}

/// The second is whether there was such a mark.
fn read_to_end_mark(
    name: &str,
    text: &mut Text<'_>,
    objects: &mut Objects<'_>,
    now: Timestamp,
) -> (Recognition, Result<bool, Error>) {
    let (mut log, mut dull_lines) = (Log::new(name, now.into()), 0_u64);
    let mut read = || {
        while let Some((line, length)) = text.peek_line()? {
            let has_ended = line.contains(END);
            // Most of a bundle's bytes are the logs of applications.
            dull_lines = if log.is_recognised() || logs::may_matter(&line) { 0 } else { dull_lines + 1 };
            if dull_lines < LONGEST_ERROR_LINES {
                log.take(line.split(END).next().unwrap_or_default(), |_| true, objects.ledger());
            }
            text.skip(length);
            objects.report_progress();
            if has_ended {
                return Ok(true);
            }
        }
        Ok(false)
    };
    let outcome = read();
    (log.finish(objects.ledger()), outcome)
}
