//! The projects' official releases, each checked against its published SHA-256 sum.

use std::env::consts::{ARCH, OS};
use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use flate2::read::GzDecoder;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::command::run;
use super::tool::Tool;

pub(super) struct Sites {
    pub kubernetes: String,
    pub etcd: String,
    pub helm: String,
    pub prometheus: String,
}

impl Sites {
    pub fn official() -> Self {
        Self {
            kubernetes: "https://dl.k8s.io/release".into(),
            etcd: "https://github.com/etcd-io/etcd/releases/download".into(),
            helm: "https://get.helm.sh".into(),
            prometheus: "https://github.com/prometheus/prometheus/releases/download".into(),
        }
    }

    /// Puts the tool, and any that come with it, into `folder`.
    pub fn download(&self, tool: Tool, version: &str, folder: &Path) -> Result<()> {
        let (url, sums_url) = self.urls(tool, version)?;
        fs::create_dir_all(folder)?;

        let file = NamedTempFile::new_in(folder)?;
        run(curl(&url).arg("--output").arg(file.path()))?;
        verify(file.path(), &url, &run(&mut curl(&sums_url))?)?;

        if url.ends_with(".tar.gz") {
            tool.bundle().iter().try_for_each(|tool| unpack(file.path(), tool.program(), folder))
        } else {
            write_program(file.as_file(), &folder.join(tool.program()))
        }
    }

    /// Where the program and its checksum are published.
    pub fn urls(&self, tool: Tool, version: &str) -> Result<(String, String)> {
        let arch = match (OS, ARCH) {
            ("linux", "x86_64") => "amd64",
            ("linux", "aarch64") => "arm64",
            _ => bail!("releases are downloaded only for Linux on amd64 and arm64, not for {OS} on {ARCH}"),
        };
        Ok(match tool {
            Tool::Etcd | Tool::Etcdctl => {
                let release = format!("{}/v{version}", self.etcd);
                (format!("{release}/etcd-v{version}-linux-{arch}.tar.gz"), format!("{release}/SHA256SUMS"))
            }
            Tool::Helm => {
                let url = format!("{}/helm-v{version}-linux-{arch}.tar.gz", self.helm);
                (url.clone(), url + ".sha256sum")
            }
            Tool::Prometheus | Tool::Promtool => {
                let release = format!("{}/v{version}", self.prometheus);
                (format!("{release}/prometheus-{version}.linux-{arch}.tar.gz"), format!("{release}/sha256sums.txt"))
            }
            _ => {
                let url = format!("{}/v{version}/bin/linux/{arch}/{}", self.kubernetes, tool.program());
                (url.clone(), url + ".sha256")
            }
        })
    }
}

fn curl(url: &str) -> Command {
    let mut command = Command::new("curl");
    command.args(["--fail", "--silent", "--show-error", "--location", "--proto-redir", "=https", "--retry", "3"]);
    command.args(["--connect-timeout", "30", url]);
    command
}

/// `sums` is a bare sum, or lines of `SUM  FILE`.
fn verify(file: &Path, url: &str, sums: &str) -> Result<()> {
    let name = url.rsplit('/').next().unwrap_or(url);
    let published = sums.lines().find_map(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [sum] => Some(sum),
        [sum, file] if file.trim_start_matches('*') == name => Some(sum),
        _ => None,
    });
    let published = published.with_context(|| format!("no checksum is published for {url}"))?;
    let mut hasher = Sha256::new();
    io::copy(&mut File::open(file)?, &mut hasher)?;
    let actual = format!("{:x}", hasher.finalize());
    ensure!(actual == published, "the checksum of {url} is {actual}, but {published} was published");
    Ok(())
}

fn unpack(archive: &Path, program: &str, folder: &Path) -> Result<()> {
    for entry in tar::Archive::new(GzDecoder::new(File::open(archive)?)).entries()? {
        let entry = entry?;
        if entry.header().entry_type().is_file() && entry.path()?.ends_with(program) {
            return write_program(entry, &folder.join(program));
        }
    }
    bail!("the release holds no {program}")
}

fn write_program(mut content: impl Read, destination: &Path) -> Result<()> {
    let partial = destination.with_extension("partial");
    io::copy(&mut content, &mut File::create(&partial)?)?;
    fs::set_permissions(&partial, Permissions::from_mode(0o755))?;
    Ok(fs::rename(partial, destination)?)
}
