//! kube's client, with a deadline on every request, no hidden retries, and no response body in any log.

use super::{ApiError, Connection, Request, body, credentials::Credentials, endpoint, patience::Patience};
use crate::time::Time;
use http::{
    HeaderValue, Response,
    header::{ACCEPT_ENCODING, AUTHORIZATION},
};
use kube::{client::Body, core::request::Error as BuildError};
use serde_json::Value;
use std::{
    cell::Cell,
    rc::Rc,
    time::{Duration, Instant},
};
use tokio::time::timeout;

/// Below this, the difference between our clock and a Date header is its rounding and the network's delay.
const TOLERATED_SKEW_MILLIS: i64 = 5000;
/// So large that malloc always maps it: only the part in use is resident, and freeing it leaves no hole in the heap.
const PAGE_BUFFER: usize = 33 << 20;

type Observer = dyn Fn(&Request, Option<u16>, Duration);

#[derive(Clone)]
pub struct Client {
    credentials: Rc<Credentials>,
    url: Rc<str>,
    default_namespace: Rc<str>,
    skew: Rc<Cell<i64>>,
    observer: Option<Rc<Observer>>,
    patience: Option<Patience>,
    wants_gzip: bool,
    page_size: &'static str,
}

impl Client {
    /// For the controller, which sits near the API server and would pay for gzip at each relist.
    pub async fn connect(connection: &Connection) -> anyhow::Result<Self> {
        Self::new(endpoint::configure(connection)?).await
    }

    /// For a person's command. Its reads are tried again where kubectl's are, with a call of `on_wait` each time.
    pub async fn for_command(connection: &Connection, on_wait: fn(&ApiError)) -> anyhow::Result<Self> {
        let config = endpoint::configure(connection)?;
        // On this machine, compressing takes longer than sending.
        let wants_gzip =
            !config.disable_compression && (config.proxy_url.is_some() || !endpoint::is_loopback(&config.cluster_url));
        let patience = Some(Patience { timeout: connection.request_timeout, on_wait });
        Ok(Self { patience, wants_gzip, page_size: "500", ..Self::new(config).await? })
    }

    async fn new(config: kube::Config) -> anyhow::Result<Self> {
        let (url, default_namespace) = (config.cluster_url.to_string().into(), config.default_namespace[..].into());
        let credentials = Rc::new(Credentials::obtain(config).await?);
        let (skew, observer, patience) = Default::default();
        // Two pages of 500 Pods would be a quarter of the controller's memory in a large cluster.
        Ok(Self { credentials, url, default_namespace, skew, observer, patience, wants_gzip: false, page_size: "200" })
    }

    /// For reads that a command can do without: each gets so long at most, and no wait is told of.
    pub fn hurried(&self, limit: Duration) -> Self {
        let chosen = self.patience.and_then(|patience| patience.left(Duration::ZERO));
        let timeout = Some(chosen.map_or(limit, |chosen| chosen.min(limit)));
        Self { patience: Some(Patience { timeout, on_wait: |_| {} }), ..self.clone() }
    }

    /// Calls `observer` with each request, its status code and the time to its first byte.
    pub fn observed(self, observer: impl Fn(&Request, Option<u16>, Duration) + 'static) -> Self {
        Self { observer: Some(Rc::new(observer)), ..self }
    }

    pub fn default_namespace(&self) -> &str {
        &self.default_namespace
    }

    /// The API server's time, which the objects' timestamps are in, whatever our own clock says.
    pub fn now(&self) -> Time {
        Time::local_now().shifted(self.skew.get())
    }

    /// The body of a successful answer, still to be read.
    pub async fn open(&self, request: &Request) -> Result<Body, ApiError> {
        self.send(request, false).await.map(Response::into_body)
    }

