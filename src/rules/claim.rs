//! A claim that is missing, going or lost, or that no provisioner fulfils.

use super::{
    Finding, Site, Verdict, View, deletion, driver, matching,
    story::{self, Report},
};
use crate::{
    cause::{Cause, Confidence, Outlook, Risk, Stage},
    index::Lookup,
    kind::Kind,
    messages::Weight,
    model::{Claim, Event, Pod, Request, Role, Signal, Snapshot, Source, StorageClass},
    step::{Step, command},
};

/// A claim as a subject of its own: one that cannot finish deleting, or cannot bind and has no Pod to say so.
pub fn examine<'i>(view: &View<'i>, claim: &'i Claim) -> Option<Verdict> {
    let site = Site { since: claim.meta.created, ..Site::default() }.with_claim(view, claim.meta.key.clone());
    let (since, finding) = match &claim.meta.deletion {
        Some(deletion) => (deletion.due, deletion::of_claim(view, &site, claim, deletion)?),
        None if view.find::<Pod>(Lookup::PodsOfClaim(claim.meta.key.clone())).next().is_some() => return None,
        None => (claim.meta.created, blocking(view, &site, "")?),
    };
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
            Some(request) => pending(view, site, claim, request, refusal)?,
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
        return Some(not_found(format!("The Pod names claim {name}, which does not exist in namespace {namespace}.")).steps([
            Step::new("Look for a misspelt name, or a claim in another namespace. A Pod can only use those of its own.")
                .run(command!("kubectl get pvc -n {}", namespace)),
            Step::new("Create the claim, or correct claimName in the workload's template. The Pod is then scheduled by itself."),
        ]));
    }
    let reports = view.events(Kind::Pod, &pod.meta).into_iter().filter_map(Report::of_event);
    match story::tell(site, reports.filter(|report| report.stage == Stage::Claim && report.message.contains(&**name))) {
        Some(story) if story.weight() == Weight::Specific => Some(story.finding(view, site)),
        story => (story.is_some() || view.has_lasted(site.since)).then(|| {
            not_found(format!("Claim {name} of the Pod's ephemeral volume has not been created."))
                .facts(story.iter().flat_map(story::Story::evidence))
                .step(
                    Step::new("See what rejects the claim, such as a quota or an admission policy, and correct that or the volumeClaimTemplate.")
                        .run(command!("kubectl describe pod {} -n {}", pod.meta.name(), namespace)),
                )
        }),
    }
}

fn is_anothers(site: &Site, claim: &Claim) -> bool {
    let is_ephemeral = site.entry.is_some_and(|entry| matches!(entry.source, Source::Ephemeral(_)));
    let is_from_cluster = claim.meta.uid != Default::default();
    let owner_differs = |pod: &Pod| claim.owning_pod.as_ref().is_none_or(|owner| owner.contradicts(&pod.meta.uid));
    is_ephemeral && is_from_cluster && site.pod.is_some_and(owner_differs)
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
            Step::new("The deletion cannot be taken back. If the data is still needed, make the PV outlive its claim first.")
                .run(command!("kubectl patch pv {} -p {}", site.volume_name, r#"{"spec":{"persistentVolumeReclaimPolicy":"Retain"}}"#)),
        )
        .step(Step::new("Verify that the reclaim policy is Retain, or that the data may go.").run(command!("kubectl get pv {}", site.volume_name)))
        .step(Step::new("Then stop the Pods that still use the claim, and create it anew. To keep the data, set its volumeName and clear the PV's claimRef.").risking(Risk::DataLoss))
}

fn lost(view: &View, site: &Site, claim: &Claim) -> Option<Finding> {
    let is_absent =
        site.volume.is_none() && !claim.volume.is_empty() && view.is_whole() && view.knows_all(Kind::PersistentVolume);
    (claim.lost || is_absent).then_some(())?;
    let (name, volume) = (claim.meta.name(), &claim.volume);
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
            .steps([
                Step::new("Look for the disk at the provider. Losing the PV object does not delete a retained disk."),
                Step::new("If it is there, restore the PV under the same name, with that disk's handle and a claimRef to this claim. If not, restore the data from a backup into a new claim."),
            ]),
    )
}

fn pending<'i>(view: &View<'i>, site: &Site<'i>, claim: &Claim, request: &Request, refusal: &str) -> Option<Finding> {
    let class_name = claim.class.clone().unwrap_or_default();
    let class = view.named::<StorageClass>(Kind::StorageClass, &class_name);
    let events = view.events(Kind::PersistentVolumeClaim, &claim.meta);
    let story = story::tell(site, events.iter().copied().filter_map(Report::of_event));
    let has_provisioner =
        !request.provisioner.is_empty() || events.iter().any(|event| !matches!(event.signal, Signal::Failure(_)));
    if class.is_none()
        && !class_name.is_empty()
        && view.knows_all(Kind::StorageClass)
        && (view.is_whole() || !has_provisioner)
    {
        return matching::without_class(view, site, claim, request);
    }
    if class.is_some_and(|class| class.waits_for_consumer)
        && request.selected_node.is_empty()
        && claim.volume.is_empty()
    {
        // It waits for its Pod, so it is at fault only if the scheduler blames it or provisioning gave the node back.
        let is_blamed = refusal.contains("didn't find available persistent volumes");
        let was_retried = site.pod.is_some() && (refusal.is_empty() || refusal.contains("VolumeBinding"));
        match class {
            Some(class) if class.is_static() && is_blamed => return matching::examine(view, site, claim, request),
            _ if was_retried && story.is_some() => {}
            _ => return None,
        }
    }
    let has_no_class = class_name.is_empty() && !has_provisioner && claim.meta.uid != Default::default();
    if has_no_class || !claim.volume.is_empty() || class.is_some_and(StorageClass::is_static) {
        return matching::examine(view, site, claim, request);
    }
    let driver = class.map(|class| &class.provisioner).filter(|_| site.driver.is_empty()).unwrap_or(&site.driver);
    let site = &Site { driver: driver.clone(), ..site.clone() };
    if let Some(finding) = data_source(view, site, request) {
        return Some(finding.facts(story.iter().flat_map(story::Story::evidence)));
    }
    match story {
        Some(story) => Some(story.finding(view, site)),
        None if class.is_some() || has_provisioner => unprovisioned(view, site, claim, request, &events),
        None => None,
    }
}

