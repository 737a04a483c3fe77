//! What the driver or its provider reports.

use super::lookups::{self, System};
use super::{Advice, Facts};
use crate::cause::{Outlook, Risk, Stage};
use crate::step::{Step, command};

pub fn unauthorized(stage: Stage, facts: &Facts) -> Advice {
    let steps = [
        Step::new(lookups::credentials(facts)),
        Step::new(
            "Renew the credentials or grant the missing right where they are declared. Restart the driver if it reads \
             them only at start.",
        ),
    ];
    let (blocked, driver) = (facts.blocked(stage), facts.the_driver());
    Advice::needs_action(
        &format!("{blocked} because {driver} lacks credentials or a key that the provider accepts"),
        steps,
    )
}

pub fn unreachable(stage: Stage, facts: &Facts) -> Advice {
    let steps = [
        lookups::backend(facts, "Check that the provider or storage system is up."),
        Step::new(
            "Check the address in the error as the driver's Pod sees it: DNS, proxy, egress rules and trusted \
             certificates. Leave Pods whose volumes work running meanwhile.",
        ),
    ];
    let verdict = format!("{} because {} cannot reach its provider's API", facts.blocked(stage), facts.the_driver());
    Advice::new(Outlook::Unknown, &verdict, steps)
}

pub fn throttled(stage: Stage, facts: &Facts) -> Advice {
    let steps = [
        Step::new("Wait, and pause large rollouts. The driver retries; recreating Pods only makes more calls."),
        Step::new("If it lasts, find what else uses the account's API budget, or ask the provider for a higher limit."),
    ];
    let verdict = format!("{} while the provider limits the calls of {}", facts.blocked(stage), facts.the_driver());
    Advice::new(Outlook::ClearsByItself, &verdict, steps)
}

pub fn quota(stage: Stage, facts: &Facts) -> Advice {
    let steps = [
        lookups::quota(facts),
        Step::new("If it names a ResourceQuota, see what the namespace has left.")
            .run(command!("kubectl describe resourcequota -n {}", facts.namespace)),
        Step::new("Raise that quota, or ask for less where the claim is declared. The request is retried by itself."),
    ];
    Advice::needs_action(&format!("{} because a quota is used up", facts.blocked(stage)), steps)
}

pub fn capacity(facts: &Facts) -> Advice {
    let steps = [
        lookups::backend(facts, "Check the free space of the pool, nodes or zone that the class uses."),
        facts.describe_class("Check how many replicas the class asks for, and where it may put them."),
        Step::new("Add capacity, or ask for a smaller volume, fewer replicas, or another type or zone."),
    ];
    Advice::needs_action(&format!("the storage system has no room for {}", facts.the_volume()), steps)
}

pub fn disk_not_found(facts: &Facts) -> Advice {
    let steps = [
        lookups::disk(facts, "check that it exists, in the account, region or server that the PV and the driver use"),
        Step::new(
            "If it exists under another ID or path, declare a PV that points there. If it is gone, restore a snapshot \
             or backup. Keep this claim and PV until the data is found.",
        ),
    ];
    Advice::needs_action(&format!("the disk or share behind {} cannot be found", facts.the_volume()), steps)
}

pub fn disk_not_ready(facts: &Facts) -> Advice {
    let steps = [
        lookups::disk(facts, "read its state"),
        lookups::backend(facts, "Check the health of the nodes, disks and replicas that hold it."),
        Step::new(
            "Wait if it is being created or rebuilt. If it is faulted, bring its replicas back or follow the storage \
             system's recovery guide, and delete no replica.",
        ),
    ];
    Advice::new(Outlook::Unknown, &format!("the disk behind {} is not in a usable state", facts.the_volume()), steps)
}

pub fn attached_elsewhere(facts: &Facts) -> Advice {
    let find = match facts.system() {
        System::Ceph => "list the image's watchers with rbd status",
        _ => "see which machine has it",
    };
    let steps = [
        lookups::disk(facts, find),
        facts.attachments(),
        Step::new("Verify that the other machine is off, or has the disk unmounted, and that no backup is using it."),
        Step::new("Only then detach the disk from that machine at the provider. Kubernetes retries by itself.")
            .risking(Risk::DataLoss),
    ];
    Advice::needs_action(
        &format!("the provider says that another machine has the disk of {}", facts.the_volume()),
        steps,
    )
}

pub fn instance_not_found(facts: &Facts) -> Advice {
    let steps = [
        lookups::machine(facts, "check that it exists where the driver looks"),
        Step::new("Compare its ID with the one that the driver registered.")
            .run(command!("kubectl describe csinode {}", facts.node)),
        Step::new(
            "If they differ, restart the driver's node plugin there so that it registers again. If the machine is \
             gone, replace the node.",
        )
        .risking(Risk::Downtime),
    ];
    let (node, volume) = (facts.the_node(), facts.the_volume());
    Advice::needs_action(&format!("the provider does not know the machine behind {node}, which needs {volume}"), steps)
}

pub fn instance_busy(stage: Stage, facts: &Facts) -> Advice {
    let steps = [
        lookups::machine(facts, "read its state and running tasks"),
        Step::new(
            "Let a running task end. If the machine is stopped, failed or locked, repair it or use another node.",
        ),
    ];
    let verdict = format!("{} while the machine behind {} is locked or busy", facts.blocked(stage), facts.the_node());
    Advice::new(Outlook::Unknown, &verdict, steps)
}

pub fn invalid_config(stage: Stage, facts: &Facts) -> Advice {
    let steps = if stage == Stage::Claim {
        vec![
            facts.describe_claim("Check the claim's access modes, volume mode and size against the error."),
            facts.describe_class("Check the class's parameters against the driver's documentation."),
            Step::new("Correct the setting where it is declared. A class or an unbound claim has to be made anew."),
        ]
    } else {
        let why = "Find the option, mode, type or attribute that the error names.";
        let inline = facts.claim.is_empty() && facts.persistent_volume.is_empty();
        vec![
            if inline { facts.pod_volumes(why) } else { facts.describe_volume(why) },
            Step::new("Correct it where it is declared. A PV keeps the settings that its class had when it was made."),
        ]
    };
    Advice::needs_action(&format!("{} because one of its settings is refused", facts.blocked(stage)), steps)
}

pub fn timed_out(stage: Stage, facts: &Facts) -> Advice {
    let look = match stage {
        Stage::Claim | Stage::Schedule => lookups::backend(facts, "Check that the storage system is healthy."),
        Stage::Attach | Stage::Release => lookups::disk(facts, "see whether an operation on it is still running"),
        Stage::Mount | Stage::Container => facts
            .on_node("look for a mount that hangs, or a mkfs or fsck that should be left to finish.")
            .run(command!("pgrep -a 'mount|mkfs|fsck'")),
    };
    let first_error =
        Step::new("Find the first error for this volume in the driver's log: later timeouts only echo it.");
    let verdict =
        format!("{} because the call to {} does not finish in time", facts.blocked(stage), facts.the_driver());
    Advice::new(Outlook::Unknown, &verdict, [look, first_error])
}
