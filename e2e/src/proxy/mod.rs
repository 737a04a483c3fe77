//! A proxy between a client and the API server that records requests and injects faults.
//! It takes plain HTTP on loopback and passes the client's own token on over TLS.

mod rule;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};
use futures::stream::{self, BoxStream};
use futures::{StreamExt, TryStreamExt};
use http::header::{ACCEPT_ENCODING, CONTENT_LENGTH, CONTENT_TYPE, DATE, HOST, RETRY_AFTER};
use http::{Request, Response};
use http_body_util::{BodyExt, StreamBody};
use hyper::body::{Bytes, Frame, Incoming};
use hyper_util::rt::TokioIo;
use jiff::{SignedDuration, Timestamp};
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::sync::Notify;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::{JoinHandle, JoinSet};

pub use rule::{Gate, Rewrite, Seen, Verdict};

use crate::cluster::Cluster;

type Body = StreamBody<BoxStream<'static, Result<Frame<Bytes>>>>;

/// Dropping it closes its port and its connections.
pub struct Proxy {
    url: String,
    shared: Arc<Shared>,
    task: JoinHandle<()>,
}

struct Shared {
    upstream: kube::Client,
    state: Mutex<State>,
}

struct State {
    rule: Box<dyn FnMut(&Seen) -> Verdict + Send>,
    exchanges: Vec<Exchange>,
    date_offset: Option<SignedDuration>,
}

struct Exchange {
    request: Seen,
    /// Closed once the answer has ended.
    extra_lines: UnboundedSender<String>,
    cut: Arc<Notify>,
}

