//! Holders, claims, placement and the driver's health. The rules say more where they have the objects.

use super::{Advice, Facts, lookups, named};
use crate::cause::{Outlook, Risk, Stage};
use crate::step::{Step, command};

pub fn held_by_pod(facts: &Facts) -> Advice {
    let fix = match facts.owner_kind {
        "StatefulSet" => {
            "If the holder is another Pod of this StatefulSet, give each its own claim with volumeClaimTemplates. If \
             there is none, look at the node that this Pod last ran on."
        }
        "Job" => {
            "If the holder is another Job, the volume is free when that ends. If both are runs of one CronJob, set \
             its concurrencyPolicy to Forbid."
        }
        "ReplicaSet" | "" => {
            "If the claim's only other user is the same Deployment's old Pod, set maxSurge: 0 and maxUnavailable: 1 \
             where the Deployment is declared. With any other user that leaves the app down: give each Pod its own \
             claim, or use a ReadWriteMany volume."
        }
        _ => "Give each Pod its own claim, keep them on one node, or use a ReadWriteMany volume.",
    };
    let steps = [
        facts.describe_claim("Describe the claim, and see which Pods use it, under Used By."),
        facts.attachments(),
        Step::new(fix).risking(Risk::Downtime),
    ];
    Advice::new(Outlook::Unknown, &format!("another Pod or node still holds {}", facts.the_volume()), steps)
}

pub fn not_released(facts: &Facts) -> Advice {
    let steps = [
        facts.attachments(),
        Step::new("Read that attachment's detachError, and check that its node exists and is Ready."),
        lookups::disk(facts, "see which machine has it"),
    ];
    Advice::new(Outlook::Unknown, &format!("the earlier attachment of {} has not ended", facts.the_volume()), steps)
}

pub fn deletion_blocked(facts: &Facts) -> Advice {
    let steps = [facts.describe_volume("Read the PV's finalizers and events."), facts.attachments()];
    Advice::needs_action(&format!("{} cannot finish deleting", facts.the_volume()), steps)
}

/// For a missing claim, where the PVs were not seen.
pub fn look_for_released_volume() -> Step {
    Step::new(
        "If the claim once existed, look for its PV among the Released ones, and bind the new claim to that. \
         Otherwise the app starts on an empty disk.",
    )
    .run(command!("kubectl get pv"))
}

pub fn claim_not_found(facts: &Facts) -> Advice {
    let steps = [
        look_for_released_volume(),
        Step::new("Compare the name with the claims in the namespace.")
            .run(command!("kubectl get pvc -n {}", facts.namespace)),
        Step::new("Create the claim, or correct claimName where the workload is declared."),
    ];
    Advice::needs_action(&format!("{} does not exist, or belongs to another Pod", facts.the_claim()), steps)
}

