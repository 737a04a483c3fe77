//! Finds the users of volumes in a namespace. A Pod or Job that a workload there stands for is not one of its own.

use super::{
    PodSpecs,
    user::{Habit, User},
};
use crate::{
    facts::{View, workload},
    index::Index,
    kind::Kind,
    model::{ArgoRollout, CronJob, Declared, Job, Key, Manager, Name, Owner, Pin, Pod, Template, Uid, Workload},
};
use std::{
    borrow::Cow,
    collections::{BTreeMap, HashMap},
    rc::Rc,
};

pub const WORKLOAD_KINDS: [Kind; 6] =
    [Kind::Deployment, Kind::StatefulSet, Kind::DaemonSet, Kind::Rollout, Kind::CronJob, Kind::Job];

/// The objects of these kinds in one namespace, or with an empty one in each.
pub fn by_namespace(index: &Index, kinds: &[Kind], namespace: &Name) -> BTreeMap<Name, Vec<(Kind, Key)>> {
    let mut found = BTreeMap::<Name, Vec<_>>::new();
    for kind in kinds {
        for key in index.keys(*kind).filter(|key| namespace.is_empty() || key.namespace == *namespace) {
            found.entry(key.namespace.clone()).or_default().push((*kind, key.clone()));
        }
    }
    found.values_mut().for_each(|objects| objects.sort_unstable());
    found
}

/// The users, and the Rollouts whose template is out of sight.
pub fn gather<'i>(view: &View<'i>, objects: &[(Kind, Key)], specs: &PodSpecs) -> (Vec<Rc<User<'i>>>, Vec<Key>) {
    let (mut users, mut unseen) = (Vec::new(), Vec::new());
    for (kind, key) in objects {
        match kind {
            Kind::Pod => {}
            Kind::Rollout => match of_rollout(view, key, specs) {
                Ok(user) => users.extend(user),
                Err(TemplateUnseen) => unseen.push(key.clone()),
            },
            _ => users.extend(of_workload(view, *kind, key)),
        }
    }
    users.retain(|user| user.count > 0);
    let owner = |user: &User| Owner { kind: Name::new(user.kind.name()), name: user.key.name.clone() };
    let mut known: HashMap<Owner, usize> = users.iter().map(owner).zip(0..).collect();
    let pods =
        objects.iter().filter_map(|(kind, key)| (*kind == Kind::Pod).then(|| view.get::<Pod>(*kind, key).present())?);
    for pod in pods.filter(|pod| !pod.finished && !pod.meta.is_deleting() && !pod.volumes.is_empty()) {
        let Some(owner) = workload::workload_of(view, pod) else {
            users.extend(of_lone_pod(pod, specs));
            continue;
        };
        match known.get(&owner).and_then(|at| users.get_mut(*at)) {
            // Whatever selects a DaemonSet's only node, its Pod shows which that is.
            Some(user) if user.kind == Kind::DaemonSet && user.count == 1 && !pod.node.is_empty() => {
                user.template.to_mut().pin = Some(Pin::Node(pod.node.clone()));
            }
            None if stands_for_its_owner(view, pod, &owner) => {
                known.insert(owner, users.len());
                users.push(of_pod(pod, Template::of_pod(pod), Habit::Settled));
            }
            _ => {}
        }
    }
    (users.into_iter().map(Rc::new).collect(), unseen)
}

/// A Job's Pod will end, and a ReplicaSet that is out of sight may be any Deployment's.
fn stands_for_its_owner(view: &View, pod: &Pod, owner: &Owner) -> bool {
    let is_untraced = owner.kind == "ReplicaSet" && workload::replica_set_of(view, pod).is_none();
    let is_scaled_away = || workload::details(view, &pod.meta.key.namespace, owner).is_some();
    pod.holds_volumes() && owner.kind != "Job" && !is_untraced && !is_scaled_away()
}

fn of_lone_pod<'i>(pod: &Pod, specs: &PodSpecs) -> Option<User<'i>> {
    let template = match specs.lone_pods.get(&pod.meta.key) {
        Some(template) => template.clone(),
        // Pasted text need not show a Pod's controller.
        None if pod.meta.is_pasted() => return None,
        None => Template::of_pod(pod),
    };
    let has_started = pod.has_running_container || pod.ready || !pod.pending && pod.meta.uid != Uid::Unknown;
    Some(of_pod(pod, template, if has_started { Habit::Settled } else { Habit::InTurn }))
}

fn of_pod<'i>(pod: &Pod, template: Template, habit: Habit<'i>) -> User<'i> {
    let (key, is_manifest, template) = (pod.meta.key.clone(), pod.meta.uid == Uid::Unknown, Cow::Owned(template));
    User { kind: Kind::Pod, key, manager: None, is_manifest, count: 1, template, claim_templates: &[], habit }
}

fn user<'i>(kind: Kind, key: &Key, manager: &'i Option<Manager>, declared: &'i Declared, habit: Habit<'i>) -> User<'i> {
    let Declared { count, is_manifest, ref template, ref claim_templates } = *declared;
    let (key, manager, template) = (key.clone(), manager.as_ref(), Cow::Borrowed(template));
    User { kind, key, manager, is_manifest, count, template, claim_templates, habit }
}

fn of_workload<'i>(view: &View<'i>, kind: Kind, key: &Key) -> Option<User<'i>> {
    let cron_job = |key: &Key| view.get::<CronJob>(Kind::CronJob, key).present();
    match kind {
        Kind::CronJob => {
            let CronJob { manager, declared, may_overlap } = cron_job(key)?;
            Some(user(kind, key, manager, declared, Habit::Batch { may_overlap: *may_overlap }))
        }
        Kind::Job => {
            let job = view.get::<Job>(kind, key).present()?;
            let is_a_run = job.cron_job.as_ref().is_some_and(|name| cron_job(&key.beside(name)).is_some());
            (!is_a_run).then(|| user(kind, key, &job.manager, &job.declared, Habit::Batch { may_overlap: false }))
        }
        _ => {
            let workload = view.get::<Workload>(kind, key).present()?;
            let habit = workload.rollout.as_deref().map_or(Habit::InTurn, |it| Habit::Deployment(workload, it));
            Some(user(kind, key, &workload.manager, workload.declared.as_ref()?, habit))
        }
    }
}

struct TemplateUnseen;

fn of_rollout<'i>(view: &View<'i>, key: &Key, specs: &PodSpecs) -> Result<Option<User<'i>>, TemplateUnseen> {
    let Some(rollout) = view.get::<ArgoRollout>(Kind::Rollout, key).present() else { return Ok(None) };
    let own = user(Kind::Rollout, key, &rollout.manager, &rollout.declared, Habit::Argo(rollout));
    let Some(source) = &rollout.source else { return Ok(Some(own)) };
    if source.kind != Kind::Deployment.name() {
        return Err(TemplateUnseen);
    }
    let source = key.beside(&source.name);
    match view.get::<Workload>(Kind::Deployment, &source).present().and_then(|it| it.declared.as_deref()) {
        Some(declared) => Ok(Some(User { template: Cow::Borrowed(&declared.template), ..own })),
        None if view.is_whole() || specs.deployments.contains(&source) => Ok(None),
        None => Err(TemplateUnseen),
    }
}
