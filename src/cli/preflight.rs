//! `volume-doctor preflight`, on a live cluster or on files.

use super::{
    files::Files,
    labels::LabelQuery,
    options::{Inputs, Scope},
    output::{Output, note, print_list},
    preflight_page, source,
};
use crate::{
    cluster::{Connection, Fetch, Loader},
    facts::View,
    index::Index,
    invocation::Spelled,
    kind::Kind,
    model::{Extra, Key, Name, Node},
    preflight::{self, Forecast},
    text,
    time::Time,
};
use anyhow::bail;
use std::{collections::BTreeSet, time::Duration};

/// For a detach or a Pod that may be stuck already.
const STUCK_AFTER: Duration = Duration::from_secs(60);

/// Pages cost the API server three times as much as its cache does. But the Pods of more nodes than this would take
/// hundreds of megabytes in one piece.
const MOST_NODES_IN_ONE_PIECE: usize = 1000;

/// Nothing can be judged without these.
const ESSENTIAL: [Kind; 4] = [Kind::Pod, Kind::Node, Kind::PersistentVolumeClaim, Kind::PersistentVolume];
const ALSO_LISTED: [Kind; 4] = [Kind::VolumeAttachment, Kind::CSINode, Kind::CSIDriver, Kind::StorageClass];

#[derive(clap::Args)]
pub struct Options {
    /// The nodes that would be drained together
    #[arg(value_name = "NODE", required_unless_present = "selector", conflicts_with = "selector")]
    nodes: Vec<String>,
    /// Choose the nodes by label, as in pool=old or 'zone in (a,b)'
    #[arg(short = 'l', long, value_name = "SELECTOR")]
    selector: Option<LabelQuery>,
    #[command(flatten)]
    inputs: Inputs,
    /// Judge the files as of this time [default: their newest timestamp]
    #[arg(long, value_name = "TIME", requires = "files")]
    now: Option<Time>,
}

pub async fn run(connection: &Connection, scope: &Scope, options: &Options) -> anyhow::Result<Output> {
    if scope.namespace.is_some() {
        note("note: a drain covers all namespaces, so -n is ignored");
    }
    let is_live = options.inputs.files.is_empty();
    let (nodes, forecast) = if is_live { live(connection, options).await? } else { offline(options)? };
    if !forecast.unseen.is_empty() {
        let (unseen, remedy) = (
            text::list(&forecast.unseen),
            match is_live {
                true => "ask for the permission to list them".to_owned(),
                false => format!("a whole dump is made by: {}", Spelled("volume-doctor snapshot -A")),
            },
        );
        if forecast.verdicts.is_empty() {
            bail!("cannot tell whether the drain is safe without {unseen}; {remedy}");
        }
        note(format!("note: more may get stuck, since {unseen} could not be checked; {remedy}"));
    }
    let text = match options.inputs.output {
        Some(format) => {
            preflight_page::asides(&forecast).for_each(|line| note(format!("note: {line}")));
            print_list(format, forecast.verdicts.iter().map(|it| it.diagnosis(it.status(None))))?;
            String::new()
        }
        None => preflight_page::render(&nodes, &forecast),
    };
    Ok(Output { text, has_findings: !forecast.verdicts.is_empty() })
}

/// The Pods that stay matter as much as those that go, so one list of each kind is the cheapest way to read them.
async fn live(connection: &Connection, options: &Options) -> anyhow::Result<(BTreeSet<Name>, Forecast)> {
    let client = source::connect(connection).await?;
    let (mut loader, everywhere) = (Loader::new(&client, Extra::Occupant), Name::default());
    loader.fetch(vec![Fetch::all(Kind::Node, &everywhere)]).await?;
    if loader.index.keys(Kind::Node).len() <= MOST_NODES_IN_ONE_PIECE {
        loader.in_one_piece = &ESSENTIAL;
    }
    let rest = ESSENTIAL.iter().chain(&ALSO_LISTED).filter(|kind| **kind != Kind::Node);
    loader.fetch(rest.map(|kind| Fetch::all(*kind, &everywhere)).collect()).await?;
    for kind in ESSENTIAL {
        if let Some(error) = loader.denied.get(&(kind, everywhere.clone())) {
            bail!("cannot list all {}, which a drain bears on; ask for the permission: {error}", kind.plural());
        }
    }
    let (nodes, occupants) = (options.chosen(&loader.index, "the cluster")?, std::mem::take(&mut loader.occupants));
    let forecast = loader.resolve(STUCK_AFTER, |view| preflight::foresee(view, &occupants, &nodes)).await?;
    loader.undecodable.iter().take(5).for_each(|error| note(format!("note: {error}; it is left out")));
    Ok((nodes, forecast))
}

fn offline(options: &Options) -> anyhow::Result<(BTreeSet<Name>, Forecast)> {
    let files = Files::read(&options.inputs.files, None, options.now, Extra::Occupant, None)?;
    let (coverage, whole) = (&files.index.coverage, Spelled("volume-doctor snapshot -A"));
    if !files.only_namespace.is_empty() {
        bail!(
            "the snapshot is of namespace {} only, and a drain covers all; take one with: {whole}",
            files.only_namespace
        );
    }
    if let Some(kind) = [Kind::Node, Kind::Pod].into_iter().find(|kind| !coverage.has_any(*kind)) {
        bail!("the input has no {} as YAML or JSON; a whole dump is made by: {whole}", kind.plural());
    }
    if !coverage.is_whole {
        note("note: the input is taken to hold every node and Pod; one that it lacks could change the answer");
    }
    let nodes = options.chosen(&files.index, "the input")?;
    let view = View::new(&files.index, options.now.or(files.newest).unwrap_or_else(Time::local_now), STUCK_AFTER);
    let forecast = preflight::foresee(&view, &files.occupants, &nodes);
    Ok((nodes, forecast))
}

impl Options {
    /// A mistyped name or label drains nothing, and must not pass for safe.
    fn chosen(&self, index: &Index, place: &str) -> anyhow::Result<BTreeSet<Name>> {
        if let Some(query) = &self.selector {
            // As from a variable that is not set. It would select every node.
            if query.text.is_empty() {
                bail!("the selector is empty; name the nodes or their label");
            }
            let selected = index.all::<Node>(Kind::Node).filter(|node| query.selects(&node.traits.labels));
            let nodes = BTreeSet::from_iter(selected.map(|node| node.traits.name.clone()));
            if nodes.is_empty() {
                bail!("no node in {place} matches {}; check the selector", text::name(&query.text));
            }
            return Ok(nodes);
        }
        let bare = |word: &String| {
            Name::new(["node/", "nodes/", "no/"].iter().find_map(|kind| word.strip_prefix(kind)).unwrap_or(word))
        };
        let nodes = BTreeSet::from_iter(self.nodes.iter().map(bare));
        let exists = |node: &Name| index.object(Kind::Node, &Key::global(node)).is_some();
        // `preflight node NAME`, as kubectl takes it.
        let is_kind =
            |word: &Name| nodes.len() > 1 && self.nodes[0] == **word && ["node", "nodes", "no"].contains(&&**word);
        let missing = Vec::from_iter(nodes.iter().filter(|it| !exists(it) && !is_kind(it)));
        if !missing.is_empty() {
            bail!("{place} has no node {}; check the name", text::list(missing));
        }
        Ok(nodes.iter().filter(|it| exists(it)).cloned().collect())
    }
}
