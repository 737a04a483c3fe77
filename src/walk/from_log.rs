//! What logs add to the findings on objects. They sharpen what is stuck already, and make nothing stuck.

use super::from_error;
use crate::{
    causes::*,
    facts::logged::{self, Query},
    logged::{Component, LOG, Operation, Operation::*, Trouble},
    wording::prelude::*,
};
use std::time::Duration;

/// An error that has not come again for so long may be over, in a log that was saved before the objects.
pub const STALE_AFTER: Duration = Duration::from_secs(30 * 60);
const MOUNTS: &[Operation] = &[MountDevice, SetUp, Unstated];
const ATTACHES_AND_MOUNTS: &[Operation] = &[Attach, MountDevice, SetUp, Unstated];

/// The operations whose errors could tell more than the finding does. None if it names a cause.
pub fn open_questions(finding: &Finding) -> &'static [Operation] {
    use Cause::*;
    match (finding.published.cause, finding.published.stage) {
        (Unknown | OperationTimedOut | ResizerNotResponding, _) if finding.is_expanding => &[Expand],
        (UnmountStuck, _) => &[TearDown, UnmountDevice, Unstated],
        (DetachStuck, _) => &[Detach],
        (DeletionBlocked, _) => &[Delete],
        (Unknown | OperationTimedOut | AttacherNotResponding | ProvisionerNotResponding, stage) => match stage {
            Stage::Claim | Stage::Schedule => &[Provision, Unstated],
            Stage::Attach => &[Attach, Unstated],
            Stage::Mount => MOUNTS,
            Stage::Container | Stage::Release => &[],
        },
        _ => &[],
    }
}

/// For a stuck Pod, whose volumes need not have a finding yet.
pub fn sharpen_pod(view: &View, any: &ResolvedVolume, volumes: &[ResolvedVolume], findings: &mut Vec<Finding>) {
    let Some(pod) = any.pod.filter(|_| !view.logs().all().is_empty()) else { return };
    let is_of = |finding: &Finding, volume: &ResolvedVolume| {
        finding.published.volume.as_deref() == volume.entry.map(|entry| &*entry.name)
    };
    for finding in findings.iter_mut() {
        if let Some(volume) = volumes.iter().find(|volume| is_of(finding, volume)) {
            sharpen(view, volume, finding);
        }
    }
    if findings.iter().any(|finding| open_questions(finding).is_empty()) {
        return;
    }
    let silent = volumes.iter().filter(|volume| !findings.iter().any(|finding| is_of(finding, volume)));
    let mut found: Vec<_> = silent.filter_map(|volume| of_waiting(view, pod, volume)).collect();
    if found.is_empty() && findings.iter().all(|finding| is_of(finding, any)) {
        found.extend(of_waiting(view, pod, any));
    }
    if !found.is_empty() {
        // The kubelet's summary, or silence, was all that there was.
        findings.retain(|finding| !is_of(finding, any) && !finding.rests_on_silence);
        findings.append(&mut found);
    }
}

/// For a volume of which the objects show only that its Pod has not got past it.
fn of_waiting(view: &View, pod: &Pod, volume: &ResolvedVolume) -> Option<Finding> {
    let has_moved_on = || view.events(Kind::Pod, &pod.meta).present().iter().any(|it| it.signal == Signal::PastVolumes);
    match pod.startup.as_deref()? {
        Startup { progress: Progress::Unscheduled(_), .. } if volume.pv_name.is_empty() => {
            of_unexplained(view, volume, &[Provision])
        }
        Startup { progress: Progress::Mounting, restarting, .. } if *restarting || !has_moved_on() => {
            of_unexplained(view, volume, MOUNTS)
        }
        _ => None,
    }
}

/// For a claim with no Pod, which need not have a finding yet.
pub fn sharpen_claim(view: &View, volume: &ResolvedVolume, finding: Option<Finding>) -> Option<Finding> {
    let Some(mut finding) = finding else {
        let is_pending = volume.claim.is_present_and(|it| it.request.as_ref().is_some_and(|it| !it.is_manifest));
        return (is_pending && !view.logs().all().is_empty()).then(|| of_unexplained(view, volume, &[Provision]))?;
    };
    sharpen(view, volume, &mut finding);
    Some(finding)
}

/// The error that a log has for an expansion whose finding names no cause, unless the objects show a driver that is down.
pub fn of_expansion<'i>(
    view: &View<'i>,
    volume: &ResolvedVolume<'i>,
    node: &Name,
    found: &Finding,
) -> Option<ErrorHistory<'i>> {
    let is_open = !open_questions(found).is_empty() && found.published.confidence != Confidence::Confirmed;
    (is_open && !view.logs().all().is_empty()).then_some(())?;
    let errors = logged::errors(view, volume, &Query { operations: &[Expand], node, since: volume.since });
    let is_news = |it: &ErrorMessage| !found.published.evidence.iter().any(|known| known.fact.ends_with(&it.gist(900)));
    let errors = errors.into_iter().filter(is_news).map(|it| ErrorMessage { stage: found.published.stage, ..it });
    decisive(volume, &Vec::from_iter(errors)).filter(ErrorHistory::is_telling)
}

fn of_unexplained(view: &View, volume: &ResolvedVolume, operations: &[Operation]) -> Option<Finding> {
    Some(finding(view, volume, &history(view, volume, operations, &volume.node())?))
}

