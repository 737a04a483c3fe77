//! What each cause means and what to do about it: the manual pages, and advice for a cause read from text.

use crate::cause::{Cause, Outlook, Stage};
use crate::step::Step;

pub fn explain(cause: Cause) -> String {
    cause.to_string()
}
pub fn meaning(cause: Cause) -> &'static str {
    cause.code()
}
pub fn manual() -> String {
    String::new()
}
#[derive(Clone, Copy, Debug, Default)]
pub struct Facts<'a> {
    pub namespace: &'a str,
    pub pod: &'a str,
    pub node: &'a str,
    pub volume: &'a str,
    pub claim: &'a str,
    pub persistent_volume: &'a str,
    pub storage_class: &'a str,
    pub driver: &'a str,
    pub handle: &'a str,
    pub object: &'a str,
    pub tanzu_guest: bool,
}
pub fn is_tanzu_guest(message: &str) -> bool {
    message.contains("Supervisor")
}
pub struct Advice {
    pub summary: String,
    pub outlook: Outlook,
    pub steps: Vec<Step>,
}
pub fn advise(cause: Cause, _stage: Stage, _facts: &Facts) -> Advice {
    Advice { summary: cause.to_string(), outlook: Outlook::Unknown, steps: Vec::new() }
}
