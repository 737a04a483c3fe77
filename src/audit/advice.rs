//! The summary of each risk, and its steps.

use super::{
    parted,
    reach::{self, Barrier, Rule},
    risk::{Exposure, Risk},
    user::{Habit, MOST_RIVALS, POD_NAME_LABEL, User},
};
use crate::{
    cause::Risk::{self as Harm, Downtime},
    facts::{ResolvedVolume, View},
    kind::Kind,
    model::{ArgoRollout, HOSTNAME, Key, Manager, Surge},
    step::{Step, merge_patch},
    text,
    wording::{data, rollout_steps},
};

const FORBID_PATCH: &str = r#"{"spec":{"concurrencyPolicy":"Forbid"}}"#;

impl<'i> Exposure<'i> {
    pub fn summary(&self) -> String {
        let (volume, is_single_pod) = (&self.volume, self.volume.is_single_pod());
        let limit = match &self.barrier {
            Some(Barrier { domain, rule }) => {
                format!("{volume}, which is tied to one {domain}, and {rule} allows only one Pod there")
            }
            None => format!("{volume}, which only one {} can use", if is_single_pod { "Pod" } else { "node" }),
        };
        let elsewhere = if is_single_pod || self.barrier.is_some() { "" } else { " on another node" };
        let count = self.user.count;
        let own = match (self.risk, self.user.kind) {
            (Risk::Shared, _) => return self.sharing_summary(),
            (Risk::Surge, _) => self.deadlock_summary(),
            (Risk::Overlap, _) => format!(
                "Its runs may overlap, and share {limit}. A run that starts{elsewhere} waits until the last has ended."
            ),
            (Risk::SeveralPods(Some(scaler)), _) => {
                format!("Autoscaler {} can add replicas, which would share {limit}.", scaler.name)
            }
            (_, Kind::DaemonSet) => format!("It runs a Pod on each of its nodes, and they share {limit}."),
            (_, Kind::Job | Kind::CronJob) => format!("It runs {count} Pods at once, and they share {limit}."),
            _ => format!("Its {count} replicas share {limit}."),
        };
        let is_told_in_steps = self.rivals.is_empty() || self.risk == Risk::Surge;
        if is_told_in_steps { own } else { format!("{own} It is also used by {}.", self.rival_names()) }
    }

    fn deadlock_summary(&self) -> String {
        let volume = &self.volume;
        if let Some(Barrier { domain, rule }) = &self.barrier {
            return format!(
                "Its next rollout will deadlock: {volume} is tied to one {domain}, and {rule} keeps the new Pod from \
                 there, while the old Pod stays until the new one is ready."
            );
        }
        let is_certain = volume.is_single_pod() || !self.can_share_node();
        let when = if is_certain { "" } else { " if the new Pod lands on another node" };
        format!("Its next rollout will deadlock{when}: the old Pod keeps {volume} until the new one is ready.")
    }

    fn sharing_summary(&self) -> String {
        let (volume, rivals) = (&self.volume, self.rival_names());
        let pod = if self.user.kind == Kind::Pod { "it" } else { "its next Pod" };
        let all_end = self.rivals.iter().all(|rival| rival.is_batch());
        let wait = if all_end { "waits until the other run has ended" } else { "cannot start" };
        if let Some(Barrier { domain, rule }) = &self.barrier {
            return format!(
                "It shares {volume} with {rivals}. The volume is tied to one {domain}, and {rule} keeps their Pods \
                 apart. While another is there, {pod} {wait}."
            );
        }
        match volume.is_single_pod() {
            true => format!(
                "It shares {volume} with {rivals}, and only one Pod can use it. While another has it, {pod} {wait}."
            ),
            false => format!(
                "It shares {volume} with {rivals}, and only one node can use it. Nothing makes {pod} go to the node \
                 that has the volume, and on another it {wait}."
            ),
        }
    }

    pub(super) fn rival_names(&self) -> String {
        let names = self.rivals.iter().take(MOST_RIVALS - 1).map(ToString::to_string);
        text::list(names.chain((self.rivals.len() == MOST_RIVALS).then(|| "others".into())))
    }

    pub fn steps(&self, view: &View<'i>) -> Vec<Step> {
        let volumes = self.user.volumes(view);
        let mut steps = match self.risk {
            Risk::Surge => {
                rollout_steps::guarded(self.obstacle(view, &volumes).as_ref(), self.stop_first(view, &volumes))
            }
            Risk::SeveralPods(_) => self.run_fewer(),
            Risk::Overlap => vec![self.forbid_overlap()],
            Risk::Shared if self.barrier.is_some() => self.let_them_meet(view),
            Risk::Shared => self.stop_sharing(),
        };
        data::keep_first(&volumes, &mut steps);
        steps
    }

