//! A Pod of a storage driver: what each container is for, and what the Pod itself says of whose it is.

use super::Name;
use crate::wire;
use serde_json::{Value, json};

/// Container names, images and plugin folders that only one driver has, with the name that it takes by default.
const USUAL_NAMES: [(&str, &[&str]); 16] = [
    ("ebs.csi.aws.com", &["aws-ebs-csi-driver", "ebs-plugin"]),
    ("efs.csi.aws.com", &["aws-efs-csi-driver", "efs-plugin"]),
    ("pd.csi.storage.gke.io", &["gcp-compute-persistent-disk-csi-driver", "gce-pd-driver"]),
    ("disk.csi.azure.com", &["azuredisk-csi", "azuredisk"]),
    ("file.csi.azure.com", &["azurefile-csi", "azurefile"]),
    ("csi.vsphere.vmware.com", &["vsphere-csi-controller", "vsphere-csi-node"]),
    ("cinder.csi.openstack.org", &["cinder-csi-plugin"]),
    ("rbd.csi.ceph.com", &["csi-rbdplugin"]),
    ("cephfs.csi.ceph.com", &["csi-cephfsplugin"]),
    ("driver.longhorn.io", &["longhorn-csi-plugin"]),
    ("nfs.csi.k8s.io", &["nfsplugin", "csi-nfsplugin"]),
    ("smb.csi.k8s.io", &["smbplugin"]),
    ("dobs.csi.digitalocean.com", &["do-csi-plugin"]),
    ("csi.hetzner.cloud", &["hcloud-csi-driver"]),
    ("zfs.csi.openebs.io", &["zfs-localpv", "openebs-zfs-plugin"]),
    ("rancher.io/local-path", &["local-path-provisioner"]),
];

/// Parts of the names of containers that no attach, provision or mount passes through.
const BYSTANDERS: &str =
    "resizer snapshot liveness monitor proxy syncer metrics exporter addons omap log- -log logger fluent istio";

/// It also stands in for a driver's name, where the snapshot-controller's health is asked for.
pub const SNAPSHOT_CONTROLLER: &str = "snapshot-controller";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Attacher,
    Provisioner,
    Resizer,
    Snapshotter,
    /// The cluster's one, which belongs to no driver.
    SnapshotController,
    Registrar,
    /// The one container that serves the driver's socket.
    Plugin,
    Bystander,
}

