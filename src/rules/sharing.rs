//! VolumeHeldByOtherPod, where the holder is there to stay or runs to its end: what to do depends on whose it is.

use super::{
    Finding, Site, View,
    holder::{Hold, name_pods},
    rollout_fix, workload,
};
use crate::{
    cause::{Outlook, Risk, Stage},
    model::{Owner, Pod},
    step::{Step, command},
};

/// `held` makes the finding from its summary and the holder's state.
pub fn finding<'i>(
    view: &View<'i>,
    site: &Site<'i>,
    hold: &Hold<'i>,
    held: &dyn Fn(String, &str) -> Finding,
) -> Finding {
    let holders = hold.holders();
    let (who, label, node) = (name_pods(&holders, site.namespace()), site.label(), &hold.node);
    let own = site.pod.and_then(|pod| workload::workload_of(view, pod));
    let is_sibling =
        |pod: &&Pod| pod.meta.key.namespace == *site.namespace() && workload::workload_of(view, pod) == own;
    let limit = if hold.stage == Stage::Schedule { "Pod" } else { "node" };
    let is_rival = |pod: &&Pod| site.pod.is_some_and(|own| workload::revision(own) != workload::revision(pod));
    match own.as_ref().filter(|_| holders.iter().any(is_sibling)) {
        _ if holders.iter().all(|pod| workload::is_job_under_way(view, pod)) => {
            held(format!("{label} is held on {node} by {who}, until that Job ends."), "a running Job")
                .outlook(Outlook::Unknown)
                .steps(behind_job(site, &holders))
                .steps(no_overlap(site, &holders))
        }
        Some(owner) if holders.iter().all(is_rival) => held(
            format!("Two revisions of {owner} want {label}, and {who} of the other one has it on {node}."),
            "another revision",
        )
        .steps(between_revisions(site, owner)),
        Some(owner) => held(
            format!(
                "The replicas of {owner} share {label}, which only one {limit} can use, and {who} has it on {node}."
            ),
            "another replica",
        )
        .steps(among_replicas(site, owner)),
        None => {
            held(format!("{label} can be used by one {limit} at a time, and is held by {who} on {node}."), "using it")
                .steps(no_overlap(site, &holders))
                .steps(among_strangers(hold))
        }
    }
}

fn behind_job(site: &Site, holders: &[&Pod]) -> [Step; 2] {
    let near = holders.iter().find(|pod| pod.meta.key.namespace == *site.namespace());
    let look =
        near.and_then(|pod| command!("kubectl describe job {} -n {}", pod.owner.as_ref()?.name, site.namespace()));
    [
        Step::new("Let the Job finish, and this Pod starts by itself. Stopping it could leave its work half done.")
            .run(look),
        Step::new("If the two must run at the same time, give each its own claim, or use ReadWriteMany storage."),
    ]
}

/// For two runs of one CronJob.
fn no_overlap(site: &Site, holders: &[&Pod]) -> Option<Step> {
    let (pod, cron_job) = site.pod.and_then(|pod| Some((pod, workload::cron_job_of(pod)?)))?;
    let is_other_run = |holder: &&Pod| {
        holder.meta.key.namespace == *site.namespace()
            && holder.owner != pod.owner
            && workload::cron_job_of(holder) == Some(cron_job)
    };
    let patch = r#"{"spec":{"concurrencyPolicy":"Forbid"}}"#;
    holders.iter().any(is_other_run).then(|| {
        Step::new(format!(
            "Both are runs of CronJob {cron_job}. For good, set its concurrencyPolicy to Forbid, here and where it \
             is declared. A run then waits or is skipped while the last one lasts."
        ))
        .run(command!("kubectl patch cronjob/{} -n {} --type=merge -p {}", cron_job, site.namespace(), patch))
    })
}

fn between_revisions(site: &Site, owner: &Owner) -> [Step; 2] {
    [
        Step::new("See why the rollout has not finished. Once one revision is ready, the other's Pods go.")
            .run(command!("kubectl describe {}/{} -n {}", owner.kind.to_lowercase(), owner.name, site.namespace())),
        Step::new(
            "Mend the revision that is not ready, or roll it back. With one replica, a \
             strategy that stops the old Pod first prevents this.",
        )
        .risking(Risk::Downtime),
    ]
}

fn among_replicas(site: &Site, owner: &Owner) -> Vec<Step> {
    match &*owner.kind {
        // No command scales it down: that can delete the claims of the Pods that go, and may stop the holder.
        "StatefulSet" => {
            vec![Step::new(
            "Give each Pod its own claim with volumeClaimTemplates, or move the data to ReadWriteMany storage. The \
             templates cannot be edited, so the StatefulSet must be made anew, and the data copied.",
        )
        .risking(Risk::Downtime)]
        }
        "DaemonSet" | "Job" => vec![Step::new(
            "Give each Pod a volume of its own, such as an ephemeral one, or move the data to ReadWriteMany storage.",
        )],
        kind => vec![
            Step::new(rollout_fix::SEVERAL_REPLICAS),
            Step::new("If one replica will do, scale down to it, and declare that where the workload is defined.")
                .run(command!(
                    "kubectl scale {}/{} -n {} --replicas=1",
                    kind.to_lowercase(),
                    owner.name,
                    site.namespace()
                ))
                .risking(Risk::Downtime),
        ],
    }
}

fn among_strangers(hold: &Hold) -> [Step; 2] {
    [
        Step::new(match hold.stage {
            Stage::Schedule => "Give this Pod a claim of its own.".to_owned(),
            _ => format!(
                "Give this Pod a claim of its own, or run it on {} too (with \
                 podAffinity), or move both to ReadWriteMany storage.",
                hold.node
            ),
        }),
        Step::new("If the holder no longer needs the volume, stop it through the workload that owns it.")
            .risking(Risk::Downtime),
    ]
}
