//! What differs between storage systems: how to look a disk, a machine or the backend up.

use super::Names;
use crate::cause::Stage;
use crate::facts::machine;
use crate::step::{Step, command};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum System {
    Ebs,
    Efs,
    AzureDisk,
    AzureFile,
    GcePd,
    Cinder,
    Manila,
    Vsphere,
    DigitalOcean,
    Hetzner,
    Linode,
    Oci,
    Ceph,
    Longhorn,
    Trident,
    Linstor,
    Portworx,
    Smb,
    SecretsStore,
    Other,
}

/// Parts of driver names, since Rook and others prefix them.
const SYSTEMS: &[(&str, System)] = &[
    ("ebs.csi.aws", System::Ebs),
    ("ebs.csi.eks", System::Ebs),
    ("efs.csi.aws", System::Efs),
    ("disk.csi.azure", System::AzureDisk),
    ("file.csi.azure", System::AzureFile),
    ("pd.csi.storage.gke", System::GcePd),
    ("cinder.csi", System::Cinder),
    ("manila.csi", System::Manila),
    ("csi.vsphere", System::Vsphere),
    ("csi.digitalocean", System::DigitalOcean),
    ("csi.hetzner", System::Hetzner),
    ("csi.linode", System::Linode),
    ("blockvolume.csi.oraclecloud", System::Oci),
    ("csi.ceph", System::Ceph),
    ("longhorn", System::Longhorn),
    ("trident", System::Trident),
    ("linstor", System::Linstor),
    ("portworx", System::Portworx),
    ("smb.csi", System::Smb),
    ("secrets-store", System::SecretsStore),
];

impl Names<'_> {
    pub fn system(&self) -> System {
        SYSTEMS.iter().find(|(part, _)| self.driver.contains(part)).map_or(System::Other, |(_, system)| *system)
    }

    /// Without a region, `aws` looks in the user's default one and finds nothing.
    pub fn in_region(&self, command: Option<String>) -> Option<String> {
        Some(command? + &command!(" --region {}", self.region).unwrap_or_default())
    }
}

/// Looks the disk up where it lives. `purpose` finishes the sentence.
pub fn disk(names: &Names, purpose: &str) -> Step {
    let by_handle = command!("kubectl describe pv {}", names.persistent_volume);
    match disk_command(names) {
        None if by_handle.is_some() => {
            Step::new(format!("Take the volume's source from its PV, look it up in the storage system and {purpose}."))
                .run(by_handle)
        }
        command => Step::new(format!("Look the volume up in the storage system and {purpose}.")).run(command),
    }
}

fn disk_command(names: &Names) -> Option<String> {
    let handle = names.handle;
    let parts = |separator| handle.split(separator).collect::<Vec<_>>();
    match names.system() {
        System::Ebs => {
            names.in_region(command!("aws ec2 describe-volumes --volume-ids {}", handle.rsplit('/').next()?))
        }
        System::Efs => names.in_region(command!("aws efs describe-file-systems --file-system-id {}", efs_id(handle)?)),
        System::AzureDisk => command!("az disk show --ids {}", handle),
        System::AzureFile => match parts('#')[..] {
            [group, account, share, ..] => {
                command!("az storage share-rm show -g {} --storage-account {} -n {}", group, account, share)
            }
            _ => None,
        },
        System::GcePd => match parts('/')[..] {
            // A migrated in-tree volume's handle does not say where the disk is.
            [_, "UNSPECIFIED", _, _, _, name] => command!("gcloud compute disks list --filter=name={}", name),
            [_, project, "zones", zone, _, name] => {
                command!("gcloud compute disks describe {} --zone {} --project {}", name, zone, project)
            }
            [_, project, "regions", region, _, name] => {
                command!("gcloud compute disks describe {} --region {} --project {}", name, region, project)
            }
            _ => None,
        },
        System::Cinder => command!("openstack volume show {}", handle),
        System::Manila => command!("openstack share show {}", handle),
        // In a guest cluster the handle names a claim on the Supervisor.
        System::Vsphere if !names.tanzu_guest => command!("govc volume.ls -l {}", handle),
        System::DigitalOcean => command!("doctl compute volume get {}", handle),
        System::Hetzner => command!("hcloud volume describe {}", handle),
        System::Linode => command!("linode-cli volumes view {}", handle.split('-').next()?),
        System::Oci => command!("oci bv volume get --volume-id {}", handle),
        System::Longhorn => command!("kubectl describe volumes.longhorn.io {} -n longhorn-system", handle),
        System::Trident => command!("tridentctl get volume {} -n trident -o yaml", handle),
        System::Linstor => command!("linstor resource list --resources {}", handle),
        System::Portworx => command!("pxctl volume inspect {}", handle),
        _ => None,
    }
}

pub fn efs_id(handle: &str) -> Option<&str> {
    handle.split(':').find(|part| part.starts_with("fs-"))
}

