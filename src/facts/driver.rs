//! A CSI driver's own health: its controller and node Pods, and its Leases.

use super::{Seen, View, workload};
use crate::{
    index::Lookup,
    kind::Kind,
    model::{CsiDriver, CsiNode, DriverPod, Key, Lease, Name, Owner, Pod, Review, Role, sanitize},
    time::Time,
};
use std::time::Duration;

/// Beyond a Lease's own duration: room for a slow takeover and for the holder's clock.
const LEASE_SLACK: Duration = Duration::from_secs(60);
const MOST_PODS_CITED: usize = 3;

#[derive(Default)]
pub struct DriverHealth<'i> {
    pub driver: Name,
    /// Empty for the controller.
    pub node: Name,
    pub problems: Vec<Problem>,
    /// The Pod and container whose log would tell most, and that Pod's workload.
    pub log: Option<(&'i Pod, &'i Name, Option<Owner>)>,
    /// The service accounts of its Pods.
    pub accounts: Vec<Key>,
}

#[derive(PartialEq)]
pub enum Problem {
    ContainerDown {
        workload: DriverWorkload,
        container: Name,
        reason: Name,
    },
    PodDown(DriverWorkload),
    LeaseExpired {
        lease: Key,
        renewed: Time,
    },
    /// The node's CSINode lacks the driver. It says whether another node's has it.
    Unregistered(Seen<()>),
    /// It runs the plugin on other nodes only.
    NoPod(DriverWorkload),
}

/// What stands for a driver's Pod, which is of another namespace and so goes unnamed.
#[derive(PartialEq)]
pub struct DriverWorkload {
    pub namespace: Name,
    pub owner: Option<Owner>,
}

impl DriverWorkload {
    fn of(view: &View, pod: &Pod) -> Self {
        Self { namespace: pod.meta.key.namespace.clone(), owner: workload::workload_of(view, pod) }
    }
}

impl DriverHealth<'_> {
    /// A plugin is unregistered for a while on every new node.
    pub fn is_failing(&self) -> bool {
        self.problems.iter().any(|problem| !matches!(problem, Problem::Unregistered(_)))
    }

    /// Whether the attacher may write an attachment's status, if the API server gave one answer for all of its Pods.
    pub fn may_report(&self, view: &View) -> Option<bool> {
        let answer = |account| view.get::<Review>(Kind::SubjectAccessReview, account).present().map(|it| it.allowed);
        let answers: Vec<_> = self.accounts.iter().map(answer).collect();
        answers.first().copied().flatten().filter(|first| answers.iter().all(|answer| *answer == Some(*first)))
    }
}

type Member<'i> = (&'i Pod, &'i DriverPod);

fn members<'i>(view: &View<'i>, lookup: Lookup, role: Role) -> Vec<Member<'i>> {
    let pods = view.list::<Pod>(lookup).present().filter(|pod| !pod.finished);
    pods.filter_map(|pod| Some((pod, pod.driver.as_deref().filter(|parts| parts.container(role).is_some())?))).collect()
}

/// Nothing but arguments ties a Pod to a driver, and we do not read those. Its names and images nearly always tell.
fn looks_like(driver: &str, (pod, parts): &Member) -> bool {
    const GENERIC: [&str; 10] = ["csi", "com", "io", "org", "net", "dev", "k8s", "kubernetes", "storage", "driver"];
    let is_separator = |c: char| !c.is_ascii_alphanumeric();
    let words: Vec<&str> =
        driver.split(is_separator).filter(|word| !word.is_empty() && !GENERIC.contains(word)).collect();
    let own = parts.containers.iter().filter(|container| container.role == Role::Plugin);
    let texts = own
        .flat_map(|container| [&*container.name, &container.image])
        .chain([&**pod.meta.name(), &pod.meta.key.namespace]);
    let text = texts.collect::<Vec<_>>().join(" ");
    parts.plugin_folder == driver
        || words
            .first()
            .filter(|first| !["disk", "file", "block", "volume"].contains(first))
            .is_some_and(|first| text.split(is_separator).any(|word| word == *first))
        || words.len() > 1 && words.iter().all(|word| text.contains(word))
}

fn is_only_driver(view: &View, driver: &Name) -> bool {
    let mut drivers = view.all::<CsiDriver>(Kind::CSIDriver).present();
    drivers.next().is_some_and(|only| only.name == *driver) && drivers.next().is_none()
}

