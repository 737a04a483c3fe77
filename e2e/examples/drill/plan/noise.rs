//! Healthy workloads, and trouble that blocks no volume. None of it may get a diagnosis or take the blame.

use e2e::played::BAD_IMAGE;
use fastrand::Rng;
use serde_json::json;

use super::layout::{Crash, NAMESPACES};
use super::{App, Kind, Layout, Place, Victim, Volume, pick};
use crate::drivers::{Driver, Installation, NAMESPACE};

type Noise = fn(&mut Layout, &mut Rng);

const NOISES: &[Noise] = &[
    provisioned_workload,
    stateful_set,
    shared_claim,
    image_error,
    short_of_cpu,
    unused_claim,
    crashing_app,
    crashing_standbys,
    crashing_bystanders,
    crashing_subdir_provisioner,
];

pub fn add(layout: &mut Layout, victims: &[Victim], rng: &mut Rng) {
    for noise in NOISES {
        if rng.bool() {
            noise(layout, rng);
        }
    }
    for victim in victims {
        visitors(layout, victim, rng);
    }
    if rng.bool() {
        crashing_idle_drivers(layout, victims);
    }
}

pub(super) fn any_volume(layout: &Layout, claim: &str, rng: &mut Rng) -> Volume {
    let driver = pick(rng, &layout.installations).driver;
    Volume::new(pick::<&str>(rng, &NAMESPACES), claim, driver, pick::<String>(rng, &layout.zones))
}

pub(super) fn user(name: &str, volume: &Volume) -> App {
    App::new(&volume.namespace, name, &[&volume.claim], Place::General)
}

fn provisioned_workload(layout: &mut Layout, rng: &mut Rng) {
    let volume = any_volume(layout, "search-index", rng);
    layout.objects.push(volume.open_claim());
    layout.apps.push(App { kind: *pick(rng, &Kind::ALL), ..user("search", &volume) });
}

fn stateful_set(layout: &mut Layout, rng: &mut Rng) {
    let volume = any_volume(layout, "state", rng);
    let app = App {
        kind: Kind::StatefulSet,
        replicas: 2,
        claim_template: Some(volume.claim_template()),
        ..App::new(&volume.namespace, "queue", &[], Place::General)
    };
    layout.objects.push(app.budget("minAvailable"));
    layout.apps.push(app);
}

/// A zone has one general node, so both can have a disk too.
fn shared_claim(layout: &mut Layout, rng: &mut Rng) {
    let volume = any_volume(layout, "uploads", rng);
    layout.apps.push(App { replicas: 2, ..user("gallery", &volume) });
    layout.apps.push(App { kind: Kind::Job, ..user("thumbnails", &volume) });
    layout.volumes.push(volume);
}

fn image_error(layout: &mut Layout, rng: &mut Rng) {
    let volume = any_volume(layout, "preview-cache", rng);
    layout.ailing_apps.push(App { image: BAD_IMAGE, ..user("preview", &volume) });
    layout.volumes.push(volume);
}

fn short_of_cpu(layout: &mut Layout, rng: &mut Rng) {
    let volume = any_volume(layout, "trainer-scratch", rng);
    layout.ailing_apps.push(App { cpus: Some(64), ..user("trainer", &volume) });
    match rng.bool() {
        true => layout.volumes.push(volume),
        false => layout.objects.push(volume.open_claim()),
    }
}

fn unused_claim(layout: &mut Layout, rng: &mut Rng) {
    let volume = any_volume(layout, "reserve", rng);
    layout.objects.push(volume.open_claim());
}

/// Last words of a container whose volume is at `/importer-spool`.
const OFF_THE_VOLUME: &[Option<&str>] = &[
    None,
    Some("mkdir: cannot create directory '/var/cache/importer': Read-only file system"),
    Some("write /importer-spool-tmp/batch-7: no space left on device"),
    Some("reading /importer-spool/batch-7\nopen /etc/importer/key.pem: permission denied"),
];

fn crashing_app(layout: &mut Layout, rng: &mut Rng) {
    let volume = any_volume(layout, "importer-spool", rng);
    layout.ailing_apps.push(user("importer", &volume));
    layout.volumes.push(volume);
    layout.crashes.push(Crash { message: *pick(rng, OFF_THE_VOLUME), ..Crash::new("importer", &["app"]) });
}

fn crashing_standbys(layout: &mut Layout, _: &mut Rng) {
    for Installation { driver, containers, .. } in &layout.installations {
        layout.crashes.push(Crash { standbys_of: Some(driver), ..Crash::new(driver.controller, containers) });
    }
}

fn crashing_bystanders(layout: &mut Layout, rng: &mut Rng) {
    for Installation { driver, needed, .. } in &layout.installations {
        let idle = driver.bystanders.iter().filter(|it| needed.iter().all(|sidecar| sidecar.container() != **it));
        let crashing = rng.choice(idle.collect::<Vec<_>>());
        layout.crashes.extend(crashing.map(|container| Crash::new(driver.controller, &[container])));
    }
}

/// Not a CSI driver, though its image has `external-provisioner` and `nfs` in its name.
fn crashing_subdir_provisioner(layout: &mut Layout, _: &mut Rng) {
    const NAME: &str = "nfs-client-provisioner";
    let mut deployment = App::new(NAMESPACE, NAME, &[], Place::General).manifest();
    deployment["spec"]["template"]["spec"]["containers"] = json!([{
        "name": NAME, "image": "registry.k8s.io/sig-storage/nfs-subdir-external-provisioner:v4.0.2",
        "env": [{"name": "PROVISIONER_NAME", "value": "k8s-sigs.io/nfs-subdir-external-provisioner"}],
    }]);
    layout.objects.push(deployment);
    layout.crashes.push(Crash::new(NAME, &[NAME]));
    layout.decoys.push(NAME);
}

/// The whole controller of each driver that has done its work, and that no victim uses.
fn crashing_idle_drivers(layout: &mut Layout, victims: &[Victim]) {
    let is_used =
        |driver: &Driver| victims.iter().flat_map(|it| &it.hits).any(|it| it.volume.driver.name == driver.name);
    for Installation { driver, containers, .. } in layout.installations.iter().filter(|it| !is_used(it.driver)) {
        layout.crashes.push(Crash::new(driver.controller, containers));
        layout.decoys.push(driver.controller);
    }
}

/// Pods beside the victim that can start elsewhere whatever becomes of its node.
fn visitors(layout: &mut Layout, victim: &Victim, rng: &mut Rng) {
    let App { namespace, name, .. } = &victim.app;
    let visitor = |role: &str, claims: &[&str]| {
        App::new(namespace, &format!("{role}-for-{name}"), claims, Place::Visiting(victim.home.clone()))
    };
    if rng.bool() {
        layout.apps.push(visitor("proxy", &[]));
    }
    if let Some(driver) = layout.share_driver().filter(|_| rng.bool()) {
        let volume = Volume::new(namespace, &format!("assets-for-{name}"), driver, &victim.zone);
        layout.apps.push(visitor("static", &[&volume.claim]));
        layout.volumes.push(volume);
    }
}
