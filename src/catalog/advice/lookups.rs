//! What differs between storage systems: how to look a disk or machine up, and where credentials live.

use super::Facts;
use crate::cause::Stage;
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

impl Facts<'_> {
    pub(super) fn system(&self) -> System {
        SYSTEMS.iter().find(|(part, _)| self.driver.contains(part)).map_or(System::Other, |(_, system)| *system)
    }
}

/// Looks the disk up where it lives. `purpose` finishes the sentence.
pub fn disk(facts: &Facts, purpose: &str) -> Step {
    let by_handle = command!("kubectl describe pv {}", facts.persistent_volume);
    match disk_command(facts) {
        None if by_handle.is_some() => {
            Step::new(format!("Take the volume's source from its PV, look it up in the storage system and {purpose}."))
                .run(by_handle)
        }
        command => Step::new(format!("Look the volume up in the storage system and {purpose}.")).run(command),
    }
}

fn disk_command(facts: &Facts) -> Option<String> {
    let handle = facts.handle;
    let parts = |separator| handle.split(separator).collect::<Vec<_>>();
    match facts.system() {
        System::Ebs => command!("aws ec2 describe-volumes --volume-ids {}", handle.rsplit('/').next()?),
        System::Efs => command!("aws efs describe-file-systems --file-system-id {}", efs_id(handle)?),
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
        System::Vsphere if !facts.tanzu_guest => command!("govc volume.ls -l {}", handle),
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
pub fn machine(facts: &Facts, purpose: &str) -> Step {
    let node = facts.node;
    let by_name = match facts.system() {
        System::Ebs => command!("aws ec2 describe-instances --filters Name=private-dns-name,Values={}", node),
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
    let command = by_name.or_else(|| command!("kubectl get node {} -o jsonpath='{.spec.providerID}'", node));
    Step::new(format!("Look up the machine behind {} at the provider and {purpose}.", facts.the_node())).run(command)
}

/// Shows the health and free space of a storage system that runs in or beside the cluster.
pub fn backend(facts: &Facts, why: &str) -> Step {
    Step::new(why).run(match facts.system() {
        System::Ceph => command!("ceph status"),
        System::Longhorn => command!("kubectl describe nodes.longhorn.io -n longhorn-system"),
        System::Trident => command!("tridentctl get backend -n trident"),
        System::Linstor => command!("linstor storage-pool list"),
        System::Portworx => command!("pxctl status"),
        System::Vsphere => command!("govc datastore.info"),
        _ => None,
    })
}

pub fn quota(facts: &Facts) -> Step {
    Step::new("If the error names a quota of the provider's, compare its limit with its use.").run(
        match facts.system() {
            System::Ebs => command!("aws service-quotas list-service-quotas --service-code ebs"),
            System::GcePd => command!("gcloud compute regions list"),
            System::Cinder => command!("openstack limits show --absolute"),
            _ => None,
        },
    )
}

pub fn credentials(facts: &Facts) -> &'static str {
    match facts.system() {
        System::Ebs | System::Efs => {
            "Check the IAM role of the driver's service account (IRSA or Pod Identity), its trust policy, and for an \
             encrypted volume the KMS key's policy."
        }
        System::AzureDisk | System::AzureFile => {
            "Check that the cluster's identity has not expired, and has a role on the resource group and on any disk \
             encryption set."
        }
        System::GcePd => "Check the roles of the driver's Google service account, also on any Cloud KMS key.",
        System::Cinder | System::Manila => "Check the user or application credential in the driver's cloud.conf.",
        System::Vsphere => "Check that the driver's vCenter account is not locked or expired, and has the CNS roles.",
        System::DigitalOcean | System::Hetzner | System::Linode => {
            "Check that the driver's API token is valid, may write, and belongs to this project."
        }
        System::Ceph => "Check the Ceph user and key in the Secret that the class names, and that user's caps.",
        System::SecretsStore => {
            "Check the identity that the Pod's service account maps to, and its right to read each object in the \
             SecretProviderClass."
        }
        _ => "Check that the driver's credentials are present and current, and allow the action that the error names.",
    }
}

/// A Tanzu guest cluster's driver only relays: the Supervisor provisions and attaches.
pub fn supervisor(stage: Stage, facts: &Facts) -> Vec<Step> {
    let (node, handle) = (facts.node, facts.handle);
    match stage {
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
