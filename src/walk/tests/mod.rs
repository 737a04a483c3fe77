//! Each rule beside its healthy look-alike. Every verdict that a test sees is also held to the rules of conduct.

mod attach;
mod claims;
mod compound;
mod crash_loops;
mod driver_pods;
mod expansion;
mod handover;
mod holders;
mod mounts;
mod placement;
mod refused_claims;
mod rollouts;
mod roots;
mod snapshots;
mod steps;
mod trust;

use crate::{
    cause::{Cause, Risk},
    testing::World,
    walk::Verdict,
};

/// The subject's verdict, which must have this cause and mention each of these.
#[track_caller]
fn expect(world: &World, subject: &str, cause: Cause, mentions: &[&str]) -> Verdict {
    let verdict = world.verdict(subject).unwrap_or_else(|| panic!("{subject} has no verdict, and should be {cause}"));
    let text = text(&verdict);
    assert_eq!(verdict.cause(), cause, "{text}");
    for mention in mentions {
        assert!(text.contains(mention), "no {mention:?} in {text}");
    }
    assert_conduct(&verdict);
    verdict
}

#[track_caller]
fn expect_nothing(world: &World) {
    assert_eq!(world.verdicts().iter().map(text).collect::<Vec<_>>(), [""; 0]);
}

fn text(verdict: &Verdict) -> String {
    serde_json::to_string(&verdict.status(None)).unwrap()
}

#[track_caller]
fn assert_conduct(verdict: &Verdict) {
    for finding in verdict.findings() {
        let (steps, text) = (&finding.published.steps, text(verdict));
        assert!(!finding.published.evidence.is_empty(), "no evidence: {text}");
        assert_eq!(finding.chain.iter().filter(|link| link.broken).count(), 1, "{:?}", finding.chain);
        assert!(steps.last().unwrap().description.starts_with("Verify"), "{text}");
        let checked =
            |before: &[crate::step::Step]| before.iter().any(|step| step.description.to_lowercase().contains("verify"));
        assert!(
            steps.iter().position(|step| step.risk == Risk::DataLoss).is_none_or(|risky| checked(&steps[..risky])),
            "{text}"
        );
        let mut commands = steps.iter().filter_map(|step| step.command.as_deref());
        assert!(
            !commands.any(|command| command.contains("delete pv") || command.contains("delete persistentvolume")),
            "{text}"
        );
    }
}
