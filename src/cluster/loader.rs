//! Fills an index with just what a question needs: ask the rules, fetch what they looked for, and ask again.

use super::{ApiError, Client, Request, ask};
use crate::{
    facts::View,
    index::{Index, Lookup},
    kind::Kind,
    model::{DecodeError, Decoder, Extra, Key, Lease, Name, Occupants, Pod, Record},
};
use futures::{StreamExt, stream};
use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

/// Beyond this many requests for one kind, a list is cheaper.
const MOST_SINGLE_REQUESTS: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fetch {
    One(Kind, Key),
    /// In a namespace, or with an empty one everywhere; then a field selector.
    List(Kind, Name, String),
    /// Likewise, with a label selector.
    Labelled(Kind, Name, String),
    /// In a small cluster, that is all of them.
    FirstPods,
}

impl Fetch {
    pub fn all(kind: Kind, namespace: &Name) -> Self {
        Self::List(kind, if kind.is_namespaced() { namespace.clone() } else { Name::default() }, String::new())
    }

    pub fn labelled(kind: Kind, namespace: &Name, selector: &str) -> Self {
        Self::Labelled(kind, Self::all(kind, namespace).scope().1, selector.into())
    }

    pub fn pods_on(node: &Name) -> Self {
        Self::List(Kind::Pod, Name::default(), format!("spec.nodeName={node}"))
    }

    fn is_small(&self) -> bool {
        match self {
            Self::List(Kind::Pod, _, fields) => !fields.is_empty(),
            Self::List(kind, ..) => !kind.is_namespaced() && *kind != Kind::VolumeSnapshotContent,
            _ => false,
        }
    }

    pub fn scope(&self) -> (Kind, Name) {
        match self {
            Self::One(kind, key) => (*kind, key.namespace.clone()),
            Self::List(kind, namespace, _) | Self::Labelled(kind, namespace, _) => (*kind, namespace.clone()),
            Self::FirstPods => (Kind::Pod, Name::default()),
        }
    }
}

/// The keys that a warm cache has for a look-up.
type Hints<'c> = &'c dyn Fn(&Lookup) -> Vec<Key>;

pub struct Loader<'c> {
    client: &'c Client,
    extra: Extra,
    hints: Option<Hints<'c>>,
    done: BTreeSet<Fetch>,
    /// Kinds to list from the server's cache however large they are, which trades our memory for its time.
    pub in_one_piece: &'c [Kind],
    pub index: Index,
    /// The objects with only the fields that we read, if `extra` asks for them.
    pub redacted: BTreeMap<(Kind, Key), String>,
    /// Every Pod that has a node, if `extra` asks for them.
    pub occupants: Occupants,
    /// What a label selector matched, whether or not the index keeps it.
    pub labelled: Vec<(Kind, Key)>,
    /// What we were not allowed to read, or the cluster does not serve.
    pub denied: BTreeMap<(Kind, Name), ApiError>,
    pub undecodable: Vec<DecodeError>,
}

impl<'c> Loader<'c> {
    pub fn new(client: &'c Client, extra: Extra) -> Self {
        let mut index = Index::default();
        index.coverage.is_whole = true;
        for kind in Kind::ALL {
            index.coverage.set(*kind, &Name::default(), true);
        }
        let (done, redacted, occupants, labelled, denied, undecodable) = Default::default();
        Self {
            client,
            extra,
            hints: None,
            done,
            in_one_piece: &[],
            index,
            redacted,
            occupants,
            labelled,
            denied,
            undecodable,
        }
    }

    /// For confirming a plan. Every read is consistent, and a cache says which objects to read in place of
    /// cluster-wide lists, which would double our memory.
    pub fn confirming(client: &'c Client, hints: Hints<'c>) -> Self {
        Self { hints: Some(hints), ..Self::new(client, Extra::Nothing) }
    }

