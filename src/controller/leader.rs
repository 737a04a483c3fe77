//! Leader election on a Lease. Every update carries a resourceVersion, and expiry is measured on our own monotonic
//! clock, so no other machine's clock is trusted.

use super::Controller;
use crate::{
    FIELD_MANAGER,
    cluster::{ApiError, Backoff, Request},
    kind::Kind,
    model::{Key, Name},
};
use serde_json::{Value, json};
use std::{
    cell::{Cell, RefCell},
    time::{Duration, Instant},
};

/// Others wait this long after they last saw the Lease change.
const LEASE: Duration = Duration::from_secs(15);
/// We begin no write later than this after a renewal began…
const LEADS_FOR: Duration = Duration::from_secs(10);
/// …and give up on any by this, a second before another can start.
const WRITES_END: Duration = Duration::from_secs(14);
const RENEW: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_secs(1);
const REQUEST_DEADLINE: Duration = Duration::from_secs(3);

pub struct Leadership {
    is_elected: bool,
    identity: String,
    /// When our last successful renewal was sent.
    renewed: Cell<Option<Instant>>,
    /// The Lease as we last saw it, and since when it has been so.
    seen: RefCell<Option<(Value, Instant)>>,
}

impl Leadership {
    pub fn new(is_elected: bool) -> Self {
        let name = std::env::var("POD_NAME").unwrap_or_else(|_| FIELD_MANAGER.into());
        Self {
            is_elected,
            identity: format!("{name}_{:016x}", fastrand::u64(..)),
            renewed: Cell::new(None),
            seen: RefCell::new(None),
        }
    }

    /// How long a write that begins now may take. `None` unless we lead.
    pub fn time_to_write(&self) -> Option<Duration> {
        if !self.is_elected {
            return Some(WRITES_END);
        }
        let age = self.renewed.get()?.elapsed();
        (age < LEADS_FOR).then(|| WRITES_END - age)
    }

    pub fn is_held(&self) -> bool {
        self.time_to_write().is_some()
    }

    fn see(&self, lease: Value) {
        let mut seen = self.seen.borrow_mut();
        let since =
            seen.take().filter(|(old, _)| old["spec"] == lease["spec"]).map_or_else(Instant::now, |(_, since)| since);
        *seen = Some((lease, since));
    }

    fn holds(&self, lease: &Value) -> bool {
        lease["spec"]["holderIdentity"] == self.identity.as_str()
    }
}

fn lease_key(controller: &Controller) -> Key {
    Key::new(&controller.namespace, &Name::new(FIELD_MANAGER))
}

pub async fn run(controller: &Controller) {
    let leadership = &controller.leadership;
    let (mut led, mut backoff) = (false, None);
    while leadership.is_elected {
        let lapsed = !leadership.is_held();
        let pause = match contend(controller).await {
            Ok(()) => {
                backoff = None;
                if leadership.is_held() { RENEW } else { POLL }
            }
            Err(error) if error.code() == Some(409) => POLL,
            Err(error) => {
                if backoff.is_none() {
                    tracing::warn!("cannot read or renew the Lease: {error}");
                }
                backoff.get_or_insert(Backoff::up_to(RENEW)).next(&error)
            }
        };
        if leadership.is_held() && (lapsed || !led) {
            tracing::info!(identity = leadership.identity, "became the leader");
            controller.state.borrow_mut().sight_changed();
            controller.judge.notify_one();
        } else if led && !leadership.is_held() {
            tracing::warn!("no longer the leader");
        }
        led = leadership.is_held();
        tokio::time::sleep(pause).await;
    }
}

async fn contend(controller: &Controller) -> Result<(), ApiError> {
    let (leadership, client, key) = (&controller.leadership, &controller.client, lease_key(controller));
    match client.json(&Request::get(Kind::Lease, &key).within(REQUEST_DEADLINE)).await {
        Ok(lease) => leadership.see(lease),
        Err(error) if error.is_not_found() => {
            // A Lease that was deleted under its holder stays that holder's until it would have expired.
            let last = leadership.seen.borrow().as_ref().map(|(lease, _)| lease["spec"].clone());
            if let Some(spec) = last {
                leadership.see(json!({"spec": spec}));
            }
        }
        Err(error) => return Err(error),
    }
    let (mut lease, since) = leadership.seen.borrow().clone().unwrap_or((Value::Null, Instant::now()));
    let (is_ours, is_free) =
        (leadership.holds(&lease), lease["spec"]["holderIdentity"].as_str().is_none_or(str::is_empty));
    if !is_ours {
        leadership.renewed.set(None);
        if !is_free && since.elapsed() < LEASE {
            return Ok(());
        }
    }
    let now = client.now().with_microseconds();
    let transitions =
        lease["spec"]["leaseTransitions"].as_i64().map_or(0, |count| count.saturating_add((!is_ours).into()));
    let acquired = if is_ours { lease["spec"]["acquireTime"].clone() } else { now.clone().into() };
    lease["spec"] = json!({
        "holderIdentity": leadership.identity, "leaseDurationSeconds": LEASE.as_secs(),
        "acquireTime": acquired, "renewTime": now, "leaseTransitions": transitions,
    });
    let request = match lease["metadata"].is_null() {
        true => Request::create(
            Kind::Lease,
            &key.namespace,
            json!({"metadata": {"name": FIELD_MANAGER}, "spec": lease["spec"]}),
        ),
        false => Request::update(Kind::Lease, &key, lease),
    };
    let sent = Instant::now();
    leadership.see(client.json(&request.within(REQUEST_DEADLINE)).await?);
    leadership.renewed.set(Some(sent));
    Ok(())
}

/// Hands the Lease over at once, after all else has stopped.
pub async fn release(controller: &Controller) {
    let (leadership, key) = (&controller.leadership, lease_key(controller));
    if !leadership.is_elected || leadership.seen.borrow().is_none() {
        return;
    }
    leadership.renewed.set(None);
    // A renewal that the stop cut short may have landed, so our copy of the Lease will not do.
    let releasing = async {
        let mut lease = controller.client.json(&Request::get(Kind::Lease, &key).within(REQUEST_DEADLINE)).await?;
        if leadership.holds(&lease) {
            lease["spec"]["holderIdentity"] = "".into();
            controller.client.json(&Request::update(Kind::Lease, &key, lease).within(REQUEST_DEADLINE)).await?;
        }
        Ok::<_, ApiError>(())
    };
    if let Err(error) = releasing.await {
        tracing::warn!("cannot release the Lease, so a standby takes over when it expires: {error}");
    }
}
