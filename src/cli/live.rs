//! One look at a cluster for `diagnose`.

use super::{
    examination::{Candidates, Examination, examine},
    last_words::{self, LastWords},
    overview::Layout,
    source,
    stored::{Enquiry, Shelf},
    survey::Survey,
    tails::{self, Tails},
    target::{CRON_JOB, Named, Target},
};
use crate::{
    cluster::{ApiError, Client, Fetch, Loader, Request, Resource},
    facts::View,
    kind::Kind,
    model::{Claim, Extra, Key, Name, Pod, for_each_item},
    text::place,
    walk::Subject,
    wire,
};
use anyhow::bail;
use std::{cell::Cell, collections::HashSet, time::Duration};

pub struct Question {
    pub client: Client,
    pub namespace: Name,
    pub target: Option<Target>,
    pub stuck_after: Duration,
    pub layout: Layout,
    pub shelf: Cell<Shelf>,
    /// `None` with --no-logs.
    pub tails: Option<Cell<(Tails, LastWords)>>,
}

impl Question {
    pub async fn ask(&self) -> anyhow::Result<Survey> {
        let (Self { client, namespace, .. }, mut target) = (self, self.target.clone());
        let mut loader = Loader::new(client, Extra::Nothing);
        source::seed(&mut loader, seeds(namespace, target.as_ref())).await?;
        match &mut target {
            Some(Target::Labelled(labelled)) => {
                labelled.matches = loader.labelled.drain(..).map(|(kind, key)| Subject { kind, key }).collect();
            }
            Some(Target::Named(named)) if named.kind_name == CRON_JOB => named.jobs = self.jobs_of(named).await?,
            _ => {}
        }
        if let Some(target @ Target::Named(_)) = &target {
            self.fetch_claims(&mut loader, target).await?;
        }
        let candidates = Candidates::of(&loader.index);
        let look = |view: &View| examine(view, &candidates, namespace, target.as_ref());
        let mut examination = loader.resolve(self.stuck_after, look).await?;
        let of_logs = self.read_logs(&mut loader, &examination).await?;
        if !loader.index.logs.all().is_empty() || !loader.index.logs.complaints.is_empty() {
            examination = loader.resolve(self.stuck_after, look).await?;
        }
        if let Some(kept) = &self.tails {
            let (tails, mut last_words) = kept.take();
            last_words.bridge_restarts(&loader.index, client.now(), &mut examination.verdicts);
            kept.set((tails, last_words));
        }
        let enquiry = Enquiry::new(&loader.index, client.now(), self.stuck_after, &examination);
        let mut shelf = self.shelf.take();
        shelf.refresh(client, &enquiry.wanted).await;
        let told = enquiry.apply(&shelf, &mut examination);
        self.shelf.set(shelf);
        let notes = source::gaps(&loader);
        let is_everything = namespace.is_empty() && !matches!(target, Some(Target::Named(_)));
        let is_open = !examination.unexplained.is_empty() || is_everything;
        let is_inconclusive = examination.verdicts.is_empty() && is_open && !notes.is_empty();
        let of_snapshots = Vec::from_iter(source::unread_snapshots(client, &loader).await);
        Ok(Survey {
            instead_of_all_clear: None,
            index: loader.index,
            examination,
            told,
            layout: self.layout.clone(),
            now: client.now(),
            namespace: namespace.clone(),
            target,
            notes: [notes, of_snapshots, of_logs].concat(),
            is_inconclusive,
        })
    }

    /// A claim can fail to grow under a Pod that runs well, and for which no rule would ask for it.
    async fn fetch_claims(&self, loader: &mut Loader<'_>, target: &Target) -> Result<(), ApiError> {
        let claims_of = |pod: &Pod| Vec::from_iter(pod.volumes.iter().filter_map(|it| it.source.claim()).cloned());
        let pods = loader.index.all::<Pod>(Kind::Pod).filter(|pod| pod.startup.as_ref().is_none_or(|it| it.restarting));
        let pods: Vec<_> =
            pods.map(|pod| (Subject { kind: Kind::Pod, key: pod.meta.key.clone() }, claims_of(pod))).collect();
        let look = |view: &View| {
            for (pod, claims) in pods.iter().filter(|(pod, claims)| !claims.is_empty() && target.covers(view, pod)) {
                claims.iter().for_each(|it| _ = view.get::<Claim>(Kind::PersistentVolumeClaim, &pod.key.beside(it)));
            }
        };
        loader.resolve(self.stuck_after, look).await
    }

    /// Puts the errors that logs show into the index, and returns notes on those that it could not read.
    async fn read_logs(&self, loader: &mut Loader<'_>, examination: &Examination) -> Result<Vec<String>, ApiError> {
        let Some(kept) = &self.tails else { return Ok(Vec::new()) };
        let wanted = loader.resolve(self.stuck_after, |view| tails::wanted(view, &examination.verdicts)).await?;
        let crashing = loader.resolve(self.stuck_after, |view| last_words::wanted(view, &examination.crashing)).await?;
        let (mut tails, mut last_words) = kept.take();
        let (of_drivers, of_crashes) = tokio::join!(
            tails.refresh(&self.client, &wanted),
            last_words.refresh(&self.client, &loader.index, &crashing)
        );
        if !wanted.is_empty() {
            loader.index.logs = tails.logs(self.client.now());
        }
        loader.index.logs.complaints = last_words.complaints();
        kept.set((tails, last_words));
        Ok([of_drivers, of_crashes].concat())
    }

