//! The finding for a cause that only an error message shows.

use crate::{causes::*, wording::prelude::*};

pub fn finding(view: &View, volume: &ResolvedVolume, errors: &ErrorHistory) -> Finding {
    let messages::Reading { cause, confidence, fixes, .. } = errors.reading;
    let (decisive, stage, node) = (&errors.decisive, errors.decisive.stage, volume.node());
    let tanzu_guest = errors.rest.iter().chain([decisive]).any(|error| storage_system::is_tanzu_guest(error.message));
    let health = match (stage, cause) {
        (_, Cause::DriverNotOnNode) | (Stage::Mount, _) => driver::plugin(view, &volume.driver, &node).into(),
        (Stage::Claim, _) => driver::controller(view, &volume.driver, Role::Provisioner),
        (Stage::Attach, _) => driver::controller(view, &volume.driver, Role::Attacher),
        _ => Default::default(),
    };
    let is_expanding = decisive.log.is_some_and(|it| it.operation == crate::logged::Operation::Expand);
    let names =
        Names { tanzu_guest, fixes, is_expanding, is_hosted: health.host.is_some(), ..Names::of(view, volume, stage) };
    let advice = advise(cause, &names);
    let confidence = if may_be_a_symptom(view, volume, errors, &health) { Confidence::Possible } else { confidence };
    let mut finding = Finding::new(volume, cause, stage, confidence, advice.summary).outlook(advice.outlook);
    if let Some(name) = messages::volume_named(decisive.message)
        .filter(|name| volume.entry.is_none() && volume.pod.is_some() && volume.pv_name != *name)
    {
        finding = finding.link(Part::Volume, text::shorten(name, 253), "named in the error");
    }
    if stage == Stage::Mount && volume.source().is_storage() && !node.is_empty() {
        finding = finding.link(Part::Node, &node, "cannot mount it");
    }
    if cause == Cause::DriverNotOnNode {
        finding = driver_not_on_node::blame(finding, &health);
    }
    // A ConfigMap, a Secret or an emptyDir lies on the node's own disk.
    if cause == Cause::FilesystemFull && volume.entry.is_some_and(|entry| !entry.source.is_storage()) {
        finding = finding.blaming(Blame::Node);
    }
    let denial = driver_forbidden::denial(decisive).filter(|_| cause == Cause::DriverForbidden);
    let finding = finding.broken_at(Part::Node).facts(errors.evidence()).facts(denial);
    let finding = Finding { is_expanding, ..finding }.with_request_id_of(Some(decisive));
    // A working driver's log adds little to an error that names its cause, so it comes early only before a risk.
    let mut steps = advice.steps;
    let before_log = match errors.is_specific() && !health.is_failing() {
        true if steps.iter().all(|step| step.risk == Risk::None) => steps.len(),
        true => fixes.iter().flatten().filter(|fix| fix.risk == Risk::None).count(),
        false => 0,
    };
    finding.steps(steps.drain(..before_log).collect::<Vec<_>>()).driver(&health).steps(steps)
}

/// Whether the error could follow from another fault, which the objects that would show it do not rule out.
fn may_be_a_symptom(view: &View, volume: &ResolvedVolume, errors: &ErrorHistory, health: &DriverHealth) -> bool {
    let ErrorMessage { kind, stage, .. } = errors.decisive;
    let is_unresolved = volume.pv_name.is_empty() && volume.disk.is_none();
    match errors.reading.cause {
        // It is also all that text shows of a deadlock or a dead node.
        Cause::VolumeHeldByOtherPod => true,
        // Kubernetes may know of that other machine, by an attachment that is orphaned or cannot detach.
        Cause::DiskAttachedElsewhere => {
            let other = volume.attachments_that(view, |it| it.attached).find(|it| it.node != volume.node());
            is_unresolved || !matches!(other, Seen::Absent(_))
        }
        // An Event repeats its attachment's last error for as long as the attacher is dead.
        _ if (kind, stage) == (Kind::Pod, Stage::Attach) && volume.pod.is_some_and(|pod| !pod.meta.is_pasted()) => {
            let is_unseen = is_unresolved || volume.attachments_on(view, &volume.node()).completeness.is_none();
            is_unseen && (health.is_failing() || !health.shows_a_sign())
        }
        _ => false,
    }
}
