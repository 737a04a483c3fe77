//! Finds or installs the programs that a cluster is made of, at pinned versions.
//!
//! | Setting | Meaning |
//! |---|---|
//! | `VOLUME_DOCTOR_E2E_KUBERNETES` | Another Kubernetes version, such as `1.29.4` |
//! | `VOLUME_DOCTOR_E2E_TOOLS` | A folder whose programs are used as they are |
//! | `VOLUME_DOCTOR_E2E_CACHE` | Where to install; by default `volume-doctor-e2e` in the user's cache folder |
//! | `VOLUME_DOCTOR_E2E_DOWNLOAD` | If set, use the official releases even where conda is installed |

mod download;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

use download::Sites;

const KUBERNETES: &str = "1.34.3";
const ETCD: &str = "3.4.16";
const HELM: &str = "4.2.0";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tool {
    Etcd,
    ApiServer,
    ControllerManager,
    Scheduler,
    Kubectl,
    Kubelet,
    Helm,
}

impl Tool {
    /// The program's path. The first call may install it, which blocks for a while.
    pub fn path(self) -> Result<PathBuf> {
        static FOUND: Mutex<BTreeMap<Tool, PathBuf>> = Mutex::new(BTreeMap::new());
        let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(path) = found.get(&self) {
            return Ok(path.clone());
        }
        let path = Toolbox::from_env()?.get(self)?;
        found.insert(self, path.clone());
        Ok(path)
    }

    pub fn program(self) -> &'static str {
        match self {
            Self::Etcd => "etcd",
            Self::ApiServer => "kube-apiserver",
            Self::ControllerManager => "kube-controller-manager",
            Self::Scheduler => "kube-scheduler",
            Self::Kubectl => "kubectl",
            Self::Kubelet => "kubelet",
            Self::Helm => "helm",
        }
    }

    fn conda_package(self) -> &'static str {
        match self {
            Self::Etcd => "etcd",
            Self::ApiServer | Self::ControllerManager | Self::Scheduler => "kubernetes-server",
            Self::Kubectl => "kubernetes-client",
            Self::Kubelet => "kubernetes-node",
            Self::Helm => "kubernetes-helm",
        }
    }

    /// Arguments that print the version without asking any cluster.
    fn version_arguments(self) -> &'static [&'static str] {
        match self {
            Self::Kubectl => &["version", "--client"],
            Self::Helm => &["version", "--short"],
            _ => &["--version"],
        }
    }
}

/// The Kubernetes version under test, without a leading `v`.
pub fn kubernetes_version() -> String {
    env::var("VOLUME_DOCTOR_E2E_KUBERNETES").map_or(KUBERNETES.into(), |version| version.trim_start_matches('v').into())
}

struct Toolbox {
    kubernetes: String,
    chosen_folder: Option<PathBuf>,
    search_path: Vec<PathBuf>,
    cache: PathBuf,
    allow_conda: bool,
    sites: Sites,
}

impl Toolbox {
    fn from_env() -> Result<Self> {
        let folder = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let user_cache = folder("XDG_CACHE_HOME").or_else(|| Some(folder("HOME")?.join(".cache")));
        let cache = folder("VOLUME_DOCTOR_E2E_CACHE").or_else(|| Some(user_cache?.join("volume-doctor-e2e")));
        Ok(Self {
            kubernetes: kubernetes_version(),
            chosen_folder: folder("VOLUME_DOCTOR_E2E_TOOLS"),
            search_path: env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect(),
            cache: std::path::absolute(cache.context("there is no cache folder: set VOLUME_DOCTOR_E2E_CACHE")?)?,
            allow_conda: env::var_os("VOLUME_DOCTOR_E2E_DOWNLOAD").is_none(),
            sites: Sites::official(),
        })
    }

    fn get(&self, tool: Tool) -> Result<PathBuf> {
        let (program, version) = (tool.program(), self.version(tool));
        ensure!(
            version.split('.').filter(|part| part.parse::<u32>().is_ok()).count() == 3,
            "VOLUME_DOCTOR_E2E_KUBERNETES is {version:?}: give a full version, such as {KUBERNETES}"
        );
        let chosen = self.chosen_folder.as_ref().map(|folder| folder.join(program)).filter(|path| path.is_file());
        match chosen.or_else(|| self.on_path(program).find(|path| has_version(path, tool, version))) {
            Some(path) => Ok(std::path::absolute(path)?),
            None => self.install(tool).with_context(|| {
                format!("cannot install {program} {version}; put it on PATH or in the folder $VOLUME_DOCTOR_E2E_TOOLS")
            }),
        }
    }

    fn version(&self, tool: Tool) -> &str {
        match tool {
            Tool::Etcd => ETCD,
            Tool::Helm => HELM,
            _ => &self.kubernetes,
        }
    }

    fn on_path(&self, program: &str) -> impl Iterator<Item = PathBuf> {
        self.search_path.iter().map(move |folder| folder.join(program)).filter(|path| path.is_file())
    }

    fn install(&self, tool: Tool) -> Result<PathBuf> {
        let version = self.version(tool);
        let prefix = self.cache.join(format!("{}-{version}", tool.conda_package()));
        let path = prefix.join("bin").join(tool.program());
        // An interrupted installer can leave the program behind, but never this mark.
        let complete = prefix.join("complete");

        fs::create_dir_all(&self.cache).with_context(|| format!("cannot create {}", self.cache.display()))?;
        let lock = File::create(self.cache.join("lock"))?;
        lock.lock()?;
        if complete.is_file() && path.is_file() {
            return Ok(path);
        }

        eprintln!("Installing {} {version} into {}", tool.program(), prefix.display());
        match ["micromamba", "mamba", "conda"].iter().find_map(|name| self.on_path(name).next()) {
            Some(conda) if self.allow_conda => conda_create(&conda, &prefix, tool.conda_package(), version)?,
            _ => self.sites.download(tool, version, &path)?,
        }
        ensure!(has_version(&path, tool, version), "{} does not run, or is not version {version}", path.display());
        File::create(complete)?;
        Ok(path)
    }
}

fn conda_create(conda: &Path, prefix: &Path, package: &str, version: &str) -> Result<()> {
    if prefix.exists() {
        fs::remove_dir_all(prefix)?;
    }
    let mut command = Command::new(conda);
    command.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"]);
    run(command.arg(prefix).arg(format!("{package}=={version}")))
        .context("conda-forge did not provide it; set VOLUME_DOCTOR_E2E_DOWNLOAD=1 to use the official release")?;
    Ok(())
}

fn has_version(path: &Path, tool: Tool, version: &str) -> bool {
    run(Command::new(path).args(tool.version_arguments()))
        .is_ok_and(|text| text.split(|c: char| c != '.' && !c.is_ascii_digit()).any(|word| word == version))
}

fn run(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
