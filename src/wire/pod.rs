//! Pods and Pod templates. Commands, arguments and variables are read only for a driver's name.

use super::{Condition, Deferred, LabelSelector, Message, Meta, NodeSelector, Pairs, Resources, Str};
use serde::ser::SerializeMap;

wire! {
    Pod<'a> { metadata: Meta<'a>, spec: PodSpec<'a>, status: PodStatus<'a> }

    /// Our own summary of a list of Pods.
    Census<'a> { metadata: Meta<'a>, pods: Vec<Pod<'a>> }

    PodSpec<'a> {
        node_name: Str<'a>,
        host_network: bool,
        service_account_name: Str<'a>,
        security_context: SecurityContext,
        node_selector: Pairs<'a>,
        affinity: Affinity<'a>,
        tolerations: Vec<Taint<'a>>,
        topology_spread_constraints: Vec<Spread<'a>>,
        resource_claims: Vec<Present>,
        resources: Resources<'a>,
        overhead: Pairs<'a>,
        init_containers: Vec<Container<'a>>,
        containers: Vec<Container<'a>>,
        volumes: Vec<Volume<'a>>,
    }

    Affinity<'a> { node_affinity: NodeAffinity<'a>, pod_affinity: PodAffinity<'a>, pod_anti_affinity: PodAffinity<'a> }

    NodeAffinity<'a> { #[serde(rename = "requiredDuringSchedulingIgnoredDuringExecution")] required: NodeSelector<'a> }

    PodAffinity<'a> { #[serde(rename = "requiredDuringSchedulingIgnoredDuringExecution")] required: Vec<PodTerm<'a>> }

    PodTerm<'a> {
        topology_key: Str<'a>,
        label_selector: Option<LabelSelector<'a>>,
        namespaces: Vec<Str<'a>>,
        namespace_selector: Option<Present>,
        match_label_keys: Vec<Str<'a>>,
        mismatch_label_keys: Vec<Str<'a>>,
    }

    Spread<'a> {
        topology_key: Str<'a>,
        label_selector: Option<LabelSelector<'a>>,
        max_skew: i64,
        when_unsatisfiable: Str<'a>,
    }

    /// A taint, or with an operator a toleration.
    Taint<'a> { key: Str<'a>, operator: Str<'a>, value: Str<'a>, effect: Str<'a> }

    Container<'a> {
        name: Str<'a>,
        image: Str<'a>,
        command: Deferred<'a>,
        args: Deferred<'a>,
        env: Deferred<'a>,
        resources: Resources<'a>,
        restart_policy: Str<'a>,
        security_context: SecurityContext,
        ports: Vec<Port>,
        volume_mounts: Vec<VolumeMount<'a>>,
        volume_devices: Vec<VolumeMount<'a>>,
    }

    Port { host_port: i64, container_port: i64 }

    SecurityContext { run_as_user: Option<i64>, fs_group: Option<i64> }

    VolumeMount<'a> { name: Str<'a>, mount_path: Str<'a>, read_only: bool, sub_path: Str<'a>, sub_path_expr: Str<'a> }

    /// A Pod's volume. Boxed, as most of these are absent.
    Volume<'a> {
        name: Str<'a>,
        persistent_volume_claim: Option<Box<VolumeSource<'a>>>,
        ephemeral: Option<Present>,
        config_map: Option<Box<VolumeSource<'a>>>,
        secret: Option<Box<VolumeSource<'a>>>,
        projected: Option<Present>,
        empty_dir: Option<EmptyDir<'a>>,
        host_path: Option<Box<VolumeSource<'a>>>,
        csi: Option<Box<VolumeSource<'a>>>,
        nfs: Option<Box<VolumeSource<'a>>>,
        iscsi: Option<Present>,
        aws_elastic_block_store: Option<Box<VolumeSource<'a>>>,
        gce_persistent_disk: Option<Box<VolumeSource<'a>>>,
        cinder: Option<Box<VolumeSource<'a>>>,
        vsphere_volume: Option<Box<VolumeSource<'a>>>,
        portworx_volume: Option<Box<VolumeSource<'a>>>,
        azure_disk: Option<Box<VolumeSource<'a>>>,
        azure_file: Option<Present>,
    }

    /// What identifies a volume, across all types of source. No attributes, options or secret references.
    VolumeSource<'a> {
        claim_name: Str<'a>,
        name: Str<'a>,
        secret_name: Str<'a>,
        path: Str<'a>,
        server: Str<'a>,
        driver: Str<'a>,
        volume_handle: Str<'a>,
        #[serde(rename = "volumeID")] volume_id: Str<'a>,
        pd_name: Str<'a>,
        volume_path: Str<'a>,
        #[serde(rename = "diskURI")] disk_uri: Str<'a>,
        read_only: bool,
    }

    EmptyDir<'a> { medium: Str<'a> }

    /// An object of which we read nothing but that it is there.
    Present {}

    PodStatus<'a> {
        phase: Str<'a>,
        reason: Str<'a>,
        conditions: Vec<Condition<'a>>,
        init_container_statuses: Vec<ContainerStatus<'a>>,
        container_statuses: Vec<ContainerStatus<'a>>,
        ephemeral_container_statuses: Vec<ContainerStatus<'a>>,
    }

    ContainerStatus<'a> {
        name: Str<'a>,
        ready: bool,
        restart_count: i64,
        state: ContainerState<'a>,
        last_state: ContainerState<'a>,
    }

    Running<'a> { started_at: Str<'a> }

    ContainerState<'a> {
        running: Option<Running<'a>>,
        waiting: Option<Box<StateDetail<'a>>>,
        terminated: Option<Box<StateDetail<'a>>>,
    }
}

