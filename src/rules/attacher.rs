//! An attachment with neither success nor error: AttacherNotResponding, or DriverForbidden where the API server
//! confirms that the attacher may not report.

use super::{
    Finding, Site, View,
    driver::{self, Health},
};
use crate::{
    cause::{Cause, Confidence, Stage},
    kind::Kind,
    model::{Attachment, CsiDriver, Review, Role},
    step::{Step, command},
    text,
};

const STATUS_RULE: &str =
    r#"{apiGroups: ["storage.k8s.io"], resources: ["volumeattachments/status"], verbs: ["patch"]}"#;

pub fn silent<'i>(view: &View<'i>, site: &Site<'i>, own: &Attachment) -> Finding {
    let health = driver::controller(view, &own.driver, Role::Attacher);
    let (finding, state) = match own.taken {
        true => (took_it(view, site, own, &health), "taken, no answer"),
        false => (never_came(view, site, own, &health), "nobody picked it up"),
    };
    let find = || {
        let description = format!(
            "Find the controller Pods of {}, and read the log of their csi-attacher \
             container. If there are none, install or repair the driver.",
            own.driver
        );
        Step::new(description).run(command!("kubectl get pods --all-namespaces -o wide | grep -i csi"))
    };
    finding
        .link("attachment", own.meta.name(), state)
        .broken_at("attachment")
        .facts(health.facts)
        .step(health.logs.unwrap_or_else(find))
        .step(Step::new(
            "Leave the attachment alone: the attacher takes it up again once it \
             works, and deleting it forces a detach.",
        ))
}

fn not_responding(site: &Site, health: &Health, summary: String) -> Finding {
    let confidence = if health.is_failing { Confidence::Confirmed } else { Confidence::Likely };
    site.finding(Cause::AttacherNotResponding, Stage::Attach, confidence, summary)
}

fn never_came(view: &View, site: &Site, own: &Attachment, health: &Health) -> Finding {
    let (driver, label, node) = (&own.driver, site.label(), &own.node);
    let summary = format!("No attacher of {driver} has picked up the attachment of {label} to {node}.");
    let fact = "has no finalizer, no error and is not attached: no attacher has seen it";
    let finding = not_responding(site, health, summary).fact(Kind::VolumeAttachment, own.meta.name(), fact);
    if view.named::<CsiDriver>(Kind::CSIDriver, driver).is_some()
        || !(view.is_whole() && view.knows_all(Kind::CSIDriver))
    {
        return finding;
    }
    finding.fact(Kind::CSIDriver, driver, "does not exist, so Kubernetes assumes that the driver attaches").step(
        Step::new(
            "If this driver attaches nothing (NFS, SMB and the like), install its \
             CSIDriver object with attachRequired: false.",
        ),
    )
}

fn took_it(view: &View, site: &Site, own: &Attachment, health: &Health) -> Finding {
    let (driver, label, node, accounts) = (&own.driver, site.label(), &own.node, text::list(&health.accounts));
    let summary = format!("The attacher of {driver} took the attachment of {label} to {node} and never reported back.");
    let finding = match may_report(view, health) {
        Some(false) => {
            let summary = format!(
                "The attacher of {driver} cannot report on {label}: its service account \
                 {accounts} may not patch volumeattachments/status."
            );
            site.finding(Cause::DriverForbidden, Stage::Attach, Confidence::Confirmed, summary)
                .fact("ServiceAccount", &accounts, "the API server says that it may not patch volumeattachments/status")
                .step(Step::new(format!(
                    "Add the missing rule to the attacher's ClusterRole, in the chart or \
                     manifests that install the driver: {STATUS_RULE}"
                )))
        }
        Some(true) => {
            let fact = "may patch volumeattachments/status, so a call to the driver hangs or the attacher has died";
            not_responding(site, health, summary).fact("ServiceAccount", &accounts, fact)
        }
        None => {
            let check = health.accounts.first().and_then(|account| {
                let user = format!("system:serviceaccount:{}:{}", account.namespace, account.name);
                command!("kubectl auth can-i patch volumeattachments.storage.k8s.io --subresource=status --as {}", user)
            });
            let description = format!(
                "Check that the attacher may patch volumeattachments/status. If not, add \
                 this rule to its ClusterRole: {STATUS_RULE}"
            );
            not_responding(site, health, summary).step(Step::new(description).run(check))
        }
    };
    let fact = "has the attacher's finalizer, but neither success nor an error; the disk may in fact be attached";
    finding.fact(Kind::VolumeAttachment, own.meta.name(), fact)
}

/// Known only if the API server gave one answer for every Pod that could be the attacher.
fn may_report(view: &View, health: &Health) -> Option<bool> {
    let answer = |account| view.get::<Review>(Kind::SubjectAccessReview, account).map(|review| review.allowed);
    let answers: Vec<_> = health.accounts.iter().map(answer).collect();
    answers.first().copied().flatten().filter(|first| answers.iter().all(|answer| *answer == Some(*first)))
}
