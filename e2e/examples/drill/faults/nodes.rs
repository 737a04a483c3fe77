//! The node that has the volume dies or vanishes.

use anyhow::Result;

use super::{Fault, Heals, Part, Stops};
use crate::plan::{Draft, Kind, pick};
use crate::stage::{Stage, cordon};

const DEAD_NODE: Fault = Fault {
    causes: &["VolumeHeldByUnreachableNode"],
    takes_a_node: true,
    heals: Heals::BySteps,
    strike: |stage| Box::pin(stage.cluster.played.stop_node(&stage.victim.home)),
    settle: |stage| Box::pin(stage.until_only_terminating()),
    ..Fault::new(Part::Holder, Stops::OnNode)
};

pub const ALL: &[Fault] = &[
    Fault { name: "dead-node-stateful-set", shape: |draft| doom_home(draft, Kind::StatefulSet), ..DEAD_NODE },
    Fault { name: "dead-node-job", shape: |draft| doom_home(draft, Kind::Job), ..DEAD_NODE },
    Fault {
        name: "dead-node-recreate",
        shape: |draft| doom_home(draft, Kind::RecreateDeployment),
        // An evicted Pod is replaced under any strategy. Only a rollout waits for it to go.
        strike: |stage| {
            Box::pin(async {
                stage.cluster.played.stop_node(&stage.victim.home).await?;
                stage.roll_out().await
            })
        },
        ..DEAD_NODE
    },
    Fault {
        name: "dead-node-rolling-update",
        shape: |draft| doom_home(draft, Kind::RollingDeployment),
        settle: |stage| Box::pin(stage.until_pod_waits()),
        ..DEAD_NODE
    },
    Fault {
        name: "deleted-node",
        causes: &["OrphanedAttachment"],
        heals: Heals::ByStepsOrPolicy,
        shape: |draft| {
            draft.victim.app.kind = *pick(draft.rng, &[Kind::RollingDeployment, Kind::StatefulSet]);
            draft.hit.mentions.push(draft.victim.home.clone());
        },
        strike: |stage| Box::pin(delete_home(stage)),
        settle: |stage| Box::pin(stage.until_pod_waits()),
        ..DEAD_NODE
    },
];

fn doom_home(draft: Draft, kind: Kind) {
    draft.victim.app.kind = kind;
    draft.victim.home_dies = true;
    draft.hit.mentions.push(draft.victim.home.clone());
}

/// Without the cordon, the scheduler might still choose the vanished node.
async fn delete_home(stage: &Stage<'_>) -> Result<()> {
    cordon(stage.cluster, &stage.victim.home).await?;
    stage.cluster.played.delete_node(&stage.victim.home).await
}
