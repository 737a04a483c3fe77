//! What a proxy's rule sees, and what it may decide.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use http::request::Parts;
use http::{Method, StatusCode};
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::wait::PATIENCE;

/// A request, in the terms of RBAC and the audit log.
#[derive(Clone, Debug)]
pub struct Seen {
    /// `get`, `list`, `watch`, `create`, `update`, `patch` or `delete`. Or `check`, for the reads with which the
    /// controller tests its watches: they come at any moment, and must not spring a trap that is set for another read.
    pub verb: &'static str,
    /// The plural, such as `pods`; empty for discovery and `/version`.
    pub resource: String,
    pub subresource: String,
    pub namespace: String,
    pub name: String,
    /// The path and query.
    pub uri: String,
    /// Whether it is a watch, or a check that is one.
    pub streams: bool,
    /// `Null` if it has none.
    pub body: Value,
    pub time: Instant,
}

impl Seen {
    pub(super) fn new(head: &Parts, body: &[u8]) -> Self {
        let segments: Vec<_> = head.uri.path().split('/').filter(|segment| !segment.is_empty()).collect();
        let (namespace, rest) = match &segments[..] {
            ["api", _, rest @ ..] | ["apis", _, _, rest @ ..] => match rest {
                ["namespaces", namespace, inner @ ..] if !inner.is_empty() => (*namespace, inner),
                _ => ("", rest),
            },
            _ => ("", &[][..]),
        };
        let part = |index: usize| rest.get(index).copied().unwrap_or_default().to_owned();
        let has = |wanted| head.uri.query().unwrap_or_default().split('&').any(|pair| pair == wanted);
        let watches = has("watch=true") || has("watch=1");
        let verb = match head.method {
            Method::POST => "create",
            Method::PUT => "update",
            Method::PATCH => "patch",
            Method::DELETE => "delete",
            _ if has("purpose=check") => "check",
            _ if watches => "watch",
            _ if rest.len() == 1 => "list",
            _ => "get",
        };
        Self {
            verb,
            resource: part(0),
            name: part(1),
            subresource: part(2),
            namespace: namespace.into(),
            uri: head.uri.to_string(),
            streams: watches,
            body: serde_json::from_slice(body).unwrap_or_default(),
            time: Instant::now(),
        }
    }

    pub fn is(&self, verb: &str, resource: &str) -> bool {
        self.verb == verb && self.resource == resource
    }

    /// Access reviews store nothing, and do not count.
    pub fn is_write(&self) -> bool {
        !matches!(self.verb, "get" | "list" | "watch" | "check") && !self.resource.ends_with("accessreviews")
    }
}

/// Maps each line of an answer; `None` drops it. A watch has one event a line, any other answer is one line.
pub type Rewrite = Arc<dyn Fn(&str) -> Option<String> + Send + Sync>;

#[derive(Clone)]
pub enum Verdict {
    Pass,
    /// Answers with a failure Status of this code, without asking the API server.
    Status(u16),
    /// Answers 429 with `Retry-After`.
    Throttle {
        seconds: u32,
    },
    /// Answers with this code and body.
    Answer(u16, Value),
    /// Never forwards and never answers.
    Hang,
    /// Closes the connection without forwarding.
    Disconnect,
    /// Forwards, and closes the connection once the API server has answered.
    LoseAnswer,
    /// Forwards once the gate is released, unless the client has gone by then.
    HoldRequest(Gate),
    /// Forwards at once, and keeps the answer back until the gate is released.
    HoldAnswer(Gate),
    /// Passes the headers on, and nothing of the body, not even its end.
    HoldBody,
    /// Passes the headers on, and the body once it has ended.
    FlushAtEnd,
    Rewrite(Rewrite),
}

/// A place where requests wait for the test. Clones are the same gate.
#[derive(Clone, Default)]
pub struct Gate {
    reached: watch::Sender<bool>,
    released: watch::Sender<bool>,
}

impl Gate {
    /// Waits until a request has arrived.
    pub async fn reached(&self) -> Result<()> {
        let mut reached = self.reached.subscribe();
        tokio::time::timeout(PATIENCE, reached.wait_for(|&it| it)).await.context("no request reached the gate")??;
        Ok(())
    }

    /// Opens the gate for good.
    pub fn release(&self) {
        self.released.send_replace(true);
    }

    pub(super) async fn pass(&self) {
        self.reached.send_replace(true);
        let _ = self.released.subscribe().wait_for(|&it| it).await;
    }
}

pub(super) fn status(code: u16) -> Value {
    let reason = match code {
        410 => "Expired".into(),
        500 => "InternalError".into(),
        _ => StatusCode::from_u16(code).ok().and_then(|it| it.canonical_reason()).unwrap_or("Unknown").replace(' ', ""),
    };
    let message = format!("{reason}, injected by the test's proxy");
    json!({"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": code, "reason": reason, "message": message})
}
