//! A volume does not follow its Pod.

use serde_json::json;

use super::Hazard;
use crate::drain::prelude::Prelude;
use crate::drain::site::{Site, preferring, requiring, term};
use crate::plan::{App, HOSTNAME, Kind};

const HELD: &[&str] = &["VolumeHeldByOtherPod"];
const DETACH: &[&str] = &["DetachStuck"];

pub const ALL: &[Hazard] = &[
    Hazard { name: "shared", causes: HELD, shape: shared_with_pod_that_stays },
    Hazard { name: "parted", causes: HELD, shape: sharers_are_parted },
    Hazard { name: "detach", causes: DETACH, shape: cannot_detach },
    Hazard { name: "next-detach", causes: DETACH, shape: neighbour_cannot_detach },
    Hazard { name: "stranded", causes: DETACH, shape: waits_for_detach_already },
];

/// A DaemonSet's Pod keeps the disk on the drained node. Avoided by a share, or by a Pod that has finished.
fn shared_with_pod_that_stays(site: &mut Site) -> Option<usize> {
    site.refuge();
    let (volume, kind) = match (site.strikes, site.rng.bool()) {
        (true, _) => (site.disk("spool"), Kind::DaemonSet),
        (false, true) => (site.share("spool"), Kind::DaemonSet),
        (false, false) => (site.disk("spool"), Kind::Job),
    };
    let sharer = App { kind, claims: vec![volume.claim.clone()], ..site.resident("shipper", &site.home) };
    site.preludes.extend((kind == Kind::Job).then(|| Prelude::Finish(sharer.name.clone())));
    site.layout.apps.push(sharer);
    let app = site.app("writer", &[&volume.claim]);
    site.stake(app);
    site.layout.volumes.push(volume);
    site.one_loss_if_it_strikes()
}

/// Two workloads share a disk, and each has a refuge of its own. Avoided where they have the same, whose one slot
/// is enough.
fn sharers_are_parted(site: &mut Site) -> Option<usize> {
    let (first, volume) = (site.refuge(), site.disk("uploads"));
    site.change(&first, |machine| _ = machine.attach_limits.insert(volume.driver.name, 1));
    let second = if site.strikes { site.refuge() } else { first.clone() };
    for (role, refuge) in [("web", first), ("worker", second)] {
        let place = site.place(requiring(&[term(HOSTNAME, "In", &[&site.home, &refuge])]));
        let app = site.app(role, &[&volume.claim]);
        site.stake(App { place, ..app });
    }
    site.layout.volumes.push(volume);
    site.one_loss_if_it_strikes()
}

/// The running Pod's attachment has been deleted, and fails to go. Avoided where that is the attachment of a disk
/// which no Pod uses, and of another driver.
fn cannot_detach(site: &mut Site) -> Option<usize> {
    site.refuge();
    let other = site.disk("db");
    site.driver = site.own_driver();
    let failing = site.disk("failing");
    site.preludes.push(Prelude::FailDetach { volume: failing.clone(), node: site.home.clone(), spreads: false });
    let app = site.owner("db", if site.strikes { failing.clone() } else { other });
    site.layout.volumes.extend((!site.strikes).then_some(failing));
    site.stake(app);
    site.one_loss_if_it_strikes()
}

/// Another disk of its driver fails to leave the node. No object says whether the next one will.
fn neighbour_cannot_detach(site: &mut Site) -> Option<usize> {
    site.refuge();
    site.driver = site.own_driver();
    let volume = site.disk("retired");
    site.layout.volumes.push(volume.clone());
    site.preludes.push(Prelude::FailDetach { volume, node: site.home.clone(), spreads: site.strikes });
    site.stake_one(json!({}));
    None
}

/// The Pod has come to the drained node from one that cannot give up its disk. Avoided where that one could.
fn waits_for_detach_already(site: &mut Site) -> Option<usize> {
    let (former, volume) = (site.refuge(), site.disk("db"));
    site.refuge();
    let place = site.place(preferring(&[&former, &site.home]));
    let app = App { place, kind: Kind::RollingDeployment, ..site.app("db", &[&volume.claim]) };
    let stays = site.strikes.then(|| volume.name.clone());
    site.preludes.push(Prelude::Move { app: app.name.clone(), from: former, stays });
    site.layout.volumes.push(volume);
    site.stake(app);
    site.one_loss_if_it_strikes()
}
