//! Which watches there are.

use crate::{
    cluster::{Request, Resource},
    kind::Kind,
    model::{Key, Name},
    walk::SUBJECT_KINDS,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Watched {
    Of(Kind),
    Diagnoses,
    Incidents,
    Policies,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Feed {
    pub watched: Watched,
    pub namespace: Name,
}

impl Watched {
    pub fn name(self) -> &'static str {
        match self {
            Self::Of(kind) => kind.name(),
            Self::Diagnoses => "VolumeDiagnosis",
            Self::Incidents => "VolumeIncident",
            Self::Policies => "VolumeRemediationPolicy",
        }
    }

    pub fn resource(self) -> Resource {
        match self {
            Self::Of(kind) => kind.into(),
            Self::Diagnoses => Resource::DIAGNOSES,
            Self::Incidents => Resource::INCIDENTS,
            Self::Policies => Resource::POLICIES,
        }
    }

    /// The kinds to list before its first list.
    pub fn comes_after(self) -> &'static [Kind] {
        match self {
            // Which are worth their memory depends on what is stuck.
            Self::Of(Kind::Event) => &SUBJECT_KINDS,
            // Until its Node is known, each would wait to be examined as an orphan.
            Self::Of(Kind::VolumeAttachment) => &[Kind::Node],
            _ => &[],
        }
    }

    /// Most causes need no Events, so we go on where they are denied. We do wait for a watch of them that is broken.
    pub fn must_be_allowed(self) -> bool {
        self.is_required() && self != Self::Of(Kind::Event)
    }

    /// Without the others we diagnose with less, and refuse to remediate.
    pub fn is_required(self) -> bool {
        match self {
            Self::Of(kind) => Kind::CORE.contains(&kind),
            Self::Diagnoses => true,
            Self::Incidents | Self::Policies => false,
        }
    }
}

pub fn all(scope: &[Name], own: &Name) -> Vec<Feed> {
    let everywhere = [Name::default()];
    let feed = |watched, namespace: &Name| Feed { watched, namespace: namespace.clone() };
    let namespaces = |kind: Kind| if kind.is_namespaced() { scope } else { &everywhere[..] };
    let kinds = Kind::CORE.iter().chain(Kind::OPTIONAL);
    let mut feeds: Vec<_> =
        kinds.flat_map(|kind| namespaces(*kind).iter().map(|namespace| feed(Watched::Of(*kind), namespace))).collect();
    feeds.push(feed(Watched::Incidents, own));
    let own = (scope != everywhere && !scope.contains(own)).then_some(own);
    feeds.extend(scope.iter().chain(own).map(|namespace| feed(Watched::Diagnoses, namespace)));
    feeds.push(feed(Watched::Policies, &Name::default()));
    feeds
}

impl Feed {
    pub fn list(&self) -> Request {
        // Every node renews a Lease every ten seconds.
        let fields = if self.watched == Watched::Of(Kind::Lease) { "metadata.namespace!=kube-node-lease" } else { "" };
        Request::list(self.watched.resource(), &self.namespace).param("fieldSelector", fields)
    }

    pub fn covers(&self, key: &Key) -> bool {
        self.namespace.is_empty() || key.namespace == self.namespace
    }
}
