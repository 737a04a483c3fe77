//! `volume-doctor run`: watches feed the engine, and a leader publishes its verdicts and carries out plans.
//!
//! Everything runs on one thread, and no task holds the state across an await.

mod act;
mod feeds;
mod leader;
mod metrics;
mod next_write;
mod notify;
mod policy_status;
mod preflight;
mod publisher;
mod remediator;
mod retries;
mod reviews;
mod server;
mod sight;
mod state;
mod stored;

use self::{leader::Leadership, metrics::Metrics, state::State};
use crate::{
    cluster::{ApiError, Client, Connection, Request},
    model::{Key, Name},
    time::parse_duration,
};
use anyhow::Context;
use futures::{FutureExt, StreamExt, channel::mpsc, stream::FuturesUnordered};
use kube::runtime::scheduler::ScheduleRequest;
use serde_json::Value;
use std::{
    cell::RefCell,
    net::SocketAddr,
    num::NonZeroU32,
    rc::Rc,
    time::{Duration, Instant},
};
use tokio::sync::{Notify, Semaphore};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{filter::Targets, layer::SubscriberExt, util::SubscriberInitExt};

#[derive(clap::Args)]
pub struct Options {
    /// How long a subject must be stuck before it gets a diagnosis. A rollout deadlock gets one at once
    #[arg(long, value_name = "DURATION", default_value = "60s", value_parser = parse_duration)]
    stuck_after: Duration,
    /// Where to serve /metrics, /healthz and /readyz
    #[arg(long, value_name = "ADDRESS", default_value = "0.0.0.0:8080")]
    listen: SocketAddr,
    /// Holds the Lease and the diagnoses of cluster-scoped objects [default: its Pod's, or the context's]
    #[arg(long, value_name = "NAMESPACE")]
    controller_namespace: Option<String>,
    /// Watch only this namespace; can be repeated [default: all]
    #[arg(long, value_name = "NAMESPACE")]
    watch_namespace: Vec<String>,
    /// Elect a leader on a Lease, so that several replicas can run
    #[arg(long)]
    leader_elect: bool,
    /// Take no action, whatever the policies say
    #[arg(long)]
    no_remediation: bool,
    /// The cap on writes of diagnoses and their Events. A new diagnosis takes three
    #[arg(long, value_name = "N", default_value = "100")]
    max_writes_per_second: NonZeroU32,
    /// How to write the log, which goes to stderr
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
    /// error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

/// What the tasks share.
struct Controller {
    options: Options,
    client: Client,
    namespace: Name,
    /// The watched namespaces. One empty name stands for all.
    scope: Vec<Name>,
    state: RefCell<State>,
    leadership: Leadership,
    metrics: Rc<Metrics>,
    queue: mpsc::UnboundedSender<ScheduleRequest<Key>>,
    judge: Notify,
    remediate: Notify,
    review: Notify,
}

pub async fn run(connection: &Connection, options: Options) -> anyhow::Result<()> {
    start_logging(&options);
    let mut stop = Box::pin(stop_signal()?);
    let metrics = Rc::new(Metrics::new()?);
    let observer = metrics.clone();
    let client =
        Client::connect(connection).await?.observed(move |request, code, took| observer.request(request, code, took));
    let namespace = Name::new(options.controller_namespace.as_deref().unwrap_or(client.default_namespace()));
    let mut scope: Vec<Name> = options.watch_namespace.iter().map(|name| Name::new(name)).collect();
    scope.sort();
    scope.dedup();
    if scope.first().is_none_or(|first| first.is_empty()) {
        scope = vec![Name::default()];
    }
    let feeds = feeds::all(&scope, &namespace);
    let (queue, requests) = mpsc::unbounded();
    let controller = Rc::new(Controller {
        state: RefCell::new(State::new(options.stuck_after, &feeds)),
        leadership: Leadership::new(options.leader_elect),
        options,
        client,
        namespace,
        scope,
        metrics,
        queue,
        judge: Notify::new(),
        remediate: Notify::new(),
        review: Notify::new(),
    });
    let work = async {
        preflight::check(&controller, &feeds).await?;
        let listener = server::bind(controller.options.listen).await?;
        let lists = Semaphore::new(2);
        let watches = feeds.iter().map(|feed| feeds::run(&controller, feed, &lists));
        // Unlike `join_all`, this polls only the task that was woken.
        FuturesUnordered::from_iter([
            FuturesUnordered::from_iter(watches).collect::<()>().boxed_local(),
            server::serve(&controller, listener).boxed_local(),
            controller.judge_forever().boxed_local(),
            publisher::run(&controller, requests).boxed_local(),
            remediator::run(&controller).boxed_local(),
            reviews::run(&controller).boxed_local(),
            leader::run(&controller).boxed_local(),
        ])
        .collect::<()>()
        .await;
        anyhow::Ok(())
    };
    tokio::select! {
        failed = work => failed?,
        () = &mut stop => tracing::info!("stopping"),
    }
    leader::release(&controller).await;
    Ok(())
}

impl Controller {
    /// Gives the other tasks a turn at least this often while a large change is being judged.
    const SLICE: Duration = Duration::from_millis(20);

