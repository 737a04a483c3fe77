//! Questions whose answers cannot be watched. A review is a request to create, but the API server stores nothing.

use super::{ApiError, Client, Request, Resource};
use crate::{
    kind::Kind,
    model::{Census, Key, for_each_item},
    wire,
};
use serde_json::{Value, json};

/// The object of one of `Kind::ASKED`, as JSON.
pub async fn ask(client: &Client, kind: Kind, key: &Key) -> Result<String, ApiError> {
    if kind == Kind::PodCensus { take_census(client, key).await } else { ask_about_account(client, key).await }
}

async fn take_census(client: &Client, key: &Key) -> Result<String, ApiError> {
    const UNFINISHED: &str = "status.phase!=Succeeded,status.phase!=Failed";
    let (namespace, fields) = match key.name.strip_prefix(Census::OF_NODE) {
        Some(node) => ("", format!("spec.nodeName={node},{UNFINISHED}")),
        None => (key.name.strip_prefix(Census::OF_NAMESPACE).unwrap_or(&key.name), UNFINISHED.to_owned()),
    };
    let mut pods = Vec::new();
    let page = |json: &str| for_each_item(json, |pod: wire::Pod| pods.push(json!(pod.into_resident()).to_string()));
    client.pages(&Request::list(Kind::Pod, namespace).param("fieldSelector", &fields), page).await?;
    Ok(format!(r#"{{"metadata": {}, "pods": [{}]}}"#, json!({"name": &*key.name}), pods.join(",")))
}

/// Asks whether a service account may patch `volumeattachments/status`.
async fn ask_about_account(client: &Client, account: &Key) -> Result<String, ApiError> {
    let Key { namespace, name } = account;
    let spec = json!({
        "user": format!("system:serviceaccount:{namespace}:{name}"),
        "groups": ["system:serviceaccounts", format!("system:serviceaccounts:{namespace}"), "system:authenticated"],
        "resourceAttributes": {"verb": "patch", "group": "storage.k8s.io", "resource": "volumeattachments", "subresource": "status"},
    });
    client.text(&Request::create(Kind::SubjectAccessReview, "", json!({"spec": spec}))).await
}

pub async fn may_i(client: &Client, attributes: Value) -> Result<bool, ApiError> {
    let resource = Resource { api_version: "authorization.k8s.io/v1", plural: "selfsubjectaccessreviews" };
    let review =
        client.json(&Request::create(resource, "", json!({"spec": {"resourceAttributes": attributes}}))).await?;
    Ok(review["status"]["allowed"] == true)
}

/// The user name that the API server takes our credentials for.
pub async fn who_am_i(client: &Client) -> Result<String, ApiError> {
    let resource = Resource { api_version: "authentication.k8s.io/v1", plural: "selfsubjectreviews" };
    let review = client.json(&Request::create(resource, "", json!({}))).await?;
    review["status"]["userInfo"]["username"].as_str().map(str::to_owned).ok_or(ApiError::Garbled)
}
