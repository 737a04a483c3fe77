//! A cursor over indented lines.

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub indent: usize,
    pub text: &'a str,
}

pub struct Lines<'a> {
    pub current: Option<Line<'a>>,
    rest: &'a str,
}

impl<'a> Lines<'a> {
    pub fn new(rest: &'a str) -> Self {
        let mut lines = Self { current: None, rest };
        lines.advance();
        lines
    }

    pub fn advance(&mut self) {
        self.current = memchr::memchr(b'\n', self.rest.as_bytes()).map(|end| {
            let line = &self.rest[..end];
            self.rest = &self.rest[end + 1..];
            let text = line.trim_ascii_start();
            Line { indent: line.len() - text.len(), text }
        });
    }

    /// Moves past blank lines and counts them.
    pub fn skip_blank(&mut self) -> usize {
        let mut blank = 0;
        while self.current.is_some_and(|line| line.text.is_empty()) {
            self.advance();
            blank += 1;
        }
        blank
    }

    pub fn next_filled(&mut self) -> Option<Line<'a>> {
        self.skip_blank();
        self.current
    }
}
