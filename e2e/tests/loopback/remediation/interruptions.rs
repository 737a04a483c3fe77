//! A controller that dies at each step of an action, or hands over to another.

use anyhow::{Result, ensure};
use e2e::controller::ALL_ACTIONS;
use e2e::proxy::{Gate, Proxy, Seen, Verdict};
use e2e::{Cluster, Controller, Object, Scene};
use futures::future::try_join_all;
use serde_json::{Value, json};

use super::*;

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

/// Where the controller dies, and the state that the record must end in.
type Death = (&'static str, Step, fn(Gate) -> Verdict, &'static str);

const DEATHS: [Death; 5] = [
    ("after-intent", Step::Intent, Verdict::HoldAnswer, "Failed"),
    ("before-write", Step::Target, Verdict::HoldRequest, "Failed"),
    ("before-intent", Step::Intent, Verdict::HoldRequest, "Effective"),
    ("after-write", Step::Target, Verdict::HoldAnswer, "Effective"),
    ("before-outcome", Step::Outcome, Verdict::HoldRequest, "Effective"),
];

#[tokio::test]
async fn no_interruption_repeats_an_action_or_exceeds_a_budget() -> Result<()> {
    let cluster = Cluster::start().await?;
    cluster.install(ALL_ACTIONS).await?;
    let scenes = try_join_all(DEATHS.iter().map(|(name, ..)| twice_deadlocked(&cluster, name)));
    let (scenes, (handover, pods)) = tokio::try_join!(scenes, twice_deadlocked(&cluster, "handover"))?;
    for ((_, step, hold, _), (scene, _)) in DEATHS.iter().zip(&scenes) {
        let (proxy, gate) = (Proxy::start(&cluster).await?, Gate::default());
        proxy.set_rule(step.gets(scene, hold(gate.clone())));
        allow(scene, &[SWITCH], json!({"budget": {"maxActions": 1}})).await?;
        let controller = Controller::start_via(&cluster, proxy.url(), &[]).await?;
        gate.reached().await?;
        controller.stop("KILL").await?;
    }
    let _controller = the_budget_survives_a_change_of_leader(&handover, &pods).await?;
    let outcomes = DEATHS.iter().zip(&scenes).map(|((.., state), (scene, pods))| spent_one_attempt(scene, pods, state));
    try_join_all(outcomes).await.map(drop)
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

/// Returns the second leader.
async fn the_budget_survives_a_change_of_leader(scene: &Scene<'_>, pods: &[Value; 2]) -> Result<Controller> {
    let leads = async |controller: &Controller| {
        let check = async || {
            ensure!(controller.metric("leader", &[]).await? == Some(1.0), "it does not");
            Ok(())
        };
        scene.eventually("a controller to lead", check).await
    };
    let first = Controller::start(scene.cluster, &["--leader-elect"]).await?;
    leads(&first).await?;
    let second = Controller::start(scene.cluster, &["--leader-elect"]).await?;
    allow(scene, &[SWITCH], json!({"budget": {"maxActions": 1}})).await?;
    heals(scene, &pods[0]).await?;
    first.stop("TERM").await?;
    leads(&second).await?;
    spent_one_attempt(scene, pods, "Effective").await?;
    Ok(second)
}
