//! Shapes in which claims find no volume, or Pods no Node.

use anyhow::Result;

use super::app::App;
use super::sketch::Sketch;

const SPARE_NODES: usize = 3;
const OUT_OF_REACH: &str = "node(s) didn't match PersistentVolume's node affinity";

/// As many free volumes as claims, and every one too small.
pub fn unbound_claims(sketch: &mut Sketch, size: usize) -> Result<()> {
    let _ = sketch.nodes("Node", "spare", SPARE_NODES);
    (0..size).try_for_each(|number| {
        sketch.add(&App::numbered(number).with("class", "static"), &["PendingClaim", "SmallVolume"])
    })
}

/// Each Pod is bound to a local volume on a tainted Node.
pub fn local_volumes(sketch: &mut Sketch, size: usize) -> Result<()> {
    behind_a_taint(sketch, size, ["Claim", "LocalVolume"], OUT_OF_REACH)
}

/// Any of the free local volumes would do for any Pod, but all are on tainted Nodes.
pub fn local_pool(sketch: &mut Sketch, size: usize) -> Result<()> {
    let refusal = "node(s) didn't find available persistent volumes to bind";
    behind_a_taint(sketch, size, ["PendingClaim", "FreeLocalVolume"], refusal)
}

fn behind_a_taint(sketch: &mut Sketch, size: usize, [claim, volume]: [&str; 2], of_spares: &str) -> Result<()> {
    let tainted = size / 4;
    let (node, _) = (sketch.nodes("TaintedNode", "reserved", tainted), sketch.nodes("Node", "spare", SPARE_NODES));
    let refusal = refusal([(SPARE_NODES, of_spares), (tainted, "node(s) had untolerated taint {reserved: analytics}")]);
    (0..size).try_for_each(|number| {
        let app = App::numbered(number).with("class", "local").with("refusal", &refusal).on(&node(number));
        sketch.add(&app, &[claim, volume, "StatefulSet", "UnschedulablePod"])
    })
}

/// The disks are in one zone, and the GPUs that their Pods need in the other.
pub fn wrong_zone(sketch: &mut Sketch, size: usize) -> Result<()> {
    let each = size / 10;
    let _ = (sketch.nodes("Node", "worker", each), sketch.nodes("GpuNode", "gpu", each));
    let refusal = refusal([(each, "Insufficient nvidia.com/gpu"), (each, OUT_OF_REACH)]);
    (0..size).try_for_each(|number| {
        let app = App::numbered(number).with("gpus", 1).with("refusal", &refusal);
        sketch.add(&app, &["Claim", "NorthernVolume", "StatefulSet", "UnschedulablePod"])
    })
}

/// The scheduler's message, from how many Nodes it refused for each reason.
fn refusal([(some, first), (others, second)]: [(usize, &str); 2]) -> String {
    format!("0/{} nodes are available: {some} {first}, {others} {second}.", some + others)
}
