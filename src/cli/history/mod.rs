//! `volume-doctor history`.

mod listing;
mod query;
mod record;
mod selection;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod timeline;
mod totals;

use super::{
    options::{Format, Scope},
    output::{note, print_list},
    source,
};
use crate::{
    cluster::{Client, Connection},
    invocation::Spelled,
    text,
};
use anyhow::bail;
use query::{Filter, Since, Wanted};
use record::Record;
use selection::Selection;

#[derive(clap::Args)]
pub struct Options {
    /// An incident, for its timeline. Or KIND/NAME of a workload, claim, node, driver or class, for its incidents
    #[arg(value_name = "NAME | KIND/NAME | KIND")]
    target: Option<String>,
    /// The name, after a KIND
    name: Option<String>,
    /// List those that were open at any time in this period, such as 90m or 30d
    #[arg(long, value_name = "DURATION", default_value = "24h")]
    since: Since,
    /// Read only the incidents that are stored here [default: in any namespace, or else in volume-doctor]
    #[arg(long, value_name = "NAMESPACE", value_parser = store::parse_namespace)]
    controller_namespace: Option<String>,
    /// Print a List of VolumeIncidents in this format
    #[arg(short, long, value_name = "FORMAT")]
    output: Option<Format>,
}

pub async fn run(connection: &Connection, scope: &Scope, options: &Options) -> anyhow::Result<String> {
    let wanted = Wanted::parse(options.target.as_deref(), options.name.as_deref())?;
    let client = source::connect(connection).await?;
    let in_scope = scope.in_cluster(&client).to_string();
    let (namespace, target) = match wanted {
        Wanted::Incident(name) => return one(&client, &name, options).await,
        Wanted::All => (in_scope, None),
        Wanted::Namespace(namespace) => (namespace, None),
        Wanted::Object(target) => (in_scope, Some(target)),
    };
    list(&client, Filter::new(&namespace, target, options.since.clone()), options).await
}

async fn list(client: &Client, filter: Filter, options: &Options) -> anyhow::Result<String> {
    let home = options.controller_namespace.as_deref();
    let mut selection = Selection::new(filter);
    store::read(client, home, "", |object| {
        // Asked each time, since only an answer of the API server sets the clock.
        selection.offer(Record::read(&object, options.output.is_some()), client.now());
    })
    .await?;
    selection.sort();
    let Some(format) = options.output else { return Ok(listing::page(&selection, client.now(), home)) };
    listing::asides(&selection).iter().for_each(|aside| note(format!("note: {aside}")));
    print_stored(format, &selection.shown)
}

async fn one(client: &Client, name: &str, options: &Options) -> anyhow::Result<String> {
    let mut found = Vec::new();
    let take = |object| found.push((Record::read(&object, options.output.is_some()), object));
    store::read(client, options.controller_namespace.as_deref(), name, take).await?;
    match (&found[..], options.output) {
        ([], _) => bail!(
            "there is no incident {name}{}; the name is wrong, or it was deleted for its age.\n\
             To list them: {}\n\
             For those of a workload or node, give its kind too, as in deployment/{name}.",
            text::place(options.controller_namespace.as_deref().unwrap_or("")),
            Spelled("volume-doctor history -A --since 30d"),
        ),
        ([(record, _)], Some(format)) => print_stored(format, std::slice::from_ref(record)),
        ([(record, object)], None) => Ok(timeline::page(record, object, client.now())),
        (several, _) => bail!(
            "namespaces {} each hold an incident {name}; choose one with --controller-namespace",
            text::list(several.iter().map(|(record, _)| &record.home))
        ),
    }
}

fn print_stored(format: Format, records: &[Record]) -> anyhow::Result<String> {
    print_list(format, records.iter().map(|record| &record.stored)).map(|_| String::new())
}
