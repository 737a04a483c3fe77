//! Whether another Pod will keep an exclusive volume from a replacement. The scheduler keeps the users of a
//! ReadWriteOncePod claim apart, but does nothing to keep those of a ReadWriteOnce one together.

use super::{
    drain::{Drain, Fate, Mover, is_kept_to_one_node},
    neighbours::Neighbours,
    places::Places,
};
use crate::wording::prelude::*;

const OWN_CLAIMS: &str = "For good, give each Pod a claim of its own, or move the data to ReadWriteMany storage.";

pub fn check<'i>(
    drain: &Drain<'_, 'i>,
    options: &[Places],
    neighbours: &Neighbours,
    mover: &Mover<'i>,
) -> Vec<Finding> {
    let own = &options[mover.position];
    let exclusive = |it: &&ResolvedVolume| it.is_single_pod() || is_kept_to_one_node(drain.view, it);
    let check = |volume: &ResolvedVolume<'i>| {
        let users = volume.users(drain.view).filter(|pod| !pod.finished).present();
        let staying = Vec::from_iter(users.iter().copied().filter(|pod| pod.holds_volumes() && drain.stays(pod)));
        let finding = match staying[..] {
            [] if volume.is_single_pod() => by_waiting(volume, &users),
            [] => by_moving(drain, options, neighbours, mover, volume, &users),
            _ => by_staying(drain, volume, own, &staying),
        };
        // Without the CSIDrivers, only an attachment shows that the driver attaches at all.
        let is_enforced = volume.is_single_pod()
            || drain.view.knows_all(Kind::CSIDriver)
            || !volume.attachments(drain.view).present().is_empty();
        finding.map(|it| it.at_most(if is_enforced { Confidence::Confirmed } else { Confidence::Possible }))
    };
    mover.inherited().filter(|_| !own.is_empty()).filter(exclusive).filter_map(check).collect()
}

fn by_staying<'i>(
    drain: &Drain<'_, 'i>,
    volume: &ResolvedVolume<'i>,
    own: &Places,
    staying: &[&'i Pod],
) -> Option<Finding> {
    let view = drain.view;
    let node = &staying.iter().max_by_key(|pod| pod.has_running_container)?.node;
    let holders = Vec::from_iter(staying.iter().copied().filter(|pod| pod.node == *node));
    let can_join = !volume.is_single_pod() && drain.map.position(node).is_some_and(|node| own.has(node));
    if can_join && own.len() == 1 {
        return None;
    }
    let (who, ends) =
        (PodNames(&holders, volume.namespace()), holders.iter().all(|it| workload::is_job_under_way(view, it)));
    let (stage, limit) = if volume.is_single_pod() { (Stage::Schedule, "Pod") } else { (Stage::Attach, "node") };
    let rest = match (can_join, ends) {
        (true, _) => format!("The replacement starts only if the scheduler happens to choose {node}"),
        (false, true) => "The replacement waits until that Job ends".to_owned(),
        (false, false) if volume.is_single_pod() => "The replacement cannot be scheduled".to_owned(),
        (false, false) => "The replacement cannot go there, and so cannot have it".to_owned(),
    };
    let summary = format!("{volume} can be used by one {limit} at a time, and stays on {node} with {who}. {rest}.");
    let confidence = if can_join || ends { Confidence::Possible } else { Confidence::Confirmed };
    let first = match (can_join, ends) {
        (_, true) => Step::new("Let the Job finish before the drain."),
        (true, _) => {
            Step::new(format!("Before the drain, give the Pod a required podAffinity for the holder on {node}."))
                .risking(Risk::Downtime)
        }
        _ => Step::new(format!(
            "Before the drain, stop {who} through the workload that owns it, or take the volume from it."
        ))
        .run(
            who.first_visible()
                .and_then(|it| command!("kubectl describe pod {} -n {}", it.meta.name(), volume.namespace())),
        )
        .risking(Risk::Downtime),
    };
    let attachment = volume.attachments_on(view, node).first().present();
    let hold = Hold { node: node.clone(), attachment, pods: volume.users_on(view, node), stage };
    let finding = Finding::new(volume, Cause::VolumeHeldByOtherPod, stage, confidence, summary)
        .held_on(&hold, "")
        .held_by(volume, &holders, "stays")
        .steps([first, Step::new(OWN_CLAIMS)]);
    Some(if ends { finding.outlook(Outlook::Unknown) } else { finding })
}

fn by_waiting(volume: &ResolvedVolume, users: &[&Pod]) -> Option<Finding> {
    let waiting = Vec::from_iter(users.iter().copied().filter(|pod| pod.node.is_empty() && !pod.meta.is_deleting()));
    let who = PodNames(&waiting, volume.namespace());
    waiting.first()?;
    let summary = format!("{volume} is for one Pod at a time, and may go to {who}, which waits for it already.");
    let finding = Finding::new(volume, Cause::VolumeHeldByOtherPod, Stage::Schedule, Confidence::Possible, summary)
        .fact(
            Kind::PersistentVolumeClaim,
            &volume.claim_key.name,
            format!("is ReadWriteOncePod, and also named by {who}"),
        );
    let decide = Step::new("Before the drain, decide which Pod should have the volume, and stop the other's workload.");
    Some(finding.steps([decide.risking(Risk::Downtime), Step::new(OWN_CLAIMS)]))
}

fn by_moving(
    drain: &Drain,
    options: &[Places],
    neighbours: &Neighbours,
    mover: &Mover,
    volume: &ResolvedVolume,
    users: &[&Pod],
) -> Option<Finding> {
    let is_placed = |it: &&Mover| it.fate == Fate::Replaced && !options[it.position].is_empty();
    let mut apart = Vec::from_iter(users.iter().filter_map(|pod| drain.mover(pod)).filter(is_placed));
    let mut together = vec![mover];
    while let Some(one) = together.pop() {
        let joins = |other: &mut &Mover| {
            let own = &options[one.position];
            own.len() == 1 && *own == options[other.position]
                || neighbours.is_beside(drain, one, other)
                || neighbours.is_beside(drain, other, one)
        };
        together.extend(apart.extract_if(.., joins));
    }
    apart.first()?;
    let pods = Vec::from_iter(apart.iter().map(|it| it.pod()));
    let who = PodNames(&pods, volume.namespace());
    let summary = format!(
        "{volume} can be used by one node at a time, and is shared with {who}. Nothing makes the scheduler put the \
         replacements on one node, and only those on the first get it."
    );
    let finding = Finding::new(volume, Cause::VolumeHeldByOtherPod, Stage::Attach, Confidence::Possible, summary);
    let tie = Step::new(
        "Before the drain, keep these Pods together with a required podAffinity on kubernetes.io/hostname, or stop all \
         but one.",
    );
    let fact = format!("shares {volume}, which is for one node at a time, with {who}");
    Some(
        finding
            .fact(Kind::Pod, mover.pod().meta.name(), fact)
            .steps([tie.risking(Risk::Downtime), Step::new(OWN_CLAIMS)]),
    )
}
