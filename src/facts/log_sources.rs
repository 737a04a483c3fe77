//! The containers of a driver that a call passes through, and whose logs can therefore tell why it fails.

use super::{
    View, driver,
    driver_pods::{self, Member},
};
use crate::model::{Key, Name, Role};

/// Where no Lease names the leader, any replica may be it.
const MOST_REPLICAS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Container {
    pub pod: Key,
    pub name: Name,
    pub role: Role,
    pub node: Name,
    /// It waits to be restarted, and what it had to say is in the log of its last run.
    pub has_crashed: bool,
}

pub fn of_plugin(view: &View, driver: &Name, node: &Name) -> Vec<Container> {
    if driver.is_empty() || node.is_empty() {
        return Vec::new();
    }
    driver_pods::plugins(view, driver, node).into_iter().filter_map(|it| container(view, it, Role::Plugin)).collect()
}

/// The leader's attacher or provisioner, and the driver that it calls.
pub fn of_controller(view: &View, driver: &Name, role: Role) -> Vec<Container> {
    if driver.is_empty() {
        return Vec::new();
    }
    let found = view.shared((driver.clone(), role), |view, (driver, role)| {
        let lease = driver::lease_of(view, driver, *role);
        let mut members = driver_pods::controllers(view, driver, *role, lease).members;
        if let Some(leader) = members.iter().find(|member| lease.is_some_and(|lease| member.holds(lease))) {
            members = vec![*leader];
        }
        let of_member = |member: Member| {
            let called = match member.parts.container(Role::Plugin) {
                Some(_) => Vec::from_iter(container(view, member, Role::Plugin)),
                // Sidecars with no driver beside them, as Longhorn's, call their own node's plugin.
                None => of_plugin(view, driver, &member.pod.node),
            };
            Vec::from_iter(container(view, member, *role).into_iter().chain(called))
        };
        let readable = members.into_iter().map(of_member).filter(|containers| !containers.is_empty());
        Vec::from_iter(readable.take(MOST_REPLICAS).flatten())
    });
    found.to_vec()
}

/// None if it never started, or if its kubelet, which serves the log, is away.
fn container(view: &View, Member { pod, parts }: Member, role: Role) -> Option<Container> {
    let container = parts.container(role)?;
    let has_crashed = container.failure == "CrashLoopBackOff";
    let has_run = has_crashed || container.failure.is_empty() && pod.has_running_container;
    (has_run && !driver::is_node_down(view, pod)).then(|| Container {
        pod: pod.meta.key.clone(),
        name: container.name.clone(),
        role,
        node: pod.node.clone(),
        has_crashed,
    })
}
