//! What goes to stdout and stderr, and the exit code.

use std::{
    io::{ErrorKind, Write},
    process::ExitCode,
};

/// What a command has for stdout, and whether it found anything.
pub struct Output {
    pub text: String,
    pub has_findings: bool,
}

impl From<String> for Output {
    fn from(text: String) -> Self {
        Self { text, has_findings: false }
    }
}

/// anstream drops the colours unless stdout is a terminal and NO_COLOR is unset.
pub fn print(output: Output) -> anyhow::Result<ExitCode> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(output.text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => anyhow::bail!("cannot write the output: {error}"),
        _ => Ok(ExitCode::from(u8::from(output.has_findings))),
    }
}

/// A line for stderr, which may be closed.
pub fn note(line: impl std::fmt::Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}
