//! What the commands share in reading a live cluster.

use super::output::note;
use crate::{
    cluster::{ApiError, Client, Connection, Fetch, Loader, Request},
    kind::Kind,
    model::{Key, Name},
    text::place,
};
use anyhow::bail;
use std::{collections::BTreeSet, sync::Once};

pub async fn connect(connection: &Connection) -> anyhow::Result<Client> {
    static TOLD: Once = Once::new();
    let tell = |error: &ApiError| TOLD.call_once(|| note(format!("note: waiting to ask again, since {error}")));
    Client::for_command(connection, tell).await
}

/// Fetches what a command starts from. The first is the one that it cannot do without.
pub async fn seed(loader: &mut Loader<'_>, fetches: Vec<Fetch>) -> anyhow::Result<()> {
    let essential = fetches.first().map(Fetch::scope);
    loader.fetch(fetches).await?;
    match essential.and_then(|scope| loader.denied.remove(&scope).map(|error| (scope, error))) {
        Some(((kind, _), error)) if error.is_unserved() && !Kind::CORE.contains(&kind) => {
            bail!("the cluster has no {}, since their CRD is not installed; check the context", kind.plural())
        }
        Some(((kind, namespace), error)) => {
            bail!("cannot read {}{}; ask for the permission, or use -n: {error}", kind.plural(), place(&namespace))
        }
        None => Ok(()),
    }
}

/// A mistyped namespace is empty, and must not pass for a healthy one.
pub async fn require_namespace(client: &Client, namespace: &Name) -> anyhow::Result<()> {
    if !namespace.is_empty()
        && client.text(&Request::get(Kind::Namespace, &Key::global(namespace))).await.is_err_and(|e| e.is_not_found())
    {
        bail!("namespace {namespace} does not exist; check -n");
    }
    Ok(())
}

/// Notes on what the rules depend on, and could not be read.
pub fn gaps(loader: &Loader) -> Vec<String> {
    let mut notes: Vec<_> =
        loader.undecodable.iter().take(5).map(|error| format!("note: {error}; it is left out")).collect();
    let denied: BTreeSet<Kind> =
        loader.denied.keys().map(|(kind, _)| *kind).filter(|kind| Kind::CORE.contains(kind)).collect();
    if !denied.is_empty() {
        let kinds = denied.iter().map(|kind| kind.plural()).collect::<Vec<_>>().join(", ");
        notes.push(format!("note: you may not read all {kinds}, so whatever needs them was not checked"));
    }
    notes
}

/// A note, if the cluster may have snapshots and they could not be read. It withholds no all-clear, since the usual
/// roles do not allow them.
pub async fn unread_snapshots(client: &Client, loader: &Loader<'_>) -> Option<String> {
    let (_, error) =
        loader.denied.iter().find(|((kind, _), error)| *kind == Kind::VolumeSnapshot && !error.is_unserved())?;
    if !error.is_denial() {
        return Some(format!("note: volumesnapshots cannot be read, so they were not checked: {error}"));
    }
    let may_exist = may_be_served(client, Kind::VolumeSnapshot).await;
    may_exist.then(|| "note: you may not read volumesnapshots, so they were not checked".into())
}

/// The server refuses before it looks whether it has the kind at all. Its discovery, which all may read, tells.
pub async fn may_be_served(client: &Client, kind: Kind) -> bool {
    match client.json(&Request::discovery(kind)).await {
        Ok(group) => group["resources"].as_array().is_none_or(|all| all.iter().any(|it| it["name"] == kind.plural())),
        Err(error) => !error.is_unserved(),
    }
}
