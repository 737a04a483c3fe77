//! What `diagnose -f` makes of the logs among its files.

use super::{examination::Examination, output::note, target::Target};
use crate::{
    facts::View,
    index::Index,
    kind::Kind,
    model::Name,
    text,
    unshown::NOT_SHOWN,
    walk::{self, Verdict},
};

const NO_ERROR: &str =
    "Found no current error for a volume in the logs. They do not show the cluster, nor a call that hangs.\n";

/// What to say of logs that give no verdict.
pub fn without_verdict(index: &Index) -> anyhow::Result<String> {
    let Some(error) = &index.logs.unread else { return Ok(NO_ERROR.into()) };
    anyhow::bail!(
        "the logs end in errors that were not understood, so it is not known whether a volume is stuck. The last: {}",
        text::shorten(&text::message(error), 300)
    )
}

/// Adds the verdicts that only logs give, and tells what of them was left out.
pub fn add_verdicts(view: &View, index: &Index, namespace: &Name, target: Option<&Target>, to: &mut Examination) {
    let all = index.logs.all();
    if all.is_empty() {
        return;
    }
    let shown = walk::telling_kinds().flat_map(|kind| index.keys(kind)).map(|key| &*key.name).collect();
    let mut verdicts = walk::verdicts_of_logs(view, &shown);
    let is_unused = verdicts.is_empty() && to.verdicts.is_empty();
    verdicts.retain(|verdict| is_in_scope(verdict, namespace, target));
    to.has_subjects |= !verdicts.is_empty();
    to.verdicts.append(&mut verdicts);
    let lapsed = all.iter().filter(|trouble| trouble.has_lapsed).count();
    if lapsed > 0 && lapsed < all.len() {
        let errors = text::count(lapsed, "error");
        note(format!("note: left out {errors} after which the log goes on for over 20 minutes with no retry"));
    }
    if is_unused && walk::telling_kinds().any(|kind| view.knows_any(kind)) {
        note(
            "note: the logs have errors, but not of anything that the objects show as stuck; give a log alone to see them",
        );
    }
}

fn is_in_scope(verdict: &Verdict, namespace: &Name, target: Option<&Target>) -> bool {
    let key = &verdict.subject.key;
    let is_target = match target {
        None => true,
        Some(Target::Labelled(_)) => false,
        Some(Target::Named(named)) => {
            let name = Some(&*named.name);
            match named.kind() {
                kind if kind == Some(verdict.subject.kind) => key.name == named.name,
                Some(Kind::Node) => verdict.node == named.name,
                Some(Kind::PersistentVolume) => {
                    verdict.findings().any(|it| it.published.persistent_volume.as_deref() == name)
                }
                _ => false,
            }
        }
    };
    is_target && (namespace.is_empty() || ["", NOT_SHOWN, namespace].contains(&&*key.namespace))
}
