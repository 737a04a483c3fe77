//! Follows each finding's blame to the object where the fix goes.

use super::Verdict;
use crate::{causes, wording::prelude::*};

pub fn settle(mut verdict: Verdict) -> Verdict {
    let Verdict { subject, node, owner, main, others, .. } = &mut verdict;
    let workload = owner.as_ref().and_then(|it| Root::new(&it.kind, subject.key.beside(&it.name)));
    let own = workload.or_else(|| Root::new(subject.kind.name(), subject.key.clone())).unwrap_or_default();
    for finding in std::iter::once(main).chain(others) {
        finding.root = root(finding, node).unwrap_or_else(|| own.clone());
    }
    verdict
}

/// `None` for the subject's workload, or the subject itself.
fn root(finding: &Finding, node: &Name) -> Option<Root> {
    let published = &finding.published;
    let node = || Root::global(Kind::Node, finding.at_node.as_ref().unwrap_or(node));
    let class = || Root::global(Kind::StorageClass, &finding.class);
    // A provisioner with a slash in its name is no CSI driver, and only its class stands for it.
    let driver = || match published.driver.as_deref()? {
        name if name.contains('/') => class(),
        name => Root::global(Kind::CSIDriver, &Name::new(name)),
    };
    let blamed = match finding.blame.unwrap_or(causes::entry(published.cause).blame) {
        Blame::Workload => return None,
        Blame::Volume => None,
        Blame::Class => class(),
        Blame::Node => node(),
        Blame::Actor if matches!(published.stage, Stage::Mount | Stage::Container) => node(),
        Blame::Driver | Blame::Actor => driver(),
    };
    blamed.or_else(|| Some(finding.root.clone()).filter(|volume| *volume != Root::default()))
}
