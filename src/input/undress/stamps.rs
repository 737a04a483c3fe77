//! The time and the job's name that a CI runner, or `kubectl logs --timestamps`, puts before each line.
//!
//! Logs and tables begin with times of their own, so a prefix comes off only where what follows shows that it is one.

use jiff::Timestamp;
use regex::regex;

use super::dump::{self, Line};
use crate::input::terminal::is_klog;

#[derive(Default)]
pub struct Runner {
    /// The outermost prefix of the output that was going on when the last block ended, with its digits as `0`.
    shape: Option<String>,
}

impl Runner {
    pub fn unstamped(&mut self, lines: &[Line<'_>]) -> Option<String> {
        let runs = lines.chunk_by(|above, below| above.text.is_empty() == below.text.is_empty());
        dump::by_runs(runs, |run| {
            let parts: Vec<_> = run.iter().map(split).collect();
            let mut prefixed = parts.iter().filter(|(prefix, _)| !prefix.is_empty());
            let goes_on = prefixed.clone().next().is_some_and(|(prefix, _)| self.shape == Some(shape(prefix)));
            match prefixed.clone().find(|(_, rest)| is_kubectls(rest)) {
                Some((prefix, _)) => _ = self.shape.get_or_insert_with(|| shape(prefix)),
                None if goes_on || prefixed.any(|(prefix, rest)| has_own_time(rest) && is_runners_time(prefix)) => {}
                None => return None,
            }
            let text = without_prefixes(run, &parts);
            (!text.lines().eq(run.iter().map(|line| line.text))).then_some(text)
        })
    }
}

fn without_prefixes(run: &[Line<'_>], parts: &[(&str, &str)]) -> String {
    let mut text = String::new();
    for (line, &(prefix, rest)) in run.iter().zip(parts) {
        // GitLab marks the rest of a line that came in pieces.
        if prefix.ends_with('+') && !text.ends_with("\n\n") && !text.ends_with("```\n") {
            text.pop();
        }
        match rest.strip_prefix("##[group]Run ").or(rest.strip_prefix("##[command]")) {
            Some(command) => text.extend(["$ ", command]),
            None if !line.is_dump && (is_runners_own(line.text) || is_runners_own(rest)) => text += "```",
            None if dates_klog(prefix, rest) => text += line.text,
            None => text += rest,
        }
        text.push('\n');
    }
    text
}

/// Whether the line begins as a runner's lines do.
pub fn has_prefix(text: &str) -> bool {
    !split(&Line { text, is_dump: false }).0.is_empty()
}

fn split<'t>(line: &Line<'t>) -> (&'t str, &'t str) {
    let prefix = regex!(
        r"(?x) ^ (?: [^\t]{1,99} \t [^\t]{1,99} \t \x{feff}? [0-9-]{10}T[0-9:.]+Z (?:\ |$)  # gh run view --log
          | \#[0-9]+ \ [0-9.]+ (?:\ |$)                                                     # BuildKit
          | \[ [0-9:]{8} \] [\ A-Za-z] : \t* (?: \ ? \[ [A-Za-z][^\]]* \] )? (?:\ |$)        # TeamCity
          | (?: \[ [A-Za-z][^\]]* \] \  | [A-Za-z][A-Za-z0-9_./-]* \ + \| \  | \ * [a-z_]+\.go:[0-9]+: \  )?
            \[? (?: [0-9]{4}[-/][0-9]{2}[-/][0-9]{2}[T\ ] | [A-Z][a-z]{2},\ [0-9]{2}\ [A-Z][a-z]{2}\ [0-9]{4}\  )?
            [0-9]{2}:[0-9]{2}:[0-9]{2} (?:[.,][0-9]+)? (?: Z | [+-][0-9]{2}:?[0-9]{2} | \ GMT )? \]?
            (?: \ [0-9a-f]{2}[OE] (?:[\ +]|$) | \ | $ )                                     # GitLab's stream
            (?: \[ [A-Za-z][^\]/]* \] (?:\ |$) | (?:\|\ )? [A-Za-z][A-Za-z0-9_./-]* \ + \| (?:\ |$) )?
          | \[ [A-Za-z][^\]]* \] (?:\ |$)
          | [a-z][a-z0-9_./-]* \ + \| (?:\ |$) )"
    );
    line.text.split_at(prefix.find(line.text).filter(|_| !line.is_dump).map_or(0, |found| found.end()))
}

fn shape(prefix: &str) -> String {
    prefix.replace(|c: char| c.is_ascii_digit(), "0")
}

fn is_kubectls(rest: &str) -> bool {
    regex!(
        r#"(?x) ^ \ * (?: (?:-\ )? "?apiVersion"?: | \{"(?:apiVersion|kind)" | Name:\ + [a-z0-9.-]+ $ | Events: | Mounting\ command:
          | \#\#\[ | [A-Za-z]+Volume\.[A-Za-z]+\ failed | Unable\ to\ attach | Multi-Attach | [Ff]ailed\ to\ provision
          | (?: (?: Normal | Warning ) \ + [A-Z] | Failed | Provisioning ) [A-Za-z]* \ + (?: [0-9]+[smhd] | <unknown> )
          | (?: [a-z0-9-]+ \ + )? [0-9]+[smhd][0-9a-z]* \ + (?: \(x | Normal | Warning )
          | (?: NAMESPACE \ + )? LAST\ SEEN | [>│┌] \ *[^\ ] .* \ .* [^"]$ | \| .* \| .* \| )"#
    )
    .is_match(rest)
}

/// Whether it begins with a time, as a log's record does, or is one in JSON or logfmt.
pub fn has_own_time(text: &str) -> bool {
    is_klog(text)
        || regex!(
            r#"(?x) ^ (?: (?:\[pod/[^\ ]*\ )? \[? [0-9]{4}[-/][0-9]{2}[-/][0-9]{2}[T\ ][0-9]{2}:[0-9]{2} | [A-Z][a-z]{2}\ +[0-9]{1,2}\ [0-9]{2}:[0-9]{2}:
              | (?: \{" (?:.*")? | (?:level=[a-z]+\ )? ) (?: ts | time | timestamp ) (?: ": | = ) )"#
        )
        .is_match(text)
}

/// `kubectl logs --prefix` names the container, which is worth more to the log's reader than a bare line.
fn is_runners_time(prefix: &str) -> bool {
    prefix.contains([':', '|']) && !prefix.starts_with("[pod/")
}

fn is_runners_own(line: &str) -> bool {
    regex!(
        r"(?x) ^ (?: \#\#\[ | \[Pipeline\] | section_(?:start|end): | make(?:\[[0-9]+\])?:\ \*\*\* | Cleaning\ up\ | Post\ job\ cleanup
          | (?:Error:\ )? Process\ completed\ with | ERROR:\ (?: Job\ failed | script\ returned ) | Finished:\ [A-Z]+$ | \+\ [^k] )"
    )
    .is_match(line)
}

/// The container runtime's time of a klog record adds the year and the zone. A runner's is when the log was printed.
fn dates_klog(prefix: &str, rest: &str) -> bool {
    let minute = |time: Timestamp| format!("{:02}", time.as_second().div_euclid(60).rem_euclid(60));
    is_klog(rest) && prefix.trim_end().parse().is_ok_and(|time| rest.get(9..11) == Some(&minute(time)))
}
