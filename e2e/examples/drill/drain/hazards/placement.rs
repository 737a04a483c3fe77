//! No node that remains suits both a Pod and its volume.

use e2e::merged;
use serde_json::{Value, json};

use super::Hazard;
use crate::drain::prelude::Prelude;
use crate::drain::site::{Site, label, preferring, requiring, term};
use crate::plan::{App, HOSTNAME, Kind, Place, Volume, pick};

const CONFLICT: &[&str] = &["TopologyConflict"];

pub const ALL: &[Hazard] = &[
    Hazard { name: "local", causes: CONFLICT, shape: local_volume },
    Hazard { name: "zone", causes: CONFLICT, shape: last_node_of_zone },
    Hazard { name: "selector", causes: CONFLICT, shape: selector_against_zone },
    Hazard { name: "taint", causes: CONFLICT, shape: tainted_refuge },
    Hazard { name: "closed", causes: CONFLICT, shape: closed_refuge },
    Hazard { name: "rival", causes: CONFLICT, shape: rival_on_refuge },
    Hazard { name: "crowd", causes: CONFLICT, shape: crowd },
    Hazard { name: "passed-over", causes: &[], shape: passed_over },
];

fn local(site: &Site, role: &str, node: &str) -> Volume {
    Volume { local_to: Some(node.into()), class: "local-disks".into(), ..site.disk(role) }
}

/// Avoided by a volume on a node that stays.
fn local_volume(site: &mut Site) -> Option<usize> {
    let refuge = site.refuge();
    let app = site.owner("db", local(site, "db", if site.strikes { &site.home } else { &refuge }));
    site.stake(app);
    site.one_loss_if_it_strikes()
}

/// Avoided by a regional disk, or by a node that stays in the zone.
fn last_node_of_zone(site: &mut Site) -> Option<usize> {
    let is_lost = site.strikes && site.near != site.home_zone;
    let (zones, place) = match is_lost {
        true => (vec![site.home_zone.clone()], Place::Spec(preferring(&[&site.home]))),
        false => (site.disk("db").zones, Place::Visiting(site.home.clone())),
    };
    let app = site.owner("db", Volume { zones, ..site.disk("db") });
    site.stake(App { place, ..app });
    Some(is_lost.into())
}

/// The disk's zone has a general node, which the Pod will not take.
fn selector_against_zone(site: &mut Site) -> Option<usize> {
    site.refuge_in(&site.far.clone());
    if !site.strikes {
        site.refuge();
    }
    let key = label(site.name);
    let by_affinity = |terms: &[Value]| json!({"nodeSelector": null, "affinity": requiring(terms)["affinity"]});
    let forms = [
        json!({}),
        by_affinity(&[term(&key, "Exists", &[])]),
        by_affinity(&[term("example.com/gpu", "Exists", &[]), term(&key, "In", &["maybe", "yes"])]),
    ];
    let spec = pick(site.rng, &forms).clone();
    site.stake_one(spec);
    site.one_loss_if_it_strikes()
}

fn tainted_refuge(site: &mut Site) -> Option<usize> {
    let toleration = |value: &str, effect: &str| json!([{"key": "dedicated", "value": value, "effect": effect}]);
    let forms = match site.strikes {
        true => [
            ("NoSchedule", json!([])),
            ("NoSchedule", toleration("web", "NoSchedule")),
            ("NoExecute", toleration("batch", "NoSchedule")),
        ],
        false => [
            ("PreferNoSchedule", json!([])),
            ("NoSchedule", toleration("batch", "NoSchedule")),
            ("NoExecute", json!([{"key": "dedicated", "operator": "Exists"}])),
        ],
    };
    let (effect, tolerations) = pick(site.rng, &forms);
    let refuge = site.refuge();
    site.change(&refuge, |machine| machine.taints.push(dedicated(effect)));
    site.refuge_in(&site.far.clone());
    site.stake_one(json!({"tolerations": tolerations}));
    site.one_loss_if_it_strikes()
}

