//! A CSI driver's own health. Only the Pod and the containers that a call passes through are judged.

use super::{
    Seen, View,
    driver_pods::{self, Controllers, Host, Member},
    workload,
};
use crate::{
    cause::Confidence,
    index::Lookup,
    kind::Kind,
    model::{CsiNode, Key, Labels, Lease, Name, Owner, Pod, Review, Role, sanitize},
    time::Time,
};
use std::{rc::Rc, time::Duration};

/// Beyond a Lease's own duration: room for a slow takeover and for the holder's clock.
const LEASE_SLACK: Duration = Duration::from_secs(60);
const MOST_PODS_CITED: usize = 3;

#[derive(Default)]
pub struct DriverHealth {
    pub driver: Name,
    pub problems: Vec<Problem>,
    /// Where to look first: at what is down, or else at what should be doing the work.
    pub focus: Option<Focus>,
    /// The service accounts of its Pods.
    pub accounts: Vec<Key>,
    /// Set where none of its controller's Pods is in the cluster because the provider runs them.
    pub host: Option<Host>,
    /// A Pod that may be the one at work is down, and we cannot tell whether it is.
    pub is_in_doubt: bool,
    /// Its Lease is being renewed.
    has_leader: bool,
}

pub struct Focus {
    pub pod: Key,
    pub node: Name,
    pub labels: Labels,
    pub owner: Option<Owner>,
    /// Its controller makes another at once if it is deleted.
    pub is_replica: bool,
    pub container: Name,
    /// It is one node's plugin, and its peers on other nodes say nothing of it.
    pub is_plugin: bool,
    pub trouble: Option<Trouble>,
}

/// Why one Pod cannot do its work.
#[derive(Clone, PartialEq)]
pub enum Trouble {
    /// Its node is not Ready, whatever its containers last reported.
    NodeDown(Name),
    ContainerDown {
        container: Name,
        reason: Name,
    },
    NotRunning,
}

#[derive(PartialEq)]
pub enum Problem {
    Pod(DriverWorkload, Trouble),
    LeaseExpired {
        lease: Key,
        renewed: Time,
    },
    /// This node's CSINode lacks the driver. It says whether another node's has it.
    Unregistered(Name, Seen<()>),
    /// It runs the plugin on other nodes than this one only.
    NoPod(Name, DriverWorkload),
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

impl DriverHealth {
    /// A plugin is unregistered for a while on every new node.
    pub fn is_failing(&self) -> bool {
        self.problems.iter().any(|problem| !matches!(problem, Problem::Unregistered(..)))
    }

    /// Whether anything shows that the driver has a controller at all, well or not.
    pub fn shows_a_sign(&self) -> bool {
        self.focus.is_some() || self.has_leader || self.host.is_some()
    }

    /// Whether the attacher may write an attachment's status, if the API server gave one answer for all of its Pods.
    pub fn may_report(&self, view: &View) -> Option<bool> {
        let answer = |account| view.get::<Review>(Kind::SubjectAccessReview, account).present().map(|it| it.allowed);
        let answers: Vec<_> = self.accounts.iter().map(answer).collect();
        answers.first().copied().flatten().filter(|first| answers.iter().all(|answer| *answer == Some(*first)))
    }

    /// `at_work` are those of the `members` that could be doing the work. One that is well is enough.
    fn of(driver: &Name, members: &[Member], mut at_work: Vec<Focus>) -> Self {
        let mut accounts: Vec<_> = members.iter().map(|it| it.pod.meta.key.beside(&it.parts.account)).collect();
        accounts.sort();
        accounts.dedup();
        // A Pod that is well, then one that ran, tells more than one that never did.
        at_work.sort_by_key(|it| (it.trouble.is_some(), it.trouble == Some(Trouble::NotRunning)));
        let mut problems = Vec::new();
        for (focus, trouble) in at_work.iter().map_while(|it| Some((it, it.trouble.clone()?))) {
            let workload = DriverWorkload { namespace: focus.pod.namespace.clone(), owner: focus.owner.clone() };
            let problem = Problem::Pod(workload, trouble);
            if problems.len() < MOST_PODS_CITED && !problems.contains(&problem) {
                problems.push(problem);
            }
        }
        Self { driver: driver.clone(), problems, focus: at_work.into_iter().next(), accounts, ..Self::default() }
    }
}

/// One sidecar of a driver's controller.
pub fn controller(view: &View, driver: &Name, role: Role) -> Rc<DriverHealth> {
    view.shared((driver.clone(), role), |view, (driver, role)| judge_controller(view, driver, *role))
}

fn judge_controller(view: &View, driver: &Name, role: Role) -> DriverHealth {
    if driver.is_empty() {
        return DriverHealth::default();
    }
    let lease = lease_of(view, driver, role);
    let expired = lease.filter(|it| view.has_passed(it.renewed + Duration::from_secs(it.seconds) + LEASE_SLACK));
    let renewed = lease.filter(|_| expired.is_none());
    let Controllers { members, strays } = driver_pods::controllers(view, driver, role, lease);
    let judge = |member: &Member| of_controller(view, driver, *member, role);
    let able: Vec<_> = members.iter().filter(|member| can_lead(view, member, role)).collect();
    let leader = renewed.and_then(|lease| able.iter().find(|member| member.holds(lease)));
    let is_led_from_elsewhere = renewed.is_some_and(|lease| {
        view.completeness(Kind::Pod, &lease.key.namespace) != Some(Confidence::Confirmed)
            && !members.iter().any(|member| member.holds(lease))
    });
    let at_work: Vec<_> = match leader {
        Some(leader) => vec![judge(leader)],
        None if able.is_empty() && is_led_from_elsewhere => Vec::new(),
        None if able.is_empty() || expired.is_some() => members.iter().map(judge).collect(),
        None => able.iter().copied().map(judge).collect(),
    };
    let is_in_doubt = match members.is_empty() {
        true => renewed.is_none() && strays.iter().any(|stray| judge(stray).trouble.is_some()),
        false => at_work.is_empty() || at_work.iter().any(|it| it.trouble.is_some()),
    };
    let mut health = DriverHealth::of(driver, &members, at_work);
    health.problems.extend(expired.map(|it| Problem::LeaseExpired { lease: it.key.clone(), renewed: it.renewed }));
    let host = members.is_empty().then(|| driver_pods::host(view, driver)).flatten();
    DriverHealth { host, is_in_doubt: is_in_doubt && host.is_none(), has_leader: renewed.is_some(), ..health }
}

pub(super) fn lease_of<'i>(view: &View<'i>, driver: &Name, role: Role) -> Option<&'i Lease> {
    let name = match role {
        Role::Attacher => format!("external-attacher-leader-{driver}"),
        Role::Resizer => format!("external-resizer-{driver}"),
        Role::Snapshotter => format!("external-snapshotter-leader-{driver}"),
        Role::SnapshotController => format!("{driver}-leader"),
        _ => driver.to_string(),
    };
    let named = view.list::<Lease>(Lookup::LeasesNamed(Name::new(&sanitize(&name))));
    named.present().max_by_key(|lease| lease.renewed).filter(|lease| view.knows(Kind::Lease, &lease.key.namespace))
}

