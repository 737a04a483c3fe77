//! A repair leaves no workload down that was up, deletes no PV, and heals what lies in Kubernetes objects alone.

use std::time::{Duration, Instant};

use anyhow::Result;
use e2e::Cluster;
use e2e::played::World;

use super::answer::Answer;
use super::baseline::Baseline;
use super::policy::Policy;
use super::steps::Steps;
use crate::drivers::GROWN;
use crate::faults::{Blocks, Heals};
use crate::plan::{Hit, Plan, Repair, Victim};
use crate::stage::{pods_of, serves};

/// A Job alone waits 10 s before it replaces a failed Pod.
const PATIENCE: Duration = Duration::from_secs(40);
/// Harm takes a moment to show, so all is not well before this has passed.
const AFTERMATH: Duration = Duration::from_millis(1500);
/// How long to wait before looking for the steps of a fault that the first one hid.
const NEXT_LOOK: Duration = Duration::from_secs(3);

pub async fn check(cluster: &Cluster, plan: &Plan, answer: &Answer) -> Result<Vec<String>> {
    let before = Baseline::of(&cluster.played.seen());
    let curable: Vec<_> = plan.victims.iter().filter(|victim| must_heal(plan, victim)).collect();
    let shortfalls = || {
        let world = cluster.played.seen();
        let stuck = curable.iter().filter(|victim| !is_healed(&world, victim));
        let stuck =
            stuck.map(|victim| format!("expected the repair to heal {}, which is still stuck", victim.app.name));
        before.losses(&world).into_iter().chain(stuck).collect()
    };
    let (mut failures, done) = match plan.repair {
        Repair::Steps => {
            let mut steps = Steps::new(cluster, &before);
            steps.follow(answer).await?;
            let hides_a_fault = curable.iter().any(|victim| victim.showing().count() < victim.hits.len());
            let mut last_look = Instant::now();
            let aftermath = if steps.have_written() { AFTERMATH } else { Duration::ZERO };
            let lasting = lasting(aftermath, shortfalls, async || {
                if hides_a_fault && last_look.elapsed() > NEXT_LOOK {
                    steps.follow(&Answer::live(cluster).await?).await?;
                    last_look = Instant::now();
                }
                Ok(())
            });
            ([lasting.await?, steps.failures].concat(), steps.transcript)
        }
        Repair::Policy => {
            let policy = Policy::create(cluster, plan.seed).await?;
            policy.until_decided().await?;
            let failures = lasting(AFTERMATH, shortfalls, async || policy.approve_orphans().await).await?;
            (failures, policy.transcript().await?)
        }
    };
    if !failures.is_empty() {
        failures.extend(done.iter().map(|line| format!("  {line}")));
    }
    Ok(failures)
}

/// The failures that outlast [`PATIENCE`], or none as soon as there are none after `aftermath`.
async fn lasting(
    aftermath: Duration,
    failures: impl Fn() -> Vec<String>,
    mut meanwhile: impl AsyncFnMut() -> Result<()>,
) -> Result<Vec<String>> {
    let start = Instant::now();
    loop {
        let failures = failures();
        if failures.is_empty() && start.elapsed() >= aftermath {
            return Ok(failures);
        }
        if !failures.is_empty() {
            if start.elapsed() > PATIENCE {
                return Ok(failures);
            }
            meanwhile().await?;
        }
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
}

/// Whether the plan's repair has to end all of this victim's faults.
pub fn must_heal(plan: &Plan, victim: &Victim) -> bool {
    let is_guarded = |hit: &Hit| hit.fault.rolls_out && victim.is_protected;
    let heals = |hit: &Hit| match plan.repair {
        Repair::Steps => hit.fault.heals != Heals::NotByKubectl,
        Repair::Policy => hit.fault.heals == Heals::ByStepsOrPolicy,
    };
    // Policies halt while several nodes are out.
    let is_halted = plan.repair == Repair::Policy && plan.faults().filter(|fault| fault.takes_a_node).count() > 1;
    !is_halted && victim.hits.iter().all(|hit| heals(hit) && !is_guarded(hit))
}

/// The Pod on `away` is the one that was blocked, or its replacement.
fn is_healed(world: &World, victim: &Victim) -> bool {
    let has_grown = |Hit { volume, .. }: &Hit| {
        let claim = world.get("PersistentVolumeClaim", &volume.namespace, &volume.claim);
        claim.is_some_and(|it| it["status"]["capacity"]["storage"] == GROWN)
    };
    pods_of(world, &victim.app.name).any(|pod| serves(world, pod) && pod["spec"]["nodeName"] == victim.away)
        && victim.hits.iter().filter(|hit| hit.fault.blocks == Blocks::Growth).all(has_grown)
}
