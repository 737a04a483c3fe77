//! The healthy look-alikes of the faults in a volume's life. None of them may get a diagnosis.

use fastrand::Rng;
use serde_json::json;

use super::noise::{any_volume, user};
use super::{App, Chore, Kind, Layout, Place, Victim, Volume};
use crate::drivers::{Sidecar, SnapshotApi};

pub fn add(layout: &mut Layout, victims: &[Victim], rng: &mut Rng) {
    for (claim, app) in [("metrics-store", Some("metrics")), ("cold-store", None)] {
        let volume = any_volume(layout, claim, rng);
        if rng.bool() && runs(layout, &volume, Sidecar::Resizer) {
            layout.apps.extend(app.map(|name| user(name, &volume)));
            layout.volumes.push(volume.clone());
            layout.chores.push(Chore::Grow { volume, has_pod: app.is_some() });
        }
    }
    for (claim, is_slow) in [("small-table", false), ("large-table", true)] {
        let volume = any_volume(layout, claim, rng);
        let has_no_controller = layout.snapshot_api != SnapshotApi::Absent && !layout.has_snapshot_controller;
        let can_be_taken = !has_no_controller && runs(layout, &volume, Sidecar::Snapshotter);
        if rng.bool() && can_be_taken && (!is_slow || keeps_snapshotter(layout, victims, &volume)) {
            layout.install_snapshots(rng);
            layout.volumes.push(volume.clone());
            layout.chores.push(Chore::Snapshot { volume, is_slow });
        }
    }
    if rng.bool() {
        pod_over_cpu_quota(layout, rng);
    }
}

fn runs(layout: &Layout, volume: &Volume, sidecar: Sidecar) -> bool {
    layout.installation(volume.driver).is_ok_and(|it| it.containers.contains(&sidecar.container()))
}

/// An upload whose sidecar has died would never be seen to end.
fn keeps_snapshotter(layout: &Layout, victims: &[Victim], volume: &Volume) -> bool {
    let mut crashes = layout.crashes.iter().filter(|crash| crash.app == volume.driver.controller);
    let mut spreading = victims.iter().flat_map(|victim| &victim.hits).filter(|hit| hit.fault.spreads);
    !crashes.any(|crash| crash.standbys_of.is_none() && crash.containers.contains(&Sidecar::Snapshotter.container()))
        && !spreading.any(|hit| hit.volume.driver.name == volume.driver.name || hit.fault.is_of_snapshots())
}

/// The StatefulSet gets its claim. It has a namespace of its own, since a quota binds all in it.
fn pod_over_cpu_quota(layout: &mut Layout, rng: &mut Rng) {
    const NAMESPACE: &str = "research";
    layout.namespaces.push(NAMESPACE);
    layout.objects.push(json!({
        "kind": "ResourceQuota", "metadata": {"name": "compute", "namespace": NAMESPACE},
        "spec": {"hard": {"requests.cpu": "1", "requests.storage": "100Gi"}},
    }));
    layout.chores.push(Chore::ExceedCpuQuota(App {
        kind: Kind::StatefulSet,
        claim_template: Some(any_volume(layout, "state", rng).claim_template()),
        cpus: Some(2),
        ..App::new(NAMESPACE, "solver", &[], Place::General)
    }));
}
