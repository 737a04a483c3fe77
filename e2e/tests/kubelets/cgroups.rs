//! The cgroups under which the nodes keep their Pods: the one thing that does not vanish with the sandbox.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

const ROOT: &str = "/sys/fs/cgroup";
const PREFIX: &str = "volume-doctor-e2e-";

/// Removed on drop, with all below it.
pub struct Cgroups {
    name: String,
}

impl Cgroups {
    pub fn create() -> Result<Self> {
        remove_abandoned();
        let cgroups = Self { name: format!("{PREFIX}{}", std::process::id()) };
        add(&cgroups.name)?;
        Ok(cgroups)
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Drop for Cgroups {
    fn drop(&mut self) {
        // A cgroup is busy until the last of its killed processes has gone.
        let deadline = Instant::now() + Duration::from_secs(30);
        for cgroup in hierarchies().iter().map(|hierarchy| hierarchy.join(&self.name)) {
            while let (Err(error), true) = (remove(&cgroup), cgroup.exists()) {
                if Instant::now() > deadline {
                    eprintln!("cannot remove {}: {error}", cgroup.display());
                    break;
                }
                std::thread::sleep(Duration::from_millis(100));
            }
        }
    }
}

/// Makes a cgroup that can use all of its parent's controllers.
pub fn add(path: &str) -> Result<()> {
    for cgroup in hierarchies().iter().map(|hierarchy| hierarchy.join(path)) {
        let parent = cgroup.parent().context("the cgroup has no parent")?;
        fs::create_dir(&cgroup).with_context(|| format!("cannot create {}", cgroup.display()))?;
        if is_v2() {
            for controller in fs::read_to_string(parent.join("cgroup.controllers"))?.split_whitespace() {
                // The kubelet names any controller that it needs and lacks.
                let _ = fs::write(parent.join("cgroup.subtree_control"), format!("+{controller}"));
            }
        } else if parent.join("cpuset.cpus").exists() {
            for file in ["cpuset.cpus", "cpuset.mems"] {
                fs::write(cgroup.join(file), fs::read(parent.join(file))?)?;
            }
        }
    }
    Ok(())
}

fn is_v2() -> bool {
    Path::new(ROOT).join("cgroup.controllers").exists()
}

fn hierarchies() -> Vec<PathBuf> {
    if is_v2() { vec![ROOT.into()] } else { folders(Path::new(ROOT)) }
}

/// Leaves out links, such as `cpu` beside `cpu,cpuacct`.
fn folders(parent: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir())).map(|entry| entry.path()).collect()
}

fn remove(cgroup: &Path) -> io::Result<()> {
    folders(cgroup).iter().try_for_each(|child| remove(child))?;
    fs::remove_dir(cgroup)
}

/// Those of earlier runs that were killed outright.
fn remove_abandoned() {
    for cgroup in hierarchies().iter().flat_map(|hierarchy| folders(hierarchy)) {
        let owner = cgroup.file_name().and_then(|name| name.to_str()?.strip_prefix(PREFIX));
        if owner.is_some_and(|pid| !Path::new("/proc").join(pid).exists()) {
            let _ = remove(&cgroup);
        }
    }
}
