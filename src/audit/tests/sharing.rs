use super::*;

const KINDS: [&str; 7] = ["Deployment", "StatefulSet", "DaemonSet", "Rollout", "Pod", "CronJob", "Job"];

fn pairs() -> impl Iterator<Item = (&'static str, &'static str)> {
    KINDS.into_iter().flat_map(|first| KINDS.map(|second| (first, second)))
}

#[test]
fn any_two_workloads_on_one_exclusive_claim_are_at_risk() {
    for (first, second) in pairs() {
        let both = world([free(first, "a"), free(second, "b")]);
        let expected = match (first.ends_with("Job"), second.ends_with("Job")) {
            (true, false) => format!("{first} a"),
            (false, true) => format!("{second} b"),
            _ => format!("{first} a, {second} b"),
        };
        assert_eq!([warned(&both), warned(&for_one_pod(both.clone()))], [&*expected; 2]);
        let many =
            both.clone().edit("PersistentVolume", "pv-data", json!({"spec": {"accessModes": ["ReadWriteMany"]}}));
        assert_eq!([warned(&many), warned(&local(both)), warned(&world([free(first, "a")]))], [""; 3]);
    }
}

#[test]
fn one_node_for_both_is_safe_unless_the_claim_is_for_one_pod() {
    for (first, second) in pairs() {
        for spec in [on("node-1"), seeking(term(HOSTNAME, "volume", "data"))] {
            let both = world([app(first, "a", spec.clone()), app(second, "b", spec)]);
            assert_eq!(warned(&both), "", "{first} and {second}");
            assert_ne!(warned(&for_one_pod(both)), "", "{first} and {second}");
        }
    }
}

#[test]
fn only_a_required_affinity_to_the_others_node_keeps_pods_together() {
    let good = term(HOSTNAME, "volume", "data");
    let preferred = json!({"preferredDuringSchedulingIgnoredDuringExecution": [{"podAffinityTerm": good}]});
    for spec in [
        json!({"affinity": {"podAffinity": preferred}}),
        seeking(term(ZONE, "volume", "data")),
        seeking(term(HOSTNAME, "volume", "other")),
        seeking(json!({"topologyKey": HOSTNAME, "labelSelector": {}})),
        seeking(merged(good.clone(), json!({"namespaces": ["other"]}))),
        seeking(merged(good.clone(), json!({"matchLabelKeys": ["app"]}))),
        seeking(merged(good.clone(), json!({"matchLabelKeys": ["pod-template-hash"]}))),
    ] {
        let both = world(["a", "b"].map(|name| app("Deployment", name, spec.clone())));
        assert_eq!(warned(&both), "Deployment a, Deployment b", "{spec}");
    }
}

#[test]
fn the_warning_goes_to_the_workload_that_can_leave() {
    let pair = |a, b| warned(&world([app("Deployment", "a", a), app("Deployment", "b", b)]));
    assert_eq!(pair(beside("b"), json!({})), "Deployment b");
    assert_eq!(pair(on("node-1"), json!({})), "Deployment b");
    assert_eq!(pair(on("node-1"), on("node-2")), "Deployment a, Deployment b");
    assert_eq!([pair(beside("b"), beside("a")), pair(beside("b"), on("node-1"))], [""; 2]);
}

#[test]
fn a_rollout_that_must_join_another_user_does_not_deadlock() {
    let follower = rolling(app("Deployment", "a", beside("b")));
    assert_eq!(warned(&world([follower.clone(), app("StatefulSet", "b", on("node-1"))])), "");
    assert_eq!(warned(&world([follower])), "Deployment a");
}

#[test]
fn a_node_is_known_by_its_name_and_by_its_hostname() {
    let both = world([app("Deployment", "a", on("host-1")), running("debug", "node-1")]);
    assert_eq!(warned(&both), "Deployment a");
    assert_eq!(warned(&both.edit("Node", "node-1", json!({"metadata": {"labels": {HOSTNAME: "host-1"}}}))), "");
}

#[test]
fn what_runs_no_pod_is_no_rival() {
    let done = |phase| merged(running("b", "node-1"), json!({"status": {"phase": phase}}));
    for idle in [
        with_spec(free("Deployment", "b"), json!({"replicas": 0})),
        with_spec(free("StatefulSet", "b"), json!({"replicas": 0})),
        with_spec(free("Rollout", "b"), json!({"replicas": 0})),
        merged(free("DaemonSet", "b"), json!({"status": {"desiredNumberScheduled": 0}})),
        with_spec(free("CronJob", "b"), json!({"suspend": true})),
        with_spec(free("Job", "b"), json!({"suspend": true})),
        with_spec(free("Job", "b"), json!({"parallelism": 0})),
        merged(free("Job", "b"), json!({"status": {"conditions": [{"type": "Complete", "status": "True"}]}})),
        merged(free("Deployment", "b"), json!({"metadata": {"namespace": "other"}})),
        merged(running("b", "node-1"), deleted_at(1190)),
        done("Succeeded"),
    ] {
        assert_eq!(warned(&world([free("Deployment", "a"), idle.clone()])), "", "{idle}");
    }
}

