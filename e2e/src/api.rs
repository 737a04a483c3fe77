//! A small untyped Kubernetes client. Kinds go by name (`"Pod"`); a namespace of `""` means none, or all.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use http::{Method, StatusCode};
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::core::{ApiResource, GroupVersionKind};
use serde_json::{Value, json};

use crate::json::Object;

const GROUPS: &[(&str, &str, &[&str])] = &[
    ("", "v1", &["Pod", "Node", "Namespace", "Event", "PersistentVolume", "PersistentVolumeClaim"]),
    ("", "v1", &["ConfigMap", "Secret", "Service", "ServiceAccount", "ResourceQuota", "LimitRange"]),
    ("apps", "v1", &["Deployment", "ReplicaSet", "StatefulSet", "DaemonSet"]),
    ("autoscaling", "v2", &["HorizontalPodAutoscaler"]),
    ("batch", "v1", &["Job", "CronJob"]),
    ("argoproj.io", "v1alpha1", &["Rollout"]),
    ("policy", "v1", &["PodDisruptionBudget"]),
    ("coordination.k8s.io", "v1", &["Lease"]),
    ("storage.k8s.io", "v1", &["VolumeAttachment", "CSINode", "CSIDriver", "StorageClass", "VolumeAttributesClass"]),
    ("snapshot.storage.k8s.io", "v1", &["VolumeSnapshot", "VolumeSnapshotContent", "VolumeSnapshotClass"]),
    ("rbac.authorization.k8s.io", "v1", &["Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"]),
    ("admissionregistration.k8s.io", "v1", &["ValidatingWebhookConfiguration"]),
    ("apiextensions.k8s.io", "v1", &["CustomResourceDefinition"]),
    ("volumedoctor.dev", "v1alpha1", &["VolumeDiagnosis", "VolumeIncident", "VolumeRemediationPolicy"]),
];

pub(crate) fn resource(kind: &str) -> Result<ApiResource> {
    let (group, version, _) =
        GROUPS.iter().find(|(.., kinds)| kinds.contains(&kind)).with_context(|| format!("add {kind:?} to GROUPS"))?;
    let gvk = GroupVersionKind::gvk(group, version, kind);
    Ok(match kind {
        "VolumeDiagnosis" => ApiResource::from_gvk_with_plural(&gvk, "volumediagnoses"),
        _ => ApiResource::from_gvk(&gvk),
    })
}

/// The URL path of an object, or of its collection if `name` is empty. `name` may end in a subresource.
pub fn path(kind: &str, namespace: &str, name: &str) -> Result<String> {
    let ApiResource { group, api_version, plural, .. } = resource(kind)?;
    let root = if group.is_empty() { "api" } else { "apis" };
    let scope = if namespace.is_empty() { String::new() } else { format!("/namespaces/{namespace}") };
    Ok(format!("/{root}/{api_version}{scope}/{plural}/{name}").trim_end_matches('/').into())
}

/// An object's path, by its kind and metadata.
fn path_of(object: &Value) -> Result<String> {
    path(object.text("/kind"), object.namespace(), object.name())
}

#[derive(Clone)]
pub struct Api {
    client: kube::Client,
}

impl Api {
    pub async fn from_kubeconfig(file: &Path) -> Result<Self> {
        let kubeconfig = Kubeconfig::read_from(file)?;
        let mut config = kube::Config::from_custom_kubeconfig(kubeconfig, &KubeConfigOptions::default()).await?;
        config.default_retry = false;
        config.proxy_url = None;
        Ok(Self { client: config.try_into()? })
    }

    pub fn client(&self) -> &kube::Client {
        &self.client
    }

    /// Fails if the object does not exist.
    pub async fn get(&self, kind: &str, namespace: &str, name: &str) -> Result<Value> {
        self.find(kind, namespace, name).await?.with_context(|| format!("there is no {kind} {namespace}/{name}"))
    }

    pub async fn find(&self, kind: &str, namespace: &str, name: &str) -> Result<Option<Value>> {
        ensure!(!name.is_empty(), "a {kind} was asked for without a name");
        self.send(Method::GET, &path(kind, namespace, name)?, JSON, &Value::Null).await?.unless_missing()
    }

