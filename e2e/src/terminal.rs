//! A command at a terminal, for what a program does only there.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;

use anyhow::{Context, Result};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::process::Output;
use crate::wait::PATIENCE;

/// Runs a command to its end while `typed` is typed. All that the screen showed is its standard output.
pub async fn run(mut command: Command, typed: &str) -> Result<Output> {
    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC)?;
    grantpt(&screen)?;
    unlockpt(&screen)?;
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let device = rustix::fs::open(ptsname(&screen, Vec::new())?, flags, Mode::empty())?;
    command.stdin(device.try_clone()?).stdout(device.try_clone()?).stderr(device);
    let mut child = tokio::process::Command::from(command).kill_on_drop(true).spawn()?;
    let mut screen = File::from(screen);
    screen.write_all(typed.as_bytes())?;
    let shown = tokio::task::spawn_blocking(move || {
        let mut bytes = Vec::new();
        // A terminal ends with an error, not with an end of file.
        let _ = screen.read_to_end(&mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    });
    let status = tokio::time::timeout(PATIENCE, child.wait()).await.context("the command did not end")??;
    Ok(Output { code: status.code(), stdout: shown.await?, stderr: String::new() })
}
