//! The counters and histograms.

use crate::{
    api::{Action, IncidentStatus, Outcome},
    cluster::{ApiError, Request},
};
use prometheus::{
    Histogram, HistogramOpts, HistogramVec, IntCounter, IntCounterVec, Opts, Registry, Result, TextEncoder,
    core::Collector,
};
use std::time::Duration;

pub const PREFIX: &str = "volume_doctor";

pub struct Metrics {
    registry: Registry,
    reconciles: IntCounter,
    reconcile_seconds: Histogram,
    writes: IntCounterVec,
    incident_writes: IntCounterVec,
    incident_seconds: HistogramVec,
    requests: IntCounterVec,
    request_seconds: HistogramVec,
    remediations: IntCounterVec,
}

pub fn opts(name: &str, help: &str) -> Opts {
    Opts::new(name, help).namespace(PREFIX)
}

pub fn register<C: Collector + Clone + 'static>(registry: &Registry, collector: Result<C>) -> Result<C> {
    let collector = collector?;
    registry.register(Box::new(collector.clone()))?;
    Ok(collector)
}

fn result_of<T>(outcome: &std::result::Result<T, ApiError>) -> &'static str {
    match outcome {
        Ok(_) => "ok",
        Err(error) if error.code() == Some(409) || error.is_not_found() => "conflict",
        Err(_) => "error",
    }
}

impl Metrics {
    pub fn new() -> Result<Self> {
        let registry = Registry::new();
        #[cfg(target_os = "linux")]
        registry.register(Box::new(prometheus::process_collector::ProcessCollector::for_self()))?;
        let counter = |name, help, labels: &[&str]| register(&registry, IntCounterVec::new(opts(name, help), labels));
        let examining = HistogramOpts::from(opts("reconcile_duration_seconds", "Time to examine one subject."));
        let examining = examining.buckets(prometheus::exponential_buckets(1e-5, 4.0, 9)?);
        let waiting = opts("api_request_duration_seconds", "Time to the API server's first answer.");
        let examinations = opts("reconciles_total", "Examinations of a subject.");
        let actions = "Actions, by each state that they reached.";
        let minutes = [0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 240.0, 480.0, 1440.0, 4320.0];
        let lasting = HistogramOpts::from(opts("incident_duration_seconds", "How long resolved incidents lasted."));
        let lasting = lasting.buckets(minutes.map(|minutes| minutes * 60.0).into());
        let metrics = Self {
            reconciles: register(&registry, IntCounter::with_opts(examinations))?,
            reconcile_seconds: register(&registry, Histogram::with_opts(examining))?,
            writes: counter("writes_total", "Writes of diagnoses.", &["result"])?,
            incident_writes: counter("incident_writes_total", "Writes of incidents.", &["result"])?,
            incident_seconds: register(&registry, HistogramVec::new(lasting, &["cause", "resolution"]))?,
            requests: counter("api_requests_total", "Requests to the API server.", &["verb", "resource", "code"])?,
            request_seconds: register(&registry, HistogramVec::new(waiting.into(), &["verb"]))?,
            remediations: counter("remediations_total", actions, &["action", "result"])?,
            registry: registry.clone(),
        };
        // A series that starts at zero lets increase() see the first one.
        for action in Action::ALL {
            Outcome::ALL[1..]
                .iter()
                .for_each(|result| _ = metrics.remediations.with_label_values(&[action.code(), result.code()]));
        }
        for result in ["ok", "conflict", "error"] {
            metrics.writes.with_label_values(&[result]);
            metrics.incident_writes.with_label_values(&[result]);
        }
        Ok(metrics)
    }

    pub fn reconciled(&self, took: Duration) {
        self.reconciles.inc();
        self.reconcile_seconds.observe(took.as_secs_f64());
    }

    pub fn wrote<T>(&self, outcome: &std::result::Result<T, ApiError>) {
        self.writes.with_label_values(&[result_of(outcome)]).inc();
    }

    pub fn wrote_incident<T>(&self, outcome: &std::result::Result<T, ApiError>) {
        self.incident_writes.with_label_values(&[result_of(outcome)]).inc();
    }

    pub fn resolved(&self, status: &IncidentStatus) {
        if let Some((resolution, lasted)) = status.resolution.zip(status.duration()) {
            self.incident_seconds.with_label_values(&[&status.cause, resolution.code()]).observe(lasted.as_secs_f64());
        }
    }

    pub fn request(&self, request: &Request, code: Option<u16>, took: Duration) {
        let (verb, code) = (request.verb.name(), code.map_or("error".into(), |code| code.to_string()));
        self.requests.with_label_values(&[&*verb, request.resource.plural, &code]).inc();
        self.request_seconds.with_label_values(&[&verb]).observe(took.as_secs_f64());
    }

    pub fn remediated(&self, action: Action, result: Outcome) {
        self.remediations.with_label_values(&[action.code(), result.code()]).inc();
    }

    /// The text of a scrape: that of the gauges, and these after it.
    pub fn render(&self, registry: &Registry, mut text: String) -> Result<String> {
        TextEncoder::new().encode_utf8(&[registry.gather(), self.registry.gather()].concat(), &mut text)?;
        Ok(text)
    }
}
