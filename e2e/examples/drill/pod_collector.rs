//! The Pod garbage collector's part in fencing a node. The real one looks only every 20 s.

use std::convert::Infallible;
use std::time::Duration;

use anyhow::Result;
use e2e::{Cluster, Object};
use serde_json::{Value, json};

/// Removes the Terminating Pods of each node that is unready and marked out of service.
pub async fn play(cluster: &Cluster) -> Infallible {
    loop {
        let world = cluster.played.seen();
        let is_fence = |taint: &Value| taint["key"] == "node.kubernetes.io/out-of-service";
        let is_fenced = |node: &Value| !node.is_ready() && node.items("/spec/taints").iter().any(is_fence);
        for pod in world.all("Pod").filter(|pod| pod.is_deleting()) {
            if world.get("Node", "", pod.text("/spec/nodeName")).is_some_and(is_fenced) {
                let _ = collect(cluster, pod).await;
            }
        }
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
}

async fn collect(cluster: &Cluster, pod: &Value) -> Result<()> {
    let failed = json!({"metadata": {"uid": pod["metadata"]["uid"]}, "status": {"phase": "Failed"}});
    cluster.api.patch("Pod", pod.namespace(), &format!("{}/status", pod.name()), failed).await?;
    cluster.api.force_delete(pod).await
}
