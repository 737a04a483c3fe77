//! Printed steps are safe in the order given.

use super::expect;
use crate::{
    cause::{Cause, Cause::*, Outlook},
    kind::Kind,
    testing::*,
};
use serde_json::{Value, json};

const RETAIN: &str = r#"kubectl patch pv pv-data -p '{"spec":{"persistentVolumeReclaimPolicy":"Retain"}}'"#;

/// Each step as `description $ command`.
#[track_caller]
fn steps(world: &World, subject: &str, cause: Cause) -> Vec<String> {
    let steps = expect(world, subject, cause, &[]).main.published.steps;
    steps.into_iter().map(|step| format!("{} $ {}", step.description, step.command.unwrap_or_default())).collect()
}

#[track_caller]
fn in_order(steps: &[String], phrases: &[&str]) {
    let mut rest = steps.iter();
    for phrase in phrases {
        assert!(rest.any(|step| step.contains(phrase)), "no {phrase:?} in its turn: {steps:#?}");
    }
}

#[track_caller]
fn none_says(steps: &[String], phrase: &str) {
    assert!(!steps.concat().contains(phrase), "{phrase:?} in {steps:#?}");
}

fn reclaim(policy: &str) -> Value {
    json!({"spec": {"persistentVolumeReclaimPolicy": policy}})
}

#[test]
fn the_disk_of_a_terminating_claim_is_saved_before_anything_else() {
    let going = merged(deleted_at(100), json!({"metadata": {"finalizers": ["kubernetes.io/pvc-protection"]}}));
    let doomed = |world: World| world.edit("PersistentVolumeClaim", "data", going.clone());
    let on_dead_node =
        World::attached().edit("Node", "node-1", unready()).with(merged(running("app", "node-1"), deleted_at(30)));
    for (world, subject, cause) in [
        (doomed(World::attached().with(running("app", "node-1"))), "data", DeletionBlocked),
        (doomed(World::with_volume().with(unscheduled("app", ""))), "app", ClaimTerminating),
        (doomed(on_dead_node), "app", VolumeHeldByUnreachableNode),
    ] {
        let under = |policy| steps(&world.clone().edit("PersistentVolume", "pv-data", reclaim(policy)), subject, cause);
        assert!(under("Delete")[0].ends_with(RETAIN), "{:#?}", under("Delete"));
        assert!(steps(&world.clone().blind_to(Kind::PersistentVolume), subject, cause)[0].ends_with(RETAIN));
        none_says(&under("Retain"), "kubectl patch pv");
    }
}

#[test]
fn so_is_that_of_another_terminating_claim_whose_pod_the_steps_stop() {
    let going = merged(deleted_at(100), json!({"metadata": {"finalizers": ["kubernetes.io/pvc-protection"]}}));
    let own = World::attached().with(running("app", "node-1")).with_second_volume(&["app"], "wal", "node-1");
    let waiting = World::attached().with(pod("app", "node-2")).with_second_volume(&[], "wal", "node-1");
    for (world, subject, cause) in [
        (own.edit("PersistentVolumeClaim", "data", going.clone()), "data", DeletionBlocked),
        (World::deadlock().with_second_volume(&["old"], "wal", "node-1"), "new", RollingUpdateDeadlock),
        (waiting.clone().edit("Node", "node-1", unready()), "app", VolumeHeldByUnreachableNode),
        (waiting, "app", UnmountStuck),
    ] {
        let keep = RETAIN.replace("pv-data", "pv-wal");
        none_says(&steps(&world, subject, cause), &keep);
        let doomed = world.edit("PersistentVolumeClaim", "wal", going.clone());
        assert!(steps(&doomed, subject, cause)[..2].concat().contains(&keep), "{cause}");
        none_says(&steps(&doomed.edit("PersistentVolume", "pv-wal", reclaim("Retain")), subject, cause), &keep);
    }
}

#[test]
fn a_volume_that_a_pod_waits_for_is_not_helped_to_its_deletion() {
    let left = World::with_volume().edit("PersistentVolume", "pv-data", released("Delete"));
    let (made_anew, unwanted) =
        (left.clone().with(unscheduled("app", "")), left.without("PersistentVolumeClaim", "data"));
    let advice = |world: &World| steps(world, "pv-data", DeletionBlocked);
    assert!(advice(&unwanted.clone().with(unscheduled("app", "")))[0].ends_with(RETAIN));
    none_says(&advice(&unwanted), RETAIN);
    none_says(&advice(&made_anew), RETAIN);
}

