//! A Pending claim: its class, its data source, the provisioner's error, or the provisioner's silence.

use super::{
    Finding, Site, View, driver, matching,
    story::{self, Report},
};
use crate::{
    cause::{Cause, Confidence, Outlook, Stage},
    kind::Kind,
    messages,
    model::{Claim, Event, Request, Role, Signal, Snapshot, StorageClass},
    step::{Step, command},
    text,
};

pub fn examine<'i>(
    view: &View<'i>,
    site: &Site<'i>,
    claim: &Claim,
    request: &Request,
    refusal: &str,
) -> Option<Finding> {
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
        let was_retried = site.pod.is_some()
            && (refusal.is_empty() || refusal.contains("VolumeBinding") || refusal.contains("enough free storage"));
        match class {
            Some(class) if class.is_static() && is_blamed => return matching::examine(view, site, claim, request),
            _ if was_retried && story.is_some() => {}
            _ => return None,
        }
    }
    let has_no_class = class_name.is_empty() && !has_provisioner && !claim.meta.is_pasted();
    if has_no_class || !claim.volume.is_empty() || class.is_some_and(StorageClass::is_static) {
        return matching::examine(view, site, claim, request);
    }
    let driver = class.map(|class| &class.provisioner).filter(|_| site.driver.is_empty()).unwrap_or(&site.driver);
    let site = &Site { driver: driver.clone(), ..site.clone() };
    if let Some(finding) = data_source(view, site, request, story.is_none()) {
        return Some(finding.facts(story.iter().flat_map(story::Story::evidence)));
    }
    match story {
        Some(story) => Some(story.finding(view, site)),
        None if class.is_some() || has_provisioner => unprovisioned(view, site, claim, request, &events),
        None => None,
    }
}

/// Absence from a hand-made dump counts only where the provisioner `is_silent` on any other cause.
fn data_source(view: &View, site: &Site, request: &Request, is_silent: bool) -> Option<Finding> {
    let (kind, key) = request.data_source.as_ref()?;
    let absent = |kind| {
        (view.knows(kind, &key.namespace) && (view.is_whole() || is_silent)).then(|| "does not exist".to_owned())
    };
    let fault = match &**kind {
        "VolumeSnapshot" => match view.get::<Snapshot>(Kind::VolumeSnapshot, key) {
            Some(Snapshot { ready: true, .. }) => return None,
            Some(Snapshot { error: Some(error), .. }) => {
                format!("has failed: {}", text::shorten(&messages::normalize(&error.message), 500))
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
    let confidence = if state == "does not exist" { view.confidence_in_absence() } else { Confidence::Confirmed };
    let outlook = if state.starts_with("is not") { Outlook::Unknown } else { Outlook::NeedsAction };
    let describe = command!("kubectl describe {} {} -n {}", kind.to_lowercase(), key.name, key.namespace);
    let look = match outlook {
        _ if state == "does not exist" => Step::new("Compare the name with those in the namespace.").run(command!(
            "kubectl get {} -n {}",
            kind.to_lowercase(),
            key.namespace
        )),
        Outlook::Unknown => Step::new("Look at the source. A large snapshot can take many minutes.").run(describe),
        _ => Step::new("Look at the source.").run(describe),
    };
    Some(
        site.finding(Cause::DataSourceNotReady, Stage::Claim, confidence, summary)
            .outlook(outlook)
            .fact(kind, &key.name, &fault)
            .steps([
                look,
                Step::new(
                    "Create or repair the source; provisioning then goes on by itself. A claim's \
                     dataSource cannot be changed, so another source needs a new claim.",
                ),
            ]),
    )
}

fn unprovisioned<'i>(
    view: &View<'i>,
    site: &Site<'i>,
    claim: &Claim,
    request: &Request,
    events: &[&Event],
) -> Option<Finding> {
    let asked = events.iter().filter(|event| event.signal == Signal::AwaitsProvisioner).map(|event| event.first).min();
    let is_pasted = claim.meta.is_pasted() && asked.is_some();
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
    // Only the Event says when the scheduler chose a node, which may be long after the Pod was created.
    let finding = if asked.is_none() && !request.selected_node.is_empty() { finding.provisional() } else { finding };
    let find = Step::new("Check that the driver is installed and that its controller Pods run.")
        .run(command!("kubectl get pods --all-namespaces -o wide | grep -i -e csi -e provisioner"));
    let spelling = Step::new("Check that the class names the provisioner exactly as the driver calls itself.")
        .run(command!("kubectl get storageclass {}", site.class()));
    let spelling = (!is_alive && !health.is_failing).then_some(spelling);
    Some(finding.facts(health.facts).step(health.logs.unwrap_or(find)).steps(spelling))
}
