//! Chooses the diagnoses to look up, and lays what they say over the command's own examination.

use super::{
    doubt::{self, Gap},
    read::Shelf,
    record::{Stored, StoredFinding},
    told::{Plan, Source, Told},
};
use crate::{
    cause::{Cause, Confidence, Outlook},
    cli::examination::Examination,
    facts::{ResolvedVolume, SharedFacts, View, workload},
    index::Index,
    kind::Kind,
    model::{Attachment, Claim, Key, Name, Pod, Uid},
    step::{Step, command},
    time::Time,
    walk::{self, Subject, Verdict},
    wording::{Finding, Part, Root},
};
use std::{
    collections::{BTreeMap, HashSet},
    rc::Rc,
    time::Duration,
};

pub struct Enquiry<'i> {
    view: View<'i>,
    doubts: Vec<(Subject, Gap)>,
    /// The subjects whose diagnoses could add something.
    pub wanted: HashSet<Subject>,
}

impl<'i> Enquiry<'i> {
    pub fn new(index: &'i Index, now: Time, stuck_after: Duration, examination: &Examination) -> Self {
        let shared = Rc::<SharedFacts>::default();
        let new_view = || View::sharing(index, now, stuck_after, shared.clone());
        let view = new_view();
        let Examination { verdicts, unexplained, unsettled, .. } = examination;
        let answered = verdicts.iter().map(|verdict| (&verdict.subject, Some(verdict)));
        // Any tenant can write a diagnosis that names a PV or an attachment, so no cause is taken from one.
        let doubts: Vec<_> = answered
            .chain(unexplained.iter().chain(unsettled).map(|subject| (subject, None)))
            .filter(|(subject, _)| subject.kind.is_namespaced())
            .filter_map(|(subject, own)| {
                let reads = || {
                    let view = new_view();
                    walk::examine(&view, subject);
                    view.finish().reads
                };
                Some((
                    subject.clone(),
                    doubt::gap(index, reads, own).filter(|gap| doubt::is_ripe(&view, subject, *gap, own))?,
                ))
            })
            .collect();
        let planned = verdicts.iter().filter_map(|verdict| Some(plan_holder(&view, verdict)?.0));
        let wanted = doubts.iter().map(|(subject, _)| subject.clone()).chain(planned).collect();
        Self { view, doubts, wanted }
    }

    pub fn apply(self, shelf: &Shelf, examination: &mut Examination) -> Told {
        let (Self { view, doubts, .. }, mut told) = (self, Told::default());
        let mut verdicts: BTreeMap<_, _> = examination.verdicts.drain(..).map(|it| (it.subject.clone(), it)).collect();
        for (subject, gap) in doubts {
            let own = verdicts.get(&subject);
            let Some(stored) = shelf.get(&subject).filter(|it| doubt::may_stand_in(&view, gap, own, it)) else {
                continue;
            };
            let Some(borrowed) = verdict(&view, stored, own) else { continue };
            let is_newer = stored.main.cause == Cause::Unknown && stored.main.names_cause();
            let source = Source {
                gap,
                own: own.map(|own| (own.cause(), own.main.published.confidence)),
                newer_code: is_newer.then(|| stored.main.code.clone()),
                incident: stored.incident.clone(),
                fate: stored.fate.clone(),
            };
            told.sources.insert(subject.clone(), source);
            verdicts.insert(subject, borrowed);
        }
        told.plans = verdicts.values().filter_map(|it| Some((it.subject.clone(), plan(&view, shelf, it)?))).collect();
        examination.verdicts = verdicts.into_values().collect();
        examination.explain(&view, |subject| told.sources.contains_key(subject));
        told
    }
}

