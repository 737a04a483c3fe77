//! Splits pasted lines into sections: one described object with its events, or one table of events.

use std::borrow::Cow;

use super::describe::{self, Description};
use super::message;
use super::row::{self, Row};
use crate::input::{remark, terminal};
use crate::kind::Kind;

/// Longer than any event's message: past this, the lines below a row are something else.
const MESSAGE_BYTES: usize = 16 * 1024;

#[derive(Default)]
pub struct Section<'a> {
    pub command: Command<'a>,
    pub description: Description<'a>,
    pub rows: Vec<Row>,
    /// Messages outside any table.
    lone: Vec<Row>,
}

/// What the command line above the output says.
#[derive(Clone, Copy, Default)]
pub struct Command<'a> {
    pub kind: Option<Kind>,
    pub name: Option<&'a str>,
    pub namespace: Option<&'a str>,
}

/// What an otherwise meaningless line would be more of.
#[derive(Clone, Copy, Default, PartialEq)]
enum Open {
    #[default]
    Description,
    Row,
    Lone,
    Nothing,
}

#[derive(Default)]
struct Splitter<'a> {
    done: Vec<Section<'a>>,
    section: Section<'a>,
    open: Open,
    after_blank: bool,
    /// The line below the one that is being taken.
    next: &'a str,
}

/// Whether this line is surely part of a description or of events.
pub fn begins(line: &str) -> bool {
    describe::is_landmark(line)
        || line.starts_with("Annotations:")
        || row::is_heading(line)
        || row::parse(line).is_some()
        || message::parse(line).or_else(|| message::of_driver(line)).is_some()
}

pub fn split<'a>(lines: &'a [Cow<'_, str>], beside_pods: bool) -> Vec<Section<'a>> {
    let mut splitter = Splitter::default();
    for (at, line) in lines.iter().enumerate() {
        splitter.next = lines.get(at + 1).map_or("", |next| next);
        if !line.is_empty() {
            splitter.take(line);
        }
        splitter.after_blank = line.is_empty();
    }
    splitter.begin(Command::default());
    let mut sections = splitter.done;
    // Beside fuller evidence, a lone message is only a quotation from it, such as a ticket's title.
    if !beside_pods && sections.iter().all(|section| section.rows.is_empty()) {
        sections.iter_mut().for_each(|section| section.rows.append(&mut section.lone));
    }
    for row in sections.iter_mut().flat_map(|section| &mut section.rows) {
        row.message.truncate(remark::cut_off(&row.message).len());
    }
    sections
}

impl<'a> Splitter<'a> {
    fn take(&mut self, line: &'a str) {
        let in_container = self.open == Open::Description && self.section.description.is_in_container();
        if let Some(row) = row::parse(line) {
            self.section.rows.push(row);
            self.open = Open::Row;
        } else if terminal::is_prompt(line) && (!in_container || Command::parse(line).kind.is_some()) {
            self.begin(Command::parse(line));
        } else if line.starts_with("Events:") || row::is_heading(line) {
            if !self.section.rows.is_empty() && !line.starts_with('-') {
                self.begin(Command::default());
            }
            self.open = Open::Nothing;
        } else if is_interruption(line) {
            self.open = if self.section.is_empty() { Open::Description } else { Open::Nothing };
        } else if self.begins_description(line) {
            // After an elision, the same description goes on with a heading that it has not had.
            if !self.section.rows.is_empty() || !self.section.description.can_go_on_with(line) {
                self.begin(Command { name: None, ..self.section.command });
            }
            self.open = Open::Description;
            self.section.description.push(line);
        } else {
            self.take_free_text(line);
        }
    }

    fn begins_description(&self, line: &str) -> bool {
        match self.open {
            Open::Description => line.starts_with("Name:") && !self.section.description.expects_name(self.after_blank),
            _ => describe::is_landmark(line),
        }
    }

    fn take_free_text(&mut self, line: &'a str) {
        let lone = message::parse(line);
        // In a table, the remainder of a wrapped message can begin as a message does.
        let names_volume = |row: &Row| row.message.contains(" for volume ");
        let (last, is_another) = match self.open {
            Open::Row => (self.section.rows.last_mut(), lone.as_ref().is_some_and(names_volume)),
            Open::Lone => (self.section.lone.last_mut(), lone.is_some()),
            Open::Description | Open::Nothing => (None, false),
        };
        match (last, lone.or_else(|| message::of_driver(line))) {
            (Some(last), _) if continues(&last.message, line, self.next, self.after_blank, is_another) => {
                extend(&mut last.message, line)
            }
            (_, Some(lone)) if !line.starts_with("Message:") || self.section.description.name().is_none() => {
                self.section.lone.push(lone);
                self.open = Open::Lone;
            }
            _ if self.open == Open::Description => self.section.description.push(line),
            _ => self.open = Open::Nothing,
        }
    }

    fn begin(&mut self, command: Command<'a>) {
        let section = std::mem::replace(&mut self.section, Section { command, ..Section::default() });
        if !section.is_empty() {
            self.done.push(section);
        }
        self.open = Open::Description;
    }
}

impl Section<'_> {
    pub fn of(rows: Vec<Row>) -> Self {
        Self { rows, ..Self::default() }
    }

    fn is_empty(&self) -> bool {
        self.description.is_empty() && self.rows.is_empty() && self.lone.is_empty()
    }
}

fn is_interruption(line: &str) -> bool {
    terminal::is_fence(line)
        || terminal::is_table_heading(line)
        || (terminal::is_klog(line) && message::parse(line).is_none())
}

fn continues(message: &str, line: &str, next: &str, after_blank: bool, is_another: bool) -> bool {
    let is_awaited = message.is_empty() || message.ends_with(':');
    let is_own =
        || !remark::follows(message, line, after_blank) || !after_blank && remark::is_amid_output(message, line, next);
    message.len() < MESSAGE_BYTES && (is_awaited || !is_another) && is_own()
}

/// A break that the message had stays; one that only wrapped it becomes a space.
fn extend(message: &mut String, line: &str) {
    let is_own_line = message.contains('\n') || line.starts_with("Mounting ") || line.starts_with("Output:");
    if !message.is_empty() {
        message.push(if is_own_line { '\n' } else { ' ' });
    }
    message.push_str(line);
}

impl<'a> Command<'a> {
    fn parse(line: &'a str) -> Self {
        let (mut command, mut operands) = (Self::default(), Vec::new());
        let mut words = terminal::command(line).into_iter().flatten().take_while(|word| !word.starts_with(['|', '>']));
        while let Some(word) = words.next() {
            match word.split_once('=') {
                Some(("-n" | "--namespace", namespace)) => command.namespace = Some(namespace),
                _ if matches!(word, "-n" | "--namespace") => command.namespace = words.next(),
                _ if matches!(word, "-l" | "--selector" | "--context" | "--kubeconfig") => _ = words.next(),
                _ if !word.starts_with('-') => operands.extend(word.splitn(2, '/')),
                _ => {}
            }
        }
        if let ["describe", resource, names @ ..] = &operands[..] {
            command.kind = row::kind_named(resource);
            command.name = names.first().copied().filter(|_| names.len() == 1 && command.kind.is_some());
        }
        command
    }
}
