//! Fetches stored diagnoses. They are an extra, so no failure is told of, and none is waited for long.

use super::record::Stored;
use crate::{
    cluster::{ApiError, Client, Request, Resource},
    model::{Name, for_each_item},
    walk::Subject,
};
use futures::future::try_join_all;
use serde_json::Value;
use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

/// Beyond this many subjects, a list is cheaper.
const MOST_SINGLE_REQUESTS: usize = 6;
const LONGEST_REQUEST: Duration = Duration::from_secs(3);

/// The diagnoses that were last read.
#[derive(Default)]
pub struct Shelf(HashMap<Subject, Option<Stored>>);

impl Shelf {
    pub(super) fn get(&self, subject: &Subject) -> Option<&Stored> {
        self.0.get(subject)?.as_ref()
    }

    /// After a failure it keeps what it had, or `-w` would report as cleared what it only failed to read.
    pub async fn refresh(&mut self, client: &Client, wanted: &HashSet<Subject>) {
        if let Ok(found) = read(&client.hurried(LONGEST_REQUEST), wanted).await {
            *self = Self::of(found);
        }
    }

    pub(super) fn of(found: impl IntoIterator<Item = Stored>) -> Self {
        let mut shelf = HashMap::new();
        for stored in found.into_iter().filter(is_in_its_place) {
            // We do not know the controller's namespace, so of two that speak of one attachment neither counts.
            shelf.entry(stored.subject.clone()).and_modify(|first| *first = None).or_insert(Some(stored));
        }
        Self(shelf)
    }
}

/// Otherwise one tenant could speak for another's Pod.
fn is_in_its_place(Stored { key, subject, .. }: &Stored) -> bool {
    *key.name == subject.diagnosis_name() && (!subject.kind.is_namespaced() || key.namespace == subject.key.namespace)
}

async fn read(client: &Client, wanted: &HashSet<Subject>) -> Result<Vec<Stored>, ApiError> {
    if wanted.len() <= MOST_SINGLE_REQUESTS {
        let found = try_join_all(wanted.iter().map(|subject| one(client, subject, wanted))).await?;
        return Ok(found.into_iter().flatten().collect());
    }
    let namespaces: HashSet<&Name> = wanted.iter().map(|subject| &subject.key.namespace).collect();
    let only = namespaces.iter().next().filter(|_| namespaces.len() == 1);
    list(client, Request::list(Resource::DIAGNOSES, only.map_or("", |it| it)), wanted).await
}

async fn one(client: &Client, subject: &Subject, wanted: &HashSet<Subject>) -> Result<Vec<Stored>, ApiError> {
    let name = subject.diagnosis_name();
    if !subject.kind.is_namespaced() {
        let named = Request::list(Resource::DIAGNOSES, "").param("fieldSelector", &format!("metadata.name={name}"));
        return list(client, named, wanted).await;
    }
    match client.json(&Request::get(Resource::DIAGNOSES, &subject.key.beside(&Name::new(&name)))).await {
        Err(error) if error.is_denial() => Ok(Vec::new()),
        answer => Ok(Vec::from_iter(Stored::new(&answer?))),
    }
}

async fn list(client: &Client, request: Request, wanted: &HashSet<Subject>) -> Result<Vec<Stored>, ApiError> {
    let mut found = Vec::new();
    let mut take = |item: Value| found.extend(Stored::new(&item).filter(|it| wanted.contains(&it.subject)));
    match client.pages(&request, |json| for_each_item(json, &mut take)).await {
        Err(error) if !error.is_denial() => Err(error),
        _ => Ok(found),
    }
}
