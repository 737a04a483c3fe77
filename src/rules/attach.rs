//! A scheduled Pod's volume, from attach to mount: whoever holds it, then the driver's error, then silence.

use super::{
    Finding, Site, View, attacher, detach, holder,
    story::{self, Report, Story},
};
use crate::{
    cause::{Cause, Confidence, Outlook, Stage},
    index::Lookup,
    kind::Kind,
    messages::Weight,
    model::{Attachment, CsiNode},
    step::{Step, command},
};

const RESOURCE_EXHAUSTED: i64 = 8;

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
    // Any error on the attachment, however little it says, shows that the attacher answers.
    let is_answer = |story: &Story| story.weight() > Weight::Noise || own.attach_error.is_some();
    symptoms.retain(|report| {
        let cause = report.read(site).cause;
        cause != Cause::AttacherNotResponding && (own.attach_error.is_none() || cause != Cause::VolumeHeldByOtherPod)
    });
    match story::tell(site, symptoms).filter(is_answer) {
        Some(story) => Some(failing(view, site, own, &story)),
        _ if view.has_lasted(own.meta.created) => Some(attacher::silent(view, site, own)),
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
            format!("allows {} of this driver, and has that many attached", crate::text::count(limit, "volume")),
        );
    }
    let state = if own.node.is_empty() { "fails to attach".into() } else { format!("fails to attach to {}", own.node) };
    finding.link("attachment", own.meta.name(), state).broken_at("attachment")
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
