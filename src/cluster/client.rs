//! kube's client, with a deadline on every request, no hidden retries, and no response body in any log.

use super::{ApiError, Request};
use crate::time::Time;
use anyhow::Context;
use http_body_util::BodyExt;
use kube::{
    Config,
    client::Body,
    config::{KubeConfigOptions, Kubeconfig},
    core::request::Error as BuildError,
};
use serde_json::Value;
use std::{
    cell::Cell,
    path::PathBuf,
    rc::Rc,
    time::{Duration, Instant},
};

/// Below this, the difference between our clock and a Date header is its rounding and the network's delay.
const TOLERATED_SKEW_MILLIS: i64 = 5000;
/// So large that malloc always maps it: only the part in use is resident, and freeing it leaves no hole in the heap.
const PAGE_BUFFER: usize = 33 << 20;

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Cluster")]
pub struct Connection {
    /// The kubeconfig file [default: $KUBECONFIG, ~/.kube/config, or the Pod's service account]
    #[arg(long, global = true, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// The kubeconfig context
    #[arg(long, global = true, value_name = "NAME")]
    context: Option<String>,
}

type Observer = dyn Fn(&Request, Option<u16>, Duration);

#[derive(Clone)]
pub struct Client {
    inner: kube::Client,
    url: String,
    skew: Rc<Cell<i64>>,
    observer: Option<Rc<Observer>>,
}

impl Client {
    pub async fn connect(connection: &Connection) -> anyhow::Result<Self> {
        let options = KubeConfigOptions { context: connection.context.clone(), ..KubeConfigOptions::default() };
        let config = match (&connection.kubeconfig, &connection.context) {
            (Some(path), _) => {
                let file = Kubeconfig::read_from(path).with_context(|| format!("cannot read {}", path.display()))?;
                Config::from_custom_kubeconfig(file, &options).await.map_err(anyhow::Error::from)
            }
            (None, Some(_)) => Config::from_kubeconfig(&options).await.map_err(anyhow::Error::from),
            (None, None) => {
                Config::infer().await.map_err(|_| anyhow::anyhow!("found no usable kubeconfig, and this is not a Pod"))
            }
        };
        let mut config = config.context("no cluster to talk to; set KUBECONFIG, or pass --kubeconfig or --context")?;
        config.default_retry = false;
        let url = config.cluster_url.to_string();
        let inner = config.try_into().context("cannot set up the client; check the kubeconfig's credentials")?;
        Ok(Self { inner, url, skew: Rc::default(), observer: None })
    }

    /// Calls `observer` with each request, its status code and the time to its first byte.
    pub fn observed(self, observer: impl Fn(&Request, Option<u16>, Duration) + 'static) -> Self {
        Self { observer: Some(Rc::new(observer)), ..self }
    }

    pub fn default_namespace(&self) -> &str {
        self.inner.default_namespace()
    }

    /// The API server's time, which the objects' timestamps are in, whatever our own clock says.
    pub fn now(&self) -> Time {
        Time::local_now().shifted(self.skew.get())
    }

    /// The body of a successful answer, still to be read.
    pub async fn open(&self, request: &Request) -> Result<Body, ApiError> {
        let started = Instant::now();
        let http = request.to_http().map_err(|error| match error {
            // What a server says of a path that it does not have. It does not show that an object is absent.
            BuildError::Validation(reason) => ApiError::refused(404, &reason, None),
            error => self.unreachable(&error),
        })?;
        let answer = tokio::time::timeout(request.deadline, self.inner.send(http)).await;
        let answer = answer.map_err(|_| ApiError::TimedOut(request.deadline));
        let answer = answer.and_then(|sent| sent.map_err(|error| self.unreachable(&error)));
        if let Some(observer) = &self.observer {
            observer(request, answer.as_ref().ok().map(|response| response.status().as_u16()), started.elapsed());
        }
        let (head, body) = answer?.into_parts();
        let header = |name| head.headers.get(name).and_then(|value: &http::HeaderValue| value.to_str().ok());
        if !head.status.is_success() {
            let retry_after =
                header("retry-after").and_then(|s| s.parse().ok()).map(|s: u64| Duration::from_secs(s.min(60)));
            let text = read(body, Duration::from_secs(5), &mut Vec::new()).await.map(str::to_owned).unwrap_or_default();
            return Err(ApiError::refused(head.status.as_u16(), &text, retry_after));
        }
        if let Some(date) = header("date").filter(|_| started.elapsed() < Duration::from_secs(1)) {
            self.follow_clock(date);
        }
        Ok(body)
    }

    fn follow_clock(&self, date: &str) {
        let Ok(server) = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(date) else { return };
        let skew = Time::from(server).millis_after(Time::local_now());
        if skew.saturating_sub(self.skew.get()).saturating_abs() > TOLERATED_SKEW_MILLIS {
            self.skew.set(if skew.saturating_abs() > TOLERATED_SKEW_MILLIS { skew } else { 0 });
        }
    }

    pub async fn text(&self, request: &Request) -> Result<String, ApiError> {
        read(self.open(request).await?, request.deadline, &mut Vec::new()).await.map(str::to_owned)
    }

    /// Always an object.
    pub async fn json(&self, request: &Request) -> Result<Value, ApiError> {
        serde_json::from_str(&self.text(request).await?).map(Value::Object).map_err(|_| ApiError::Garbled)
    }

    /// Hands each page of a list to `take`, which returns the page's metadata. Returns the list's resourceVersion.
    pub async fn pages(
        &self,
        list: &Request,
        mut take: impl FnMut(&str) -> serde_json::Result<crate::model::ListMeta>,
    ) -> Result<String, ApiError> {
        let (mut next, mut page) = (String::new(), Vec::with_capacity(PAGE_BUFFER));
        loop {
            page.clear();
            let body = self.open(&list.clone().param("limit", "500").param("continue", &next)).await?;
            let metadata = take(read(body, list.deadline, &mut page).await?).map_err(|_| ApiError::Garbled)?;
            if metadata.r#continue.is_empty() {
                // Without a version it is no list, and must not pass for an empty one.
                return Some(metadata.resource_version).filter(|version| !version.is_empty()).ok_or(ApiError::Garbled);
            }
            next = metadata.r#continue;
        }
    }

    fn unreachable(&self, error: &(dyn std::error::Error + 'static)) -> ApiError {
        let root = std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error);
        ApiError::Unreachable { url: self.url.clone(), reason: crate::text::message(&root.to_string()) }
    }
}

async fn read(mut body: Body, deadline: Duration, bytes: &mut Vec<u8>) -> Result<&str, ApiError> {
    let reading = async {
        while let Some(frame) = body.frame().await {
            bytes.extend_from_slice(frame.map_err(|_| ApiError::Interrupted)?.data_ref().map_or(&[], |data| data));
        }
        Ok(())
    };
    tokio::time::timeout(deadline, reading).await.map_err(|_| ApiError::TimedOut(deadline))??;
    str::from_utf8(bytes).map_err(|_| ApiError::Garbled)
}
