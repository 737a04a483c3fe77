use super::*;

fn cron_job(pod_spec: Value, spec: Value) -> Value {
    with_spec(app("CronJob", "export", pod_spec), spec)
}

#[test]
fn a_cron_job_can_overlap_itself_unless_its_policy_or_its_node_prevents_it() {
    let with_policy = |pod_spec, policy: Value| world([cron_job(pod_spec, json!({"concurrencyPolicy": policy}))]);
    for policy in [json!("Allow"), Value::Null] {
        let steps = told(&with_policy(json!({}), policy.clone()), "CronJob export").steps;
        assert!(steps.contains("kubectl patch cronjob/export -n shop"), "{steps}");
        for together in [on("node-1"), beside("export")] {
            assert_eq!(warned(&with_policy(together.clone(), policy.clone())), "");
            assert_eq!(warned(&for_one_pod(with_policy(together, policy.clone()))), "CronJob export");
        }
    }
    assert_eq!(["Forbid", "Replace"].map(|policy| warned(&with_policy(json!({}), json!(policy)))), [""; 2]);
    assert_eq!(warned(&world([cron_job(json!({}), json!({"concurrencyPolicy": "Allow", "suspend": true}))])), "");
}

#[test]
fn a_managed_cron_job_is_not_patched() {
    let flux = json!({"metadata": {"labels": {"kustomize.toolkit.fluxcd.io/name": "apps"}}});
    let managed = merged(cron_job(json!({}), json!({"concurrencyPolicy": "Allow"})), flux);
    let steps = told(&world([managed]), "CronJob export").steps;
    assert!(steps.contains("Forbid in the Git source that Flux applies") && !steps.contains("kubectl"), "{steps}");
}

#[test]
fn parallel_pods_are_at_risk_if_there_is_work_for_several() {
    let run = |spec: Value| {
        [with_spec(free("Job", "export"), spec.clone()), cron_job(json!({}), json!({"jobTemplate": {"spec": spec}}))]
            .map(|workload| warned(&world([workload])))
    };
    assert_eq!(run(json!({"parallelism": 3})), ["Job export", "CronJob export"]);
    assert_eq!([run(json!({"parallelism": 3, "completions": 1})), run(json!({"completions": 3}))], [[""; 2]; 2]);
}

#[test]
fn runs_that_follow_the_holder_are_safe_beside_it_and_each_other() {
    let overlapping = |pod_spec| cron_job(pod_spec, json!({"concurrencyPolicy": "Allow"}));
    let (web, other) = (free("Deployment", "web"), app("Job", "import", beside("web")));
    assert_eq!(warned(&world([web.clone(), overlapping(beside("web")), other.clone()])), "");
    for astray in [json!({}), on("node-1"), beside("export")] {
        let world = world([web.clone(), overlapping(astray), other.clone()]);
        assert_eq!(warned(&world), "CronJob export");
        assert!(told(&world, "CronJob export").summary.contains("with Deployment web,"));
    }
}

#[test]
fn a_cron_job_stands_for_its_runs_until_it_is_suspended() {
    let run = owned(free("Job", "export-1"), "CronJob", "export");
    let pod = owned(running("export-1-x", "node-1"), "Job", "export-1");
    assert_eq!(warned(&world([free("CronJob", "export"), run.clone(), pod])), "");
    let suspended = cron_job(json!({}), json!({"suspend": true}));
    assert_eq!(warned(&world([suspended, run, free("Deployment", "web")])), "Job export-1");
}
