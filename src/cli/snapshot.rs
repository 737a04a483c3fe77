//! `volume-doctor snapshot`: the objects with only the fields of `wire`, after an item that says what they cover.

use super::{
    audit,
    examination::{Candidates, examine},
    files::Files,
    options::{Format, Inputs, Scope},
    output::{self, note},
    snapshot_scope::SnapshotScope,
    source,
};
use crate::{
    api::{self, API_VERSION},
    cluster::{Connection, Fetch, Loader},
    index::Index,
    kind::Kind,
    model::{Extra, Key, Occupants},
    preflight, text,
};
use serde_json::{Value, json};
use std::{
    collections::BTreeMap,
    io::{self, Write},
    time::Duration,
};

pub async fn run(connection: &Connection, scope: &Scope, inputs: &Inputs) -> anyhow::Result<()> {
    let (header, objects) = if inputs.files.is_empty() {
        live(connection, scope).await?
    } else {
        let mut files = Files::read(&inputs.files, scope.namespace.as_deref(), None, Extra::Redacted, None)?;
        drop_idle_pods(&mut files.redacted, &files.index, &files.occupants);
        let namespace = if files.only_namespace.is_empty() { scope.in_files() } else { files.only_namespace };
        files.redacted.retain(|(_, key), _| {
            scope.in_files().is_empty() || key.namespace.is_empty() || key.namespace == namespace
        });
        (SnapshotScope::new(&files.index.coverage, &namespace, files.newest), files.redacted)
    };
    let mut header = serde_json::to_value(header)?;
    header["metadata"] = json!({"name": "scope"});
    let header = typed(Ok(header), API_VERSION, Kind::SnapshotScope);
    let items = objects.iter().map(|((kind, _), json)| typed(serde_json::from_str(json), kind.api_version(), *kind));
    let (items, format) = (std::iter::once(header).chain(items), inputs.output.unwrap_or(Format::Yaml));
    output::stream(|stdout| write(stdout, items, format)).map(drop)
}

async fn live(
    connection: &Connection,
    scope: &Scope,
) -> anyhow::Result<(SnapshotScope, BTreeMap<(Kind, Key), String>)> {
    let client = source::connect(connection).await?;
    let (namespace, mut loader) = (scope.in_cluster(&client), Loader::new(&client, Extra::Redacted));
    let kinds = Kind::CORE.iter().chain(&[Kind::HorizontalPodAutoscaler, Kind::VolumeSnapshot]);
    // For one namespace, the rules ask for the few cluster-scoped objects that bear on it.
    let listed = kinds.filter(|kind| namespace.is_empty() || kind.is_namespaced());
    source::seed(&mut loader, listed.map(|kind| Fetch::all(*kind, &namespace)).collect()).await?;
    source::require_namespace(&client, &namespace).await?;
    audit::read_audited_kinds(&client, &mut loader, &namespace).await?;
    let candidates = Candidates::of(&loader.index);
    // Whatever --stuck-after it is read with later, it must hold what the rules then ask for.
    for stuck_after in [Duration::ZERO, Duration::MAX] {
        loader.resolve(stuck_after, |view| examine(view, &candidates, &namespace, None)).await?;
    }
    audit::resolve(&mut loader, &namespace).await?;
    let unread = Kind::AUDITED.iter().filter(|kind| !loader.index.coverage.has(**kind, &namespace));
    let unread = text::list(unread.map(|kind| kind.plural()));
    if !unread.is_empty() {
        note(format!("note: {unread} could not be read, so an audit of this snapshot will leave them out"));
    }
    source::gaps(&loader).iter().chain(&source::unread_snapshots(&client, &loader).await).for_each(note);
    drop_idle_pods(&mut loader.redacted, &loader.index, &loader.occupants);
    Ok((SnapshotScope::new(&loader.index.coverage, &namespace, Some(client.now())), loader.redacted))
}

/// Of the Pods that the index does not keep, only those stay that `preflight` needs.
fn drop_idle_pods(objects: &mut BTreeMap<(Kind, Key), String>, index: &Index, occupants: &Occupants) {
    let needed = preflight::pods_that_matter(occupants);
    objects.retain(|(kind, key), _| *kind != Kind::Pod || index.object(*kind, key).is_some() || needed.contains(key));
}

fn typed(item: serde_json::Result<Value>, api_version: &str, kind: Kind) -> anyhow::Result<Value> {
    let mut item = item?;
    (item["apiVersion"], item["kind"]) = (api_version.into(), kind.name().into());
    Ok(item)
}

/// One item at a time, since a large cluster's objects as one tree of values would take gigabytes.
fn write(sink: &mut dyn Write, items: impl Iterator<Item = anyhow::Result<Value>>, format: Format) -> io::Result<()> {
    let (start, separator, end) = match format {
        Format::Json => ("{\"apiVersion\": \"v1\", \"kind\": \"List\", \"items\": [\n", ",\n", "\n]}\n"),
        Format::Yaml => ("apiVersion: v1\nitems:\n", "\n", "\nkind: List\n"),
    };
    for (position, item) in items.enumerate() {
        let text = item.and_then(|item| match format {
            Format::Json => Ok(item.to_string()),
            Format::Yaml => Ok(format!("- {}", api::yaml(&item)?.trim_end().replace('\n', "\n  "))),
        });
        write!(sink, "{}{}", if position == 0 { start } else { separator }, text.map_err(io::Error::other)?)?;
    }
    sink.write_all(end.as_bytes())
}
