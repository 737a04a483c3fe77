//! How the terminal tells what comes from the controller.

use super::{
    page::{Page, YELLOW},
    stored::{Gap, Plan, Source},
};
use crate::{
    api::{Remediation, RemediationState},
    invocation::Spelled,
    text,
};
use anstyle::Style;

/// A dead node can leave an attachment, and so a plan, for each of its volumes.
const MOST_PLANS: usize = 3;

pub fn provenance(Source { gap, own, newer_code, incident, .. }: &Source) -> String {
    let why = match gap {
        Gap::Forbidden => "you may not read all that it rests on",
        Gap::NoEvent => "no Event tells of it any more",
    };
    let own = own.map_or("no cause".into(), |(cause, sure)| format!("{cause} ({})", sure.code().to_lowercase()));
    let newer =
        newer_code.iter().map(|code| format!(" The controller calls it {code}, which this version does not know."));
    let incident = incident.non_empty().map(|name| format!(" Its incident is {name}."));
    let rest: String = newer.chain(incident).collect();
    format!("From the controller's diagnosis, and not checked here: {why}. By itself this command finds {own}.{rest}")
}

pub fn plans(page: &mut Page, indent: &str, plans: &[&Plan]) {
    for plan in plans.iter().take(MOST_PLANS) {
        let Remediation { action, state, policy, message, .. } = &plan.remediation;
        let standing = match state {
            RemediationState::DryRun => "is a dry run",
            RemediationState::Waiting => "is waiting",
            RemediationState::AwaitingApproval => "awaits approval",
            RemediationState::Refused => "is refused",
            RemediationState::Applied => "was applied",
            RemediationState::Ineffective => "did not help",
            RemediationState::Failed => "has failed",
        };
        // The later lines hold the risk and a stored command to undo it, which `approve` shows before it asks.
        let why = message.lines().next().unwrap_or("");
        let style = if plan.is_pending() { YELLOW } else { Style::new() };
        page.paragraph(indent, style, &format!("{action} of policy {policy} {standing}: \"{why}\""));
        plan.approve_command().inspect(|command| page.command(indent.len() + 2, command));
    }
    if let Some(more) = plans.len().checked_sub(MOST_PLANS).filter(|more| *more > 0) {
        let list = Spelled("kubectl get volumediagnoses -A");
        page.line(format!("{indent}And {}: {list}", text::count(more, "more plan")));
    }
}
