//! Deletes an attachment to a Node that is gone, so that the driver detaches the disk.

use super::repair::*;
use crate::remediation::orphan;

pub struct DetachOrphanedAttachment;

impl Repair for DetachOrphanedAttachment {
    fn right(&self) -> [&'static str; 4] {
        ["delete", "storage.k8s.io", "volumeattachments", ""]
    }

    fn candidate(&self, fault: &Fault) -> Option<Candidate> {
        let Fault::Orphan(orphan) = fault else { return None };
        let (disk, node) = (orphan.disk(), &orphan.attachment.node);
        (!orphan.attachment.meta.is_deleting()).then(|| Candidate {
            action: Action::DetachOrphanedAttachment,
            target: orphan.target(),
            version: String::new(),
            effect: format!("delete the attachment, so that the driver detaches {disk} from {node}"),
            risk: format!("Data loss, if the machine behind {node} still runs and writes."),
            undo: "A detach cannot be undone. Kubernetes attaches the disk again wherever a Pod needs it.".into(),
            refusal: None,
            deployment: None,
            volume_handle: orphan.handle(),
            details: orphan.details(),
        })
    }

    fn write(&self, key: &Key, object: &Value) -> Request {
        Request::delete(Kind::VolumeAttachment, key, preconditions(object))
    }

    fn has_landed(&self, view: &View, record: &ActionRecord) -> bool {
        orphan::attachment(view, record).is_none_or(|attachment| attachment.meta.is_deleting())
    }

    /// An attachment that goes because it lost its finalizer was never detached.
    fn standing(&self, view: &View, record: &ActionRecord, policies: &Policies) -> Standing {
        let gives_up = |later: &ActionRecord| {
            later.action == Action::RemoveOrphanFinalizer
                && later.target == record.target
                && !matches!(later.state, Outcome::Abandoned | Outcome::Failed)
        };
        match policies.records().any(|(_, later)| gives_up(later)) {
            true => Standing::GivenUp("The detach kept failing, and RemoveOrphanFinalizer followed.".into()),
            false => orphan::standing(view, record),
        }
    }
}
