//! A scheduled Pod's volume, from attach to mount: whoever holds it, then the driver's error, then silence.

use super::{
    Finding, Site, View, detach, driver, holder,
    story::{self, Report, Story},
};
use crate::{
    cause::{Cause, Confidence, Outlook, Stage},
    index::Lookup,
    kind::Kind,
    messages::Weight,
    model::{Attachment, CsiDriver, CsiNode, Review, Role},
    step::{Step, command},
    text,
};

const RESOURCE_EXHAUSTED: i64 = 8;
const STATUS_RULE: &str =
    r#"{apiGroups: ["storage.k8s.io"], resources: ["volumeattachments/status"], verbs: ["patch"]}"#;

pub fn is_done<'i>(view: &View<'i>, site: &Site<'i>) -> bool {
    let is_ours = |attachment: &&Attachment| attachment.node == site.node() && attachment.attached;
    !site.may_need_attaching(view)
        || site.attachments(view).into_iter().find(is_ours).is_some_and(|a| !a.meta.is_deleting())
}

pub fn examine<'i>(view: &View<'i>, site: &Site<'i>, reports: &[Report]) -> Option<Finding> {
    let telling = |reports| story::tell(site, reports).filter(|story| story.weight() > Weight::Noise);
    if !site.may_need_attaching(view) {
        return Some(telling(story::latest_stage(site, reports.to_vec()))?.finding(view, site));
    }
    let of_stage = |attach: bool| reports.iter().filter(|r| (r.stage == Stage::Attach) == attach).cloned().collect();
    if is_done(view, site) {
        return Some(telling(of_stage(false))?.finding(view, site));
    }
    let attachments = site.attachments(view);
    let own = attachments.iter().copied().find(|attachment| attachment.node == site.node());
    let mut symptoms: Vec<Report> = of_stage(true);
    symptoms.extend(own.and_then(error_report));
    if let Some(root) = holder::examine(view, site, &attachments, &symptoms) {
        // An Event of the wait itself adds nothing, and would cost a write when it comes and another when it expires.
        return Some(root.facts(telling(symptoms).map(|story| story.decisive.quoted("as a result"))));
    }
    let Some(own) = own else {
        let story = telling(story::latest_stage(site, reports.to_vec()));
        return story.map(|story| story.finding(view, site)).or_else(|| never_requested(view, site));
    };
    if own.meta.is_deleting() {
        let finding = detach::stuck(view, site, own, Stage::Attach).or_else(|| under_way(view, site, own))?;
        return Some(finding.facts(telling(symptoms).map(|story| story.decisive.quoted("before that"))));
    }
    // A new attachment without an error has put its predecessors' errors behind it.
    symptoms.retain(|report| own.attach_error.is_some() || report.last >= own.meta.created);
    match telling(symptoms) {
        Some(story) if story.reading.cause != Cause::AttacherNotResponding => Some(failing(view, site, own, &story)),
        _ if view.has_lasted(own.meta.created) => Some(silent(view, site, own)),
        _ => under_way(view, site, own),
    }
}

pub fn error_report(attachment: &Attachment) -> Option<Report<'_>> {
    let error = attachment.attach_error.as_ref()?;
    let at = error.at.unwrap_or(attachment.meta.created);
    Some(Report::new(Kind::VolumeAttachment, attachment.meta.name(), Stage::Attach, &error.message, at))
}

pub fn failing<'i>(view: &View<'i>, site: &Site<'i>, own: &Attachment, story: &Story) -> Finding {
    let limit = || view.named::<CsiNode>(Kind::CSINode, &own.node)?.limit(&own.driver);
    let attached = || {
        view.find::<Attachment>(Lookup::AttachmentsOnNode(own.node.clone()))
            .filter(|a| a.attached && a.driver == own.driver)
    };
    let is_vague = story.weight() < Weight::Specific;
    let full = limit().filter(|limit| is_vague && *limit > 0 && attached().count() >= *limit);
    let exhausted = is_vague && own.attach_error.as_ref().is_some_and(|error| error.grpc_code == RESOURCE_EXHAUSTED);
    let mut finding = match full.is_some() || exhausted {
        true => story.finding_as(view, site, Cause::AttachLimitReached, Confidence::Likely),
        false => story.finding(view, site),
    };
    if let Some(limit) = full {
        finding = finding.fact(
            Kind::CSINode,
            &own.node,
            format!("allows {limit} volumes of this driver, and has that many attached"),
        );
    }
    let state = if own.node.is_empty() { "fails to attach".into() } else { format!("fails to attach to {}", own.node) };
    finding.link("attachment", own.meta.name(), state).broken_at("attachment")
}

