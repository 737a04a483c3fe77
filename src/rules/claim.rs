//! A claim that is missing, going or lost.

use super::{
    Finding, Site, Verdict, View, data, deletion, provisioning,
    story::{self, Report},
};
use crate::{
    catalog,
    cause::{Cause, Confidence, Risk, Stage},
    index::Lookup,
    kind::Kind,
    messages::Weight,
    model::{Claim, Pod, Source},
    step::{Step, command},
};

/// A claim as a subject of its own: one that cannot finish deleting, or cannot bind and has no Pod to say so.
pub fn examine<'i>(view: &View<'i>, claim: &'i Claim) -> Option<Verdict> {
    let site = Site { since: claim.meta.created, ..Site::default() }.with_claim(view, claim.meta.key.clone());
    let (since, mut finding) = match &claim.meta.deletion {
        Some(deletion) => (deletion.due, deletion::of_claim(view, &site, claim, deletion)?),
        None if view.find::<Pod>(Lookup::PodsOfClaim(claim.meta.key.clone())).next().is_some() => return None,
        None => (claim.meta.created, blocking(view, &site, "")?),
    };
    data::keep_all_first(view, &[site], std::slice::from_mut(&mut finding));
    Verdict::new(Kind::PersistentVolumeClaim, &claim.meta, Some(since), [finding])
}

/// Why this claim keeps its Pod waiting. `refusal` is the scheduler's message, if any.
pub fn blocking<'i>(view: &View<'i>, site: &Site<'i>, refusal: &str) -> Option<Finding> {
    (!site.claim_key.name.is_empty()).then_some(())?;
    let finding = match site.claim {
        None => missing(view, site, refusal)?,
        Some(claim) if is_anothers(site, claim) => not_ours(site),
        Some(claim) if claim.meta.is_deleting() => terminating(site),
        Some(claim) => match claim.request.as_deref() {
            Some(request) if request.is_manifest => return None,
            Some(request) => provisioning::examine(view, site, claim, request, refusal)?,
            None => return lost(view, site, claim),
        },
    };
    Some(finding.broken_at("claim"))
}

fn missing<'i>(view: &View<'i>, site: &Site<'i>, refusal: &str) -> Option<Finding> {
    let (name, namespace, pod) = (&site.claim_key.name, site.namespace(), site.pod?);
    let scheduler_agrees = refusal.contains(&format!("persistentvolumeclaim \"{name}\" not found"))
        || refusal.contains(&format!("to create the persistentvolumeclaim \"{name}\""));
    let is_absent = view.knows(Kind::PersistentVolumeClaim, namespace) && view.is_whole();
    (scheduler_agrees || is_absent).then_some(())?;
    let not_found = |summary| {
        let mut finding = site.finding(Cause::ClaimNotFound, Stage::Claim, Confidence::Confirmed, summary);
        finding.chain.last_mut().into_iter().for_each(|link| link.state = "does not exist".into());
        finding.fact(Kind::PersistentVolumeClaim, name, format!("does not exist in namespace {namespace}"))
    };
    if !matches!(site.source(), Source::Ephemeral(_)) {
        let finding = not_found(format!("The Pod names claim {name}, which does not exist in namespace {namespace}."));
        let unseen = !(view.knows_all(Kind::PersistentVolume) && view.is_whole());
        return data::rebind(view, &site.claim_key, &finding).or_else(|| {
            Some(finding.steps(unseen.then(catalog::look_for_released_volume)).steps([
                Step::new(
                    "Look for a misspelt name, or a claim in another namespace. A Pod can only use those of its own.",
                )
                .run(command!("kubectl get pvc -n {}", namespace)),
                Step::new(
                    "Create the claim, or correct claimName in the workload's \
                     template. The Pod is then scheduled by itself.",
                ),
            ]))
        });
    }
    let reports = view.events(Kind::Pod, &pod.meta).into_iter().filter_map(Report::of_event);
    match story::tell(site, reports.filter(|report| report.stage == Stage::Claim && report.message.contains(&**name))) {
        Some(story) if story.weight() == Weight::Specific => Some(story.finding(view, site)),
        story => (story.is_some() || view.has_lasted(site.since)).then(|| {
            not_found(format!("Claim {name} of the Pod's ephemeral volume has not been created."))
                .facts(story.iter().flat_map(story::Story::evidence))
                .step(
                    Step::new(
                        "See what rejects the claim, such as a quota or an admission policy, \
                         and correct that or the volumeClaimTemplate.",
                    )
                    .run(command!("kubectl describe pod {} -n {}", pod.meta.name(), namespace)),
                )
        }),
    }
}

