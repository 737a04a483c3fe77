//! The Pod's own configuration. None of this is a storage incident, and no command here shows a Secret's values.

use super::lookups::System;
use super::{Advice, Facts, named};
use crate::cause::{Outlook, Risk, Stage};
use crate::step::{Step, command};

fn missing_from_namespace(kind: &str, facts: &Facts) -> Advice {
    let steps = [
        Step::new(format!("Compare the name with the {kind}s in the namespace.")).run(command!(
            "kubectl get {} -n {}",
            format!("{}s", kind.to_lowercase()),
            facts.namespace
        )),
        Step::new(format!(
            "Create the {kind}, or check whatever should have made it, or correct its name where the workload is \
             declared. The kubelet retries within about two minutes."
        )),
    ];
    let object = if facts.object.is_empty() { format!("a {kind}") } else { named(kind, facts.object) };
    let namespace =
        if facts.namespace.is_empty() { "its namespace".into() } else { named("namespace", facts.namespace) };
    Advice::needs_action(&format!("the Pod mounts {object}, which does not exist in {namespace}"), steps)
}

pub fn config_map_not_found(facts: &Facts) -> Advice {
    missing_from_namespace("ConfigMap", facts)
}

pub fn secret_not_found(stage: Stage, facts: &Facts) -> Advice {
    if facts.system() == System::SecretsStore {
        let steps = [
            Step::new("Check that the SecretProviderClass is in the Pod's namespace.")
                .run(command!("kubectl get secretproviderclasses -n {}", facts.namespace)),
            Step::new("Create whatever the error names: the class, the nodePublishSecretRef, or the vault's object."),
        ];
        let class = named("SecretProviderClass", facts.object);
        return Advice::needs_action(&format!("{class}, or a secret that it needs, does not exist"), steps);
    }
    if facts.driver.is_empty() && facts.claim.is_empty() && stage == Stage::Mount {
        return missing_from_namespace("Secret", facts);
    }
    let why = "See which Secret the driver is given, and in which namespace.";
    let reference = match stage {
        Stage::Claim => facts.describe_class(why),
        _ if facts.persistent_volume.is_empty() => facts.pod_volumes(why),
        _ => Step::new(why).run(command!("kubectl get pv {} -o yaml | grep -iA2 'secret.*:'", facts.persistent_volume)),
    };
    let steps = [reference, Step::new("Create that Secret there, with the keys that the driver documents.")];
    let verdict = format!("{} because a Secret that {} needs does not exist", facts.blocked(stage), facts.the_driver());
    Advice::needs_action(&verdict, steps)
}

pub fn key_not_found(facts: &Facts) -> Advice {
    let steps = [
        facts.pod_volumes("See which keys the volume lists under items."),
        Step::new("Compare them with the keys that exist. This prints no values.").run(command!(
            "kubectl get {} {} -n {} -o go-template='{{range $key, $_ := .data}}{{println $key}}{{end}}'",
            facts.object_kind.to_lowercase(),
            facts.object,
            facts.namespace
        )),
        Step::new("Add the key, or correct the list where the workload is declared."),
    ];
    let object =
        named(if facts.object_kind.is_empty() { "ConfigMap or Secret" } else { facts.object_kind }, facts.object);
    Advice::needs_action(&format!("{object} lacks a key that {} needs", facts.the_volume()), steps)
}

fn api_health() -> Step {
    Step::new("Check that the API server is healthy.").run(command!("kubectl get --raw '/readyz?verbose'"))
}

pub fn token_request_failed(facts: &Facts) -> Advice {
    let steps = [
        Step::new("Check that the Pod's service account exists, and create it if not.")
            .run(command!("kubectl get serviceaccounts -n {}", facts.namespace)),
        api_health(),
        facts.kubelet_log(),
    ];
    let verdict = format!("the kubelet on {} cannot get the Pod's service account token", facts.the_node());
    Advice::new(Outlook::Unknown, &verdict, steps)
}

pub fn kubelet_lookup_failed(facts: &Facts) -> Advice {
    let steps = [
        api_health(),
        facts.kubelet_log(),
        facts
            .on_node("restart the kubelet if this has lasted for minutes and its credentials carry the node's name.")
            .run(command!("systemctl restart kubelet"))
            .risking(Risk::Downtime),
    ];
    let verdict =
        format!("the kubelet on {} cannot read an object that {} needs", facts.the_node(), facts.the_volume());
    Advice::new(Outlook::Unknown, &verdict, steps)
}

pub fn host_path_invalid(facts: &Facts) -> Advice {
    let steps = [
        facts.on_node("see what is at the path.").run(command!("ls -ld {}", facts.object)),
        Step::new(
            "If a disk belongs there, mount it. Otherwise create the path, correct the volume's path or type, or keep \
             the Pod on nodes that have it.",
        ),
    ];
    let (path, volume, node) = (named("path", facts.object), facts.the_volume(), facts.the_node());
    Advice::needs_action(&format!("{path} of {volume} is missing or unusable on {node}"), steps)
}

pub fn sub_path_invalid(facts: &Facts) -> Advice {
    let steps = [
        Step::new("Compare each subPath with the keys or files that the volume holds.").run(command!(
            "kubectl get pod {} -n {} -o jsonpath='{..volumeMounts}'",
            facts.pod,
            facts.namespace
        )),
        facts.kubelet_log(),
        Step::new(
            "Correct the subPath where the workload is declared: a file goes on a file, a folder on a folder. If it is \
             right and the volume's content was replaced, recreate the Pod.",
        )
        .risking(Risk::Downtime),
    ];
    Advice::needs_action(&format!("a subPath of {} is missing or of the wrong type", facts.the_volume()), steps)
}
