//! A controller that dies at each step of an action, or hands over to another.

use anyhow::Result;
use e2e::controller::ALL_ACTIONS;
use e2e::proxy::{Gate, Proxy, Seen, Verdict};
use e2e::{Cluster, Controller, Group, Object, Scene, Suite, scenarios};
use serde_json::{Value, json};
use tokio::sync::{OnceCell, RwLock, RwLockWriteGuard};

use super::*;
use crate::support::installed;

/// The writes of one action, in order.
#[derive(Clone, Copy)]
pub enum Step {
    Intent,
    Target,
    Outcome,
}

impl Step {
    fn is(self, request: &Seen, scene: &str) -> bool {
        let records = |state| {
            request.is("patch", "volumeremediationpolicies")
                && request.name == scene
                && request.body.items("/status/recentActions").iter().any(|record| record["state"] == state)
        };
        match self {
            Self::Intent => records("Intended"),
            Self::Target => {
                request.is_write()
                    && request.namespace == scene
                    && !["volumediagnoses", "events"].contains(&&*request.resource)
            }
            Self::Outcome => records("Applied"),
        }
    }

    /// A rule that gives this step of the scene's action a verdict, and passes all else.
    pub fn gets(self, scene: &Scene<'_>, verdict: Verdict) -> impl FnMut(&Seen) -> Verdict + Send + use<> {
        let scene = scene.name.clone();
        move |request| if self.is(request, &scene) { verdict.clone() } else { Verdict::Pass }
    }
}

pub fn register(suite: &mut Suite) {
    suite.add(Group::on(Relay::start).together(scenarios![
        a_death_repeats_nothing("after-intent", Step::Intent, Verdict::HoldAnswer, "Failed"),
        a_death_repeats_nothing("before-write", Step::Target, Verdict::HoldRequest, "Failed"),
        a_death_repeats_nothing("before-intent", Step::Intent, Verdict::HoldRequest, "Effective"),
        a_death_repeats_nothing("after-write", Step::Target, Verdict::HoldAnswer, "Effective"),
        a_death_repeats_nothing("before-outcome", Step::Outcome, Verdict::HoldRequest, "Effective"),
        the_budget_survives_a_change_of_leader,
    ]));
}

/// A cluster whose controllers come and go.
struct Relay {
    successor: OnceCell<Controller>,
    /// Held alone to run controllers of one's own, and shared to use the successor. It is granted in the order of
    /// asking, and every scenario asks at its start, so the successor starts only when all others have gone.
    turn: RwLock<()>,
    cluster: Cluster,
}

impl Relay {
    async fn start() -> Result<Self> {
        Ok(Self { cluster: installed(ALL_ACTIONS).await?, successor: OnceCell::new(), turn: RwLock::default() })
    }

    /// Stages a scene while it waits to have the cluster to itself.
    async fn enter(&self, name: &str) -> Result<(RwLockWriteGuard<'_, ()>, Scene<'_>, [Value; 2])> {
        let (turn, staged) = tokio::join!(self.turn.write(), twice_deadlocked(&self.cluster, name));
        staged.map(|(scene, pods)| (turn, scene, pods))
    }
}

/// The controller dies while `hold` keeps `step` at the proxy, and the record must end in `state`.
async fn a_death_repeats_nothing(
    relay: &Relay,
    name: &str,
    step: Step,
    hold: fn(Gate) -> Verdict,
    state: &str,
) -> Result<()> {
    let (turn, scene, pods) = relay.enter(name).await?;
    let (proxy, gate) = (Proxy::start(&relay.cluster).await?, Gate::default());
    proxy.set_rule(step.gets(&scene, hold(gate.clone())));
    allow(&scene, &[SWITCH], json!({"budget": {"maxActions": 1}})).await?;
    let controller = Controller::start_via(&relay.cluster, proxy.url(), &[]).await?;
    gate.reached().await?;
    controller.stop("KILL").await?;
    drop((proxy, turn));

    let _turn = relay.turn.read().await;
    relay.successor.get_or_try_init(|| Controller::start(&relay.cluster, &[])).await?;
    spent_one_attempt(&scene, &pods, state).await
}

/// The controller takes them in the order of their names.
async fn twice_deadlocked<'c>(cluster: &'c Cluster, name: &str) -> Result<(Scene<'c>, [Value; 2])> {
    let (scene, first) = deadlocked(cluster, name).await?;
    let second = scene.deadlock("worker", "ReadWriteOnce").await?.new_pod;
    Ok((scene, [first, second]))
}

async fn spent_one_attempt(scene: &Scene<'_>, [first, second]: &[Value; 2], state: &str) -> Result<()> {
    recorded(scene, &[state]).await?;
    scene.cluster.caught_up(&scene.name).await?;
    reaches(scene, second, "Refused", "is used up").await?;
    if state == "Effective" {
        return wrote(scene, first, &["patch deployments 200"]);
    }
    reaches(scene, first, "Failed", "interrupted").await?;
    wrote(scene, first, &[])
}

async fn the_budget_survives_a_change_of_leader(relay: &Relay) -> Result<()> {
    let (_turn, scene, pods) = &relay.enter("handover").await?;
    let first = Controller::start(scene.cluster, &["--leader-elect"]).await?;
    first.shows("leader", &[], 1.0).await?;
    let second = Controller::start(scene.cluster, &["--leader-elect"]).await?;
    allow(scene, &[SWITCH], json!({"budget": {"maxActions": 1}})).await?;
    heals(scene, &pods[0]).await?;
    first.stop("TERM").await?;
    second.shows("leader", &[], 1.0).await?;
    spent_one_attempt(scene, pods, "Effective").await
}