fn silent<'i>(view: &View<'i>, site: &Site<'i>, own: &Attachment) -> Finding {
    let (driver, label, node) = (&own.driver, site.label(), &own.node);
    let health = driver::controller(view, driver, Role::Attacher);
    let answers: Vec<_> =
        health.accounts.iter().map(|account| view.get::<Review>(Kind::SubjectAccessReview, account)).collect();
    let all_are =
        |allowed| !answers.is_empty() && answers.iter().all(|a| a.is_some_and(|review| review.allowed == allowed));
    let accounts = text::list(&health.accounts);
    let confidence = if health.is_failing { Confidence::Confirmed } else { Confidence::Likely };
    let not_responding = |summary| site.finding(Cause::AttacherNotResponding, Stage::Attach, confidence, summary);
    let finding = if own.taken && all_are(false) {
        let summary = format!(
            "The attacher of {driver} cannot report on {label}: its service account {accounts} may not patch volumeattachments/status."
        );
        site.finding(Cause::DriverForbidden, Stage::Attach, Confidence::Confirmed, summary)
            .fact("ServiceAccount", &accounts, "the API server says that it may not patch volumeattachments/status")
            .step(Step::new(format!("Add the missing rule to the attacher's ClusterRole, in the chart or manifests that install the driver: {STATUS_RULE}")))
    } else if own.taken {
        let suspect = health.accounts.first().filter(|_| !all_are(true));
        let check = suspect.and_then(|account| {
            let user = format!("system:serviceaccount:{}:{}", account.namespace, account.name);
            command!("kubectl auth can-i patch volumeattachments.storage.k8s.io --subresource=status --as {}", user)
        });
        let finding = not_responding(format!(
            "The attacher of {driver} took the attachment of {label} to {node} and never reported back."
        ));
        match all_are(true) {
            true => finding.fact("ServiceAccount", &accounts, "may patch volumeattachments/status, so a call to the driver hangs or the attacher has died"),
            false => finding.step(Step::new(format!("Check that the attacher may patch volumeattachments/status. If not, add this rule to its ClusterRole: {STATUS_RULE}")).run(check)),
        }
    } else {
        not_responding(format!("No attacher of {driver} has picked up the attachment of {label} to {node}."))
    };
    let (state, fact) = match own.taken {
        true => (
            "taken, no answer",
            "has the attacher's finalizer, but neither success nor an error; the disk may in fact be attached",
        ),
        false => ("nobody picked it up", "has no finalizer, no error and is not attached: no attacher has seen it"),
    };
    let look = health.logs.clone().unwrap_or_else(|| {
        Step::new(format!("Find the controller Pods of {driver}, and read the log of their csi-attacher container. If there are none, install or repair the driver."))
            .run(command!("kubectl get pods --all-namespaces -o wide | grep -i csi"))
    });
    let finding = finding.link("attachment", own.meta.name(), state).broken_at("attachment");
    let finding = finding.fact(Kind::VolumeAttachment, own.meta.name(), fact).facts(health.facts).step(look);
    if !own.taken && view.named::<CsiDriver>(Kind::CSIDriver, driver).is_none() && view.knows_all(Kind::CSIDriver) {
        return finding
            .fact(Kind::CSIDriver, driver, "does not exist, so Kubernetes assumes that the driver attaches")
            .step(Step::new("If this driver attaches nothing (NFS, SMB and the like), install its CSIDriver object with attachRequired: false."));
    }
    finding.step(Step::new(
        "Leave the attachment alone: the attacher takes it up again once it works, and deleting it forces a detach.",
    ))
}

/// The Pod has waited long, but its attachment is too new to judge.
pub fn under_way(view: &View, site: &Site, attachment: &Attachment) -> Option<Finding> {
    let doing = if attachment.meta.is_deleting() { "detaching from" } else { "attaching to" };
    let state = format!("{doing} {}", attachment.node);
    view.has_lasted(site.since).then(|| {
        site.finding(
            Cause::Unknown,
            Stage::Attach,
            Confidence::Possible,
            format!("{} is {state}, with no error so far.", site.label()),
        )
        .outlook(Outlook::ClearsByItself)
        .provisional()
        .link("attachment", attachment.meta.name(), &state)
        .broken_at("attachment")
        .fact(Kind::VolumeAttachment, attachment.meta.name(), format!("has only just begun {state}"))
    })
}

fn never_requested<'i>(view: &View<'i>, site: &Site<'i>) -> Option<Finding> {
    let node = view.node(&site.node()).filter(|node| !node.traits.unready)?;
    let disk = site.disk.as_ref().filter(|disk| !disk.is_among(&node.attached))?;
    let needs_attaching = view.knows_all(Kind::CSIDriver) && view.knows_all(Kind::VolumeAttachment);
    (needs_attaching && view.has_lasted(site.since)).then_some(())?;
    let summary = format!(
        "Kubernetes has not asked for {} to be attached to {}, and nothing reports why.",
        site.label(),
        site.node()
    );
    let finding = site.finding(Cause::Unknown, Stage::Attach, Confidence::Possible, summary).outlook(Outlook::Unknown);
    Some(
        finding
            .provisional()
            .link("attachment", "(none)", "never created")
            .broken_at("attachment")
            .fact(Kind::Node, site.node(), format!("no VolumeAttachment of {} names it", disk.handle))
            .step(Step::new(
                "Read kube-controller-manager's log for this volume: its attach/detach controller creates attachments.",
            ))
            .step(
                Step::new(
                    "Check that the node has the annotation volumes.kubernetes.io/controller-managed-attach-detach.",
                )
                .run(command!("kubectl describe node {}", site.node())),
            ),
    )
}
