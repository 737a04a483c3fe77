//! Leader election on a Lease. Every update carries a resourceVersion, and expiry is measured on our own monotonic
//! clock, so no other machine's clock is trusted.

use crate::{
    FIELD_MANAGER,
    cluster::{ApiError, Backoff, Client, Request},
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
    client: Client,
    lease: Key,
    identity: String,
    /// When our last successful renewal was sent.
    renewed: Cell<Option<Instant>>,
    /// The Lease as we last saw it, and since when it has been so.
    seen: RefCell<Option<(Value, Instant)>>,
}

impl Leadership {
    pub fn new(is_elected: bool, client: Client, namespace: &Name) -> Self {
        let name = std::env::var("POD_NAME").unwrap_or_else(|_| FIELD_MANAGER.into());
        let identity = format!("{name}_{:016x}", fastrand::u64(..));
        let lease = Key::new(namespace, &Name::new(FIELD_MANAGER));
        Self { is_elected, client, lease, identity, renewed: Cell::new(None), seen: RefCell::new(None) }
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

    /// Contends for the Lease once `is_synced`, and calls `on_elected` whenever it comes to lead.
    pub async fn run(&self, is_synced: impl Fn() -> bool, on_elected: impl Fn()) {
        if !self.is_elected {
            return;
        }
        let (mut led, mut backoff) = (false, None);
        loop {
            let pause = match self.contend(&is_synced, &on_elected).await {
                Ok(()) => {
                    backoff = None;
                    if self.is_held() { RENEW } else { POLL }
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
            if std::mem::replace(&mut led, self.is_held()) && !led {
                tracing::warn!("no longer the leader");
            }
            tokio::time::sleep(pause).await;
        }
    }

    async fn contend(&self, is_synced: impl Fn() -> bool, on_elected: impl Fn()) -> Result<(), ApiError> {
        let (lease, since) = self.observe().await?;
        if !self.holds(&lease) {
            self.renewed.set(None);
            let is_free =
                lease["spec"]["holderIdentity"].as_str().is_none_or(str::is_empty) || since.elapsed() >= LEASE;
            // A replica that is still listing would keep the Lease from one that can work.
            if !is_free || !is_synced() {
                return Ok(());
            }
        }
        let sent = Instant::now();
        self.see(self.client.json(&self.claim(lease).within(REQUEST_DEADLINE)).await?);
        let had_lapsed = !self.is_held();
        self.renewed.set(Some(sent));
        if had_lapsed && self.is_held() {
            tracing::info!(identity = self.identity, "became the leader");
            on_elected();
        }
        Ok(())
    }

    /// The Lease, which has no metadata if it does not exist, and since when it has been so.
    async fn observe(&self) -> Result<(Value, Instant), ApiError> {
        let request = Request::get(Kind::Lease, &self.lease).within(REQUEST_DEADLINE);
        let lease = match self.client.json(&request).await {
            Ok(lease) => lease,
            // A Lease that was deleted under its holder stays that holder's until it would have expired.
            Err(error) if error.is_not_found() => {
                json!({"spec": self.seen.borrow().as_ref().map(|(lease, _)| &lease["spec"])})
            }
            Err(error) => return Err(error),
        };
        Ok((lease.clone(), self.see(lease)))
    }

    /// The write that takes or renews this version of the Lease.
    fn claim(&self, mut lease: Value) -> Request {
        let (is_ours, now, old) = (self.holds(&lease), self.client.now().with_microseconds(), &lease["spec"]);
        lease["spec"] = json!({
            "holderIdentity": self.identity,
            "leaseDurationSeconds": LEASE.as_secs(),
            "acquireTime": old["acquireTime"].as_str().filter(|_| is_ours).unwrap_or(&now),
            "renewTime": now,
            "leaseTransitions": transitions(old, is_ours),
        });
        if lease["metadata"].is_null() {
            lease["metadata"] = json!({"name": FIELD_MANAGER});
            return Request::create(Kind::Lease, &self.lease.namespace, lease);
        }
        Request::update(Kind::Lease, &self.lease, lease)
    }

    /// Hands the Lease over at once, after all else has stopped.
    pub async fn release(&self) {
        if !self.is_elected || self.seen.borrow().is_none() {
            return;
        }
        self.renewed.set(None);
        // A renewal that the stop cut short may have landed, so our copy of the Lease will not do.
        let releasing = async {
            let (mut lease, _) = self.observe().await?;
            if self.holds(&lease) && !lease["metadata"].is_null() {
                lease["spec"]["holderIdentity"] = "".into();
                self.client.json(&Request::update(Kind::Lease, &self.lease, lease).within(REQUEST_DEADLINE)).await?;
            }
            Ok::<_, ApiError>(())
        };
        if let Err(error) = releasing.await {
            tracing::warn!("cannot release the Lease, so a standby takes over when it expires: {error}");
        }
    }
}

/// The field holds 32 bits, and a Lease with more would be rejected.
fn transitions(old: &Value, is_ours: bool) -> i64 {
    old["leaseTransitions"].as_i64().map_or(0, |count| count.saturating_add((!is_ours).into()).min(i32::MAX.into()))
}
