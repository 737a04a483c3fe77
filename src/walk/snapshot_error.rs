//! The finding for a snapshot's error, in words that fit a snapshot. The reader's own are about making a volume.

use crate::{
    causes::*,
    messages::{Reading, Weight},
    wording::prelude::*,
};

/// `None` for an error that only says that the snapshot takes its time.
pub fn finding(view: &View, snapshot: &ResolvedSnapshot, error: &SnapshotError) -> Option<Finding> {
    let volume = ResolvedVolume { driver: snapshot.driver().clone(), ..snapshot.source.clone() };
    let (message, own) = (error.message(), snapshot.own);
    let reading = read(snapshot, &volume, &message);
    let cause = cause_of(snapshot, &reading, message.message);
    if cause == Cause::OperationTimedOut && (snapshot.is_cut() || !view.has_lasted(own.meta.created)) {
        return None;
    }
    let confidence = if cause == Cause::SnapshotFailed { Confidence::Confirmed } else { reading.confidence };
    let is_sidecars = error.complaint == Complaint::Sidecar;
    let health = match is_sidecars {
        true => driver::controller(view, &volume.driver, Role::Snapshotter),
        false => snapshotter_not_responding::controller_health(view),
    };
    // The knowledge's fixes are for a volume, unless they concern the whole driver or speak of snapshots.
    let fits = |fix: &messages::Fix| {
        cause == reading.cause && (is_driver_wide(cause) || fix.text.to_lowercase().contains("snapshot"))
    };
    let fixes = reading.fixes.map(|fix| fix.filter(fits));
    let names = Names { fixes, is_hosted: health.host.is_some(), ..Names::of(view, &volume, Stage::Claim) };
    let advice = advice(cause, snapshot, &names);
    let summary = match reason(cause) {
        _ if cause == Cause::OperationTimedOut => {
            format!("{snapshot} is not cut yet: the driver's call outlasts its deadline, as it can for a large volume.")
        }
        Some(reason) if confidence == Confidence::Possible => {
            format!("{snapshot} does not become ready, perhaps because {reason}.")
        }
        Some(reason) => format!("{snapshot} does not become ready, because {reason}."),
        None => format!("{snapshot} has failed, with an error that names no known cause."),
    };
    let mut finding = snapshot.finding(cause, confidence, summary).outlook(advice.outlook);
    if is_sidecars && !snapshot.content_name.is_empty() {
        finding = finding.broken_link(Part::Content, &snapshot.content_name, "has an error");
    }
    if matches!(cause, Cause::InvalidVolumeConfig | Cause::SecretNotFound) {
        finding = finding.rooted_at(Root::global(Kind::VolumeSnapshotClass, &own.class));
    } else if matches!(cause, Cause::ShareUnreachable | Cause::ShareAccessDenied | Cause::InstanceBusy) {
        finding = finding.rooted_at(None);
    }
    let denial = driver_forbidden::denial(&message).filter(|_| cause == Cause::DriverForbidden);
    let log = if is_sidecars { health.next_step() } else { health.snapshot_controller_step() };
    let find = || {
        Step::new("Read the logs of the driver's controller, and of the csi-snapshotter container beside it.")
            .run(command!("kubectl get pods --all-namespaces -o wide | grep -i csi"))
    };
    let log = log.or_else(|| (is_sidecars && cause == Cause::SnapshotFailed).then(find));
    let finding = finding.facts(snapshot.report()).facts(denial).facts(health.evidence());
    Some(finding.with_request_id_of(Some(&message)).steps(advice.steps).steps(log))
}

/// At stage Claim the reader takes the disk to be a new one, which cannot be missing. A snapshot's exists already.
fn read(snapshot: &ResolvedSnapshot, volume: &ResolvedVolume, message: &ErrorMessage) -> Reading {
    let names = [snapshot.own.meta.name(), &snapshot.own.class];
    let at = |stage| ErrorMessage { stage, ..message.clone() }.read_without(volume, &names);
    let first = at(Stage::Claim);
    let is_open = first.confidence == Confidence::Possible || first.cause == Cause::DataSourceNotReady;
    is_open.then(|| at(Stage::Release)).filter(|it| it.cause == Cause::DiskNotFound).unwrap_or(first)
}

fn cause_of(snapshot: &ResolvedSnapshot, reading: &Reading, message: &str) -> Cause {
    let has = |phrases: &[&str]| phrases.iter().any(|phrase| message.to_lowercase().contains(phrase));
    match reading.cause {
        // What would keep a restore waiting is, for the snapshot itself, work under way.
        Cause::DataSourceNotReady if has(&["not ready", "in progress", "pending"]) => Cause::OperationTimedOut,
        Cause::DataSourceNotReady | Cause::DiskNotFound if snapshot.own.is_pre_provisioned() => {
            Cause::DataSourceNotReady
        }
        Cause::DataSourceNotReady => Cause::SnapshotFailed,
        // Faint hints point to a new volume's many settings, and a snapshot has hardly any.
        Cause::InvalidVolumeConfig
            if reading.confidence == Confidence::Possible && !has(&["invalidargument", "unimplemented", "support"]) =>
        {
            Cause::SnapshotFailed
        }
        Cause::FilesystemFull => Cause::CapacityExhausted,
        Cause::OperationTimedOut => Cause::OperationTimedOut,
        cause if reason(cause).is_some() && reading.weight > Weight::Noise => cause,
        _ => Cause::SnapshotFailed,
    }
}