impl Proxy {
    /// Starts a proxy that passes everything.
    pub async fn start(cluster: &Cluster) -> Result<Self> {
        let mut config = kube::Config::new(cluster.url().parse()?);
        config.root_cert_file = Some(cluster.certificate());
        config.default_retry = false;
        config.proxy_url = None;
        let state = Mutex::new(State { rule: Box::new(|_| Verdict::Pass), exchanges: Vec::new(), date_offset: None });
        let shared = Arc::new(Shared { upstream: config.try_into()?, state });
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let url = format!("http://{}", listener.local_addr()?);
        Ok(Self { url, task: tokio::spawn(accept(listener, Arc::clone(&shared))), shared })
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    /// Sets the rule for new requests. Open watches go on until they are [`cut`](Proxy::cut).
    pub fn set_rule(&self, rule: impl FnMut(&Seen) -> Verdict + Send + 'static) {
        self.shared.state().rule = Box::new(rule);
    }

    pub fn pass_all(&self) {
        self.set_rule(|_| Verdict::Pass);
    }

    /// Makes the API server's clock seem this far ahead, in the Date header of each answer that it passes on.
    pub fn shift_date(&self, offset: SignedDuration) {
        self.shared.state().date_offset = Some(offset);
    }

    /// Every request so far, in order of arrival, whatever its verdict.
    pub fn requests(&self) -> Vec<Seen> {
        self.shared.state().exchanges.iter().map(|exchange| exchange.request.clone()).collect()
    }

    /// Breaks the connections of the matching requests that are still open, and counts them.
    pub fn cut(&self, matches: impl Fn(&Seen) -> bool) -> usize {
        self.each_open(matches, |exchange| exchange.cut.notify_one())
    }

    /// Sends a line down the matching open watches, and counts them.
    pub fn inject(&self, matches: impl Fn(&Seen) -> bool, line: &str) -> usize {
        let send = |exchange: &Exchange| drop(exchange.extra_lines.send(format!("{line}\n")));
        self.each_open(|request| request.verb == "watch" && matches(request), send)
    }

    fn each_open(&self, matches: impl Fn(&Seen) -> bool, act: impl Fn(&Exchange)) -> usize {
        let state = self.shared.state();
        state.exchanges.iter().filter(|it| !it.extra_lines.is_closed() && matches(&it.request)).map(act).count()
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    let mut connections = JoinSet::new();
    while let Ok((stream, _)) = listener.accept().await {
        let _ = stream.set_nodelay(true);
        let shared = Arc::clone(&shared);
        connections.spawn(async move {
            let cut = Arc::new(Notify::new());
            let service = hyper::service::service_fn(|request| shared.answer(request, Arc::clone(&cut)));
            tokio::select! {
                _ = hyper::server::conn::http1::Builder::new().serve_connection(TokioIo::new(stream), service) => {}
                () = cut.notified() => {}
            }
        });
        while connections.try_join_next().is_some() {}
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An error closes the connection with no answer.
    async fn answer(&self, request: Request<Incoming>, cut: Arc<Notify>) -> Result<Response<Body>> {
        let (mut head, body) = request.into_parts();
        let body = body.collect().await?.to_bytes();
        let (verdict, extra_lines) = self.judge(Seen::new(&head, &body), cut);
        match &verdict {
            Verdict::Status(code) => return reply(*code, &rule::status(*code), None),
            Verdict::Throttle { seconds } => return reply(429, &rule::status(429), Some(*seconds)),
            Verdict::Answer(code, body) => return reply(*code, body, None),
            Verdict::Hang => std::future::pending().await,
            Verdict::Disconnect => bail!("disconnected by a rule"),
            Verdict::HoldRequest(gate) => gate.pass().await,
            _ => {}
        }
        head.headers.remove(HOST);
        head.headers.remove(ACCEPT_ENCODING);
        let (mut head, body) = self.upstream.send(Request::from_parts(head, body.into())).await?.into_parts();
        head.headers.remove(CONTENT_LENGTH);
        if let Some(offset) = self.state().date_offset {
            let date = (Timestamp::now() + offset).strftime("%a, %d %b %Y %H:%M:%S GMT");
            head.headers.insert(DATE, date.to_string().parse()?);
        }
        let rewrite = match verdict {
            Verdict::LoseAnswer => bail!("the answer was lost by a rule"),
            Verdict::HoldAnswer(gate) => {
                gate.pass().await;
                None
            }
            Verdict::HoldBody | Verdict::FlushAtEnd => {
                let body = buffered(relay(body, None, extra_lines), matches!(verdict, Verdict::FlushAtEnd));
                return Ok(Response::from_parts(head, body));
            }
            Verdict::Rewrite(rewrite) => Some(rewrite),
            _ => None,
        };
        Ok(Response::from_parts(head, relay(body, rewrite, extra_lines)))
    }

    fn judge(&self, request: Seen, cut: Arc<Notify>) -> (Verdict, UnboundedReceiver<String>) {
        let (extra_lines, receiver) = unbounded_channel();
        let mut state = self.state();
        let verdict = (state.rule)(&request);
        state.exchanges.push(Exchange { request, extra_lines, cut });
        (verdict, receiver)
    }
}

fn reply(code: u16, body: &Value, retry_after: Option<u32>) -> Result<Response<Body>> {
    let mut head = Response::builder().status(code).header(CONTENT_TYPE, "application/json");
    if let Some(seconds) = retry_after {
        head = head.header(RETRY_AFTER, seconds);
    }
    Ok(head.body(StreamBody::new(stream::iter([Ok(Frame::data(format!("{body}\n").into()))]).boxed()))?)
}

/// Streams whole lines, so that an injected line never lands inside another.
fn relay(body: kube::client::Body, rewrite: Option<Rewrite>, extra_lines: UnboundedReceiver<String>) -> Body {
    let start = (body.into_data_stream(), Vec::new(), extra_lines, rewrite);
    let chunks = stream::try_unfold(Some(start), async |state| {
        let Some((mut chunks, mut pending, mut extra_lines, rewrite)) = state else { return Ok(None) };
        let lines = tokio::select! {
            Some(line) = extra_lines.recv() => line.into_bytes(),
            chunk = chunks.try_next() => {
                let Some(chunk) = chunk? else { return Ok(Some((rewritten(pending, &rewrite), None))) };
                let unfinished = chunk.iter().rev().position(|&byte| byte == b'\n');
                pending.extend(chunk);
                let end = unfinished.map_or(0, |length| pending.len() - length);
                rewritten(pending.drain(..end).collect(), &rewrite)
            }
        };
        anyhow::Ok(Some((lines, Some((chunks, pending, extra_lines, rewrite)))))
    });
    StreamBody::new(chunks.map_ok(|bytes| Frame::data(bytes.into())).boxed())
}

fn buffered(body: Body, flushes: bool) -> Body {
    let whole = async move {
        let bytes = BodyExt::collect(body).await?.to_bytes();
        if flushes { Ok(Frame::data(bytes)) } else { std::future::pending().await }
    };
    StreamBody::new(stream::once(whole).boxed())
}

fn rewritten(lines: Vec<u8>, rewrite: &Option<Rewrite>) -> Vec<u8> {
    let Some(rewrite) = rewrite else { return lines };
    String::from_utf8_lossy(&lines)
        .lines()
        .filter_map(|line| rewrite(line))
        .flat_map(|line| (line + "\n").into_bytes())
        .collect()
}
