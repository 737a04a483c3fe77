use crate::wording::{prelude::*, snapshot::list_classes};

pub const ENTRY: Entry = Entry {
    meaning: "Taking a VolumeSnapshot fails, with nothing more specific.",
    shows: "The snapshot is not ready, and it or its VolumeSnapshotContent has an error in its status.",
    waiting: "Only if the error is a passing one: the call is retried, up to five minutes apart.",
    remedy: "Read the error, then the logs of the driver's controller and of its csi-snapshotter container. A
        pre-provisioned content must name its snapshot in volumeSnapshotRef.",
    avoid: "Do not delete the source claim, or count on the snapshot as a backup, until it is ready.",
    blame: Blame::Volume,
};

pub fn advice(names: &Names) -> Advice {
    let backend = "Check that the storage system is healthy, and can take a snapshot of this volume.";
    let retry = "Mend what the error names. The call is retried by itself; if the storage system has marked its \
        snapshot as failed, take a new one.";
    Advice::new(format!("the snapshot of {} fails", names.the_volume()))
        .outlook(Outlook::Unknown)
        .steps([storage_system::backend(names, backend), Step::new(retry)])
}

/// The source claim is missing, going, unbound or of a kind that has no snapshots. Each has the cause that fits it.
pub fn of_source(view: &View, snapshot: &ResolvedSnapshot) -> Option<Finding> {
    let (source, complaint) = (&snapshot.source, snapshot.complaint());
    (source.has_claim() && !snapshot.is_handed_over()).then_some(())?;
    let Key { namespace, name } = &source.claim_key;
    let found = |cause, confidence, state: &str| {
        let summary = format!("Snapshot {} is to be taken of claim {name}, which {state}.", snapshot.own.meta.name());
        let finding = snapshot.finding(cause, confidence, summary).rooted_at(None);
        let finding = match source.claim {
            Seen::Present(_) => finding,
            Seen::Absent(_) | Seen::Unknown => finding.link(Part::Claim, name, ""),
        };
        let is_seen = source.claim.present().is_some() || confidence == Confidence::Confirmed;
        let fact = (is_seen || snapshot.error.is_none()).then(|| evidence(Kind::PersistentVolumeClaim, name, state));
        finding.broken_at(Part::Claim).facts(fact).facts(snapshot.report())
    };
    let look = |why| Step::new(why).run(command!("volume-doctor diagnose pvc/{} -n {}", name, namespace));
    let missing = |confidence| {
        let compare = Step::new("Compare the name with the claims in the snapshot's namespace.");
        found(Cause::ClaimNotFound, confidence, "does not exist").steps([
            compare.run(command!("kubectl get pvc -n {}", namespace)),
            Step::new(
                "A snapshot's source cannot be edited, so make the snapshot anew with the right name. If the claim is \
                 gone for good, remove the snapshot and the schedule that made it.",
            ),
        ])
    };
    let unbound = |confidence| {
        let why =
            "See why the claim is not bound. If its class waits for a first Pod, it has no volume until one uses it.";
        found(Cause::DataSourceNotReady, confidence, "is not bound").outlook(Outlook::Unknown).step(look(why))
    };
    let not_csi = |confidence| {
        let look =
            Step::new("See what backs the volume. Only a PV with spec.csi will do, and a migrated one has none.");
        found(Cause::InvalidVolumeConfig, confidence, "is not on a CSI volume").broken_at(Part::Pv).steps([
            look.run(command!("kubectl describe pv {}", source.pv_name)),
            Step::new("Back it up by other means, or move the data to a claim of a CSI driver that takes snapshots."),
        ])
    };
    let is_of_no_driver = source.pv.is_present_and(|pv| pv.source.disk().is_none() && source.driver.is_empty());
    Some(match (source.claim, complaint) {
        (Seen::Absent(Confidence::Confirmed), _) => missing(Confidence::Confirmed),
        (Seen::Present(claim), _) if claim.lost => found(Cause::VolumeLost, Confidence::Confirmed, "has lost its PV")
            .step(look("See how to give the claim its volume back.")),
        (Seen::Present(claim), _) if claim.request.is_some() => unbound(Confidence::Confirmed),
        // One that another snapshot already keeps can still be taken, so only an error shows that this one cannot.
        (Seen::Present(claim), Some(Complaint::Other)) if claim.meta.is_deleting() => {
            found(Cause::ClaimTerminating, Confidence::Confirmed, "is being deleted")
                .step(look("If its data is still wanted, see how to keep the disk before the claim goes."))
        }
        (Seen::Present(_), _) if is_of_no_driver => not_csi(Confidence::Confirmed),
        (Seen::Present(_), Some(Complaint::NotCsi)) => not_csi(Confidence::Confirmed),
        (Seen::Present(_), _) => return of_anothers_class(view, snapshot),
        (Seen::Absent(_), Some(Complaint::ClaimMissing)) => missing(Confidence::Confirmed),
        (Seen::Unknown, Some(Complaint::ClaimMissing)) => missing(Confidence::Likely),
        (_, Some(Complaint::ClaimUnbound)) => unbound(Confidence::Likely),
        (_, Some(Complaint::NotCsi)) => not_csi(Confidence::Likely),
        _ => return None,
    })
}

