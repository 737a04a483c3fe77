pub use super::unknown::advice;
use crate::{facts::expansion::Expansion, wording::prelude::*};

pub const ENTRY: Entry = Entry {
    meaning: "A claim asks for more room, and no resizer takes it up.",
    shows: "The claim's request is above its capacity, and it has an ExternalExpanding event but no Resizing condition.
        Or the resizer that began on it is down. Its Pods run on at the old size.",
    waiting: "No, unless the driver is starting.",
    remedy: "Run the csi-resizer container beside the driver's controller; charts often have a switch for it. A
        provisioner that is no CSI driver has no resizer, whatever its class allows.",
    avoid: "Restarting the Pod changes nothing. Do not edit the PV's capacity, or delete the claim.",
    blame: Blame::Driver,
};

/// For a request that no resizer has touched.
pub fn check(view: &View, expansion: &Expansion) -> Option<Finding> {
    let Expansion { volume, claim, asked, events, .. } = expansion;
    (claim.meta.is_pasted() || asked.is_none_or(|asked| view.has_lasted(asked))).then_some(())?;
    // With Events in sight, the lack of the one that dates it shows that the request is old.
    let is_old = asked.is_some() || events.completeness.is_some();
    let confidence = if is_old { Confidence::Likely } else { Confidence::Possible };
    let unheard = evidence(Kind::PersistentVolumeClaim, claim.meta.name(), "has no Resizing condition");
    let finding = match volume.pv.is_present_and(|_| volume.driver.is_empty()) {
        true => without_driver(expansion, confidence).facts([unheard]),
        false => unanswered(view, expansion, confidence, unheard),
    };
    Some(finding.steps(expansion.take_back()))
}

fn without_driver(expansion: &Expansion, confidence: Confidence) -> Finding {
    let (volume, size) = (&expansion.volume, expansion.to_size());
    let summary = format!("{volume} is to grow{size}, but its PV is no CSI volume, and no resizer has taken it up.");
    let steps = [
        Step::new(
            "Check whether the class's provisioner can expand volumes at all. With a folder on a node or on an NFS \
             server, the size is usually not enforced, and the room is that of the disk beneath.",
        )
        .run(command!("kubectl describe storageclass {}", volume.class())),
        Step::new(
            "If it cannot, turn off allowVolumeExpansion in the class. For more room, copy the data to a new claim.",
        ),
    ];
    let finding = expansion.finding(Cause::ResizerNotResponding, confidence, summary);
    Finding { class: volume.class(), ..finding }.blaming(Blame::Class).steps(steps)
}

fn unanswered(view: &View, expansion: &Expansion, confidence: Confidence, unheard: Evidence) -> Finding {
    let (volume, size) = (&expansion.volume, expansion.to_size());
    let health = driver::controller(view, &volume.driver, Role::Resizer);
    let confidence = if health.is_failing() { Confidence::Confirmed } else { confidence };
    let summary =
        format!("{volume} is to grow{size}, and no resizer of {} takes it up.", named("driver", &volume.driver));
    let finding =
        expansion.finding(Cause::ResizerNotResponding, confidence, summary + &health.reason()).facts([unheard]);
    if health.shows_a_sign() || health.is_failing() {
        return finding.facts(health.evidence()).step(health.next_step().unwrap_or_else(find_resizer));
    }
    let provisioner = driver::controller(view, &volume.driver, Role::Provisioner);
    let Some((owner, pod)) = provisioner.focus.as_ref().and_then(|it| Some((it.owner.as_ref()?, &it.pod))) else {
        return finding.step(find_resizer());
    };
    let add = Step::new(
        "Add the csi-resizer container to the driver's controller, where the driver is installed from. It then takes up \
         the request by itself.",
    );
    let fact = "runs the driver's provisioner, but has no csi-resizer container, and none was found elsewhere";
    finding.fact(&owner.kind, pod.beside(&owner.name), fact).step(add.run(command!(
        "kubectl describe {} {} -n {}",
        owner.kind.to_lowercase(),
        owner.name,
        pod.namespace
    )))
}

/// For a request that a resizer began on. `errors` are its last answers.
pub fn has_stopped(view: &View, expansion: &Expansion, errors: Option<&ErrorHistory>) -> Option<Finding> {
    let volume = &expansion.volume;
    let health = driver::controller(view, &volume.driver, Role::Resizer);
    let answers = errors.iter().flat_map(|it| it.rest.iter().chain([&it.decisive])).map(|error| error.last);
    let last = answers.chain(expansion.growth.reached).chain(expansion.asked).max().unwrap_or_default();
    (health.is_failing() && view.has_lasted(last)).then_some(())?;
    let summary = format!("{volume} is to grow{}, and the resizer that began on it has stopped.", expansion.to_size());
    let finding = expansion
        .finding(Cause::ResizerNotResponding, Confidence::Confirmed, summary + &health.reason())
        .facts(errors.map(|it| it.decisive.quoted("its last answer, which may no longer hold, was")))
        .facts(health.evidence());
    Some(finding.step(health.next_step().unwrap_or_else(find_resizer)).steps(expansion.take_back()))
}

pub fn find_resizer() -> Step {
    Step::new("Find the driver's controller Pods, check that they have a csi-resizer container, and read its log.")
        .run(command!("kubectl get pods --all-namespaces -o wide | grep -i csi"))
}
