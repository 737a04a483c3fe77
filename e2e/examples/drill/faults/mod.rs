//! The kinds of fault. To add one, declare a [`Fault`] in the list of its family.

mod claims;
mod crashes;
mod disks;
mod drivers;
mod growth;
mod holders;
mod nodes;
mod placement;
mod quotas;
mod snapshots;

use anyhow::Result;
use futures::future::LocalBoxFuture;

pub use crashes::PRIVATE_WORDS;

use crate::drivers::Driver;
use crate::plan::Draft;
use crate::stage::Stage;

pub fn all() -> impl Iterator<Item = &'static Fault> {
    let of_starting = [holders::ALL, nodes::ALL, claims::ALL, placement::ALL, drivers::ALL, disks::ALL];
    of_starting.into_iter().chain([growth::ALL, snapshots::ALL, quotas::ALL, crashes::ALL]).flatten()
}

pub type Action = for<'a> fn(&'a Stage<'a>) -> LocalBoxFuture<'a, Result<()>>;

pub struct Fault {
    pub name: &'static str,
    /// The causes that are true of the blocked volume. Its diagnosis must name one of them.
    pub causes: &'static [&'static str],
    /// Further causes that are true of its claim, PV, attachment or snapshot, and not of the Pod.
    pub causes_of_objects: &'static [&'static str],
    pub part: Part,
    pub stops: Stops,
    pub blocks: Blocks,
    /// The stage that the diagnosis must give, where the design fixes one.
    pub stage: Option<&'static str>,
    pub suits: fn(&Driver) -> bool,
    /// Whether it hits other volumes of its driver too.
    pub spreads: bool,
    /// Whether it starts a rollout, which can bring a second volume.
    pub rolls_out: bool,
    /// Whether a node dies or is deleted.
    pub takes_a_node: bool,
    pub heals: Heals,
    /// Adjusts the plan.
    pub shape: fn(Draft),
    /// Breaks the running cluster. A holder fault strikes last, and sets the victim moving.
    pub strike: Action,
    /// Waits until the fault shows, once the victim has moved. It is left out where another fault hides this one.
    pub settle: Action,
}

/// Where a fault lies, which decides what it can be combined with.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// The node that the victim leaves does not give up the volume.
    Holder,
    Claim,
    Placement,
    /// A driver's own Pods or permissions. That shows before a volume is asked for.
    Driver,
    /// One disk's attach or mount. Nothing shows it before it is tried.
    Disk,
    /// The rest of a volume's life. Each world has one such fault, on a victim of its own.
    Life,
}

/// What is stuck.
#[derive(Clone, Copy, PartialEq)]
pub enum Blocks {
    /// A Pod that cannot start or stop.
    Pod,
    /// A Pod that crash-loops.
    Container,
    /// A claim, while its Pod runs on.
    Growth,
    Snapshot,
    /// A snapshot, and the Pod whose claim is made from it.
    Restore,
    StatefulSet,
}

impl Blocks {
    pub fn needs_running_pod(self) -> bool {
        matches!(self, Self::Container | Self::Growth | Self::Snapshot)
    }
}

/// How far the Pod gets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stops {
    AtClaim,
    AtScheduler,
    OnNode,
}

/// What must end the fault. Only one that lies in Kubernetes objects alone can be held to that.
#[derive(Clone, Copy, PartialEq)]
pub enum Heals {
    NotByKubectl,
    BySteps,
    ByStepsOrPolicy,
}

impl Fault {
    /// What each family starts from.
    const fn new(part: Part, stops: Stops) -> Self {
        Self {
            name: "",
            causes: &[],
            causes_of_objects: &[],
            part,
            stops,
            blocks: Blocks::Pod,
            stage: None,
            suits: |driver| driver.attaches,
            spreads: false,
            rolls_out: false,
            takes_a_node: false,
            heals: Heals::NotByKubectl,
            shape: |_| {},
            strike: |_| Box::pin(async { Ok(()) }),
            settle: |_| Box::pin(async { Ok(()) }),
        }
    }

    pub fn is_of_snapshots(&self) -> bool {
        matches!(self.blocks, Blocks::Snapshot | Blocks::Restore)
    }

    /// Whether both can be staged on two volumes of one Pod. Only `self` may be a holder fault.
    pub fn fits_on_pod_with(&self, other: &Self) -> bool {
        let hides = |first: &Self, second: &Self| second.part == Part::Disk && first.stops < second.stops;
        match (self.part, other.part) {
            // Each of these decides the victim's nodes.
            (Part::Holder | Part::Placement, Part::Holder | Part::Placement) => false,
            (Part::Holder, _) if !self.rolls_out => false,
            // A disk's fault that is never tried leaves nothing to find.
            _ => !hides(self, other) && !hides(other, self),
        }
    }

    /// Whether `other` can lie in wait on the volume that `self` holds back.
    pub fn fits_on_volume_with(&self, other: &Self) -> bool {
        self.part == Part::Holder && other.part == Part::Driver
    }
}
