//! The demo's last act: a preflight, and the drain that bears it out.

use anyhow::{Result, ensure};
use e2e::{Cluster, Object, merged};
use serde_json::json;

use crate::{say, show};

const ZONE: &str = "topology.kubernetes.io/zone";

pub async fn foresee(cluster: &Cluster) -> Result<()> {
    say("In wiki, all is well, and node wiki-1 is due for an upgrade. It is the last node of its zone.");
    let wiki = cluster.empty_scene("wiki").await?;
    cluster.played.add_node(&wiki.new_node(1).label(ZONE, "east")).await?;
    cluster.played.add_node(&wiki.new_node(2).label(ZONE, "west")).await?;
    let east = json!({"matchExpressions": [{"key": ZONE, "operator": "In", "values": ["east"]}]});
    let zonal = json!({"spec": {"nodeAffinity": {"required": {"nodeSelectorTerms": [east]}}}});
    let volume = merged(wiki.persistent_volume("pages", "ReadWriteOnce"), zonal);
    wiki.bind(volume, wiki.claim("pages", "ReadWriteOnce")).await?;
    let old = wiki.run(wiki.stateful_set("db", "pages")).await?;
    show(cluster, "volume-doctor preflight wiki-1").await?;

    say("Drained all the same, it goes as foreseen.");
    show(cluster, "kubectl drain wiki-1 --ignore-daemonsets").await?;
    ensure!(wiki.successor(&old).await?.text("/spec/nodeName").is_empty(), "the Pod found a node after all");
    show(cluster, "kubectl get pods -n wiki").await
}
