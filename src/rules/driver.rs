//! A CSI driver's own health: its controller and node Pods, its Leases, and the command that shows the right log.
//!
//! These Pods are of another namespace, so evidence names their workload, and commands select them by label.

use super::{Finding, Site, View, finding::evidence, workload};
use crate::{
    api::Evidence,
    cause::{Cause, Confidence, Stage},
    index::Lookup,
    kind::Kind,
    model::{CsiDriver, CsiNode, DriverPod, Key, Lease, Name, Pod, Role, sanitize},
    step::{Step, command},
};
use std::time::Duration;

/// Beyond a Lease's own duration: room for a slow takeover and for the holder's clock.
const LEASE_SLACK: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Health {
    pub facts: Vec<Evidence>,
    pub logs: Option<Step>,
    /// The service accounts of its Pods.
    pub accounts: Vec<Key>,
    pub is_failing: bool,
}

type Member<'i> = (&'i Pod, &'i DriverPod);

fn members<'i>(view: &View<'i>, lookup: Lookup, role: Role) -> Vec<Member<'i>> {
    let pods = view.find::<Pod>(lookup).filter(|pod| !pod.finished);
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
    let mut drivers = view.all::<CsiDriver>(Kind::CSIDriver);
    drivers.next().is_some_and(|only| only.name == *driver) && drivers.next().is_none()
}

/// The attacher or provisioner of a driver.
pub fn controller(view: &View, driver: &Name, role: Role) -> Health {
    if driver.is_empty() {
        return Health::default();
    }
    let lease_name = sanitize(&if role == Role::Attacher {
        format!("external-attacher-leader-{driver}")
    } else {
        driver.to_string()
    });
    let lease = view.find::<Lease>(Lookup::LeasesNamed(Name::new(&lease_name))).max_by_key(|lease| lease.renewed);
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
    let mut health = assess(view, &pods, role, None);
    if let Some(lease) =
        lease.filter(|lease| view.has_passed(lease.renewed + Duration::from_secs(lease.seconds) + LEASE_SLACK))
    {
        health.facts.push(evidence(
            Kind::Lease,
            &lease.key,
            format!("its leader stopped renewing it at {}", lease.renewed),
        ));
        health.is_failing = true;
    }
    health
}

/// The driver's plugin on one node.
pub fn plugin(view: &View, driver: &Name, node: &Name) -> Health {
    if driver.is_empty() || node.is_empty() {
        return Health::default();
    }
    let on = |node: &Name| {
        let mut pods = members(view, Lookup::PluginsOnNode(node.clone()), Role::Registrar);
        let is_exact = pods.iter().any(|(_, parts)| parts.plugin_folder == *driver);
        pods.retain(|member| if is_exact { member.1.plugin_folder == *driver } else { looks_like(driver, member) });
        pods
    };
    let pods = on(node);
    let mut health = assess(view, &pods, Role::Registrar, Some(node));
    let is_registered = view.named::<CsiNode>(Kind::CSINode, node).map(|registry| registry.has(driver));
    if is_registered == Some(true) && !pods.is_empty() {
        return health;
    }
    let peer = view.find::<CsiNode>(Lookup::CsiNodesOfDriver(driver.clone())).find(|peer| peer.name != *node);
    if is_registered == Some(false) {
        let peers = match peer {
            Some(_) => ", which other nodes have",
            None if view.is_whole() && view.knows_all(Kind::CSINode) => ", nor does any other node",
            None => "",
        };
        health.facts.push(evidence(Kind::CSINode, node, format!("does not list {driver}{peers}")));
    }
    if let Some((pod, _)) = peer.filter(|_| pods.is_empty()).and_then(|peer| on(&peer.name).first().copied()) {
        let (kind, key) = workload_name(view, pod);
        health.facts.push(evidence(&kind, &key, format!("runs the node plugin elsewhere, but has no Pod on {node}")));
        let compare = Step::new(format!(
            "Compare the plugin's tolerations and node selector with the taints and labels of {node}."
        ));
        health.logs = Some(
            compare.run(
                command!("kubectl describe {} {} -n {}", kind.to_lowercase(), key.name, key.namespace)
                    .filter(|_| pod.owner.is_some()),
            ),
        );
        health.is_failing = true;
    }
    health
}

