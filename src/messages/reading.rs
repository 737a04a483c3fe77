//! What goes into the classifier, and what comes out.

use super::Weight;
use crate::cause::{Cause, Confidence, Risk, Stage};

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

impl Context<'_> {
    /// The name by which the knowledge knows whatever mounts the volume.
    pub(super) fn plugin(&self) -> Option<&str> {
        self.driver.or(match self.source {
            Source::Nfs => Some("kubernetes.io/nfs"),
            Source::Iscsi => Some("kubernetes.io/iscsi"),
            Source::Local => Some("kubernetes.io/local-volume"),
            Source::HostPath => Some("kubernetes.io/host-path"),
            Source::ConfigMap => Some("kubernetes.io/configmap"),
            Source::Secret => Some("kubernetes.io/secret"),
            Source::Projected => Some("kubernetes.io/projected"),
            Source::Csi | Source::Other => None,
        })
    }

    pub(super) fn may_be_a_driver(&self) -> bool {
        matches!(self.source, Source::Csi | Source::Other)
    }
}

/// What a message says. A reading that is not `Specific` may still carry a cause, for when nothing better is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub cause: Cause,
    pub confidence: Confidence,
    pub weight: Weight,
    /// The most specific first.
    pub fixes: [Option<Fix>; 2],
}

/// What the knowledge advises for an error. The message picks it, and supplies none of its words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fix {
    pub text: &'static str,
    pub risk: Risk,
    /// The product that it is for, where the driver is not known to be that one.
    pub only_for: Option<&'static str>,
}
