//! Tables of events as k9s, Lens, Rancher and web consoles lay them out, whose heading says which column is which.

use std::borrow::Cow;

use regex::regex;

use super::dump::{self, Line};
use crate::input::{paste, terminal};

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Namespace,
    Last,
    First,
    Age,
    Count,
    Type,
    Reason,
    Kind,
    Object,
    Name,
    Source,
    Message,
    Other,
}

/// Each column, and the character at which its name begins.
struct Heading(Vec<(Column, usize)>);

const MOST_COLUMNS: usize = 16;

pub fn as_kubectl_prints(lines: &[Line<'_>]) -> Option<String> {
    let mut heading = None;
    dump::rewritten(lines, |line| {
        if let Some(found) = Heading::parse(line) {
            heading = Some(found).filter(|found| !found.is_kubectls() || line.matches('|').count() > 1);
            return heading.as_ref().map(|_| "LAST SEEN  TYPE  REASON  OBJECT  MESSAGE".into());
        }
        heading.take_if(|_| terminal::is_fence(line) || terminal::is_prompt(line) || line.starts_with("Name:"));
        let heading = heading.as_ref()?;
        if regex!(r"^[-: |\t]*---[-: |\t]*$").is_match(line) {
            Some("".into())
        } else {
            heading.row(line).map(Cow::from)
        }
    })
}

pub fn is_name(text: &str) -> bool {
    text.len() < 20 && Column::named(text) != Column::Other
}

impl Heading {
    fn parse(line: &str) -> Option<Self> {
        (line.len() < 2000 && regex!("(?i-u)reason|message").is_match(line)).then_some(())?;
        let names = regex!("(?i-u:(?:last|first) (?:seen|time|occurred)|involved object|event type)|[^ \t|↑↓▲▼]+");
        let columns =
            names.find_iter(line).take(MOST_COLUMNS + 1).map(|name| (Column::named(name.as_str()), name.start()));
        let columns: Vec<_> = columns.map(|(column, start)| (column, line[..start].chars().count())).collect();
        let known = columns.iter().filter(|(column, _)| *column != Column::Other).count();
        let is_bare = !line.trim_start().starts_with(['|', '│', '┃', '║', '>']) && !line.contains(':');
        let is_of_events = columns.iter().any(|(it, _)| [Column::Type, Column::Reason, Column::Object].contains(it));
        (is_bare && is_of_events && known >= 3 && columns.len() <= known + 3).then_some(Self(columns))
    }

    /// Those are read by their words, which also works where the columns have collapsed.
    fn is_kubectls(&self) -> bool {
        use Column::*;
        let columns: Vec<_> = self.0.iter().map(|(column, _)| *column).collect();
        let columns = columns.strip_prefix(&[Namespace]).unwrap_or(&columns);
        let layouts: [&[Column]; 4] = [
            &[Type, Reason, Age, Source, Message],
            &[Last, Type, Reason, Object, Message],
            &[Last, Type, Reason, Kind, Message],
            &[Last, Type, Reason, Object, Other, Source, Message, First, Count, Name],
        ];
        // The heading may be wrapped, even inside a word, or stand behind a job's name.
        let known = columns.strip_suffix(&[Other]).unwrap_or(columns);
        layouts.iter().any(|layout| layout.starts_with(known) || columns.get(1..) == Some(layout))
            || matches!(columns, [First, Last, Count, ..] | [Last, First, Count, ..])
    }

    fn cells(&self, line: &str) -> Vec<String> {
        let split =
            |cells: Vec<&str>| (cells.len() == self.0.len()).then(|| cells.iter().map(|it| it.trim().into()).collect());
        let delimited = split(line.split('\t').collect()).or_else(|| split(line.split(" | ").collect()));
        delimited.or_else(|| split(regex!("  +|\t").split(line.trim()).collect())).unwrap_or_else(|| self.aligned(line))
    }

    /// By where each word ends, since numbers are aligned to the right.
    fn aligned(&self, line: &str) -> Vec<String> {
        let (mut cells, mut end) = (vec![String::new(); self.0.len()], 0);
        for word in line.split(' ') {
            end += word.chars().count();
            let cell = &mut cells[self.0.iter().rposition(|(_, start)| *start < end).unwrap_or(0)];
            cell.extend([if cell.is_empty() || word.is_empty() { "" } else { " " }, word]);
            end += 1;
        }
        cells
    }

    /// None if the line is no row of this table.
    fn row(&self, line: &str) -> Option<String> {
        let cells = self.cells(line);
        let get = |wanted| {
            let cell = self.0.iter().zip(&cells).find(|((column, _), _)| *column == wanted)?.1.as_str();
            (!["", "-", "—", "<none>", "n/a"].contains(&cell)).then_some(cell)
        };
        let message = get(Column::Message).unwrap_or("(the table shows no message)");
        let shown_type = get(Column::Type).map(str::to_lowercase);
        let (reason, is_warning) = match (get(Column::Reason), shown_type.as_deref()) {
            (_, Some(other)) if !["normal", "warning"].contains(&other) => return None,
            (Some(reason), _) if !regex!("^[A-Z][A-Za-z]+$").is_match(reason) => return None,
            (Some(reason), None) => (reason.to_owned(), reason.contains("Fail")),
            (Some(reason), Some(shown)) => (reason.to_owned(), shown == "warning"),
            (None, None) => (paste::reason_for(message)?, paste::has_message(message)),
            (None, Some(shown)) => (paste::reason_for(message).unwrap_or("Other".into()), shown == "warning"),
        };
        let [last, first, age] = [Column::Last, Column::First, Column::Age].map(get);
        // Beside the time of the latest, an age is that of the first.
        let (last, first) = (last.or(age), first.or(age.filter(|_| last.is_some())));
        let count = get(Column::Count).and_then(|count| count.parse::<u32>().ok()).unwrap_or(1);
        let series = first.and_then(moment).map(|first| format!(" (x{count} over {first})")).unwrap_or_default();
        let when = last.and_then(moment).unwrap_or("<unknown>".into()) + &series;
        let namespace = get(Column::Namespace).filter(|it| !it.contains(' ')).unwrap_or_default();
        let usual_kind = if paste::is_about_claim(&reason) { "pvc" } else { "pod" };
        let name = get(Column::Object).or(get(Column::Name));
        let object = name.and_then(|name| object(get(Column::Kind).unwrap_or(usual_kind), name)).unwrap_or_default();
        let source = get(Column::Source).and_then(kubelet).unwrap_or_default();
        let kind = if is_warning { "Warning" } else { "Normal" };
        Some(format!("{namespace} {when} {kind} {reason} {object} {source} {message}").trim().to_owned())
    }
}

impl Column {
    fn named(name: &str) -> Self {
        match name.to_lowercase().replace([' ', '-', '_'], "").as_str() {
            "namespace" | "ns" => Self::Namespace,
            "lastseen" | "lasttime" | "lastoccurred" | "lasttimestamp" | "last" | "time" | "date" | "updated" => {
                Self::Last
            }
            "firstseen" | "firsttime" | "firstoccurred" | "firsttimestamp" | "first" => Self::First,
            "age" => Self::Age,
            "count" => Self::Count,
            "type" | "eventtype" | "severity" | "level" => Self::Type,
            "reason" => Self::Reason,
            "kind" => Self::Kind,
            "object" | "involvedobject" | "resource" => Self::Object,
            "name" => Self::Name,
            "source" | "from" => Self::Source,
            "message" => Self::Message,
            _ => Self::Other,
        }
    }
}

/// `5 mins ago` as `5m`, and a browser's date as if in UTC. An age or a time that kubectl could have printed stays.
fn moment(cell: &str) -> Option<String> {
    let spelled =
        regex!(r"^(?:about )?([0-9]+|an?)(?:\.[0-9]+)? (s|m|h|d)(?:ec|in|our|r|ay)[a-z]*(?: ago)?$").captures(cell);
    let brief = spelled.map(|found| format!("{}{}", found[1].parse().unwrap_or(1_u32), &found[2]));
    let date =
        |format| Some(format!("{}Z", jiff::civil::DateTime::strptime(format, cell.replace('\u{202f}', " ")).ok()?));
    let brief = brief.or_else(|| ["%b %e, %Y, %I:%M:%S %p", "%b %e, %Y, %I:%M %p"].into_iter().find_map(date));
    brief.or(Some(cell.trim_end_matches(" ago").to_owned())).filter(|word| paste::is_moment(word))
}

/// From `Pod: web-0`, `Pod web-0`, `pod/web-0`, or the name of the object or of its Event.
fn object(kind: &str, cell: &str) -> Option<String> {
    match regex!("^([A-Za-z]+)(?:: ?| |/)([^ ]+)$").captures(cell) {
        Some(found) => Some(format!("{}/{}", &found[1], &found[2])),
        None => Some(format!("{kind}/{}", regex!(r"\.[0-9a-f]{15,}$").replace(cell, "")))
            .filter(|object| !object.contains(' ')),
    }
}

/// Of all sources, only the kubelet's node is of use.
fn kubelet(source: &str) -> Option<String> {
    Some(format!("kubelet, {}", &regex!("^kubelet,? (?:on )?([^ ]+)$").captures(source)?[1]))
}
