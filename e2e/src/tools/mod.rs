//! Finds or installs the programs that the tests need.
//!
//! | Setting | Meaning |
//! |---|---|
//! | `VOLUME_DOCTOR_E2E_KUBERNETES` | Another Kubernetes version, such as `1.29.4` |
//! | `VOLUME_DOCTOR_E2E_TOOLS` | A folder whose programs are used as they are |
//! | `VOLUME_DOCTOR_E2E_CACHE` | Where to install; by default `volume-doctor-e2e` in the user's cache folder |
//! | `VOLUME_DOCTOR_E2E_DOWNLOAD` | If set, use the official releases even where conda or apt is installed |

mod command;
mod download;
mod packages;
#[cfg(test)]
mod tests;
mod tool;

use std::collections::BTreeMap;
use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

use download::Sites;
pub use tool::Tool;

const KUBERNETES: &str = "1.34.3";
const ETCD: &str = "3.4.16";
const HELM: &str = "4.2.0";
const PROMETHEUS: &str = "2.42.0";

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
    allow_packages: bool,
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
            allow_packages: env::var_os("VOLUME_DOCTOR_E2E_DOWNLOAD").is_none(),
            sites: Sites::official(),
        })
    }

    fn get(&self, tool: Tool) -> Result<PathBuf> {
        let (program, version) = (tool.program(), self.version(tool));
        ensure!(
            tool::parse_version(version).is_some(),
            "VOLUME_DOCTOR_E2E_KUBERNETES is {version:?}: give a full version, such as {KUBERNETES}"
        );
        let chosen = self.chosen_folder.as_ref().map(|folder| folder.join(program)).filter(|path| path.is_file());
        match chosen.or_else(|| self.on_path(program).find(|path| tool.accepts(path, version))) {
            Some(path) => Ok(std::path::absolute(path)?),
            None => self.install(tool).with_context(|| {
                let wanted = tool.wanted(version);
                format!("cannot install {program} {wanted}; put it on PATH or in the folder $VOLUME_DOCTOR_E2E_TOOLS")
            }),
        }
    }

    fn version(&self, tool: Tool) -> &str {
        match tool {
            Tool::Etcd | Tool::Etcdctl => ETCD,
            Tool::Helm => HELM,
            Tool::Prometheus | Tool::Promtool => PROMETHEUS,
            _ => &self.kubernetes,
        }
    }

    fn on_path(&self, program: &str) -> impl Iterator<Item = PathBuf> {
        self.search_path.iter().map(move |folder| folder.join(program)).filter(|path| path.is_file())
    }

    fn install(&self, tool: Tool) -> Result<PathBuf> {
        let version = self.version(tool);
        let package = tool.package();
        let prefix =
            self.cache.join(if tool.is_of_prometheus() { package.into() } else { format!("{package}-{version}") });
        let path = prefix.join("bin").join(tool.program());
        // An interrupted installer can leave the program behind, but never this mark.
        let complete = prefix.join("complete");

        fs::create_dir_all(&self.cache).with_context(|| format!("cannot create {}", self.cache.display()))?;
        let lock = File::create(self.cache.join("lock"))?;
        lock.lock()?;
        if complete.is_file() && path.is_file() {
            return Ok(path);
        }

        eprintln!("Installing {} {} into {}", tool.program(), tool.wanted(version), prefix.display());
        match self.package_manager(&["micromamba", "mamba", "conda"]) {
            // conda-forge's Prometheus is too old, and has no promtool.
            _ if tool.is_of_prometheus() => self.install_prometheus(&prefix.join("bin"))?,
            Some(conda) => packages::conda_create(&conda, &prefix, package, version)?,
            None => self.sites.download(tool, version, &prefix.join("bin"))?,
        }
        check(tool, &path, version)?;
        File::create(complete)?;
        Ok(path)
    }

    /// Not every distribution has it, or one that is new enough, so the release stands in.
    fn install_prometheus(&self, bin: &Path) -> Result<()> {
        let download = || self.sites.download(Tool::Prometheus, PROMETHEUS, bin);
        let Some((apt_get, dpkg_deb)) = self.package_manager(&["apt-get"]).zip(self.package_manager(&["dpkg-deb"]))
        else {
            return download();
        };
        packages::unpack_prometheus(&apt_get, &dpkg_deb, bin)
            .and_then(|()| check(Tool::Prometheus, &bin.join(Tool::Prometheus.program()), PROMETHEUS))
            .or_else(|error| {
                download().with_context(|| format!("apt did not provide it ({error:#}), nor did the release"))
            })
    }

    fn package_manager(&self, names: &[&str]) -> Option<PathBuf> {
        names.iter().find_map(|name| self.on_path(name).next()).filter(|_| self.allow_packages)
    }
}

fn check(tool: Tool, path: &Path, pinned: &str) -> Result<()> {
    ensure!(tool.accepts(path, pinned), "{} does not run, or is not version {}", path.display(), tool.wanted(pinned));
    Ok(())
}