#[test]
fn a_missing_claim_gets_its_old_disk_back() {
    let missing = World::with_volume().without("PersistentVolumeClaim", "data").with(unscheduled("app", ""));
    let left = |patch| missing.clone().edit("PersistentVolume", "pv-data", patch);
    let advice = |world: &World| steps(world, "app", ClaimNotFound);
    let reserve = r#"{"spec":{"claimRef":{"name":"data","namespace":"shop","resourceVersion":null,"uid":null}}}"#;
    let create =
        r#""storageClassName":"fast","volumeMode":"Filesystem","volumeName":"pv-data"}}' | kubectl create -n shop"#;

    in_order(&advice(&left(released("Retain"))), &["Verify", reserve, create]);
    assert!(advice(&left(released("Delete")))[0].ends_with(RETAIN));
    assert!(advice(&left(json!({"status": {"phase": "Available"}})))[0].contains(create));
    none_says(&advice(&left(merged(released("Delete"), deleted_at(5)))), "kubectl create");
    let twin = merged(volume("data"), merged(released("Retain"), json!({"metadata": {"name": "pv-twin"}})));
    let two = advice(&left(released("Retain")).with(twin));
    in_order(&two, &["pv-data and pv-twin"]);
    none_says(&two, "kubectl patch");

    let namesake = left(merged(released("Retain"), json!({"spec": {"claimRef": {"namespace": "bank"}}})));
    none_says(&advice(&namesake), "pv-data");
    none_says(&advice(&namesake), "Released");
    in_order(&advice(&missing.blind_to(Kind::PersistentVolume)), &["Released", "Create the claim"]);
}

