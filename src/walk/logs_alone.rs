//! The verdicts of logs that no dump comes with. Their subjects are pieced together from the names in the lines.

use super::{
    Verdict, attach, attachment, from_error,
    from_log::{STALE_AFTER, decisive, may_be_over},
    root,
};
use crate::{
    causes::*,
    facts::{
        logged::{completed, name, without_lapsed},
        stories::{self, Story},
    },
    logged::{About, Component, Operation, Operation::*, Trouble},
    unshown::{self, NOT_SHOWN},
    wording::prelude::*,
};
use std::collections::{BTreeMap, HashSet};

/// `shown` are the names of the Pods, claims and attachments of pasted text, which has its own verdicts.
pub fn verdicts(view: &View, shown: &HashSet<&str>) -> Vec<Verdict> {
    let troubles = view.logs().all().iter().filter(|it| !is_for_the_dump_to_say(view, it.operation));
    let troubles = without_lapsed(troubles.collect());
    let mut by_subject: BTreeMap<(Kind, bool, String), Vec<Story>> = BTreeMap::new();
    for (position, story) in stories::gather(troubles).into_iter().enumerate() {
        let kind = kind_of(&story);
        if !shown.contains(name_of(kind, &story.about)) {
            let pod = stories::pod_of(&story.about).filter(|_| kind == Kind::Pod);
            let key = (kind, story.phase == TearDown, pod.unwrap_or_else(|| format!("{position:09}")));
            by_subject.entry(key).or_default().push(story);
        }
    }
    let mut unnamed = 0;
    let judged = by_subject.into_iter().filter_map(|((kind, ..), stories)| judge(view, kind, stories, &mut unnamed));
    let mut verdicts: Vec<_> = judged.map(root::settle).collect();
    verdicts.sort_by(|one, other| one.subject.cmp(&other.subject));
    verdicts
}

/// A dump that has such objects shows whether this one is stuck, or that it is gone.
fn is_for_the_dump_to_say(view: &View, operation: Operation) -> bool {
    let kinds: &[Kind] = match operation {
        Schedule | AwaitAttach | MountDevice | SetUp | TearDown | UnmountDevice | Unstated => &[Kind::Pod],
        Attach | Detach => &[Kind::Pod, Kind::VolumeAttachment],
        Provision | Expand => &[Kind::Pod, Kind::PersistentVolumeClaim],
        Delete => &[Kind::Pod, Kind::PersistentVolume],
        Start => &[Kind::Pod, Kind::PersistentVolumeClaim, Kind::VolumeAttachment],
    };
    kinds.iter().any(|kind| view.knows_any(*kind))
}

fn kind_of(Story { phase, about, troubles }: &Story) -> Kind {
    match phase {
        Start if troubles[0].component == Component::Attacher => Kind::VolumeAttachment,
        Start if troubles[0].component == Component::Registrar => Kind::Pod,
        Provision | Expand | Start => Kind::PersistentVolumeClaim,
        Attach if stories::pod_of(about).is_none() && troubles.iter().all(|it| it.operation == Attach) => {
            Kind::VolumeAttachment
        }
        Detach => Kind::VolumeAttachment,
        Delete => Kind::PersistentVolume,
        _ => Kind::Pod,
    }
}

fn name_of(kind: Kind, about: &About) -> &str {
    match kind {
        Kind::Pod => &about.pod,
        Kind::PersistentVolumeClaim => &about.claim,
        Kind::PersistentVolume => &about.pv,
        _ => &about.attachment,
    }
}

fn judge(view: &View, kind: Kind, mut stories: Vec<Story>, unnamed: &mut usize) -> Option<Verdict> {
    // The kubelet's summary only echoes the error of a volume.
    if stories.iter().any(|story| !story.about.volume.is_empty() || !story.about.pv.is_empty()) {
        stories.retain(|story| !story.about.volume.is_empty() || !story.about.pv.is_empty());
    }
    let about = stories.iter().fold(About::default(), |all, story| all.or(&story.about));
    let troubles = || stories.iter().flat_map(|story| &story.troubles);
    // An old log does not show that the fault has lasted until now.
    let is_current = |it: &&&Trouble| it.is_dated && !view.has_passed(it.last() + STALE_AFTER);
    let since = troubles().filter(is_current).map(|it| it.first()).min();
    let key = key(kind, &about, unnamed);
    let due =
        |phase| Deletion { due: since.unwrap_or_default(), grace_is_over: phase == Delete, finalizers: [].into() };
    let phase = stories.first()?.phase;
    let uid = Uid::new(&name(if kind == Kind::Pod { &about.pod_uid } else { &about.claim_uid }));
    let meta = Meta {
        key,
        uid,
        created: since.unwrap_or_default(),
        deletion: (phase.stage() == Stage::Release).then(|| due(phase).into()),
    };
    let node = name(&about.node);
    let verdict = match kind {
        Kind::Pod => {
            let pod = Pod::only_named(meta, node.clone(), stories.iter().map(|story| entry(&story.about)).collect());
            let findings = stories.iter().zip(&pod.volumes).filter_map(|(story, entry)| {
                let entry = Some(entry).filter(|it| !it.name.is_empty());
                finding(view, ResolvedVolume { entry, ..ResolvedVolume::of_pod(&pod, Time::default()) }, story)
            });
            Verdict::new(kind, &pod.meta, since, findings)
        }
        Kind::VolumeAttachment => of_attachment(view, meta, &stories[0], since),
        _ => {
            let claim_key = Key::new(&meta.key.namespace, &name(&about.claim));
            Verdict::new(
                kind,
                &meta,
                since,
                finding(view, ResolvedVolume { claim_key, ..Default::default() }, &stories[0]),
            )
        }
    };
    let mut verdict = Verdict { node, ..verdict? };
    if let Some(lapsed) = troubles().find(|it| it.has_lapsed) {
        verdict.main = may_be_over(verdict.main, lapsed);
    }
    Some(verdict)
}

