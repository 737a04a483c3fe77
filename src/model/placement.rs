//! What a Pod asks of a node, and what the Pods that are there already take of it.

use super::{Affinity, Key, Labels, Name, Selector, Taint, amount};
use crate::wire;
use std::collections::BTreeMap;

/// What a Pod asks of a node.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    pub selector: Selector,
    pub affinity: Affinity,
    pub tolerations: Box<[Taint]>,
    pub demand: Demand,
    /// Its required podAffinity.
    pub seeks: Box<[PodTerm]>,
    /// Its hard spread constraints, each with its maxSkew.
    pub spreads: Box<[(PodTerm, usize)]>,
    pub claims_devices: bool,
}

impl Placement {
    pub fn new(spec: &wire::PodSpec) -> Self {
        let spread = |spread: &wire::Spread| {
            let selector = spread.label_selector.as_ref().map(Selector::new);
            let term = PodTerm { topology: spread.topology_key.name(), selector, namespaces: Some([].into()) };
            (term, spread.max_skew.try_into().unwrap_or(0))
        };
        let hard = spec.topology_spread_constraints.iter().filter(|it| it.when_unsatisfiable != "ScheduleAnyway");
        Self {
            selector: Selector::equal_to(&spec.node_selector),
            affinity: Affinity::new(&spec.affinity.node_affinity.required.node_selector_terms),
            tolerations: spec.tolerations.iter().map(Taint::new).collect(),
            demand: Demand::new(spec),
            seeks: spec.affinity.pod_affinity.required.iter().map(PodTerm::new).collect(),
            spreads: hard.map(spread).collect(),
            claims_devices: !spec.resource_claims.is_empty(),
        }
    }
}

/// What a Pod takes from others, wherever it runs.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Demand {
    /// As the scheduler counts them, in thousandths.
    pub requests: Box<[(Name, i64)]>,
    pub host_ports: Box<[i64]>,
    /// Its required podAntiAffinity.
    pub shuns: Box<[PodTerm]>,
}

impl Demand {
    pub fn new(spec: &wire::PodSpec) -> Self {
        // The API server fills that in for a Pod, but not for a template.
        let on_host = |port: &wire::Port| if spec.host_network { port.container_port } else { port.host_port };
        let ports = spec.all_containers().flat_map(|container| &container.ports).map(on_host);
        Self {
            requests: requests(spec).into_iter().filter(|(_, wanted)| *wanted > 0).collect(),
            host_ports: ports.filter(|port| *port != 0).collect(),
            shuns: spec.affinity.pod_anti_affinity.required.iter().map(PodTerm::new).collect(),
        }
    }

    pub fn of(&self, resource: &Name) -> i64 {
        self.requests.iter().find(|(name, _)| name == resource).map_or(0, |(_, wanted)| *wanted)
    }
}

pub fn thousandths(quantity: &Name) -> i64 {
    (amount(quantity).unwrap_or(0.0) * 1000.0).round() as i64
}

/// The larger of what runs for good and what the hungriest init container needs beside the sidecars before it.
fn requests(spec: &wire::PodSpec) -> BTreeMap<Name, i64> {
    let parsed = |(resource, amount): &(wire::Str, wire::Str)| (resource.name(), thousandths(&amount.name()));
    let plus = |mut sum: BTreeMap<Name, i64>, more: BTreeMap<Name, i64>| {
        for (resource, wanted) in more {
            sum.entry(resource).and_modify(|total| *total = total.saturating_add(wanted)).or_insert(wanted);
        }
        sum
    };
    // A request that is left out is the limit.
    let of = |it: &wire::Container| it.resources.limits.0.iter().chain(&it.resources.requests.0).map(parsed).collect();
    let (mut sidecars, mut peaks) = (BTreeMap::new(), Vec::new());
    for container in &spec.init_containers {
        let together = plus(sidecars.clone(), of(container));
        if container.restart_policy == "Always" { sidecars = together } else { peaks.extend(together) }
    }
    let mut total = spec.containers.iter().map(of).fold(sidecars, plus);
    for (resource, peak) in peaks {
        total.entry(resource).and_modify(|wanted| *wanted = peak.max(*wanted)).or_insert(peak);
    }
    total.extend(spec.resources.requests.0.iter().map(parsed));
    plus(total, spec.overhead.0.iter().map(parsed).collect())
}

