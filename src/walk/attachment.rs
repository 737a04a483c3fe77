//! An attachment as a subject of its own.

use super::{Verdict, attach, from_error, from_log};
use crate::{causes::*, wording::prelude::*};

pub fn examine(view: &View, attachment: &Attachment) -> Option<Verdict> {
    // Where there are Pods, a failing attach is in their diagnoses.
    let attach_error = ErrorMessage::of_attach(attachment).filter(|_| !view.knows_any(Kind::Pod));
    let deleted = attachment.meta.deletion.as_ref().map(|deletion| deletion.due);
    if deleted.is_none() && attach_error.is_none() && view.node(&attachment.node).present().is_some() {
        return None;
    }
    let volume = ResolvedVolume::of_attachment(view, attachment);
    let hold = Hold::of_attachment(view, &volume, attachment, Stage::Release);
    let (since, mut finding) = if let Some(finding) = orphaned_attachment::check(view, &volume, &hold) {
        (removed_at(view, &attachment.node).into_iter().chain(deleted).min(), finding)
    } else if deleted.is_some() {
        // An attacher that may not record its work has detached the disk all the same.
        let denial = ErrorHistory::read(&volume, ErrorMessage::of_detach(attachment))
            .filter(|errors| errors.reading.cause == Cause::DriverForbidden)
            .map(|errors| from_error::finding(view, &volume, &errors).held_on(&hold, "").broken_at(Part::Attachment));
        (deleted, denial.or_else(|| detach_stuck::check(view, &volume, &hold))?)
    } else {
        (Some(attachment.meta.created), attach::failing(view, &volume, attachment, vec![attach_error?])?)
    };
    from_log::sharpen(view, &ResolvedVolume { since: since.unwrap_or_default(), ..volume.clone() }, &mut finding);
    let verdict = Verdict::new(Kind::VolumeAttachment, &attachment.meta, since, [finding])?;
    Some(Verdict { node: attachment.node.clone(), ..verdict })
}
