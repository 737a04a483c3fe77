//! What goes into the classifier, and what comes out.

use crate::cause::{Cause, Confidence, Stage};

/// The kind of volume that a message is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Also migrated in-tree and inline CSI volumes.
    Csi,
    Nfs,
    Iscsi,
    Local,
    HostPath,
    ConfigMap,
    Secret,
    Projected,
    /// Anything else, or not known.
    Other,
}

/// What is known about a message from objects.
pub struct Context<'a> {
    pub stage: Stage,
    pub source: Source,
    pub driver: Option<&'a str>,
    /// User text that may appear in the message and must not sway the cause: names of the Pod, claim, class and so on.
    pub names: &'a [&'a str],
}

/// How much a message tells, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Follows from the fault and hides it, like the kubelet's summary or a back-off notice.
    Noise,
    /// A timeout, or an error that the table does not know.
    Vague,
    /// Names a cause.
    Specific,
}

/// What a message says. A reading that is not `Specific` may still carry a cause, for when nothing better is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub cause: Cause,
    pub confidence: Confidence,
    pub weight: Weight,
}
