//! Reads error text from Kubernetes, drivers and providers. The text is evidence only: anyone can write it.

mod classify;
mod extract;
mod mask;
mod phrase;
#[cfg(test)]
mod samples;
mod steady;
mod table;
mod words;

pub use classify::classify;
pub use extract::{Forbidden, forbidden, innermost, missing_node, unmounted_volumes, volume_named};
pub use mask::mask_credentials;
#[cfg(test)]
pub(crate) use samples::sample_causes;
pub use steady::steady;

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
