use crate::wording::prelude::*;
use std::time::Duration;

pub const ENTRY: Entry = Entry {
    meaning: "The claim waits for an external provisioner that shows no sign of life.",
    shows: "The claim has only ExternalProvisioning events, and none from the provisioner itself.",
    waiting: "No, unless the driver is starting.",
    remedy: "Check that the driver is installed under exactly the name in the class's provisioner field, that its
        controller Pod runs, and that its csi-provisioner container holds its Lease. Of several default classes, a claim
        that names none gets the newest.",
    avoid: "Recreating the claim changes nothing.",
    blame: Blame::Driver,
};

/// A live provisioner repeats its error well within this. Only the controller has Events that are older.
const EVENT_LIFE: Duration = Duration::from_secs(3600);

/// Without the claim's Events, the provisioner may have said something after all.
pub fn finding(view: &View, volume: &ResolvedVolume, health: &DriverHealth, events_were_seen: bool) -> Finding {
    let confidence = match (health.is_failing(), events_were_seen) {
        (true, _) => Confidence::Confirmed,
        (false, true) => Confidence::Likely,
        (false, false) => Confidence::Possible,
    };
    let summary = format!("{volume} waits for {}, which shows no sign of life.", provisioner(volume));
    let spelling = Step::new("Check that the class names the provisioner exactly as the driver calls itself.");
    let is_in_question = !health.is_failing() && health.host.is_none();
    let finding = not_responding(volume, health, confidence, summary)
        .fact(Kind::PersistentVolumeClaim, &volume.claim_key.name, "is Pending, with no word from its provisioner")
        .facts(health.evidence())
        .step(health.next_step().unwrap_or_else(find_provisioner))
        .steps(is_in_question.then(|| spelling.run(command!("kubectl get storageclass {}", volume.class()))));
    among_defaults(view, volume, health, finding)
}

fn not_responding(volume: &ResolvedVolume, health: &DriverHealth, confidence: Confidence, summary: String) -> Finding {
    Finding::new(volume, Cause::ProvisionerNotResponding, Stage::Claim, confidence, summary + &health.reason())
}

/// The claim has errors, but the provisioner that wrote them has since stopped.
pub fn behind_old_error(view: &View, volume: &ResolvedVolume, errors: &ErrorHistory) -> Option<Finding> {
    let last = errors.rest.iter().chain([&errors.decisive]).map(|error| error.last).max()?;
    let health = driver::controller(view, &volume.driver, Role::Provisioner);
    let confidence = match health.is_failing() {
        true => view.has_lasted(last).then_some(Confidence::Confirmed)?,
        false => (view.is_whole() && !health.shows_a_sign() && view.has_passed(last + EVENT_LIFE))
            .then_some(Confidence::Likely)?,
    };
    let summary = format!("{volume} waits for {}, which has stopped retrying.", provisioner(volume));
    let finding = not_responding(volume, &health, confidence, summary)
        .facts([errors.decisive.quoted("its last answer, which may no longer hold, was")]);
    Some(finding.facts(health.evidence()).step(health.next_step().unwrap_or_else(find_provisioner)))
}

/// If the claim's class is the newest of several defaults: the others' names, and that as evidence.
pub fn older_defaults(view: &View, volume: &ResolvedVolume) -> Option<(String, Evidence)> {
    let class = view.named::<StorageClass>(Kind::StorageClass, &volume.class()).present().filter(|it| it.is_default)?;
    let mut rivals =
        view.all::<StorageClass>(Kind::StorageClass).filter(|it| it.is_default && it.name != class.name).present();
    rivals.sort_by_key(|rival| &rival.name);
    (!rivals.is_empty() && rivals.iter().all(|it| it.created <= class.created)).then_some(())?;
    let rivals = text::list(rivals.iter().map(|rival| &rival.name));
    let fact = format!("is a default class beside {rivals}, and as the newest it goes to each claim that names none");
    Some((rivals, evidence(Kind::StorageClass, &class.name, fact)))
}

/// The newest default may be one that a driver left behind.
fn among_defaults(view: &View, volume: &ResolvedVolume, health: &DriverHealth, finding: Finding) -> Finding {
    let Some((rivals, fact)) = older_defaults(view, volume) else { return finding };
    let (name, finding) = (volume.class(), finding.facts([fact]));
    if health.shows_a_sign() {
        return finding;
    }
    let unset = command!("kubectl annotate storageclass {} storageclass.kubernetes.io/is-default-class-", name);
    finding.blaming(Blame::Class).steps([
        Step::new(format!("If the driver is gone for good, leave the default to {rivals}.")).run(unset),
        Step::new("Then make the claim anew. Its class cannot be edited, and it holds no data yet."),
    ])
}

pub fn advice(names: &Names) -> Advice {
    let spelling = names.describe_class("Check that the class's provisioner is spelt exactly as the driver's name.");
    Advice::new(format!("{} does not answer the request for {}", names.the_driver(), names.the_claim()))
        .steps(find_sidecar(names, "csi-provisioner").into_iter().chain([spelling]))
}
