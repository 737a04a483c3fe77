use crate::{refused_claim, wording::prelude::*};

pub use super::unknown::advice;

pub const ENTRY: Entry = Entry {
    meaning: "A claim is refused, as over a quota, so a StatefulSet has no Pod or a Pod no ephemeral volume.",
    shows: "A StatefulSet has too few Pods and a FailedCreate Event, and nothing is Pending. A Pod with an ephemeral
        volume stays Pending with a FailedBinding Event. A ResourceQuota, a LimitRange, an admission webhook or policy,
        or a mistake in the template can each refuse the claim.",
    waiting: "No. Once the refusal is mended, the controller's next try can be 17 minutes away; a change to the
        StatefulSet makes it try at once.",
    remedy: "Mend what refuses the claim, or what the template asks for. A StatefulSet's volumeClaimTemplates cannot be
        edited: create the claim by hand, or delete the StatefulSet with `--cascade=orphan` and apply it anew.",
    avoid: "Do not delete other claims to make room in a quota before checking their data. A claim that no Pod uses may
        belong to a StatefulSet that was scaled down.",
    blame: Blame::Workload,
};

/// What the API server answered when a claim was to be created.
#[derive(Clone, Copy)]
pub struct Refusal<'e> {
    pub claim: &'e str,
    reason: &'e str,
    pub first: Time,
    pub last: Time,
}

pub fn refusals<'e>(events: &[&'e Event]) -> Vec<Refusal<'e>> {
    let of_event = |event: &&'e Event| {
        let (first, last) = (event.first, event.last);
        let refused = refused_claim::refusals(&event.message).into_iter();
        refused.map(move |(claim, reason)| Refusal { claim, reason, first, last })
    };
    events.iter().flat_map(of_event).collect()
}

impl Refusal<'_> {
    /// The claim's latest, dated from its earliest.
    pub fn latest(all: &[Self], claim: &str) -> Option<Self> {
        let own = || all.iter().filter(|it| it.claim == claim);
        Some(Self { first: own().map(|it| it.first).min()?, ..*own().max_by_key(|it| (it.last, it.reason))? })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Refuser {
    Quota,
    LimitRange,
    Webhook,
    DeadWebhook,
    Policy,
    Validation,
    Unknown,
}

impl Refuser {
    fn of(refusal: Option<&Refusal>) -> Self {
        // A webhook or a policy may quote anything, so the phrase that comes first decides.
        const PHRASES: [(&str, Refuser); 9] = [
            ("exceeded quota", Refuser::Quota),
            ("failed quota", Refuser::Quota),
            ("insufficient quota", Refuser::Quota),
            ("status unknown for quota", Refuser::Quota),
            ("usage per PersistentVolumeClaim", Refuser::LimitRange),
            ("admission webhook", Refuser::Webhook),
            ("failed calling webhook", Refuser::DeadWebhook),
            ("AdmissionPolicy", Refuser::Policy),
            ("\" is invalid", Refuser::Validation),
        ];
        let reason = refusal.map_or("", |it| it.reason);
        let found = PHRASES.into_iter().filter_map(|(phrase, refuser)| Some((reason.find(phrase)?, refuser)));
        found.min_by_key(|(at, _)| *at).map_or(Self::Unknown, |(_, refuser)| refuser)
    }

    fn steps(self, namespace: &str) -> Vec<Step> {
        let webhooks = || command!("kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations");
        match self {
            Self::Quota => vec![
                Step::new("Compare what the claim asks for with what the quota has left.")
                    .run(command!("kubectl describe resourcequota -n {}", namespace)),
                Step::new("Have the quota raised, where it is declared."),
            ],
            Self::LimitRange => vec![
                Step::new("See which sizes the LimitRange allows a claim, and have that changed if it is wrong.")
                    .run(command!("kubectl describe limitrange -n {}", namespace)),
            ],
            Self::Webhook => vec![
                Step::new("Find the webhook that the error names, and ask its owner to allow the claim.")
                    .run(webhooks()),
            ],
            Self::DeadWebhook => {
                vec![Step::new("Find the webhook that the error names, and bring its Service back.").run(webhooks())]
            }
            Self::Policy => vec![
                Step::new("Read the policy that the error names, and ask its owner to allow the claim.")
                    .run(command!("kubectl get validatingadmissionpolicies")),
            ],
            Self::Validation => Vec::new(),
            Self::Unknown => vec![
                Step::new("Look for what refuses the claim: a quota, a LimitRange, or an admission webhook or policy.")
                    .run(command!("kubectl describe resourcequota,limitrange -n {}", namespace)),
            ],
        }
    }

    /// How the step begins that changes what is asked for.
    fn lead(self) -> &'static str {
        match self {
            Self::Validation => "Correct what the error names",
            Self::Quota => "Or ask for less",
            _ => "If the claim is what is wrong, correct it",
        }
    }
}

