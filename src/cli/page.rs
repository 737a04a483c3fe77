//! Text for a terminal: colours, wrapped paragraphs and numbered steps.

use crate::{cause::Risk, step::Step};
use anstyle::{AnsiColor, Style};
use std::fmt::Display;

pub const WIDTH: usize = 100;
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
const CYAN: Style = AnsiColor::Cyan.on_default();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

#[derive(Default)]
pub struct Page(pub String);

impl Page {
    pub fn line(&mut self, line: impl AsRef<str>) {
        self.0 += line.as_ref().trim_end();
        self.0.push('\n');
    }

    /// Wraps at spaces, and indents the later lines to where the first begins after its lead.
    pub fn paragraph(&mut self, lead: &str, style: Style, text: &str) {
        let mut lines = vec![String::new()];
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if line.is_empty() => *line += word,
                Some(line) if lead.len() + line.chars().count() + word.chars().count() < WIDTH => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.to_owned()),
            }
        }
        for (number, line) in lines.iter().enumerate() {
            self.line(format!("{:1$}{2}", if number == 0 { lead } else { "" }, lead.len(), paint(style, line)));
        }
    }

    pub fn heading(&mut self, title: &str) {
        self.line("");
        self.line(format!("  {}", paint(BOLD, title)));
    }

    /// It is never wrapped, so that it can be copied.
    pub fn command(&mut self, indent: usize, command: &str) {
        self.line(format!("{:indent$}{}", "", paint(CYAN, command)));
    }

    pub fn steps(&mut self, steps: &[Step]) {
        for (step, number) in steps.iter().zip(1..) {
            let style = match step.risk {
                Risk::None => Style::new(),
                Risk::Downtime => AnsiColor::Yellow.on_default(),
                Risk::DataLoss => AnsiColor::Red.on_default(),
            };
            self.paragraph(&format!("    {number}. "), style, &format!("{}{}", step.risk.mark(), step.description));
            if let Some(command) = &step.command {
                self.command(9, command);
            }
        }
    }
}