fn dedicated(effect: &str) -> Value {
    json!({"key": "dedicated", "value": "batch", "effect": effect})
}

/// The refuge is cordoned or dead before the drain.
fn closed_refuge(site: &mut Site) -> Option<usize> {
    let closed = site.refuge();
    site.preludes.push(if site.rng.bool() { Prelude::Cordon(closed) } else { Prelude::Stop(closed) });
    site.refuge_in(&if site.strikes { site.far.clone() } else { site.near.clone() });
    site.stake_one(json!({}));
    site.one_loss_if_it_strikes()
}

/// Anti-affinity, of either Pod, keeps the workload off the refuge. Avoided where it is only preferred.
fn rival_on_refuge(site: &mut Site) -> Option<usize> {
    let refuge = site.refuge();
    site.refuge_in(&site.far.clone());
    let (mut app, mut rival) = (site.owner("db", site.disk("db")), site.resident("twin", &refuge));
    let (shy, other) = if site.rng.bool() { (&mut app, &rival) } else { (&mut rival, &app) };
    let apart = json!({"topologyKey": HOSTNAME, "labelSelector": {"matchLabels": {"app": other.name}}});
    let rule = match site.strikes {
        true => json!({"requiredDuringSchedulingIgnoredDuringExecution": [apart]}),
        false => json!({"preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 9, "podAffinityTerm": apart}]}),
    };
    shy.place = Place::Spec(merged(shy.place.pod_spec(), json!({"affinity": {"podAntiAffinity": rule}})));
    site.layout.apps.push(rival);
    site.stake(app);
    site.one_loss_if_it_strikes()
}

/// Random nodes and workloads, of which only the scheduler knows the outcome. One refuge suits any Pod, but perhaps
/// not its disk.
fn crowd(site: &mut Site) -> Option<usize> {
    const TIER: &str = "example.com/tier";
    let zones = [site.near.clone(), site.far.clone()];
    site.refuge_in(if site.strikes { &zones[1] } else { &zones[0] });
    for tier in ["fast", "cheap"] {
        let (zone, is_tainted) = (pick(site.rng, &zones), site.rng.bool());
        let node = site.refuge_in(zone);
        site.change(&node, |machine| {
            machine.labels.insert(TIER.into(), tier.into());
            machine.taints.extend(is_tainted.then(|| dedicated("NoSchedule")));
        });
    }
    let terms = [term(TIER, "NotIn", &["fast"]), term(TIER, "NotIn", &["cheap"]), term(TIER, "DoesNotExist", &[])];
    for role in ["a", "b", "c"] {
        let mut volume = site.disk(role);
        volume.zones.extend((site.rng.u8(..4) == 0).then(|| site.far.clone()));
        let tolerations = site.rng.bool().then(|| json!([{"key": "dedicated", "operator": "Exists"}]));
        let spec = merged(requiring(&[pick(site.rng, &terms).clone()]), json!({"tolerations": tolerations}));
        let app = site.owner(role, volume);
        site.stake(App { place: site.place(spec), ..app });
    }
    (!site.strikes).then_some(0)
}

/// Pods whose volumes can go nowhere, and need not: a DaemonSet's, a finished one, and one that gets a new volume.
fn passed_over(site: &mut Site) -> Option<usize> {
    site.refuge_in(&site.far.clone());
    for (role, kind) in [("agent", Kind::DaemonSet), ("export", Kind::Job)] {
        let volume = local(site, role, &site.home);
        let app = App { kind, claims: vec![volume.claim.clone()], ..site.resident(role, &site.home) };
        site.preludes.extend((kind == Kind::Job).then(|| Prelude::Finish(app.name.clone())));
        site.layout.volumes.push(volume);
        site.stake(app);
    }
    let scratch = Some(json!({"spec": site.disk("render").open_claim()["spec"]}));
    let app = site.app("render", &[]);
    site.stake(App { kind: Kind::RollingDeployment, scratch, ..app });
    Some(0)
}
