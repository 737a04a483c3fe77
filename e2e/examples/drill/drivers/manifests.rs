//! The objects that installing a driver creates.

use e2e::merged;
use fastrand::Rng;
use serde_json::{Value, json};

use super::{Driver, Sidecar};
use crate::plan::{HOSTNAME, Place};

pub const NAMESPACE: &str = "kube-system";

/// A driver, with what differs between clusters.
pub struct Installation {
    pub driver: &'static Driver,
    pub replicas: u32,
    /// The controller's, in the order of its manifest.
    pub containers: Vec<&'static str>,
    pub place: Place,
    pub tolerates_everything: bool,
    /// Provisioners before v6.2 put neither Pod nor node into their Lease.
    pub has_old_provisioner: bool,
    pub nodes_without_plugin: Vec<String>,
    /// Bystanders that a fault has a part for, and noise must leave alone.
    pub needed: Vec<Sidecar>,
}

impl Installation {
    pub fn draw(driver: &'static Driver, rng: &mut Rng) -> Self {
        let mut containers = vec![driver.container, "csi-provisioner", "liveness-probe"];
        containers.extend(driver.attaches.then_some("csi-attacher"));
        containers.extend(driver.bystanders);
        rng.shuffle(&mut containers);
        Self {
            driver,
            replicas: driver.replicas,
            containers,
            place: Place::General,
            tolerates_everything: false,
            has_old_provisioner: rng.bool(),
            nodes_without_plugin: Vec::new(),
            needed: Vec::new(),
        }
    }

    /// In the order in which to create them.
    pub fn manifests(&self) -> Vec<Value> {
        let Driver { name, controller, attaches, .. } = self.driver;
        let account = json!({"kind": "ServiceAccount", "name": controller, "namespace": NAMESPACE});
        vec![
            json!({"kind": "CSIDriver", "metadata": {"name": name}, "spec": {"attachRequired": attaches}}),
            self.class(self.driver.class, "WaitForFirstConsumer"),
            self.class(&self.driver.immediate_class(), "Immediate"),
            json!({"kind": "ServiceAccount", "metadata": {"name": controller, "namespace": NAMESPACE}}),
            self.role(""),
            json!({
                "kind": "ClusterRoleBinding", "metadata": {"name": controller},
                "roleRef": {"kind": "ClusterRole", "name": controller}, "subjects": [account],
            }),
            self.controller(),
            self.node_plugin(),
        ]
    }

    pub fn class(&self, name: &str, binding: &str) -> Value {
        json!({
            "kind": "StorageClass", "metadata": {"name": name},
            "provisioner": self.driver.name, "volumeBindingMode": binding, "allowVolumeExpansion": true,
        })
    }

    pub fn snapshot_class(&self, name: &str) -> Value {
        json!({
            "kind": "VolumeSnapshotClass", "metadata": {"name": name},
            "driver": self.driver.name, "deletionPolicy": "Delete",
        })
    }

    /// All that the sidecars need, but for one resource.
    pub fn role(&self, without: &str) -> Value {
        let rule = |group: &str, resources: &[&str]| {
            let resources: Vec<_> = resources.iter().filter(|resource| **resource != without).collect();
            let verbs = ["get", "list", "watch", "create", "update", "patch", "delete"];
            json!({"apiGroups": [group], "resources": resources, "verbs": verbs})
        };
        let rules = [
            rule("", &["persistentvolumes", "persistentvolumeclaims", "nodes", "events"]),
            rule("storage.k8s.io", &["volumeattachments", "volumeattachments/status", "csinodes", "storageclasses"]),
            rule("", &["persistentvolumeclaims/status", "pods"]),
            rule("snapshot.storage.k8s.io", &["*"]),
            rule("coordination.k8s.io", &["leases"]),
        ];
        json!({"kind": "ClusterRole", "metadata": {"name": self.driver.controller}, "rules": rules})
    }

