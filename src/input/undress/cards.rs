//! Events that a web console shows over several lines each.

use regex::regex;

use super::columns;
use super::dump::{self, Line};

pub fn as_table(lines: &[Line<'_>]) -> Option<String> {
    dump::by_runs(lines.chunk_by(|above, below| above.is_dump == below.is_dump), |run| {
        let run: Vec<&str> = run.iter().filter(|line| !line.is_dump).map(|line| line.text.trim()).collect();
        of_openshift(&run).or_else(|| of_cells(&run))
    })
}

/// Each has its object behind a badge, its time, its source, how often it came, and its message.
fn of_openshift(lines: &[&str]) -> Option<String> {
    lines.iter().any(|line| line.starts_with("Generated from ")).then_some(())?;
    let card = regex!(
        r"(?mx) ^ ([A-Z][A-Za-z]*?) [\ \n]* [A-Z]+ [\ \n]* ([a-z0-9][a-z0-9.-]*) [\ \n]* Namespace [\ \n]* NS [\ \n]* ([a-z0-9-]+) \n+
          (?: (.*) \n+ )? Generated\ from\ (.*) \n+ (?: [0-9]+\ times .* \n+ )? (.*)"
    );
    let text = lines.join("\n");
    let cards: Vec<_> = card.captures_iter(&text).collect();
    let before = &text[..cards.first()?.get_match().start()];
    let ends = cards.iter().skip(1).map(|next| next.get_match().start()).chain([text.len()]);
    let row = |(card, end): (&regex::Captures<'_>, usize)| {
        let cells: Vec<_> = card.iter().skip(1).map(|cell| cell.map_or("", |cell| cell.as_str())).collect();
        format!("{}{}\n", cells.join("\t"), text[card.get_match().end()..end].trim_end())
    };
    // The console has the newest first.
    let rows: String = Vec::from_iter(cards.iter().zip(ends).map(row)).into_iter().rev().collect();
    Some(format!("{before}Kind\tObject\tNamespace\tLast seen\tSource\tMessage\n{rows}"))
}

/// A table that was copied with each cell on a line of its own.
fn of_cells(lines: &[&str]) -> Option<String> {
    const FEWEST_COLUMNS: usize = 4;
    let start = lines.windows(FEWEST_COLUMNS).position(|names| names.iter().all(|name| columns::is_name(name)))?;
    let width = lines[start..].iter().take_while(|name| columns::is_name(name)).count();
    let cells: Vec<&str> = lines[start..].iter().copied().filter(|cell| !cell.is_empty()).collect();
    Some(lines[..start].join("\n") + "\n" + &cells.chunks(width).map(|row| row.join("\t") + "\n").collect::<String>())
}
