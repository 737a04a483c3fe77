//! What a workload declares of the Pods to come: how many, with which volumes, and beside which others.

use super::{Claim, Key, Labels, Name, Placement, PodTerm, Requirement, Source};
use crate::wire;

pub const HOSTNAME: &str = "kubernetes.io/hostname";

/// Labels that a controller adds, with another value for each revision.
const REVISION_LABELS: [&str; 3] = ["pod-template-hash", "rollouts-pod-template-hash", "controller-revision-hash"];

#[derive(Debug, PartialEq)]
pub struct Declared {
    /// How many Pods it runs at once.
    pub count: u32,
    /// It was never in a cluster.
    pub is_manifest: bool,
    pub template: Template,
    pub claim_templates: Box<[ClaimTemplate]>,
}

impl Declared {
    pub fn new(meta: &wire::Meta, count: u32, template: &wire::Template) -> Self {
        let template = Template::new(&template.metadata.labels, &template.spec);
        Self { count, is_manifest: meta.uid.is_empty(), template, claim_templates: [].into() }
    }

    pub fn has_volumes(&self) -> bool {
        !self.template.volumes.is_empty() || !self.claim_templates.is_empty()
    }
}

/// One of a StatefulSet's `volumeClaimTemplates`.
#[derive(Debug, PartialEq)]
pub struct ClaimTemplate {
    /// Its claims' names, without the dash and ordinal that end them.
    pub stem: Box<str>,
    pub first_ordinal: u32,
    /// What they would be like. Kept only of a manifest, since a cluster has the claims themselves.
    pub claim: Option<Box<Claim>>,
}

impl ClaimTemplate {
    pub fn new(set: &Key, workload: &wire::Workload, claim: &wire::Claim) -> Self {
        Self {
            stem: format!("{}-{}", claim.metadata.name.name(), set.name).into(),
            first_ordinal: workload.spec.ordinals.start.try_into().unwrap_or(0),
            claim: workload.metadata.uid.is_empty().then(|| Box::new(Claim::new(set, claim))),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template {
    pub labels: Labels,
    /// Those that all its Pods name, and that one of them can hold.
    pub volumes: Box<[Source]>,
    pub pin: Option<Pin>,
    /// Its required podAffinity, where that is to a node.
    pub seeks: Box<[Term]>,
    /// Its required podAntiAffinity.
    pub shuns: Box<[Term]>,
    pub host_port: Option<i64>,
}

/// The one node that a Pod can go to.
#[derive(Clone, Debug, PartialEq)]
pub enum Pin {
    Node(Name),
    Hostname(Name),
}

impl Template {
    pub fn new(labels: &wire::Pairs, spec: &wire::PodSpec) -> Self {
        let terms = |affinity: &wire::PodAffinity| {
            Vec::from_iter(affinity.required.iter().filter_map(|term| Term::of_template(labels, term)))
        };
        let volumes = spec.volumes.iter().filter(|volume| volume.ephemeral.is_none() && Source::can_be_held(volume));
        let placement = Placement::new(spec);
        Self {
            labels: Labels::new(labels),
            volumes: volumes.map(|volume| Source::of_pod_volume("", volume)).collect(),
            pin: pin(&spec.node_name.name(), Some(&placement)),
            seeks: terms(&spec.affinity.pod_affinity).into_iter().filter(Term::binds_to_a_node).collect(),
            shuns: terms(&spec.affinity.pod_anti_affinity).into(),
            host_port: placement.demand.host_ports.first().copied(),
        }
    }

    /// As much of it as the index keeps of a Pod.
    pub fn of_pod(pod: &super::Pod) -> Self {
        let placement = pod.startup.as_ref().map(|startup| &*startup.placement);
        let seeks = placement.iter().flat_map(|it| &it.seeks).filter_map(Term::new);
        let sources = pod.volumes.iter().map(|volume| &volume.source);
        Self {
            labels: pod.labels.clone(),
            volumes: sources.filter(|it| matches!(it, Source::Claim(_) | Source::Disk(_))).cloned().collect(),
            pin: pin(&pod.node, placement),
            seeks: seeks.filter(Term::binds_to_a_node).collect(),
            ..Self::default()
        }
    }
}

fn pin(node: &Name, placement: Option<&Placement>) -> Option<Pin> {
    if !node.is_empty() {
        return Some(Pin::Node(node.clone()));
    }
    let Placement { selector, affinity, .. } = placement?;
    let only_term = affinity.0.iter().filter(|_| affinity.0.len() == 1).flat_map(|term| term.0.iter());
    let requirement = selector.0.iter().chain(only_term).find(|it| it.names_one_node())?;
    let name = requirement.values.first()?.clone();
    Some(if requirement.key == HOSTNAME { Pin::Hostname(name) } else { Pin::Node(name) })
}

/// A term of affinity or anti-affinity.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    pub topology: Name,
    pub requirements: Box<[Requirement]>,
    /// As in `PodTerm`.
    namespaces: Option<Box<[Name]>>,
    /// `Some(true)` if it selects only Pods of its own revision, and `Some(false)` if only others.
    same_revision: Option<bool>,
}

impl Term {
    fn new(term: &PodTerm) -> Option<Self> {
        let requirements = term.selector.as_ref()?.0.iter().cloned().collect();
        let (topology, namespaces) = (term.topology.clone(), term.namespaces.clone());
        Some(Self { topology, requirements, namespaces, same_revision: None })
    }

    /// The API server merges `matchLabelKeys` into the selector of a Pod, but not of a template.
    fn of_template(labels: &wire::Pairs, wire: &wire::PodTerm) -> Option<Self> {
        let mut term = Self::new(&PodTerm::new(wire))?;
        let mut requirements = Vec::from(std::mem::take(&mut term.requirements));
        for (keys, operator) in [(&wire.match_label_keys, "In"), (&wire.mismatch_label_keys, "NotIn")] {
            for key in keys {
                if REVISION_LABELS.contains(&&**key) {
                    term.same_revision = Some(operator == "In");
                }
                requirements.extend(labels.get(key).map(|value| Requirement::new(key, operator, [value])));
            }
        }
        Some(Self { requirements: requirements.into(), ..term })
    }

    /// One that selects every Pod is met on every node.
    fn binds_to_a_node(&self) -> bool {
        self.topology == HOSTNAME && self.requirements.iter().any(|it| !it.admits(None))
    }

    /// For a Pod of the term's own namespace, whose labels `label` looks up.
    pub fn selects(&self, namespace: &Name, is_same_revision: bool, label: impl Fn(&str) -> Option<Name>) -> bool {
        self.namespaces.as_deref().is_none_or(|listed| listed.is_empty() || listed.contains(namespace))
            && self.same_revision.is_none_or(|wanted| wanted == is_same_revision)
            && self.requirements.iter().all(|it| it.admits(label(&it.key).as_ref()))
    }
}
