//! Child processes that cannot outlive this one, and commands that run to their end.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::net::{Ipv4Addr, TcpListener};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU16, Ordering};
use std::sync::{LazyLock, Mutex};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use tokio::io::AsyncWriteExt;

use crate::wait::PATIENCE;

/// The shell becomes the program, and leaves a watcher on the pipe from us. However we die, the pipe closes and the
/// watcher kills the process group.
const SUPERVISOR: &str = r#"exec 3<&0; (read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-"#;

/// A background program. It is killed on drop, and when this process ends in any way.
pub struct Process {
    child: Mutex<Child>,
    pid: u32,
    log: PathBuf,
}

impl Process {
    /// A command for [`Process::spawn`], to which the caller adds arguments and environment.
    pub fn command(program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", SUPERVISOR, "supervisor"]).arg(program);
        command
    }

    /// Starts a [`Process::command`], appending its output to `log`.
    pub fn spawn(command: &mut Command, log: &Path) -> Result<Self> {
        let output = File::options().create(true).append(true).open(log)?;
        command.process_group(0).stdin(Stdio::piped()).stdout(output.try_clone()?).stderr(output);
        let child = command.spawn().context("cannot run sh")?;
        Ok(Self { pid: child.id(), child: Mutex::new(child), log: log.into() })
    }

    pub fn pid(&self) -> u32 {
        self.pid
    }

    /// `None` while it runs.
    pub fn exit_status(&self) -> Option<ExitStatus> {
        self.child.lock().ok()?.try_wait().ok()?
    }

    /// Sends a signal by name: `TERM`, `INT`, `KILL`, `STOP`, `CONT`.
    pub fn signal(&self, name: &str) -> Result<()> {
        ensure!(self.exit_status().is_none(), "the process has ended already:\n{}", self.log_tail());
        let status = Command::new("sh").args(["-c", r#"kill -s "$0" "$1""#, name, &self.pid.to_string()]).status()?;
        ensure!(status.success(), "cannot send {name} to process {}", self.pid);
        Ok(())
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.log).unwrap_or_default()).into_owned()
    }

    pub fn log_tail(&self) -> String {
        tail(&self.log(), 15)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(child) = self.child.get_mut() {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

/// The last lines of a text, each cut to a readable length.
pub fn tail(text: &str, count: usize) -> String {
    let lines: Vec<_> = text.lines().collect();
    lines[lines.len().saturating_sub(count)..].iter().flat_map(|line| line.chars().take(400).chain(['\n'])).collect()
}

/// A temporary folder that is removed on drop, and when this process ends in any way.
pub struct Scratch {
    folder: TempDir,
    janitor: Child,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let folder = TempDir::with_prefix("volume-doctor-e2e-")?;
        let mut command = Command::new("sh");
        // The pause lets the programs that write there die first.
        command.args(["-c", r#"read -r _; sleep 1; rm -rf -- "$0""#]).arg(folder.path());
        let janitor =
            command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        Ok(Self { folder, janitor })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = self.janitor.kill();
        let _ = self.janitor.wait();
    }
}

/// A free loopback port below the range of outgoing connections, which could take it before its server does.
pub fn free_port() -> Result<u16> {
    const FIRST: u16 = 12_000;
    const COUNT: u16 = 20_000;
    static NEXT: LazyLock<AtomicU16> = LazyLock::new(|| AtomicU16::new(fastrand::u16(..COUNT)));
    (0..COUNT)
        .map(|_| FIRST + NEXT.fetch_add(1, Ordering::Relaxed) % COUNT)
        .find(|&port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok())
        .context("no loopback port is free")
}

/// What a finished command left.
#[derive(Debug)]
pub struct Output {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    /// The standard output, if the command exited with `code`.
    pub fn expect_code(self, code: i32) -> Result<String> {
        ensure!(self.code == Some(code), "expected exit {code}, got {:?}:\n{}{}", self.code, self.stdout, self.stderr);
        Ok(self.stdout)
    }
}

/// Runs a command to its end with `input` as its standard input.
pub async fn run(command: Command, input: &str) -> Result<Output> {
    let name = format!("{} {:?}", command.get_program().display(), command.get_args().collect::<Vec<_>>());
    let mut command = tokio::process::Command::from(command);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
    let mut child = command.spawn().with_context(|| format!("cannot run {name}"))?;
    let mut stdin = child.stdin.take().context("the command has no input pipe")?;
    let feed = async move {
        // A command may well exit without reading.
        let _ = stdin.write_all(input.as_bytes()).await;
    };
    let ((), output) = tokio::join!(feed, tokio::time::timeout(PATIENCE, child.wait_with_output()));
    let output = output.with_context(|| format!("{name} did not end"))??;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ok(Output { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) })
}
