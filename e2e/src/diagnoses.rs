//! Waiting for diagnoses and incidents, and for their absence. A subject is a stored object, as the API returned it.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::cluster::Cluster;
use crate::controller::NAMESPACE;
use crate::json::Object;
use crate::manifests::container;
use crate::wait::eventually;

/// How the names of the Pods from [`Cluster::caught_up`] begin, and so those of their diagnoses and Events.
pub const SENTINEL: &str = "sentinel-";

impl Cluster {
    /// The subject's diagnosis at this moment.
    pub async fn find_diagnosis(&self, subject: &Value) -> Result<Option<Value>> {
        let namespace = if subject.namespace().is_empty() { NAMESPACE } else { subject.namespace() };
        let diagnoses = self.api.list("VolumeDiagnosis", namespace).await?;
        Ok(diagnoses.into_iter().find(|it| it["spec"]["subject"]["uid"] == subject["metadata"]["uid"]))
    }

    /// Waits until the subject's diagnosis has this cause.
    pub async fn diagnosis(&self, subject: &Value, cause: &str) -> Result<Value> {
        self.diagnosis_that(subject, &format!("names {cause}"), |it| it["status"]["cause"] == cause).await
    }

    /// Waits until the subject's diagnosis passes `test`.
    pub async fn diagnosis_that(&self, subject: &Value, what: &str, test: impl Fn(&Value) -> bool) -> Result<Value> {
        let what = format!("a diagnosis of {} {} that {what}", subject.text("/kind"), subject.name());
        let outcome = eventually(&what, async || {
            let diagnosis = self.find_diagnosis(subject).await?.context("there is no diagnosis")?;
            ensure!(test(&diagnosis), "its status is {}", diagnosis["status"]);
            Ok(diagnosis)
        });
        self.explain(subject.namespace(), outcome.await).await
    }

    /// Waits until the incident that the subject's diagnosis names passes `test`.
    pub async fn incident_of(&self, subject: &Value, what: &str, test: impl Fn(&Value) -> bool) -> Result<Value> {
        let diagnosis = self.diagnosis_that(subject, "names an incident", |it| it["status"]["incident"].is_string());
        self.incident_that(diagnosis.await?.text("/status/incident"), what, test).await
    }

    /// Waits until the incident has a status, and passes `test`.
    pub async fn incident_that(&self, name: &str, what: &str, test: impl Fn(&Value) -> bool) -> Result<Value> {
        eventually(&format!("incident {name} to be one that {what}"), async || {
            let incident = self.api.get("VolumeIncident", NAMESPACE, name).await?;
            ensure!(incident["status"].is_object() && test(&incident), "its status is {:#}", incident["status"]);
            Ok(incident)
        })
        .await
    }

    /// Waits until the subject has no diagnosis.
    pub async fn cleared(&self, subject: &Value) -> Result<()> {
        let what = format!("the diagnosis of {} {} to go", subject.text("/kind"), subject.name());
        let outcome = eventually(&what, async || {
            let diagnosis = self.find_diagnosis(subject).await?.unwrap_or_default();
            ensure!(diagnosis.is_null(), "its status is {}", diagnosis["status"]);
            Ok(())
        });
        self.explain(subject.namespace(), outcome.await).await
    }

    /// Returns once the controller has dealt with all that came before, `--stuck-after` included, so that a test can
    /// assert that something did not happen. It stages a new fault in `namespace`, and sees it diagnosed and cleared.
    pub async fn caught_up(&self, namespace: &str) -> Result<()> {
        self.add_namespace(namespace).await?;
        let sentinel = json!({
            "kind": "Pod",
            "metadata": {"generateName": SENTINEL, "namespace": namespace},
            "spec": {
                "containers": [container(crate::manifests::IMAGE)],
                "volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": format!("{SENTINEL}claim")}}],
            },
        });
        let sentinel = self.api.create(sentinel).await?;
        self.diagnosis(&sentinel, "ClaimNotFound").await?;
        self.api.force_delete(&sentinel).await?;
        self.cleared(&sentinel).await
    }
}
