//! Tells whether watches arrive as they are sent.
//!
//! Silence shows nothing, since a quiet resource need not even get bookmarks. But a watch of an object that exists must
//! begin with that object at once.

use super::{
    ApiError, Client, Request,
    history::{as_check, read},
};
use crate::kind::Kind;
use http_body_util::BodyExt;
use std::time::{Duration, Instant};

/// The server ends the watch after this long, which makes some proxies pass it on.
const LENGTH: Duration = Duration::from_secs(5);
const LATE: Duration = Duration::from_secs(4);
const NEVER: Duration = Duration::from_secs(8);

/// A cluster without Nodes has nothing to try it on, and passes.
pub async fn is_held_back(client: &Client) -> Result<bool, ApiError> {
    // Every kubelet has a CSINode, which is much smaller than its Node.
    for kind in [Kind::CSINode, Kind::Node] {
        let list = Request::list(kind, "");
        if let Some(object) = read(client, list.clone().param("limit", "1")).await?.first_item() {
            return begins_late(client, list.param("fieldSelector", &object.selector())).await;
        }
    }
    Ok(false)
}

async fn begins_late(client: &Client, list: Request) -> Result<bool, ApiError> {
    let watch = list.watch().param("resourceVersion", "0").param("timeoutSeconds", &LENGTH.as_secs().to_string());
    let mut body = client.open(&as_check(watch)).await?;
    let opened = Instant::now();
    let first_line = async {
        while let Some(frame) = body.frame().await {
            if frame.map_err(|_| ApiError::Interrupted)?.data_ref().is_some_and(|data| data.contains(&b'\n')) {
                return Ok(opened.elapsed() > LATE);
            }
        }
        // The object has gone in the meantime, which shows nothing either way.
        Err(ApiError::Interrupted)
    };
    tokio::time::timeout(NEVER, first_line).await.unwrap_or(Ok(true))
}
