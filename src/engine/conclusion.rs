//! What stays in memory of a verdict. Its text takes twenty times as much, and the rules can word it again.

use crate::{
    cause::{Cause, Outlook, Stage},
    model::{Name, Owner, Uid},
    shared_fate::Footprint,
    time::Time,
    walk::{Subject, Verdict},
    wording::Root,
};

#[derive(Debug, PartialEq)]
pub struct Conclusion {
    pub uid: Uid,
    pub since: Option<Time>,
    pub node: Name,
    pub workload: Option<Owner>,
    owner: Option<Owner>,
    pub driver: Name,
    pub cause: Cause,
    /// Its incident's. It differs where the fault is another subject's.
    pub root_cause: Cause,
    pub root: Root,
    pub stage: Stage,
    pub outlook: Outlook,
    pub provisional: bool,
    pub rests_on_silence: bool,
    pub footprint: Option<Footprint>,
    /// Of all that a diagnosis would say.
    pub digest: u64,
}

impl Conclusion {
    pub fn of(verdict: &Verdict) -> Self {
        let (main, workload) = (&verdict.main, verdict.workload.as_ref());
        Self {
            uid: verdict.uid.clone(),
            since: verdict.since,
            node: verdict.node.clone(),
            workload: workload.map(|it| Owner { kind: Name::new(&it.kind), name: Name::new(&it.name) }),
            owner: verdict.owner.clone(),
            root: main.root.clone(),
            driver: Name::new(main.published.driver.as_deref().unwrap_or("")),
            cause: main.published.cause,
            root_cause: verdict.incident().cause,
            stage: main.published.stage,
            outlook: main.outlook,
            provisional: main.provisional,
            rests_on_silence: main.rests_on_silence,
            footprint: Footprint::of(verdict),
            digest: verdict.status(None).digest(),
        }
    }

    /// A subject without one stands for itself.
    pub fn owner(&self, Subject { kind, key }: &Subject) -> Root {
        match &self.owner {
            Some(owner) => Root { kind: owner.kind.clone(), key: key.beside(&owner.name) },
            None => Root { kind: Name::new(kind.name()), key: key.clone() },
        }
    }
}
