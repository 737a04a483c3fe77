//! What a test has told the played parts to do.

use std::collections::{BTreeMap, BTreeSet};

/// Volumes go by their PV's name, or by their handle if they are inline.
#[derive(Clone, Default)]
pub(super) struct Script {
    pub running_nodes: BTreeSet<String>,
    pub attachers: BTreeMap<String, Attacher>,
    pub mount_errors: BTreeMap<String, String>,
    pub stuck_mounts: BTreeSet<String>,
    pub crashing_pods: BTreeSet<String>,
    /// By the Pod's name.
    pub crashing_containers: BTreeMap<String, BTreeSet<String>>,
    /// Drivers whose attacher does not run, whatever `attachers` says.
    pub paused_attachers: BTreeSet<String>,
    /// By node and driver.
    pub broken_plugins: BTreeMap<(String, String), BrokenPlugin>,
}

impl Script {
    pub fn broken_plugin(&self, node: &str, driver: &str) -> Option<BrokenPlugin> {
        self.broken_plugins.get(&(node.into(), driver.into())).copied()
    }
}

/// How a driver's node plugin fails on one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrokenPlugin {
    /// Attaches and mounts both fail.
    Unregistered,
    /// It is registered, so only mounts fail.
    DeadSocket,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Attacher {
    Working,
    /// Touches nothing.
    Absent,
    /// Takes an attachment with its finalizer and annotation, and never reports back.
    Silent,
    /// Every attach fails with this message. It is retried each second, which rewrites the error's time.
    AttachError(String),
    /// Attaches, but every detach fails in the same way.
    DetachError(String),
}
