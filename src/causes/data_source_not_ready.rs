use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The snapshot or claim to copy from is missing or not ready.",
    shows: "A claim with a dataSource stays Pending, with \"error getting handle for DataSource\". Or a VolumeSnapshot
        waits for its claim to be bound, or for its pre-provisioned content.",
    waiting: "Yes while a snapshot or clone is in progress; no if the source is missing or has failed.",
    remedy: "Check the source's name, namespace and status, and that the snapshot controller or volume populator runs.",
    avoid: "Do not drop the dataSource to get the Pod going: it would start on an empty volume.",
    blame: Blame::Volume,
};

enum Fault {
    Missing,
    Deleting,
    Uploading,
    /// With what it is not yet.
    NotYet(&'static str),
}

/// Absence from a dump counts only where the provisioner `is_silent` on any other cause.
pub fn check(view: &View, volume: &ResolvedVolume, request: &Request, is_silent: bool) -> Option<Finding> {
    let (kind, key) = request.data_source.as_ref()?;
    let seen = match &**kind {
        "VolumeSnapshot" => {
            view.get::<Snapshot>(Kind::VolumeSnapshot, key).map(|snapshot| match snapshot.unready.as_deref()? {
                it if it.meta.is_deleting() => Some(Fault::Deleting),
                it if it.cut.is_some() => Some(Fault::Uploading),
                _ => Some(Fault::NotYet("is not ready to use")),
            })
        }
        "PersistentVolumeClaim" => view.get::<Claim>(Kind::PersistentVolumeClaim, key).map(|source| match source {
            _ if source.meta.is_deleting() => Some(Fault::Deleting),
            _ => (source.request.is_some() || source.lost).then_some(Fault::NotYet("is not bound")),
        }),
        _ => return None,
    };
    let (fault, confidence) = match seen {
        Seen::Present(fault) => (fault?, Confidence::Confirmed),
        Seen::Absent(confidence) if confidence == Confidence::Confirmed || is_silent => (Fault::Missing, confidence),
        Seen::Absent(_) | Seen::Unknown => return None,
    };
    let (Key { namespace, name }, resource) = (key, kind.to_lowercase());
    let describe = |why| Step::new(why).run(command!("kubectl describe {} {} -n {}", resource, name, namespace));
    let list = Step::new("Compare the name with those in the namespace.");
    let list = list.run(command!("kubectl get {} -n {}", resource, namespace));
    let fix = Step::new(match fault {
        Fault::Uploading => "Wait: provisioning goes on by itself once the snapshot is ready.",
        _ => {
            "Create or repair the source; provisioning then goes on by itself. A claim's dataSource cannot be changed, \
             so another source needs a new claim."
        }
    });
    let (state, outlook, look) = match fault {
        Fault::Uploading => (
            "is not ready to use: it has been taken, and is still being stored",
            Outlook::Unknown,
            describe("Look at the source. A large snapshot can take hours."),
        ),
        Fault::Missing => ("does not exist", Outlook::NeedsAction, list),
        Fault::Deleting => ("is being deleted", Outlook::NeedsAction, describe("Look at the source.")),
        Fault::NotYet(state) => {
            (state, Outlook::Unknown, describe("Look at the source. A large snapshot can take many minutes."))
        }
    };
    let summary = format!("{volume} is to be filled from {kind} {name}, which {state}.");
    let finding = Finding::new(volume, Cause::DataSourceNotReady, Stage::Claim, confidence, summary);
    Some(finding.outlook(outlook).fact(kind, name, state).steps([look, fix]))
}

/// The snapshot has this fault, with its root settled. Mending that mends the restore.
pub fn behind(volume: &ResolvedVolume, snapshot: &Name, fault: Finding) -> Finding {
    let crate::api::Finding { cause, confidence, summary, evidence, steps, .. } = fault.published;
    let summary = format!("{volume} is to be filled from VolumeSnapshot {snapshot}, which is not ready. {summary}");
    let finding = Finding::new(volume, Cause::DataSourceNotReady, Stage::Claim, Confidence::Confirmed, summary);
    let fact = format!("is not ready to use: {cause} ({})", confidence.code().to_lowercase());
    let another =
        Step::new("Or restore from another snapshot. That needs a new claim: a dataSource cannot be changed.");
    Finding { follows_from: Some(cause), request_id: fault.request_id, ..finding }
        .rooted_at(Some(fault.root))
        .outlook(fault.outlook)
        .broken_link(Part::Snapshot, snapshot, "not ready")
        .fact(Kind::VolumeSnapshot, snapshot, fact)
        .facts(evidence)
        .steps(steps)
        .step(another)
}

/// For a claim that has long heard nothing, if its source is of a kind that the provisioner leaves alone.
pub fn awaiting_populator(volume: &ResolvedVolume, request: &Request) -> Option<Finding> {
    let (kind, source) = request.data_source.as_ref()?;
    (!matches!(&**kind, "VolumeSnapshot" | "PersistentVolumeClaim")).then_some(())?;
    let summary = format!("{volume} waits for a volume populator to fill it from {kind} {}.", source.name);
    let fact = format!("has a data source of kind {kind}, which the provisioner leaves to a populator");
    let check = format!(
        "Check that the populator for {kind} is installed and running, and read the status of {}.",
        source.name
    );
    let finding = Finding::new(volume, Cause::DataSourceNotReady, Stage::Claim, Confidence::Likely, summary);
    let finding = finding.outlook(Outlook::Unknown).fact(Kind::PersistentVolumeClaim, &volume.claim_key.name, fact);
    Some(finding.step(Step::new(check)))
}

pub fn advice(names: &Names) -> Advice {
    let verdict = format!("the snapshot or volume that {} copies is missing or not ready", names.the_claim());
    Advice::new(verdict).outlook(Outlook::Unknown).steps([
        names.describe_claim("See which source the claim names, under DataSource."),
        Step::new("Check that the source exists in this namespace, and is ready to use or Bound.")
            .run(command!("kubectl get pvc,volumesnapshots -n {}", names.namespace)),
        Step::new("Wait for a source that is in progress. Otherwise repair it, or name another in the claim."),
    ])
}