/// `lack` is what the subject goes without.
fn finding(volume: &ResolvedVolume, lack: String, by: (Kind, &Name), refusal: Option<&Refusal>) -> Finding {
    let Key { namespace, name } = &volume.claim_key;
    let because = match (refusal, Refuser::of(refusal)) {
        (None, _) => format!("claim {name} has not been created, and no Event says why"),
        (_, Refuser::Quota) => format!("a ResourceQuota refuses claim {name}"),
        (_, Refuser::LimitRange) => format!("a LimitRange refuses the size of claim {name}"),
        (_, Refuser::Webhook) => format!("an admission webhook refuses claim {name}"),
        (_, Refuser::DeadWebhook) => format!("an admission webhook that must check claim {name} does not answer"),
        (_, Refuser::Policy) => format!("an admission policy refuses claim {name}"),
        (_, Refuser::Validation) => format!("the template of claim {name} is invalid"),
        (_, Refuser::Unknown) => format!("the API server does not accept claim {name}"),
    };
    let summary = format!("{lack}, because {because}.");
    let mut finding = Finding::new(volume, Cause::ClaimNotCreated, Stage::Claim, Confidence::Confirmed, summary);
    finding.chain.retain(|link| link.part == Part::Pod);
    let quoted = refusal.map(|it| format!("reports: {}", text::shorten(&messages::normalize(it.reason), 900)));
    let absence = matches!(volume.claim, Seen::Absent(Confidence::Confirmed)).then(|| {
        evidence(Kind::PersistentVolumeClaim, name, format!("does not exist in {}", text::namespace(namespace)))
    });
    // A claim that does not exist is no place for a fix.
    let finding = Finding { root: Root::default(), rests_on_silence: refusal.is_none(), ..finding };
    let finding = finding.facts(quoted.map(|fact| evidence(by.0, by.1, fact))).facts(absence);
    finding.steps(Refuser::of(refusal).steps(namespace))
}

pub fn of_stateful_set(
    volume: &ResolvedVolume,
    set: &Shortfall,
    template: &Name,
    ordinal: u64,
    refusal: Option<&Refusal>,
) -> Finding {
    let (Key { namespace, name }, pod, claim) = (&set.meta.key, set.pod(ordinal).name, &volume.claim_key.name);
    let lack = format!("StatefulSet {name} cannot make Pod {pod}");
    let mut finding = finding(volume, lack, (Kind::StatefulSet, name), refusal);
    finding.published.volume = template.non_empty();
    let due =
        refusal.is_none().then(|| evidence(Kind::StatefulSet, name, format!("should have made Pod {pod} by now")));
    let retry = Step::new(match refusal {
        Some(_) => "Then have the controller try at once, which restarts no Pod. By itself it waits up to 17 minutes.",
        None => "Have the controller try at once, which restarts no Pod. If it fails, a new Event says why.",
    })
    .run(command!(
        "kubectl annotate statefulset {} -n {} --overwrite volumedoctor.dev/retried=\"$(date +%s)\"",
        name,
        namespace
    ));
    let correct = Step::new(format!(
        "{}. volumeClaimTemplates cannot be edited, so create claim {claim} by hand, and the StatefulSet will use it. \
         To change the template too, delete the StatefulSet with --cascade=orphan, which keeps its Pods and claims, \
         and apply it anew.",
        Refuser::of(refusal).lead()
    ));
    let finding = finding.link(Part::Pod, &pod, "not created").broken_link(Part::Claim, claim, "not created");
    finding
        .facts(due)
        .steps(refusal.filter(|it| Refuser::of(Some(it)) != Refuser::DeadWebhook).map(|_| correct))
        .step(retry)
}

pub fn of_ephemeral_volume(view: &View, volume: &ResolvedVolume) -> Option<Finding> {
    let (pod, claim) = (volume.pod?, &volume.claim_key.name);
    let refusal = Refusal::latest(&refusals(&view.events(Kind::Pod, &pod.meta).present()), claim);
    (refusal.is_some() || view.has_lasted(volume.since)).then_some(())?;
    let lack = format!("The Pod lacks its ephemeral volume {}", volume.entry?.name);
    let finding = finding(volume, lack, (Kind::Pod, pod.meta.name()), refusal.as_ref());
    let is_sure = refusal.is_some() && matches!(volume.claim, Seen::Absent(Confidence::Confirmed));
    let waits =
        finding.published.evidence.is_empty().then(|| evidence(Kind::Pod, pod.meta.name(), "waits for the claim"));
    let correct = Step::new(format!(
        "{}: change the volumeClaimTemplate where the workload is declared, and replace the Pod. Otherwise the \
         controller tries again within 17 minutes.",
        Refuser::of(refusal.as_ref()).lead()
    ));
    let finding = finding.broken_link(Part::Claim, claim, "not created").facts(waits).step(correct);
    Some(finding.at_most(if is_sure { Confidence::Confirmed } else { Confidence::Likely }))
}
