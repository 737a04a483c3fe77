//! Our custom resources. Their doc comments are what `kubectl explain` shows.

mod diagnosis;
mod incident;
mod policy;
mod reference;

pub use {diagnosis::*, incident::*, policy::*, reference::ObjectRef};

use crate::invocation::Spelled;
use kube::CustomResourceExt;
use serde_json::Value;

pub const API_VERSION: &str = "volumedoctor.dev/v1alpha1";

pub const UPGRADE_CRDS: Spelled =
    Spelled("To upgrade the CRDs: volume-doctor crds | kubectl apply --server-side --force-conflicts -f -");

/// Each CRD's file name under `crds/`, and its YAML.
pub fn crds() -> anyhow::Result<Vec<(String, String)>> {
    let render = |crd: k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition| {
        Ok((format!("{}.yaml", crd.spec.names.plural), yaml(&serde_json::to_value(crd)?)?))
    };
    [VolumeDiagnosis::crd(), VolumeIncident::crd(), VolumeRemediationPolicy::crd()].into_iter().map(render).collect()
}

pub fn yaml(value: &Value) -> anyhow::Result<String> {
    Ok(serde_saphyr::to_string(value)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_crd_files_are_current() {
        for (file, text) in crds().unwrap() {
            crate::testing::assert_generated(&format!("crds/{file}"), &text);
        }
    }

    #[test]
    fn every_field_is_described() {
        fn check(path: &str, schema: &Value) {
            for (name, field) in schema["properties"].as_object().into_iter().flatten() {
                assert!(field["description"].is_string(), "{path}.{name} has no description");
                check(&format!("{path}.{name}"), field.get("items").unwrap_or(field));
            }
        }
        for crd in [VolumeDiagnosis::crd(), VolumeIncident::crd(), VolumeRemediationPolicy::crd()] {
            let crd = serde_json::to_value(crd).unwrap();
            check("", &crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]);
        }
    }
}