    async fn send(&self, request: &Request, wants_gzip: bool) -> Result<Response<Body>, ApiError> {
        let started = Instant::now();
        let mut http = request.to_http().map_err(|error| match error {
            // What a server says of a path that it does not have. It does not show that an object is absent.
            BuildError::Validation(reason) => ApiError::refused(404, &reason, None),
            error => ApiError::unreachable(&self.url, &error),
        })?;
        http.headers_mut().extend(wants_gzip.then_some((ACCEPT_ENCODING, HeaderValue::from_static("gzip"))));
        let sending = async {
            let pass = self.credentials.current().await?;
            http.headers_mut().extend(pass.authorization.map(|token| (AUTHORIZATION, token)));
            pass.client.send(http).await.map_err(|error| ApiError::unreachable(&self.url, &error))
        };
        let answer = timeout(request.deadline, sending).await.unwrap_or(Err(ApiError::TimedOut(request.deadline)));
        if let Some(observer) = &self.observer {
            observer(request, answer.as_ref().ok().map(|response| response.status().as_u16()), started.elapsed());
        }
        let answer = answer?;
        let header = |name| answer.headers().get(name).and_then(|value: &HeaderValue| value.to_str().ok());
        if !answer.status().is_success() {
            let retry_after =
                header("retry-after").and_then(|s| s.parse().ok()).map(|s: u64| Duration::from_secs(s.min(60)));
            let (code, mut text) = (answer.status().as_u16(), Vec::new());
            if code == 401 {
                self.credentials.refused();
            }
            let _ = timeout(Duration::from_secs(5), body::read(answer, &mut text)).await;
            return Err(ApiError::refused(code, str::from_utf8(&text).unwrap_or_default(), retry_after));
        }
        if let Some(date) = header("date").filter(|_| started.elapsed() < Duration::from_secs(1)) {
            self.follow_clock(date);
        }
        Ok(answer)
    }

    fn follow_clock(&self, date: &str) {
        let Ok(server) = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(date) else { return };
        let skew = Time::from(server).millis_after(Time::local_now());
        if skew.saturating_sub(self.skew.get()).saturating_abs() > TOLERATED_SKEW_MILLIS {
            self.skew.set(if skew.saturating_abs() > TOLERATED_SKEW_MILLIS { skew } else { 0 });
        }
    }

    async fn read_once(&self, request: &Request, bytes: &mut Vec<u8>) -> Result<(), ApiError> {
        let reading = body::read(self.send(request, self.wants_gzip).await?, bytes);
        timeout(request.deadline, reading).await.unwrap_or(Err(ApiError::TimedOut(request.deadline)))
    }

    async fn read(&self, request: &Request, bytes: &mut Vec<u8>) -> Result<(), ApiError> {
        let Some(patience) = self.patience else { return self.read_once(request, bytes).await };
        // A person who has to log in again is not held to a deadline.
        self.credentials.current().await?;
        let (started, request) = (Instant::now(), &request.clone().with_timeout(patience.timeout));
        let trying = async {
            let mut retries = 0;
            while let Err(error) = self.read_once(request, bytes).await {
                let Some(wait) = patience.wait(request, &error, retries, started.elapsed()) else { return Err(error) };
                (patience.on_wait)(&error);
                tokio::time::sleep(wait).await;
                retries += 1;
            }
            Ok(())
        };
        let limit = patience.left(Duration::ZERO).unwrap_or(Duration::MAX);
        timeout(limit, trying).await.unwrap_or(Err(ApiError::TimedOut(limit)))
    }

    pub async fn text(&self, request: &Request) -> Result<String, ApiError> {
        let mut bytes = Vec::new();
        self.read(request, &mut bytes).await?;
        String::from_utf8(bytes).map_err(|_| ApiError::Garbled)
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
            self.read(&list.clone().param("limit", self.page_size).param("continue", &next), &mut page).await?;
            let metadata = str::from_utf8(&page).ok().and_then(|json| take(json).ok()).ok_or(ApiError::Garbled)?;
            if metadata.r#continue.is_empty() {
                // Without a version it is no list, and must not pass for an empty one.
                return Some(metadata.resource_version).filter(|version| !version.is_empty()).ok_or(ApiError::Garbled);
            }
            next = metadata.r#continue;
        }
    }
}
