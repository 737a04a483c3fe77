//! A cursor over the indented lines that are not blank.

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub indent: usize,
    pub text: &'a str,
}

pub struct Lines<'a> {
    pub current: Option<Line<'a>>,
    /// What follows the current line.
    rest: &'a str,
}

impl<'a> Lines<'a> {
    pub fn new(rest: &'a str) -> Self {
        let mut lines = Self { current: None, rest };
        lines.take_deeper_than(usize::MAX);
        lines
    }

    /// Moves on to the next line that is indented no more than this, and returns the lines in between.
    pub fn take_deeper_than(&mut self, indent: usize) -> &'a str {
        let (all, mut passed) = (self.rest, 0);
        self.current = None;
        while let Some(end) = memchr::memchr(b'\n', self.rest.as_bytes()) {
            let text = self.rest[..end].trim_ascii_start();
            self.rest = &self.rest[end + 1..];
            if !text.is_empty() && end - text.len() <= indent {
                self.current = Some(Line { indent: end - text.len(), text });
                break;
            }
            passed += end + 1;
        }
        &all[..passed]
    }
}
