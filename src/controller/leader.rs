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

    /// Returns since when the Lease has been so.
    fn see(&self, lease: Value) -> Instant {
        let mut seen = self.seen.borrow_mut();
        let since =
            seen.take().filter(|(old, _)| old["spec"] == lease["spec"]).map_or_else(Instant::now, |(_, since)| since);
        *seen = Some((lease, since));
        since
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
    if !leadership.is_elected {
        return;
    }
    let (mut led, mut backoff) = (false, None);
    loop {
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
                // Not Retry-After, which could outlast the Lease.
                backoff.get_or_insert(Backoff::up_to(RENEW)).step()
            }
        };
        if std::mem::replace(&mut led, leadership.is_held()) && !led {
            tracing::warn!("no longer the leader");
        }
        tokio::time::sleep(pause).await;
    }
}

async fn contend(controller: &Controller) -> Result<(), ApiError> {
    let leadership = &controller.leadership;
    let (lease, since) = observe(controller).await?;
    if !leadership.holds(&lease) {
        leadership.renewed.set(None);
        let is_free = lease["spec"]["holderIdentity"].as_str().is_none_or(str::is_empty) || since.elapsed() >= LEASE;
        // A replica that is still listing would keep the Lease from one that can work.
        if !is_free || !controller.state.borrow().sight.was_ever_synced {
            return Ok(());
        }
    }
    let sent = Instant::now();
    leadership.see(controller.client.json(&claim(controller, lease).within(REQUEST_DEADLINE)).await?);
    let had_lapsed = !leadership.is_held();
    leadership.renewed.set(Some(sent));
    if had_lapsed && leadership.is_held() {
        tracing::info!(identity = leadership.identity, "became the leader");
        controller.state.borrow_mut().sight_changed();
        controller.judge.notify_one();
    }
    Ok(())
}

/// The Lease, which has no metadata if it does not exist, and since when it has been so.
async fn observe(controller: &Controller) -> Result<(Value, Instant), ApiError> {
    let leadership = &controller.leadership;
    let request = Request::get(Kind::Lease, &lease_key(controller)).within(REQUEST_DEADLINE);
    let lease = match controller.client.json(&request).await {
        Ok(lease) => lease,
        // A Lease that was deleted under its holder stays that holder's until it would have expired.
        Err(error) if error.is_not_found() => {
            json!({"spec": leadership.seen.borrow().as_ref().map(|(lease, _)| &lease["spec"])})
        }
        Err(error) => return Err(error),
    };
    Ok((lease.clone(), leadership.see(lease)))
}

/// The write that takes or renews this version of the Lease.
fn claim(controller: &Controller, mut lease: Value) -> Request {
    let (leadership, key) = (&controller.leadership, lease_key(controller));
    let (is_ours, now, old) = (leadership.holds(&lease), controller.client.now().with_microseconds(), &lease["spec"]);
    lease["spec"] = json!({
        "holderIdentity": leadership.identity,
        "leaseDurationSeconds": LEASE.as_secs(),
        "acquireTime": old["acquireTime"].as_str().filter(|_| is_ours).unwrap_or(&now),
        "renewTime": now,
        "leaseTransitions": transitions(old, is_ours),
    });
    if lease["metadata"].is_null() {
        lease["metadata"] = json!({"name": FIELD_MANAGER});
        return Request::create(Kind::Lease, &key.namespace, lease);
    }
    Request::update(Kind::Lease, &key, lease)
}

/// The field holds 32 bits, and a Lease with more would be rejected.
fn transitions(old: &Value, is_ours: bool) -> i64 {
    old["leaseTransitions"].as_i64().map_or(0, |count| count.saturating_add((!is_ours).into()).min(i32::MAX.into()))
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
        let (mut lease, _) = observe(controller).await?;
        if leadership.holds(&lease) && !lease["metadata"].is_null() {
            lease["spec"]["holderIdentity"] = "".into();
            controller.client.json(&Request::update(Kind::Lease, &key, lease).within(REQUEST_DEADLINE)).await?;
        }
        Ok::<_, ApiError>(())
    };
    if let Err(error) = releasing.await {
        tracing::warn!("cannot release the Lease, so a standby takes over when it expires: {error}");
    }
}
