//! A request to the API server, before it is sent.

use crate::{FIELD_MANAGER, api::API_VERSION, kind::Kind, model::Key};
use http::Method;
use serde_json::Value;
use std::{fmt::Write, time::Duration};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Resource {
    pub api_version: &'static str,
    pub plural: &'static str,
}

impl Resource {
    pub const DIAGNOSES: Self = Self { api_version: API_VERSION, plural: "volumediagnoses" };
    pub const POLICIES: Self = Self { api_version: API_VERSION, plural: "volumeremediationpolicies" };
    pub const NEW_EVENTS: Self = Self { api_version: "events.k8s.io/v1", plural: "events" };
}

impl From<Kind> for Resource {
    fn from(kind: Kind) -> Self {
        Self { api_version: kind.api_version(), plural: kind.plural() }
    }
}

#[derive(Clone)]
pub struct Request {
    pub verb: &'static str,
    pub resource: Resource,
    pub deadline: Duration,
    method: Method,
    path: String,
    query: String,
    body: Option<Value>,
}

impl Request {
    const DEADLINE: Duration = Duration::from_secs(15);
    const LIST_DEADLINE: Duration = Duration::from_secs(60);

    fn new(verb: &'static str, method: Method, resource: Resource, namespace: &str, name: &str) -> Self {
        let root = if resource.api_version.contains('/') { "apis" } else { "api" };
        let scope = if namespace.is_empty() { String::new() } else { format!("/namespaces/{}", escape(namespace)) };
        let item = if name.is_empty() { String::new() } else { format!("/{}", escape(name)) };
        let path = format!("/{root}/{}{scope}/{}{item}", resource.api_version, resource.plural);
        Self { verb, resource, deadline: Self::DEADLINE, method, path, query: String::new(), body: None }
    }

    pub fn get(resource: impl Into<Resource>, key: &Key) -> Self {
        Self::new("get", Method::GET, resource.into(), &key.namespace, &key.name)
    }

    /// With an empty namespace: throughout the cluster.
    pub fn list(resource: impl Into<Resource>, namespace: &str) -> Self {
        Self { deadline: Self::LIST_DEADLINE, ..Self::new("list", Method::GET, resource.into(), namespace, "") }
    }

    /// The watch that goes with this list.
    pub fn watch(self) -> Self {
        Self { verb: "watch", deadline: Self::DEADLINE, ..self }.param("watch", "true")
    }

    pub fn create(resource: impl Into<Resource>, namespace: &str, body: Value) -> Self {
        Self::new("create", Method::POST, resource.into(), namespace, "").write(body)
    }

    pub fn update(resource: impl Into<Resource>, key: &Key, body: Value) -> Self {
        Self::new("update", Method::PUT, resource.into(), &key.namespace, &key.name).write(body)
    }

    /// A merge patch. With a UID and resourceVersion in its metadata, those are preconditions.
    pub fn patch(resource: impl Into<Resource>, key: &Key, body: Value) -> Self {
        Self::new("patch", Method::PATCH, resource.into(), &key.namespace, &key.name).write(body)
    }

    pub fn delete(resource: impl Into<Resource>, key: &Key, preconditions: Value) -> Self {
        let body = serde_json::json!({"apiVersion": "v1", "kind": "DeleteOptions", "preconditions": preconditions});
        Self { body: Some(body), ..Self::new("delete", Method::DELETE, resource.into(), &key.namespace, &key.name) }
    }

    fn write(self, body: Value) -> Self {
        Self { body: Some(body), ..self }.param("fieldManager", FIELD_MANAGER)
    }

    pub fn subresource(self, name: &str) -> Self {
        Self { path: format!("{}/{name}", self.path), ..self }
    }

    /// Adds a query parameter, unless its value is empty.
    pub fn param(mut self, name: &str, value: &str) -> Self {
        if !value.is_empty() {
            let separator = if self.query.is_empty() { '?' } else { '&' };
            self.query += &format!("{separator}{name}={}", escape(value));
        }
        self
    }

    /// Tells the server to give up when we do, so that a write cannot land long after.
    pub fn within(self, deadline: Duration) -> Self {
        Self { deadline, ..self }.param("timeout", &format!("{}ms", deadline.as_millis()))
    }

    pub fn to_http(&self) -> http::Result<http::Request<kube::client::Body>> {
        let content_type =
            if self.method == Method::PATCH { "application/merge-patch+json" } else { "application/json" };
        http::Request::builder()
            .method(&self.method)
            .uri(format!("{}{}", self.path, self.query))
            .header(http::header::ACCEPT, "application/json")
            .header(http::header::CONTENT_TYPE, content_type)
            .header(http::header::USER_AGENT, concat!("volume-doctor/", env!("CARGO_PKG_VERSION")))
            .body(self.body.as_ref().map(|body| body.to_string().into_bytes()).unwrap_or_default().into())
    }
}

/// A Pod may name any string as its claim, and that must not become a path of its choosing.
fn escape(text: &str) -> String {
    text.bytes().fold(String::new(), |mut escaped, byte| {
        let _ = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'_' | b'.' => escaped.write_char(byte.into()),
            _ => write!(escaped, "%{byte:02X}"),
        };
        escaped
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Name;

    #[test]
    fn a_name_cannot_leave_its_path_segment() {
        let key = Key::new(&Name::new("shop"), &Name::new("../secrets/x?watch=1"));
        let request = Request::get(Kind::PersistentVolumeClaim, &key).to_http().unwrap();
        assert_eq!(request.uri(), "/api/v1/namespaces/shop/persistentvolumeclaims/..%2Fsecrets%2Fx%3Fwatch%3D1");
    }
}
