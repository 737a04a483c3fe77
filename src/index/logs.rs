//! The errors that a command has read in logs, by the names that they give. The controller has none.

use crate::{
    logged::{About, Component, Operation, Trouble},
    model::{FileFault, Key, Name},
    text,
};
use std::collections::HashMap;

/// Of an error that is searched for a handle.
const MOST_WORDS: usize = 24;

#[derive(Default)]
pub struct Logs {
    /// Even if they have no error.
    pub were_read: bool,
    /// An error that a log ends in, and that was not understood.
    pub unread: Option<String>,
    /// Of crashing containers, by their Pod and name.
    pub complaints: HashMap<(Key, Name), FileFault>,
    troubles: Vec<Trouble>,
    by_name: HashMap<String, Vec<usize>>,
}

impl Logs {
    /// The name of a sidecar's own troubles.
    pub const OF_NO_VOLUME: &str = "*";

    pub fn new(mut troubles: Vec<Trouble>) -> Self {
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (position, trouble) in troubles.iter_mut().enumerate() {
            trouble.errors.iter_mut().for_each(|error| error.message = text::message(&error.message));
            names(trouble).into_iter().for_each(|name| by_name.entry(name).or_default().push(position));
        }
        Self { were_read: true, troubles, by_name, ..Self::default() }
    }

    /// Oldest first.
    pub fn all(&self) -> &[Trouble] {
        &self.troubles
    }

    /// Those that go by any of these names.
    pub fn named<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> impl Iterator<Item = &Trouble> {
        let mut found: Vec<usize> =
            names.into_iter().filter_map(|it| self.by_name.get(it)).flatten().copied().collect();
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|position| &self.troubles[position])
    }
}

fn names(trouble: &Trouble) -> Vec<String> {
    let About { namespace, pod, pod_uid, .. } = &trouble.about;
    let mut names = Vec::from_iter((!pod_uid.is_empty()).then(|| pod_uid.clone()));
    names.extend((!pod.is_empty()).then(|| format!("{namespace}/{pod}")));
    // That is all that a Pod goes by if its namespace is not shown.
    names.extend((!pod.is_empty()).then(|| pod.clone()));
    match trouble.operation {
        Operation::Start => names.push(Logs::OF_NO_VOLUME.into()),
        // Thousands of Pods may share the volume, and none needs the errors of the others.
        Operation::SetUp | Operation::AwaitAttach if !names.is_empty() => {}
        _ => names.extend(trouble.volume_names()),
    }
    names
}

impl Trouble {
    /// A handle can be any word, so a driver's error in which none was found goes by each word that may be one.
    pub fn volume_names(&self) -> Vec<String> {
        let mut names = self.about.ids();
        if self.component == Component::Driver && names.is_empty() {
            let is_gap = |c: char| !c.is_ascii_alphanumeric() && !"-_#".contains(c);
            let words = self.errors.iter().flat_map(|error| error.message.split(is_gap));
            let unusual = words.filter(|word| word.len() >= 5 && word.contains(|c: char| !c.is_ascii_alphabetic()));
            names.extend(unusual.take(MOST_WORDS).map(str::to_owned));
        }
        names
    }
}
