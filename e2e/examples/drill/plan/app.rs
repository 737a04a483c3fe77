//! A workload.

use e2e::manifests::IMAGE;
use e2e::merged;
use serde_json::{Value, json};

use super::{GENERAL, HOSTNAME, POOL};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    RollingDeployment,
    RecreateDeployment,
    StatefulSet,
    /// It replaces a Pod only once that has failed.
    Job,
    /// For one node. It is not among [`Kind::ALL`], since its Pod never moves.
    DaemonSet,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::RollingDeployment, Self::RecreateDeployment, Self::StatefulSet, Self::Job];
}

/// Where Pods may run. The scheduler breaks ties at random, so a choice that matters is settled here.
#[derive(Clone)]
pub enum Place {
    General,
    Node(String),
    /// On this node while it takes Pods, and else on a general one.
    Visiting(String),
    Pool {
        pool: String,
        preferred: String,
    },
    /// By these fields of the Pod's spec.
    Spec(Value),
}

impl Place {
    pub fn pod_spec(&self) -> Value {
        let term =
            |key: &str, value: &str| json!({"matchExpressions": [{"key": key, "operator": "In", "values": [value]}]});
        let prefer = |node: &str| json!([{"weight": 100, "preference": term(HOSTNAME, node)}]);
        match self {
            Self::General => json!({"nodeSelector": {POOL: GENERAL}}),
            Self::Spec(spec) => spec.clone(),
            Self::Node(node) => json!({"nodeSelector": {HOSTNAME: node}}),
            Self::Visiting(node) => json!({"affinity": {"nodeAffinity": {
                "requiredDuringSchedulingIgnoredDuringExecution": {
                    "nodeSelectorTerms": [term(HOSTNAME, node), term(POOL, GENERAL)],
                },
                "preferredDuringSchedulingIgnoredDuringExecution": prefer(node),
            }}}),
            Self::Pool { pool, preferred } => json!({
                "nodeSelector": {POOL: pool},
                "affinity": {"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": prefer(preferred)}},
            }),
        }
    }
}

/// Its Pods have the label `app=NAME`, and no other workload of a world has that name.
#[derive(Clone)]
pub struct App {
    pub namespace: String,
    pub name: String,
    pub kind: Kind,
    pub replicas: u32,
    pub image: &'static str,
    pub claims: Vec<String>,
    /// A StatefulSet's, whose claim must be named `state`.
    pub claim_template: Option<Value>,
    pub place: Place,
    pub node_name: Option<String>,
    pub cpus: Option<u32>,
    pub user: Option<u32>,
    /// The claim template of a generic ephemeral volume.
    pub scratch: Option<Value>,
}

impl App {
    /// A Deployment of one replica.
    pub fn new(namespace: &str, name: &str, claims: &[&str], place: Place) -> Self {
        Self {
            namespace: namespace.into(),
            name: name.into(),
            kind: Kind::RollingDeployment,
            replicas: 1,
            image: IMAGE,
            claims: claims.iter().map(|&claim| claim.into()).collect(),
            claim_template: None,
            place,
            node_name: None,
            cpus: None,
            user: None,
            scratch: None,
        }
    }

    pub fn manifest(&self) -> Value {
        let labels = json!({"app": self.name});
        let replicated = json!({"replicas": self.replicas, "selector": {"matchLabels": labels}});
        let (kind, spec) = match self.kind {
            Kind::RollingDeployment => ("Deployment", replicated),
            Kind::RecreateDeployment => ("Deployment", merged(replicated, json!({"strategy": {"type": "Recreate"}}))),
            Kind::StatefulSet => {
                let templates = self.claim_template.as_slice();
                let more = json!({"podManagementPolicy": "Parallel", "volumeClaimTemplates": templates});
                ("StatefulSet", merged(replicated, more))
            }
            Kind::DaemonSet => ("DaemonSet", json!({"selector": replicated["selector"]})),
            Kind::Job => {
                ("Job", json!({"podReplacementPolicy": "Failed", "template": {"spec": {"restartPolicy": "Never"}}}))
            }
        };
        json!({
            "kind": kind, "metadata": {"name": self.name, "namespace": self.namespace, "labels": labels},
            "spec": merged(spec, json!({"template": {"metadata": {"labels": labels}, "spec": self.pod_spec()}})),
        })
    }

    /// A PodDisruptionBudget with one of the fields `minAvailable` and `maxUnavailable` set to 1.
    pub fn budget(&self, field: &str) -> Value {
        json!({
            "kind": "PodDisruptionBudget", "metadata": {"name": self.name, "namespace": self.namespace},
            "spec": {"selector": {"matchLabels": {"app": self.name}}, field: 1},
        })
    }

    fn pod_spec(&self) -> Value {
        let volume = |claim: &String| json!({"name": claim, "persistentVolumeClaim": {"claimName": claim}});
        let names = self.claims.iter().map(String::as_str).chain(self.claim_template.as_ref().map(|_| "state"));
        let names = names.chain(self.scratch.as_ref().map(|_| "scratch"));
        let scratch =
            self.scratch.iter().map(|it| json!({"name": "scratch", "ephemeral": {"volumeClaimTemplate": it}}));
        let mounts: Vec<_> = names.map(|name| json!({"name": name, "mountPath": format!("/{name}")})).collect();
        let requests = self.cpus.map(|cpus| json!({"cpu": cpus.to_string()}));
        let pod = json!({
            "nodeName": self.node_name,
            "terminationGracePeriodSeconds": 1,
            "securityContext": self.user.map(|user| json!({"runAsUser": user})),
            "containers": [{"name": "app", "image": self.image, "volumeMounts": mounts, "resources": {"requests": requests}}],
            "volumes": self.claims.iter().map(volume).chain(scratch).collect::<Vec<_>>(),
        });
        merged(pod, self.place.pod_spec())
    }
}