    fn controller(&self) -> Value {
        let Driver { controller, controller_kind, host_network, .. } = self.driver;
        let apart = json!({"topologyKey": HOSTNAME, "labelSelector": {"matchLabels": {"app": controller}}});
        let toleration = match self.tolerates_everything {
            true => json!({"operator": "Exists"}),
            false => json!({"operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300}),
        };
        let pod = json!({
            "serviceAccountName": controller, "hostNetwork": host_network, "tolerations": [toleration],
            "affinity": {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [apart]}},
            "containers": self.containers.iter().map(|name| self.controller_container(name)).collect::<Vec<_>>(),
            "volumes": [{"name": "socket-dir", "emptyDir": {}}],
        });
        let workload = workload(controller_kind, controller, merged(pod, self.place.pod_spec()));
        merged(workload, json!({"spec": {"replicas": self.replicas}}))
    }

    fn controller_container(&self, name: &str) -> Value {
        let mut arguments = vec!["--csi-address=/csi/csi.sock"];
        arguments.extend(self.driver.lease_seconds.map(|_| "--leader-election"));
        let sidecar = |image: &str| format!("registry.k8s.io/sig-storage/{image}");
        let (image, arguments) = match name {
            "csi-attacher" => (sidecar("csi-attacher:v4.10.0"), arguments),
            "csi-provisioner" if self.has_old_provisioner => (sidecar("csi-provisioner:v5.3.0"), arguments),
            "csi-provisioner" => (sidecar("csi-provisioner:v6.2.0"), arguments),
            "csi-resizer" => (sidecar("csi-resizer:v1.14.0"), arguments),
            "csi-snapshotter" => (sidecar("csi-snapshotter:v8.3.0"), arguments),
            "liveness-probe" => (sidecar("livenessprobe:v2.17.0"), arguments[..1].to_vec()),
            "vsphere-syncer" => ("registry.k8s.io/csi-vsphere/syncer:v3.5.0".into(), arguments[1..].to_vec()),
            _ => (self.driver.image.into(), vec!["--endpoint=unix:///csi/csi.sock"]),
        };
        json!({"name": name, "image": image, "args": arguments, "volumeMounts": [{"name": "socket-dir", "mountPath": "/csi"}]})
    }

    fn node_plugin(&self) -> Value {
        let Driver { name, container, image, node_plugin, folder, .. } = self.driver;
        let folder = format!("/var/lib/kubelet/plugins/{}", folder.unwrap_or(name));
        let socket = json!({"name": "plugin-dir", "mountPath": "/csi"});
        let registrar = json!({
            "name": "node-driver-registrar", "image": "registry.k8s.io/sig-storage/csi-node-driver-registrar:v2.15.0",
            "args": ["--csi-address=/csi/csi.sock", format!("--kubelet-registration-path={folder}/csi.sock")],
            "volumeMounts": [socket, {"name": "registration-dir", "mountPath": "/registration"}],
        });
        let mut pod = json!({
            "containers": [registrar, {"name": container, "image": image, "volumeMounts": [socket]}],
            "tolerations": [{"operator": "Exists"}],
            "volumes": [
                {"name": "plugin-dir", "hostPath": {"path": folder, "type": "DirectoryOrCreate"}},
                {"name": "registration-dir", "hostPath": {"path": "/var/lib/kubelet/plugins_registry"}},
            ],
        });
        if !self.nodes_without_plugin.is_empty() {
            let elsewhere = json!({"key": HOSTNAME, "operator": "NotIn", "values": self.nodes_without_plugin});
            let required = json!({"nodeSelectorTerms": [{"matchExpressions": [elsewhere]}]});
            pod["affinity"] = json!({"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": required}});
        }
        workload("DaemonSet", node_plugin, pod)
    }
}

fn workload(kind: &str, name: &str, pod: Value) -> Value {
    let labels = json!({"app": name});
    json!({
        "kind": kind, "metadata": {"name": name, "namespace": NAMESPACE, "labels": labels},
        "spec": {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pod}},
    })
}