/// Some Pods, and the node label that says what counts as near them.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct PodTerm {
    pub topology: Name,
    /// `None` selects no Pod.
    pub selector: Option<Selector>,
    /// Empty for that of the term's own Pod. `None` where they are selected by label, and so could be any.
    pub namespaces: Option<Box<[Name]>>,
}

impl PodTerm {
    pub fn new(term: &wire::PodTerm) -> Self {
        Self {
            topology: term.topology_key.name(),
            selector: term.label_selector.as_ref().map(Selector::new),
            namespaces: term
                .namespace_selector
                .is_none()
                .then(|| term.namespaces.iter().map(wire::Str::name).collect()),
        }
    }

    /// `home` is the namespace of the term's own Pod.
    pub fn selects(&self, home: &Name, namespace: &Name, labels: &Labels) -> bool {
        let is_in_reach = match self.namespaces.as_deref() {
            Some([]) => home == namespace,
            listed => listed.is_none_or(|listed| listed.contains(namespace)),
        };
        is_in_reach && self.selector.as_ref().is_some_and(|selector| selector.matches(labels))
    }
}

/// Every placed, unfinished Pod of one node or namespace. The index keeps few Pods, so this is asked for when needed.
#[derive(Debug, PartialEq)]
pub struct Census(pub Box<[Resident]>);

#[derive(Debug, PartialEq)]
pub struct Resident {
    pub key: Key,
    pub node: Name,
    pub labels: Labels,
    pub is_leaving: bool,
    pub demand: Demand,
}

impl Census {
    pub const OF_NODE: &str = "node/";
    pub const OF_NAMESPACE: &str = "namespace/";

    pub fn key(scope: &str, name: &Name) -> Key {
        Key::global(&Name::new(&format!("{scope}{name}")))
    }

    pub fn new(_: &Key, census: &wire::Census) -> Self {
        let resident = |wire::Pod { metadata, spec, .. }: &wire::Pod| Resident {
            key: Key::new(&metadata.namespace.name(), &metadata.name.name()),
            node: spec.node_name.name(),
            labels: Labels::new(&metadata.labels),
            is_leaving: !metadata.deletion_timestamp.is_empty(),
            demand: Demand::new(spec),
        };
        Self(census.pods.iter().filter(|pod| !pod.spec.node_name.is_empty()).map(resident).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{Value, json};

    fn cpu(spec: Value) -> i64 {
        Demand::new(&serde_json::from_str(&spec.to_string()).unwrap()).of(&Name::new("cpu"))
    }

    #[test]
    fn requests_are_counted_as_the_scheduler_does() {
        let wanting = |cpu: &str| json!({"resources": {"requests": {"cpu": cpu}, "limits": {"cpu": "9"}}});
        let sidecar = json!({"restartPolicy": "Always", "resources": {"limits": {"cpu": "1"}}});
        assert_eq!(cpu(json!({"containers": [wanting("100m"), wanting("0.2")]})), 300);
        assert_eq!(cpu(json!({"containers": [wanting("1")], "initContainers": [wanting("2"), wanting("3")]})), 3000);
        assert_eq!(cpu(json!({"containers": [wanting("2")], "initContainers": [sidecar, wanting("1")]})), 3000);
        assert_eq!(cpu(json!({"containers": [wanting("1")], "initContainers": [sidecar, wanting("3")]})), 4000);
        assert_eq!(cpu(json!({"containers": [wanting("1")], "initContainers": [wanting("3"), sidecar]})), 3000);
        let whole =
            json!({"containers": [wanting("1")], "resources": {"requests": {"cpu": "4"}}, "overhead": {"cpu": "250m"}});
        assert_eq!(cpu(whole), 4250);
    }
}