    /// Each item has its `apiVersion` and `kind`.
    pub async fn list(&self, kind: &str, namespace: &str) -> Result<Vec<Value>> {
        let list = self.call(Method::GET, &path(kind, namespace, "")?, &Value::Null).await?;
        let mut items = list.items("/items").to_vec();
        for item in &mut items {
            item["apiVersion"] = list["apiVersion"].clone();
            item["kind"] = kind.into();
        }
        Ok(items)
    }

    /// Creates an object as `kubectl create` would. Its `apiVersion` may be left out.
    pub async fn create(&self, mut object: Value) -> Result<Value> {
        object["apiVersion"] = resource(object.text("/kind"))?.api_version.into();
        let collection = path(object.text("/kind"), object.namespace(), "")?;
        self.call(Method::POST, &format!("{collection}?fieldValidation=Strict"), &object).await
    }

    /// Creates or updates an object by a forced server-side apply. Its `apiVersion` may be left out.
    pub async fn apply(&self, mut object: Value) -> Result<Value> {
        object["apiVersion"] = resource(object.text("/kind"))?.api_version.into();
        let path = format!("{}?fieldManager=e2e&force=true", path_of(&object)?);
        self.send(Method::PATCH, &path, "application/apply-patch+yaml", &object).await?.success()
    }

    /// Sends a JSON merge patch. `name` may end in a subresource, as in `web/status`.
    pub async fn patch(&self, kind: &str, namespace: &str, name: &str, patch: Value) -> Result<Value> {
        self.send(Method::PATCH, &path(kind, namespace, name)?, "application/merge-patch+json", &patch).await?.success()
    }

    /// Merge-patches an object or its subresource, unless it has changed since it was seen.
    pub async fn patch_seen(&self, object: &Value, subresource: &str, mut patch: Value) -> Result<()> {
        patch["metadata"]["resourceVersion"] = object["metadata"]["resourceVersion"].clone();
        let name = format!("{}/{subresource}", object.name());
        self.patch(object.text("/kind"), object.namespace(), &name, patch).await.map(drop)
    }

    /// Asks for deletion and does not wait. An object that is gone already is no error.
    pub async fn delete(&self, kind: &str, namespace: &str, name: &str) -> Result<()> {
        ensure!(!name.is_empty(), "a {kind} was to be deleted without a name");
        self.send(Method::DELETE, &path(kind, namespace, name)?, JSON, &Value::Null).await?.unless_missing()?;
        Ok(())
    }

    /// Deletes this very object with no grace period.
    pub async fn force_delete(&self, object: &Value) -> Result<()> {
        let options = json!({"gracePeriodSeconds": 0, "preconditions": {"uid": object["metadata"]["uid"]}});
        self.send(Method::DELETE, &path_of(object)?, JSON, &options).await?.unless_missing()?;
        Ok(())
    }

    /// Any other request. `Value::Null` sends no body; an answer that is not JSON comes back as a string.
    pub async fn call(&self, method: Method, path: &str, body: &Value) -> Result<Value> {
        self.send(method, path, JSON, body).await?.success()
    }

    async fn send(&self, method: Method, path: &str, content_type: &str, body: &Value) -> Result<Answer> {
        let request = format!("{method} {path}");
        let bytes = if body.is_null() { Vec::new() } else { serde_json::to_vec(body)? };
        let head = http::Request::builder().method(method).uri(path);
        let head = head.header("content-type", content_type).header("user-agent", "e2e");
        let response = self.client.send(head.body(bytes.into())?).await.with_context(|| request.clone())?;
        let status = response.status();
        let bytes = response.into_body().collect_bytes().await?;
        let body = serde_json::from_slice(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
        Ok(Answer { request, status, body })
    }
}

const JSON: &str = "application/json";

struct Answer {
    request: String,
    status: StatusCode,
    body: Value,
}

impl Answer {
    fn success(self) -> Result<Value> {
        let Self { request, status, body } = self;
        ensure!(status.is_success(), "{request}: {status}: {}", body.as_str().unwrap_or(body.text("/message")));
        Ok(body)
    }

    fn unless_missing(self) -> Result<Option<Value>> {
        if self.status == StatusCode::NOT_FOUND { Ok(None) } else { self.success().map(Some) }
    }
}