#[derive(Default, PartialEq, serde::Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct StateDetail<'a> {
    pub reason: Str<'a>,
    message: Message<'a>,
    pub exit_code: Option<i64>,
    pub started_at: Str<'a>,
    pub finished_at: Str<'a>,
}

impl StateDetail<'_> {
    /// The message where the runtime wrote it. Any other is the application's own output.
    pub fn runtime_error(&self) -> Option<Box<str>> {
        const REASONS: [&str; 5] = [
            "CreateContainerConfigError",
            "CreateContainerError",
            "RunContainerError",
            "StartError",
            "ContainerCannotRun",
        ];
        REASONS.contains(&&*self.reason).then(|| self.message.cleaned())
    }

    /// `search` must return no part of it.
    pub fn search_output<T>(&self, search: impl FnOnce(&str) -> T) -> T {
        search(self.message.uncleaned())
    }
}

impl serde::Serialize for StateDetail<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("reason", &self.reason)?;
        self.runtime_error().map(|message| map.serialize_entry("message", &message)).transpose()?;
        self.exit_code.map(|code| map.serialize_entry("exitCode", &code)).transpose()?;
        for (key, time) in [("startedAt", &self.started_at), ("finishedAt", &self.finished_at)] {
            time.time().map(|time| map.serialize_entry(key, &time)).transpose()?;
        }
        map.end()
    }
}

impl Pod<'_> {
    /// Only what a census needs.
    pub fn into_resident(self) -> Self {
        let Meta { name, namespace, labels, deletion_timestamp, .. } = self.metadata;
        let PodSpec { node_name, affinity, resources, overhead, init_containers, containers, .. } = self.spec;
        let [init_containers, containers] = [init_containers, containers].map(|containers| {
            let demand = |Container { resources, restart_policy, ports, .. }| Container {
                resources,
                restart_policy,
                ports,
                ..Container::default()
            };
            containers.into_iter().map(demand).collect()
        });
        Self {
            metadata: Meta { name, namespace, labels, deletion_timestamp, ..Meta::default() },
            spec: PodSpec {
                node_name,
                affinity,
                resources,
                overhead,
                init_containers,
                containers,
                ..PodSpec::default()
            },
            status: PodStatus::default(),
        }
    }
}

impl<'a> PodSpec<'a> {
    pub fn all_containers(&self) -> impl Iterator<Item = &Container<'a>> {
        self.init_containers.iter().chain(&self.containers)
    }
}

impl<'a> PodStatus<'a> {
    pub fn all_containers(&self) -> impl Iterator<Item = &ContainerStatus<'a>> {
        self.init_container_statuses.iter().chain(&self.container_statuses).chain(&self.ephemeral_container_statuses)
    }
}
