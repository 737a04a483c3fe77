//! The cluster inside the sandbox: a control plane, and two nodes on a bridge that leads nowhere else.

use std::ops::Deref;
use std::path::Path;

use anyhow::{Result, ensure};
use e2e::cluster::Options;
use e2e::process::Process;
use e2e::tools::Tool;
use e2e::{Cluster, Object, eventually};
use tokio::net::{TcpListener, TcpStream};

use crate::node::Node;
use crate::{csi, sh};

/// The namespace of the workloads. Its scene's nodes are the real ones.
pub const SCENE: &str = "shop";
/// The address of the Service `kubernetes`.
pub const API_ADDRESS: &str = "10.96.0.1";
pub const BRIDGE_ADDRESS: &str = "192.0.2.254";

pub struct Lab {
    pub cluster: Cluster,
    nodes: [Node; 2],
    _servers: [Process; 2],
}

impl Lab {
    pub async fn start(images: &Path, cgroup: &str) -> Result<Self> {
        ensure!(std::process::id() == 1, "this is not the sandbox, so its network must not be changed");
        let network = "ip link set lo up; ip address add $1/32 dev lo
            ip link add nodes address 02:00:00:00:00:fe type bridge
            ip address add $2/24 dev nodes; ip link set nodes up";
        sh(network, &[API_ADDRESS, BRIDGE_ADDRESS]).await?;

        let api_server_flags = vec!["--kubelet-preferred-address-types=InternalIP".into()];
        let cluster = Cluster::start_with(Options { bare: true, api_server_flags }).await?;
        // Pods learn from the controller manager which certificate to trust.
        let authority = format!("--root-ca-file={}", cluster.certificate().display());
        let servers = [
            server(&cluster, Tool::ControllerManager, &[&authority, "--flex-volume-plugin-dir=flex"])?,
            server(&cluster, Tool::Scheduler, &[])?,
        ];
        tokio::spawn(forward(TcpListener::bind((API_ADDRESS, 443)).await?, cluster.url().replace("https://", "")));
        tokio::spawn(csi::attach_forever(cluster.api.clone()));

        let nodes =
            tokio::try_join!(Node::start(&cluster, 1, images, cgroup), Node::start(&cluster, 2, images, cgroup))?;
        let lab = Self { cluster, nodes: nodes.into(), _servers: servers };
        lab.until_ready().await.map_err(|error| error.context(lab.node_logs()))?;
        Ok(lab)
    }

    async fn until_ready(&self) -> Result<()> {
        let api = &self.cluster.api;
        for name in self.nodes.iter().map(|node| &node.name) {
            eventually(&format!("node {name}"), async || {
                let node = api.get("Node", "", name).await?;
                ensure!(node.is_ready() && node.items("/spec/taints").is_empty(), "{}", node["status"]["conditions"]);
                let drivers = api.get("CSINode", "", name).await?;
                ensure!(drivers.text("/spec/drivers/0/name") == csi::DRIVER, "the CSI plugin has not registered");
                Ok(())
            })
            .await?;
        }
        Ok(())
    }

    pub fn node_logs(&self) -> String {
        self.nodes.iter().map(Node::log_tails).collect()
    }
}

impl Deref for Lab {
    type Target = Cluster;

    fn deref(&self) -> &Cluster {
        &self.cluster
    }
}

fn server(cluster: &Cluster, tool: Tool, flags: &[&str]) -> Result<Process> {
    let mut command = Process::command(tool.path()?);
    command.args(["--leader-elect=false", "--secure-port=0", "--kubeconfig"]).arg(cluster.kubeconfig()).args(flags);
    Process::spawn(command.current_dir(cluster.folder()), &cluster.folder().join(format!("{}.log", tool.program())))
}

/// Does kube-proxy's job for the one Service that is needed, so that in-cluster configuration works.
async fn forward(listener: TcpListener, api_server: String) {
    while let Ok((mut client, _)) = listener.accept().await {
        if let Ok(mut server) = TcpStream::connect(&api_server).await {
            tokio::spawn(async move { tokio::io::copy_bidirectional(&mut client, &mut server).await });
        }
    }
}
