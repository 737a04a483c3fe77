//! The frame of a k9s screen, and the borders of a Markdown or boxed table.

use regex::regex;

use super::dump::{self, Line};
use super::{columns, wrap};

const BARS: [char; 4] = ['│', '┃', '║', '|'];

pub fn unframed(lines: &[Line<'_>]) -> Option<String> {
    // A web page runs the lines of a screen together.
    let run_together = regex!("([│┐]) ?([│└])");
    let parted = dump::rewritten(lines, |line| {
        let is_screen = line.matches("│ │").count() + line.matches("││").count() > 2 && !line.contains("│ │ │ │ │");
        is_screen.then(|| run_together.replace_all(line, "$1\n$2"))
    });
    let is_framed = |line: &Line<'_>| !line.is_dump && (is_border(line.text) || inside(line.text).is_some());
    parted.or_else(|| {
        dump::by_runs(
            lines.chunk_by(|above, below| is_framed(above) == is_framed(below) && !is_top(below.text)),
            |run| {
                let first = run.first().filter(|first| is_framed(first))?;
                let insides: Vec<&str> =
                    run.iter().filter(|it| !is_border(it.text)).filter_map(|it| inside(it.text)).collect();
                let bar = if first.text.is_ascii() { &BARS[3..] } else { &BARS[..3] };
                let is_table = 2 * insides.iter().filter(|inside| inside.contains(bar)).count() > insides.len();
                Some(if is_table { table(&insides, bar) } else { screen(first.text, &insides) })
            },
        )
    })
}

/// Puts together the lines of a screen that was wider than the mail it was sent in.
pub fn mended(lines: &[Line<'_>]) -> Option<String> {
    const MOST_PIECES: usize = 6;
    let is_closed = |line: &Line<'_>| line.text.trim_end().ends_with(['│', '┐', '┘']);
    let is_opened = |line: &Line<'_>| line.text.starts_with(['│', '┌', '└']) && line.text.trim_end() != "│";
    let runs = || lines.chunk_by(|above, below| !is_closed(above) && !is_opened(below));
    let is_broken = |run: &&[Line<'_>]| matches!(run, [first, .., last] if is_opened(first) && is_closed(last) && run.len() <= MOST_PIECES);
    let mut lengths = runs().filter(is_broken).map(|run| run[0].text.chars().count());
    let is_cut = lengths.next().map(|first| lengths.all(|length| length == first))?;
    dump::by_runs(runs(), |run| {
        let pieces: Vec<_> = Some(run).filter(is_broken)?.iter().map(|line| line.text).collect();
        let width = pieces.iter().map(|piece| piece.chars().count()).max()?;
        Some(if is_cut { pieces.concat() } else { wrap::joined(&pieces, width + 2) } + "\n")
    })
}

fn is_top(line: &str) -> bool {
    line.trim_start().starts_with(['┌', '╭', '╔', '┏'])
}

fn is_border(line: &str) -> bool {
    regex!(r"^ *(?:[┌└├╭╰┏┗┣┡╔╚╠╞][─━═]|\+[-=][-=+]+ *$|\|[ :|]*---[-:| ]*$)").is_match(line)
}

/// What is between the outer bars. A selection may begin after the first or end before the last.
fn inside(line: &str) -> Option<&str> {
    let (opened, closed) = (line.trim_start().strip_prefix(BARS), line.trim_end().strip_suffix(&BARS[..3]));
    opened.map(|rest| rest.trim_end().strip_suffix(BARS).unwrap_or(rest)).or(closed)
}

fn screen(top: &str, insides: &[&str]) -> String {
    let is_padded = insides.iter().filter(|inside| inside.starts_with(' ')).count() + 1 >= insides.len();
    let width = insides.iter().map(|inside| inside.chars().count()).max().unwrap_or(0);
    let bare = insides.iter().map(|inside| inside.strip_prefix(' ').filter(|_| is_padded).unwrap_or(inside));
    let text: String = bare.flat_map(|line| [line.trim_end(), "\n"]).collect();
    // A screen may be scrolled to the middle of a dump.
    let lines: Vec<_> = dump::lines(&text, top.contains("YAML(")).collect();
    let width = width.saturating_sub(2 * usize::from(is_padded));
    let whole = columns::as_kubectl_prints(&lines).or_else(|| wrap::rejoined(&lines, Some(width)));
    // The fence parts the last message from the crumbs below the frame.
    format!("{}\n{}```\n", title(top, &text), whole.as_ref().unwrap_or(&text))
}

/// What k9s's title says, as kubectl would.
fn title(top: &str, text: &str) -> String {
    let Some(found) = regex!(r"([A-Za-z]+)\((?:([a-z0-9-]+)/)?([a-z0-9.-]+)\)").captures(top) else {
        return "```".into();
    };
    match (&found[1], found.get(2).map(|namespace| namespace.as_str()), &found[3]) {
        ("Describe", Some(namespace), name) if !text.starts_with("Name:") => {
            format!("```\nName: {name}\nNamespace: {namespace}")
        }
        ("Events" | "events", None, namespace) if namespace != "all" => format!("$ kubectl get events -n {namespace}"),
        _ => "```".into(),
    }
}

/// A line for each row, with tabs between its cells.
fn table(insides: &[&str], bar: &[char]) -> String {
    let cells = |inside: &&str| {
        let inside = inside.replace("\\|", "¦").replace("||", "|");
        let inside = regex!("<br ?/?>|\t").replace_all(inside.trim_matches('|'), " ").into_owned();
        inside.split(bar).map(|cell| cell.replace('¦', "|")).collect()
    };
    let lines: Vec<Vec<String>> = insides.iter().map(cells).collect();
    let goes_on = |above: &Vec<String>, line: &Vec<String>| {
        let has_type = line.iter().any(|cell| ["Normal", "Warning"].contains(&cell.trim()));
        line.len() > 2 && line.len() == above.len() && line[0].trim().is_empty() && !has_type
    };
    let row = |lines: &[Vec<String>]| {
        let cell = |column: usize| {
            let parts = lines.iter().map(|line| line[column].trim().trim_matches(['`', '*']));
            let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
            wrap::joined(&parts, lines[0][column].chars().count().saturating_sub(2))
        };
        (0..lines[0].len()).map(cell).collect::<Vec<_>>().join("\t") + "\n"
    };
    lines.chunk_by(goes_on).map(row).collect()
}
