//! Columns that fit a terminal.

use crate::cli::page::{BOLD, Page, paint};
use anstyle::Style;

const WIDTH: usize = 120;
const GAP: usize = 2;
/// What an elastic column keeps before a spare one goes, and what it keeps whatever happens.
const COMFORTABLE: usize = 22;
const NARROWEST: usize = 17;
/// So that one odd cell does not push every row apart.
const WIDEST: usize = 48;

/// To fit the width, column `elastic` is cut and then `spare` is left out. The last is never cut, so that it can be
/// copied.
pub fn print<const N: usize>(
    page: &mut Page,
    titles: [&str; N],
    (elastic, spare): (usize, Option<usize>),
    rows: &[(Style, [String; N])],
) {
    let widest = |column: usize| rows.iter().map(|(_, cells)| cells[column].chars().count()).max().unwrap_or(0);
    let mut widths: [usize; N] = std::array::from_fn(|column| widest(column).max(titles[column].len()).min(WIDEST));
    let room_without = |left_out: Option<usize>| {
        let others = (0..N).filter(|column| *column != elastic && Some(*column) != left_out);
        WIDTH.saturating_sub(others.map(|column| widths[column] + GAP).sum())
    };
    let left_out = spare.filter(|_| room_without(None) < widths[elastic].min(COMFORTABLE));
    widths[elastic] = widths[elastic].min(room_without(left_out).max(NARROWEST));
    for (style, cells) in std::iter::once(&(BOLD, titles.map(String::from))).chain(rows) {
        let Some((last, others)) = cells.split_last() else { continue };
        let kept = others.iter().zip(widths).enumerate().filter(|(column, _)| Some(*column) != left_out);
        let padded = kept.map(|(_, (cell, width))| format!("{:1$}", cut(cell, width), width + GAP));
        page.line(paint(*style, padded.collect::<String>() + last));
    }
}

/// Keeps both ends, since generated names differ in the last.
fn cut(cell: &str, width: usize) -> String {
    let length = cell.chars().count();
    if length <= width {
        return cell.into();
    }
    let tail = width / 3;
    let head = cell.chars().take(width.saturating_sub(tail + 1));
    head.chain(['…']).chain(cell.chars().skip(length - tail)).collect()
}