/// Looks the node's machine up at the provider, or shows the ID to look it up by.
pub fn machine(names: &Names, purpose: &str) -> Step {
    let node = names.node;
    let by_name = match names.system() {
        System::Ebs => {
            names.in_region(command!("aws ec2 describe-instances --filters Name=private-dns-name,Values={}", node))
        }
        System::GcePd => command!("gcloud compute instances list --filter=name={}", node),
        System::Cinder => command!("openstack server show {}", node),
        System::Vsphere => command!("govc vm.info {}", node),
        System::DigitalOcean => command!("doctl compute droplet get {}", node),
        System::Hetzner => command!("hcloud server describe {}", node),
        System::Longhorn => command!("kubectl describe nodes.longhorn.io {} -n longhorn-system", node),
        System::Trident => command!("tridentctl get node {} -n trident -o wide", node),
        System::Linstor => command!("linstor node list --nodes {}", node),
        _ => None,
    };
    // These know a node by its name, whoever provides the machine.
    let is_in_cluster = matches!(names.system(), System::Longhorn | System::Trident | System::Linstor);
    let command = machine_command(names.machine).filter(|_| !is_in_cluster).or(by_name);
    let command = command.or_else(|| command!("kubectl get node {} -o jsonpath='{.spec.providerID}'", node));
    Step::new(format!("Look up the machine behind {} at the provider and {purpose}.", names.the_node())).run(command)
}

/// Shows the machine that has this providerID.
pub fn machine_command(id: &str) -> Option<String> {
    let (provider, path) = id.split_once("://").unwrap_or(("oci", id));
    match (provider, &path.trim_start_matches('/').split('/').collect::<Vec<_>>()[..]) {
        ("aws", [.., instance]) if instance.starts_with("i-") => {
            let region = machine::aws_region_of(id).and_then(|region| command!(" --region {}", region));
            Some(command!("aws ec2 describe-instances --instance-ids {}", instance)? + &region.unwrap_or_default())
        }
        ("gce", [project, zone, name]) => {
            command!("gcloud compute instances describe {} --zone {} --project {}", name, zone, project)
        }
        ("azure", [_, subscription, _, group, _, _, "virtualMachineScaleSets", set, _, number]) => command!(
            "az vmss get-instance-view --subscription {} -g {} -n {} --instance-id {}",
            subscription,
            group,
            set,
            number
        ),
        ("azure", [.., "virtualMachines", _]) => command!("az vm get-instance-view --ids {}", path),
        ("openstack", [server]) => command!("openstack server show {}", server),
        ("openstack", [region, server]) => command!("openstack --os-region-name {} server show {}", region, server),
        ("vsphere", [uuid]) => command!("govc vm.info -vm.uuid {}", uuid),
        ("digitalocean", [droplet]) => command!("doctl compute droplet get {}", droplet),
        ("hcloud", [server]) => command!("hcloud server describe {}", server),
        ("linode", [linode]) => command!("linode-cli linodes view {}", linode),
        ("oci", [ocid]) if ocid.starts_with("ocid1.") => command!("oci compute instance get --instance-id {}", ocid),
        _ => None,
    }
}

/// Shows the health and free space of a storage system that runs in or beside the cluster.
pub fn backend(names: &Names, why: &str) -> Step {
    Step::new(why).run(match names.system() {
        System::Ceph => command!("ceph status"),
        System::Longhorn => command!("kubectl describe nodes.longhorn.io -n longhorn-system"),
        System::Trident => command!("tridentctl get backend -n trident"),
        System::Linstor => command!("linstor storage-pool list"),
        System::Portworx => command!("pxctl status"),
        System::Vsphere => command!("govc datastore.info"),
        _ => None,
    })
}

/// Whether the wording shows that the error comes from a vSphere Supervisor.
pub fn is_tanzu_guest(message: &str) -> bool {
    const MARKS: &[&str] = &[
        "supervisor cluster",
        "supervisorcluster",
        "supervisor pvc",
        "on virtualmachine ",
        "watch virtualmachine",
        "update virtualmachine",
        "get virtualmachines for",
        "cnsnodevmattachment",
        "vmoperator.vmware.com",
    ];
    let message = message.to_ascii_lowercase();
    MARKS.iter().any(|mark| message.contains(mark))
}

/// A Tanzu guest cluster's driver only relays: the Supervisor provisions and attaches.
pub fn supervisor(names: &Names) -> Vec<Step> {
    let (node, handle) = (names.node, names.handle);
    match names.stage {
        Stage::Attach | Stage::Release => vec![
            Step::new(
                "Switch to the Supervisor, where this error comes from. Find the node's VirtualMachine and read the \
                 error under its status.volumes.",
            )
            .run(command!("kubectl get virtualmachines -A --field-selector metadata.name={} -o yaml", node)),
            Step::new(
                "On the Supervisor, find the volume's CnsNodeVmAttachment and read its status.error. One for another \
                 VirtualMachine means that the disk is still attached there.",
            )
            .run(command!("kubectl get cnsnodevmattachments -A | grep -F {}", handle)),
        ],
        Stage::Claim => vec![Step::new(
            "Switch to the Supervisor, which provisions for this cluster. In the cluster's vSphere Namespace, read the \
             events of the matching claim and check the storage policy and its quota.",
        )],
        Stage::Schedule | Stage::Mount | Stage::Container => Vec::new(),
    }
}