    async fn judge_forever(&self) {
        loop {
            let pause = self.judge_a_slice();
            if pause.is_zero() {
                tokio::task::yield_now().await;
            } else {
                let _ = tokio::time::timeout(pause, self.judge.notified()).await;
            }
        }
    }

    /// Returns how long it can rest unless something changes.
    fn judge_a_slice(&self) -> Duration {
        let (mut state, now, started) = (self.state.borrow_mut(), self.client.now(), Instant::now());
        if let Some(wait) = state.sight.blind_for() {
            return wait;
        }
        let mut began = started;
        while let Some((subject, changed)) = state.engine.step(now) {
            if changed {
                state.track(&subject, &self.namespace, now);
            }
            self.metrics.reconciled(began.elapsed());
            began = Instant::now();
            if started.elapsed() > Self::SLICE {
                self.wake_workers(&mut state);
                return Duration::ZERO;
            }
        }
        state.settle(&self.namespace, now);
        self.wake_workers(&mut state);
        let rest = state.next_alarm().map_or(Duration::MAX, |alarm| alarm.since(now));
        rest.clamp(Duration::from_millis(1), sight::HEARTBEAT)
    }

    fn wake_workers(&self, state: &mut State) {
        if state.is_behind {
            return;
        }
        for key in std::mem::take(&mut state.outdated) {
            self.publish_in(state, key, Duration::ZERO);
        }
        if std::mem::take(&mut state.remedies_changed) {
            self.remediate.notify_one();
        }
        if std::mem::take(&mut state.has_questions) {
            self.review.notify_one();
        }
    }

    fn publish_in(&self, state: &mut State, key: Key, delay: Duration) {
        if self.leadership.is_held() && (!delay.is_zero() || state.queued.insert(key.clone())) {
            let run_at = tokio::time::Instant::now() + delay.min(Duration::from_secs(3600));
            // The publisher outlives everyone who calls this.
            let _ = self.queue.unbounded_send(ScheduleRequest { message: key, run_at });
        }
    }

    /// The only way to write: as the leader, and giving up before anyone else can be.
    async fn write(&self, request: Request) -> Result<Value, ApiError> {
        let deadline = self.leadership.time_to_write().ok_or(ApiError::NotLeader)?;
        self.client.json(&request.within(deadline)).await
    }
}

fn start_logging(options: &Options) {
    // Only our own messages: a library's could quote the contents of an object.
    let filter = Targets::new().with_target(env!("CARGO_CRATE_NAME"), options.log_level);
    let (registry, layer) = (
        tracing_subscriber::registry().with(filter),
        tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false),
    );
    match options.log_format {
        LogFormat::Text => registry.with(layer).init(),
        LogFormat::Json => registry.with(layer.json().flatten_event(true)).init(),
    }
}

#[cfg(unix)]
fn stop_signal() -> anyhow::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let listen = |kind| signal(kind).context("cannot listen for signals");
    let (mut terminate, mut interrupt) = (listen(SignalKind::terminate())?, listen(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> anyhow::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c().context("cannot listen for signals")?;
    Ok(async move { _ = interrupt.recv().await })
}
