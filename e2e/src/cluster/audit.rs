//! The API server's own record of what service accounts asked for.

use std::path::Path;

use anyhow::Result;
use jiff::Timestamp;
use serde_json::{Value, json};

use crate::json::Object;

pub(super) const LOG: &str = "audit.log";

/// The harness and the control plane act as the administrator, and stay out of the log.
pub(super) fn policy() -> Value {
    json!({
        "apiVersion": "audit.k8s.io/v1", "kind": "Policy", "omitStages": ["RequestReceived"],
        "rules": [{"level": "Metadata", "userGroups": ["system:serviceaccounts"]}],
    })
}

/// One request in the audit log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub user: String,
    /// `get`, `list`, `watch`, `create`, `update`, `patch`, `delete` or `deletecollection`.
    pub verb: String,
    /// The plural, such as `deployments`.
    pub resource: String,
    pub subresource: String,
    pub namespace: String,
    pub name: String,
    /// Whether the controller made it to test its watches.
    pub is_check: bool,
    pub code: u64,
    pub time: Timestamp,
}

impl Request {
    /// Whether it tried to change something, even if it was refused. Access reviews store nothing.
    pub fn is_write(&self) -> bool {
        !matches!(self.verb.as_str(), "get" | "list" | "watch") && !self.resource.ends_with("accessreviews")
    }

    fn parse(line: &str) -> Option<Self> {
        let entry: Value = serde_json::from_str(line).ok()?;
        let text = |pointer| entry.text(pointer).to_owned();
        // A watch is logged when it starts and again when it ends.
        if entry["verb"] == "watch" && entry["stage"] != "ResponseStarted" {
            return None;
        }
        Some(Self {
            user: text("/user/username"),
            verb: text("/verb"),
            resource: text("/objectRef/resource"),
            subresource: text("/objectRef/subresource"),
            namespace: text("/objectRef/namespace"),
            name: text("/objectRef/name"),
            is_check: entry.text("/requestURI").contains("purpose=check"),
            code: entry["responseStatus"]["code"].as_u64().unwrap_or_default(),
            time: entry.text("/requestReceivedTimestamp").parse().ok()?,
        })
    }
}

pub(super) fn read(folder: &Path) -> Result<Vec<Request>> {
    Ok(std::fs::read_to_string(folder.join(LOG))?.lines().filter_map(Request::parse).collect())
}
