//! The programs, and how each tells its version.

use std::path::Path;
use std::process::Command;

use super::command::run;

/// Distributions each package another Prometheus, and the alerts work with any from this one on.
const OLDEST_PROMETHEUS: [u32; 3] = [2, 40, 0];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tool {
    Etcd,
    Etcdctl,
    ApiServer,
    ControllerManager,
    Scheduler,
    Kubectl,
    Kubelet,
    Helm,
    Prometheus,
    Promtool,
}

impl Tool {
    pub fn program(self) -> &'static str {
        match self {
            Self::Etcd => "etcd",
            Self::Etcdctl => "etcdctl",
            Self::ApiServer => "kube-apiserver",
            Self::ControllerManager => "kube-controller-manager",
            Self::Scheduler => "kube-scheduler",
            Self::Kubectl => "kubectl",
            Self::Kubelet => "kubelet",
            Self::Helm => "helm",
            Self::Prometheus => "prometheus",
            Self::Promtool => "promtool",
        }
    }

    /// As conda-forge names it.
    pub(super) fn package(self) -> &'static str {
        match self {
            Self::Etcd | Self::Etcdctl => "etcd",
            Self::ApiServer | Self::ControllerManager | Self::Scheduler => "kubernetes-server",
            Self::Kubectl => "kubernetes-client",
            Self::Kubelet => "kubernetes-node",
            Self::Helm => "kubernetes-helm",
            Self::Prometheus | Self::Promtool => "prometheus",
        }
    }

    pub(super) fn is_of_prometheus(self) -> bool {
        matches!(self, Self::Prometheus | Self::Promtool)
    }

    /// The tools that one download brings, itself included.
    pub(super) fn bundle(self) -> Vec<Self> {
        if self.is_of_prometheus() { vec![Self::Prometheus, Self::Promtool] } else { vec![self] }
    }

    /// The versions that [`Tool::accepts`], in words.
    pub(super) fn wanted(self, pinned: &str) -> String {
        let [major, minor, _] = OLDEST_PROMETHEUS;
        if self.is_of_prometheus() { format!("{major}.{minor} or later") } else { pinned.into() }
    }

    /// Whether the program at `path` runs, and has a version that will do.
    pub(super) fn accepts(self, path: &Path, pinned: &str) -> bool {
        let Ok(text) = run(Command::new(path).args(self.version_arguments())) else { return false };
        let mut words = text.split(|c: char| c != '.' && !c.is_ascii_digit());
        match self.is_of_prometheus() {
            true => words.find_map(parse_version) >= Some(OLDEST_PROMETHEUS),
            false => words.any(|word| word == pinned),
        }
    }

    /// Arguments that print the version without asking any cluster.
    fn version_arguments(self) -> &'static [&'static str] {
        match self {
            Self::Kubectl => &["version", "--client"],
            Self::Etcdctl => &["version"],
            Self::Helm => &["version", "--short"],
            _ => &["--version"],
        }
    }
}

pub(super) fn parse_version(text: &str) -> Option<[u32; 3]> {
    text.split('.').map(|part| part.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}
