//! Reads error text from Kubernetes, drivers and providers. The text is evidence only: anyone can write it.

use crate::cause::{Cause, Confidence, Stage};
use std::borrow::Cow;

/// The kind of volume that a message is about. `Csi` includes migrated in-tree and inline volumes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Csi,
    Nfs,
    Iscsi,
    Local,
    HostPath,
    ConfigMap,
    Secret,
    Projected,
    Other,
}
pub struct Context<'a> {
    pub stage: Stage,
    pub source: Source,
    pub driver: Option<&'a str>,
    pub names: &'a [&'a str],
}
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Noise,
    Vague,
    Specific,
}
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub cause: Cause,
    pub confidence: Confidence,
    pub weight: Weight,
}
pub fn classify(_message: &str, _context: &Context) -> Reading {
    Reading { cause: Cause::Unknown, confidence: Confidence::Possible, weight: Weight::Vague }
}
pub fn volume_named(message: &str) -> Option<&str> {
    message.split_once("for volume \"")?.1.split('"').next()
}
pub fn unmounted_volumes(_message: &str) -> Vec<&str> {
    Vec::new()
}
pub fn innermost(message: &str) -> &str {
    message
}
pub fn steady(message: &str) -> String {
    message.to_owned()
}
pub fn mask_credentials(message: &str) -> Cow<'_, str> {
    message.into()
}
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forbidden<'a> {
    pub account: &'a str,
    pub verb: &'a str,
    pub resource: &'a str,
    pub group: &'a str,
}
pub fn forbidden(_message: &str) -> Option<Forbidden<'_>> {
    None
}
pub fn missing_node(_message: &str) -> Option<&str> {
    None
}
#[cfg(test)]
pub(crate) fn sample_causes() -> Vec<Cause> {
    Vec::new()
}
