//! A request to the API server, before it is sent.

use crate::{
    FIELD_MANAGER,
    api::API_VERSION,
    kind::Kind,
    model::{Key, Name},
};
use http::header::{ACCEPT, HeaderValue, USER_AGENT};
use kube::{
    Resource as _,
    client::Body,
    core::{
        ApiResource, DynamicObject, GroupVersionKind,
        params::{Patch, PatchParams, PostParams},
        request::Error,
    },
};
use serde_json::{Value, json};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Resource {
    pub api_version: &'static str,
    pub plural: &'static str,
}

impl Resource {
    pub const DIAGNOSES: Self = Self { api_version: API_VERSION, plural: "volumediagnoses" };
    pub const INCIDENTS: Self = Self { api_version: API_VERSION, plural: "volumeincidents" };
    pub const POLICIES: Self = Self { api_version: API_VERSION, plural: "volumeremediationpolicies" };
    pub const JOBS: Self = Self { api_version: "batch/v1", plural: "jobs" };
    pub const CRON_JOBS: Self = Self { api_version: "batch/v1", plural: "cronjobs" };
    pub const NEW_EVENTS: Self = Self { api_version: "events.k8s.io/v1", plural: "events" };
}

impl From<Kind> for Resource {
    fn from(kind: Kind) -> Self {
        Self { api_version: kind.api_version(), plural: kind.plural() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verb {
    Get,
    List,
    Watch,
    Create,
    Update,
    Patch,
    Delete,
}

impl Verb {
    /// As RBAC and our metrics spell it.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Clone)]
pub struct Request {
    pub verb: Verb,
    pub resource: Resource,
    pub deadline: Duration,
    key: Key,
    subresource: Option<&'static str>,
    query: Vec<(&'static str, String)>,
    body: Value,
}

impl Request {
    const DEADLINE: Duration = Duration::from_secs(15);
    const LIST_DEADLINE: Duration = Duration::from_secs(60);

    fn new(verb: Verb, resource: impl Into<Resource>, key: &Key, body: Value) -> Self {
        let deadline = if verb == Verb::List { Self::LIST_DEADLINE } else { Self::DEADLINE };
        Self { verb, resource: resource.into(), deadline, key: key.clone(), subresource: None, query: Vec::new(), body }
    }

    pub fn get(resource: impl Into<Resource>, key: &Key) -> Self {
        Self::new(Verb::Get, resource, key, Value::Null)
    }

    /// With an empty namespace: throughout the cluster.
    pub fn list(resource: impl Into<Resource>, namespace: &str) -> Self {
        Self::new(Verb::List, resource, &Key::new(&Name::new(namespace), &Name::default()), Value::Null)
    }

    /// Of the kind's API group and version. Everyone may ask, and 404 says that the cluster does not serve it.
    pub fn discovery(kind: Kind) -> Self {
        Self::list(Resource { api_version: kind.api_version(), plural: "" }, "")
    }

    /// The watch that goes with this list.
    pub fn watch(self) -> Self {
        Self { verb: Verb::Watch, deadline: Self::DEADLINE, ..self }.param("watch", "true")
    }

    pub fn create(resource: impl Into<Resource>, namespace: &str, body: Value) -> Self {
        Self::new(Verb::Create, resource, &Key::new(&Name::new(namespace), &Name::default()), body)
    }

    pub fn update(resource: impl Into<Resource>, key: &Key, body: Value) -> Self {
        Self::new(Verb::Update, resource, key, body)
    }

    /// A merge patch. With a UID and resourceVersion in its metadata, those are preconditions.
    pub fn patch(resource: impl Into<Resource>, key: &Key, body: Value) -> Self {
        Self::new(Verb::Patch, resource, key, body)
    }

    pub fn delete(resource: impl Into<Resource>, key: &Key, preconditions: Value) -> Self {
        let body = json!({"apiVersion": "v1", "kind": "DeleteOptions", "preconditions": preconditions});
        Self::new(Verb::Delete, resource, key, body)
    }

    /// For a get, an update or a patch.
    pub fn subresource(self, name: &'static str) -> Self {
        Self { subresource: Some(name), ..self }
    }

    /// Adds a query parameter, unless its value is empty.
    pub fn param(mut self, name: &'static str, value: &str) -> Self {
        self.query.extend((!value.is_empty()).then(|| (name, value.to_owned())));
        self
    }

    /// Tells the server to give up when we do, so that a write cannot land long after.
    pub fn within(self, deadline: Duration) -> Self {
        Self { deadline, ..self }.param("timeout", &format!("{}ms", deadline.as_millis()))
    }

    /// Applies --request-timeout, in which zero is for ever.
    pub fn with_timeout(self, timeout: Option<Duration>) -> Self {
        match timeout {
            None => self,
            Some(Duration::ZERO) => Self { deadline: Duration::MAX, ..self },
            Some(timeout) => self.within(timeout),
        }
    }

    /// A read, or a review, which only looks like a write.
    pub fn stores_nothing(&self) -> bool {
        let is_review = matches!(self.resource.api_version, "authorization.k8s.io/v1" | "authentication.k8s.io/v1");
        is_review || matches!(self.verb, Verb::Get | Verb::List)
    }

    /// Fails with `Error::Validation` for a name that would leave its segment of the path: a Pod may name any string
    /// as its claim.
    pub fn to_http(&self) -> Result<http::Request<Body>, Error> {
        let (mut head, body) = self.build()?.into_parts();
        // kube's parameters have no `timeout`, so ours are added to the query that it made.
        let query = head.uri.query().unwrap_or_default().trim_start_matches('&').to_owned();
        let query = form_urlencoded::Serializer::new(query).extend_pairs(&self.query).finish();
        let uri = http::Uri::builder().path_and_query(format!("{}?{query}", head.uri.path()).trim_end_matches('?'));
        head.uri = uri.build().map_err(Error::BuildRequest)?;
        head.headers.insert(ACCEPT, HeaderValue::from_static("application/json"));
        head.headers.insert(USER_AGENT, HeaderValue::from_static(concat!("volume-doctor/", env!("CARGO_PKG_VERSION"))));
        Ok(http::Request::from_parts(head, body.into()))
    }

    fn build(&self) -> Result<http::Request<Vec<u8>>, Error> {
        let (Key { namespace, name }, Resource { api_version, plural }) = (&self.key, self.resource);
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        let resource = ApiResource::from_gvk_with_plural(&GroupVersionKind::gvk(group, version, ""), plural);
        let api = kube::core::Request::new(DynamicObject::url_path(&resource, namespace.non_empty().as_deref()));
        let post = PostParams { field_manager: Some(FIELD_MANAGER.into()), dry_run: false };
        let patch = PatchParams { field_manager: Some(FIELD_MANAGER.into()), ..PatchParams::default() };
        let body = || self.body.to_string().into_bytes();
        match (self.verb, self.subresource) {
            (Verb::Get, None) => api.get(name, &Default::default()),
            (Verb::Get, Some(part)) => api.get_subresource(part, name),
            (Verb::List | Verb::Watch, _) => api.list(&Default::default()),
            (Verb::Create, _) => api.create(&post, body()),
            (Verb::Update, None) => api.replace(name, &post, body()),
            (Verb::Update, Some(part)) => api.replace_subresource(part, name, &post, body()),
            (Verb::Patch, None) => api.patch(name, &patch, &Patch::Merge(&self.body)),
            (Verb::Patch, Some(part)) => api.patch_subresource(part, name, &patch, &Patch::Merge(&self.body)),
            (Verb::Delete, _) => Ok(api.delete(name, &Default::default())?.map(|_| body())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn uri(request: Request) -> Result<String, Error> {
        request.to_http().map(|request| request.uri().to_string())
    }

    #[test]
    fn a_name_cannot_leave_its_path_segment() {
        let get = |name| uri(Request::get(Kind::Pod, &Key::new(&Name::new("a/b"), &Name::new(name))));
        assert_eq!(get("x?watch=1").unwrap(), "/api/v1/namespaces/a%2Fb/pods/x%3Fwatch=1");
        for name in ["../secrets/x", "..", "%2e", ""] {
            assert!(matches!(get(name), Err(Error::Validation(_))), "{name}");
        }
    }

    #[test]
    fn our_parameters_join_those_of_kube() {
        let patch = Request::patch(Kind::ReplicaSet, &Key::new(&Name::new("a"), &Name::new("b")), json!({}));
        assert_eq!(
            uri(patch.subresource("scale").within(Duration::from_secs(2))).unwrap(),
            "/apis/apps/v1/namespaces/a/replicasets/b/scale?fieldManager=volume-doctor&timeout=2000ms"
        );
        let watch = Request::list(Kind::Node, "").param("fieldSelector", "a=b&c").param("continue", "").watch();
        assert_eq!(uri(watch).unwrap(), "/api/v1/nodes?fieldSelector=a%3Db%26c&watch=true");
    }
}
