//! Columns that fit a terminal.

use crate::cli::page::{BOLD, Page, paint};
use anstyle::Style;

const WIDTH: usize = 120;
const GAP: usize = 2;
const NARROWEST: usize = 22;
/// So that one odd cell does not push every row apart.
const WIDEST: usize = 48;

/// Column `elastic` gives way to fit the width. The last is never cut, so that it can be copied.
pub fn print<const N: usize>(page: &mut Page, titles: [&str; N], elastic: usize, rows: &[(Style, [String; N])]) {
    let widest = |column: usize| rows.iter().map(|(_, cells)| cells[column].chars().count()).max().unwrap_or(0);
    let mut widths: [usize; N] = std::array::from_fn(|column| widest(column).max(titles[column].len()).min(WIDEST));
    let excess = (widths.iter().sum::<usize>() + GAP * (N - 1)).saturating_sub(WIDTH);
    if let Some(width) = widths.get_mut(elastic) {
        *width = width.saturating_sub(excess).max(NARROWEST.min(*width));
    }
    for (style, cells) in std::iter::once(&(BOLD, titles.map(String::from))).chain(rows) {
        let Some((last, others)) = cells.split_last() else { continue };
        let padded = others.iter().zip(widths).map(|(cell, width)| format!("{:1$}", cut(cell, width), width + GAP));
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
