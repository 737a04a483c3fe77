//! One row of the table.

use crate::cause::{Cause, Confidence};
use crate::messages::{Reading, Weight};

/// Where a row applies. The scheduler's text lists whatever keeps a Pod off each node, so only its own rows read it.
#[derive(Clone, Copy)]
pub enum When {
    Scheduling,
    /// At any stage but scheduling.
    Always,
    /// Also when scheduling.
    Anywhere,
    Provisioning,
    Attaching,
    /// Mounting, or starting the container.
    OnNode,
    /// Mounting a network filesystem, which some provisioners do too.
    OnShare,
    /// A hostPath or local volume.
    OnHostPath,
    /// A ConfigMap, Secret or projected volume, for which the kubelet calls nobody but the API server.
    OnApiVolume,
    /// The volume is known to be a CSI driver's.
    FromDriver,
}

pub struct Row {
    pub reading: Reading,
    pub when: When,
    pub phrases: &'static str,
}

const fn row(cause: Cause, confidence: Confidence, weight: Weight, when: When, phrases: &'static str) -> Row {
    Row { reading: Reading { cause, confidence, weight }, when, phrases }
}

/// Kubernetes states the cause outright.
pub const fn certain(cause: Cause, when: When, phrases: &'static str) -> Row {
    row(cause, Confidence::Confirmed, Weight::Specific, when, phrases)
}

pub const fn likely(cause: Cause, when: When, phrases: &'static str) -> Row {
    row(cause, Confidence::Likely, Weight::Specific, when, phrases)
}

/// The text fits several causes, and this one most often.
pub const fn possible(cause: Cause, when: When, phrases: &'static str) -> Row {
    row(cause, Confidence::Possible, Weight::Specific, when, phrases)
}

pub const fn vague(cause: Cause, when: When, phrases: &'static str) -> Row {
    row(cause, Confidence::Possible, Weight::Vague, when, phrases)
}

pub const fn noise(cause: Cause, when: When, phrases: &'static str) -> Row {
    row(cause, Confidence::Possible, Weight::Noise, when, phrases)
}