    /// The answer to a question, once everything that it looks at has been fetched.
    pub async fn resolve<T>(&mut self, stuck_after: Duration, question: impl Fn(&View) -> T) -> Result<T, ApiError> {
        loop {
            let view = View::new(&self.index, self.client.now(), stuck_after);
            let answer = question(&view);
            let wanted =
                view.into_lookups().iter().flat_map(|lookup| self.fetches(lookup)).filter(|f| !self.has(f)).collect();
            let wanted = self.merge(wanted);
            if wanted.is_empty() {
                return Ok(answer);
            }
            self.fetch(wanted).await?;
        }
    }

    fn has(&self, fetch: &Fetch) -> bool {
        let (kind, namespace) = fetch.scope();
        let listed = |namespace| {
            self.done.contains(&Fetch::all(kind, namespace)) && !self.denied.contains_key(&(kind, namespace.clone()))
        };
        self.done.contains(fetch) || listed(&namespace) || listed(&Name::default())
    }

    fn merge(&self, wanted: BTreeSet<Fetch>) -> Vec<Fetch> {
        let mut by_kind: BTreeMap<Kind, Vec<Fetch>> = BTreeMap::new();
        wanted.into_iter().for_each(|fetch| by_kind.entry(fetch.scope().0).or_default().push(fetch));
        let merged = |(kind, fetches): (Kind, Vec<Fetch>)| {
            let namespaces: BTreeSet<Name> = fetches.iter().map(|fetch| fetch.scope().1).collect();
            let list =
                Fetch::all(kind, &namespaces.first().filter(|_| namespaces.len() == 1).cloned().unwrap_or_default());
            let is_many = fetches.len() > MOST_SINGLE_REQUESTS && self.hints.is_none() && !Kind::ASKED.contains(&kind);
            if is_many && !self.done.contains(&list) { vec![list] } else { fetches }
        };
        by_kind.into_iter().flat_map(merged).collect()
    }

    fn fetches(&self, lookup: &Lookup) -> Vec<Fetch> {
        let (kind, everywhere) = (lookup.kind(), Name::default());
        match (lookup, self.hints) {
            (Lookup::Object(_, key), _) => vec![Fetch::One(kind, key.clone())],
            (Lookup::InNamespace(_, namespace), _) => vec![Fetch::all(kind, namespace)],
            (
                Lookup::PodsOfClaim(key)
                | Lookup::PodsOfClaimOn(key, _)
                | Lookup::ReplicaSetsOf(key)
                | Lookup::WorkloadsOfClaim(_, key),
                _,
            ) => {
                vec![Fetch::all(kind, &key.namespace)]
            }
            (Lookup::EventsAbout(about, key), _) => {
                let namespace = if key.namespace.is_empty() { Name::new("default") } else { key.namespace.clone() };
                let fields = format!("involvedObject.kind={about},involvedObject.name={}", key.name);
                vec![Fetch::List(kind, namespace, fields)]
            }
            (Lookup::All(_), _) => vec![Fetch::all(kind, &everywhere)],
            (_, Some(hints)) => hints(lookup).into_iter().map(|key| Fetch::One(kind, key)).collect(),
            (Lookup::PluginsOnNode(node), _) => vec![Fetch::pods_on(node)],
            (Lookup::LeasesNamed(name), _) => vec![Fetch::List(kind, everywhere, format!("metadata.name={name}"))],
            (Lookup::DriverControllers | Lookup::FailingPlugins, _) => {
                self.driver_namespaces().map(|n| Fetch::all(kind, &n)).chain([Fetch::FirstPods]).collect()
            }
            _ => vec![Fetch::all(kind, &everywhere)],
        }
    }

    /// Where a driver's controller is likely to run, to spare a list of every Pod.
    fn driver_namespaces(&self) -> impl Iterator<Item = Name> {
        let of_leases = self.index.all::<Lease>(Kind::Lease).map(|lease| &lease.key);
        let of_plugins = self.index.all::<Pod>(Kind::Pod).filter(|pod| pod.driver.is_some()).map(|pod| &pod.meta.key);
        of_leases.chain(of_plugins).map(|key| key.namespace.clone()).chain([Name::new("kube-system")])
    }

