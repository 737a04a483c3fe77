//! The kinds of object that volume-doctor reads. A row of the table is the one declaration of a kind.

/// Hands the table to a macro: to `declare` below, and to those in `model/` that make `Object` and decode into it.
///
/// A row ends in the struct of `wire/` that the kind is read as, and the struct of `model/` that is kept:
/// `=> Model` if that is the kind's own, made by `Model::new(key, wire)`, and `as Model` if several kinds share it,
/// made by `Model::new(kind, key, wire)`. `new` may return `None` for an object that is not worth keeping.
macro_rules! with_kinds {
    ($take:ident) => {
        $take! {
            /// The kinds that the rules depend on. The controller watches them, and judges nothing without them.
            CORE {
                Pod "v1" "pods" Namespaced, Pod => Pod;
                PersistentVolumeClaim "v1" "persistentvolumeclaims" Namespaced, Claim => Claim;
                PersistentVolume "v1" "persistentvolumes" Cluster, PersistentVolume => PersistentVolume;
                VolumeAttachment "storage.k8s.io/v1" "volumeattachments" Cluster, Attachment => Attachment;
                Node "v1" "nodes" Cluster, Node => Node;
                CSINode "storage.k8s.io/v1" "csinodes" Cluster, CsiNode => CsiNode;
                CSIDriver "storage.k8s.io/v1" "csidrivers" Cluster, CsiDriver => CsiDriver;
                StorageClass "storage.k8s.io/v1" "storageclasses" Cluster, StorageClass => StorageClass;
                Deployment "apps/v1" "deployments" Namespaced, Workload as Workload;
                ReplicaSet "apps/v1" "replicasets" Namespaced, Workload => ReplicaSet;
                StatefulSet "apps/v1" "statefulsets" Namespaced, Workload as Workload;
                DaemonSet "apps/v1" "daemonsets" Namespaced, Workload as Workload;
                Event "v1" "events" Namespaced, Event => Event;
            }
            /// The kinds that sharpen a few causes or guard remediation. The controller watches them if it can.
            OPTIONAL {
                Lease "coordination.k8s.io/v1" "leases" Namespaced, Lease => Lease;
                VolumeSnapshot "snapshot.storage.k8s.io/v1" "volumesnapshots" Namespaced, Snapshot => Snapshot;
                VolumeSnapshotContent "snapshot.storage.k8s.io/v1" "volumesnapshotcontents" Cluster, SnapshotContent => SnapshotContent;
                VolumeSnapshotClass "snapshot.storage.k8s.io/v1" "volumesnapshotclasses" Cluster, SnapshotClass => SnapshotClass;
                HorizontalPodAutoscaler "autoscaling/v2" "horizontalpodautoscalers" Namespaced, Autoscaler => Autoscaler;
                PodDisruptionBudget "policy/v1" "poddisruptionbudgets" Namespaced, Budget => Budget;
                Namespace "v1" "namespaces" Cluster, Bare => Namespace;
            }
            /// The workloads that only `audit` and `snapshot` read.
            AUDITED {
                CronJob "batch/v1" "cronjobs" Namespaced, CronJob => CronJob;
                Job "batch/v1" "jobs" Namespaced, Job => Job;
                Rollout "argoproj.io/v1alpha1" "rollouts" Namespaced, ArgoRollout => ArgoRollout;
            }
            /// Answers that cannot be watched, and are asked for when a rule looks for one.
            ASKED {
                SubjectAccessReview "authorization.k8s.io/v1" "subjectaccessreviews" Cluster, Review => Review;
                PodCensus "volumedoctor.dev/v1alpha1" "podcensuses" Cluster, Census => Census;
            }
            /// What only `snapshot` writes.
            #[allow(dead_code, reason = "nothing enumerates these")]
            IN_FILES {
                SnapshotScope "volumedoctor.dev/v1alpha1" "snapshotscopes" Cluster, Bare;
            }
        }
    };
}
pub(crate) use with_kinds;

enum Scope {
    Namespaced,
    Cluster,
}

macro_rules! declare {
    ($($(#[$meta:meta])* $group:ident {
        $($kind:ident $api_version:literal $plural:literal $scope:ident, $($type:ident)=>+ $(as $shared:ident)?;)+
    })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Kind { $($($kind,)+)+ }

        impl Kind {
            pub const ALL: &[Self] = &[$($(Self::$kind,)+)+];
            $($(#[$meta])* pub const $group: &[Self] = &[$(Self::$kind),+];)+

            pub fn name(self) -> &'static str {
                match self { $($(Self::$kind => stringify!($kind),)+)+ }
            }

            pub fn api_version(self) -> &'static str {
                match self { $($(Self::$kind => $api_version,)+)+ }
            }

            pub fn plural(self) -> &'static str {
                match self { $($(Self::$kind => $plural,)+)+ }
            }

            pub fn is_namespaced(self) -> bool {
                matches!(match self { $($(Self::$kind => Scope::$scope,)+)+ }, Scope::Namespaced)
            }
        }
    };
}

with_kinds!(declare);

impl Kind {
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

    /// The kind of this name, if a diagnosis or the controller may read it.
    pub fn diagnosed(name: &str) -> Option<Self> {
        Self::identify(name, None).filter(|kind| !Self::AUDITED.contains(kind))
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
