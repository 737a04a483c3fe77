use super::*;

fn shunning(term: Value) -> Value {
    json!({"affinity": {"podAntiAffinity": {REQUIRED: [term]}}})
}

fn web(pod_spec: Value) -> World {
    world([rolling(app("Deployment", "web", pod_spec))])
}

#[test]
fn a_local_volume_deadlocks_a_rollout_whose_pods_cannot_share_its_node() {
    for (spec, rule) in [
        (shunning(term(HOSTNAME, "app", "web")), "anti-affinity"),
        (shunning(term(ZONE, "app", "web")), "anti-affinity"),
        (json!({"containers": [{"ports": [{"hostPort": 53}]}]}), "hostPort 53"),
        (json!({"hostNetwork": true, "containers": [{"ports": [{"containerPort": 53}]}]}), "hostPort 53"),
    ] {
        let unbound = web(spec.clone()).with(pending_claim("data")).with(class("fast", "topolvm.io", "Immediate"));
        let own_key =
            web(spec.clone()).edit("PersistentVolume", "pv-data", only_where("openebs.io/nodename", "node-1"));
        for world in [local(web(spec.clone())), unbound, own_key] {
            let Warning { cause, summary, steps, .. } = told(&world, "Deployment web");
            assert_eq!(cause, Cause::RollingUpdateDeadlock);
            assert!(summary.contains("tied to one node") && summary.contains(rule), "{summary}");
            assert!(steps.contains("Recreate") && !steps.contains("podAffinity"), "{steps}");
        }
        assert_eq!(warned(&local(world([app("Deployment", "web", spec)]))), "");
    }
}

#[test]
fn a_rule_that_does_not_part_the_old_pod_from_the_new_is_harmless() {
    let own = term(HOSTNAME, "app", "web");
    let preferred = json!({"preferredDuringSchedulingIgnoredDuringExecution": [{"podAffinityTerm": own}]});
    for spec in [
        json!({"affinity": {"podAntiAffinity": preferred}}),
        shunning(term(HOSTNAME, "app", "other")),
        shunning(merged(own.clone(), json!({"matchLabelKeys": ["pod-template-hash"]}))),
        json!({"containers": [{"ports": [{"containerPort": 53}]}]}),
    ] {
        assert_eq!(warned(&local(web(spec.clone()))), "", "{spec}");
    }
    let anywhere = json!({"spec": {"csi": null, "hostPath": {"path": "/data"}}});
    assert_eq!(warned(&web(shunning(own)).edit("PersistentVolume", "pv-data", anywhere)), "");
}

#[test]
fn a_zonal_volume_deadlocks_only_pods_that_cannot_share_its_zone() {
    let zonal = |topology, mode: &str| {
        let pv = with_spec(only_where("topology.ebs.csi.aws.com/zone", "a"), json!({"accessModes": [mode]}));
        web(shunning(term(topology, "app", "web"))).edit("PersistentVolume", "pv-data", pv)
    };
    assert!(told(&zonal(ZONE, "ReadWriteMany"), "Deployment web").summary.contains("tied to one zone"));
    assert_eq!(warned(&zonal(HOSTNAME, "ReadWriteMany")), "");
    assert!(told(&zonal(ZONE, "ReadWriteMany"), "Deployment web").steps.contains("preferred"));
    assert!(!told(&zonal(ZONE, "ReadWriteOnce"), "Deployment web").steps.contains("preferred"));
}

#[test]
fn a_second_replica_finds_no_node() {
    let two = |spec| local(world([with_spec(app("StatefulSet", "db", spec), json!({"replicas": 2}))]));
    assert_eq!(told(&two(shunning(term(HOSTNAME, "app", "db"))), "StatefulSet db").cause, Cause::TopologyConflict);
    assert_eq!(warned(&two(json!({}))), "");
}

#[test]
fn another_user_of_a_local_volume_does_not_withhold_the_fix() {
    let world = web(shunning(term(HOSTNAME, "app", "web"))).with(free("Deployment", "reader"));
    let world = world.with(pending_claim("data")).with(class("fast", "rancher.io/local-path", "Immediate"));
    assert!(told(&world, "Deployment web").steps.contains("Recreate"));
}
