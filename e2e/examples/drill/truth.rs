//! Which objects are stuck, and why. It follows from the plan and the objects alone.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use e2e::Object;
use e2e::played::World;
use serde_json::{Value, json};

use crate::drivers::snapshot_name;
use crate::faults::{Blocks, Part};
use crate::plan::{Hit, Victim};
use crate::stage::pods_of;

/// By [`subject`]. Whatever is not in it is healthy, as far as volumes go.
pub struct Truth<'a>(pub BTreeMap<String, Stuck<'a>>);

pub struct Stuck<'a> {
    pub victim: &'a Victim,
    /// For a claim, PV, attachment or snapshot: the claim that it belongs to. `None` for a Pod or StatefulSet.
    claim: Option<&'a str>,
    pub role: Role,
    /// A Pod that has a node, and waits to start there.
    pub waits_on_node: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// What a person would ask about. Its diagnosis must name each fault that shows.
    Blocked,
    /// It must have a diagnosis.
    Stuck,
    /// It has a part in a fault, and may have a diagnosis.
    Involved,
}

pub fn subject(kind: &str, namespace: &str, name: &str) -> String {
    if namespace.is_empty() { format!("{kind} {name}") } else { format!("{kind} {namespace}/{name}") }
}

impl<'a> Truth<'a> {
    pub fn of(victims: &'a [Victim], world: &World) -> Result<Self> {
        let mut truth = BTreeMap::new();
        for victim in victims {
            let mut add = |object: &Value, claim: Option<&'a str>, role| {
                let subject = subject(object.text("/kind"), object.namespace(), object.name());
                let waits_on_node = claim.is_none() && object["spec"]["nodeName"].is_string() && !object.is_deleting();
                truth.insert(subject, Stuck { victim, claim, role, waits_on_node });
            };
            let unready: Vec<_> = pods_of(world, &victim.app.name).filter(|pod| !pod.is_ready()).collect();
            let blocks_pod = |hit: &Hit| matches!(hit.fault.blocks, Blocks::Pod | Blocks::Container | Blocks::Restore);
            let is_as_planned = unready.is_empty() != victim.hits.iter().any(blocks_pod);
            ensure!(is_as_planned, "{} has {} unready Pods; mend the staging", victim.app.name, unready.len());
            for pod in unready {
                add(pod, None, role_of_pod(world, victim, pod));
            }
            for Hit { volume, fault, .. } in &victim.hits {
                let claim = Some(volume.claim.as_str());
                let named =
                    |kind, name: &str| json!({"kind": kind, "metadata": {"namespace": volume.namespace, "name": name}});
                match fault.blocks {
                    Blocks::Snapshot => add(&named("VolumeSnapshot", &snapshot_name(volume)), claim, Role::Blocked),
                    Blocks::Restore => {
                        add(&named("VolumeSnapshot", &snapshot_name(&volume.source())), claim, Role::Stuck)
                    }
                    Blocks::StatefulSet => add(&named("StatefulSet", &victim.app.name), None, Role::Blocked),
                    Blocks::Pod | Blocks::Container | Blocks::Growth => {}
                }
                // Nothing is amiss with these volumes' own objects.
                if matches!(fault.blocks, Blocks::Container | Blocks::Snapshot) {
                    continue;
                }
                if let Some(object) = world.get("PersistentVolumeClaim", &volume.namespace, &volume.claim) {
                    let role = if object.is_deleting() { Role::Stuck } else { Role::Involved };
                    add(object, claim, if fault.blocks == Blocks::Growth { Role::Blocked } else { role });
                }
                if let Some(object) = world.get("PersistentVolume", "", &volume.name) {
                    add(object, claim, Role::Involved);
                }
                let is_ours = |it: &&Value| it["spec"]["source"]["persistentVolumeName"] == volume.name;
                for attachment in world.all("VolumeAttachment").filter(is_ours) {
                    let is_orphan = world.get("Node", "", attachment.text("/spec/nodeName")).is_none();
                    let role = if is_orphan || attachment.is_deleting() { Role::Stuck } else { Role::Involved };
                    add(attachment, claim, role);
                }
            }
        }
        Ok(Self(truth))
    }
}

fn role_of_pod(world: &World, victim: &Victim, pod: &Value) -> Role {
    let is_replaced = pod.is_deleting() && pods_of(world, &victim.app.name).any(|other| !other.is_deleting());
    let has_live_node = world.get("Node", "", pod.text("/spec/nodeName")).is_some_and(Object::is_ready);
    match (is_replaced, has_live_node) {
        (false, _) => Role::Blocked,
        // Only a volume keeps a live kubelet from finishing a Pod.
        (true, true) => Role::Stuck,
        (true, false) => Role::Involved,
    }
}

impl Stuck<'_> {
    /// The causes that are true of a finding about `claim`, which is empty if the finding names none.
    pub fn causes(&self, claim: &str) -> Vec<&'static str> {
        let claim = self.claim.unwrap_or(claim);
        // Where a Pod fits nowhere, any of its volumes may be part of the reason.
        let applies = |hit: &&Hit| claim.is_empty() || hit.volume.claim == claim || hit.fault.part == Part::Placement;
        let mut causes = Vec::new();
        for Hit { fault, .. } in self.victim.hits.iter().filter(applies) {
            causes.extend(fault.causes);
            causes.extend(if self.claim.is_some() { fault.causes_of_objects } else { &[] });
        }
        causes
    }
}