/// The subject whose diagnosis would hold a plan for this verdict. Only two causes have actions.
fn plan_holder(view: &View, verdict: &Verdict) -> Option<(Subject, Uid)> {
    match (verdict.cause(), verdict.subject.kind) {
        (Cause::RollingUpdateDeadlock, _) | (Cause::OrphanedAttachment, Kind::VolumeAttachment) => {
            Some((verdict.subject.clone(), verdict.uid.clone()))
        }
        (Cause::OrphanedAttachment, _) => {
            let link = verdict.main.chain.iter().find(|link| link.part == Part::Attachment)?;
            let key = Key::global(&Name::new(&link.name));
            let uid = view.get::<Attachment>(Kind::VolumeAttachment, &key).present()?.meta.uid.clone();
            Some((Subject { kind: Kind::VolumeAttachment, key }, uid))
        }
        _ => None,
    }
}

fn plan(view: &View, shelf: &Shelf, verdict: &Verdict) -> Option<Plan> {
    let (holder, uid) = plan_holder(view, verdict)?;
    let stored = shelf.get(&holder).filter(|it| it.uid == uid && it.main.cause == verdict.cause())?;
    Some(Plan { diagnosis: stored.key.clone(), remediation: stored.remediation.clone()? })
}

fn verdict(view: &View, stored: &Stored, own: Option<&Verdict>) -> Option<Verdict> {
    let Subject { kind, key } = &stored.subject;
    let pod = view.get::<Pod>(*kind, key).present();
    let meta = pod.map(|pod| &pod.meta).or_else(|| Some(&view.get::<Claim>(*kind, key).present()?.meta))?;
    let main = finding(stored, &stored.main).outlook(stored.outlook);
    let main = match stored.expected_by.filter(|_| stored.outlook == Outlook::ClearsByItself) {
        Some(moment) => main.clears_by(view, moment),
        None => main,
    };
    let since = stored.since.map(|since| view.plausible(since, meta.created)).or(own.and_then(|own| own.since));
    let mut verdict = Verdict::new(*kind, meta, since, [main])?;
    // Where the two differ only in how sure they are, our own steps still hold, and have their commands.
    if let Some(own) = own.filter(|own| {
        let (ours, theirs) = (&own.main.published, &verdict.main.published);
        stored.main.cause != Cause::Unknown
            && (ours.cause, &ours.volume, own.main.outlook) == (theirs.cause, &theirs.volume, verdict.main.outlook)
    }) {
        verdict.main.chain = own.main.chain.clone();
        verdict.main.published.steps = own.main.published.steps.clone();
    }
    let checked =
        own.into_iter().flat_map(|own| &own.others).filter(|it| it.published.confidence == Confidence::Confirmed);
    verdict.others = checked.cloned().collect();
    let is_checked =
        |it: &StoredFinding| verdict.others.iter().any(|own| own.published.volume == it.volume.non_empty());
    let rest: Vec<_> = stored.others.iter().filter(|it| !is_checked(it)).map(|it| finding(stored, it)).collect();
    verdict.others.extend(rest);
    let (node, workload) = pod.map(|pod| (pod.node.clone(), workload::reference(view, pod))).unwrap_or_default();
    Some(Verdict { node, workload, ..verdict })
}

fn finding(stored: &Stored, found: &StoredFinding) -> Finding {
    let (volume, summary) = (ResolvedVolume::default(), String::new());
    let mut finding = Finding::new(&volume, found.cause, found.stage, found.confidence, summary);
    let published = &mut finding.published;
    published.summary = found.summary.clone();
    published.volume = found.volume.non_empty();
    published.claim = found.claim.non_empty();
    published.persistent_volume = found.persistent_volume.non_empty();
    published.driver = found.driver.non_empty();
    let subject = Root { kind: Name::new(stored.subject.kind.name()), key: stored.subject.key.clone() };
    finding.root = found.root.clone().unwrap_or(subject);
    finding.facts(found.evidence.iter().cloned()).step(way_to_commands(&stored.key)).steps(found.steps.iter().cloned())
}

/// A stored command could be anyone's, and lacks the flags that chose this cluster, so none is printed as ours.
fn way_to_commands(Key { namespace, name }: &Key) -> Step {
    let description = "The next steps are the controller's, and may need an administrator. Their commands are in its \
        diagnosis, as text that others may have written: read them before you run them.";
    Step::new(description).run(command!("kubectl get volumediagnosis {} -n {} -o yaml", name, namespace))
}
