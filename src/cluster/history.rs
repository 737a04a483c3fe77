//! Tells whether the cluster still has the past that a watch showed us.
//!
//! After a restore of etcd, a server accepts a watch from a version that it has yet to reach, and sends nothing until it
//! does. Versions are compared only within one resource, since another may be kept in another etcd.

use super::{ApiError, Client, Request};
use crate::model::{Key, Name};
use serde::Deserialize;
use std::time::Duration;

/// How far one watch has come.
#[derive(Clone)]
pub struct Trail {
    pub list: Request,
    pub version: String,
    /// The last change that it showed.
    pub witness: Option<Witness>,
}

#[derive(Clone)]
pub struct Witness {
    pub stamp: Stamp,
    pub is_deleted: bool,
}

/// Names one state of one object. Of a list, it has only the version.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Stamp {
    pub namespace: String,
    pub name: String,
    uid: String,
    pub resource_version: String,
}

/// An object or a list.
#[derive(Deserialize)]
pub struct Stamped {
    pub metadata: Stamp,
    items: Option<Vec<Stamped>>,
}

impl Stamped {
    pub fn first_item(&self) -> Option<&Stamp> {
        Some(&self.items.as_ref()?.first()?.metadata)
    }

    fn version(&self) -> &str {
        &self.metadata.resource_version
    }
}

impl Trail {
    pub fn new(list: Request) -> Self {
        Self { list, version: String::new(), witness: None }
    }

    /// Whether its last change has the lower version. That holds only within one etcd, so it is a guess and no proof.
    pub fn changed_before(&self, other: &Self) -> bool {
        let witnesses = self.witness.as_ref().zip(other.witness.as_ref());
        witnesses.is_some_and(|(own, other)| precedes(&own.stamp.resource_version, &other.stamp.resource_version))
    }

    /// True only on proof. Each request reads one object, and a trail whose witness still stands takes two.
    pub async fn is_lost(&self, client: &Client) -> Result<bool, ApiError> {
        let Some(Witness { stamp, is_deleted }) = &self.witness else { return self.is_ahead(client).await };
        let stored = self.stored(client, stamp).await?;
        let listed = read(client, self.only(stamp)).await?;
        let is_same_object = |other: Option<&Stamp>| other.is_some_and(|other| other.uid == stamp.uid);
        // Only a restore brings a deleted object back, or keeps in a cache one that etcd had already lost.
        let has_returned = match is_same_object(stored.as_ref()) {
            true => *is_deleted,
            false => is_same_object(listed.first_item()) && stored.is_none(),
        };
        let has_gone_back = stored.as_ref().is_some_and(|now| precedes(&now.resource_version, &stamp.resource_version));
        if has_returned || has_gone_back {
            return Ok(true);
        }
        // Some stand-ins for etcd may date a list of one object by that object, so a plain list must agree.
        if precedes(listed.version(), &self.version) && self.is_ahead(client).await? {
            return Ok(true);
        }
        if *is_deleted || stored.as_ref() == Some(stamp) {
            return Ok(false);
        }
        self.never_was(client, stamp).await
    }

    /// Whether we hold a version that the server has not reached.
    async fn is_ahead(&self, client: &Client) -> Result<bool, ApiError> {
        let listed = read(client, self.list.clone().param("limit", "1")).await?;
        Ok(precedes(listed.version(), &self.version))
    }

    /// Reads the past, for an object that has changed since. This tells even once the old version has been passed.
    async fn never_was(&self, client: &Client, stamp: &Stamp) -> Result<bool, ApiError> {
        let then = self.only(stamp).param("resourceVersion", &stamp.resource_version);
        match read(client, then.param("resourceVersionMatch", "Exact")).await {
            Ok(then) => Ok(then.version() == stamp.resource_version && then.first_item() != Some(stamp)),
            // etcd keeps about five minutes of its past.
            Err(error) if error.code() == Some(410) => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// An API server that ran on through a restore keeps the lost changes in its cache. It replays them to every watch,
    /// and may serve lists from there too.
    pub async fn is_cache_ahead(&self, client: &Client) -> Result<bool, ApiError> {
        let Some(Witness { stamp, .. }) = &self.witness else {
            let none = self.list.clone().param("fieldSelector", "metadata.name=-");
            let cached = read(client, none.param("resourceVersion", "0")).await?;
            return Self { version: cached.metadata.resource_version, ..self.clone() }.is_ahead(client).await;
        };
        let cached = read(client, self.only(stamp).param("resourceVersion", "0")).await?;
        let listed = read(client, self.only(stamp)).await?;
        let stored = self.stored(client, stamp).await?;
        Ok(precedes(listed.version(), cached.version()) || listed.first_item() != stored.as_ref())
    }

    /// Unlike a list, a get is never served from a cache.
    async fn stored(&self, client: &Client, stamp: &Stamp) -> Result<Option<Stamp>, ApiError> {
        let key = Key::new(&Name::new(&stamp.namespace), &Name::new(&stamp.name));
        match read(client, Request::get(self.list.resource, &key)).await {
            Ok(object) => Ok(Some(object.metadata)),
            Err(error) if error.is_not_found() => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn only(&self, stamp: &Stamp) -> Request {
        Request::list(self.list.resource, &stamp.namespace).param("fieldSelector", &stamp.selector())
    }
}

impl Stamp {
    pub fn selector(&self) -> String {
        format!("metadata.name={}", self.name)
    }
}

/// Versions that are not numbers have no order.
fn precedes(version: &str, other: &str) -> bool {
    version.parse::<u128>().ok().zip(other.parse().ok()).is_some_and(|(version, other)| version < other)
}

/// Marks a request as a check of the watches. The server ignores that, and its audit log shows it.
pub fn as_check(request: Request) -> Request {
    request.param("purpose", "check")
}

pub async fn read(client: &Client, request: Request) -> Result<Stamped, ApiError> {
    let text = client.text(&as_check(request).within(Duration::from_secs(5))).await?;
    serde_json::from_str(&text).map_err(|_| ApiError::Garbled)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_ordered_as_numbers_or_not_at_all() {
        assert!(precedes("99", "100"));
        for (version, other) in [("100", "99"), ("7", "7"), ("", "7"), ("7", ""), ("a", "b")] {
            assert!(!precedes(version, other), "{version} {other}");
        }
    }
}
