//! The last resort for an orphan whose detach keeps failing: removes the attacher's finalizer, and no other.

use super::repair::*;
use crate::{
    model::{Attachment, attacher_finalizer},
    remediation::orphan,
};
use std::time::Duration;

/// A detach has "kept failing" once its retries span at least this long.
const RETRIED_FOR: Duration = Duration::from_secs(10);

pub struct RemoveOrphanFinalizer;

impl Repair for RemoveOrphanFinalizer {
    fn right(&self) -> [&'static str; 4] {
        ["patch", "storage.k8s.io", "volumeattachments", ""]
    }

    fn candidate(&self, fault: &Fault) -> Option<Candidate> {
        let Fault::Orphan(orphan) = fault else { return None };
        let (attachment, disk) = (orphan.attachment, orphan.disk());
        let deleted = attachment.meta.deletion.as_ref()?.due;
        let last_failure = attachment.detach_error.as_ref().and_then(|error| error.at);
        let refusal = first_of([
            (!is_kept_by_attacher(attachment), "the attacher's finalizer is not what keeps the attachment".into()),
            (last_failure.is_none_or(|at| at < deleted + RETRIED_FOR), "the detach has not kept failing".into()),
        ]);
        Some(Candidate {
            action: Action::RemoveOrphanFinalizer,
            target: orphan.target(),
            version: String::new(),
            effect: format!(
                "remove the attacher's finalizer, which gives up on detaching {disk} from {}",
                attachment.node
            ),
            risk: "The detach is skipped, so the next attach may fail or give the disk two writers.".into(),
            undo: format!(
                "It cannot be undone. The provider may still hold {disk} attached: check, and detach it there."
            ),
            refusal,
            deployment: None,
            volume_handle: orphan.handle(),
            details: orphan.details(),
        })
    }

    fn write(&self, key: &Key, object: &Value) -> Request {
        let (mut metadata, own) =
            (preconditions(object), attacher_finalizer(object["spec"]["attacher"].as_str().unwrap_or("")));
        let finalizers = object["metadata"]["finalizers"].as_array().into_iter().flatten();
        metadata["finalizers"] = finalizers.filter(|finalizer| **finalizer != *own).cloned().collect();
        Request::patch(Kind::VolumeAttachment, key, json!({"metadata": metadata}))
    }

    fn has_landed(&self, view: &View, record: &ActionRecord) -> bool {
        !orphan::attachment(view, record).is_some_and(is_kept_by_attacher)
    }

    fn standing(&self, view: &View, record: &ActionRecord, _: &Policies) -> Standing {
        orphan::standing(view, record)
    }
}

fn is_kept_by_attacher(attachment: &Attachment) -> bool {
    let mut finalizers = attachment.meta.deletion.iter().flat_map(|deletion| &deletion.finalizers);
    finalizers.any(|finalizer| *finalizer == &*attachment.finalizer())
}
