//! One node: its own network, mount, host-name and PID namespaces, with containerd, a kubelet and the CSI plugin.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use e2e::manifests::IMAGE;
use e2e::process::{Process, run};
use e2e::scene::POOL;
use e2e::tools::Tool;
use e2e::{Cluster, eventually};
use serde_json::json;

use crate::lab::{API_ADDRESS, BRIDGE_ADDRESS, SCENE};
use crate::{PLUGIN_ROLE, cgroups, host, images, sh};

/// The node's first process. A kubelet sets machine-wide sysctls, so it gets copies of those, and the rest read-only.
const INIT: &str = r#"
    echo "$1" >/proc/sys/kernel/hostname
    for tree in /proc/sys/kernel /proc/sys/vm; do mount --bind -o ro $tree $tree; done
    for sysctl in /proc/sys/{vm/{overcommit_memory,panic_on_oom},kernel/{panic,panic_on_oops,keys/root_max*}}; do
        cat $sysctl >${sysctl##*/}; mount --bind ${sysctl##*/} $sysctl
    done
    mount -t tmpfs run /run; mount --bind lib /var/lib; mount --bind log /var/log
    mount --make-rshared /
    echo booted
    while true; do sleep 3600; done"#;

const CONNECT: &str = r#"
    pid=$1 number=$2 address=$3 bridge=$4 api=$5
    ip link add "node$number" type veth peer name eth0 netns "$pid"
    ip link set "node$number" master nodes up
    ip route add "10.244.$number.0/24" via "$address"
    inside() { nsenter --target "$pid" --net ip "$@"; }
    inside link set lo up; inside link set eth0 up
    inside address add "$address/24" dev eth0
    inside route add "$api/32" via "$bridge""#;

pub struct Node {
    pub name: String,
    number: u8,
    folder: PathBuf,
    init: Process,
    services: Vec<(&'static str, Process)>,
}

impl Node {
    pub async fn start(cluster: &Cluster, number: u8, images: &Path, cgroup: &str) -> Result<Self> {
        let mut node = Self::boot(cluster.folder(), number).await?;
        node.start_containerd(images).await?;
        node.start_kubelet(cluster, cgroup)?;
        let disks = cluster.folder().join("disks").to_string_lossy().into_owned();
        node.start_service("csi", std::env::current_exe()?, &[PLUGIN_ROLE, &node.name.clone(), &disks])?;
        Ok(node)
    }

    async fn boot(parent: &Path, number: u8) -> Result<Self> {
        let name = format!("{SCENE}-{number}");
        let folder = parent.join(&name);
        for part in ["lib", "log", "cni"] {
            fs::create_dir_all(folder.join(part))?;
        }
        let mut command = Process::command("unshare");
        command.args("--net --mount --uts --pid --fork --kill-child --mount-proc bash -euc".split(' '));
        let init = Process::spawn(command.args([INIT, "init", &name]).current_dir(&folder), &folder.join("init.log"))?;
        eventually(&format!("{name} to boot"), async || {
            ensure!(init.log().contains("booted"), "{}", init.log());
            Ok(())
        })
        .await?;

        let node = Self { name, number, folder, init, services: Vec::new() };
        let pid = node.init.pid().to_string();
        sh(CONNECT, &[&pid, &number.to_string(), &node.address(), BRIDGE_ADDRESS, API_ADDRESS]).await?;
        Ok(node)
    }

    async fn start_containerd(&mut self, images: &Path) -> Result<()> {
        let addresses = json!({
            "type": "host-local", "subnet": format!("10.244.{}.0/24", self.number), "routes": [{"dst": "0.0.0.0/0"}],
        });
        let network = json!({"cniVersion": "0.4.0", "name": "pods", "plugins": [{"type": "ptp", "ipam": addresses}]});
        self.write("cni/pods.conflist", &network.to_string())?;
        let config = format!(
            r#"version = 2
            disabled_plugins = ["io.containerd.internal.v1.opt"]
            [plugins."io.containerd.grpc.v1.cri"]
            sandbox_image = "{IMAGE}"
            disable_apparmor = true
            restrict_oom_score_adj = true
            cni = {{ bin_dir = "{}", conf_dir = "{}/cni" }}"#,
            host::cni_plugins()?,
            self.folder.display(),
        );
        self.start_service("containerd", "containerd", &["--config", &self.write("containerd.toml", &config)?])?;

        for archive in images::ARCHIVES {
            let imported = eventually("containerd to import an image", async || {
                let mut command = Command::new("nsenter");
                command.args(self.entrance()).args("ctr --namespace k8s.io images import".split(' '));
                command.arg(images.join(archive));
                run(command, "").await?.expect_code(0)
            });
            imported.await.map_err(|error| error.context(self.log_tails()))?;
        }
        Ok(())
    }

    fn start_kubelet(&mut self, cluster: &Cluster, cgroup: &str) -> Result<()> {
        let cgroup = format!("{cgroup}/{}", self.name);
        cgroups::add(&cgroup)?;
        let config = json!({
            "apiVersion": "kubelet.config.k8s.io/v1beta1", "kind": "KubeletConfiguration",
            // Only the sandbox can reach it.
            "authentication": {"anonymous": {"enabled": true}, "webhook": {"enabled": false}},
            "authorization": {"mode": "AlwaysAllow"},
            // Makes it carry on where the host withholds a privilege, such as raising a limit.
            "featureGates": {"KubeletInUserNamespace": true},
            "cgroupDriver": "cgroupfs", "cgroupRoot": format!("/{cgroup}"), "enforceNodeAllocatable": [],
            "oomScoreAdj": 0, "failSwapOn": false, "makeIPTablesUtilChains": false,
            // The host's disk and memory are not its to manage.
            "evictionHard": {"memory.available": "0%", "nodefs.available": "0%", "imagefs.available": "0%"},
            "imageGCHighThresholdPercent": 100, "localStorageCapacityIsolation": false,
            "volumePluginDir": "/var/lib/kubelet/flex", "resolvConf": "", "clusterDNS": ["10.96.0.10"],
            "nodeStatusUpdateFrequency": "2s",
        });
        let kubeconfig =
            fs::read_to_string(cluster.kubeconfig())?.replace(&cluster.url(), &format!("https://{API_ADDRESS}"));
        let flags = [
            format!("--config={}", self.write("kubelet.json", &config.to_string())?),
            format!("--kubeconfig={}", self.write("kubeconfig", &kubeconfig)?),
            format!("--node-ip={}", self.address()),
            format!("--node-labels={POOL}={SCENE}"),
        ];
        self.start_service("kubelet", Tool::Kubelet.path()?, &flags.each_ref().map(String::as_str))
    }

    fn start_service(&mut self, name: &'static str, program: impl AsRef<OsStr>, arguments: &[&str]) -> Result<()> {
        let mut command = Process::command("nsenter");
        command.args(self.entrance()).arg(program).args(arguments).env_remove("TMPDIR");
        self.services.push((name, Process::spawn(&mut command, &self.folder.join(format!("{name}.log")))?));
        Ok(())
    }

    /// nsenter's arguments. `unshare` itself stays outside the PID namespace that it made for its child.
    fn entrance(&self) -> [String; 5] {
        let pid = self.init.pid();
        let pids = format!("--pid=/proc/{pid}/ns/pid_for_children");
        [format!("--target={pid}"), "--net".into(), "--mount".into(), "--uts".into(), pids]
    }

    fn address(&self) -> String {
        format!("192.0.2.{}", self.number)
    }

    /// Returns the file's path.
    fn write(&self, file: &str, content: &str) -> Result<String> {
        let path = self.folder.join(file);
        fs::write(&path, content)?;
        Ok(path.to_string_lossy().into_owned())
    }

    pub fn log_tails(&self) -> String {
        self.services
            .iter()
            .map(|(name, process)| format!("{name} on {}:\n{}", self.name, process.log_tail()))
            .collect()
    }
}