pub fn sharpen(view: &View, volume: &ResolvedVolume, found: &mut Finding) {
    let operations = open_questions(found);
    if operations.is_empty() || view.logs().all().is_empty() {
        return;
    }
    let (cause, node) = (found.published.cause, found.at_node.clone().unwrap_or_else(|| volume.node()));
    let Some(errors) = history(view, volume, operations, &node) else {
        if let Some(refused) = refusal(view, volume, cause) {
            *found = refused.facts(found.published.evidence.clone());
        }
        return;
    };
    let gist = errors.decisive.gist(900);
    if found.published.evidence.iter().any(|it| it.fact.ends_with(&gist)) {
        return;
    }
    let says_less = !errors.is_specific() && (cause == Cause::OperationTimedOut || is_weaker(&errors, found));
    *found = match (cause, found.clone()) {
        (Cause::UnmountStuck, found) => unmount_stuck::with_error(found, volume, &errors.decisive),
        (Cause::DetachStuck | Cause::DeletionBlocked, found) => found.facts(errors.evidence()),
        // The objects show a driver that is down now, whatever it said before.
        (_, found) if says_less || found.published.confidence == Confidence::Confirmed => {
            found.facts(errors.evidence())
        }
        (_, found) => finding(view, volume, &errors).facts(found.published.evidence),
    };
}

/// The control plane's timeout is no news beside a silence that the objects show.
fn is_weaker(errors: &ErrorHistory, found: &Finding) -> bool {
    let is_onlooker = errors.decisive.log.is_some_and(|it| it.component == Component::ControlPlane);
    is_onlooker && found.published.cause != Cause::Unknown
}

fn history<'i>(
    view: &View<'i>,
    volume: &ResolvedVolume<'i>,
    operations: &[Operation],
    node: &Name,
) -> Option<ErrorHistory<'i>> {
    // A Pod's Events cannot tell a mount that hangs from one that waits for the attach.
    let operations = if operations == MOUNTS && !volume.is_attached(view) { ATTACHES_AND_MOUNTS } else { operations };
    let since = match operations[0] {
        Provision => volume.claim.present().map(|claim| claim.meta.created),
        Attach => volume.attachments_on(view, node).first().present().map(|it| it.meta.created),
        _ => None,
    };
    let mut errors = logged::errors(view, volume, &Query { operations, node, since: since.unwrap_or(volume.since) });
    let is_unstated = |error: &&mut ErrorMessage| error.log.is_some_and(|it| it.operation == Unstated);
    errors.iter_mut().filter(is_unstated).for_each(|error| error.stage = operations[0].stage());
    decisive(volume, &errors).filter(ErrorHistory::is_telling)
}

/// A log holds much that is not ours to show, so only the error that decides is kept.
pub fn decisive<'i>(volume: &ResolvedVolume, errors: &[ErrorMessage<'i>]) -> Option<ErrorHistory<'i>> {
    let history = match errors.iter().any(|error| error.stage == Stage::Attach) {
        true => ErrorHistory::of_latest_stage(volume, errors),
        false => ErrorHistory::read(volume, errors.iter().cloned()),
    };
    Some(ErrorHistory { rest: Vec::new(), ..history? })
}

fn finding(view: &View, volume: &ResolvedVolume, errors: &ErrorHistory) -> Finding {
    let Some(trouble) = errors.decisive.log else { return from_error::finding(view, volume, errors) };
    // The objects may not reach as far as the PV, whose driver decides how its error reads.
    let volume = &logged::completed(volume.clone(), &trouble.about);
    let errors =
        &ErrorHistory { reading: errors.decisive.read(volume), decisive: errors.decisive.clone(), rest: Vec::new() };
    let is_timed = trouble.is_dated && !volume.pod.is_some_and(|pod| pod.meta.is_pasted());
    let finding = from_error::finding(view, volume, errors);
    let is_stale = is_timed && view.has_passed(trouble.last() + STALE_AFTER);
    if is_stale || trouble.has_lapsed { may_be_over(finding, trouble) } else { finding }
}

pub fn may_be_over(finding: Finding, trouble: &Trouble) -> Finding {
    let fact = "shows no retry for over 20 minutes after that error, so it may be over";
    finding.at_most(Confidence::Possible).outlook(Outlook::Unknown).fact(LOG, trouble.component.name(), fact)
}

/// A sidecar that may not do its work is silent about every volume.
fn refusal(view: &View, volume: &ResolvedVolume, cause: Cause) -> Option<Finding> {
    let (role, sidecar, stage) = match cause {
        Cause::AttacherNotResponding => (Role::Attacher, Component::Attacher, Stage::Attach),
        Cause::ProvisionerNotResponding => (Role::Provisioner, Component::Provisioner, Stage::Claim),
        _ => return None,
    };
    let health = driver::controller(view, &volume.driver, role);
    let errors =
        logged::refusals(view, &health, sidecar, volume.since).into_iter().map(|it| ErrorMessage { stage, ..it });
    let errors = decisive(volume, &Vec::from_iter(errors))?;
    matches!(errors.reading.cause, Cause::DriverForbidden | Cause::DriverMisconfigured).then_some(())?;
    let is_by_account = !health.accounts.is_empty() && errors.reading.cause == Cause::DriverForbidden;
    let is_tied = is_by_account || errors.decisive.log.is_some_and(|it| !it.about.driver.is_empty());
    Some(finding(view, volume, &errors).at_most(if is_tied { Confidence::Likely } else { Confidence::Possible }))
}
