//! The steps that take a growing claim from all its Pods, and give it back.

use super::{data, finding::Finding};
use crate::{
    cause::Risk,
    facts::{View, expansion::Expansion, workload},
    model::{Name, Owner, Pod},
    step::{Step, command},
};
use std::collections::BTreeSet;

const MOST_NAMED: usize = 5;

/// How long the volume has to be out of use.
#[derive(Clone, Copy, PartialEq)]
pub enum Pause {
    /// It is enough that it is mounted anew.
    Remount,
    UntilGrown,
}

impl Finding {
    pub fn pausing(self, view: &View, expansion: &Expansion, pause: Pause) -> Self {
        let Expansion { volume, claim, users, .. } = expansion;
        if claim.owning_pod.is_some() {
            return self.step(Step::new(
                "This claim is an ephemeral volume, and goes with its Pod. Raise the size in the Pod's template, for \
                 the next Pod.",
            ));
        }
        let (pods, namespace) = (users.clone().present(), volume.namespace());
        let own = pods.iter().copied().filter(|pod| pod.meta.key.namespace == *namespace);
        // A StatefulSet makes a Pod anew only once the old one has gone, so that one Pod can do.
        let is_enough =
            |pod: &Pod| pause == Pause::Remount && pod.owner.as_ref().is_some_and(|it| it.kind == "StatefulSet");
        let target = |pod: &Pod| {
            let itself = Owner { kind: Name::new("Pod"), name: pod.meta.name().clone() };
            (workload::workload_of(view, pod).filter(|_| !is_enough(pod)).unwrap_or(itself), is_enough(pod))
        };
        let targets: BTreeSet<_> = own.clone().map(target).collect();
        let until = match pause {
            Pause::Remount => "its Pods have gone",
            Pause::UntilGrown => "the disk has grown",
        };
        let named = || targets.iter().take(MOST_NAMED);
        let mut steps: Vec<_> = named().flat_map(|(it, again)| stop(it, *again, namespace, until)).collect();
        if targets.is_empty() || targets.len() > MOST_NAMED || users.completeness.is_none() {
            steps.push(
                Step::new(format!("Stop every Pod that this lists under Used By, until {until}."))
                    .run(command!("kubectl describe pvc {} -n {}", claim.meta.name(), namespace))
                    .risking(Risk::Downtime),
            );
        }
        steps.sort_by_key(|step| step.risk);
        let scaled = Vec::from_iter(named().map(|(it, _)| it).filter(|it| is_scalable(it)));
        if !scaled.is_empty() {
            let stopped = own.filter(|pod| scaled.contains(&&target(pod).0));
            let back = scaled.iter().map(|it| scale_back(view, it, namespace));
            steps
                .extend([wait(expansion, pause, stopped)].into_iter().chain(back).map(|it| it.risking(Risk::Downtime)));
        }
        Self { freed_claims: data::other_claims(volume, &pods), ..self }.steps(steps)
    }
}

fn is_scalable(target: &Owner) -> bool {
    ["StatefulSet", "Deployment", "ReplicaSet", "Rollout", "DeploymentConfig"].contains(&&*target.kind)
}

fn stop(target: &Owner, is_made_again: bool, namespace: &Name, until: &str) -> Vec<Step> {
    let (Owner { kind, name }, downtime) = (target, |step: Step| step.risking(Risk::Downtime));
    let scale = downtime(Step::new(format!(
        "Note the replicas of {target}, and scale it to 0. A rolling restart does not do: it may never release the volume."
    )));
    let to_zero = command!("kubectl scale {}/{} -n {} --replicas=0", kind.to_lowercase(), name, namespace);
    match &**kind {
        "Pod" if is_made_again => {
            vec![downtime(
                Step::new(format!("Restart {target}. Its StatefulSet makes it anew, with the same claim."))
                    .run(command!("kubectl delete pod {} -n {}", name, namespace)),
            )]
        }
        "StatefulSet" => {
            let field = "{.spec.persistentVolumeClaimRetentionPolicy.whenScaled}";
            let read = command!("kubectl get statefulset {} -n {} -o jsonpath={}", name, namespace, field);
            let check = Step::new(format!(
                "Verify that this does not print Delete. If it does, set it to Retain: scaling {target} down would \
                 delete its claims."
            ));
            // Someone who pastes the steps in order must not lose the data.
            let guard = |(read, scale)| format!("policy=$({read}) && [ \"$policy\" != Delete ] && {scale}");
            vec![check.run(read.clone()), scale.run(read.zip(to_zero).map(guard))]
        }
        _ if is_scalable(target) => vec![scale.run(to_zero)],
        "Job" => vec![Step::new(format!("Let {target} finish."))],
        "Pod" => vec![downtime(Step::new(format!(
            "Stop {target} until {until}. Nothing makes it anew, so save its manifest."
        )))],
        _ => vec![downtime(Step::new(format!("Stop the Pods of {target} until {until}.")))],
    }
}

fn wait<'i>(expansion: &Expansion, pause: Pause, stopped: impl Iterator<Item = &'i Pod>) -> Step {
    let (claim, namespace) = (expansion.claim.meta.name(), expansion.volume.namespace());
    if pause == Pause::UntilGrown {
        let grown = command!(
            "kubectl wait pvc/{} -n {} --for=condition=FileSystemResizePending --timeout=10m",
            claim,
            namespace
        );
        return Step::new("Wait until the disk has grown. The resizer tries again within five minutes.").run(grown);
    }
    let gone = |pod| command!("kubectl wait pod/{} -n {} --for=delete --timeout=5m", pod, namespace);
    let pods = BTreeSet::from_iter(stopped.map(|pod| pod.meta.name()));
    let each: Option<Vec<_>> = pods.into_iter().take(MOST_NAMED).map(gone).collect();
    Step::new("Wait until the Pods have gone.").run(each.map(|it| it.join(" && ")))
}

fn scale_back(view: &View, target: &Owner, namespace: &Name) -> Step {
    let declared = workload::details(view, namespace, target).and_then(|it| it.declared.as_deref());
    let replicas = declared.map(|it| it.count).filter(|count| *count > 0);
    let (kind, name) = (target.kind.to_lowercase(), &target.name);
    let scale =
        |count: u32| command!("kubectl scale {}/{} -n {} --replicas={}", kind, name, namespace, count.to_string());
    Step::new(format!("Scale {target} back to the replicas that it had.")).run(replicas.and_then(scale))
}