    fn can_share_node(&self) -> bool {
        reach::partings(&self.user, false).is_empty()
    }

    /// Where a change to the workload goes.
    fn place(&self) -> String {
        let (kind, is_fixed) = (self.user.kind, matches!(self.user.kind, Kind::Job | Kind::Pod));
        match (self.user.manager, rollout_steps::declared_in(self.user.manager, self.user.is_manifest)) {
            (Some(Manager::Operator(owner)), _) => format!("the {owner} that owns this {kind}"),
            (_, Some((place, _))) => place,
            _ if is_fixed => format!("the {kind}'s manifest, and create it anew"),
            _ => format!("the {kind}'s manifest, and apply it"),
        }
    }

    fn template(&self) -> String {
        match self.user.habit {
            Habit::Argo(ArgoRollout { source: Some(source), .. }) => format!("the Pod template of {source}"),
            _ if self.user.kind == Kind::Pod => "the Pod".into(),
            _ => "the Pod template".into(),
        }
    }

    fn stop_first(&self, view: &View<'i>, volumes: &[ResolvedVolume<'i>]) -> Vec<Step> {
        let both_write =
            "The price: two Pods write to the volume for a moment, and their node must have room for both.";
        let first = match (self.user.habit, &self.barrier) {
            (Habit::Deployment(workload, rollout), None) => {
                return rollout_steps::lasting(view, workload, rollout, volumes, false);
            }
            (Habit::Deployment(workload, rollout), Some(_)) => rollout_steps::stop_first(workload, rollout, true),
            (Habit::Argo(rollout), _) => self.canary_without_surge(rollout),
            _ => return Vec::new(),
        };
        let without_downtime = match self.barrier.as_ref().map(|barrier| barrier.rule) {
            // Free of the rule, a Pod could be sent to another node of the zone, to wait there.
            Some(_) if reach::is_contested(view, &self.volume) => None,
            Some(Rule::HostPort(port)) => Some(format!("replace hostPort {port} with a Service")),
            Some(Rule::StrategyAntiAffinity) => Some("remove its anti-affinity".into()),
            Some(Rule::AntiAffinity) => Some(
                "make the anti-affinity preferred. The running Pod's own rule still holds, so that change needs one \
                 last rollout that stops it first"
                    .into(),
            ),
            None => (self.can_share_node() && !volumes.iter().any(ResolvedVolume::is_single_pod)).then(|| {
                format!("give {} a required podAffinity to its own Pods with topologyKey {HOSTNAME}", self.template())
            }),
        };
        let other = without_downtime.map(|change| {
            Step::new(format!("Or, for rollouts with no downtime, keep the strategy and {change}. {both_write}"))
        });
        [first.risking(Downtime)].into_iter().chain(other).collect()
    }

    fn canary_without_surge(&self, rollout: &ArgoRollout) -> Step {
        let limits = rollout_steps::NO_SURGE;
        let change = match rollout.surge {
            Some(Surge::BlueGreen) => format!("replace blueGreen, which always runs both, by a canary with {limits}"),
            Some(Surge::CanaryFeature(feature)) => format!("remove the canary's {feature}, and give it {limits}"),
            _ => format!("give the canary {limits}"),
        };
        Step::new(format!("Make the Rollout stop its old Pod first: {change}. Do so in {}.", self.place()))
    }

    fn run_fewer(&self) -> Vec<Step> {
        let fix = match self.user.kind {
            Kind::Job | Kind::CronJob => {
                let forbid = matches!(self.user.habit, Habit::Batch { may_overlap: true });
                let forbid = if forbid { " and concurrencyPolicy: Forbid" } else { "" };
                format!("Run one Pod at a time: set parallelism: 1{forbid} in {}.", self.place())
            }
            Kind::DaemonSet => format!(
                "Give each Pod a volume of its own, such as an ephemeral one or a hostPath, or move the data to \
                 ReadWriteMany storage. Do so in {}.",
                self.place()
            ),
            Kind::StatefulSet => format!(
                "Run one replica, or give each its own claim with volumeClaimTemplates, for which the StatefulSet \
                 must be created anew and the data copied. Do so in {}.",
                self.place()
            ),
            _ if self.barrier.is_some() => format!(
                "No rollout strategy cures this. Run one replica, or give each its own claim with a StatefulSet. Do so in {}.",
                self.place()
            ),
            _ => rollout_steps::SEVERAL_REPLICAS.into(),
        };
        vec![Step::new(fix)]
    }

    fn forbid_overlap(&self) -> Step {
        let Key { namespace, name } = &self.user.key;
        let is_patchable = self.user.manager.is_none() && !self.user.is_manifest;
        let place = if is_patchable {
            "here and then in the CronJob's manifest".into()
        } else {
            format!("in {}", self.place())
        };
        Step::new(format!("Set concurrencyPolicy: Forbid {place}. No run then starts until the last has ended."))
            .run(merge_patch("cronjob", namespace, name, FORBID_PATCH).filter(|_| is_patchable))
    }

    /// Where each has a rule against the other, both must give way.
    fn let_them_meet(&self, view: &View) -> Vec<Step> {
        let (place, template, volume) = (self.place(), self.template(), &self.volume);
        let shuns = |user: &User, other: &User| parted::by_rule_of(view, user, other, volume).is_some();
        let names = |is_named: &dyn Fn(&User<'i>) -> bool| {
            let names = Vec::from_iter(self.rivals.iter().filter(|it| is_named(it)).map(ToString::to_string));
            (!names.is_empty()).then(|| text::list(names))
        };
        let own = names(&|rival| shuns(&self.user, rival)).map(|rivals| {
            format!("Narrow the required podAntiAffinity of {template}, so that it does not select {rivals}.")
        });
        let theirs = names(&|rival| shuns(rival, &self.user)).map(|rivals| {
            format!(
                "The required podAntiAffinity of {rivals} selects the labels of {template}. Change those labels, \
                 once you know that no selector needs them."
            )
        });
        let change = Vec::from_iter(own.into_iter().chain(theirs)).join(" ");
        let meet = Step::new(format!(
            "{change} Do so in {place}. The workloads can then write to the volume at once, so first check that the \
             rule is not there to prevent that."
        ));
        vec![
            meet.risking(if self.user.is_guest() { Harm::None } else { Downtime }),
            Step::new("Or, if they must stay apart, give each workload a claim of its own.").risking(Downtime),
        ]
    }

    fn stop_sharing(&self) -> Vec<Step> {
        let (place, template, volume) = (self.place(), self.template(), &self.volume);
        let apart = "give each workload a claim of its own, or move the data to ReadWriteMany storage";
        let host = self.rivals.iter().find(|rival| self.user.is_guest() && !rival.is_batch());
        if volume.is_single_pod() {
            let copy = host.map(|host| {
                Step::new(format!("Do this work in a container of {host}, or give it a clone of {volume} in {place}."))
            });
            let apart = Step::new(format!("No affinity cures this. To be rid of the conflict, {apart}."));
            return copy.into_iter().chain([apart.risking(Downtime)]).collect();
        }
        let shuns = |term| self.rivals.iter().any(|rival| rival.is_selected_by(term, false));
        let unpin = match &self.user.template {
            it if it.pin.is_some() => ", in place of its fixed node",
            it if it.shuns.iter().any(shuns) => ", in place of its podAntiAffinity",
            _ => "",
        };
        let together = match host {
            Some(host) => {
                let selector = if let Habit::Deployment(_, it) = host.habit { it.selector.as_ref() } else { None };
                let labels = match (host.ordinal_of(&volume.claim_key.name), selector) {
                    (Some(ordinal), _) => format!("the label {POD_NAME_LABEL}={}-{ordinal}", host.key.name),
                    (None, Some(selector)) => format!("the labels of {host} ({selector})"),
                    (None, None) => format!("the labels of {host}"),
                };
                Step::new(format!(
                    "Send it to the node that has the volume: give {template} a required podAffinity to {labels} \
                     with topologyKey {HOSTNAME}{unpin}. Do so in {place}. It can then start only \
                     while {host} runs, and both can write to the volume at once."
                ))
            }
            None => Step::new(format!(
                "Keep all users of {volume} on one node: give the Pods of each a shared label, the running ones \
                 first, and {template} a required podAffinity to it with topologyKey {HOSTNAME}{unpin}. Do so in \
                 {place}. That node needs room for them all."
            ))
            .risking(if self.user.is_guest() { Harm::None } else { Downtime }),
        };
        vec![together, Step::new(format!("Or, to be rid of the conflict, {apart}.")).risking(Downtime)]
    }
}
