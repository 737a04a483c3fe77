//! Access reviews. They are requests to create, but the API server only answers them and stores nothing.

use super::{ApiError, Client, Request, Resource};
use crate::{kind::Kind, model::Key};
use serde_json::{Value, json};

/// Asks whether a service account may patch `volumeattachments/status`, and returns the review as JSON.
pub async fn ask_about_account(client: &Client, account: &Key) -> Result<String, ApiError> {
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
