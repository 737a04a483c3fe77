//! What each action sends.

use super::*;
use crate::{
    cluster::Request,
    model::{Key, Name},
};
use futures::FutureExt;

/// Its method and path, and its body.
fn sent(request: &Request) -> (String, Value) {
    let (head, body) = request.to_http().unwrap().into_parts();
    let body = body.collect_bytes().now_or_never().unwrap().unwrap();
    (format!("{} {}", head.method, head.uri.path()), serde_json::from_slice(&body).unwrap())
}

fn key(namespace: &str) -> Key {
    Key::new(&Name::new(namespace), &Name::new("it"))
}

#[test]
fn each_write_has_preconditions_and_needs_just_the_right_that_it_declares() {
    let seen = json!({"uid": "u", "resourceVersion": "7"});
    let spec = json!({"attacher": DRIVER, "strategy": {"type": "RollingUpdate"}});
    let object =
        json!({"metadata": merged(seen.clone(), json!({"finalizers": [FINALIZER, "example.com/a"]})), "spec": spec});
    let with = |more| merged(seen.clone(), more);
    let annotations = json!({"annotations": {"volumedoctor.dev/previous-strategy": r#"{"type":"RollingUpdate"}"#}});
    let recreate = json!({"strategy": {"type": "Recreate", "rollingUpdate": null}});
    for (action, body) in [
        (SwitchToRecreate, json!({"metadata": with(annotations), "spec": recreate})),
        (ScaleDownOldReplicaSet, json!({"metadata": seen, "spec": {"replicas": 0}})),
        (DetachOrphanedAttachment, json!({"apiVersion": "v1", "kind": "DeleteOptions", "preconditions": seen})),
        (RemoveOrphanFinalizer, json!({"metadata": with(json!({"finalizers": ["example.com/a"]}))})),
    ] {
        let [verb, group, resource, subresource] = actions::of(action).right();
        let line = format!("{} /apis/{group}/v1/{resource}/it/{subresource}", verb.to_uppercase());
        assert_eq!(sent(&actions::of(action).write(&key(""), &object)), (line.trim_end_matches('/').into(), body));
    }
}

#[test]
fn after_a_switch_our_fields_are_given_up_where_there_is_an_applier() {
    let (ours, helm) = (json!({"manager": "volume-doctor"}), json!({"manager": "helm", "operation": "Apply"}));
    let managed = |entries: &[&Value]| json!({"metadata": {"managedFields": entries}});
    let owed = |case: Case, entries: &[&Value]| {
        let (record, index) = (case.plan().record, case.world.edit("Deployment", "web", managed(entries)).index());
        actions::owes_fields(&View::new(&index, at(0), STUCK_AFTER), &record).map(|key| key.to_string())
    };
    assert_eq!(owed(Case::deadlock(), &[&ours, &helm]).as_deref(), Some("shop/web"));
    assert_eq!([owed(Case::deadlock(), &[&ours]), owed(scaling_down(), &[&ours, &helm])], [None, None]);

    let release = actions::release_fields(&key("shop"), &managed(&[&ours, &helm])).unwrap();
    assert_eq!(sent(&release).1["metadata"]["managedFields"], json!([helm]));
    assert!(actions::release_fields(&key("shop"), &managed(&[&helm])).is_none());
}
