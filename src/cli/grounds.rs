//! What files show of a cluster, and so what "nothing found" may rest on.

use super::{all_clear, examination::Examination};
use crate::{
    index::Index,
    input::Aside,
    kind::Kind,
    model::{Pod, Progress},
    text,
    walk::Subject,
};
use anyhow::bail;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Grounds {
    /// A Pod, claim, PV or attachment that an API server gave out, or a whole list of them.
    pub has_live_subject: bool,
    pub pasted: BTreeSet<Subject>,
    pub asides: BTreeSet<Aside>,
}

impl Grounds {
    pub fn note_subject(&mut self, json: &str) {
        self.has_live_subject = self.has_live_subject
            || serde_json::from_str(json).is_ok_and(|object: Value| {
                let status = &object["status"];
                object["metadata"]["uid"].is_string() || status["phase"].is_string() || status["attached"].is_boolean()
            });
    }

    /// Whether kubectl answered that there is nothing of what it was asked for.
    pub fn is_empty_list(&self, index: &Index) -> bool {
        self.asides.iter().eq([&Aside::List]) && index.coverage.iter().next().is_none()
    }

    /// For an examination of text alone that has no verdict. Text shows a few objects, and never that all is well.
    pub fn without_verdict(
        &self,
        index: &Index,
        examination: &Examination,
        is_asked_for: impl Fn(&Subject) -> bool,
    ) -> anyhow::Result<String> {
        if self.asides.contains(&Aside::UnreadFault) {
            bail!(
                "the text tells of a fault, but no Pod or claim in it shows one that is understood. Give the objects \
                 with `-o yaml`, or the whole of `kubectl describe` for what is stuck, without text around it"
            );
        }
        let open: BTreeSet<_> =
            examination.unexplained.iter().chain(&examination.unsettled).chain(&examination.under_way).collect();
        let mut states = BTreeMap::<_, Vec<_>>::new();
        for subject in self.pasted.iter().filter(|it| is_asked_for(it) && !open.contains(it)) {
            states.entry(state(index, subject)).or_default().push(subject);
        }
        let shown = states.into_iter().map(|(state, subjects)| format!("{state}: {}", text::list(subjects)));
        let lines: Vec<_> = shown.chain(all_clear::doubts(examination)).collect();
        if lines.is_empty() {
            bail!("the text shows none of the objects that were asked for; check the namespace and the name");
        }
        Ok(format!(
            "The text names no cause. Only what it shows was checked, and not the cluster.\n{}\n",
            lines.join("\n")
        ))
    }
}

fn state(index: &Index, Subject { kind, key }: &Subject) -> &'static str {
    let pod = index.get::<Pod>(*kind, key);
    match pod.and_then(|pod| pod.startup.as_deref()).map(|startup| &startup.progress) {
        Some(Progress::Unscheduled(_)) => "Without a node, for a reason other than a volume",
        Some(Progress::Crashing(_)) => "Crashing, with no message that names a volume",
        None if *kind == Kind::Pod && !pod.is_some_and(|pod| pod.meta.is_deleting()) => {
            "Past its volumes, by its state or its latest events"
        }
        _ => "Shown without a volume's error",
    }
}
