//! What the commands share in reading a live cluster.

use super::output::note;
use crate::{
    cluster::{Client, Fetch, Loader, Request},
    kind::Kind,
    model::{Key, Name},
    text::place,
};
use anyhow::bail;
use std::collections::BTreeSet;

/// Fetches what a command starts from. The first is the one that it cannot do without.
pub async fn seed(loader: &mut Loader<'_>, fetches: Vec<Fetch>) -> anyhow::Result<()> {
    let essential = fetches.first().map(Fetch::scope);
    loader.fetch(fetches).await?;
    match essential.and_then(|scope| loader.denied.remove(&scope).map(|error| (scope, error))) {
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

/// Tells of what could not be read, and returns whether that includes a kind that the rules depend on.
pub fn report_gaps(loader: &Loader) -> bool {
    loader.undecodable.iter().take(5).for_each(|error| note(format!("note: {error}; it is left out")));
    let denied: BTreeSet<Kind> =
        loader.denied.keys().map(|(kind, _)| *kind).filter(|kind| Kind::CORE.contains(kind)).collect();
    if !denied.is_empty() {
        let kinds = denied.iter().map(|kind| kind.plural()).collect::<Vec<_>>().join(", ");
        note(format!("note: you may not read all {kinds}, so whatever needs them was not checked"));
    }
    !denied.is_empty() || !loader.undecodable.is_empty()
}
