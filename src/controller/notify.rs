//! Our Events. kube-runtime's recorder would build a name too long for a Pod whose own has 253 characters.

use super::shared::Controller;
use crate::{
    FIELD_MANAGER,
    api::ObjectRef,
    cluster::{Request, Resource},
    text,
    time::Time,
};
use serde_json::json;

pub const NORMAL: &str = "Normal";
pub const WARNING: &str = "Warning";

/// The API server rejects a longer note.
const LONGEST_NOTE: usize = 1024;

pub fn event(about: &ObjectRef, severity: &str, reason: &str, action: &str, note: &str, now: Time) -> Request {
    let prefix: String = about.name.chars().take(200).collect();
    let name = format!("{}.{:016x}", prefix.trim_end_matches(['-', '.']), fastrand::u64(..));
    let body = json!({
        "apiVersion": Resource::NEW_EVENTS.api_version,
        "kind": "Event",
        "metadata": {"name": name},
        "regarding": about,
        "type": severity,
        "reason": reason,
        "action": action,
        "note": text::shorten(note, LONGEST_NOTE),
        "eventTime": now.with_microseconds(),
        "reportingController": FIELD_MANAGER,
        "reportingInstance": FIELD_MANAGER,
    });
    Request::create(Resource::NEW_EVENTS, about.namespace.as_deref().unwrap_or("default"), body)
}

/// An Event is a courtesy, so one that cannot be sent is logged and dropped.
pub async fn send(controller: &Controller, event: Request) {
    if let Err(error) = controller.write(event).await {
        tracing::warn!("cannot write an Event: {error}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use futures::FutureExt;

    #[test]
    fn an_event_fits_the_api_servers_limits() {
        let about = ObjectRef { name: "p".repeat(253), ..ObjectRef::default() };
        let request = event(&about, WARNING, "Unknown", "Diagnose", &"ö".repeat(5000), Time::default());
        let body = request.to_http().unwrap().into_body().collect_bytes().now_or_never().unwrap().unwrap();
        let event: serde_json::Value = serde_json::from_slice(&body).unwrap();
        assert!(event["metadata"]["name"].as_str().unwrap().len() <= 253);
        assert!((1000..=1024).contains(&event["note"].as_str().unwrap().len()));
    }
}