    /// A mistyped name has nothing stuck, and must not pass for healthy.
    pub async fn require_target(&self, survey: &Survey) -> anyhow::Result<()> {
        match (&self.target, self.missing_target(survey).await) {
            (Some(Target::Named(named)), true) => {
                bail!("{named} does not exist{}; check the name and -n", place(&named.key(&self.namespace).namespace))
            }
            (Some(Target::Named(named)), false) if named.kind().is_some() => Ok(()),
            _ if survey.has_findings() || self.target.as_ref().is_some_and(Target::is_cluster_scoped) => Ok(()),
            _ => source::require_namespace(&self.client, &self.namespace).await,
        }
    }

    pub async fn missing_target(&self, survey: &Survey) -> bool {
        let Some(Target::Named(named)) = self.target.as_ref().filter(|_| !survey.examination.has_subjects) else {
            return false;
        };
        let resource = match (named.kind(), named.kind_name) {
            (Some(kind), _) => Resource::from(kind),
            (None, CRON_JOB) => Resource::CRON_JOBS,
            (None, "Job") => Resource::JOBS,
            (None, _) => return false,
        };
        let list = Request::list(resource, &named.key(&self.namespace).namespace);
        let list = self.client.json(&list.param("fieldSelector", &format!("metadata.name={}", named.name))).await;
        list.is_ok_and(|list| list["items"].as_array().is_none_or(Vec::is_empty))
    }

    /// A Job that someone made from a CronJob can have any name. Without the right to list Jobs, names must do.
    async fn jobs_of(&self, cron_job: &Named) -> Result<HashSet<Key>, ApiError> {
        let mut jobs = HashSet::new();
        let mut take = |metadata: &wire::Meta| {
            let is_owner = |owner: &wire::OwnerReference| owner.kind == CRON_JOB && owner.name.name() == cron_job.name;
            if metadata.owner_references.iter().any(is_owner) {
                jobs.insert(Key::new(&metadata.namespace.name(), &metadata.name.name()));
            }
        };
        let page = |json: &str| for_each_item(json, |job: wire::Bare| take(&job.metadata));
        match self.client.pages(&Request::list(Resource::JOBS, &self.namespace), page).await {
            Err(error) if !error.is_denial() => Err(error),
            _ => Ok(jobs),
        }
    }
}

/// Where subjects come from. The rules then ask for the rest.
fn seeds(namespace: &Name, target: Option<&Target>) -> Vec<Fetch> {
    let all = |kinds: &[Kind]| kinds.iter().map(|kind| Fetch::all(*kind, namespace)).collect();
    let target = match target {
        Some(Target::Named(named)) => named,
        Some(target @ Target::Labelled(labelled)) => {
            let is_everywhere = namespace.is_empty() || target.is_cluster_scoped();
            let kinds = labelled.kinds.iter().filter(|kind| is_everywhere || kind.is_namespaced());
            return kinds.map(|kind| Fetch::labelled(*kind, namespace, &labelled.query.text)).collect();
        }
        None => {
            let everything =
                [Kind::Pod, Kind::PersistentVolumeClaim, Kind::PersistentVolume, Kind::VolumeAttachment, Kind::Node];
            let kinds = if namespace.is_empty() { &everything[..] } else { &everything[..2] };
            return all(&[kinds, &[Kind::StatefulSet, Kind::VolumeSnapshot]].concat());
        }
    };
    let one = |kind: Kind| match kind.is_namespaced() && namespace.is_empty() {
        true => Fetch::List(kind, Name::default(), format!("metadata.name={}", target.name)),
        false => Fetch::One(kind, target.key(namespace)),
    };
    let attachments = Fetch::all(Kind::VolumeAttachment, namespace);
    match target.kind() {
        Some(kind @ (Kind::Pod | Kind::VolumeAttachment | Kind::VolumeSnapshot)) => vec![one(kind)],
        Some(Kind::Node) => vec![
            Fetch::pods_on(&target.name),
            attachments,
            Fetch::List(Kind::Pod, Name::default(), "status.phase=Pending".into()),
        ],
        Some(kind @ Kind::PersistentVolume) => vec![one(kind), attachments, Fetch::all(Kind::Pod, namespace)],
        Some(kind @ Kind::PersistentVolumeClaim) => vec![one(kind), Fetch::all(Kind::Pod, namespace)],
        Some(kind @ Kind::StatefulSet) => vec![Fetch::all(Kind::Pod, namespace), one(kind)],
        _ => all(&[Kind::Pod]),
    }
}
