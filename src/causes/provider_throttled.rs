use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The provider limits the rate of the driver's calls.",
    shows: "429, RequestLimitExceeded or \"rate limit\", often during a large rollout or with several clusters in one
        account.",
    waiting: "Usually. The driver backs off and retries.",
    remedy:
        "Pause large rollouts and scale-ups. If it lasts, find what else uses the account's API budget, or ask for a
        higher limit.",
    avoid: "Do not recreate Pods or restart the driver. Both make more calls.",
    blame: Blame::Driver,
};

pub fn advice(names: &Names) -> Advice {
    let verdict = format!("{} while the provider limits the calls of {}", names.blocked(), names.the_driver());
    let advice = Advice::new(verdict).outlook(Outlook::ClearsByItself);
    if names.is_expanding {
        return advice.steps([Step::new("Wait, and leave the request as it is. The resizer retries.")]);
    }
    advice.steps([
        Step::new("Wait, and pause large rollouts. The driver retries; recreating Pods only makes more calls."),
        Step::new("If it lasts, find what else uses the account's API budget, or ask the provider for a higher limit."),
    ])
}
