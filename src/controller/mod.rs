//! `volume-doctor run`: watches feed the engine, and a leader publishes its verdicts, records incidents and carries out plans.
//!
//! Everything runs on one thread, and no task holds the state across an await.

mod act;
mod announcer;
mod feeds;
mod gauges;
mod historian;
mod incident_gauges;
mod intake;
mod judge;
mod leader;
mod listener;
mod metrics;
mod next_write;
mod notify;
mod options;
mod pace;
mod policy_status;
mod preflight;
mod publisher;
mod remediator;
mod reviews;
mod server;
mod shared;
mod state;

pub use options::Options;

use self::{leader::Leadership, metrics::Metrics, options::LogFormat, shared::Controller, state::State};
use crate::{
    cluster::{Client, Connection, Lookout},
    model::Name,
};
use anyhow::Context;
use futures::{FutureExt, StreamExt, channel::mpsc, stream::FuturesUnordered};
use std::{cell::RefCell, rc::Rc};
use tokio::sync::{Notify, Semaphore};
use tracing_subscriber::{filter::Targets, layer::SubscriberExt, util::SubscriberInitExt};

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
    let (delayed, requests) = mpsc::unbounded();
    let controller = Controller {
        state: RefCell::new(State::new(&options, &namespace, &feeds)),
        pace: pace::Pace::new(options.max_writes_per_second),
        leadership: Leadership::new(options.leader_elect, client.clone(), &namespace),
        options,
        client,
        namespace,
        scope,
        metrics,
        delayed,
        judge: Notify::new(),
        publisher: Notify::new(),
        remediate: Notify::new(),
        review: Notify::new(),
    };
    let work = async {
        preflight::check(&controller, &feeds).await?;
        let listener = listener::bind(controller.options.listen)?;
        let (lookout, lists) = (Lookout::default(), Semaphore::new(2));
        let watches = feeds.iter().map(|feed| intake::run(&controller, feed, &lookout, &lists));
        let is_synced = || controller.state.borrow().health.was_ever_synced();
        // Unlike `join_all`, this polls only the task that was woken.
        FuturesUnordered::from_iter([
            FuturesUnordered::from_iter(watches).collect::<()>().boxed_local(),
            lookout.run(&controller.client).boxed_local(),
            server::serve(&controller, listener).boxed_local(),
            judge::run(&controller).boxed_local(),
            publisher::run(&controller, requests).boxed_local(),
            historian::run(&controller).boxed_local(),
            remediator::run(&controller).boxed_local(),
            reviews::run(&controller).boxed_local(),
            controller.leadership.run(is_synced, || controller.change(State::start_over)).boxed_local(),
        ])
        .collect::<()>()
        .await;
        anyhow::Ok(())
    };
    tokio::select! {
        failed = work => failed?,
        () = &mut stop => tracing::info!("stopping"),
    }
    controller.leadership.release().await;
    Ok(())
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
