//! Joins what several programs log of one fault, so that it is told once.

use super::ErrorMessage;
use crate::logged::{About, Component, Operation, Operation::*, Trouble, last_part};
use std::collections::HashMap;

/// One volume's troubles in one part of its life.
pub struct Story<'i> {
    pub phase: Operation,
    pub about: About,
    pub troubles: Vec<&'i Trouble>,
}

/// The first of the operations that one finding covers.
fn phase(operation: Operation) -> Operation {
    match operation {
        AwaitAttach | MountDevice | SetUp | Unstated => Attach,
        UnmountDevice => TearDown,
        other => other,
    }
}

/// The Pod, by its name or else its UID.
pub fn pod_of(about: &About) -> Option<String> {
    match (&*about.pod, &*about.pod_uid) {
        ("", "") => None,
        ("", uid) => Some(uid.into()),
        (name, _) => Some(format!("{}/{name}", about.namespace)),
    }
}

pub fn gather<'i>(mut troubles: Vec<&'i Trouble>) -> Vec<Story<'i>> {
    // A line of the kubelet's that names nothing only comes before one that does.
    let is_bare =
        |it: &&Trouble| it.component == Component::Kubelet && pod_of(&it.about).is_none() && it.about.ids().is_empty();
    if !troubles.iter().all(is_bare) {
        troubles.retain(|trouble| !is_bare(trouble));
    }
    // Those that say most of who is stuck begin the stories, and of them the latest.
    troubles.reverse();
    troubles.sort_by_key(|Trouble { about, .. }| {
        [&about.pod, &about.pod_uid, &about.claim, &about.attachment].map(String::is_empty)
    });
    let mut stories: Vec<Story> = Vec::new();
    let mut by_name: HashMap<(Operation, String), usize> = HashMap::new();
    let mut by_error: HashMap<(Operation, String), Vec<usize>> = HashMap::new();
    for trouble in troubles {
        let (phase, about) = (phase(trouble.operation), &trouble.about);
        let own = match pod_of(about) {
            _ if phase == Start => vec![trouble.component.name().into()],
            Some(pod) => vec![format!("{pod}/{}", if about.pv.is_empty() { &about.volume } else { &about.pv })],
            None => about.ids(),
        };
        let fits = |position: &usize| !differ(&stories[*position].about, about);
        let gist = ErrorMessage::of_log(trouble).last().map(|error| error.gist(300)).unwrap_or_default();
        let alike = by_error.entry((phase, gist)).or_default();
        let is_nameless = pod_of(about).is_none() && about.claim.is_empty() && about.attachment.is_empty();
        let named = own
            .iter()
            .filter_map(|name| by_name.get(&(phase, name.clone())).copied())
            .find(|it| !is_nameless && about.attachment.is_empty() || fits(it));
        // A provisioner's error knows the claim by its UID, and its Event by its name.
        let echoed = || match own.is_empty() {
            true => alike.last().copied(),
            false => alike.pop_if(|it| is_nameless && fits(it)),
        };
        let position = named.or_else(echoed).unwrap_or_else(|| {
            alike.push(stories.len());
            stories.len()
        });
        if position == stories.len() {
            stories.push(Story { phase, about: About::default(), troubles: Vec::new() });
        }
        let story = &mut stories[position];
        story.about = std::mem::take(&mut story.about).or(about);
        story.troubles.push(trouble);
        own.into_iter().chain(about.ids()).for_each(|name| _ = by_name.entry((phase, name)).or_insert(position));
    }
    stories
}

fn differ(one: &About, other: &About) -> bool {
    let names = |it: &About| [&it.claim_uid, &it.pv, &it.attachment, last_part(&it.handle)].map(str::to_owned);
    names(one).into_iter().zip(names(other)).any(|(one, other)| !one.is_empty() && !other.is_empty() && one != other)
}