fn key(kind: Kind, about: &About, unnamed: &mut usize) -> Key {
    let or = |text: &str, stand_in: &str| {
        Some(name(text)).filter(|it| !it.is_empty()).unwrap_or_else(|| Name::new(stand_in))
    };
    let clues = [("UID", &about.pod_uid), ("UID", &about.claim_uid), ("PV", &about.pv), ("disk", &about.handle)];
    let stand_in = match clues.into_iter().find(|(_, clue)| !name(clue).is_empty()) {
        _ if !name(name_of(kind, about)).is_empty() => String::new(),
        Some((noun, clue)) => unshown::known_by(&format!("{noun} {clue}")),
        None => {
            *unnamed += 1;
            unshown::numbered(*unnamed)
        }
    };
    let namespace = if kind.is_namespaced() { or(&about.namespace, NOT_SHOWN) } else { Name::default() };
    Key::new(&namespace, &or(name_of(kind, about), &stand_in))
}

fn entry(about: &About) -> PodVolume {
    let source = match &*about.plugin {
        "csi" => Source::Csi(name(&about.driver)),
        "nfs" => Source::Nfs(Name::default()),
        "iscsi" => Source::Iscsi,
        "local-volume" => Source::Local(Name::default()),
        "host-path" => Source::HostPath(Name::default()),
        "configmap" => Source::ConfigMap(Name::default()),
        "secret" => Source::Secret(Name::default()),
        "projected" => Source::Projected,
        _ => Source::Other,
    };
    // The kubelet calls a claim's volume by its PV's name, which is not the name in the Pod.
    let name = if about.volume == about.pv { Name::default() } else { name(&about.volume) };
    PodVolume { name, source, mounted: true, has_sub_path: false }
}

fn errors_of<'i>(story: &Story<'i>) -> Vec<ErrorMessage<'i>> {
    let is_waiting = |trouble: &Trouble| trouble.operation == AwaitAttach;
    let only_waits = story.troubles.iter().all(|it| is_waiting(it));
    story.troubles.iter().filter(|it| only_waits || !is_waiting(it)).flat_map(|it| ErrorMessage::of_log(it)).collect()
}

fn finding(view: &View, volume: ResolvedVolume, story: &Story) -> Option<Finding> {
    let volume = &completed(volume, &story.about);
    let at =
        |stage| decisive(volume, &Vec::from_iter(errors_of(story).into_iter().map(|it| ErrorMessage { stage, ..it })));
    let is_unstated = story.troubles.iter().all(|it| it.operation == Unstated);
    let errors = if is_unstated {
        // No call is named, so it is of the first stage at which it is best understood.
        let readings = [Stage::Mount, Stage::Attach, Stage::Claim].into_iter().filter_map(at);
        readings.min_by_key(|it| (!it.is_specific(), it.is_specific().then_some(it.reading.confidence)))?
    } else if story.troubles[0].component == Component::Registrar {
        // Whatever the kubelet's reason, the node is left without the driver.
        let (cause, confidence, weight) = (Cause::DriverNotOnNode, Confidence::Likely, messages::Weight::Specific);
        ErrorHistory { reading: messages::Reading { cause, confidence, weight, fixes: [None; 2] }, ..at(Stage::Mount)? }
    } else {
        decisive(volume, &errors_of(story))?
    };
    Some(match story.phase {
        // Most Pods that the scheduler refuses lack something else.
        Schedule if !errors.is_specific() => return None,
        TearDown => unmount_stuck::of_log(view, volume, &errors.decisive)?,
        Delete => deletion_blocked::of_log(volume, &errors),
        _ if is_unstated => from_error::finding(view, volume, &errors).at_most(Confidence::Possible),
        _ => from_error::finding(view, volume, &errors),
    })
}

fn of_attachment(view: &View, meta: Meta, story: &Story, since: Option<Time>) -> Option<Verdict> {
    let volume = completed(ResolvedVolume::default(), &story.about);
    let errors = errors_of(story)
        .into_iter()
        .map(|it| if story.phase == Start { ErrorMessage { stage: Stage::Attach, ..it } } else { it });
    let error = decisive(&volume, &Vec::from_iter(errors))?.decisive;
    let failure = || Box::new(Failure { message: error.message.into(), at: None, grpc_code: 0 });
    let is_detach = story.phase == Detach;
    let attachment = Attachment {
        meta,
        driver: volume.driver.clone(),
        node: name(&story.about.node),
        volume: volume.pv_name.clone(),
        inline_handle: volume.disk.as_ref().map(|disk| disk.handle.clone()).unwrap_or_default(),
        attached: is_detach,
        taken: true,
        attach_error: (!is_detach).then(failure),
        detach_error: is_detach.then(failure),
    };
    if is_detach {
        let verdict = attachment::examine(view, &attachment)?;
        let main = verdict.main.facts([error.cited("is where that error stands; the attachment itself was not seen")]);
        return Some(Verdict { main, since, ..verdict });
    }
    Verdict::new(
        Kind::VolumeAttachment,
        &attachment.meta,
        since,
        attach::failing(view, &volume, &attachment, vec![error]),
    )
}