/// Its sidecar runs, and so can hold the Lease even while the driver beside it is down.
fn can_lead(view: &View, member: &Member, role: Role) -> bool {
    !is_node_down(view, member.pod) && judge(view, *member, &[role]).trouble.is_none()
}

pub(super) fn is_node_down(view: &View, pod: &Pod) -> bool {
    match view.node(&pod.node) {
        Seen::Present(node) => node.traits.unready,
        Seen::Absent(confidence) => confidence == Confidence::Confirmed,
        Seen::Unknown => false,
    }
}

fn of_controller(view: &View, driver: &Name, member: Member, role: Role) -> Focus {
    let calls_a_driver = role != Role::SnapshotController;
    let own = if calls_a_driver { judge(view, member, &[Role::Plugin, role]) } else { judge(view, member, &[role]) };
    if is_node_down(view, member.pod) {
        return Focus { trouble: Some(Trouble::NodeDown(member.pod.node.clone())), ..own };
    }
    // Sidecars with no driver beside them, as Longhorn's, call their own node's plugin.
    let is_alone = calls_a_driver && member.parts.container(Role::Plugin).is_none();
    let called = is_alone.then(|| plugin(view, driver, &member.pod.node).focus).flatten();
    match (called.filter(|it| it.trouble.is_some()), member.parts.container(role)) {
        (Some(plugin), _) => plugin,
        (None, Some(sidecar)) if own.trouble.is_none() => Focus { container: sidecar.name.clone(), ..own },
        (None, _) => own,
    }
}

/// Judges the containers of these roles. The driver's goes first, since sidecars cannot run without its socket.
fn judge(view: &View, Member { pod, parts }: Member, roles: &[Role]) -> Focus {
    let needed = || roles.iter().filter_map(|role| parts.container(*role));
    let failing = needed().find(|container| !container.failure.is_empty());
    let trouble = match failing {
        Some(it) => Some(Trouble::ContainerDown { container: it.name.clone(), reason: it.failure.clone() }),
        None => (!pod.has_running_container).then_some(Trouble::NotRunning),
    };
    let container = failing.or(needed().next()).or(parts.containers.first()).map_or(pod.meta.name(), |it| &it.name);
    Focus {
        pod: pod.meta.key.clone(),
        node: pod.node.clone(),
        labels: pod.labels.clone(),
        owner: workload::workload_of(view, pod),
        is_replica: pod.owner.as_ref().is_some_and(|owner| owner.kind == "ReplicaSet"),
        container: container.clone(),
        is_plugin: false,
        trouble,
    }
}

/// The driver's plugin on one node.
pub fn plugin(view: &View, driver: &Name, node: &Name) -> DriverHealth {
    if driver.is_empty() || node.is_empty() {
        return DriverHealth::default();
    }
    let members = driver_pods::plugins(view, driver, node);
    let is_registered = view.named::<CsiNode>(Kind::CSINode, node).present().map(|registry| registry.has(driver));
    // Once the driver is registered, no mount passes through the registrar.
    let roles: &[Role] = if is_registered == Some(true) { &[Role::Plugin] } else { &[Role::Plugin, Role::Registrar] };
    let at_work = members.iter().map(|member| Focus { is_plugin: true, ..judge(view, *member, roles) }).collect();
    let mut health = DriverHealth::of(driver, &members, at_work);
    if is_registered == Some(true) && !members.is_empty() {
        return health;
    }
    let peer = view.list::<CsiNode>(Lookup::CsiNodesOfDriver(driver.clone())).find(|peer| peer.name != *node);
    health.problems.extend((is_registered == Some(false)).then(|| Problem::Unregistered(node.clone(), peer.map(drop))));
    // A dump may hold another node's plugin and lack this one's.
    let is_lacking = members.is_empty()
        && (is_registered != Some(true)
            || view.completeness(Kind::Pod, &Name::default()) == Some(Confidence::Confirmed));
    let elsewhere =
        peer.present().filter(|_| is_lacking).and_then(|it| driver_pods::plugins(view, driver, &it.name).pop());
    health.problems.extend(elsewhere.map(|it| Problem::NoPod(node.clone(), DriverWorkload::of(view, it.pod))));
    health
}
