use crate::wording::prelude::*;
use std::time::Duration;

pub const ENTRY: Entry = Entry {
    meaning: "Another live Pod holds a volume that only one node or Pod may use.",
    shows: "The Pod waits with \"Multi-Attach error\" or \"Waiting for detach\", or cannot be scheduled because of
        ReadWriteOncePod. The holder is a sibling replica, another workload or a Pod that is slow to stop.",
    waiting: "Only if the holder is stopping or will finish, as a Job does.",
    remedy: "Decide which Pod should have the volume. Give each replica its own claim, use a ReadWriteMany volume, or
        keep Pods that share a ReadWriteOnce claim on one node with Pod affinity. For runs of one CronJob, set
        concurrencyPolicy to Forbid.",
    avoid: "Do not force a detach under a running Pod, or edit the PV's access modes: neither makes the disk
        shareable.",
    blame: Blame::Volume,
};

/// After a holder's grace period: time to unmount, detach and attach.
const HANDOVER: Duration = Duration::from_secs(120);

/// A volume, and the live Pods that will hold it longest.
#[derive(Clone, Copy)]
pub struct Held<'h, 'i> {
    pub view: &'h View<'i>,
    pub volume: &'h ResolvedVolume<'i>,
    pub hold: &'h Hold<'i>,
    pub holders: &'h [&'i Pod],
}

impl Held<'_, '_> {
    fn who(&self) -> PodNames<'_> {
        PodNames(self.holders, self.volume.namespace())
    }

    fn finding(&self, summary: String, holder_state: &str) -> Finding {
        Finding::new(self.volume, Cause::VolumeHeldByOtherPod, self.hold.stage, self.hold.confidence(), summary)
            .held_on(self.hold, "")
            .held_by(self.volume, self.holders, holder_state)
    }

    /// If every holder is being deleted.
    pub fn until_stopped(&self) -> Option<Finding> {
        let (Self { view, volume, hold, holders }, who) = (*self, self.who());
        let deadlines: Option<Vec<_>> = holders.iter().map(|pod| Some(pod.meta.deletion.as_ref()?.due)).collect();
        let due = deadlines?.into_iter().max()?;
        let look =
            Step::new("If it outlasts its grace period, see what it waits for. A forced delete frees no volume.").run(
                who.first_visible()
                    .and_then(|it| command!("kubectl describe pod {} -n {}", it.meta.name(), volume.namespace())),
            );
        let summary = format!("{volume} is held on {} until {who} has stopped.", hold.node);
        Some(self.finding(summary, "Terminating").clears_by(view, due + HANDOVER).step(look))
    }

    pub fn until_replaced(&self) -> Finding {
        let (Self { view, volume, hold, .. }, who) = (*self, self.who());
        let owner = volume.pod.and_then(|pod| workload::workload_of(view, pod));
        let look = Step::new("The rollout stops the old Pod without waiting for this one. If it has not yet, see why.");
        let summary = format!("{volume} is held on {} by {who}, which the rollout is about to replace.", hold.node);
        self.finding(summary, "being replaced")
            .clears_by(view, volume.since + HANDOVER * 2)
            .step(look.run(owner.and_then(|owner| describe(volume, &owner))))
    }

    pub fn by_old_revision(&self) -> Finding {
        let (volume, node, who) = (self.volume, &self.hold.node, self.who());
        let summary = format!("{volume} is held on {node} by {who}, of the revision that this Pod replaces.");
        self.finding(summary, "old revision").outlook(Outlook::Unknown).step(Step::new(
            "Check the rollout's strategy. If it keeps the old Pod until this one is ready, this is a \
             RollingUpdateDeadlock.",
        ))
    }

    /// The holder is there to stay, or runs to its end. What to do depends on whose it is.
    pub fn in_use(&self) -> Finding {
        let (Self { view, volume, hold, holders }, who, node) = (*self, self.who(), &self.hold.node);
        let own = volume.pod.and_then(|pod| workload::workload_of(view, pod));
        let is_sibling =
            |pod: &&Pod| pod.meta.key.namespace == *volume.namespace() && workload::workload_of(view, pod) == own;
        let is_rival = |pod: &&Pod| volume.pod.is_some_and(|own| workload::revision(own) != workload::revision(pod));
        let limit = if hold.stage == Stage::Schedule { "Pod" } else { "node" };
        match own.as_ref().filter(|_| holders.iter().any(is_sibling)) {
            _ if holders.iter().all(|pod| workload::is_job_under_way(view, pod)) => self
                .finding(format!("{volume} is held on {node} by {who}, until that Job ends."), "a running Job")
                .outlook(Outlook::Unknown)
                .steps(behind_job(volume, who.first_visible()))
                .steps(no_overlap(volume, holders)),
            Some(owner) if holders.iter().all(is_rival) => {
                let summary =
                    format!("Two revisions of {owner} want {volume}, and {who} of the other one has it on {node}.");
                self.finding(summary, "another revision").steps(between_revisions(volume, owner))
            }
            Some(owner) => {
                let summary = format!(
                    "The replicas of {owner} share {volume}, which only one {limit} can use, and {who} has it on {node}."
                );
                self.finding(summary, "another replica").steps(among_replicas(volume.namespace(), owner))
            }
            None => {
                let summary = format!("{volume} can be used by one {limit} at a time, and is held by {who} on {node}.");
                self.finding(summary, "using it").steps(no_overlap(volume, holders)).steps(among_strangers(hold))
            }
        }
    }
}

