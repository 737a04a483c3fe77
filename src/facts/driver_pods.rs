//! Which Pods are a driver's. A word in a name, or being the only Pod with sidecars, ties none to it.

use super::{View, nodes};
use crate::{
    index::Lookup,
    model::{CsiNode, DriverPod, Identity, Lease, Name, Pod, Role, sanitize},
};

#[derive(Clone, Copy)]
pub struct Member<'i> {
    pub pod: &'i Pod,
    pub parts: &'i DriverPod,
}

impl Member<'_> {
    /// A sidecar leads under its host name: the Pod's or, on the host's network, the node's.
    pub fn holds(&self, lease: &Lease) -> bool {
        let is_holder = |name: &str| !name.is_empty() && sanitize(&lease.holder) == sanitize(name);
        let (node, short_node) = (&*self.pod.node, self.pod.node.split('.').next().unwrap_or_default());
        lease.key.namespace == self.pod.meta.key.namespace
            && (is_holder(self.pod.meta.name())
                || self.parts.on_host_network && (is_holder(node) || is_holder(short_node)))
    }

    fn is_peer_of(&self, other: &Self) -> bool {
        let (one, other) = (self.pod, other.pod);
        one.meta.key == other.meta.key
            || one.owner.is_some() && one.owner == other.owner && one.meta.key.namespace == other.meta.key.namespace
    }

    fn repository(&self) -> Option<&Name> {
        self.parts.container(Role::Plugin).map(|it| &it.repository).filter(|it| !it.is_empty())
    }
}

fn running<'i>(view: &View<'i>, lookup: Lookup, role: Role) -> Vec<Member<'i>> {
    let pods = view.list::<Pod>(lookup).present().filter(|pod| !pod.finished);
    let members = pods.filter_map(|pod| Some(Member { pod, parts: pod.driver.as_deref()? }));
    members.filter(|member| member.parts.container(role).is_some()).collect()
}

pub fn plugins<'i>(view: &View<'i>, driver: &Name, node: &Name) -> Vec<Member<'i>> {
    let mut plugins = running(view, Lookup::PluginsOnNode(node.clone()), Role::Registrar);
    plugins.retain(|member| member.parts.serves(driver) == Some(true));
    plugins
}

pub struct Controllers<'i> {
    pub members: Vec<Member<'i>>,
    /// Those that nothing ties to this driver or to another.
    pub strays: Vec<Member<'i>>,
}

/// The Pods that run a driver's attacher or provisioner. `lease` is that sidecar's.
pub fn controllers<'i>(view: &View<'i>, driver: &Name, role: Role, lease: Option<&Lease>) -> Controllers<'i> {
    let all = running(view, Lookup::DriverControllers, role);
    if role == Role::SnapshotController {
        return Controllers { members: all, strays: Vec::new() };
    }
    let serving = |answer| all.iter().copied().filter(move |it| it.parts.serves(driver) == answer);
    let (mut members, mut strays): (Vec<_>, Vec<_>) = (serving(Some(true)).collect(), serving(None).collect());
    let holds = |member: &Member| lease.is_some_and(|lease| member.holds(lease));
    if !members.iter().any(holds) {
        // A well-known driver can be renamed where we do not look. Its own name in a Lease outweighs its usual one.
        let is_renamed = |it: &Member| matches!(it.parts.identity, Identity::Usual(_)) && !it.parts.on_host_network;
        let leaders: Vec<_> = serving(None).chain(serving(Some(false)).filter(is_renamed)).filter(holds).collect();
        // Two drivers' controllers can share the node that a Lease names.
        if let Some(leader) = leaders.first().filter(|first| leaders.iter().all(|it| it.is_peer_of(first))) {
            members = all.iter().copied().filter(|it| it.is_peer_of(leader)).collect();
        }
    }
    if members.is_empty() {
        let own = plugin_repository(view, driver, &strays);
        members.extend(strays.extract_if(.., |it| own.is_some() && it.repository() == own.as_ref()));
    }
    Controllers { members, strays }
}

/// The image of the driver's node plugin, unless another driver's runs the same.
fn plugin_repository(view: &View, driver: &Name, controllers: &[Member]) -> Option<Name> {
    let registered = view.list::<CsiNode>(Lookup::CsiNodesOfDriver(driver.clone())).present().take(1);
    let nodes = registered.map(|it| &it.name).chain(controllers.iter().map(|it| &it.pod.node));
    nodes.filter(|node| !node.is_empty()).find_map(|node| {
        let there = running(view, Lookup::PluginsOnNode(node.clone()), Role::Registrar);
        let own = there.iter().find(|it| it.parts.serves(driver) == Some(true))?.repository()?;
        let is_shared = there.iter().any(|it| it.parts.serves(driver) == Some(false) && it.repository() == Some(own));
        (!is_shared).then(|| own.clone())
    })
}

/// A provider that runs a driver's controller outside the cluster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Host {
    Aks,
    Gke,
    EksAutoMode,
}

pub fn host(view: &View, driver: &Name) -> Option<Host> {
    let (host, label) = match &**driver {
        "ebs.csi.eks.amazonaws.com" => return Some(Host::EksAutoMode),
        "disk.csi.azure.com" | "file.csi.azure.com" => (Host::Aks, "kubernetes.azure.com/cluster"),
        "pd.csi.storage.gke.io" => (Host::Gke, "cloud.google.com/gke-nodepool"),
        _ => return None,
    };
    (!nodes::labelled(view, &Name::new(label)).is_empty()).then_some(host)
}
