//! What can go wrong with a request, and what to do about it.

use crate::text;
use std::{error::Error, io, time::Duration};

#[derive(Debug, thiserror::Error)]
pub enum ApiError {
    #[error("cannot reach the API server at {url}: {reason}. Check the network, and --kubeconfig or --context")]
    Unreachable {
        url: String,
        reason: String,
        /// The connection was made, and closed with no answer.
        was_dropped: bool,
    },
    #[error("cannot renew the credentials: {0}")]
    NoCredentials(String),
    #[error("the API server did not answer within {} s. Check its health and the network", .0.as_secs_f64())]
    TimedOut(Duration),
    #[error("the connection to the API server broke. Check its health, and any proxy in between")]
    Interrupted,
    #[error("the API server's answer is not the JSON that it should be. Check any proxy in between")]
    Garbled,
    #[error("the API server answered {code}: {message}{}", remedy(*.code, .message))]
    Refused {
        code: u16,
        message: String,
        /// The answer names the missing object, so it is not a missing route or a proxy's page.
        names_object: bool,
        retry_after: Option<Duration>,
    },
    #[error("something keeps changing what we write. Look for a mutating webhook, a script, or an outdated CRD")]
    Rewritten,
    #[error(transparent)]
    Stale(super::stale::Stale),
    #[error("this replica is not the leader")]
    NotLeader,
}

fn remedy(code: u16, message: &str) -> &'static str {
    match code {
        400 if message.contains("HTTP request to an HTTPS server") => " Put https:// before the kubeconfig's server",
        401 => ". Renew your credentials",
        _ => "",
    }
}

impl ApiError {
    pub fn unreachable(url: &str, error: &(dyn Error + 'static)) -> Self {
        use io::ErrorKind::{BrokenPipe, ConnectionReset, UnexpectedEof};
        let root = std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error);
        let was_dropped = root.downcast_ref().is_some_and(hyper::Error::is_incomplete_message)
            || matches!(root.downcast_ref().map(io::Error::kind), Some(BrokenPipe | ConnectionReset | UnexpectedEof));
        Self::Unreachable { url: url.into(), reason: text::message(&root.to_string()), was_dropped }
    }

    /// From a Status object, or from the plain text with which a server sheds load.
    pub fn refused(code: u16, body: &str, retry_after: Option<Duration>) -> Self {
        let status: serde_json::Value = serde_json::from_str(body).unwrap_or_default();
        let message = text::message(status["message"].as_str().unwrap_or(body));
        let names_object = status["details"]["name"].is_string();
        Self::Refused { code, message: text::shorten(&message, 500).into_owned(), names_object, retry_after }
    }

    pub fn code(&self) -> Option<u16> {
        if let Self::Refused { code, .. } = self { Some(*code) } else { None }
    }

    pub fn is_not_found(&self) -> bool {
        matches!(self, Self::Refused { code: 404, names_object: true, .. })
    }

    /// The cluster does not have the kind at all.
    pub fn is_unserved(&self) -> bool {
        matches!(self, Self::Refused { code: 404, names_object: false, .. })
    }

    /// We may not read this kind, or the cluster does not have it. Retrying soon will not help.
    pub fn is_denial(&self) -> bool {
        matches!(self.code(), Some(403 | 404))
    }

    pub fn retry_after(&self) -> Duration {
        if let Self::Refused { retry_after: Some(wait), .. } = self { *wait } else { Duration::ZERO }
    }
}
