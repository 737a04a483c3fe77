use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The node's machine is locked or in the middle of another operation.",
    shows: "\"server is locked\", a pending event or task, or a machine that is stopped or failed.",
    waiting: "Usually, as many providers attach one disk at a time. Not if the machine is stopped or failed.",
    remedy: "If it lasts, look at the machine's state and running tasks at the provider, or move the Pod to another
        node.",
    avoid: "Do not cancel a migration or backup without knowing whose it is.",
    blame: Blame::Node,
};

pub fn advice(names: &Names) -> Advice {
    let verdict = format!("{} while the machine behind {} is locked or busy", names.blocked(), names.the_node());
    Advice::new(verdict).outlook(Outlook::Unknown).steps([
        storage_system::machine(names, "read its state and running tasks"),
        Step::new(
            "Let a running task end. If the machine is stopped, failed or locked, repair it or use another node.",
        ),
    ])
}
