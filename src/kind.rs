//! The kinds of object that volume-doctor reads, and where the API server keeps them.

macro_rules! kinds {
    ($($kind:ident $api_version:literal $plural:literal $namespaced:literal,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Kind { $($kind),+ }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => stringify!($kind)),+ }
            }

            pub fn api_version(self) -> &'static str {
                match self { $(Self::$kind => $api_version),+ }
            }

            pub fn plural(self) -> &'static str {
                match self { $(Self::$kind => $plural),+ }
            }

            pub fn is_namespaced(self) -> bool {
                match self { $(Self::$kind => $namespaced),+ }
            }
        }
    };
}

kinds! {
    Pod "v1" "pods" true,
    PersistentVolumeClaim "v1" "persistentvolumeclaims" true,
    PersistentVolume "v1" "persistentvolumes" false,
    VolumeAttachment "storage.k8s.io/v1" "volumeattachments" false,
    Node "v1" "nodes" false,
    CSINode "storage.k8s.io/v1" "csinodes" false,
    CSIDriver "storage.k8s.io/v1" "csidrivers" false,
    StorageClass "storage.k8s.io/v1" "storageclasses" false,
    Deployment "apps/v1" "deployments" true,
    ReplicaSet "apps/v1" "replicasets" true,
    StatefulSet "apps/v1" "statefulsets" true,
    DaemonSet "apps/v1" "daemonsets" true,
    Event "v1" "events" true,
    Lease "coordination.k8s.io/v1" "leases" true,
    VolumeSnapshot "snapshot.storage.k8s.io/v1" "volumesnapshots" true,
    HorizontalPodAutoscaler "autoscaling/v2" "horizontalpodautoscalers" true,
    PodDisruptionBudget "policy/v1" "poddisruptionbudgets" true,
    Namespace "v1" "namespaces" false,
    SubjectAccessReview "authorization.k8s.io/v1" "subjectaccessreviews" false,
    PodCensus "volumedoctor.dev/v1alpha1" "podcensuses" false,
    SnapshotScope "volumedoctor.dev/v1alpha1" "snapshotscopes" false,
}

impl Kind {
    /// The kinds that the rules depend on.
    pub const CORE: &[Self] = &[
        Self::Pod,
        Self::PersistentVolumeClaim,
        Self::PersistentVolume,
        Self::VolumeAttachment,
        Self::Node,
        Self::CSINode,
        Self::CSIDriver,
        Self::StorageClass,
        Self::Deployment,
        Self::ReplicaSet,
        Self::StatefulSet,
        Self::DaemonSet,
        Self::Event,
    ];

    /// The kinds that sharpen a few causes or guard remediation.
    pub const OPTIONAL: &[Self] =
        &[Self::Lease, Self::VolumeSnapshot, Self::HorizontalPodAutoscaler, Self::PodDisruptionBudget, Self::Namespace];

    /// Answers that cannot be watched, and are asked for when a rule looks for one.
    pub const ASKED: &[Self] = &[Self::SubjectAccessReview, Self::PodCensus];

    /// The kind of an object with this `kind` and `apiVersion`. Any version will do, but a custom resource that
    /// shares a built-in kind's name (Longhorn has a Node and a VolumeAttachment) is not that kind.
    pub fn identify(name: &str, api_version: Option<&str>) -> Option<Self> {
        let kind = Self::ALL.iter().copied().find(|kind| kind.name() == name)?;
        let Some(group) = api_version.filter(|version| !version.is_empty()).map(group_of) else { return Some(kind) };
        let former_or_newer_group = match kind {
            Self::Event => group == "events.k8s.io",
            Self::Deployment | Self::ReplicaSet | Self::DaemonSet => group == "extensions",
            _ => false,
        };
        (group == kind.group() || former_or_newer_group).then_some(kind)
    }

    pub fn group(self) -> &'static str {
        group_of(self.api_version())
    }
}

fn group_of(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
