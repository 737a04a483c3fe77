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
