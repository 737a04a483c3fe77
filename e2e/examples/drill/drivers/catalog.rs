//! How real drivers are laid out, after their default manifests.

use super::Sidecar;

pub struct Driver {
    pub name: &'static str,
    /// Its WaitForFirstConsumer class.
    pub class: &'static str,
    pub attaches: bool,
    pub controller: &'static str,
    pub controller_kind: &'static str,
    pub replicas: u32,
    pub host_network: bool,
    /// `None` without leader election.
    pub lease_seconds: Option<u32>,
    /// The driver's own container, in the controller and the node plugin.
    pub container: &'static str,
    pub image: &'static str,
    /// The controller's containers that no attach or provisioning needs.
    pub bystanders: &'static [&'static str],
    pub node_plugin: &'static str,
    /// Under the kubelet's `plugins/`, if it is not the driver's name.
    pub folder: Option<&'static str>,
}

impl Driver {
    pub fn immediate_class(&self) -> String {
        format!("{}-immediate", self.class)
    }

    pub fn has(&self, sidecar: Sidecar) -> bool {
        self.bystanders.contains(&sidecar.container())
    }

    pub fn access_mode(&self) -> &'static str {
        if self.attaches { "ReadWriteOnce" } else { "ReadWriteMany" }
    }
}

const EBS: Driver = Driver {
    name: "ebs.csi.aws.com",
    class: "gp3",
    attaches: true,
    controller: "ebs-csi-controller",
    controller_kind: "Deployment",
    replicas: 2,
    host_network: false,
    lease_seconds: Some(15),
    container: "ebs-plugin",
    image: "public.ecr.aws/ebs-csi-driver/aws-ebs-csi-driver:v1.48.0",
    bystanders: &["csi-resizer", "csi-snapshotter"],
    node_plugin: "ebs-csi-node",
    folder: None,
};

pub const DISK_DRIVERS: &[Driver] = &[
    EBS,
    Driver {
        name: "pd.csi.storage.gke.io",
        class: "balanced",
        controller: "csi-gce-pd-controller",
        replicas: 1,
        host_network: true,
        container: "gce-pd-driver",
        image: "registry.k8s.io/cloud-provider-gcp/gcp-compute-persistent-disk-csi-driver:v1.20.0",
        node_plugin: "csi-gce-pd-node",
        ..EBS
    },
    Driver {
        name: "disk.csi.azure.com",
        class: "managed",
        controller: "csi-azuredisk-controller",
        host_network: true,
        container: "azuredisk",
        image: "mcr.microsoft.com/oss/kubernetes-csi/azuredisk-csi:v1.33.0",
        node_plugin: "csi-azuredisk-node",
        ..EBS
    },
    Driver {
        name: "csi.vsphere.vmware.com",
        class: "vsan",
        controller: "vsphere-csi-controller",
        replicas: 3,
        lease_seconds: Some(120),
        container: "vsphere-csi-controller",
        image: "registry.k8s.io/csi-vsphere/driver:v3.5.0",
        bystanders: &["vsphere-syncer", "csi-resizer"],
        node_plugin: "vsphere-csi-node",
        ..EBS
    },
    Driver {
        name: "cinder.csi.openstack.org",
        class: "classic",
        controller: "csi-cinder-controllerplugin",
        replicas: 1,
        container: "cinder-csi-plugin",
        image: "registry.k8s.io/provider-os/cinder-csi-plugin:v1.34.0",
        node_plugin: "csi-cinder-nodeplugin",
        ..EBS
    },
    Driver {
        name: "rbd.csi.ceph.com",
        class: "replicated",
        controller: "csi-rbdplugin-provisioner",
        replicas: 3,
        container: "csi-rbdplugin",
        image: "quay.io/cephcsi/cephcsi:v3.15.0",
        node_plugin: "csi-rbdplugin",
        ..EBS
    },
    Driver {
        name: "dobs.csi.digitalocean.com",
        class: "do-block-storage",
        controller: "csi-do-controller",
        controller_kind: "StatefulSet",
        replicas: 1,
        lease_seconds: None,
        container: "csi-do-plugin",
        image: "digitalocean/do-csi-plugin:v4.14.0",
        node_plugin: "csi-do-node",
        ..EBS
    },
    Driver {
        name: "csi.hetzner.cloud",
        class: "hcloud-volumes",
        controller: "hcloud-csi-controller",
        replicas: 1,
        lease_seconds: None,
        container: "hcloud-csi-driver",
        image: "docker.io/hetznercloud/hcloud-csi-driver:v2.17.0",
        bystanders: &["csi-resizer"],
        node_plugin: "hcloud-csi-node",
        ..EBS
    },
];

pub const NFS: Driver = Driver {
    name: "nfs.csi.k8s.io",
    class: "exports",
    attaches: false,
    controller: "csi-nfs-controller",
    replicas: 1,
    host_network: true,
    container: "nfs",
    image: "registry.k8s.io/sig-storage/nfsplugin:v4.11.0",
    node_plugin: "csi-nfs-node",
    folder: Some("csi-nfsplugin"),
    ..EBS
};

pub const SHARE_DRIVERS: &[Driver] = &[
    NFS,
    Driver {
        name: "efs.csi.aws.com",
        class: "elastic",
        attaches: false,
        controller: "efs-csi-controller",
        container: "efs-plugin",
        image: "public.ecr.aws/efs-csi-driver/amazon/aws-efs-csi-driver:v2.1.11",
        bystanders: &[],
        node_plugin: "efs-csi-node",
        ..EBS
    },
];