#[test]
fn a_released_volume_is_handed_to_one_claim_and_not_to_any() {
    let world = World::with_volume().with(pending_claim("data")).with(class(
        "fast",
        "kubernetes.io/no-provisioner",
        "Immediate",
    ));
    let world = world.edit("PersistentVolumeClaim", "data", json!({"metadata": {"uid": "new"}}));
    let earlier = merged(released("Retain"), json!({"spec": {"claimRef": {"uid": "old"}}}));
    let advice = steps(&world.edit("PersistentVolume", "pv-data", earlier), "data", NoMatchingVolume);
    in_order(&advice, &["Verify", r#""claimRef":{"name":"data""#]);
    none_says(&advice, "Create a PV");
}

#[test]
fn a_stateful_set_is_told_of_neither_recreate_nor_scaling() {
    let of_set = |pod| owned(pod, "StatefulSet", "db");
    let world = World::attached().with(of_set(running("db-0", "node-1"))).with(of_set(pod("db-1", "node-2")));
    let said = r#"Multi-Attach error for volume "pv-data" Volume is already used by pod(s) db-0"#;
    let from_text =
        World::new().with(of_set(pod("db-1", "node-2"))).with(event("db-1", "FailedAttachVolume", said)).dumped();
    for world in [world, from_text] {
        let advice = steps(&world, "db-1", VolumeHeldByOtherPod);
        in_order(&advice, &["volumeClaimTemplates"]);
        ["Recreate", "maxSurge", "kubectl scale"].iter().for_each(|phrase| none_says(&advice, phrase));
    }
}

#[test]
fn a_job_ends_and_a_cron_job_need_not_overlap() {
    let minute = at(0).seconds() / 60;
    let behind = |holder: Value, holding: &str, waiting: &str| {
        World::attached().with(owned(holder, "Job", holding)).with(owned(pod("app", "node-2"), "Job", waiting))
    };
    let (last, this) = (format!("digest-{}", minute - 10), format!("digest-{minute}"));
    let overlap = behind(running("run", "node-1"), &last, &this);
    assert_eq!(expect(&overlap, "app", VolumeHeldByOtherPod, &[]).main.outlook, Outlook::Unknown);
    in_order(
        &steps(&overlap, "app", VolumeHeldByOtherPod),
        &["Let the Job finish", "kubectl patch cronjob/digest -n shop"],
    );
    for (holding, waiting) in [("migrate", &*this), ("shard-1", "shard-2"), (&*this, &*this)] {
        none_says(
            &steps(&behind(running("run", "node-1"), holding, waiting), "app", VolumeHeldByOtherPod),
            "concurrencyPolicy",
        );
    }
    let starts = behind(pod("run", "node-1"), "migrate", "load").at(30);
    assert_eq!(expect(&starts, "app", VolumeHeldByOtherPod, &[]).main.outlook, Outlook::Unknown);
    let never_starts = behind(pod("run", "node-1"), "migrate", "load");
    assert_eq!(expect(&never_starts, "app", VolumeHeldByOtherPod, &[]).main.outlook, Outlook::NeedsAction);
}

#[test]
fn a_deadlock_waits_only_for_a_second_user_that_is_on_its_way_out() {
    let advice = |user| steps(&World::deadlock().with(user), "new", RollingUpdateDeadlock);
    for ending in [owned(running("run", "node-1"), "Job", "backup"), merged(running("run", "node-1"), deleted_at(1230))]
    {
        in_order(&advice(ending), &["Let Pod run finish"]);
    }
    for staying in [owned(pod("run", "node-3"), "Job", "backup"), merged(running("run", "node-1"), deleted_at(30))] {
        none_says(&advice(staying), "finish");
    }
}

#[test]
fn what_is_done_to_a_node_is_bounded_and_undone() {
    let waiting = World::attached().with(pod("app", "node-2"));
    let dead = steps(&waiting.clone().edit("Node", "node-1", unready()), "app", VolumeHeldByUnreachableNode);
    in_order(
        &dead,
        &[
            "out-of-service=nodeshutdown:NoExecute",
            "=Ready --timeout=5m && kubectl taint node node-1 node.kubernetes.io/out-of-service-",
        ],
    );
    in_order(
        &steps(&waiting, "app", UnmountStuck),
        &[
            "kubectl drain node-1 --ignore-daemonsets --timeout=5m",
            "data-node-1 --for=delete --timeout=15m && kubectl uncordon node-1",
        ],
    );
}

#[test]
fn no_new_node_helps_two_volumes_in_two_zones() {
    let world = World::with_volume().with(unscheduled("app", "2 node(s) had volume node affinity conflict"));
    let world = world.with_second_volume(&["app"], "logs", "node-2").without("VolumeAttachment", "logs-node-2");
    let placed = |label, value| {
        let world = world.clone().edit("PersistentVolume", "pv-data", only_where("topology.kubernetes.io/zone", "a"));
        world.edit("PersistentVolume", "pv-logs", only_where(label, value))
    };
    let other_key = "topology.ebs.csi.aws.com/zone";
    let on_node = |name| placed("kubernetes.io/hostname", name);
    for apart in
        [placed("topology.kubernetes.io/zone", "b"), placed(other_key, "b").blind_to(Kind::Node), on_node("node-1")]
    {
        let advice = steps(&apart, "app", TopologyConflict);
        in_order(&advice, &["No new node can help: claim "]);
        none_says(&advice, "Provide a node");
    }
    for together in [placed(other_key, "a"), placed("disk", "ssd")] {
        in_order(&steps(&together, "app", TopologyConflict), &["Provide a node"]);
    }
}

#[test]
fn the_way_back_names_a_revision_that_served() {
    let back = "--timeout=5m || { kubectl rollout undo deployment/web -n shop --to-revision=1 && kubectl scale replicaset/web-2";
    in_order(&steps(&World::deadlock(), "new", RollingUpdateDeadlock), &["kubectl scale replicaset/web-1", back]);
    none_says(&steps(&World::deadlock().edit("Pod", "old", unready_since(0)), "new", RollingUpdateDeadlock), "undo");
}

#[test]
fn a_fix_without_downtime_is_offered_where_two_pods_can_share_a_node() {
    let advice = |world: &World| steps(world, "new", RollingUpdateDeadlock);
    in_order(
        &advice(&World::deadlock()),
        &["podAffinity to app=web with topologyKey kubernetes.io/hostname. The price: two Pods write"],
    );
    let template = |spec| World::deadlock().edit("Deployment", "web", json!({"spec": {"template": {"spec": spec}}}));
    let term = json!({"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"app": "web"}}});
    for apart in [
        World::single_pod_deadlock(),
        World::deadlock().edit("Node", "node-1", json!({"spec": {"unschedulable": true}})),
        template(json!({"containers": [{"ports": [{"hostPort": 80}]}]})),
        template(json!({"hostNetwork": true, "containers": [{"ports": [{"containerPort": 80}]}]})),
        template(json!({"affinity": {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}})),
    ] {
        none_says(&advice(&apart), "podAffinity");
    }
}

#[test]
fn no_strategy_is_called_a_cure_where_an_autoscaler_adds_replicas() {
    let spec = json!({"spec": {"maxReplicas": 3, "scaleTargetRef": {"kind": "Deployment", "name": "web"}}});
    let scaled = World::deadlock().with(object("HorizontalPodAutoscaler", "scaler", spec));
    none_says(&steps(&scaled, "new", RollingUpdateDeadlock), "Recreate");
}

#[test]
fn an_affinity_that_could_not_be_weighed_is_named_before_the_old_pod_is_stopped() {
    let term = json!({"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"app": "cache"}}});
    let seeks =
        json!({"spec": {"affinity": {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}}});
    let dump = World::single_pod_deadlock().blind_to(Kind::PodCensus);
    none_says(&steps(&dump, "new", RollingUpdateDeadlock), "podAffinity");
    let advice = steps(&dump.edit("Pod", "new", seeks), "new", RollingUpdateDeadlock);
    in_order(&advice, &["a Pod with app=cache for the new Pod's required podAffinity", "kubectl scale"]);
}

#[test]
fn a_declared_strategy_is_changed_at_its_source_and_its_overlap_is_told() {
    let helm = json!({"metadata": {"annotations": {"meta.helm.sh/release-name": "store"}}});
    let entry =
        json!({"manager": "deployer", "operation": "Apply", "fieldsV1": {"f:spec": {"f:strategy": {"f:type": {}}}}});
    for declared in [helm.clone(), json!({"metadata": {"managedFields": [entry]}})] {
        let advice = steps(&World::deadlock().edit("Deployment", "web", declared), "new", RollingUpdateDeadlock);
        in_order(&advice, &["while the old one is still terminating"]);
        none_says(&advice, "kubectl patch");
    }
    none_says(
        &steps(&World::single_pod_deadlock().edit("Deployment", "web", helm), "new", RollingUpdateDeadlock),
        "terminating",
    );
}