fn is_anothers(site: &Site, claim: &Claim) -> bool {
    let is_ephemeral = site.entry.is_some_and(|entry| matches!(entry.source, Source::Ephemeral(_)));

    let owner_differs = |pod: &Pod| claim.owning_pod.as_ref().is_none_or(|owner| owner.contradicts(&pod.meta.uid));
    is_ephemeral && !claim.meta.is_pasted() && site.pod.is_some_and(owner_differs)
}

fn not_ours(site: &Site) -> Finding {
    let name = &site.claim_key.name;
    let summary = format!(
        "The Pod's ephemeral volume needs a claim named {name}, and the one of that name was not made for this Pod."
    );
    site.finding(Cause::ClaimNotFound, Stage::Claim, Confidence::Confirmed, summary)
        .fact(Kind::PersistentVolumeClaim, name, "is not owned by this Pod")
        .step(Step::new("See whose claim it is. An earlier Pod's goes when that Pod has gone.").run(command!(
            "kubectl get pvc {} -n {} -o yaml",
            name,
            site.namespace()
        )))
        .step(Step::new("If it is there to stay, rename the Pod or its volume: the claim's name is made of the two."))
}

fn terminating(site: &Site) -> Finding {
    let name = &site.claim_key.name;
    let summary = format!("Claim {name} is being deleted, so no new Pod can use it.");
    site.finding(Cause::ClaimTerminating, Stage::Claim, Confidence::Confirmed, summary)
        .fact(Kind::PersistentVolumeClaim, name, "has a deletionTimestamp")
        .step(
            Step::new("Verify that the reclaim policy is Retain, or that the data may go.")
                .run(command!("kubectl get pv {}", site.volume_name)),
        )
        .step(
            Step::new(
                "Then stop the Pods that still use the claim. Once it has gone, diagnose again for the steps that \
                 give a new claim the same disk.",
            )
            .risking(Risk::DataLoss),
        )
}

fn lost(view: &View, site: &Site, claim: &Claim) -> Option<Finding> {
    let is_absent =
        site.volume.is_none() && !claim.volume.is_empty() && view.is_whole() && view.knows_all(Kind::PersistentVolume);
    (claim.lost || is_absent).then_some(())?;
    let (name, volume) = (claim.meta.name(), &claim.volume);
    if site.volume.is_none() && !is_absent {
        let summary = format!("Claim {name} is Lost: PV {volume} is gone, or no longer bound to it.");
        let finding = site.finding(Cause::VolumeLost, Stage::Claim, Confidence::Likely, summary).broken_at("PV");
        let look = Step::new("See whether the PV exists, and whose it is.").run(command!("kubectl get pv {}", volume));
        let finding = finding.fact(Kind::PersistentVolumeClaim, name, "has the phase Lost; its PV was not seen");
        return Some(finding.step(look).steps(restore()));
    }
    let (summary, fact) = match site.volume {
        Some(found) if found.claim != claim.meta.key => {
            (format!("Claim {name} has lost PV {volume} to another claim."), "is bound to another claim")
        }
        Some(_) => {
            (format!("Claim {name} has lost its binding to PV {volume}."), "does not point back to this claim's UID")
        }
        None => (format!("Claim {name} is bound to PV {volume}, which no longer exists."), "does not exist"),
    };
    Some(
        site.finding(Cause::VolumeLost, Stage::Claim, Confidence::Confirmed, summary)
            .broken_at("PV")
            .fact(Kind::PersistentVolume, volume, fact)
            .steps(restore()),
    )
}

fn restore() -> [Step; 2] {
    [
        Step::new("Look for the disk at the provider. Losing the PV object does not delete a retained disk."),
        Step::new(
            "If it is there, restore the PV under the same name, with that disk's handle and a claimRef \
                     to this claim. If not, restore the data from a backup into a new claim.",
        ),
    ]
}
