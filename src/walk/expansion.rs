//! A bound claim that asks for more room: nobody takes it up, the disk does not grow, or its filesystem does not.

use super::{Verdict, from_log};
use crate::{
    causes::*,
    facts::expansion::{Expansion, is_offline_only, is_too_large},
    wording::prelude::*,
};
use std::time::Duration;

/// A provider can take minutes over a large disk, and the resizer retries at most five minutes apart.
const LONGEST_TRY: Duration = Duration::from_secs(10 * 60);

pub fn examine(view: &View, claim: &Claim) -> Option<Verdict> {
    let expansion = &Expansion::of(view, claim)?;
    let mut finding = match expansion.growth.phase {
        GrowthPhase::Asked => resizer_not_responding::check(view, expansion),
        GrowthPhase::Disk => of_disk(view, expansion),
        GrowthPhase::Node => of_filesystem(view, expansion),
    }?;
    if let Some(errors) = from_log::of_expansion(view, &expansion.volume, &expansion.node(), &finding) {
        finding = match errors.is_specific() {
            true => by_error(view, expansion, &errors),
            false => finding.facts(errors.evidence()),
        };
    }
    data::keep_all_first(view, std::slice::from_ref(&expansion.volume), std::slice::from_mut(&mut finding));
    let verdict = Verdict::new(Kind::PersistentVolumeClaim, &claim.meta, Some(expansion.volume.since), [finding])?;
    Some(Verdict { node: expansion.node(), ..verdict })
}

fn of_disk(view: &View, expansion: &Expansion) -> Option<Finding> {
    let Expansion { volume, growth, asked, .. } = expansion;
    // The error is that of a size which someone has just taken back.
    let is_changed = amount(&growth.tried).is_some_and(|tried| Some(tried) != amount(&growth.wanted));
    (!is_changed || asked.is_none_or(|asked| view.has_lasted(asked))).then_some(())?;
    let errors = expansion.errors(view);
    if let Some(finding) = resizer_not_responding::has_stopped(view, expansion, errors.as_ref()) {
        return Some(finding);
    }
    match errors {
        Some(errors) if is_offline_only(&errors) => Some(resize_failed::while_in_use(view, expansion, &errors)),
        Some(errors) => Some(by_error(view, expansion, &errors)),
        None => view.has_lasted(volume.since + LONGEST_TRY).then(|| without_answer(view, expansion)),
    }
}

fn without_answer(view: &View, expansion: &Expansion) -> Finding {
    let (volume, size) = (&expansion.volume, expansion.to_size());
    let health = driver::controller(view, &volume.driver, Role::Resizer);
    let summary = format!("A resizer has begun to grow {volume}{size}, and neither success nor an error shows.");
    let look = storage_system::disk(&Names::of(view, volume, Stage::Claim), "see whether it is still growing");
    expansion
        .finding(Cause::Unknown, Confidence::Possible, summary)
        .outlook(Outlook::Unknown)
        .steps([look, health.next_step().unwrap_or_else(resizer_not_responding::find_resizer)])
        .steps(expansion.take_back())
}

fn of_filesystem(view: &View, expansion: &Expansion) -> Option<Finding> {
    // With no Pod it waits for the next mount, which tries afresh.
    let is_unused = matches!(expansion.users.iter().first(), Seen::Absent(_));
    (!is_unused || expansion.growth.is_infeasible || expansion.claim.meta.is_pasted()).then_some(())?;
    match expansion.errors(view) {
        Some(errors) if is_offline_only(&errors) => resize_needs_restart::by_refusal(view, expansion, &errors),
        Some(errors) => Some(by_error(view, expansion, &errors)),
        None => resize_needs_restart::check(view, expansion),
    }
}

fn by_error(view: &View, expansion: &Expansion, errors: &ErrorHistory) -> Finding {
    let (volume, stage, node) = (&expansion.volume, expansion.stage(), expansion.node());
    let is_too_large = is_too_large(errors);
    // Loose wording takes any limit that is exceeded for a quota.
    let is_size = is_too_large && errors.reading.confidence == Confidence::Possible;
    let messages::Reading { cause, confidence, fixes, .. } = match errors.reading {
        reading if applies_to_growing(reading.cause) && !is_size => reading,
        // That it fails is sure, whatever else the text means.
        reading => {
            let fixes = if reading.cause == Cause::ResizeFailed { reading.fixes } else { [None; 2] };
            messages::Reading { cause: Cause::ResizeFailed, confidence: Confidence::Likely, fixes, ..reading }
        }
    };
    let health = match stage {
        Stage::Mount => driver::plugin(view, &volume.driver, &node).into(),
        _ => driver::controller(view, &volume.driver, Role::Resizer),
    };
    let (is_hosted, is_expanding) = (health.host.is_some(), true);
    let names = Names { node: &node, fixes, is_expanding, is_hosted, ..Names::of(view, volume, stage) };
    let Advice { summary, outlook, mut steps } = advise(cause, &names);
    let outlook = if expansion.growth.is_infeasible { Outlook::NeedsAction } else { outlook };
    let before_risk = steps.iter().take_while(|step| step.risk == Risk::None).count();
    // A step that can lose data stays right behind the one that says what to verify.
    let checks = steps.get(before_risk).is_some_and(|next| next.risk == Risk::DataLoss);
    let risky = steps.split_off(before_risk.saturating_sub(checks.into()));
    let finding = expansion.finding(cause, confidence, summary).outlook(outlook).facts(errors.evidence());
    let denial = driver_forbidden::denial(&errors.decisive).filter(|_| cause == Cause::DriverForbidden);
    let finding = finding.facts(denial).with_request_id_of(Some(&errors.decisive));
    match cause == Cause::ResizeFailed && is_too_large {
        true => finding.steps(expansion.ask_for_less()).steps(steps).driver(&health).steps(risky),
        false => finding.steps(steps).driver(&health).steps(expansion.take_back()).steps(risky),
    }
}

/// The other causes speak of making, placing or attaching a volume, and their steps would mislead.
fn applies_to_growing(cause: Cause) -> bool {
    use Cause::*;
    matches!(
        cause,
        DriverForbidden
            | DriverNotOnNode
            | DriverCrashed
            | DriverMisconfigured
            | ProviderUnauthorized
            | ProviderUnreachable
            | ProviderThrottled
            | QuotaExceeded
            | CapacityExhausted
            | DiskNotFound
            | DiskNotReady
            | OperationTimedOut
            | DeviceNotFound
            | DeviceBusy
            | FilesystemCorrupt
            | FilesystemReadOnly
            | MountHelperMissing
            | SecretNotFound
    )
}