fn data_source(view: &View, site: &Site, request: &Request) -> Option<Finding> {
    let (kind, key) = request.data_source.as_ref()?;
    let absent = |kind| (view.knows(kind, &key.namespace) && view.is_whole()).then(|| "does not exist".to_owned());
    let fault = match &**kind {
        "VolumeSnapshot" => match view.get::<Snapshot>(Kind::VolumeSnapshot, key) {
            Some(Snapshot { ready: true, .. }) => return None,
            Some(Snapshot { error: Some(error), .. }) => {
                format!("has failed: {}", crate::text::shorten(&crate::messages::steady(&error.message), 500))
            }
            Some(_) => "is not ready to use".to_owned(),
            None => absent(Kind::VolumeSnapshot)?,
        },
        "PersistentVolumeClaim" => match view.get::<Claim>(Kind::PersistentVolumeClaim, key) {
            Some(source) if source.meta.is_deleting() => "is being deleted".to_owned(),
            Some(source) if source.request.is_some() || source.lost => "is not bound".to_owned(),
            Some(_) => return None,
            None => absent(Kind::PersistentVolumeClaim)?,
        },
        _ => return None,
    };
    let state = fault.split(':').next().unwrap_or(&fault);
    let summary = format!("{} is to be filled from {kind} {}, which {state}.", site.label(), key.name);
    let outlook = if state.starts_with("is not") { Outlook::Unknown } else { Outlook::NeedsAction };
    Some(site.finding(Cause::DataSourceNotReady, Stage::Claim, Confidence::Confirmed, summary).outlook(outlook).fact(kind, &key.name, &fault).steps([
        Step::new("Look at the source. A large snapshot can take many minutes.").run(command!("kubectl describe {} {} -n {}", kind.to_lowercase(), key.name, key.namespace)),
        Step::new("Create or repair the source; provisioning then goes on by itself. A claim's dataSource cannot be changed, so another source needs a new claim."),
    ]))
}

fn unprovisioned<'i>(
    view: &View<'i>,
    site: &Site<'i>,
    claim: &Claim,
    request: &Request,
    events: &[&Event],
) -> Option<Finding> {
    let asked = events.iter().filter(|event| event.signal == Signal::AwaitsProvisioner).map(|event| event.first).min();
    // A pasted line has no age, and nobody pastes it while all is well.
    let is_pasted = claim.meta.uid == Default::default() && asked.is_some();
    (is_pasted || view.has_lasted(asked.unwrap_or(site.since).max(claim.meta.created))).then_some(())?;
    let (name, label) = (claim.meta.name(), site.label());
    let provisioner =
        if site.driver.is_empty() { "its provisioner".to_owned() } else { format!("provisioner {}", site.driver) };
    if let Some((kind, source)) =
        request.data_source.as_ref().filter(|(kind, _)| !matches!(&**kind, "VolumeSnapshot" | "PersistentVolumeClaim"))
    {
        let summary = format!("{label} waits for a volume populator to fill it from {kind} {}.", source.name);
        return Some(
            site.finding(Cause::DataSourceNotReady, Stage::Claim, Confidence::Likely, summary)
                .outlook(Outlook::Unknown)
                .fact(
                    Kind::PersistentVolumeClaim,
                    name,
                    format!("has a data source of kind {kind}, which the provisioner leaves to a populator"),
                )
                .step(Step::new(format!(
                    "Check that the populator for {kind} is installed and running, and read the status of {}.",
                    source.name
                ))),
        );
    }
    let health = driver::controller(view, &site.driver, Role::Provisioner);
    let is_alive = events.iter().any(|event| event.signal == Signal::Provisioning) && !health.is_failing;
    let confidence = match (health.is_failing, view.knows(Kind::Event, site.namespace())) {
        (true, _) => Confidence::Confirmed,
        (false, true) => Confidence::Likely,
        (false, false) => Confidence::Possible,
    };
    let finding = if is_alive {
        site.finding(
            Cause::Unknown,
            Stage::Claim,
            Confidence::Possible,
            format!("{provisioner} has begun on {label}, and reports neither a volume nor an error."),
        )
        .outlook(Outlook::Unknown)
        .fact(Kind::PersistentVolumeClaim, name, "has a Provisioning Event, and nothing after it")
    } else {
        site.finding(
            Cause::ProvisionerNotResponding,
            Stage::Claim,
            confidence,
            format!("{label} waits for {provisioner}, which shows no sign of life."),
        )
        .fact(Kind::PersistentVolumeClaim, name, "is Pending, with no word from its provisioner")
    };
    let find = Step::new("Check that the driver is installed and that its controller Pods run.")
        .run(command!("kubectl get pods --all-namespaces -o wide | grep -i -e csi -e provisioner"));
    Some(
        finding.facts(health.facts).step(health.logs.unwrap_or(find)).step(
            Step::new("Check that the class names the provisioner exactly as the driver calls itself.")
                .run(command!("kubectl get storageclass {}", site.class())),
        ),
    )
}
