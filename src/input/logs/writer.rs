//! One program's entries, in order: who it is, and what each says.

use regex::regex;

use super::{
    attacher::Attacher,
    driver::Driver,
    entry::Entry,
    events, executor, pods,
    provisioner::{Provisioner, Resizer},
    refusal,
    report::{Report, group},
};
use crate::{logged::Component, messages, time::Time};

/// Lines that are searched for the signs of a driver, which is slow.
const MOST_GUESSES: usize = 20;

#[derive(Default)]
pub struct Writer {
    /// Known from its name or its lines. Not from a driver's, whose words the others use too.
    pub component: Option<Component>,
    pub driver: String,
    guesses: usize,
    has_reported: bool,
    attacher: Attacher,
    provisioner: Provisioner,
    resizer: Resizer,
    plugin: Driver,
}

/// The sidecar that a file or a container is named after.
pub fn named(name: &str) -> Option<Component> {
    refusal::named_in(name.rsplit(['/', ' ']).next()?)
}

impl Writer {
    pub fn new(component: Option<Component>) -> Self {
        Self { component, ..Self::default() }
    }

    pub fn read(&mut self, entry: &Entry, origin: &str, at: Time) -> Option<Report> {
        self.learn_who(entry, origin);
        let is_kubelet = self.component == Some(Component::Kubelet);
        let report = events::read(entry).unwrap_or_else(|| {
            executor::read(entry)
                .or_else(|| self.attacher.read(entry))
                .or_else(|| self.provisioner.read(entry, at))
                .or_else(|| self.resizer.read(entry, at))
                .or_else(|| refusal::read(entry, self.component))
                .or_else(|| pods::read(entry))
                .or_else(|| match is_kubelet && is_own(entry, origin) {
                    true => pods::of_step(entry),
                    false => self.plugin.read(entry, at),
                })
        })?;
        self.has_reported = true;
        if report.component != Component::Driver {
            self.component = Some(report.component);
        } else if self.driver.is_empty() && self.guesses < MOST_GUESSES {
            self.guesses += 1;
            self.driver = messages::driver_shown_by(&format!("{origin} {} {}", entry.file, entry.whole))
                .unwrap_or_default()
                .into();
        }
        Some(self.resizer.completed(report))
    }

    /// Whether it is an error of a program that handles volumes, and not plainly of something else.
    pub fn may_be_of_volumes(&self, entry: &Entry) -> bool {
        let says =
            |it: &regex::Regex| it.is_match(&entry.message) || entry.error().is_some_and(|error| it.is_match(error));
        let is_aside = regex!(r"(?i-u)metrics|stats\b|statfs|snapshot|storagecapacit|ended with|too old resource");
        entry.is_error
            && !says(is_aside)
            && match self.component {
                // Most of their work is not on volumes.
                Some(Component::Kubelet | Component::ControlPlane) => {
                    says(regex!(r"(?i-u)volume|\bcsi\b|\b(?:un)?mount(?:ed|ing)?\b|subpath"))
                        && !says(regex!(
                            r"(?i-u)image|sandbox|probe|(?:Start|Kill|Create|Stop)Container|runtime service"
                        ))
                }
                component => component.is_some() || self.has_reported,
            }
    }

    fn learn_who(&mut self, entry: &Entry, origin: &str) {
        if pods::is_kubelets(origin, &entry.file) {
            self.component = Some(Component::Kubelet);
        } else if entry.message.starts_with("Starting ") || entry.message.contains("to acquire leader lease") {
            self.component = refusal::named_in(&entry.whole).or(self.component);
        }
        if self.driver.is_empty() && self.component != Some(Component::Kubelet) {
            let stated = regex!(
                r#"(?x-u) (?: \ driver= | (?i: driver (?:\ name)? ) :\ "? | Detected\ CSI\ driver\  | does\ not\ contain\ driver \s
                  | external\ resizer\ (?: controller= )? | by\ resizer\ " | provisioner\ controller\ (?: component= )? )
                  ( [a-z0-9-]+ (?: \.[a-z0-9-]+ )+ (?: /[a-z0-9-]+ )? )"#
            );
            self.driver = group(&entry.whole, stated).into();
        }
    }
}

/// A ticket can have a driver's lines after the kubelet's, with nothing in front to tell them apart.
fn is_own(entry: &Entry, origin: &str) -> bool {
    !origin.is_empty() || !entry.message.contains("GRPC ")
}
