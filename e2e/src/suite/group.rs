//! Scenarios that share a fixture, such as a cluster, and the order that they run in.

use std::collections::BTreeMap;
use std::panic::AssertUnwindSafe;
use std::sync::mpsc::Sender;

use anyhow::{Context, Result, anyhow};
use futures::FutureExt;
use futures::future::{LocalBoxFuture, join_all};

use super::scenario::Scenario;

type Start<F> = Box<dyn FnOnce() -> LocalBoxFuture<'static, Result<F>> + Send>;
type SetUp<F> = Box<dyn for<'f> FnOnce(&'f mut F) -> LocalBoxFuture<'f, Result<()>> + Send>;

/// A fixture and the stages that run on it, one after another. A scenario that fails stops no other, unless that
/// builds on it.
pub struct Group<F> {
    start: Start<F>,
    stages: Vec<Stage<F>>,
    state: fn(&F) -> String,
}

enum Stage<F> {
    SetUp(SetUp<F>),
    Run(Order, Vec<Scenario<F>>),
}

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Together,
    InTurn,
    Steps,
    Checks,
}

impl<F: 'static> Group<F> {
    pub fn on(start: impl AsyncFnOnce() -> Result<F> + Send + 'static) -> Self {
        Self { start: Box::new(|| Box::pin(async { start().await })), stages: Vec::new(), state: |_| String::new() }
    }

    /// Independent scenarios that run concurrently.
    pub fn together(self, scenarios: Vec<Scenario<F>>) -> Self {
        self.then(Stage::Run(Order::Together, scenarios))
    }

    /// Independent scenarios that would disturb each other, and so run one at a time.
    pub fn in_turn(self, scenarios: Vec<Scenario<F>>) -> Self {
        self.then(Stage::Run(Order::InTurn, scenarios))
    }

    /// Scenarios that each build on the one before. Selecting one also runs those before it.
    pub fn steps(self, scenarios: Vec<Scenario<F>>) -> Self {
        self.then(Stage::Run(Order::Steps, scenarios))
    }

    /// Checks of what the scenarios so far have left behind. If none of those is selected, all of them run for it.
    pub fn check(self, scenarios: Vec<Scenario<F>>) -> Self {
        self.then(Stage::Run(Order::Checks, scenarios))
    }

    /// Prepares for the stages that follow, if any of them is to run.
    pub fn set_up(self, prepare: impl AsyncFnOnce(&mut F) -> Result<()> + Send + 'static) -> Self {
        self.then(Stage::SetUp(Box::new(|fixture| Box::pin(async { prepare(fixture).await }))))
    }

    /// Adds the fixture's state, such as its logs, to each failure.
    pub fn explained_by(self, state: fn(&F) -> String) -> Self {
        Self { state, ..self }
    }

    fn then(mut self, stage: Stage<F>) -> Self {
        self.stages.push(stage);
        self
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.stages.iter().flat_map(Stage::scenarios).map(|scenario| scenario.name.as_str())
    }

    /// Sends every report, and drops the fixture.
    pub(super) fn run(mut self, reports: Reports) {
        self.keep_what_is_needed(&reports);
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
        let outcome = runtime.map_err(Into::into).and_then(|it| it.block_on(caught(self.run_stages(&reports))));
        if let Err(error) = outcome {
            reports.fail_the_rest(&error);
        }
    }

    fn keep_what_is_needed(&mut self, reports: &Reports) {
        let is_selected = |scenario: &Scenario<F>| reports.expects(&scenario.name);
        let has_selected = |stage: &Stage<F>| stage.scenarios().iter().any(is_selected);
        let first = self.stages.iter().position(has_selected).unwrap_or_default();
        let whole = if matches!(self.stages[first], Stage::Run(Order::Checks, _)) { first } else { 0 };
        self.stages.truncate(self.stages.iter().rposition(has_selected).map_or(0, |last| last + 1));
        for stage in &mut self.stages[whole..] {
            match stage {
                Stage::SetUp(_) => {}
                Stage::Run(Order::Steps, steps) => {
                    steps.truncate(steps.iter().rposition(is_selected).map_or(0, |last| last + 1))
                }
                Stage::Run(_, scenarios) => scenarios.retain(is_selected),
            }
        }
    }

    /// An error is one that the remaining scenarios cannot run after.
    async fn run_stages(self, reports: &Reports) -> Result<()> {
        let mut fixture = (self.start)().await.context("the set-up failed")?;
        for stage in self.stages {
            let (order, scenarios) = match stage {
                Stage::SetUp(prepare) => {
                    prepare(&mut fixture).await.context("the set-up failed")?;
                    continue;
                }
                Stage::Run(order, scenarios) => (order, scenarios),
            };
            let run = async |Scenario { name, body }: &Scenario<F>| {
                let outcome = caught(body(&fixture)).await;
                let outcome = outcome.map_err(|error| format!("{error:#}\n{}", (self.state)(&fixture)));
                reports.send(name, &outcome);
                let is_needed = order == Order::Steps || !reports.expects(name);
                outcome.or_else(|error| {
                    if is_needed { Err(anyhow!("it follows {name}, which failed: {error}")) } else { Ok(()) }
                })
            };
            if order == Order::Together {
                join_all(scenarios.iter().map(run)).await.into_iter().collect::<Result<()>>()?;
            } else {
                for scenario in &scenarios {
                    run(scenario).await?;
                }
            }
        }
        Ok(())
    }
}

impl<F> Stage<F> {
    fn scenarios(&self) -> &[Scenario<F>] {
        match self {
            Self::SetUp(_) => &[],
            Self::Run(_, scenarios) => scenarios,
        }
    }
}

async fn caught(work: impl Future<Output = Result<()>>) -> Result<()> {
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(anyhow!("it panicked: {}", message.unwrap_or_default()))
    })
}

/// Where the outcome of each selected scenario goes. Only the first that is sent for a name counts.
#[derive(Default)]
pub(super) struct Reports(BTreeMap<String, Sender<Result<(), String>>>);

impl Reports {
    pub fn expect(&mut self, name: &str, sender: Sender<Result<(), String>>) {
        self.0.insert(name.into(), sender);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn expects(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    fn send(&self, name: &str, outcome: &Result<(), String>) {
        if let Some(sender) = self.0.get(name) {
            let _ = sender.send(outcome.clone());
        }
    }

    fn fail_the_rest(&self, error: &anyhow::Error) {
        self.0.keys().for_each(|name| self.send(name, &Err(format!("{error:#}"))));
    }
}