impl Role {
    /// `None` for a container that may be the driver's own.
    fn of(container: &wire::Container) -> Option<Self> {
        let has = |word: &str| container.name.contains(word) || image_name(&container.image).contains(word);
        let provisioners = ["csi-provisioner", "external-provisioner", "local-path-provisioner", "client-provisioner"];
        if ["csi-attacher", "external-attacher"].into_iter().any(has) {
            Some(Self::Attacher)
        } else if provisioners.into_iter().any(has) {
            Some(Self::Provisioner)
        } else if ["csi-resizer", "external-resizer"].into_iter().any(has) || container.name == "resizer" {
            Some(Self::Resizer)
        } else if ["csi-snapshotter", "external-snapshotter"].into_iter().any(has) || container.name == "snapshotter" {
            Some(Self::Snapshotter)
        } else if has(SNAPSHOT_CONTROLLER) && !has("operator") {
            Some(Self::SnapshotController)
        } else if ["driver-registrar", "csi-registrar"].into_iter().any(has) {
            Some(Self::Registrar)
        } else {
            BYSTANDERS.split(' ').any(has).then_some(Self::Bystander)
        }
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Identity {
    /// An argument, a variable or its plugin folder names the driver.
    Stated(Name),
    /// It runs a well-known driver, which has this name unless a distribution prefixes it.
    Usual(&'static str),
    Unstated,
}

/// A Pod that runs one of the sidecars that have a role.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct DriverPod {
    pub account: Name,
    /// Its sidecars then hold their Leases under the node's name.
    pub on_host_network: bool,
    pub identity: Identity,
    pub containers: Box<[DriverContainer]>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct DriverContainer {
    pub name: Name,
    /// Its image, without the tag.
    pub repository: Name,
    pub role: Role,
    /// Why it is not running, if it is failing to.
    pub failure: Name,
}

impl DriverPod {
    pub fn new(pod: &wire::Pod) -> Option<Self> {
        is_of_a_driver(pod).then_some(())?;
        let (containers, account) = (&pod.spec.containers, &pod.spec.service_account_name);
        let plugin = plugin_among(containers);
        let container = |(position, it): (usize, &wire::Container)| {
            let own = if plugin == Some(position) { Role::Plugin } else { Role::Bystander };
            DriverContainer::new(pod, it, Role::of(it).unwrap_or(own))
        };
        Some(Self {
            account: Name::new(if account.is_empty() { "default" } else { account }),
            on_host_network: pod.spec.host_network,
            identity: identity(pod),
            containers: containers.iter().enumerate().map(container).collect(),
        })
    }

    pub fn container(&self, role: Role) -> Option<&DriverContainer> {
        self.containers.iter().find(|container| container.role == role)
    }

    /// `None` where the Pod itself does not tell.
    pub fn serves(&self, driver: &Name) -> Option<bool> {
        match &self.identity {
            Identity::Stated(name) => Some(name == driver),
            Identity::Usual(name) => {
                Some(driver.strip_suffix(name).is_some_and(|it| it.is_empty() || it.ends_with('.')))
            }
            Identity::Unstated => None,
        }
    }
}

pub(super) fn is_of_a_driver(pod: &wire::Pod) -> bool {
    // Every such name or image has one of these, and this test runs for each Pod of the cluster.
    let hinted = |text: &str| {
        ["csi", "external-", "registrar", "provisioner", "snapshot"].iter().any(|hint| text.contains(hint))
    };
    let mut candidates = pod.spec.containers.iter().filter(|it| hinted(&it.name) || hinted(&it.image));
    candidates.any(|it| Role::of(it).is_some_and(|role| role != Role::Bystander))
}

/// The position of the driver's own container.
fn plugin_among(containers: &[wire::Container]) -> Option<usize> {
    let sidecars = containers.iter().filter(|it| Role::of(it).is_some_and(|role| role != Role::Bystander));
    let sockets: Vec<_> = sidecars.flat_map(|it| &it.volume_mounts).map(|mount| &mount.name).collect();
    let rank = |it: &wire::Container| {
        let shared_mounts = it.volume_mounts.iter().filter(|mount| sockets.contains(&&mount.name)).count();
        let is_named_so = ["csi", "plugin", "driver"].iter().any(|word| it.name.contains(word));
        (usual_name(&it.name).is_some(), usual_name(image_name(&it.image)).is_some(), shared_mounts, is_named_so)
    };
    let candidates = containers.iter().enumerate().filter(|(_, it)| Role::of(it).is_none());
    // Of equals, the last is the greatest, and we want the first.
    candidates.rev().max_by_key(|(_, it)| rank(it)).map(|(position, _)| position)
}

fn identity(pod: &wire::Pod) -> Identity {
    let containers = &pod.spec.containers;
    let paths = pod.spec.volumes.iter().filter_map(|volume| volume.host_path.as_ref());
    let folders: Vec<&str> = paths.filter_map(|host| plugin_folder(&host.path)).collect();
    let stated = containers.iter().find_map(stated_name);
    // A folder with no dot is a name of the vendor's choice, and not the driver's.
    let stated = stated.or_else(|| folders.iter().find(|folder| folder.contains('.')).map(|it| Name::new(it)));
    let marks = containers.iter().flat_map(|it| [&*it.name, image_name(&it.image)]).chain(folders);
    (stated.map(Identity::Stated))
        .or_else(|| marks.filter_map(usual_name).next().map(Identity::Usual))
        .unwrap_or(Identity::Unstated)
}

fn plugin_folder(path: &str) -> Option<&str> {
    path.split_once("/plugins/")?.1.split('/').next().filter(|folder| !matches!(*folder, "" | "kubernetes.io"))
}

fn usual_name(mark: &str) -> Option<&'static str> {
    USUAL_NAMES.iter().find(|(_, marks)| marks.contains(&mark)).map(|(name, _)| *name)
}

/// The driver's name, where a flag or a variable gives it.
fn stated_name(container: &wire::Container) -> Option<Name> {
    let lists = [&container.command, &container.args].map(|list| list.parse::<Vec<Value>>().unwrap_or_default());
    let words: Vec<&str> = lists.iter().flatten().filter_map(Value::as_str).flat_map(str::split_whitespace).collect();
    let flags = words.iter().enumerate().filter(|(_, word)| word.starts_with('-'));
    let flags = flags.filter_map(|(at, word)| word.split_once('=').or_else(|| Some((*word, *words.get(at + 1)?))));
    let variables: Vec<Value> = container.env.parse().unwrap_or_default();
    let variables = variables.iter().filter_map(|it| it["name"].as_str().zip(it["value"].as_str()));
    flags.chain(variables).find_map(|(key, value)| {
        let key = key.to_lowercase().replace(['-', '_'], "");
        let value = value.trim_matches(['"', '\'']);
        let name = match &*key {
            _ if ["drivername", "provisionername", "csiname"].iter().any(|end| key.ends_with(end)) => value,
            "driver" | "provisioner" | "csidriver" if value.contains('.') => value,
            "kubeletregistrationpath" => plugin_folder(value).filter(|folder| folder.contains('.'))?,
            _ => return None,
        };
        let is_name = name.starts_with(|c: char| c.is_ascii_alphanumeric())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "-._/".contains(c));
        is_name.then(|| Name::new(name))
    })
}

fn repository(image: &str) -> &str {
    let image = image.split('@').next().unwrap_or(image);
    image.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).map_or(image, |(repository, _)| repository)
}

/// Without its registry, path and tag.
fn image_name(image: &str) -> &str {
    repository(image).rsplit('/').next().unwrap_or_default()
}

impl DriverContainer {
    fn new(pod: &wire::Pod, container: &wire::Container, role: Role) -> Self {
        let status = pod.status.container_statuses.iter().find(|status| status.name == container.name);
        // A crash loop and a failing pull each alternate between two states, which must not read as a change.
        let failure = match status.map(|status| (&status.state.waiting, &status.state.terminated)) {
            Some((_, Some(_))) => "CrashLoopBackOff",
            Some((Some(waiting), _)) if waiting.reason == "ErrImagePull" => "ImagePullBackOff",
            Some((Some(waiting), _)) if !matches!(&*waiting.reason, "ContainerCreating" | "PodInitializing") => {
                &waiting.reason
            }
            _ => "",
        };
        let (name, repository) = (container.name.name(), Name::new(repository(&container.image)));
        Self { name, repository, role, failure: Name::new(failure) }
    }
}

impl wire::Pod<'_> {
    /// A snapshot has no arguments or variables, save the name that a driver's Pod states.
    pub fn complete(&self, redacted: &mut Value) {
        super::crash::restate(self, redacted);
        let containers = self.spec.containers.iter().enumerate().filter(|_| is_of_a_driver(self));
        for (position, name) in containers.filter_map(|(position, it)| Some((position, stated_name(it)?))) {
            redacted["spec"]["containers"][position]["args"] = json!([format!("--drivername={name}")]);
        }
    }
}
