//! No node suits both the Pod and its volume.

use serde_json::json;

use super::{Fault, Heals, Part, Stops};
use crate::plan::{App, Draft, Place, Volume};
use crate::stage::cordon;

const PLACEMENT: Fault = Fault::new(Part::Placement, Stops::AtScheduler);

pub const ALL: &[Fault] = &[
    Fault {
        name: "attach-limit-in-zone",
        causes: &["AttachLimitReached"],
        shape: |mut draft| {
            add_node_in_other_zone(&mut draft);
            let away = draft.victim.away.clone();
            fill(&mut draft, &away);
            draft.hit.mentions.push(away);
        },
        ..PLACEMENT
    },
    Fault {
        name: "cordon-and-attach-limit-elsewhere",
        causes: &["TopologyConflict"],
        heals: Heals::BySteps,
        shape: |mut draft| {
            let far = add_node_in_other_zone(&mut draft);
            fill(&mut draft, &far);
            draft.hit.mentions.push(draft.victim.away.clone());
        },
        strike: |stage| Box::pin(cordon(stage.cluster, &stage.victim.away)),
        ..PLACEMENT
    },
    Fault {
        name: "selector-in-other-zone",
        causes: &["TopologyConflict"],
        shape: |mut draft| {
            draft.victim.app.place = Place::Node(add_node_in_other_zone(&mut draft));
            draft.hit.mentions.push(draft.victim.zone.clone());
        },
        ..PLACEMENT
    },
    Fault {
        name: "node-name-skips-scheduler",
        causes: &["NoMatchingVolume"],
        stops: Stops::AtClaim,
        shape: |draft| {
            draft.hit.starts_bound = false;
            draft.hit.mentions.push("nodeName".into());
            draft.victim.app.node_name = Some(draft.victim.away.clone());
        },
        strike: |stage| Box::pin(stage.create_claim(json!({}))),
        ..PLACEMENT
    },
];

/// Adds it to the victim's pool, and returns its name.
fn add_node_in_other_zone(draft: &mut Draft) -> String {
    let zones = &draft.layout.zones;
    let zone = zones[usize::from(zones[0] == draft.victim.zone)].clone();
    draft.layout.add_machine(&zone, &draft.victim.app.name)
}

/// Gives a node a low attach limit, and a workload that uses it up.
fn fill(draft: &mut Draft, node: &str) {
    let (App { namespace, name, .. }, driver) = (&draft.victim.app, draft.hit.volume.driver);
    let limit = draft.rng.u32(2..=4);
    let mut filler = App::new(namespace, &format!("archive-for-{name}"), &[], Place::Node(node.into()));
    let mut zone = String::new();
    for machine in draft.layout.machine_mut(node) {
        machine.attach_limits.insert(driver.name, limit);
        zone.clone_from(&machine.zone);
    }
    for number in 0..limit {
        let volume = Volume::new(namespace, &format!("{}-{number}", filler.name), driver, &zone);
        filler.claims.push(volume.claim.clone());
        draft.layout.volumes.push(volume);
    }
    draft.layout.apps.push(filler);
}