/// The attacher or provisioner of a driver.
pub fn controller<'i>(view: &View<'i>, driver: &Name, role: Role) -> DriverHealth<'i> {
    if driver.is_empty() {
        return DriverHealth::default();
    }
    let lease_name = sanitize(&if role == Role::Attacher {
        format!("external-attacher-leader-{driver}")
    } else {
        driver.to_string()
    });
    let lease =
        view.list::<Lease>(Lookup::LeasesNamed(Name::new(&lease_name))).present().max_by_key(|lease| lease.renewed);
    let lease = lease.filter(|lease| view.knows(Kind::Lease, &lease.key.namespace));
    let candidates = members(view, Lookup::DriverControllers, role);
    let leads = |(pod, _): &&Member| {
        lease.is_some_and(|l| l.key.namespace == pod.meta.key.namespace && l.holder == &*sanitize(pod.meta.name()))
    };
    let mut pods: Vec<Member> = match candidates.iter().find(leads) {
        Some((leader, _)) => {
            let is_peer = |pod: &Pod| {
                pod.meta.key == leader.meta.key
                    || pod.owner.is_some()
                        && pod.owner == leader.owner
                        && pod.meta.key.namespace == leader.meta.key.namespace
            };
            candidates.iter().copied().filter(|(pod, _)| is_peer(pod)).collect()
        }
        None => candidates.iter().copied().filter(|member| looks_like(driver, member)).collect(),
    };
    if pods.is_empty() && !candidates.is_empty() && is_only_driver(view, driver) {
        pods = candidates;
    }
    let mut health = assess(view, &pods, role, driver, &Name::default());
    let expired = lease.filter(|it| view.has_passed(it.renewed + Duration::from_secs(it.seconds) + LEASE_SLACK));
    health.problems.extend(expired.map(|it| Problem::LeaseExpired { lease: it.key.clone(), renewed: it.renewed }));
    health
}

/// The driver's plugin on one node.
pub fn plugin<'i>(view: &View<'i>, driver: &Name, node: &Name) -> DriverHealth<'i> {
    if driver.is_empty() || node.is_empty() {
        return DriverHealth::default();
    }
    let on = |node: &Name| {
        let mut pods = members(view, Lookup::PluginsOnNode(node.clone()), Role::Registrar);
        let is_exact = pods.iter().any(|(_, parts)| parts.plugin_folder == *driver);
        pods.retain(|member| if is_exact { member.1.plugin_folder == *driver } else { looks_like(driver, member) });
        pods
    };
    let pods = on(node);
    let mut health = assess(view, &pods, Role::Registrar, driver, node);
    let is_registered = view.named::<CsiNode>(Kind::CSINode, node).present().map(|registry| registry.has(driver));
    if is_registered == Some(true) && !pods.is_empty() {
        return health;
    }
    let peer = view.list::<CsiNode>(Lookup::CsiNodesOfDriver(driver.clone())).find(|peer| peer.name != *node);
    health.problems.extend((is_registered == Some(false)).then(|| Problem::Unregistered(peer.map(drop))));
    let elsewhere = peer.present().filter(|_| pods.is_empty()).and_then(|peer| on(&peer.name).first().copied());
    health.problems.extend(elsewhere.map(|(pod, _)| Problem::NoPod(DriverWorkload::of(view, pod))));
    health
}

fn assess<'i>(view: &View<'i>, pods: &[Member<'i>], role: Role, driver: &Name, node: &Name) -> DriverHealth<'i> {
    let mut health = DriverHealth { driver: driver.clone(), node: node.clone(), ..DriverHealth::default() };
    let mut culprit = None;
    for (pod, parts) in pods {
        let failing =
            parts.containers.iter().find(|c| !c.failure.is_empty() && (c.role == role || c.role == Role::Plugin));
        let workload = DriverWorkload::of(view, pod);
        let problem = match failing {
            Some(it) => {
                Some(Problem::ContainerDown { workload, container: it.name.clone(), reason: it.failure.clone() })
            }
            None => (!pod.has_running_container).then_some(Problem::PodDown(workload)),
        };
        let is_wanted = |it: &Problem| health.problems.len() < MOST_PODS_CITED && !health.problems.contains(it);
        health.problems.extend(problem.filter(is_wanted));
        health.accounts.push(pod.meta.key.beside(&parts.account));
        culprit = culprit.or(failing.map(|container| (*pod, container)));
    }
    health.accounts.sort();
    health.accounts.dedup();
    let usual = pods.first().and_then(|(pod, parts)| {
        let plugin = parts.container(Role::Plugin).filter(|_| !node.is_empty());
        Some((*pod, plugin.or(parts.container(role))?))
    });
    health.log = culprit.or(usual).map(|(pod, container)| (pod, &container.name, workload::workload_of(view, pod)));
    health
}