fn workload_name(view: &View, pod: &Pod) -> (Name, Key) {
    match workload::workload_of(view, pod) {
        Some(owner) => (owner.kind, pod.meta.key.beside(&owner.name)),
        None => (Name::new("Namespace"), Key::global(&pod.meta.key.namespace)),
    }
}

fn assess(view: &View, pods: &[Member], role: Role, node: Option<&Name>) -> Health {
    let mut health = Health::default();
    let mut culprit = None;
    for (pod, parts) in pods {
        let failing =
            parts.containers.iter().find(|c| !c.failure.is_empty() && (c.role == role || c.role == Role::Plugin));
        let fact = match failing {
            Some(container) => Some(format!("container {} is in {}", container.name, container.failure)),
            None => (!pod.has_running_container).then(|| "a Pod of the driver is not running".to_owned()),
        };
        let (kind, key) = workload_name(view, pod);
        health.facts.extend(fact.map(|fact| evidence(kind, key, fact)).filter(|fact| !health.facts.contains(fact)));
        health.accounts.push(pod.meta.key.beside(&parts.account));
        culprit = culprit.or(failing.map(|container| (*pod, container)));
    }
    health.facts.truncate(3);
    health.accounts.sort();
    health.accounts.dedup();
    health.is_failing = !health.facts.is_empty();
    let usual = pods.first().and_then(|(pod, parts)| {
        let plugin = parts.container(Role::Plugin).filter(|_| node.is_some());
        Some((*pod, plugin.or(parts.container(role))?))
    });
    health.logs = culprit.or(usual).map(|(pod, container)| {
        let place = node.map(|node| format!(" on {node}")).unwrap_or_default();
        Step::new(format!("Read the recent log of the driver's {} container{place}.", container.name))
            .run(logs_command(view, pod, &container.name, node))
    });
    health
}

fn logs_command(view: &View, pod: &Pod, container: &Name, node: Option<&Name>) -> Option<String> {
    const IDENTIFYING: [&str; 6] =
        ["app", "app.kubernetes.io/name", "app.kubernetes.io/component", "component", "k8s-app", "role"];
    let namespace = &pod.meta.key.namespace;
    let labels = IDENTIFYING.iter().filter_map(|key| Some(format!("{key}={}", pod.labels.get(key)?)));
    let selector = labels.collect::<Vec<_>>().join(",");
    match (node, workload::workload_of(view, pod)) {
        (Some(node), _) if !selector.is_empty() => command!(
            "kubectl get pods -n {} -l {} --field-selector spec.nodeName={} -o name | xargs \
             -n 1 kubectl logs -n {} -c {} --since=15m --tail=200",
            namespace,
            selector,
            node,
            namespace,
            container
        ),
        (None, _) if !selector.is_empty() => {
            command!("kubectl logs -n {} -l {} -c {} --since=15m --tail=200 --prefix", namespace, selector, container)
        }
        (None, Some(owner)) => command!(
            "kubectl logs -n {} {}/{} -c {} --since=15m --tail=200",
            namespace,
            owner.kind.to_lowercase(),
            owner.name,
            container
        ),
        // A Pod with no label to select it by can only be named.
        _ => command!("kubectl logs -n {} {} -c {} --since=15m --tail=200", namespace, pod.meta.name(), container),
    }
}

/// DriverNotOnNode from objects, for a Pod that waits without a telling error.
pub fn missing_from_node(view: &View, site: &Site) -> Option<Finding> {
    let (driver, node) = (&site.driver, site.node());
    let is_unregistered = !driver.is_empty() && !view.named::<CsiNode>(Kind::CSINode, &node)?.has(driver);
    (is_unregistered && view.has_lasted(site.since)).then_some(())?;
    let summary = format!("Driver {driver} is not registered on {node}, so {} cannot be mounted there.", site.label());
    let health = plugin(view, driver, &node);
    Some(
        site.finding(Cause::DriverNotOnNode, Stage::Mount, Confidence::Likely, summary)
            .link("node", &node, "lacks the driver")
            .broken_at("node")
            .facts(health.facts)
            .steps(health.logs)
            .step(Step::new(
                "Get the driver's node plugin running on this node. The kubelet then mounts the volume by itself.",
            )),
    )
}
