//! The end of a container's log, bounded in lines, bytes and time. Only a command reads one, with its user's rights.

use super::{ApiError, Client, Request};
use crate::{
    facts::log_sources::Container,
    kind::Kind,
    model::{Key, LAST_LINES},
};
use http_body_util::BodyExt;
use std::time::Duration;

const MOST_LINES: usize = 3000;
const MOST_BYTES: usize = 4 << 20;
const LONGEST_WAIT: Duration = Duration::from_secs(5);

pub struct Tail {
    /// Each line begins with its time.
    pub text: String,
    /// The limit on bytes cuts off the newest lines, and not the oldest.
    pub is_cut: bool,
}

pub async fn tail(client: &Client, container: &Container) -> Result<Tail, ApiError> {
    read(client, &container.pod, &container.name, container.has_crashed, MOST_LINES).await
}

/// What a crashed container wrote last.
pub async fn end(client: &Client, pod: &Key, container: &str, previous: bool) -> Result<Tail, ApiError> {
    read(client, pod, container, previous, LAST_LINES).await
}

async fn read(client: &Client, pod: &Key, container: &str, previous: bool, lines: usize) -> Result<Tail, ApiError> {
    let request = Request::get(Kind::Pod, pod)
        .subresource("log")
        .param("container", container)
        .param("previous", if previous { "true" } else { "" })
        .param("timestamps", "true")
        .param("tailLines", &lines.to_string())
        .param("limitBytes", &MOST_BYTES.to_string());
    let reading = async {
        let (mut body, mut bytes) = (client.open(&request).await?, Vec::new());
        while bytes.len() < MOST_BYTES
            && let Some(frame) = body.frame().await
        {
            bytes.extend_from_slice(frame.map_err(|_| ApiError::Interrupted)?.data_ref().map_or(&[], |data| data));
        }
        Ok(Tail { is_cut: bytes.len() >= MOST_BYTES, text: String::from_utf8_lossy(&bytes).into_owned() })
    };
    tokio::time::timeout(LONGEST_WAIT, reading).await.unwrap_or(Err(ApiError::TimedOut(LONGEST_WAIT)))
}