pub fn by_unseen_pod(volume: &ResolvedVolume, hold: &Hold) -> Finding {
    let node = &hold.node;
    let summary =
        format!("{volume} is attached to {node}, and the Pods that could hold it there are out of our sight.");
    let look = Step::new("Look for a Pod on that node that uses the same disk.")
        .run(command!("kubectl get pods --all-namespaces --field-selector spec.nodeName={}", node));
    Finding::new(volume, Cause::VolumeHeldByOtherPod, Stage::Attach, Confidence::Possible, summary)
        .outlook(Outlook::Unknown)
        .held_on(hold, "")
        .broken_link(Part::Holder, "(unknown)", "not visible")
        .step(look)
}

fn describe(volume: &ResolvedVolume, owner: &Owner) -> Option<String> {
    command!("kubectl describe {}/{} -n {}", owner.kind.to_lowercase(), owner.name, volume.namespace())
}

fn behind_job(volume: &ResolvedVolume, holder: Option<&Pod>) -> [Step; 2] {
    let look =
        holder.and_then(|pod| command!("kubectl describe job {} -n {}", pod.owner.as_ref()?.name, volume.namespace()));
    [
        Step::new("Let the Job finish, and this Pod starts by itself. Stopping it could leave its work half done.")
            .run(look),
        Step::new("If the two must run at the same time, give each its own claim, or use ReadWriteMany storage."),
    ]
}

/// For two runs of one CronJob.
fn no_overlap(volume: &ResolvedVolume, holders: &[&Pod]) -> Option<Step> {
    let (pod, cron_job) = volume.pod.and_then(|pod| Some((pod, workload::cron_job_of(pod)?)))?;
    let is_other_run = |holder: &&Pod| {
        holder.meta.key.namespace == *volume.namespace()
            && holder.owner != pod.owner
            && workload::cron_job_of(holder) == Some(cron_job)
    };
    let patch = r#"{"spec":{"concurrencyPolicy":"Forbid"}}"#;
    holders.iter().any(is_other_run).then(|| {
        Step::new(format!(
            "Both are runs of CronJob {cron_job}. For good, set its concurrencyPolicy to Forbid, here and where it \
             is declared. A run then waits or is skipped while the last one lasts."
        ))
        .run(merge_patch("cronjob", volume.namespace(), cron_job, patch))
    })
}

fn between_revisions(volume: &ResolvedVolume, owner: &Owner) -> [Step; 2] {
    [
        Step::new("See why the rollout has not finished. Once one revision is ready, the other's Pods go.")
            .run(describe(volume, owner)),
        Step::new(
            "Mend the revision that is not ready, or roll it back. With one replica, a \
             strategy that stops the old Pod first prevents this.",
        )
        .risking(Risk::Downtime),
    ]
}

fn among_replicas(namespace: &str, owner: &Owner) -> Vec<Step> {
    const OWN_CLAIMS: &str = "Give each Pod its own claim with volumeClaimTemplates, or move the data to ReadWriteMany \
        storage. The templates cannot be edited, so the StatefulSet must be made anew, and the data copied.";
    match &*owner.kind {
        // No command scales it down: that can delete the claims of the Pods that go, and may stop the holder.
        "StatefulSet" => vec![Step::new(OWN_CLAIMS).risking(Risk::Downtime)],
        "DaemonSet" | "Job" => vec![Step::new(
            "Give each Pod a volume of its own, such as an ephemeral one, or move the data to ReadWriteMany storage.",
        )],
        kind => vec![
            Step::new(rollout_steps::SEVERAL_REPLICAS),
            Step::new("If one replica will do, scale down to it, and declare that where the workload is defined.")
                .run(command!("kubectl scale {}/{} -n {} --replicas=1", kind.to_lowercase(), owner.name, namespace))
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

pub fn advice(names: &Names) -> Advice {
    let fix = match names.owner_kind {
        "StatefulSet" => {
            "If the holder is another Pod of this StatefulSet, give each its own claim with volumeClaimTemplates. If \
             there is none, look at the node that this Pod last ran on."
        }
        "Job" => {
            "If the holder is another Job, the volume is free when that ends. If both are runs of one CronJob, set \
             its concurrencyPolicy to Forbid."
        }
        "ReplicaSet" | "" => {
            "If the claim's only other user is the same Deployment's old Pod, set maxSurge: 0 and maxUnavailable: 1 \
             where the Deployment is declared. With any other user that leaves the app down: give each Pod its own \
             claim, or use a ReadWriteMany volume."
        }
        _ => "Give each Pod its own claim, keep them on one node, or use a ReadWriteMany volume.",
    };
    Advice::new(format!("another Pod or node still holds {}", names.the_volume())).outlook(Outlook::Unknown).steps([
        names.describe_claim("Describe the claim, and see which Pods use it, under Used By."),
        names.attachments(),
        Step::new(fix).risking(Risk::Downtime),
    ])
}
