//! A policy in Auto that allows every action everywhere.

use anyhow::{Result, ensure};
use e2e::{Cluster, Object, manifests};
use serde_json::{Value, json};

use super::answer::Answer;

const NAME: &str = "drill";
const ACTIONS: [&str; 4] =
    ["SwitchToRecreate", "ScaleDownOldReplicaSet", "DetachOrphanedAttachment", "RemoveOrphanFinalizer"];

pub struct Policy<'a> {
    cluster: &'a Cluster,
}

impl<'a> Policy<'a> {
    /// The seed decides which of the two deadlock actions comes first.
    pub async fn create(cluster: &'a Cluster, seed: u64) -> Result<Self> {
        let mut actions = ACTIONS;
        actions.swap(0, usize::from(seed.is_multiple_of(2)));
        let mut policy = manifests::policy(NAME, "Auto", "", &actions);
        policy["spec"]["namespaceSelector"] = json!({});
        cluster.api.create(policy).await?;
        Ok(Self { cluster })
    }

    /// Until the controller has taken the policy in, and no plan waits for its time or is under way.
    pub async fn until_decided(&self) -> Result<()> {
        let check = async || {
            let policy = self.cluster.api.get("VolumeRemediationPolicy", "", NAME).await?;
            ensure!(policy.is_ready(), "its status is {}", policy["status"]);
            for remediation in self.remediations().await? {
                ensure!(remediation["state"] != "Waiting", "a plan is {remediation}");
            }
            Ok(())
        };
        self.cluster.eventually("the policy to act or refuse", check).await
    }

    /// Even in Auto, a person has to confirm that an orphan's machine is gone.
    pub async fn approve_orphans(&self) -> Result<()> {
        for diagnosis in Answer::published(self.cluster).await?.0 {
            let awaits = diagnosis["status"]["remediation"]["state"] == "AwaitingApproval";
            if awaits && diagnosis["spec"]["subject"]["kind"] == "VolumeAttachment" {
                // It fails if the plan has moved on meanwhile, and the next look tries again.
                self.cluster.doctor(&["approve", diagnosis.name(), "-n", diagnosis.namespace(), "--yes"], "").await?;
            }
        }
        Ok(())
    }

    pub async fn transcript(&self) -> Result<Vec<String>> {
        let policy = self.cluster.api.get("VolumeRemediationPolicy", "", NAME).await?;
        let records = policy.items("/status/recentActions").iter().cloned().chain(self.remediations().await?);
        Ok(records.map(|it| format!("{} {}: {}", it.text("/action"), it.text("/state"), it.text("/message"))).collect())
    }

    async fn remediations(&self) -> Result<Vec<Value>> {
        let diagnoses = Answer::published(self.cluster).await?.0;
        Ok(diagnoses.iter().filter_map(|it| it.pointer("/status/remediation")).cloned().collect())
    }
}
