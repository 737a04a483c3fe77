use super::*;

fn rollout(strategy: Value) -> Value {
    with_spec(rolling(free("Rollout", "shop")), json!({"strategy": strategy}))
}

fn referring(strategy: Value) -> Value {
    with_spec(rollout(strategy), json!({"template": null, "workloadRef": {"kind": "Deployment", "name": "base"}}))
}

fn base(replicas: u32, pod_spec: Value) -> Value {
    with_spec(app("Deployment", "base", pod_spec), json!({"replicas": replicas}))
}

#[test]
fn a_strategy_that_runs_both_revisions_deadlocks() {
    let split = json!([{"setWeight": 20}, {"pause": {}}]);
    for (strategy, change) in [
        (json!({"canary": {}}), "give the canary"),
        (json!({"canary": {"maxUnavailable": 1, "steps": split}}), "give the canary"),
        (json!({"canary": {"maxSurge": 0, "trafficRouting": {"nginx": {}}}}), "trafficRouting"),
        (json!({"canary": {"maxSurge": 0, "steps": [{"experiment": {}}]}}), "experiment"),
        (json!({"blueGreen": {"maxUnavailable": 1}}), "replace blueGreen"),
    ] {
        for world in [world([rollout(strategy.clone())]), world([referring(strategy), base(0, json!({}))])] {
            assert_eq!([warned(&world), warned(&local(world.clone()))], ["Rollout shop", ""]);
            let Warning { cause, steps, .. } = told(&world, "Rollout shop");
            assert_eq!(cause, Cause::RollingUpdateDeadlock);
            assert!(steps.contains(change) && steps.contains("maxSurge: 0") && !steps.contains("Recreate"), "{steps}");
        }
    }
    for canary in [json!({"maxSurge": 0, "maxUnavailable": 1, "steps": split}), json!({"maxUnavailable": "100%"})] {
        assert_eq!(warned(&world([rollout(json!({"canary": canary}))])), "");
    }
}

#[test]
fn the_referenced_deployment_gives_the_template_and_is_a_rival_while_it_runs() {
    let beside_base = |base| world([referring(json!({"canary": {}})), base]);
    assert_eq!(warned(&beside_base(base(0, beside("base")))), "");
    assert_eq!(warned(&beside_base(base(0, json!({"volumes": []})))), "");
    assert!(told(&beside_base(base(0, json!({}))), "Rollout shop").steps.contains("template of Deployment base"));
    let both = beside_base(rolling(base(1, json!({}))));
    for (workload, rival) in [("Rollout shop", "Deployment base"), ("Deployment base", "Rollout shop")] {
        let steps = told(&both, workload).steps;
        assert!(steps.contains(rival) && !steps.contains("maxSurge") && !steps.contains("Recreate"), "{steps}");
    }
}

#[test]
fn an_autoscaler_counts_only_for_the_kind_that_it_names() {
    let scaled = |kind: &str| {
        let spec = json!({"spec": {"maxReplicas": 3, "scaleTargetRef": {"kind": kind, "name": "shop"}}});
        warned(&world([free("Rollout", "shop"), object("HorizontalPodAutoscaler", "scaler", spec)]))
    };
    assert_eq!(["Rollout", "Deployment"].map(scaled), ["Rollout shop", ""]);
}

#[test]
fn the_strategys_anti_affinity_keeps_the_new_pod_from_a_local_volume() {
    let with = |rule: &str| warned(&local(world([rollout(json!({"blueGreen": {"antiAffinity": {rule: {}}}}))])));
    assert_eq!([REQUIRED, "preferredDuringSchedulingIgnoredDuringExecution"].map(with), ["Rollout shop", ""]);
}

#[test]
fn no_strategy_is_advised_in_the_middle_of_an_update() {
    let surging = merged(rollout(json!({"canary": {}})), json!({"status": {"replicas": 2, "observedGeneration": "7"}}));
    let steps = told(&world([surging]), "Rollout shop").steps;
    assert!(steps.contains("a rollout is under way") && !steps.contains("maxSurge"), "{steps}");
}