#[test]
fn a_pod_is_a_rival_unless_it_may_be_the_workloads_own() {
    let beside = |kind, name| warned(&world([free("StatefulSet", "a"), owned(running("p", "node-1"), kind, name)]));
    assert_eq!(beside("Database", "orders"), "StatefulSet a");
    assert_eq!([beside("StatefulSet", "a"), beside("ReplicaSet", "unseen"), beside("Job", "unseen")], [""; 3]);
}

#[test]
fn a_daemon_set_is_safe_only_on_one_node() {
    let on_nodes = |count: Value| merged(free("DaemonSet", "a"), json!({"status": {"desiredNumberScheduled": count}}));
    assert_eq!([json!(3), Value::Null].map(|count| warned(&world([on_nodes(count)]))), ["DaemonSet a"; 2]);
    let pod = owned(running("p", "node-1"), "DaemonSet", "a");
    assert_eq!(warned(&world([on_nodes(json!(1)), pod, app("Deployment", "b", on("node-1"))])), "");
}

#[test]
fn a_stateful_set_uses_the_claims_of_its_templates() {
    let template = json!({"metadata": {"name": "data"}, "spec": {"accessModes": ["ReadWriteOnce"]}});
    let set = with_spec(app("StatefulSet", "db", json!({"volumes": []})), json!({"volumeClaimTemplates": [template]}));
    let backup = |claim: &str, spec| {
        app(
            "CronJob",
            "backup",
            merged(mounting(json!({"persistentVolumeClaim": {"claimName": claim}}))["spec"].take(), spec),
        )
    };
    let live = |name: &str, spec| warned(&world([set.clone(), claim(name), volume(name), backup(name, spec)]));
    assert_eq!(live("data-db-0", json!({})), "CronJob backup");
    assert_eq!(live("data-db-1", json!({})), "");
    assert_eq!(live("data-db-0", seeking(term(HOSTNAME, "statefulset.kubernetes.io/pod-name", "db-0"))), "");
    let of_three = |label, value| {
        let (set, spec) = (with_spec(set.clone(), json!({"replicas": 3})), seeking(term(HOSTNAME, label, value)));
        world([set, claim("data-db-1"), volume("data-db-1"), backup("data-db-1", spec)])
    };
    assert!(told(&of_three("app", "db"), "CronJob backup").steps.contains("pod-name=db-1"));
    assert_eq!(warned(&of_three("statefulset.kubernetes.io/pod-name", "db-0")), "CronJob backup");
    assert_eq!(warned(&of_three("statefulset.kubernetes.io/pod-name", "db-1")), "");
    assert_eq!(warned(&of_three("apps.kubernetes.io/pod-index", "1")), "");
    let manifest = merged(set.clone(), json!({"metadata": {"uid": null}}));
    assert_eq!(warned(&world([manifest, backup("data-db-0", json!({}))])), "CronJob backup");
    assert_eq!(warned(&world([with_spec(set, json!({"replicas": 3}))])), "");
}

#[test]
fn an_affinity_is_advised_in_place_of_a_rule_against_it() {
    let shunning = |name| {
        let spec = json!({"affinity": {"podAntiAffinity": {REQUIRED: [term(HOSTNAME, "app", name)]}}});
        told(&world([free("Deployment", "a"), app("CronJob", "b", spec)]), "CronJob b").steps
    };
    assert_eq!(["a", "other"].map(|name| shunning(name).contains("in place of its podAntiAffinity")), [true, false]);
}

#[test]
fn a_warning_names_a_few_rivals_and_where_the_fix_goes() {
    let helm = json!({"metadata": {"annotations": {"meta.helm.sh/release-name": "shop"}}});
    let crowd = world(["a", "b", "c", "d", "e", "f"].map(|name| merged(free("Deployment", name), helm.clone())));
    let Warning { summary, steps, .. } = told(&crowd, "Deployment a");
    assert!(summary.contains("claim data with Deployment b, Deployment c, Deployment d and others"), "{summary}");
    assert!(steps.contains("required podAffinity") && steps.contains("Helm release shop"), "{steps}");
    assert!(!told(&for_one_pod(crowd), "Deployment a").steps.contains("podAffinity"));
}
