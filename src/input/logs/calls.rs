//! Ties an outcome that names no volume to the call that it ends. Calls overlap, and then it ties nothing.

use std::time::Duration;

use crate::{
    logged::{About, Operation},
    time::Time,
};

/// Not every end is logged, and no caller waits for longer.
const LONGEST_CALL: Duration = Duration::from_secs(330);
/// A call that began this lately is the one that answers, rather than one that has hung for long.
const PROMPT: Duration = Duration::from_secs(2);
const MOST_CALLS: usize = 32;

#[derive(Default)]
pub struct Calls(Vec<Call>);

#[derive(Clone)]
pub struct Call {
    /// The number that some drivers put on each line of a call.
    id: String,
    /// `None` for a probe, statistics and the like.
    pub operation: Option<Operation>,
    pub about: About,
    began: Time,
    /// An outcome has passed that may have been its own.
    is_in_doubt: bool,
}

impl Calls {
    pub fn begin(&mut self, id: &str, operation: Option<Operation>, about: About, at: Time) {
        // A retry takes the place of the try before it.
        self.0.retain(|call| call.operation != operation || !is_same(&call.about, &about));
        if self.0.len() == MOST_CALLS {
            self.0.remove(0);
        }
        self.0.push(Call { id: id.into(), operation, about, began: at, is_in_doubt: false });
    }

    /// Gives its names to the call that has just begun without any.
    pub fn describe(&mut self, id: &str, about: &About) {
        let mut bare = self.0.iter().enumerate().filter(|(_, call)| call.id == id && call.about.ids().is_empty());
        let Some((position, _)) = bare.next_back() else { return };
        let call = self.0.remove(position);
        self.begin(id, call.operation, call.about.or(about), call.began);
    }

    pub fn forget(&mut self, about: &About) {
        self.0.retain(|call| !is_same(&call.about, about));
    }

    /// The call that a line is of, where that is plain.
    pub fn find(&self, id: &str, about: &About, at: Time) -> Option<&Call> {
        self.position(id, about, at).map(|position| &self.0[position])
    }

    pub fn end(&mut self, id: &str, about: &About, at: Time) -> Option<Call> {
        let position = self.position(id, about, at);
        if position.is_none() && id.is_empty() {
            self.0.iter_mut().for_each(|call| call.is_in_doubt = true);
        }
        position.map(|position| self.0.remove(position))
    }

    fn position(&self, id: &str, about: &About, at: Time) -> Option<usize> {
        if !id.is_empty() {
            return self.0.iter().rposition(|call| call.id == id);
        }
        let only = |age: Duration| {
            let is_open = |call: &Call| at.since(call.began) <= age && !differs(&call.about, about);
            let mut open = self.0.iter().enumerate().filter(|(_, call)| is_open(call));
            open.next().filter(|(_, call)| !call.is_in_doubt && open.next().is_none()).map(|(position, _)| position)
        };
        self.0
            .iter()
            .rposition(|call| is_same(&call.about, about))
            .or_else(|| only(LONGEST_CALL))
            .or_else(|| only(PROMPT))
    }
}

/// The pairs of names that both give.
fn comparable<'a>(one: &'a About, other: &'a About) -> impl Iterator<Item = (&'a str, &'a str)> {
    let names = |it: &'a About| [&*it.handle, &it.pv, &it.staging, &it.claim];
    names(one).into_iter().zip(names(other)).filter(|(one, other)| !one.is_empty() && !other.is_empty())
}

fn is_same(one: &About, other: &About) -> bool {
    let is_same_pod = one.pod_uid.is_empty() || other.pod_uid.is_empty() || one.pod_uid == other.pod_uid;
    is_same_pod && one.namespace == other.namespace && comparable(one, other).any(|(one, other)| one == other)
}

fn differs(one: &About, other: &About) -> bool {
    comparable(one, other).any(|(one, other)| one != other)
}