/// The snapshot-controller does not check this, and hands the volume to a driver that does not know it.
pub fn of_anothers_class(view: &View, snapshot: &ResolvedSnapshot) -> Option<Finding> {
    let (source, name) = (&snapshot.source, &snapshot.own.class);
    let class = view.named::<SnapshotClass>(Kind::VolumeSnapshotClass, name).present()?;
    let is_known = source.pv.present().is_some() && !source.driver.is_empty() && !class.driver.is_empty();
    (is_known && class.driver != source.driver && !snapshot.is_cut()).then_some(())?;
    let (theirs, ours) = (&class.driver, &source.driver);
    let summary =
        format!("{snapshot} names VolumeSnapshotClass {name}, which is for {theirs}; the volume is of {ours}.");
    let fix = Step::new(format!("Make the snapshot anew with a class of {ours}, and correct whatever declared it."));
    let finding = snapshot.finding(Cause::InvalidVolumeConfig, Confidence::Confirmed, summary).rooted_at(None);
    let finding = finding.fact(Kind::VolumeSnapshotClass, name, format!("has driver {theirs}"));
    Some(finding.facts(snapshot.report()).steps([list_classes(), fix]))
}

/// The content that it asks for, or once had, is missing or is not its own.
pub fn of_content(snapshot: &ResolvedSnapshot) -> Option<Finding> {
    let (name, meta, complaint) = (&snapshot.content_name, &snapshot.own.meta, snapshot.complaint());
    let is_asked_for = snapshot.own.is_pre_provisioned();
    let missing = |confidence| {
        let (state, fix) = match is_asked_for && !snapshot.is_cut() {
            true => ("does not exist as a pre-provisioned content", "Create the content"),
            false => ("is gone", "If the storage system still has the snapshot, declare a content for it"),
        };
        let fix = format!(
            "{fix}, with the snapshot's ID in source.snapshotHandle and this VolumeSnapshot in volumeSnapshotRef."
        );
        let list = Step::new("Compare the name with the cluster's contents.");
        let summary = format!("{snapshot} stands for VolumeSnapshotContent {name}, which {state}.");
        (snapshot.finding(Cause::DataSourceNotReady, confidence, summary))
            .broken_link(Part::Content, name, "missing")
            .facts((snapshot.content != Seen::Unknown).then(|| evidence(Kind::VolumeSnapshotContent, name, state)))
            .steps([list.run(command!("kubectl get volumesnapshotcontent")), Step::new(fix)])
    };
    let mismatched = |confidence, state: &str| {
        let summary = format!("{snapshot} cannot be bound to VolumeSnapshotContent {name}, which {state}.");
        let finding = snapshot.finding(Cause::SnapshotFailed, confidence, summary);
        finding.broken_link(Part::Content, name, "not its own").fact(Kind::VolumeSnapshotContent, name, state).steps([
            snapshot.describe_content("Compare the content's volumeSnapshotRef and source with this snapshot."),
            Step::new(
                "Declare a new content with the same snapshotHandle, deletionPolicy Retain and no UID in its \
                 volumeSnapshotRef, and make the snapshot anew with it. Leave the old content: deleting it can delete \
                 the stored snapshot.",
            ),
        ])
    };
    let finding = match (snapshot.content, complaint) {
        _ if name.is_empty() => return None,
        (Seen::Present(it), _) if is_asked_for && !it.is_pre_provisioned => {
            mismatched(Confidence::Confirmed, "is not pre-provisioned")
        }
        (Seen::Present(it), _) if snapshot.own_content().is_none() => match it.snapshot == meta.key {
            true => mismatched(Confidence::Confirmed, "still has the UID of an earlier snapshot of this name"),
            false => mismatched(Confidence::Confirmed, "names another snapshot"),
        },
        (Seen::Present(_), _) => return None,
        (_, Some(Complaint::ContentMismatched)) => mismatched(Confidence::Likely, "does not match it"),
        (Seen::Absent(_), Some(Complaint::ContentMissing)) => missing(Confidence::Confirmed),
        (Seen::Unknown, Some(Complaint::ContentMissing)) => missing(Confidence::Likely),
        (Seen::Absent(Confidence::Confirmed), _) if is_asked_for => missing(Confidence::Confirmed),
        _ => return None,
    };
    Some(finding.facts(snapshot.report()))
}
