//! A scheduled Pod's volume, from attach to mount: whoever holds it, then the driver's error, then silence.

use super::{from_error, holder};
use crate::{causes::*, wording::prelude::*};

pub fn examine(view: &View, volume: &ResolvedVolume, errors: &[ErrorMessage]) -> Option<Finding> {
    let latest = || {
        let errors = ErrorHistory::of_latest_stage(volume, errors).filter(ErrorHistory::is_telling)?;
        Some(from_error::finding(view, volume, &errors))
    };
    if !volume.may_need_attaching(view) {
        return latest();
    }
    let telling = |errors: Vec<_>| ErrorHistory::read(volume, errors).filter(ErrorHistory::is_telling);
    let (mut symptoms, of_mount): (Vec<_>, _) = errors.iter().cloned().partition(|it| it.stage == Stage::Attach);
    if volume.is_attached(view) {
        return Some(from_error::finding(view, volume, &telling(of_mount)?));
    }
    let own = volume.attachments_on(view, &volume.node()).first();
    symptoms.extend(own.present().and_then(ErrorMessage::of_attach));
    if let Some(root) = holder::examine(view, volume, &symptoms) {
        // An Event of the wait itself adds nothing, and would cost a write when it comes and another when it expires.
        return Some(root.facts(telling(symptoms).map(|errors| errors.decisive.quoted("as a result"))));
    }
    let own = match own {
        Seen::Present(own) => own,
        Seen::Absent(_) => return latest().or_else(|| unknown::never_requested(view, volume)),
        Seen::Unknown => return latest(),
    };
    if own.meta.is_deleting() {
        let stuck = detach_stuck::check(view, volume, &Hold::of_attachment(view, volume, own, Stage::Attach));
        let finding = stuck.or_else(|| unknown::under_way(view, volume, own))?;
        return Some(finding.facts(telling(symptoms).map(|errors| errors.decisive.quoted("before that"))));
    }
    // Any error on the attachment, however little it says, shows that the attacher answers.
    let has_answer = own.attach_error.is_some();
    symptoms.retain(|error| match error.read(volume).cause {
        Cause::AttacherNotResponding => false,
        Cause::VolumeHeldByOtherPod if has_answer => false,
        // A new attachment without an error has put its predecessors' errors behind it.
        _ => has_answer || error.last >= own.meta.created,
    });
    let unseen_holder = held_out_of_sight(view, volume, own, &symptoms);
    match failing(view, volume, own, symptoms).or(unseen_holder) {
        Some(finding) => Some(finding),
        None if view.has_lasted(own.meta.created) => Some(silent(view, volume, own)),
        None => unknown::under_way(view, volume, own),
    }
}

/// For an attachment that has an error, or whose Pod has a telling one.
pub fn failing(view: &View, volume: &ResolvedVolume, own: &Attachment, symptoms: Vec<ErrorMessage>) -> Option<Finding> {
    let is_overdue = attacher_not_responding::is_overdue(view, own, &symptoms);
    let mut errors = ErrorHistory::read(volume, symptoms).filter(|it| own.attach_error.is_some() || it.is_telling())?;
    let health = driver::controller(view, &own.driver, Role::Attacher);
    if let Some(stopped) = attacher_not_responding::behind_old_error(view, volume, own, &health, is_overdue) {
        return Some(stopped);
    }
    let limit = (!errors.is_specific()).then(|| attach_limit_reached::behind_vague_error(view, own)).flatten();
    if limit.is_some() {
        let (cause, confidence) = (Cause::AttachLimitReached, Confidence::Likely);
        errors.reading = messages::Reading { cause, confidence, fixes: [None; 2], ..errors.reading };
    }
    let finding = from_error::finding(view, volume, &errors).facts(limit.unwrap_or_default());
    let state = if own.node.is_empty() { "fails to attach".into() } else { format!("fails to attach to {}", own.node) };
    let finding = finding.broken_link(Part::Attachment, own.meta.name(), state);
    let stale = "has an error that is dated over twenty minutes ago, and may no longer hold";
    Some(match is_overdue {
        true => finding
            .fact(Kind::VolumeAttachment, own.meta.name(), stale)
            .at_most(Confidence::Possible)
            .outlook(Outlook::NeedsAction),
        false => finding,
    })
}

/// A dump may lack the holder. A Multi-Attach error that is newer than the attachment is not that of an earlier wait.
fn held_out_of_sight(
    view: &View,
    volume: &ResolvedVolume,
    own: &Attachment,
    errors: &[ErrorMessage],
) -> Option<Finding> {
    (!view.is_whole() && !own.taken).then_some(())?;
    let is_later =
        |it: &&ErrorMessage| it.last > own.meta.created && it.read(volume).cause == Cause::VolumeHeldByOtherPod;
    let errors = ErrorHistory::read(volume, errors.iter().filter(is_later).cloned())?;
    let is_down = driver::controller(view, &own.driver, Role::Attacher).is_failing();
    (!is_down).then(|| from_error::finding(view, volume, &errors))
}

fn silent(view: &View, volume: &ResolvedVolume, own: &Attachment) -> Finding {
    let health = driver::controller(view, &own.driver, Role::Attacher);
    match own.taken.then(|| health.may_report(view)) {
        None => attacher_not_responding::never_came(view, volume, own, &health),
        Some(Some(false)) => driver_forbidden::of_attacher(volume, &health).unanswered(view, volume, own, &health),
        Some(answer) => attacher_not_responding::took_it(view, volume, own, &health, answer.is_some()),
    }
}