    pub async fn fetch(&mut self, fetches: Vec<Fetch>) -> Result<(), ApiError> {
        let (client, extra, consistent) = (self.client, self.extra, self.hints.is_some());
        let in_one_piece = self.in_one_piece;
        let this = RefCell::new(self);
        let run = async |fetch: Fetch| {
            let decoder = Decoder { extra, ..Decoder::new(fetch.scope().0) };
            let take = |record| this.borrow_mut().take(&fetch, record);
            let from_cache = !consistent && (fetch.is_small() || in_one_piece.contains(&decoder.kind));
            let outcome = read(client, &fetch, decoder, from_cache, take).await;
            this.borrow_mut().finish(fetch, outcome)
        };
        let outcomes: Vec<_> = stream::iter(fetches).map(&run).buffer_unordered(6).collect().await;
        outcomes.into_iter().collect()
    }

    fn take(&mut self, fetch: &Fetch, record: Result<Record, DecodeError>) {
        match record {
            Ok(mut record) => {
                let json = record.redacted.take().map(|value| value.to_string());
                self.redacted.extend(json.map(|json| ((record.kind, record.key.clone()), json)));
                self.labelled.extend(matches!(fetch, Fetch::Labelled(..)).then(|| (record.kind, record.key.clone())));
                self.occupants.take_from(&mut record);
                self.index.apply(record);
            }
            Err(error) => {
                // It exists, so absence no longer means anything for its kind.
                self.index.coverage.set(error.kind, &Name::default(), false);
                self.undecodable.push(error);
            }
        }
    }

    fn finish(&mut self, fetch: Fetch, outcome: Result<(), ApiError>) -> Result<(), ApiError> {
        let (kind, namespace) = fetch.scope();
        let is_namespace_list = fetch == Fetch::all(kind, &namespace) && !namespace.is_empty();
        self.done.insert(fetch);
        match outcome {
            Err(error) if error.is_not_found() => {}
            // A broken webhook of the snapshot CRDs must not end the look at everything else.
            Err(error)
                if error.is_denial() || kind.group() == Kind::VolumeSnapshot.group() && error.code() == Some(500) =>
            {
                self.index.coverage.set(kind, &Name::default(), false);
                self.index.coverage.set(kind, &namespace, false);
                self.denied.insert((kind, namespace), error);
            }
            Err(error) => return Err(error),
            // A user who may read only one namespace still knows that one.
            Ok(()) if is_namespace_list || kind == Kind::Event => _ = self.index.coverage.set(kind, &namespace, true),
            Ok(()) => {}
        }
        Ok(())
    }
}

async fn read(
    client: &Client,
    fetch: &Fetch,
    decoder: Decoder<'_>,
    from_cache: bool,
    take: impl Fn(Result<Record, DecodeError>),
) -> Result<(), ApiError> {
    let page = |json: &str| decoder.page(json).map(|page| (page.records.into_iter().for_each(&take), page.metadata).1);
    match fetch {
        Fetch::One(kind, key) if Kind::ASKED.contains(kind) => take(decoder.object(&ask(client, *kind, key).await?)),
        Fetch::One(kind, key) => take(decoder.object(&client.text(&Request::get(*kind, key)).await?)),
        Fetch::FirstPods => {
            let json = client.text(&Request::list(Kind::Pod, "").param("limit", "300")).await?;
            page(&json).map_err(|_| ApiError::Garbled)?;
        }
        Fetch::Labelled(kind, namespace, labels) => {
            client.pages(&Request::list(*kind, namespace).param("labelSelector", labels), page).await?;
        }
        Fetch::List(kind, namespace, fields) => {
            // The server's cache answers several times faster than etcd, but in one piece however large.
            let list = Request::list(*kind, namespace).param("fieldSelector", fields);
            if from_cache {
                page(&client.text(&list.param("resourceVersion", "0")).await?).map_err(|_| ApiError::Garbled)?;
            } else {
                client.pages(&list, page).await?;
            }
        }
    }
    Ok(())
}
