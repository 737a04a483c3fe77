//! Finds the incidents, whose namespace the user need not know.

use crate::{
    api::UPGRADE_CRDS,
    cli::output::note,
    cluster::{ApiError, Client, Request, Resource},
    model::for_each_item,
    text::place,
};
use anyhow::anyhow;
use serde_json::Value;

const LIKELY_HOME: &str = "volume-doctor";

pub fn parse_namespace(text: &str) -> Result<String, &'static str> {
    let is_label = text.len() <= 63 && text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-');
    if is_label { Ok(text.into()) } else { Err("expected a namespace's name") }
}

/// Hands over the incidents with this name, or all if it is empty.
pub async fn read(client: &Client, home: Option<&str>, name: &str, mut take: impl FnMut(Value)) -> anyhow::Result<()> {
    let selector = if name.is_empty() { String::new() } else { format!("metadata.name={name}") };
    let mut list = async |namespace: &str| {
        let request = Request::list(Resource::INCIDENTS, namespace).param("fieldSelector", &selector);
        let mut has_begun = false;
        let page = |json: &str| {
            has_begun = true;
            for_each_item(json, |mut object: Value| {
                // As kubectl does.
                object.get_mut("metadata").and_then(Value::as_object_mut).map(|it| it.remove("managedFields"));
                take(object);
            })
        };
        (client.pages(&request, page).await.map(drop), has_begun)
    };
    let home = home.unwrap_or("");
    match list(home).await {
        // After a first page, a second list would count its incidents twice.
        (Err(error), false) if error.code() == Some(403) && home.is_empty() => {
            list(LIKELY_HOME).await.0.map_err(|error| explain(error, LIKELY_HOME))?;
            note(format!(
                "note: you may not list incidents in all namespaces, so only {LIKELY_HOME} was read; if the \
                 controller runs elsewhere, give --controller-namespace"
            ));
            Ok(())
        }
        (outcome, _) => outcome.map_err(|error| explain(error, home)),
    }
}

fn explain(error: ApiError, namespace: &str) -> anyhow::Error {
    match error.code() {
        Some(403) => anyhow!(
            "you may not read the incidents{}: {error}\n\
             That takes the permission to list volumeincidents.volumedoctor.dev in the controller's namespace. Ask to \
             be bound to the ClusterRole volume-doctor-history; `view` does not include it, since incidents name \
             several tenants.\n\
             If you have it in another namespace, give that as --controller-namespace.",
            place(namespace)
        ),
        Some(404) => anyhow!(
            "this cluster lacks the CRD volumeincidents.volumedoctor.dev, so it has recorded no incidents.\n\
             {UPGRADE_CRDS}\n\
             A running controller then starts to record them, with no restart. Without one, install the chart too."
        ),
        _ => anyhow::Error::from(error).context("cannot list the incidents"),
    }
}
