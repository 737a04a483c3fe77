//! The chart under rules like those of OpenShift's restricted-v2 SCC, which an admission policy stands in for.

use anyhow::{Result, ensure};
use e2e::binary::repository;
use e2e::cluster::Options;
use e2e::{Cluster, Suite, eventually, merged, standalone};
use serde_json::json;

use crate::helm::object;

/// OpenShift assigns these from the namespace's range, and refuses a Pod that asks for others.
const POLICY: &str = "
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: restricted-scc}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
  validations:
    - message: it fixes a user or group
      expression: >-
        !has(object.spec.securityContext.runAsUser) && !has(object.spec.securityContext.runAsGroup) &&
        !has(object.spec.securityContext.fsGroup) && !has(object.spec.securityContext.seLinuxOptions) &&
        object.spec.containers.all(it, !has(it.securityContext.runAsUser) && !has(it.securityContext.runAsGroup))
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: restricted-scc}
spec: {policyName: restricted-scc, validationActions: [Deny]}
";

pub fn register(suite: &mut Suite) {
    suite.add_each(standalone![the_pod_is_admitted_with_no_fixed_user, the_image_names_a_user_that_is_not_root]);
}

async fn the_pod_is_admitted_with_no_fixed_user() -> Result<()> {
    // Kubernetes 1.29 has the policy only as a beta, which is off.
    let is_beta = e2e::tools::kubernetes_version().starts_with("1.29.");
    let beta =
        ["--feature-gates=ValidatingAdmissionPolicy=true", "--runtime-config=admissionregistration.k8s.io/v1beta1"];
    let api_server_flags = beta.into_iter().filter(|_| is_beta).map(String::from).collect();
    let cluster = Cluster::start_with(Options { bare: true, api_server_flags }).await?;
    let file = cluster.folder().join("policy.yaml");
    std::fs::write(&file, if is_beta { POLICY.replace("k8s.io/v1", "k8s.io/v1beta1") } else { POLICY.into() })?;
    cluster.kubectl(&["apply", "-f", &file.to_string_lossy()]).await?;
    cluster.add_namespace("project").await?;
    cluster.kubectl(&["label", "namespace", "project", "pod-security.kubernetes.io/enforce=restricted"]).await?;

    let pod = async |values: &[&str]| {
        let spec = object("Deployment", values).await?["spec"]["template"]["spec"].take();
        let metadata = json!({"generateName": "controller-", "namespace": "project"});
        let spec = merged(spec, json!({"serviceAccountName": "default"}));
        cluster.api.create(json!({"kind": "Pod", "metadata": metadata, "spec": spec})).await
    };
    eventually("the policy to refuse a fixed user", async || {
        let refusal = pod(&["podSecurityContext.runAsUser=65532"]).await.err().map(|error| error.to_string());
        ensure!(refusal.as_ref().is_some_and(|it| it.contains("it fixes a user")), "{refusal:?}");
        Ok(())
    })
    .await?;
    assert_eq!(pod(&[]).await?["spec"]["securityContext"]["runAsNonRoot"], true);
    Ok(())
}

/// With no runAsUser, a kubelet starts the Pod only if it can tell that from the image.
async fn the_image_names_a_user_that_is_not_root() -> Result<()> {
    let dockerfile = std::fs::read_to_string(repository().join("Dockerfile"))?;
    let last_stage = dockerfile.rsplit("\nFROM ").next().unwrap_or_default();
    let user = last_stage.lines().find_map(|line| line.strip_prefix("USER ")?.split(':').next()?.parse::<u32>().ok());
    ensure!(user.is_some_and(|user| user > 0), "{last_stage}");
    Ok(())
}