pub fn retain(volume: &str) -> Option<String> {
    command!("kubectl patch pv {} -p {}", volume, r#"{"spec":{"persistentVolumeReclaimPolicy":"Retain"}}"#)
}

pub fn claim_terminating(facts: &Facts) -> Advice {
    let steps = [
        Step::new("First set the claim's PV to Retain, unless its data may go.").run(retain(facts.persistent_volume)),
        facts.describe_claim("See which Pods keep the claim. Once it is gone, bind a new claim to the retained PV."),
    ];
    Advice::needs_action(&format!("{} or its PV is being deleted, so no new Pod can use it", facts.the_claim()), steps)
}

pub fn volume_lost(facts: &Facts) -> Advice {
    let steps = [
        facts.describe_claim("Note the name of the claim's PV, and look for its disk at the provider."),
        Step::new("If the disk exists, recreate the PV with the same name and handle. Otherwise restore a backup."),
    ];
    Advice::needs_action(&format!("the PV of {} is gone", facts.the_claim()), steps)
}

pub fn class_not_found(facts: &Facts) -> Advice {
    let steps = [
        Step::new("Compare the name with the cluster's classes.").run(command!("kubectl get storageclasses")),
        Step::new("Create the class, or correct storageClassName where the claim is declared."),
    ];
    let class = named("StorageClass", facts.storage_class);
    Advice::needs_action(&format!("{class}, which {} asks for, does not exist", facts.the_claim()), steps)
}

pub fn no_matching_volume(facts: &Facts) -> Advice {
    let steps = [
        Step::new("Compare the PVs' size, class, access modes and claim with what is asked for.")
            .run(command!("kubectl get pv")),
        Step::new("Supply a PV that fits, or name a class that has a provisioner where the claim is declared."),
    ];
    Advice::needs_action(&format!("no PV fits {}, and nothing provisions one", facts.the_claim()), steps)
}

pub fn data_source_not_ready(facts: &Facts) -> Advice {
    let steps = [
        facts.describe_claim("See which source the claim names, under DataSource."),
        Step::new("Check that the source exists in this namespace, and is ready to use or Bound.")
            .run(command!("kubectl get pvc,volumesnapshots -n {}", facts.namespace)),
        Step::new("Wait for a source that is in progress. Otherwise repair it, or name another in the claim."),
    ];
    let verdict = format!("the snapshot or volume that {} copies is missing or not ready", facts.the_claim());
    Advice::new(Outlook::Unknown, &verdict, steps)
}

pub fn topology_conflict(stage: Stage, facts: &Facts) -> Advice {
    let volume = facts.the_volume();
    let zones = Step::new("Compare that with where the nodes are.")
        .run(command!("kubectl get nodes -L topology.kubernetes.io/zone"));
    if stage == Stage::Claim {
        let steps = [
            facts.describe_class("See which zones or datastores the class allows."),
            zones,
            Step::new("Make the class allow a place that the nodes can reach, and bind with WaitForFirstConsumer."),
        ];
        return Advice::needs_action(&format!("{volume} cannot be provisioned where the nodes can reach it"), steps);
    }
    let steps = [
        facts.describe_volume("See where the volume is, under Node Affinity. A PV made by hand must state its zone."),
        zones,
        Step::new(
            "If all of the Pod's volumes are in one place, provide a node there that suits the Pod. Otherwise \
             restore a snapshot of the volume where the Pod can run.",
        ),
    ];
    let place = if stage == Stage::Schedule { "any node that suits the Pod".to_owned() } else { facts.the_node() };
    Advice::needs_action(&format!("{volume} cannot be reached from {place}"), steps)
}

pub fn attach_limit(stage: Stage, facts: &Facts) -> Advice {
    let volume = facts.the_volume();
    let more_room =
        Step::new("Add nodes or use a machine type that takes more disks, so that the Pod can go elsewhere.");
    if stage == Stage::Schedule {
        let count = Step::new("Count the attachments on each node.").run(command!("kubectl get volumeattachments"));
        return Advice::needs_action(
            &format!("no node that suits the Pod has a free slot for {volume}"),
            [count, more_room],
        );
    }
    let steps = [
        Step::new("See how many volumes the driver says that the node can take.")
            .run(command!("kubectl describe csinode {}", facts.node)),
        lookups::machine(facts, "count its disks, including those that Kubernetes does not know"),
        Step::new("If the driver promises more than the machine allows, lower the attach limit in its settings."),
        more_room,
    ];
    Advice::needs_action(&format!("{} has no free slot for {volume}", facts.the_node()), steps)
}

fn find_sidecar(sidecar: &str) -> Step {
    Step::new(format!("Check that the driver is installed, and that the Pod with its {sidecar} container runs."))
        .run(command!("kubectl get pods -A -o wide | grep -iE 'csi|provisioner'"))
}

pub fn provisioner_silent(facts: &Facts) -> Advice {
    let steps = [
        find_sidecar("csi-provisioner"),
        facts.describe_class("Check that the class's provisioner is spelt exactly as the driver's name."),
    ];
    Advice::needs_action(
        &format!("{} does not answer the request for {}", facts.the_driver(), facts.the_claim()),
        steps,
    )
}

pub fn attacher_silent(facts: &Facts) -> Advice {
    let steps = [
        find_sidecar("csi-attacher"),
        Step::new(
            "If it runs, check that its service account may patch volumeattachments/status. \
             Without that it attaches the disk and cannot say so.",
        ),
        Step::new(
            "If the driver needs no attach, as with most file shares, its CSIDriver must say attachRequired: false.",
        )
        .run(command!("kubectl get csidriver {}", facts.driver)),
    ];
    let verdict = format!("{} does not answer the request to attach {}", facts.the_driver(), facts.the_volume());
    Advice::needs_action(&verdict, steps)
}

pub fn driver_forbidden(facts: &Facts) -> Advice {
    let step = Step::new(
        "Give the account that the error names that verb on that resource, where the driver's roles are declared. \
         After an upgrade, apply the roles that come with the new version.",
    );
    let verdict = format!("{} lacks a Kubernetes permission that {} needs", facts.the_driver(), facts.the_volume());
    Advice::needs_action(&verdict, [step])
}

pub fn driver_not_on_node(facts: &Facts) -> Advice {
    let steps = [
        Step::new("See which drivers are registered on the node.")
            .run(command!("kubectl describe csinode {}", facts.node)),
        Step::new("Check that the driver's node plugin has a healthy Pod there.")
            .run(command!("kubectl get pods -A --field-selector spec.nodeName={}", facts.node)),
        Step::new(
            "If it has none, install the driver or correct its DaemonSet's tolerations and node selector. If it runs, \
             check that it registers in this node's kubelet directory.",
        ),
    ];
    Advice::needs_action(
        &format!("{} is not registered or not running on {}", facts.the_driver(), facts.the_node()),
        steps,
    )
}

pub fn driver_misconfigured(stage: Stage, facts: &Facts) -> Advice {
    let check = match (facts.system(), stage) {
        (lookups::System::SecretsStore, _) => {
            "Check that the provider that the SecretProviderClass names runs on the node, and shares the driver's \
             providers directory."
        }
        (_, Stage::Mount | Stage::Container) => {
            "Check that the node plugin uses this distribution's kubelet directory, and has the configuration and \
             any helper sidecar that the error names."
        }
        _ => "Check the driver's cloud or cluster configuration, and that its version suits this Kubernetes.",
    };
    let steps =
        [Step::new(check), Step::new("Correct it where the driver is installed from, such as its chart's values.")];
    Advice::needs_action(&format!("{} because {} is set up wrongly", facts.blocked(stage), facts.the_driver()), steps)
}
