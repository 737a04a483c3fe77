//! What logs say of volumes, as the readers hand it to the rules. Anyone can write such text.

use crate::{cause::Stage, time::Time};

/// The kind of the evidence that comes from a log.
pub const LOG: &str = "Log";

/// A step in a volume's life, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operation {
    Provision,
    Schedule,
    Attach,
    /// The kubelet waits for the attach, and does not know why.
    AwaitAttach,
    /// Mounting once for the node.
    MountDevice,
    /// Mounting for one Pod.
    SetUp,
    Expand,
    /// Unmounting for one Pod.
    TearDown,
    UnmountDevice,
    Detach,
    Delete,
    /// A driver's error that does not say which call failed.
    Unstated,
    /// A sidecar takes its Lease and lists objects, or registers its driver, before it works on any volume.
    Start,
}

impl Operation {
    pub fn stage(self) -> Stage {
        match self {
            Self::Provision | Self::Expand | Self::Start => Stage::Claim,
            Self::Schedule => Stage::Schedule,
            Self::Attach | Self::AwaitAttach => Stage::Attach,
            Self::MountDevice | Self::SetUp | Self::Unstated => Stage::Mount,
            Self::TearDown | Self::UnmountDevice | Self::Detach | Self::Delete => Stage::Release,
        }
    }

    pub fn is_for_one_pod(self) -> bool {
        matches!(self, Self::Schedule | Self::AwaitAttach | Self::SetUp | Self::TearDown)
    }
}

/// Who wrote a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Component {
    Kubelet,
    ControlPlane,
    Attacher,
    Provisioner,
    Resizer,
    Registrar,
    Driver,
}

impl Component {
    pub fn name(self) -> &'static str {
        match self {
            Self::Kubelet => "kubelet",
            Self::ControlPlane => "control plane",
            Self::Attacher => "attacher",
            Self::Provisioner => "provisioner",
            Self::Resizer => "resizer",
            Self::Registrar => "registrar",
            Self::Driver => "driver",
        }
    }
}

macro_rules! about {
    ($($(#[$doc:meta])* $field:ident,)+) => {
        /// The names that a line gives. Each is empty where it gives none.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct About { $($(#[$doc])* pub $field: String,)+ }

        impl About {
            /// With the other's names where it has none.
            pub fn or(mut self, other: &Self) -> Self {
                $(if self.$field.is_empty() { self.$field.clone_from(&other.$field) })+
                self
            }

            pub fn bytes(&self) -> usize {
                size_of::<Self>() $(+ self.$field.len())+
            }
        }
    };
}

about! {
    /// Of the Pod or the claim.
    namespace,
    pod,
    pod_uid,
    /// As the kubelet calls it: the PV's name, or else the name in the Pod.
    volume,
    /// The kubelet's plugin, such as `nfs` or `configmap`.
    plugin,
    claim,
    claim_uid,
    class,
    pv,
    handle,
    /// The hash of the handle, which names the folder where the node mounts it.
    staging,
    attachment,
    node,
    driver,
}

impl About {
    /// The names that mean one volume throughout the cluster.
    pub fn ids(&self) -> Vec<String> {
        let claim = (!self.claim.is_empty()).then(|| format!("{}/{}", self.namespace, self.claim));
        // A provisioner names the PV after its claim's UID.
        let future_pv = (!self.claim_uid.is_empty()).then(|| format!("pvc-{}", self.claim_uid));
        let plain = [&self.attachment, &self.pv, last_part(&self.handle), &self.staging].map(str::to_owned);
        future_pv.into_iter().chain(plain).chain(claim).filter(|id| !id.is_empty()).collect()
    }
}

/// A handle that is a path is logged now whole, and now by the disk's name.
pub fn last_part(handle: &str) -> &str {
    let is_path = handle.starts_with("projects/") || handle.starts_with("/subscriptions/");
    handle.rsplit('/').next().filter(|_| is_path).unwrap_or(handle)
}

/// A host's name and its Node's often differ by the domain.
pub fn short_host(name: &str) -> &str {
    if name.starts_with(|c: char| c.is_ascii_digit()) { name } else { name.split('.').next().unwrap_or(name) }
}

/// An operation on a volume whose last outcome in the logs is an error.
#[derive(Clone, Debug, PartialEq)]
pub struct Trouble {
    pub operation: Operation,
    pub component: Component,
    pub about: About,
    /// Those that differ, since it last succeeded. Never empty.
    pub errors: Vec<LoggedError>,
    /// Whether its lines give a year and a zone. If not, its times are only a guess.
    pub is_dated: bool,
    /// Its log goes on long after the last error, with no retry.
    pub has_lapsed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LoggedError {
    pub message: String,
    pub first: Time,
    pub last: Time,
}

impl Trouble {
    pub fn first(&self) -> Time {
        self.errors.iter().map(|error| error.first).min().unwrap_or_default()
    }

    pub fn last(&self) -> Time {
        self.errors.iter().map(|error| error.last).max().unwrap_or_default()
    }
}
