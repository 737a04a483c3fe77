//! The nodes that remain have no slot or no driver for a volume.

use serde_json::json;

use super::Hazard;
use crate::drain::site::{Site, preferring};
use crate::drivers::Driver;
use crate::plan::{App, Volume, pick};

pub const FULL: &[&str] = &["AttachLimitReached"];
const NO_DRIVER: &[&str] = &["DriverNotOnNode"];

pub const ALL: &[Hazard] = &[
    Hazard { name: "slots", causes: FULL, shape: too_few_slots_for_all },
    Hazard { name: "split-slots", causes: FULL, shape: slots_on_different_nodes },
    Hazard { name: "no-driver", causes: NO_DRIVER, shape: no_driver },
    Hazard { name: "rare-driver", causes: NO_DRIVER, shape: driver_on_one_of_two },
];

/// Adds a refuge with `free` slots left, and a workload that uses the others.
fn refuge_with_room(site: &mut Site, role: &str, free: u32) {
    let (node, used, driver) = (site.refuge(), site.rng.u32(1..=2), site.driver);
    site.change(&node, |machine| _ = machine.attach_limits.insert(driver.name, used + free));
    let volumes: Vec<_> = (0..used).map(|number| site.disk(&format!("{role}-{number}"))).collect();
    let claims = volumes.iter().map(|volume| volume.claim.clone()).collect();
    let resident = App { claims, ..site.resident(role, &node) };
    site.layout.apps.push(resident);
    site.layout.volumes.extend(volumes);
}

/// Each workload would fit alone. Avoided with not a slot to spare; a share needs none.
fn too_few_slots_for_all(site: &mut Site) -> Option<usize> {
    let movers = site.rng.u32(2..=4);
    let free = if site.strikes { site.rng.u32(1..movers) } else { movers };
    let on_first = site.rng.u32(1..=free);
    refuge_with_room(site, "archive", on_first);
    if site.rng.bool() || on_first < free {
        refuge_with_room(site, "backlog", free - on_first);
    }
    for number in 0..movers {
        let role = format!("db{number}");
        let mut app = site.owner(&role, site.disk(&role));
        if site.rng.u8(..3) == 0 {
            let share = site.share(&format!("{role}-assets"));
            app.claims.push(share.claim.clone());
            site.layout.volumes.push(share);
        }
        let home = pick(site.rng, &site.neighbours);
        site.stake(App { place: site.place(preferring(&[home])), ..app });
    }
    Some((movers - free) as usize)
}

/// A Pod with two disks needs both slots on one node.
fn slots_on_different_nodes(site: &mut Site) -> Option<usize> {
    refuge_with_room(site, "archive", 1);
    refuge_with_room(site, "backlog", if site.strikes { 1 } else { 2 });
    let (mut app, journal) = (site.owner("db", site.disk("db")), site.disk("journal"));
    app.claims.push(journal.claim.clone());
    site.layout.volumes.push(journal);
    site.stake(app);
    site.one_loss_if_it_strikes()
}

/// Avoided where the refuge lacks another driver.
fn no_driver(site: &mut Site) -> Option<usize> {
    let mut volumes = [site.disk("db"), site.share("db")];
    site.rng.shuffle(&mut volumes);
    let [used, Volume { driver: other, .. }] = volumes;
    refuge_without(site, if site.strikes { used.driver } else { other });
    let app = site.owner("db", used);
    site.stake(app);
    site.one_loss_if_it_strikes()
}

/// The scheduler does not look for the driver, so it may take either. Avoided where the disk cannot go to the node
/// that lacks it.
fn driver_on_one_of_two(site: &mut Site) -> Option<usize> {
    let bare = refuge_without(site, site.driver);
    if !site.strikes {
        let far = site.far.clone();
        site.change(&bare, |machine| machine.zone = far);
    }
    site.refuge();
    site.stake_one(json!({}));
    (!site.strikes).then_some(0)
}

fn refuge_without(site: &mut Site, driver: &Driver) -> String {
    let node = site.refuge();
    site.layout.installation_mut(driver).for_each(|it| it.nodes_without_plugin.push(node.clone()));
    node
}
