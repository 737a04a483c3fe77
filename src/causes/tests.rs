use super::*;
use crate::{
    cause::{Risk, Stage},
    messages,
    wording::storage_system::is_tanzu_guest,
};

const KNOWN: Names = Names {
    stage: Stage::Attach,
    namespace: "shop",
    pod: "web-1",
    owner_kind: "ReplicaSet",
    node: "node-1",
    volume: "data",
    claim: "web",
    persistent_volume: "pvc-1",
    storage_class: "fast",
    driver: "ebs.csi.aws.com",
    handle: "vol-1",
    object: "settings",
    object_kind: "ConfigMap",
    machine: "",
    region: "",
    is_hosted: false,
    tanzu_guest: false,
    fixes: [None; 2],
    is_expanding: false,
};

const UNKNOWN: Names = Names {
    namespace: "",
    pod: "",
    owner_kind: "",
    node: "",
    volume: "",
    claim: "",
    persistent_volume: "",
    storage_class: "",
    driver: "",
    handle: "",
    object: "",
    object_kind: "",
    ..KNOWN
};

fn all_advice(names: &Names) -> Vec<Advice> {
    Cause::ALL
        .iter()
        .flat_map(|&cause| Stage::ALL.iter().map(move |&stage| advise(cause, &Names { stage, ..*names })))
        .collect()
}

fn commands(advice: &Advice) -> String {
    advice.steps.iter().filter_map(|step| step.command.as_deref()).collect::<Vec<_>>().join("\n")
}

#[test]
fn every_cause_that_a_message_can_name_has_advice_of_its_own() {
    let is_generic = |cause: &Cause| advise(*cause, &KNOWN).summary == advise(Cause::Unknown, &KNOWN).summary;
    let mut named = messages::known_causes().into_iter().filter(|cause| *cause != Cause::Unknown);
    assert_eq!(named.find(is_generic), None);
}

#[test]
fn every_cause_reads_well_with_and_without_facts() {
    for advice in [KNOWN, UNKNOWN].iter().flat_map(all_advice) {
        assert!(!advice.steps.is_empty(), "{}", advice.summary);
        for sentence in advice.steps.iter().map(|step| &step.description).chain([&advice.summary]) {
            assert!(sentence.starts_with(char::is_uppercase) && sentence.ends_with('.'), "{sentence}");
            assert!(["  ", " ,", " ."].iter().all(|hole| !sentence.contains(hole)), "{sentence}");
        }
    }
}

#[test]
fn steps_are_safest_first_and_data_loss_follows_a_check() {
    for advice in all_advice(&KNOWN) {
        assert!(advice.steps.is_sorted_by_key(|step| step.risk), "{}", advice.summary);
        if let Some(at) = advice.steps.iter().position(|step| step.risk == Risk::DataLoss) {
            assert!(advice.steps[at - 1].description.to_lowercase().contains("verify"), "{}", advice.summary);
        }
        assert!(!commands(&advice).contains("delete"), "{}", advice.summary);
    }
}

#[test]
fn a_hostile_name_stays_one_quoted_word() {
    let name = "$(reboot)";
    let names =
        Names { pod: name, node: name, claim: name, persistent_volume: name, handle: name, object: name, ..KNOWN };
    for commands in all_advice(&names).iter().map(commands) {
        assert!(!commands.replace("'$(reboot)'", "").contains("reboot"), "{commands}");
    }
}

#[test]
fn the_disk_is_looked_up_with_its_providers_tool() {
    for (driver, handle, command) in [
        ("ebs.csi.aws.com", "aws://eu-west-1a/vol-1", "aws ec2 describe-volumes --volume-ids vol-1"),
        ("efs.csi.aws.com", "fs-1::fsap-2", "aws efs describe-file-systems --file-system-id fs-1"),
        ("pd.csi.storage.gke.io", "projects/p/zones/z/disks/d", "gcloud compute disks describe d --zone z --project p"),
        ("file.csi.azure.com", "g#a#s###n", "az storage share-rm show -g g --storage-account a -n s"),
        ("file.csi.azure.com", "made-by-hand", "kubectl describe pv pvc-1"),
        ("new.example.com", "1", "kubectl describe pv pvc-1"),
    ] {
        assert_eq!(commands(&advise(Cause::DiskNotFound, &Names { driver, handle, ..KNOWN })), command);
    }
}

#[test]
fn a_tanzu_guest_is_sent_to_the_supervisor_for_attach_errors() {
    assert!(is_tanzu_guest(r#"observed Error: "x" is set on the volume "v" on virtualmachine "n""#));
    assert!(!is_tanzu_guest(r#"failed to find VirtualMachine for node:"n""#));
    let guest = Names { driver: "csi.vsphere.vmware.com", tanzu_guest: true, ..KNOWN };
    let goes_there =
        |stage| commands(&advise(Cause::Unknown, &Names { stage, ..guest })).contains("cnsnodevmattachments");
    assert!(goes_there(Stage::Attach) && !goes_there(Stage::Mount));
}

#[test]
fn a_missing_config_map_is_no_storage_incident() {
    let advice = advise(Cause::ConfigMapNotFound, &KNOWN);
    assert_eq!(advice.summary, "The Pod mounts ConfigMap settings, which does not exist in namespace shop.");
    assert_eq!(commands(&advice), "kubectl get configmaps -n shop");
}

#[test]
fn a_specific_fix_leads_its_risk_and_never_parts_data_loss_from_its_check() {
    for risk in [Risk::None, Risk::Downtime] {
        let fixes = [Some(messages::Fix { text: "Turn the knob.", risk, only_for: None }), None];
        for Advice { steps, summary, .. } in all_advice(&Names { fixes, ..KNOWN }) {
            let at = steps.iter().position(|step| step.description == "Turn the knob.").unwrap();
            assert!(steps[..at].iter().all(|step| step.risk < risk), "{summary}");
            assert!(steps.get(at + 1).is_none_or(|next| next.risk != Risk::DataLoss), "{summary}");
        }
    }
}

#[test]
fn the_usual_suspects_give_way_only_to_a_fix_that_surely_applies() {
    let lists_them = |only_for| {
        let fixes = [Some(messages::Fix { text: "Install it.", risk: Risk::None, only_for }), None];
        let advice = advise(Cause::MountHelperMissing, &Names { fixes, ..KNOWN });
        advice.steps.iter().any(|step| step.description.contains("Usually"))
    };
    assert!(!lists_them(None) && lists_them(Some("Acme")));
}
