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

#[test]
fn a_rule_of_either_user_keeps_a_job_from_a_local_volume() {
    let against = |name| shunning(term(HOSTNAME, "app", name));
    for (of_db, of_backup, fixes) in [
        (against("backup"), json!({}), [false, true]),
        (json!({}), against("db"), [true, false]),
        (against("backup"), against("db"), [true, true]),
    ] {
        let world = local(world([app("Deployment", "db", of_db), app("CronJob", "backup", of_backup)]));
        assert_eq!(warned(&world), "CronJob backup");
        let Warning { cause, summary, steps, .. } = told(&world, "CronJob backup");
        assert_eq!(cause, Cause::TopologyConflict);
        assert!(summary.contains("with Deployment db") && summary.contains("tied to one node"), "{summary}");
        assert_eq!(["does not select Deployment db", "of Deployment db selects"].map(|it| steps.contains(it)), fixes);
    }
}

#[test]
fn users_that_no_rule_parts_share_a_local_volume() {
    let backup = term(HOSTNAME, "app", "backup");
    let preferred = json!({"preferredDuringSchedulingIgnoredDuringExecution": [{"podAffinityTerm": backup}]});
    for spec in [
        json!({"affinity": {"podAntiAffinity": preferred}}),
        shunning(term(HOSTNAME, "app", "db")),
        shunning(merged(backup.clone(), json!({"labelSelector": {"matchLabels": {"volume": "other"}}}))),
        shunning(merged(backup.clone(), json!({"namespaces": ["elsewhere"]}))),
    ] {
        let world = local(world([app("Deployment", "db", spec.clone()), free("CronJob", "backup")]));
        assert_eq!(warned(&world), "", "{spec}");
    }
}

#[test]
fn a_zonal_share_is_closed_only_to_users_that_cannot_share_its_zone() {
    let zonal = |topology| {
        let pv = with_spec(only_where(ZONE, "a"), json!({"accessModes": ["ReadWriteMany"]}));
        let web = app("Deployment", "web", shunning(term(topology, "app", "worker")));
        world([web, free("Deployment", "worker")]).edit("PersistentVolume", "pv-data", pv)
    };
    assert_eq!(warned(&zonal(ZONE)), "Deployment web, Deployment worker");
    assert!(told(&zonal(ZONE), "Deployment worker").summary.contains("tied to one zone"));
    assert_eq!(warned(&zonal(HOSTNAME)), "");
}

#[test]
fn a_pod_that_runs_keeps_others_out_and_gets_no_warning() {
    let running = merged(free("Pod", "shell"), json!({"status": {"phase": "Running"}}));
    let web = rolling(app("Deployment", "web", shunning(term(HOSTNAME, "volume", "data"))));
    let world = local(world([running, web]));
    assert_eq!(warned(&world), "Deployment web");
    assert_eq!(told(&world, "Deployment web").cause, Cause::TopologyConflict);
}

#[test]
fn any_form_of_selector_parts_users_and_a_crowd_is_cut_short() {
    for requirement in [
        json!({"key": "volume", "operator": "In", "values": ["logs", "data"]}),
        json!({"key": "volume", "operator": "Exists"}),
        json!({"key": "volume", "operator": "NotIn", "values": ["logs"]}),
    ] {
        let term = json!({"topologyKey": HOSTNAME, "labelSelector": {"matchExpressions": [requirement]}});
        let crowd = ["b", "c", "d", "e", "f"].map(|name| free("Deployment", name));
        let world = local(world(crowd).with(app("Deployment", "a", shunning(term))));
        assert!(told(&world, "Deployment a").summary.contains("Deployment d and others"), "{requirement}");
        assert!(told(&world, "Deployment f").summary.contains("with Deployment a."), "{requirement}");
    }
}

#[test]
fn of_a_stateful_set_only_the_pod_whose_claim_it_is_counts() {
    let volumes = json!({"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data-db-1"}}]});
    let claims = json!({"replicas": 2, "volumeClaimTemplates": [{"metadata": {"name": "data"}}]});
    let db = with_spec(app("StatefulSet", "db", json!({"volumes": null})), claims);
    for (pod, expected) in [("db-1", "CronJob backup"), ("db-0", "")] {
        let spec = merged(shunning(term(HOSTNAME, "statefulset.kubernetes.io/pod-name", pod)), volumes.clone());
        let storage = [pending_claim("data-db-1"), class("fast", "topolvm.io", "Immediate")];
        assert_eq!(warned(&world(storage).with(db.clone()).with(app("CronJob", "backup", spec))), expected);
    }
}