/// `None` for a cause that cannot keep a snapshot from being taken.
fn reason(cause: Cause) -> Option<&'static str> {
    Some(match cause {
        Cause::QuotaExceeded => "a quota is used up",
        Cause::CapacityExhausted => "the storage system has no room for it",
        Cause::ProviderUnauthorized => "the driver lacks credentials, a right or a key that the provider accepts",
        Cause::ProviderUnreachable => "the driver cannot reach its provider's API",
        Cause::ProviderThrottled => "the provider limits the rate of calls or of snapshots",
        Cause::DriverForbidden => "a snapshot component lacks a Kubernetes permission",
        Cause::DriverCrashed => "the driver stopped or dropped the connection",
        Cause::DriverMisconfigured => "the driver is set up wrongly",
        Cause::DiskNotFound => "the disk or share to copy cannot be found",
        Cause::DiskNotReady => "the disk is not in a state to be copied",
        Cause::InstanceBusy => "the machine that has the disk is busy with another operation",
        Cause::InvalidVolumeConfig => "the driver refuses a setting, or takes no snapshot of such a volume",
        Cause::SecretNotFound => "the Secret that the driver needs for it cannot be read",
        Cause::ShareUnreachable => "the driver cannot reach the share",
        Cause::ShareAccessDenied => "the share refuses the driver",
        Cause::DataSourceNotReady => "the storage system does not have the snapshot that its content names",
        _ => return None,
    })
}

fn is_driver_wide(cause: Cause) -> bool {
    use Cause::*;
    matches!(cause, ProviderUnauthorized | ProviderUnreachable | DriverForbidden | DriverCrashed | DriverMisconfigured)
}

fn advice(cause: Cause, snapshot: &ResolvedSnapshot, names: &Names) -> Advice {
    let backend = |why| storage_system::backend(names, why);
    let (outlook, steps) = match cause {
        Cause::QuotaExceeded => (
            Outlook::NeedsAction,
            vec![
                Step::new("Count the snapshots that are kept. The provider's quota also counts those made elsewhere.")
                    .run(command!("kubectl get volumesnapshots --all-namespaces")),
                Step::new(
                    "Raise the quota that the error names, or keep fewer snapshots. The call is retried by itself.",
                ),
            ],
        ),
        Cause::CapacityExhausted => (
            Outlook::NeedsAction,
            vec![
                backend("Check the free space of the pool or store that holds the snapshots."),
                Step::new("Add capacity, or keep fewer snapshots. The call is retried by itself."),
            ],
        ),
        Cause::ProviderThrottled => (
            Outlook::ClearsByItself,
            vec![Step::new("Wait: the call is retried. If it recurs, spread the snapshot schedules further apart.")],
        ),
        Cause::OperationTimedOut | Cause::InstanceBusy => (
            Outlook::Unknown,
            vec![
                backend("See in the storage system whether the snapshot makes progress."),
                Step::new("If it does, wait. Making the snapshot anew only starts the work again."),
            ],
        ),
        Cause::InvalidVolumeConfig => (
            Outlook::NeedsAction,
            vec![
                snapshot.describe_class("Check the snapshot class's parameters against the error."),
                Step::new(
                    "Correct the class, or check in the driver's manual that it takes snapshots of such volumes.",
                ),
            ],
        ),
        Cause::SecretNotFound => (
            Outlook::NeedsAction,
            vec![
                snapshot.describe_class("See which Secret the snapshot class names, and in which namespace."),
                Step::new("Create that Secret there, and check that the csi-snapshotter's account may get it."),
            ],
        ),
        Cause::DataSourceNotReady => (
            Outlook::NeedsAction,
            vec![
                snapshot.describe_content("Look the content's snapshotHandle up in the driver's account and region."),
                Step::new("If it is wrong, declare the content and the snapshot anew: a source cannot be edited."),
            ],
        ),
        Cause::ShareUnreachable | Cause::ShareAccessDenied => (
            Outlook::NeedsAction,
            vec![
                snapshot.describe_class("See which server and share hold the snapshots."),
                Step::new(
                    "Check that the driver's controller Pod can reach, and may write to, that share and the source.",
                ),
            ],
        ),
        _ => return advise(cause, names),
    };
    Advice::new(String::new()).outlook(outlook).steps(steps).with_fixes(names.fixes)
}
